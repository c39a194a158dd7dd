"""Spells links and paths anew, where their target is renamed or their own file moves."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote

from ...diagnostics import Form, Kind, Symbol, Use
from ...frontend.resolve.addresses import address_of, folded_path, without_ending
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.links import shown_words
from ...frontend.resolve.pages.outline import Linkable
from ...model.display import folded, slug
from ..changes.rewriter import Rewriter, ValuePart
from ..changes.values import WrittenValue, label_bar
from .new_names import NameChange, NewNames, short_name

_EMBED_OPENING = re.compile(r"!\[\[[^\[\]]*\Z")
_ENDING = re.compile(r"\s*(?P<bar>\\?\|(?P<label>[^\[\]]*))?\]\]")  # of a link that has no `#`
_UNFIT_IN_ADDRESS = re.compile(r"[\s()<>#?%\"']")
_LONGEST_LINK = 500


@dataclass(frozen=True)
class LinkRewriter:
    names: NewNames
    rewriter: Rewriter
    moves: dict[str, str]  # of files, by their names from the project
    keeps_words: bool

    def link(self, use: Use, typed: ValuePart) -> None:
        """Mend the name in `[[ ]]`."""
        symbol, name = use.symbol, typed.text
        if symbol.kind is Kind.FILE:
            is_found_by_name = len(self.names.outline.find_assets(name + ".md")) == 1
            if name.lower().endswith(".md") or not is_found_by_name:
                self.path(use, typed)
            return
        before = self._linkable(symbol)
        after = self._renamed(symbol, before)
        if name.startswith(("./", "../")):
            new = self._relative(use, name, self._page_file(symbol, name))
        elif isinstance(after, DraftPage):
            new = self._page_name(symbol, name, after)
        else:
            new = after.id if folded(name) == folded(symbol.name) else name
        self._write(typed, shown_words(name, before), new, after)

    def section(self, use: Use, typed: ValuePart) -> None:
        """Mend what follows the `#` in `[[ ]]`, which is also what the link shows."""
        old, new = self.names.names[use.symbol]
        if folded(typed.text) == folded(old):
            self._write(typed, typed.text, new, None)

    def fragment(self, use: Use, typed: ValuePart) -> None:
        old, new = self.names.names[use.symbol]
        if folded(unquote(typed.text)) == folded(old):
            self.rewriter.replace(typed, slug(new))

    def address(self, use: Use, typed: ValuePart) -> None:
        """Mend the path in `[label]( )`."""
        path, symbol = unquote(typed.text), use.symbol
        target = self._page_file(symbol, path) if symbol in self.names.names else None
        if not path.startswith("/"):
            new = self._relative(use, path, target)
        else:
            start = "/".join(use.span.file.name.split("/")[:2])
            new = "/" + posixpath.relpath(f"/{target}", f"/{start}") if target else path
        if new == path:
            return
        if "%" in typed.text and typed.text.isascii():
            new = quote(new)
        elif typed.value.text[typed.start - 1 : typed.start] != "<" and " " not in typed.text:
            new = _UNFIT_IN_ADDRESS.sub(lambda sign: quote(sign[0]), new)
        self.rewriter.replace(typed, new)

    def path(self, use: Use, typed: ValuePart) -> None:
        """Mend a path that YAML gives, such as a `source`, or a page under `without`."""
        path, symbol = typed.text.replace("\\", "/"), use.symbol
        if symbol in self.names.names:
            old, new = self.names.names[symbol]
            folder = "/".join(old.split("/")[: -path.strip("/").count("/") - 1])
            self.rewriter.replace(typed, new.removeprefix(f"{folder}/") + _ending(path))
        elif symbol.kind is Kind.FILE:
            beside = posixpath.join(posixpath.dirname(use.span.file.name), path)
            meant = {folded_path(symbol.name), folded_path(without_ending(symbol.name))}
            if folded_path(posixpath.normpath(beside)) in meant:  # or else it counts from the book
                self.rewriter.replace(typed, self._relative(use, path, None))

    def nav(self, use: Use, typed: ValuePart) -> None:
        symbol, name = use.symbol, typed.text.strip("/")
        if symbol.kind is Kind.DEFINITION:
            if folded(name) == folded(symbol.name):
                self.rewriter.replace(typed, self.names.after(symbol).name)
        elif symbol in self.names.names and _is_path_of(symbol.name, name):
            self.rewriter.replace(typed, self.names.names[symbol].new + _ending(name))
        elif (title := self.names.titles.get(symbol)) and folded(name) == folded(title.old):
            self.rewriter.replace(typed, title.new)

    def _linkable(self, symbol: Symbol) -> Linkable:
        outline = self.names.index.outlines[symbol.book]
        if symbol.kind is Kind.DEFINITION:
            return outline.definitions[symbol.name]
        return outline.pages[address_of(symbol.name)]

    def _renamed(self, symbol: Symbol, named: Linkable) -> Linkable:
        name = self.names.after(symbol).name
        title = self.names.titles.get(symbol, NameChange("", named.title)).new
        if isinstance(named, DraftPage):
            return replace(named, name=name, title=title)
        return replace(named, id=name, title=title)

    def _page_name(self, symbol: Symbol, typed: str, after: DraftPage) -> str:
        """Return a name that finds only the renamed page, of the kind that was typed."""
        title = self.names.titles.get(symbol)
        if not _is_path_of(symbol.name, typed):
            return title.new if title and folded(typed) == folded(title.old) else typed
        if _is_path_of(after.name, typed):
            return typed
        outline, page = self.names.index.outlines[symbol.book], self._linkable(symbol)
        short = [] if "/" in typed else [short_name(after.name)]
        if short and title and typed == title.old:
            short = [title.new]
        names = (name + _ending(typed) for name in (*short, after.name))
        free = (name for name in names if all(each is page for each in outline.find(name)))
        return next(free, f"{after.name}.md")

    def _page_file(self, symbol: Symbol, typed: str) -> str | None:
        """Return a renamed page's path from the project, with the ending that a link gave it."""
        if symbol not in self.names.names:
            return None
        book, new = self.names.index.outlines[symbol.book].book, self.names.names[symbol].new
        folder = book.sources.name_of(book.folder)
        if ending := _ending(typed):
            return f"{folder}/{new}{ending}"
        return f"{folder}/{address_of(new)}" + "/" * typed.endswith("/")

    def _relative(self, use: Use, typed: str, target: str | None) -> str:
        """Return the way from a use's file, once it has moved, to `target` or to where it led."""
        file = use.span.file.name
        before, after = posixpath.dirname(file), posixpath.dirname(self.moves.get(file, file))
        if target is None and before == after:
            return typed
        target = target or posixpath.join(before, typed)
        way = posixpath.relpath(f"/{target}", f"/{after}") + "/" * target.endswith("/")
        is_dotted = typed.startswith("./") or (use.form is Form.LINK and typed.startswith("../"))
        return f"./{way}" if is_dotted and not way.startswith(".") else way

    def _write(self, typed: ValuePart, words: str, new: str, target: Linkable | None) -> None:
        """Put in a link's new name, with a label if that alone keeps the words that it shows."""
        value = typed.value
        ending = _ENDING.match(value.text, typed.end)
        is_embed = _EMBED_OPENING.search(value.text, typed.start - _LONGEST_LINK, typed.start)
        if not ending or is_embed or not (ending["bar"] or self.keeps_words):
            self.rewriter.replace(typed, new)
        elif not ending["bar"]:
            labelled = new + label_bar(value.text, typed.start) + words
            self.rewriter.replace(typed, _name_showing(words, new, target, value) or labelled)
        elif new != typed.text:
            if name := _name_showing(ending["label"], new, target, value):  # so the label can go
                self.rewriter.replace(typed._replace(end=ending.end() - len("]]")), name)
            else:
                self.rewriter.replace(typed, new)


def _name_showing(words: str, new: str, target: Linkable | None, value: WrittenValue) -> str:
    """Return a spelling of the new name that shows these words without a label, if one does."""
    spellings = [new, words] if folded(words) == folded(new) else [new]
    return next((name for name in spellings if _shows(name, target, value) == words), "")


def _shows(name: str, target: Linkable | None, value: WrittenValue) -> str:
    """Return the words of a link that has no label, or nothing if they are not always the same.

    In a cell, a link to a page shows readers its title, but gives formulas the name that is typed.
    """
    is_cell = type(value) is not WrittenValue and isinstance(target, DraftPage)
    words = shown_words(name, target) if target else name
    return "" if is_cell and words != name else words


def _is_path_of(page: str, typed: str) -> bool:
    end = "/" + folded_path(without_ending(typed))
    return any(f"/{folded_path(path)}".endswith(end) for path in (page, address_of(page)))


def _ending(path: str) -> str:
    return path.removeprefix(without_ending(path))
