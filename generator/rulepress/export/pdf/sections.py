"""Puts a book's pages in reading order, each under its title."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...model import Book, Contents, NavEntry, without_outside_links
from ...model.labels import Labels
from ...releases import Edition
from .elements import PrintElement, parse


@dataclass(frozen=True)
class RenderedBook:
    """An edition with its pages rendered by the site, so that the two always agree."""

    edition: Edition
    labels: Labels
    pages: Mapping[str, str]  # HTML, by path
    credit: str  # HTML
    license: str  # HTML
    templates: Mapping[str, Path]  # the files of the layout, by name


@dataclass(frozen=True)
class PrintedSection:
    """A page, or with no path, the title of a group of pages."""

    level: int
    path: str | None
    body: PrintElement  # starts with the title, as a heading


def sections_of(rendered: RenderedBook) -> list[PrintedSection]:
    """Return the pages of the navigation, then those that it leaves out."""
    book = rendered.edition.book
    listed = list(_flattened(without_outside_links(book.nav), 1))
    paths = {entry.page for entry, _ in listed}
    rest = [(NavEntry(page.title, page.path), 1) for page in book.pages if page.path not in paths]
    return [
        _section(entry, level, rendered.pages[entry.page] if entry.page is not None else "")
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
    """Return whether it is more than a list that the PDF's contents or index replace."""
    page = book.page_at[path]
    return not page.is_signpost and Contents() not in page.prose.parts


def _section(entry: NavEntry, level: int, html: str) -> PrintedSection:
    body = parse(html)
    first = body.children[0] if body.children else None
    if not isinstance(first, PrintElement) or first.tag != "h1":
        body.children.insert(0, PrintElement("h1", children=[entry.title]))
    return PrintedSection(level, entry.page, body)
