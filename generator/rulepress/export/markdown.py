"""Resolved prose as Markdown again: for other programs, or as a book's own sources have it."""

import re
from functools import cached_property
from urllib.parse import quote

from ..frontend.resolve.pages.flattening import flattened
from ..frontend.resolve.translator import without_marking
from ..language.printer import formula_text
from ..model import (
    Address,
    Blank,
    BlockTag,
    Book,
    Card,
    Embed,
    InlineValue,
    Link,
    Mark,
    Prose,
    Target,
)
from ..model.display import folded, row_anchors, show, slug
from .job import AddressOf
from .rolled_cells import Rolled

_FITS_IN_A_LINK = re.compile(r"[^\[\]|#\n]+")


def ordinary_markdown(prose: Prose, address_of: AddressOf) -> str:
    """Return Markdown with plain links and values. Only embeds and rolls keep their marks."""

    def written(part: str | Mark) -> str:
        match part:
            case Link(target, label):
                words, address = ordinary_markdown(label, address_of), address_of(target)
                return words if address is None else f"[{words}]({address})"
            case Address(target):
                return address_of(target) or "#"
            case InlineValue(value, format):
                return re.sub(r"[\\`*_\[\]<]", r"\\\g<0>", show(value, format))
            case Embed(ids):
                return "\n\n".join(f"![[{id}]]" for id in ids)
            case Card(table, key):
                return f"![[{table}#{key}]]"
        return _as_typed(part)

    return "".join(map(written, without_marking(flattened(prose, lambda _: True)).parts)).strip()


class SourceMarkdown:
    """A writer of cells that mean the same in any folder of the book."""

    def __init__(self, book: Book) -> None:
        self._book = book

    def of(self, prose: Prose) -> str:
        return "".join(map(self._written, without_marking(prose).parts)).strip()

    def _written(self, part: str | Mark) -> str:
        match part:
            case Link(target, Prose((InlineValue(str(words)),))) if name := self._showing(
                target, words
            ):
                return f"[[{name}]]"
            case Link(target, label):
                return f"[[{self._name(target)}|{self.of(label)}]]"
            case Address(Target(path, anchor, book)):
                address = quote(f"/../{book}/{path}" if book else f"/{path}")
                return f"{address}#{anchor}" if anchor else address
        return _as_typed(part)

    def _name(self, target: Target) -> str:
        if target.is_file:
            return target.path
        page = f"{target.book}:{target.path}" if target.book else target.path or "index"
        return self._names.get(target) or (f"{page}#{target.anchor}" if target.anchor else page)

    def _showing(self, target: Target, words: str) -> str | None:
        """Return a name for the target that shows these words without a label, if one does."""
        name = self._name(target)
        page, _, section = name.partition("#")
        if section:
            return f"{page}#{words}" if words == section or slug(words) == section else None
        named = self._book.definitions.get(name) or self._book.page_at.get(name)
        if named is None or words.casefold() != named.title.casefold():
            return None
        if folded(words) == folded(name):
            return words
        return name if words == named.title else None

    @cached_property
    def _names(self) -> dict[Target, str]:
        """Return what goes between `[[ ]]` for each definition and row."""
        names = {home: id for id, home in self._book.homes.items()}
        for table in self._book.tables:
            if home := self._book.homes.get(table.id):
                anchors = row_anchors(table, home.anchor)
                for key in filter(_FITS_IN_A_LINK.fullmatch, anchors):
                    names[Target(home.path, anchors[key])] = f"{table.id}#{key}"
        return names


def _as_typed(part: str | Mark) -> str:
    if isinstance(part, Rolled):
        return "{{ " + formula_text(part.formula) + " }}"
    if isinstance(part, InlineValue):
        return show(part.value, part.format)
    return str(part) if isinstance(part, str | Blank | BlockTag) else ""
