"""Links that leave a book. A hack takes them as they were, since it may lack the other book."""

import posixpath
from collections.abc import Callable
from functools import partial

from ....diagnostics import Code, Refusal, Text
from ....model import Address, InlineValue, Link, Mark, Prose, Target, parts_of, with_prose
from ...source.files import folder_of, path_in_book
from ...source.folder import BOOK_FILES
from ...source.inherited import InheritedFile, is_inherited
from ..draft_marks import DraftAddress, DraftLink
from ..mkdocs_prose import SnippetFile
from ..pages.drafts import DraftPage
from ..pages.links import Linker
from ..pages.outline import Asset, Outline


class HackLinker(Linker):
    """A linker that lets inherited prose lead to no file or book that it did not lead to before."""

    def __init__(self, outline: Outline, other_book: Callable[[str], Outline | None]) -> None:
        super().__init__(outline, other_book)
        self.outside_links: dict[str, Mark] = {}  # which a written form keeps, by name
        self._inheritance = outline.book.inheritance
        self._within = _LinkerWithin(outline, {outline.book.id: outline}.get)
        self._within.linked_assets = self.linked_assets

    def _wiki_target(self, text: Text, page: DraftPage | None) -> tuple[Target, str]:
        name = _name_of(text) if text.startswith(("./", "../")) else str(text)
        if found := self._inherited_link(name, text):
            return found
        target, words = Linker._wiki_target(self._linker_for(text), text, page)
        book, colon, _ = text.partition(":")
        if self._is_outside(target) or (colon and self._other_book(book.strip())):
            self.outside_links[name] = Link(target, Prose((InlineValue(words),)))
        return target, words

    def _address_target(self, address: Text, page: DraftPage | None) -> Target:
        name = _name_of(address)
        if found := self._inherited_link(name, address):
            return found[0]
        target = Linker._address_target(self._linker_for(address), address, page)
        if self._is_outside(target) or name.startswith("../"):
            self.outside_links[name] = Link(target, Prose())
        return target

    def _finished(self, part: str | Mark, page: DraftPage | None) -> tuple[str | Mark, ...]:
        if isinstance(part, Link | Address):  # in a card that is kept as it was
            targets = (each for each in parts_of(part) if isinstance(each, Target))
            for target in (each for each in targets if each.is_file):
                self._link_file(target.path)
        try:
            return super()._finished(part, page)
        except Refusal:  # a hack must keep its parent's credit, but may drop what that links to
            if isinstance(part, DraftLink) and _is_in_inherited_notice(part.target):
                words = part.label and self.finish(part.label, page).parts
                return words or (InlineValue(str(part.target)),)
            if isinstance(part, DraftAddress) and _is_in_inherited_notice(part.address):
                return ("#",)
            raise

    def _link_file(self, address: str) -> None:
        inherited = self._inheritance.parent.files if self._inheritance else {}
        if asset := self._outline.asset_at.get(address):
            self.linked_assets.add(asset)
        elif address in inherited:
            self.linked_assets.add(Asset(address, address, inherited[address]))

    def _linker_for(self, text: Text) -> Linker:
        """Return the linker for a link. One from a release finds nothing outside the book."""
        is_frozen = self._inheritance and not self._inheritance.parent.is_draft
        return self._within if is_frozen and is_inherited(text.span) else self

    def _is_outside(self, target: Target) -> bool:
        is_copy = target.is_file and target.path.startswith("_")
        return bool(target.book) or (is_copy and target.path not in self._outline.asset_at)

    def _inherited_link(self, name: str, text: Text) -> tuple[Target, str] | None:
        """Return where the parent's link led and its words, if the written form keeps them."""
        if not self._inheritance or not is_inherited(text.span):
            return None
        parent, outline = self._inheritance.parent, self._outline
        link = parent.form.kept.get(name)
        if not isinstance(link, Link):
            return None
        target, self.outside_links[name] = link.target, link
        if target.is_file:
            self._link_file(target.path)
        elif not target.book and not _is_still_there(outline, target):
            place = "#".join(filter(None, [target.path or "index", target.anchor]))
            message = f"`{place}` is gone, so a link to it leads nowhere"
            raise Refusal.of(Code.DEAD_LINK, text.span, message)
        words = (each.value for each in link.label.parts if isinstance(each, InlineValue))
        return target, str(next(words, ""))


def after_linking(
    outline: Outline, other_book: Callable[[str], Outline | None], more: list[Prose]
) -> HackLinker:
    """Return a linker that has seen every link in a book, and in these drafts."""
    linker = HackLinker(outline, other_book)
    for id, definition in outline.definitions.items():
        with_prose(definition, partial(linker.finish, page=outline.page_of(id)))
    for page in outline.pages.values():
        linker.finish(page.prose, page)
    for prose in more:
        linker.finish(prose, None)
    return linker


class _LinkerWithin(Linker):
    """A linker that sees none of the files that a project's books share."""

    def _shared_file(self, path: str, span: object) -> None:
        return None


def _is_in_inherited_notice(link: Text) -> bool:
    file = link.span.file
    return isinstance(file, InheritedFile) and path_in_book(file.name) in BOOK_FILES


def _name_of(path: Text) -> str:
    """Return a name for a path that is the same wherever in the book it is typed."""
    folder = folder_of(path.span)
    if isinstance(file := path.span.file, SnippetFile):
        folder = posixpath.dirname(path_in_book(file.shown_in))
    return posixpath.normpath(posixpath.join(folder, path))


def _is_still_there(outline: Outline, target: Target) -> bool:
    assert outline.book.inheritance
    if (page := outline.pages.get(target.path)) is None:
        return target.path not in outline.book.inheritance.parent.book.page_at  # a generated one
    anchor = target.anchor
    outline.record_inside(page)
    return not anchor or anchor in page.sections or anchor in outline.page_index(page).row_anchors
