"""What sets a hack apart from its parent, for a player who knows the parent."""

from functools import cached_property

from ...errata import Change, ChangeKind, Erratum, errata_of
from ...model import Book, Column, Contents, Definition, Row, Table, Target
from ...releases import Edition
from .change_list import ChangeList


class Differences(ChangeList):
    """A hack's changes to its parent. Templates know it as `page.differences`."""

    def __init__(self, edition: Edition, path: str) -> None:
        assert edition.original
        super().__init__(edition)
        self.original, self._path = edition.original, path

    @property
    def path(self) -> str:
        return self._path

    @cached_property
    def original_title(self) -> str:
        return f"{self._old_book.title} {self.original.version or ''}".strip()

    @cached_property
    def entries(self) -> tuple[Erratum, ...]:
        listed = list(filter(self._is_listed, self._changes))
        new = [e.subject for e in listed if e.kind is ChangeKind.ADDED and not e.field]
        pages = {(each.id, each.title) for each in new if each.sort == "page"}
        homes = ((each, self.place_of(each)) for each in new if each.sort != "page")
        # A new page stands for the new definition that it is named after.
        namesakes = {each for each, home in homes if home and (home.path, each.title) in pages}
        return errata_of(each for each in listed if each.subject not in namesakes)

    @cached_property
    def lost_examples(self) -> tuple[Erratum, ...]:
        """Return the parent's examples that have left the page, by rule."""
        return errata_of(filter(_is_lost_example, self._changes))

    def mark(self, definition: Definition, row: Row | None = None) -> tuple[str, Target] | None:
        """Return the badge's label and its entry's address. A table has one for a removed row."""
        own = super().mark(definition, row)
        return own or (None if row else self._removed_row_marks.get(definition.id))

    def mark_of_page(self, path: str) -> tuple[str, Target] | None:
        """Return the badge's label and its entry's address, if the page's own text differs."""
        return self._marks.get(("page", path or "index", None))

    def has_cell(self, table: Table, row: Row, column: Column) -> bool:
        """Return whether the cell differs from the one that the parent has."""
        return (table.id, row.key, column.name) in self._changed_cells

    def _is_listed(self, change: Change) -> bool:
        """Return whether it is an entry. Lost examples stand apart, and settings are left out."""
        if _is_lost_example(change):
            return False
        subject = change.subject
        if (subject.sort, subject.id) == ("page", "index"):  # which the settings may have made
            return Contents() not in self._book.page_at[""].prose.parts
        return subject.sort != "book" or bool(change.field and change.field.part == "pattern")

    @cached_property
    def _removed_row_marks(self) -> dict[str, tuple[str, Target]]:
        """Return the mark of each table that has lost a row, which leads to the first such row."""
        return {
            entry.subject.id: ("mark_changed", Target(self.path, self.anchor_of(entry)))
            for entry in reversed(self._entries_and_effects)
            if entry.subject.is_gone and entry.subject.row
        }

    @cached_property
    def _changed_cells(self) -> set[tuple[str, str | None, str]]:
        return {
            (change.subject.id, change.subject.row, change.field.name)
            for entry in self._entries_and_effects
            for change in entry.changes
            if change.field and change.field.part == "cell" and change.old
        }

    @cached_property
    def _changes(self) -> list[Change]:
        own = self.original.untranslated_hack or self._book
        return self._compare(self._old_book, own if isinstance(own, Book) else own())

    @property
    def _old_book(self) -> Book:
        return self.original.book


def _is_lost_example(change: Change) -> bool:
    is_example = change.field is not None and change.field.part == "example"
    return is_example and change.kind is ChangeKind.REMOVED
