"""Finishes drafted prose: each link gets its target, or an error that says why it has none."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from urllib.parse import unquote

from markdown_it.common.utils import unescapeAll

from ....diagnostics import Code, Form, Kind, Refusal, Span, Symbol, Text
from ....model import (
    GLOSSARY,
    Address,
    Anchor,
    Card,
    CellRef,
    Definition,
    Embed,
    Excerpt,
    InlineValue,
    Link,
    Mark,
    Prose,
    Table,
    Target,
    Term,
    with_prose,
)
from ....model.display import folded
from ...source.files import folder_of
from ...source.inherited import is_inherited
from ..draft_marks import (
    DraftAddress,
    DraftEmbed,
    DraftHeading,
    DraftHtmlAnchor,
    DraftLink,
    DraftLostLink,
    DraftMention,
    DraftRoll,
)
from ..mkdocs_prose import SnippetFile
from .anchors import anchor_on
from .dead_links import (
    ambiguous_link,
    dead_anchor,
    dead_link,
    is_to_mistyped_hidden_page,
    lost_link,
)
from .drafts import DraftPage
from .link_uses import record_name, record_section
from .outline import Asset, Linkable, Outline
from .pictures import picture
from .used_embeds import index_of, record_uses, used_book_in

IMAGE = re.compile(r"\.(png|jpe?g|gif|svg|webp|avif)$", re.IGNORECASE)


class Linker:
    """Resolves the links of one book, and records which files they lead to."""

    def __init__(self, outline: Outline, other_book: Callable[[str], Outline | None]) -> None:
        self._outline = outline
        self._other_book = other_book
        self.linked_assets: set[Asset] = set()

    def finish(self, prose: Prose, page: DraftPage | None) -> Prose:
        """Return the prose with its links resolved.

        A bare `#heading` is looked for on the page whose Markdown holds it, or else on `page`.
        """
        parts: list[str | Mark] = []
        for part in prose.parts:
            if isinstance(part, str) or (isinstance(part, InlineValue) and not part.cell):
                parts.append(part)  # as most are
                continue
            if not isinstance(part, Anchor | Card | Embed):
                self._other_book(self._outline.book.id)  # which records that its names are read
            try:
                parts += self._finished(part, page)
            except Refusal as refusal:
                self._outline.report.record(refusal)
        joined: list[str | Mark] = []
        for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
            alike = list(run)
            joined += ["".join(map(str, alike))] if is_text else alike
        return Prose(tuple(joined))

    def target_of(self, name: Text, page: DraftPage | None, *, is_ordinary: bool) -> Target:
        """Return where `[[name]]` or `[label](name)` leads, or refuse if that is nowhere."""
        return self._address_target(name, page) if is_ordinary else self._wiki_target(name, page)[0]

    def _finished(self, part: str | Mark, page: DraftPage | None) -> tuple[str | Mark, ...]:
        match part:
            case DraftLink(name, label) if is_to_mistyped_hidden_page(self._outline, name):
                return self.finish(label, page).parts if label else (InlineValue(str(name)),)
            case DraftAddress(name) if is_to_mistyped_hidden_page(self._outline, name):
                return ("#",)
            case DraftLink(name, label):
                target, words = self._wiki_target(name, page)
                shown = self.finish(label, page) if label else Prose((InlineValue(words),))
                return (Link(target, shown),)
            case DraftAddress(address):
                return (Address(self._address_target(address, page)),)
            case DraftMention(id, title):
                home = self._outline.homes.get(id)
                return (Link(home, Prose((InlineValue(title),))) if home else InlineValue(title),)
            case DraftRoll(printed):
                return self.finish(printed, page).parts
            case InlineValue(cell=CellRef(owner, column)):
                finished = with_prose(owner, partial(self.finish, page=page))
                return (replace(part, cell=CellRef(finished, column)),)
            case Excerpt(prose):
                return (replace(part, prose=self.finish(prose, page)),)
            case DraftEmbed():
                return self._embedded_file(part)
            case DraftLostLink(span, label):
                raise lost_link(self._outline, label, span)
            case DraftHeading() | DraftHtmlAnchor():  # only a page's own can be linked to
                return ()
        return (part,)

    def _wiki_target(self, text: Text, page: DraftPage | None) -> tuple[Target, str]:
        """Return where `[[text]]` leads, and the words that it shows if it has no label."""
        outline, name = self._outline, str(text)
        page = self._outline.pages_by_file.get(text.span.file.name, page)
        book, colon, rest = name.partition(":")
        start, used = 0, used_book_in(outline.context, text)
        if used and used[0].is_release:
            index = index_of(outline.context.registry.used_books, used[0].name)
            target, words = index.link(used[1], text.span)
            borrowed = index.named(used[1].partition("#")[0].strip(), text.span)
            record_uses(outline.report, used[0], borrowed, used[1])
            return replace(target, book=used[0].book.id), words
        if colon and (other := self._other_book(book.strip())):
            start = len(book) + 1
            outline, name, page = other, rest.strip(), other.pages[""]
        name, _, section = (each.strip() for each in name.partition("#"))
        if not name and page and (section or colon):
            named: Linkable = page
        elif (assets := outline.find_assets(name)) and not outline.find(name):
            self._record(outline, assets[0], text, Form.LINK, start)
            return self._file(outline, assets, name, text.span), name
        elif folded(str(text)) == GLOSSARY and not outline.find(name) and _has_terms(outline):
            return Target(GLOSSARY), name
        else:
            named = self._named(outline, name, text.span)
        target = _target_in(outline, named, section, text.span)
        self._record(outline, _meant(outline, named, section, target), text, Form.LINK, start)
        if section and isinstance(named, Table) and _row_target(outline, named, section):
            row = Symbol(Kind.ROW, section, named.id, outline.book.id)
            record_section(self._outline.report, row, text)
        else:
            self._record_anchor(outline, target, text, Form.SECTION)
        return self._with_book(outline, target), section or shown_words(name, named)

    def _record(
        self, outline: Outline, named: "Linkable | Asset", text: Text, form: Form, start: int = 0
    ) -> None:
        record_name(self._outline.report, outline.symbol_of(named), text, form, start)

    def _record_anchor(self, outline: Outline, target: Target, text: Text, form: Form) -> None:
        if "#" in text:
            anchor = Symbol(Kind.ANCHOR, target.anchor, target.path, outline.book.id)
            record_section(self._outline.report, anchor, text, form)

    def _named(self, outline: Outline, name: str, span: Span) -> Linkable:
        """Return the one page or definition that has this name, or refuse."""
        is_relative = name.startswith(("./", "../"))
        relative = outline.page_at(self._from_source(name, span)[1]) if is_relative else None
        found = [relative] if relative else outline.find(name)
        if len(found) == 1:
            return found[0]
        if found:
            names = [outline.link_name(each) for each in found]
            raise ambiguous_link(name, names, span, f"say which, as in `[[{names[0]}]]`")
        raise dead_link(outline, name, span)

    def _address_target(self, address: Text, page: DraftPage | None) -> Target:
        """Return where `[label](address)` leads."""
        written, _, section = unescapeAll(address).partition("#")
        path, section = unquote(written.partition("?")[0]), unquote(section)
        if not path:
            page = self._outline.pages_by_file.get(address.span.file.name, page)
            page = page or self._outline.pages[""]
            target = _section_target(self._outline, page, section, address.span)
            self._record_anchor(self._outline, target, address, Form.FRAGMENT)
            return target
        outline, inside = self._from_source(path, address.span)
        if inside in outline.assets:
            self._record(outline, outline.assets[inside], address, Form.ADDRESS)
            return self._file(outline, [outline.assets[inside]], path, address.span)
        if found := outline.page_at(inside):
            self._record(outline, found, address, Form.ADDRESS)
            target = _section_target(outline, found, section, address.span)
            self._record_anchor(outline, target, address, Form.FRAGMENT)
            return self._with_book(outline, target)
        if shared := self._shared_file(inside, address.span):
            self._record(outline, shared, address, Form.ADDRESS)
            return self._file(outline, [shared], path, address.span)
        raise dead_link(outline, path, address.span, is_ordinary=True)

    def _shared_file(self, path: str, span: Span) -> Asset | None:
        """Return the file at `path` if it is in `rules_src` but belongs to no book."""
        sources, name = self._outline.book.sources, path.removeprefix("../")
        if name == path or not sources.is_file(sources.root / name):
            return None
        sources.confine(sources.root / name, span)
        return Asset(name, f"_shared/{name}", sources.root / name)

    def _from_source(self, path: str, span: Span) -> tuple[Outline, str]:
        """Return the book and the path in it that `path` names, seen from the file of `span`."""
        file = span.file.shown_in if isinstance(span.file, SnippetFile) else span.file.name
        folder = posixpath.dirname(file.partition("/")[2])
        if is_inherited(span):
            folder = posixpath.join(self._outline.book.id, folder_of(span))
        start = self._outline.book.id if path.startswith("/") else folder
        full = posixpath.normpath(posixpath.join(start, path.lstrip("/")))
        other, _, inside = full.partition("/")
        outline = self._other_book(other)
        return (outline, inside) if outline else (self._outline, f"../{full}")

    def _with_book(self, outline: Outline, target: Target) -> Target:
        is_own = outline is self._outline
        return target if is_own else replace(target, book=outline.book.id)

    def _file(self, outline: Outline, assets: list[Asset], name: str, span: Span) -> Target:
        if len(assets) > 1:
            raise ambiguous_link(name, [a.name for a in assets], span, "give more of its path")
        asset = assets[0]
        if outline is not self._outline:  # a copy, so that a release needs no other book's files
            asset = replace(asset, address=f"_{outline.book.id}/{asset.address}")
        self.linked_assets.add(asset)
        return Target(asset.address, is_file=True)

    def _embedded_file(self, embed: DraftEmbed) -> tuple[str | Mark, ...]:
        name = embed.target
        if not (assets := self._outline.find_assets(name)):
            message = "only a page, or the `text` of a rule, table or term, can embed this"
            raise Refusal.of(Code.BAD_EMBED, name.span, message, f"link to it: `[[{name}]]`")
        address = Address(self._file(self._outline, assets, name, name.span))
        self._record(self._outline, assets[0], name, Form.LINK)
        if not IMAGE.search(name):
            return (Link(address.target, Prose((InlineValue(str(embed.label or name)),))),)
        return picture(address, embed.label or "")


def shown_words(name: str, named: Linkable) -> str:
    """Return what `[[name]]` shows. Typed words fit best, unless they are an id or a path."""
    aliases = named.aliases if isinstance(named, DraftPage) else []
    is_id = isinstance(named, Definition) and folded(name) == folded(named.id)
    as_typed = name.casefold() == named.title.casefold() or name in aliases
    is_path = isinstance(named, DraftPage) or "_" in name or not name
    return name if as_typed or not (is_id or is_path) else named.title


def _meant(outline: Outline, named: Linkable, section: str, target: Target) -> Linkable:
    """Return what a link's name stands for, which is the page if only that has the section."""
    if isinstance(named, DraftPage) or not section:
        return named
    is_row = isinstance(named, Table) and _row_target(outline, named, section)
    is_own = is_row or outline.homes[named.id].path == target.path
    return named if is_own else outline.pages[target.path]


def _target_in(outline: Outline, named: Linkable, section: str, span: Span) -> Target:
    if isinstance(named, DraftPage):
        return _section_target(outline, named, section, span)
    home = outline.homes.get(named.id)
    if section and isinstance(named, Table) and (row := _row_target(outline, named, section)):
        return row
    if not outline.has_words(named.id):
        message = f"the record `{named.id}` is on no page, so there is nowhere to link to"
        raise Refusal.of(Code.DEAD_LINK, span, message, "give it a `text` that describes it")
    if home is None:
        message = f"`{named.id}` is hidden, so there is nowhere to link to"
        hint = "remove its `hidden: true`, or embed it"
        raise Refusal.of(Code.DEAD_LINK, span, message, hint)
    if not section:
        return home
    if outline.context.registry.resolve(named.id).report.failures:
        raise Refusal  # the row may be one that has a fault
    table_id = named.id if isinstance(named, Table) and named.rows else None
    # A rule often has the name of the page about it, even when it is shown on another.
    namesake = outline.page_at(named.id)
    outline.record_inside(namesake or outline.pages[home.path])
    is_there = namesake and anchor_on(namesake, section) is not None
    page = namesake if namesake and is_there else outline.pages[home.path]
    return _section_target(outline, page, section, span, table_id)


def _row_target(outline: Outline, table: Table, name: str) -> Target | None:
    outline.record_inside(table)
    row = outline.row_index(table.id).find(name)
    return outline.row_target(table, row) if row else None


def _section_target(
    outline: Outline, page: DraftPage, section: str, span: Span, table_id: str | None = None
) -> Target:
    """Return the place on `page`. A link that names a table finds no other table's rows."""
    if section:
        outline.record_inside(page)
    anchor = anchor_on(page, section)
    if anchor is not None:
        return Target(page.path, anchor)
    index = outline.page_index(page)
    if section in index.row_anchors:
        return Target(page.path, section)
    row = None if table_id else index.anchor_of_row(section)
    if anchor := row or index.former_anchors.get(folded(section)):
        return Target(page.path, anchor)
    raise dead_anchor(outline, page, section, span, table_id)


def _has_terms(outline: Outline) -> bool:
    return any(isinstance(outline.definitions[id], Term) for id in outline.homes)
