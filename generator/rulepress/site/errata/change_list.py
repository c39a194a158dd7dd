"""A list of changes, as its own page and the marks on an edition's other pages need it."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property

from ...errata import (
    Change,
    ChangeKind,
    Erratum,
    ErratumLine,
    Pairing,
    Subject,
    compare_for_readers,
    lines_of,
)
from ...model import Book, Definition, Row, Target, listed_pages
from ...model.display import row_anchors, slug
from ...model.labels import Labels
from ...releases import Edition
from ...util.numbering import Numbering


class ChangeList(ABC):
    """What sets an edition apart from an older book."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._row_anchors: dict[str, dict[str, str]] = {}

    @property
    @abstractmethod
    def path(self) -> str:
        """Return the address of the page that lists the entries."""

    @cached_property
    @abstractmethod
    def entries(self) -> tuple[Erratum, ...]:
        """Return the changes by subject, each with its effects."""

    @property
    @abstractmethod
    def _old_book(self) -> Book | None:
        """Return the book that the edition is compared with, if there is one."""

    def shown(self, subject: Subject) -> Subject:
        """Return the subject with its row's name in the edition's language."""
        return replace(subject, row_title=self._book.lexicon.text(subject.row_title))

    def sections(self) -> list[tuple[str | None, list[Erratum]]]:
        """Return the entries by their page's title, in reading order. The rest have no title."""
        by_page: dict[str | None, list[Erratum]] = {
            path: [] for path, _ in listed_pages(self._book.nav)
        }
        for entry in self.entries:
            places = (self.place_of(each.subject) for each in (entry, *entry.effects))
            home = next((place.path for place in places if place and not place.is_file), None)
            by_page.setdefault(self._last_home(entry) if home is None else home, []).append(entry)
        rest = by_page.pop(None, [])
        pages = self._book.page_at
        titled = [(pages[p].title, own) for p, own in by_page.items() if p is not None and own]
        return [(title, own) for title, own in (*titled, (None, rest)) if own]

    def lines(self, entry: Erratum, label: Labels) -> list[ErratumLine]:
        """Return an entry's lines, leaving out worked examples that only keep up with an edit."""
        return lines_of((each for each in entry.changes if not _is_updated_example(each)), label)

    def place_of(self, subject: Subject) -> Target | None:
        """Return where a reader finds the subject in this edition."""
        if subject.is_gone or subject.sort == "book":
            return None
        if subject.sort == "file":
            return Target(subject.id, is_file=True)
        if subject.sort == "page":
            return Target(subject.id if subject.id in self._book.page_at else "")
        home = self._book.homes.get(subject.id)
        if home is None or subject.row is None:
            return home
        if subject.id not in self._row_anchors:
            self._row_anchors[subject.id] = row_anchors(self._book.table(subject.id), home.anchor)
        return replace(home, anchor=self._row_anchors[subject.id][subject.row])

    def anchor_of(self, entry: Erratum) -> str:
        return self._anchors[id(entry)]

    def mark(self, definition: Definition, row: Row | None = None) -> tuple[str, Target] | None:
        """Return the badge's label and its entry's address, if this has changed."""
        subject = Subject.of(definition)
        return self._marks.get((subject.sort, subject.id, row and row.key))

    def _compare(self, old: Book, new: Book) -> list[Change]:
        """Return what readers may be shown. `new` is the edition's book, perhaps untranslated."""
        if new.language != self._book.language:
            old, new = (_with_titles(each, new, self._book) for each in (old, new))
        return compare_for_readers(Pairing(old, new))

    @cached_property
    def _marks(self) -> dict[tuple[object, ...], tuple[str, Target]]:
        """Return the mark of each subject's first entry, by its sort, its id and its row."""
        marks: dict[tuple[object, ...], tuple[str, Target]] = {}
        for entry in (each for each in self._entries_and_effects if not each.subject.is_gone):
            subject, label = entry.subject, "mark_added" if _is_new(entry) else "mark_changed"
            target = Target(self.path, self.anchor_of(entry))
            marks.setdefault((subject.sort, subject.id, subject.row), (label, target))
        return marks

    @property
    def _book(self) -> Book:
        return self.edition.book

    def _last_home(self, entry: Erratum) -> str | None:
        """Return the page that showed what was removed, if that is still there."""
        subject = entry.subject
        if not self._old_book or subject.sort in ("book", "file", "page"):
            return None
        home = self._book.homes.get(subject.id) or self._old_book.homes.get(subject.id)
        return home.path if home and home.path in self._book.page_at else None

    @cached_property
    def _entries_and_effects(self) -> list[Erratum]:
        return [*self.entries, *(effect for entry in self.entries for effect in entry.effects)]

    @cached_property
    def _anchors(self) -> dict[int, str]:
        """Return each entry's anchor by its identity, since a subject may have several entries."""
        taken: dict[str, int] = {}
        anchors = Numbering(taken)
        for entry in self._entries_and_effects:
            subject = entry.subject
            name = slug(f"{subject.sort} {subject.id} {subject.row or ''}")
            taken[anchors.unclaimed(name)] = id(entry)
        return {entry: anchor for anchor, entry in taken.items()}


def _with_titles(book: Book, original: Book, translated: Book) -> Book:
    """Return the book with the translation's title for each of the original's that it has."""
    titles = {original.page_at[page.path].title: page.title for page in translated.pages}
    titles |= {original.definitions[id].title: d.title for id, d in translated.definitions.items()}
    definitions = book.definitions.items()
    return replace(
        book,
        pages=tuple(replace(p, title=titles.get(p.title, p.title)) for p in book.pages),
        definitions={id: replace(d, title=titles.get(d.title, d.title)) for id, d in definitions},
    )


def _is_updated_example(change: Change) -> bool:
    return bool(change.cause and change.field and change.field.part == "example")


def _is_new(entry: Erratum) -> bool:
    return entry.changes[0].kind is ChangeKind.ADDED and entry.changes[0].field is None
