"""The link at a cursor, as far as it is typed, and where it leads."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...diagnostics import Refusal
from ...frontend.resolve.pages.drafts import DraftPage
from ...model import Target
from ...model.display import folded
from ..quiet_linker import QuietLinker
from .books import OpenBook
from .cursor import Cursor

_OPENING = re.compile(r"(?P<embed>!)?\[\[(?P<wiki>[^\[\]|\n]*)\Z|\]\((?P<address>[^()<>\s]*)\Z")
_REST_OF_WIKI = re.compile(r"[^\[\]|\n]*?(?=\]\]|\\?\|)|")
_REST_OF_ADDRESS = re.compile(r"[^()\s]*(?=\)|\s+\")|")


class TypedLink(NamedTuple):
    """A link's target, which runs from `start` to `end` in the cursor's text."""

    cursor: Cursor
    start: int
    end: int
    is_ordinary: bool  # as in `[label](address)`
    embeds: bool

    @property
    def typed(self) -> str:
        """Return the target as far as the cursor."""
        return self.cursor.text[self.start : self.cursor.at]


def link_at(cursor: Cursor) -> TypedLink | None:
    text, at = cursor.text, cursor.at
    opening = _OPENING.search(text, text.rfind("\n", 0, at) + 1, at)
    if not opening or re.match(r"[a-z][a-z+]*:", opening["address"] or ""):
        return None
    is_ordinary = opening["wiki"] is None
    rest = (_REST_OF_ADDRESS if is_ordinary else _REST_OF_WIKI).match(text, at)
    start = opening.start("address" if is_ordinary else "wiki")
    return TypedLink(cursor, start, rest.end() if rest else at, is_ordinary, bool(opening["embed"]))


def destination(book: OpenBook, link: TypedLink, end: int) -> tuple[DraftPage, str] | None:
    """Return the page and the anchor that the link's target names, as far as `end`."""
    outlines = {folded(id): each.outline for id, each in book.books.items()}
    linker = QuietLinker(book.outline, lambda id: outlines.get(folded(id)))
    text, page = link.cursor.text.part(link.start, end), book.page_in(link.cursor.file.name)
    with suppress(Refusal):
        match linker.target_of(text, page, is_ordinary=link.is_ordinary):
            case Target(path, anchor, is_file=False) as target:
                there = book.books[target.book or book.id]
                if path in there.outline.pages:
                    return there.outline.pages[path], anchor
    return None
