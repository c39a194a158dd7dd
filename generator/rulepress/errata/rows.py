"""Compares the rows of a table, cell by cell."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ..frontend.source.markdown import HOLE, HOLE_END
from ..model import Column, InlineValue, Page, Prose, Row, Table, Value, without_counting
from ..model.display import show
from ..model.labels import ENGLISH
from .fields import Fields, Side, differences, reordering
from .model import Change, ChangeKind, Content, FieldName, Subject, row_name
from .odds import row_odds_changes
from .words import body_of, filled, wording_of


def row_changes(was: Table, table: Table, old: Side, new: Side) -> Iterator[Change]:
    """Yield the rows that came, went or were renamed, their changed cells, and a new order."""
    of_table, pairs = Subject.of(table), old.pairing.rows(was.id)
    earlier = {key: was.by_key[old_key] for old_key, key in pairs.items()}
    # In a plain list, one row more or less gives new numbers to the rest, and that is all.
    has_same_rows = len(was.rows) == len(pairs) == len(table.rows)
    is_renumbered = _is_numbered(was) and _is_numbered(table) and not has_same_rows
    for row in table.rows:
        subject, before = of_table.at_row(table, row), earlier.get(row.key)
        if before is None:
            yield Change(ChangeKind.ADDED, subject, new=_summary(table, row))
            continue
        if before.key != row.key and not is_renumbered:
            yield _new_key(subject, was, before, table, row)
        if before != row or was.columns != table.columns:
            yield from _cell_changes(subject, (was, before, old), (table, row, new))
    for row in was.rows:
        if row.key not in pairs:
            subject = replace(of_table.at_row(was, row), is_gone=True)
            yield Change(ChangeKind.REMOVED, subject, old=_summary(was, row))
    if is_renumbered or not (table.by_range or table.derived_from):
        kept = (pairs[row.key] for row in was.rows if row.key in pairs)
        names = {row.key: row_name(table, row) for row in table.rows}
        yield from reordering(of_table, "row", kept, names)


def _new_key(subject: Subject, was: Table, before: Row, table: Table, row: Row) -> Change:
    old, new = (Content.of(each.key) for each in (before, row))
    if not table.by_range:
        return Change(ChangeKind.RENAMED, subject, None, old, new)
    odds = row_odds_changes(was, table, {before.key: row.key})
    unnamed = tuple(replace(each, of="") for each in odds)
    return Change(ChangeKind.CHANGED, subject, FieldName("range"), old, new, unnamed)


def _cell_changes(
    subject: Subject, old: tuple[Table, Row, Side], new: tuple[Table, Row, Side]
) -> Iterator[Change]:
    """Yield the changed cells, which include a new column's but not a removed one's."""
    (was, before, _), (table, row, _) = old, new
    names = {c.name for c in table.columns if c.formula or c.name not in table.derived_from}
    names -= _unchanged(was, before, table, row)
    if table.body and any(map(body_of, _pages(old, new))):  # its page's changes tell of it
        names.discard(table.body)
    if before.key != row.key and not table.by_range:
        names.discard(table.columns[0].name)
    for change in differences(subject, _cells(*old, names), _cells(*new, names)):
        is_former_name = change.old and change.old.value in row.formerly
        if is_former_name and change.field and change.field.name == table.columns[0].name:
            yield replace(change, kind=ChangeKind.RENAMED, field=None)
        elif change.old or (change.new and change.new.value is not None):
            yield change


def _pages(*versions: tuple[Table, Row, Side]) -> list[Page]:
    return [side.book.page_at[row.page] for _, row, side in versions if row.page]


def _unchanged(was: Table, before: Row, table: Table, row: Row) -> set[str]:
    """Return the names of the cells that need no comparing, which saves most of the time."""
    if (before.prose, before.rolled) != (row.prose, row.rolled):
        return set()
    old = {name: repr(cell) for name, cell in was.cells(before).items()}
    return {name for name, cell in table.cells(row).items() if old.get(name) == repr(cell)}


def _cells(table: Table, row: Row, side: Side, names: set[str]) -> Fields:
    fields: Fields = {}
    for column, cell in zip(table.columns, row.cells, strict=True):
        field = FieldName(part="cell", name=column.name, title=column.with_group(column.title))
        if column.name not in names:
            continue
        fields |= side.cell(field, column, cell, row.prose.get(column.name))
        if rolled := row.rolled.get(column.name):
            fields[replace(field, facet="rolled")] = side.formula(without_counting(rolled))
    if row.again:
        fields[FieldName("again")] = Content.of(f"{row.again.times} ({row.again.repeats})")
    return fields


def _summary(table: Table, row: Row) -> Content:
    """Return the row in one line."""
    cells = [
        (column.with_group(column.title), _as_insert(row, column, cell))
        for column, cell in zip(table.columns, row.cells, strict=True)
        if not column.hidden and cell is not None and column.name != table.body
    ]
    titled = (f"{title} {HOLE}{at}{HOLE_END}" for at, (title, _) in enumerate(cells))
    lead = [f"{HOLE}0{HOLE_END}" for _ in cells[:1] if table.by_range]
    frame, inserts = "; ".join([*lead, *list(titled)[1:]]), tuple(each for _, each in cells)
    return replace(Content.of(filled(frame, inserts, ENGLISH)), inserts=inserts, frame=frame)


def _as_insert(row: Row, column: Column, cell: Value) -> InlineValue:
    if isinstance(cell, int | Fraction):  # which each language spells in its own way
        return InlineValue(cell, column.format)
    prose = row.prose.get(column.name) or Prose((show(cell, column.format),))
    return InlineValue(wording_of(prose).text)


def _is_numbered(table: Table) -> bool:
    return table.by_range and all(row.key == str(at) for at, row in enumerate(table.rows, 1))
