"""The books that a supplement `uses`, and their parts as it holds them.

A supplement keeps its own copy of each definition that it needs, under an id such as `srd.spells`.
Its releases and packages therefore stand alone, and nothing after the front end knows of `uses`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from ..language.denominations import Denominations
from ..language.scope import Signature
from .book import Book, Definition, name_in_formulas
from .prose import Anchor, Embed, Excerpt, Link, Prose, Target
from .references import id_fields, ids_in
from .rules import Rule
from .signatures import signature_of
from .tables import Row, Table
from .values import InlineValue
from .visibility import Visibility

T = TypeVar("T")

DRAFT = "draft"


@dataclass(frozen=True)
class UsedBook:
    book: Book
    version: str  # of the release, or `draft`
    files: Mapping[str, Path]
    translation: Book | None = None  # into the language that the supplement is being put into

    @property
    def name(self) -> str:
        return name_in_formulas(self.book.id)

    @property
    def is_release(self) -> bool:
        return self.version != DRAFT

    @cached_property
    def seen(self) -> Visibility:
        return Visibility(self.book)


def is_borrowed(id: str) -> bool:
    """Return whether it is the id of a used book's definition, such as `srd.spells`."""
    return "." in id


def shows_borrowed(embed: Embed) -> bool:
    """Return whether it shows what a used book defines, which has its home there."""
    return any(map(is_borrowed, embed.ids))


def has_public_title(definition: Definition) -> bool:
    """Return whether it is borrowed and its own book shows it. Any other is titled by its id."""
    return is_borrowed(definition.id) and definition.title != definition.id


class UsedBooks:
    """Gives the definitions of the used books by ids such as `srd.spells`."""

    def __init__(self, books: Iterable[UsedBook] = (), lost: Collection[str] = ()) -> None:
        """Hold these books. The names that are `lost` have a fault that is reported."""
        self.by_name = {each.name: each for each in books}
        self.lost = lost
        self.versions = {each.book.id: each.version for each in self.by_name.values()}
        self.definition = cache(self._definition)
        self.signature = cache(self._signature)

    def __bool__(self) -> bool:
        return bool(self.by_name or self.lost)

    def with_translations(self, translations: Mapping[str, Book]) -> "UsedBooks":
        """Return the same books, with a translation of each whose id is among these."""
        books = self.by_name.values()
        return UsedBooks(replace(e, translation=translations.get(e.book.id)) for e in books)

    def translated(self, id: str) -> Definition | None:
        """Return a definition as its own book has translated it, if that book has."""
        name, _, own = id.partition(".")
        used, original = self.by_name[name], self.definition(id)
        if not (used.translation and original and has_public_title(original)):
            return None
        return self.borrow(used, used.translation.definitions[own])

    def ids(self) -> Iterator[str]:
        for name, used in self.by_name.items():
            own = (*used.book.definitions, *(each.id for each in used.book.units))
            yield from (f"{name}.{id}" for id in own)

    def units(self, id: str) -> Denominations | None:
        name, _, own = id.partition(".")
        units = self.by_name[name].book.units if name in self.by_name else ()
        return next((replace(each, id=id) for each in units if each.id == own), None)

    def files(self) -> dict[str, Path]:
        """Return each of their files, by its address in a supplement."""
        return {
            _file_address(used.book, address): path
            for used in self.by_name.values()
            for address, path in used.files.items()
        }

    def borrow(self, used: UsedBook, part: T) -> T:
        """Return any part of a used book as the supplement holds it."""
        # What both books take from one edition of a third is one thing.
        shared = used.book.uses.items() & self.versions.items()
        kept = tuple(f"{name_in_formulas(id)}." for id, _ in shared)
        return _borrowed(
            part, used.book, lambda id: id if id.startswith(kept) else f"{used.name}.{id}"
        )

    def completed(self, book: Book, wanted: Iterable[str] = ()) -> Book:
        """Return the book with each definition that it names or is `wanted`, and all they need."""
        found: dict[str, Definition] = {}
        waiting = [*filter(is_borrowed, ids_in(book)), *wanted]
        for id in waiting:
            is_new = id not in found and id not in book.definitions
            if is_new and (definition := self.definition(id)):
                found[id] = definition
                waiting += filter(is_borrowed, ids_in(definition))
        units = {*filter(None, map(self.units, {*waiting})), *book.units}
        return replace(
            book,
            definitions={**book.definitions, **dict(sorted(found.items()))},
            units=tuple(sorted(units, key=lambda each: each.id)),
        )

    def _signature(self, id: str) -> Signature | None:
        return signature_of(self.definition(id)) or self.units(id)

    def _definition(self, id: str) -> Definition | None:
        name, _, own = id.partition(".")
        if not (used := self.by_name.get(name)) or own not in used.book.definitions:
            return None
        original = used.book.definitions[own]
        definition = self.borrow(used, original)
        is_public = used.seen.shows(own) or has_public_title(original)
        return definition if is_public else replace(definition, title=definition.id)


def _borrowed(root: T, book: Book, new_id: Callable[[str], str]) -> T:
    """Return a copy with other ids, whose links lead into the book that it comes from."""

    def copied(part: Any, is_id: bool = False) -> Any:
        match part:
            case str():
                return new_id(part) if is_id else part
            case tuple():
                return tuple(copied(each, is_id) for each in part if not isinstance(each, Anchor))
            case dict():
                return {key: copied(each, is_id) for key, each in part.items()}
            case Target(is_file=True):
                return replace(part, path=_file_address(book, part.path))
            case Target():
                return replace(part, book=part.book or book.id)
        if not (names := _copied_fields(part.__class__)):
            return part
        part, ids = _without_pages_and_promises(part), id_fields(part.__class__)
        return replace(part, **{name: copied(getattr(part, name), name in ids) for name in names})

    result: T = copied(root)
    return result


@cache
def _copied_fields(kind: type) -> tuple[str, ...]:
    """Return the fields of a class of the model or the language. Dice and places have no ids."""
    is_of_book = is_dataclass(kind) and kind.__module__.split(".")[1] in ("model", "language")
    return tuple(each.name for each in fields(kind)) if is_of_book else ()


def _without_pages_and_promises(part: Any) -> Any:
    """Return the part without what only its own book can have: pages, and promises to prove."""
    match part:
        case Table():
            rows = tuple(_linked_to_its_page(row, part) for row in part.rows)
            return replace(part, rows=rows, has_entries=False, promises=(), autolink=False)
        case Rule():
            return replace(part, promises=())
        case Excerpt():
            return Excerpt(part.prose)
    return part


def _linked_to_its_page(row: Row, table: Table) -> Row:
    first = table.columns[0].name
    if row.page is None or first in row.prose or not isinstance(row.cells[0], str):
        return replace(row, page=None) if row.page is not None else row
    link = Link(Target(row.page), Prose((InlineValue(row.cells[0]),)))
    return replace(row, page=None, prose={first: Prose((link,)), **row.prose})


def _file_address(book: Book, address: str) -> str:
    return f"_{name_in_formulas(book.id)}/{address}"
