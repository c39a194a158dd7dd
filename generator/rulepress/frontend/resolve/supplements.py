"""Reads `uses` in book.yaml, and gives the finished book what it takes from those books."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...backends.python.names import python_name
from ...diagnostics import Code, Refusal, Report
from ...model import Book, Prose, Target, parts_of, public_part
from ...model.book import name_in_formulas
from ...model.used_books import UsedBook, UsedBooks, is_borrowed
from ..source import nodes
from ..source.folder import WrittenBook
from .context import Context
from .hacks.parents import Pin
from .values import items_of


def read_uses(book: WrittenBook, find: Callable[[Pin], UsedBook], report: Report) -> UsedBooks:
    """Return the books that this one uses, each of which `find` gives or refuses."""
    found: dict[str, UsedBook | None] = {}
    for node in items_of(book.shape.uses if book.shape else None):
        with report.catching():
            pin = Pin.of(nodes.words(node), node.span)
            if (name := name_in_formulas(pin.book)) in found:
                message = f"this book already uses one that formulas call `{name}`"
                raise Refusal.of(Code.REPEATED_ID, node.span, message, "keep one of the two")
            found[name] = None
            found[name] = find(pin)
    if inheritance := book.inheritance:  # a hack also uses what its parent does
        for id, version in inheritance.parent.book.uses.items():
            if (name := name_in_formulas(id)) not in found:
                found[name] = None
                with report.catching():
                    found[name] = find(Pin.of(f"{id}@{version}", inheritance.pin))
    lost = {name for name, each in found.items() if each is None}
    return UsedBooks(filter(None, found.values()), lost)


def with_used_parts(context: Context, book: Book) -> Book:
    """Return the book with its own copy of what it uses, and with those books' credits."""
    if not (used := context.registry.used_books):
        return book
    book = replace(used.completed(book), uses=used.versions)
    _refuse_clashes(context, book)
    for each in used.by_name.values():
        for words in (used.borrow(each, own) for own in (each.book.credit, each.book.license)):
            if words and not any(_holds(own, words) for own in (book.credit, book.license)):
                between = (" · ",) if book.credit else ()
                book = replace(book, credit=Prose((*book.credit.parts, *between, *words.parts)))
    return book


def used_files(used: UsedBooks, book: Book) -> dict[str, Path]:
    """Return each file of a used book that this book shows, by address."""
    if not (files := used.files()):
        return {}
    targets = (each for each in parts_of(public_part(book)) if isinstance(each, Target))
    shown = sorted({each.path for each in targets if each.is_file} & files.keys())
    return {address: files[address] for address in shown}


def _holds(prose: Prose, words: Prose) -> bool:
    length = len(words.parts)
    return any(prose.parts[at : at + length] == words.parts for at in range(len(prose.parts)))


def _refuse_clashes(context: Context, book: Book) -> None:
    """Report each of the book's own ids that compiled code would spell like a borrowed one."""
    borrowed = {python_name(id): id for id in book.definitions if is_borrowed(id)}
    for id, written in context.registry.written.items():
        if other := borrowed.get(python_name(id)):
            message = f"`{id}` and `{other}` would have one name in the compiled code"
            context.report.error(Code.REPEATED_ID, written.id.span, message, "rename this one")
