"""The account of an import: what became data, what stayed plain, and what was left behind."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import shorten

from ..diagnostics import Diagnostic, Span, plural

_LONGEST_LINE = 200


@dataclass(frozen=True)
class Note:
    """One line of the account, with its place in the original."""

    place: Span | None
    words: str


@dataclass
class Account:
    entry_tables: list[Note] = field(default_factory=list)
    entries: int = 0
    tables: list[Note] = field(default_factory=list)
    plain_tables: list[Note] = field(default_factory=list)
    left_behind: list[Note] = field(default_factory=list)  # of a site

    @property
    def of_tables(self) -> str:
        return f"{plural(len(self.tables), 'table')} in YAML, {len(self.plain_tables):,} kept plain"

    @property
    def of_entries(self) -> list[str]:
        """Return a sentence about the entries that were found, or none if there were none."""
        if not self.entries:
            return []
        tables = plural(len(self.entry_tables), "table")
        return [f"Found {self.entries:,} entries by their shape, in {tables}."]

    def as_lines(self, files: int) -> list[str]:
        """Return a line for each table, and then the totals. `files` is how many were changed."""
        notes = (*self.entry_tables, *self.tables, *self.plain_tables)
        lines = [shorten(f"{note.place}: {note.words}", _LONGEST_LINE) for note in notes]
        return [*lines, f"Changed {plural(files, 'file')}: {self.of_tables}.", *self.of_entries]

    def as_markdown(self, title: str, summary: list[str], faults: Iterable[Diagnostic]) -> str:
        """Return the whole account. `faults` are what the import and the first check reported."""
        warnings = [Note(each.span, f"{each.message} ({each.code})") for each in faults]
        parts = {
            "Entries": self.entry_tables,
            "Tables that became data": self.tables,
            "Tables that stayed plain": self.plain_tables,
            "What was changed, dropped or left as typed": warnings,
            "Files that the site never published, and that stayed behind": self.left_behind,
        }
        sections = (line for heading, notes in parts.items() for line in _section(heading, notes))
        return "\n".join([f"# The import of {title}", "", *summary, *sections, ""])


def _section(heading: str, notes: list[Note]) -> Iterator[str]:
    if notes:
        yield f"\n## {heading}\n"
    yield from (
        f"- `{note.place}`: {note.words}" if note.place else f"- {note.words}" for note in notes
    )
