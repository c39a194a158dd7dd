"""One edition's errata, as its page of changes and the marks on its other pages need them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ...errata import (
    ChangeKind,
    Erratum,
    ErratumLine,
    Pairing,
    Subject,
    compare_for_readers,
    errata_of,
    lines_of,
)
from ...model import Book, Definition, Prose, Row, Target, listed_pages, parts_of
from ...model.display import row_anchors, slug
from ...model.labels import ENGLISH, Labels
from ...releases import Edition
from ...releases.lineage import edition_before
from ...util.cache import Cache
from ...util.numbering import Numbering
from ..navigation.guide import GeneratedPage, Guide
from .moves import former_pages


class EditionSummary(NamedTuple):
    """What the other editions need of one, so that they can be built without reading it."""

    title: str
    path: str  # of its page of changes
    history_path: str
    written: list[str]  # the paths of its own pages
    generated: list[str]


class Errata:
    """What changed in one edition. Templates know it as `page.errata`."""

    def __init__(
        self,
        id: str,
        edition: Edition,
        editions: Sequence[Edition],
        cache: Cache,
        originals: tuple[Edition, Edition] | None = None,
    ) -> None:
        """Compare the `originals` in place of a translation that the release before it lacks."""
        self.edition = edition
        self.previous = originals[0] if originals else edition_before(edition, editions)
        self._compared = originals[1] if originals else edition
        self.notes = Prose((edition.notes,) if edition.notes else ())
        self.withdrawal_notes = Prose((edition.withdrawal.notes,) if edition.withdrawal else ())
        self._name, self._cache = f"{id} {edition.name}", cache
        self._has_history = any(each.version for each in editions)
        self._row_anchors: dict[str, dict[str, str]] = {}

    @cached_property
    def entries(self) -> tuple[Erratum, ...]:
        if not self.previous:
            return ()
        old, new = self.previous.book_with_line_ends_of(self._compared), self._compared.book
        if self._compared.language != self.edition.language:
            old, new = (_with_titles(each, new, self._book) for each in (old, new))
        return errata_of(compare_for_readers(Pairing(old, new)))

    def shown(self, subject: Subject) -> Subject:
        """Return the subject with its row's name in the edition's language."""
        return replace(subject, row_title=self._book.lexicon.text(subject.row_title))

    @cached_property
    def subjects(self) -> list[str]:
        """Return the names of what its entries are about."""
        key = self.edition.digest, self.previous and self.previous.digest
        return self._cache.recall(
            f"subjects {self._name}",
            key,
            lambda: [str(self.shown(e.subject)) for e in self.entries],
        )

    @cached_property
    def summary(self) -> EditionSummary:
        if not (seal := self.edition.seal):  # a draft's digest takes longer than its summary
            return self._summarise()
        return EditionSummary(*self._cache.recall(f"summary {self._name}", seal, self._summarise))

    @cached_property
    def links_out(self) -> list[Target]:
        """Return the target of each link into another book."""

        def find() -> list[list[str]]:
            found = (
                part for part in parts_of(self._book) if isinstance(part, Target) and part.book
            )
            return [[each.path, each.anchor, each.book] for each in dict.fromkeys(found)]

        links = self._cache.recall(f"links out {self._name}", self.edition.digest, find)
        return [Target(path, anchor, book) for path, anchor, book in links]

    @property
    def abstract(self) -> EditionSummary:
        """Return the summary, by the name that a project's copy of feed.xml may use."""
        return self.summary

    @property
    def path(self) -> str:
        return self.summary.path

    @property
    def history_path(self) -> str:
        return self.summary.history_path

    @cached_property
    def written(self) -> set[str]:
        return {*self.summary.written}

    @cached_property
    def paths(self) -> set[str]:
        """Return the paths of all the edition's pages, the generated ones included."""
        history = [self.history_path] if self._has_history else []
        return {*self.written, *self.summary.generated, self.path, *history}

    def generated_pages(self, guide: Guide) -> list[GeneratedPage]:
        changes = GeneratedPage(self.path, self.title(guide.labels), "errata/changes.html")
        history = GeneratedPage(self.history_path, guide.labels("history"), "errata/history.html")
        return [*guide.generated_pages, changes, *([history] if self._has_history else [])]

    def title(self, label: Labels) -> str:
        version = self.edition.version
        return label("changes_in", version=version) if version else label("changes_in_draft")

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
        titled = [
            (self._book.page_at[path].title, own)
            for path, own in by_page.items()
            if path is not None and own
        ]
        return [(title, own) for title, own in (*titled, (None, rest)) if own]

    def lines(self, entry: Erratum, label: Labels) -> list[ErratumLine]:
        """Return an entry's lines, leaving out worked examples that only keep up with an edit."""
        told = (c for c in entry.changes if not (c.cause and c.field and c.field.part == "example"))
        return lines_of(told, label)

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
        """Return the badge's label and its entry's address, if this changed in this edition."""
        subject = Subject.of(definition)
        return self._marks.get(f"{subject.sort} {subject.id}", {}).get(repr(row and row.key))

    def former_anchors(
        self, path: str, definition: Definition, row: Row | None = None
    ) -> list[str]:
        """Return the anchors that the definition or row had, if `path` is its home."""
        home = self._book.homes.get(definition.id)
        if not (definition.formerly or (row and row.formerly)) or not home or home.path != path:
            return []
        names = [slug(id) for id in definition.formerly]
        names = [name for name in names if name and not self._book.has(Target(path, name))]
        if row is None:
            return names
        keys = [slug(key) for key in (row.key, *row.formerly)]
        return [f"{name}--{key}" for name in (home.anchor, *names) for key in keys][1:]

    @cached_property
    def _marks(self) -> dict[str, dict[str, tuple[str, Target]]]:
        """Return the mark of each subject's first entry, by its sort and id, then by its row."""
        marks: dict[str, dict[str, tuple[str, Target]]] = {}
        for entry in (each for each in self._all if not each.subject.is_gone):
            subject, label = entry.subject, "mark_added" if _is_new(entry) else "mark_changed"
            rows = marks.setdefault(f"{subject.sort} {subject.id}", {})
            rows.setdefault(repr(subject.row), (label, Target(self.path, self.anchor_of(entry))))
        return marks

    @property
    def _book(self) -> Book:
        return self.edition.book

    def _summarise(self) -> EditionSummary:
        book = self._book
        taken = {*book.page_at, *dict(former_pages(book))}
        return EditionSummary(
            book.title,
            Numbering(taken).unclaimed("changes"),
            Numbering(taken).unclaimed("history"),
            list(book.page_at),
            [page.path for page in Guide(book, ENGLISH).generated_pages],
        )

    def _last_home(self, entry: Erratum) -> str | None:
        """Return the page that showed what was removed, if that is still there."""
        subject = entry.subject
        if not self.previous or subject.sort in ("book", "file", "page"):
            return None
        home = self._book.homes.get(subject.id) or self.previous.book.homes.get(subject.id)
        return home.path if home and home.path in self._book.page_at else None

    @cached_property
    def _all(self) -> list[Erratum]:
        return [*self.entries, *(effect for entry in self.entries for effect in entry.effects)]

    @cached_property
    def _anchors(self) -> dict[int, str]:
        """Return each entry's anchor by its identity, since a subject may have several entries."""
        taken: dict[str, int] = {}
        anchors = Numbering(taken)
        for entry in self._all:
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


def _is_new(entry: Erratum) -> bool:
    return entry.changes[0].kind is ChangeKind.ADDED and entry.changes[0].field is None
