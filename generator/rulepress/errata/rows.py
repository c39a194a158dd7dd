"""Compares the rows of a table, cell by cell."""

from collections.abc import Iterator
from dataclasses import replace

from ..language import types
from ..model import Column, Prose, Row, Table, without_counting
from ..model.display import show
from .model import Change, Field, Kind, Reading, Subject
from .readings import Reader, Readings, differences, reordering
from .shifts import row_shifts
from .words import wording_of

RANGE = Field("range")

_LONGEST_NAME = 4  # words in a text cell that is shown whole, and not word by word


def row_changes(was: Table, table: Table, old: Reader, new: Reader) -> Iterator[Change]:
    whole, pairs = Subject.of(table), old.pairing.rows(was.id)
    earlier = {key: was.by_key[old_key] for old_key, key in pairs.items()}
    # In a plain list, one row more or less gives new numbers to the rest, and that is all.
    is_renumbered = (
        _is_numbered(was)
        and _is_numbered(table)
        and not len(was.rows) == len(pairs) == len(table.rows)
    )
    for row in table.rows:
        subject, before = whole.at_row(table, row), earlier.get(row.key)
        if before is None:
            yield Change(Kind.ADDED, subject, new=_summary(table, row))
            continue
        if before.key != row.key and not is_renumbered:
            yield _new_key(subject, was, before, table, row)
        if before != row or was.columns != table.columns:
            yield from _cell_changes(subject, (was, before, old), (table, row, new))
    for row in was.rows:
        if row.key not in pairs:
            subject = replace(whole.at_row(was, row), is_gone=True)
            yield Change(Kind.REMOVED, subject, old=_summary(was, row))
    if is_renumbered or not (table.by_range or table.derived_from):
        kept = (pairs[row.key] for row in was.rows if row.key in pairs)
        yield from reordering(whole, "row", kept, {r.key: _name(table, r) for r in table.rows})


def _new_key(subject: Subject, was: Table, before: Row, table: Table, row: Row) -> Change:
    old, new = (Reading.of(each.key) for each in (before, row))
    if not table.by_range:
        return Change(Kind.RENAMED, subject, None, old, new)
    shifts = tuple(replace(each, of="") for each in row_shifts(was, table, {before.key: row.key}))
    return Change(Kind.CHANGED, subject, RANGE, old, new, shifts)


def _cell_changes(
    subject: Subject, old: tuple[Table, Row, Reader], new: tuple[Table, Row, Reader]
) -> Iterator[Change]:
    """The cells of a column that is gone are not listed, but those of a new one are."""
    (was, before, _), (table, row, _) = old, new
    told = {
        each.name for each in table.columns if each.formula or each.name not in table.derived_from
    }
    told -= _unchanged(was, before, table, row)
    if before.key != row.key and not table.by_range:
        told.discard(table.columns[0].name)
    for change in differences(subject, _cells(*old, told), _cells(*new, told)):
        is_former_name = change.old and change.old.value in row.formerly
        if is_former_name and change.field and change.field.name == table.columns[0].name:
            yield replace(change, kind=Kind.RENAMED, field=None)
        elif change.old or (change.new and change.new.value is not None):
            yield change


def _unchanged(was: Table, before: Row, table: Table, row: Row) -> set[str]:
    """Cells that need no reading, which saves most of the time on a long table."""
    if (before.prose, before.rolled) != (row.prose, row.rolled):
        return set()
    old = {name: repr(cell) for name, cell in was.cells(before).items()}
    return {name for name, cell in table.cells(row).items() if old.get(name) == repr(cell)}


def _cells(table: Table, row: Row, reader: Reader, names: set[str]) -> Readings:
    readings: Readings = {}
    for column, cell in zip(table.columns, row.cells, strict=True):
        field = Field(part="cell", name=column.name, title=column.title)
        if column.name not in names:
            continue
        if isinstance(cell, str) and cell and _holds_prose(column):
            readings |= reader.prose(field, row.prose.get(column.name) or Prose((cell,)))
            if len(cell.split()) <= _LONGEST_NAME:
                readings[field] = replace(readings[field], style="value")
        else:
            readings[field] = reader.value(cell, column.look)
        if rolled := row.rolled.get(column.name):
            readings[replace(field, facet="rolled")] = reader.formula(without_counting(rolled))
    if row.again:
        readings[Field("again")] = Reading.of(f"{row.again.times} ({row.again.repeats})")
    return readings


def _summary(table: Table, row: Row) -> Reading:
    """The row in one line."""
    cells = [
        (column.title, wording_of(Prose((show(cell, column.look),))).text)
        for column, cell in zip(table.columns, row.cells, strict=True)
        if not column.hidden and cell is not None
    ]
    lead = [text for _, text in cells[:1]] * table.by_range
    return Reading.of("; ".join([*lead, *(f"{title} {text}" for title, text in cells[1:])]))


def _name(table: Table, row: Row) -> str:
    return show(table.name_of(row)) if table.by_range or table.columns[0].hidden else row.key


def _holds_prose(column: Column) -> bool:
    return types.required(column.type) == types.TEXT


def _is_numbered(table: Table) -> bool:
    return table.by_range and all(row.key == str(at) for at, row in enumerate(table.rows, 1))
