"""Puts a book's pages in reading order, each under its title."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...model import Book, Contents, NavEntry
from .elements import Element, parse
from .manuscript import Manuscript


@dataclass(frozen=True)
class Section:
    """A page, or with no path, the title of a group of pages."""

    level: int
    path: str | None
    body: Element  # starts with the title, as a heading


def sections_of(manuscript: Manuscript) -> list[Section]:
    """The pages of the navigation, then those that it leaves out."""
    book = manuscript.edition.book
    listed = list(_flattened(book.nav, 1))
    paths = {entry.page for entry, _ in listed}
    rest = [(NavEntry(page.title, page.path), 1) for page in book.pages if page.path not in paths]
    return [
        _section(entry, level, manuscript.pages[entry.page] if entry.page is not None else "")
        for entry, level in listed + rest
        if entry.page is None or _is_worth_printing(book, entry.page)
    ]


def _flattened(entries: tuple[NavEntry, ...], level: int) -> Iterator[tuple[NavEntry, int]]:
    for entry in entries:
        below = entry.children
        if below and below[0].title == entry.title and not below[0].children:
            entry, below = below[0], below[1:]  # a folder's own page opens it
        yield entry, level
        yield from _flattened(below, level + 1)


def _is_worth_printing(book: Book, path: str) -> bool:
    """The PDF has its own contents, and an index in place of signposts."""
    page = book.page_at[path]
    return not page.is_signpost and Contents() not in page.prose.parts


def _section(entry: NavEntry, level: int, html: str) -> Section:
    body = parse(html)
    first = body.children[0] if body.children else None
    if not isinstance(first, Element) or first.tag != "h1":
        body.children.insert(0, Element("h1", children=[entry.title]))
    return Section(level, entry.page, body)
