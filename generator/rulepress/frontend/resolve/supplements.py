"""Reads `uses` in book.yaml, and gives the finished book what it takes from those books."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...backends.python.names import python_name
from ...diagnostics import Code, Refusal, Report, closest
from ...model import Book, InlineValue, Prose, Target, parts_of, public_part
from ...model.book import name_in_formulas
from ...model.used_books import UsedBook, UsedBooks, is_borrowed
from ..source.folder import WrittenBook
from .context import Context
from .pins import Pin, pins_used_by
from .values import items_of


def read_uses(book: WrittenBook, find: Callable[[Pin], UsedBook], report: Report) -> UsedBooks:
    """Return the books that this one uses, each of which `find` gives or refuses."""
    found: dict[str, UsedBook | None] = {}
    meant: set[str] = set()
    for node in items_of(book.shape.uses if book.shape else None):
        failures = report.failures
        with report.catching():
            pin = Pin.read(node)
            if (name := name_in_formulas(pin.book)) in found:
                message = f"this book already uses one that formulas call `{name}`"
                raise Refusal.of(Code.REPEATED_ID, node.span, message, "keep one of the two")
            found[name] = None
            found[name] = find(pin)
        if report.failures > failures:
            meant |= _books_meant_by(node.span.text, book)
    if inheritance := book.inheritance:  # a hack also uses what its parent does
        for pin in pins_used_by(inheritance.parent.book, inheritance.pin):
            if (name := name_in_formulas(pin.book)) not in found:
                found[name] = None
                with report.catching():
                    found[name] = find(pin)
    lost = {name for name in (*found, *meant) if not found.get(name)}
    return UsedBooks(filter(None, found.values()), lost)


def _books_meant_by(typed: str, book: WrittenBook) -> set[str]:
    """Return what formulas may call the book that a faulty entry of `uses` was to name."""
    ids = [path.name for path in book.sources.list_folder(book.sources.root)]
    words = re.findall(r"[^\W\d][\w-]*", typed)
    names = (name for word in words for name in (word.lower(), *closest(word, ids)[:1]))
    return set(map(name_in_formulas, names))


def with_used_parts(context: Context, book: Book) -> Book:
    """Return the book with its own copy of what it uses, and with those books' credits."""
    if not (used := context.registry.used_books):
        return book
    book = replace(used.completed(book), uses=used.versions)
    _refuse_clashes(context, book)
    for each in used.by_name.values():
        notices = used.borrow(each, (each.book.credit, each.book.license))
        book = _with_notices(book, each.book.title, notices)
    return book


def _with_notices(book: Book, title: str, notices: tuple[Prose, ...]) -> Book:
    """Return the book with another's credit and licence, after a title that says whose they are."""
    own = book.credit, book.license
    new = [each for each in notices if each and not any(_holds(mine, each) for mine in own)]
    if not new:
        return book
    parts = [part for each in new for part in (" · ", *each.parts)][1:]
    before = (*book.credit.parts, " · ") if book.credit else ()
    return replace(book, credit=Prose((*before, InlineValue(title), ": ", *parts)))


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
