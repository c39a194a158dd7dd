"""Finds the names under `accept`, and under a hack's `without` and `amend`."""

from collections.abc import Iterator

from ...diagnostics import Form, Kind, Symbol, Use
from ...frontend.resolve.addresses import without_ending
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.values import items_of
from ...frontend.source.nodes import Node, Scalar


def uses_in_settings(outline: Outline) -> Iterator[Use]:
    """Yield the uses. What a hack drops from a draft is no longer its own, but its parent's."""
    book, inheritance = outline.book, outline.book.inheritance
    if not book.shape:
        return
    for places in book.shape.accept.values():
        yield from _ids_and_pages(items_of(places), book.id)
    if not inheritance:
        return
    parent = inheritance.parent.name if inheritance.parent.is_draft else book.id
    yield from _ids_and_pages(items_of(book.shape.without), parent)
    for table, amendments in inheritance.amendments.items():
        for name in (e for own in amendments for e in (*own.change, *items_of(own.remove))):
            if isinstance(name, Scalar):
                row = Symbol(Kind.ROW, str(name), table, parent)
                yield Use(row, name.locate(0, len(name)), Form.NAME)


def _ids_and_pages(names: list[Node], book: str) -> Iterator[Use]:
    """Yield both readings of each name. The index keeps those that the book has."""
    for name in (each for each in names if isinstance(each, Scalar)):
        span, page = name.locate(0, len(name)), without_ending(name.strip("/"))
        yield Use(Symbol(Kind.DEFINITION, str(name), book=book), span, Form.NAME)
        yield Use(Symbol(Kind.PAGE, page, book=book), span, Form.NAV)
