"""The link at a cursor, as far as it is typed, and where it leads."""

import re
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from ...diagnostics import Refusal, Report
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.links import Linker
from ...frontend.resolve.pages.outline import Outline
from ...model import Target
from ...model.display import folded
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
    quiet = copy(book.outline)
    quiet.report, quiet.context = Report(), book.context
    outlines: dict[str, Outline] = {folded(id): each.outline for id, each in book.books.items()}
    linker = Linker(quiet, lambda id: (outlines | {folded(book.id): quiet}).get(folded(id)))
    text, page = link.cursor.text.part(link.start, end), book.page_in(link.cursor.file.name)
    with suppress(Refusal):
        match linker.target_of(text, page, is_ordinary=link.is_ordinary):
            case Target(path, anchor, is_file=False) as target:
                there = book.books[target.book or book.id]
                if path in there.outline.pages:
                    return there.outline.pages[path], anchor
    return None
