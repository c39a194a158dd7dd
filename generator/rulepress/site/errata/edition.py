"""One edition's errata, as its page of changes and the marks on its other pages need them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...errata import Change, Erratum, Pairing, compare_for_readers, errata_of
from ...model import Book, Definition, Prose, Row, Target, parts_of
from ...model.display import slug
from ...model.labels import ENGLISH, Labels
from ...releases import Edition
from ...releases.lineage import edition_before
from ...util.cache import Cache
from ...util.numbering import Numbering
from ..downloads import has_downloads
from ..navigation.guide import GeneratedPage, Guide
from .change_list import ChangeList
from .differences import Differences
from .moves import former_pages


class EditionSummary(NamedTuple):
    """What the other editions need of one, so that they can be built without reading it."""

    title: str
    path: str  # of its page of changes
    history_path: str
    written: list[str]  # the paths of its own pages
    generated: list[str]


class Errata(ChangeList):
    """What changed in one edition. Templates know it as `page.errata`."""

    def __init__(
        self,
        id: str,
        edition: Edition,
        editions: Sequence[Edition],
        cache: Cache,
        originals: tuple[Edition, Edition] | None,
        download_kinds: Sequence[str],
    ) -> None:
        """Find the edition's predecessor among `editions`.

        For a translation, `originals` are both in the book's own language. They are compared
        instead if the predecessor lacks the translation's language.
        """
        super().__init__(edition)
        self.previous, self._compared = edition_before(edition, editions), edition
        if originals and edition.language not in originals[0].translations:
            self.previous, self._compared = originals
        self._originals, self._download_kinds = originals, download_kinds
        self.notes = Prose((edition.notes,) if edition.notes else ())
        self.withdrawal_notes = Prose((edition.withdrawal.notes,) if edition.withdrawal else ())
        self._name, self._cache = f"{id} {edition.name}", cache
        self._has_history = any(each.version for each in editions)

    @cached_property
    def entries(self) -> tuple[Erratum, ...]:
        if not self.previous:
            return ()
        old = self.previous.book_with_line_ends_of(self._compared)
        changes = self._compare(old, self._compared.book)
        if changes and self._originals and self._compared.language:
            changes = _without_newly_translated(changes, *self._originals)
        return errata_of(changes)

    @cached_property
    def differences(self) -> Differences | None:
        """Return what sets the edition apart from its parent, if it is a hack."""
        if not self.edition.original:
            return None
        return Differences(self.edition, self._guide.differences_path)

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
        key = seal, *map(str, self._download_kinds)
        return EditionSummary(*self._cache.recall(f"summary {self._name}", key, self._summarise))

    @cached_property
    def links_out(self) -> list[Target]:
        """Return the target of each link into another book."""

        def find() -> list[list[str]]:
            found = (e for e in parts_of(self._book) if isinstance(e, Target) and e.book)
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
        """Return the paths of the pages that the author wrote."""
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

    @property
    def _old_book(self) -> Book | None:
        return self.previous.book if self.previous else None

    @property
    def _guide(self) -> Guide:
        book, is_hack = self._book, bool(self.edition.original)
        offers_files = has_downloads(book, self._download_kinds)
        return Guide(book, ENGLISH, has_downloads=offers_files, is_hack=is_hack)

    def _summarise(self) -> EditionSummary:
        book = self._book
        taken = {*book.page_at, *dict(former_pages(book))}
        return EditionSummary(
            book.title,
            Numbering(taken).unclaimed("changes"),
            Numbering(taken).unclaimed("history"),
            list(book.page_at),
            [page.path for page in self._guide.generated_pages],
        )


def _without_newly_translated(changes: list[Change], old: Edition, new: Edition) -> list[Change]:
    """Return a translation's changes, less the texts that have only been translated since."""

    def place(change: Change) -> object:
        field = change.field
        return change.subject, field and (field.path if field.part in ("", "cell") else field.part)

    pairing = Pairing(old.book_with_line_ends_of(new), new.book)
    in_original = {place(each) for each in compare_for_readers(pairing)}
    return [e for e in changes if place(e) in in_original or (e.old and e.old.is_translated)]
