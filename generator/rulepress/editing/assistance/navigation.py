"""Finds what a place in a file names, where that is declared, and where else it is named."""

from collections.abc import Iterator
from typing import NamedTuple

from ...diagnostics import Form, Kind, Span, Symbol, Use
from ...frontend.source.inherited import is_inherited
from ..uses import UseIndex
from ..uses.declarations import declarations_in
from .books import OpenBook
from .completion_items import DEFINITION_KINDS, NameKind
from .cursor import Cursor
from .headings import heading_named, headings_of, links_to

_PART_KINDS = {
    Kind.COLUMN: NameKind.COLUMN,
    Kind.INPUT: NameKind.LOCAL,
    Kind.STEP: NameKind.LOCAL,
    Kind.OUTCOME: NameKind.CHOICE,
    Kind.ROW: NameKind.ROW,
}


class Declared(NamedTuple):
    name: str
    kind: NameKind
    owner: str  # the definition or the book that it is part of
    span: Span


def name_at(book: OpenBook, index: UseIndex, cursor: Cursor) -> Use | None:
    """Return the name at the cursor. A page's title stands for the page."""
    if use := index.at(cursor.file.name, cursor.offset):
        return use
    line, page = cursor.file.line_at(cursor.offset), book.page_in(cursor.file.name)
    if page and page.written and cursor.path is None and line.text.startswith("# "):
        return Use(book.outline.symbol_of(page), line, Form.DECLARATION)
    return None


def declaration_at(book: OpenBook, index: UseIndex, cursor: Cursor) -> Span | None:
    use = index.at(cursor.file.name, cursor.offset)
    place = index.declaration(use.symbol) if use else heading_named(book, cursor)
    return None if is_inherited(place) else place


def references_at(
    book: OpenBook, index: UseIndex, cursor: Cursor
) -> tuple[Span | None, list[Span]]:
    """Return the declaration of the name or the heading at the cursor, and its uses."""
    declared, spans = None, []
    if use := name_at(book, index, cursor):
        declared = index.declaration(use.symbol)
        spans = [each.span for each in index.uses(use.symbol)]
    elif page := book.page_in(cursor.file.name):
        line = cursor.file.line_at(cursor.offset)
        for anchor, span in headings_of(page).items():
            if str(span) == str(line):
                declared, spans = span, links_to(book, page, anchor)
    return None if is_inherited(declared) else declared, [s for s in spans if not is_inherited(s)]


def declared_in(book: OpenBook, file: str) -> Iterator[Declared]:
    """Yield a file's headings, and then each of its definitions followed by its parts."""
    page = book.page_in(file)
    for span in headings_of(page).values() if page else ():
        if span.file.name == file and span.text.strip():
            yield Declared(span.text, NameKind.HEADING, "", span)
    for symbol, span, _ in declarations_in(book.outline):
        if span.file.name == file and symbol.name.strip():
            yield Declared(symbol.name, _kind_of(book, symbol), symbol.owner, span)


def declared_anywhere(book: OpenBook, index: UseIndex) -> Iterator[Declared]:
    """Yield a book's pages, definitions and rows."""
    for page in book.outline.pages.values():
        if page.written and not is_inherited(page.written.span):
            yield Declared(page.title, NameKind.PAGE, book.id, page.written.span)
    for symbol in index.declared():
        is_wanted = symbol.book == book.id and symbol.kind in (Kind.DEFINITION, Kind.ROW)
        if is_wanted and (span := index.declaration(symbol)) and not is_inherited(span):
            row = index.row(symbol)
            name = row.cells[0] if row and isinstance(row.cells[0], str) else symbol.name
            if not (row and span.file.name.lower().endswith(".md")):  # which is listed as a page
                yield Declared(name, _kind_of(book, symbol), symbol.owner or book.id, span)


def _kind_of(book: OpenBook, symbol: Symbol) -> NameKind:
    definition = book.definitions.get(symbol.name)
    kind = DEFINITION_KINDS[type(definition)] if definition else NameKind.KEY
    return _PART_KINDS.get(symbol.kind, kind)
