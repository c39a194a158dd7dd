"""Finds where a page's headings are typed, and the links that lead to one."""

from collections import defaultdict
from collections.abc import Iterator

from ...diagnostics import Kind, Report, Span, Symbol, Text
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.source import markdown
from ...model.display import folded
from .books import OpenBook
from .cursor import Cursor
from .links import destination, link_at


def heading_named(book: OpenBook, cursor: Cursor) -> Span | None:
    """Return the heading that a link names after its `#`, if the cursor is on that part."""
    link = link_at(cursor)
    found = destination(book, link, link.end) if link and "#" in link.typed else None
    return headings_of(found[0]).get(found[1]) if found else None


def links_to(book: OpenBook, page: DraftPage, anchor: str) -> list[Span]:
    """Return the part after the `#` of each link to a heading, from any book."""
    heading = Symbol(Kind.ANCHOR, anchor, page.path, book.id)
    uses = (use for each in book.books.values() for use in each.outline.report.uses)
    spans = (use.span for use in uses if use.symbol == heading)
    return [span for _, span in sorted({(s.file.name, s.start): s for s in spans}.items())]


def headings_of(page: DraftPage) -> dict[str, Span]:
    """Return the words of each heading that is typed on the page, by its anchor."""
    anchors: dict[str, list[str]] = defaultdict(list)
    for anchor, words in page.sections.items():
        anchors[folded(words)].append(anchor)
    headings = {}
    for span, own_anchor in _typed_headings(page):
        alike = anchors[folded(markdown.plain_text(span.text))]
        if anchor := own_anchor or next((each for each in alike if each not in headings), ""):
            headings[anchor] = span
    return headings


def _typed_headings(page: DraftPage) -> Iterator[tuple[Span, str]]:
    start, prose = 0, page.written.prose if page.written else ()
    for text in (each for each in prose if isinstance(each, Text)):
        for mark in markdown.find_marks(text, Report()):
            if isinstance(mark, markdown.HeadingStart):
                start = mark.start
            elif isinstance(mark, markdown.HeadingEnd):
                yield text.locate(start, mark.start), mark.anchor
