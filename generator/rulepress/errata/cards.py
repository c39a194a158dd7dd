"""Compares a table's own card between two books, apart from the cells that it prints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..model import Row, Table, parts_of
from ..model.display import show
from .fields import Side, differences
from .model import TEXT, Change, FieldName, Subject, text_of
from .words import word_runs, words_in


def card_changes(
    was: Table, table: Table, old: Side, new: Side, of_rows: Sequence[Change]
) -> Iterator[Change]:
    """Yield each edit to the card once, as the first row that shows it has it."""
    pairs = [(was.by_key[a], table.by_key[b]) for a, b in old.pairing.rows(was.id).items()]
    # A changed cell may take another branch of the same card, so such a row proves nothing.
    changed = {change.subject.row for change in of_rows}
    unchanged = [(before, row) for before, row in pairs if row.key not in changed]
    seen: set[object] = set()
    for before, row in unchanged or pairs:
        if before.card == row.card or not (before.card and row.card):
            continue
        fields = old.prose(TEXT, before.card), new.prose(TEXT, row.card)
        for change in differences(Subject.of(table), *fields):
            runs = word_runs(text_of(change.old), text_of(change.new))
            edited = {word for run in runs if run.kind != "same" for word in words_in(run.text)}
            own = frozenset(edited - _cell_words(was, before) - _cell_words(table, row))
            if (own or unchanged) and (change.field, own) not in seen:
                seen.add((change.field, own))
                yield replace(change, field=FieldName((change.field or TEXT).facet, "card"))


def _cell_words(table: Table, row: Row) -> set[str]:
    shown = (show(cell, each.format) for each, cell in zip(table.columns, row.cells, strict=True))
    inner = (part for part in parts_of(row.cells) if isinstance(part, str))
    return {word for text in (*shown, *inner) for word in words_in(text)}
