"""Finds the typed value that a cursor is in: a row's cell, an example's input or a default."""

from collections.abc import Sequence
from typing import NamedTuple

from ...frontend.resolve.tables.sheet_layout import is_among
from ...language import types
from ...model import Column, Constant, Record, Rule, Slot, Table
from ...model.display import folded
from .books import OpenBook
from .cursor import Cursor
from .locals import slots_of
from .unfinished import definition_at


class Expected(NamedTuple):
    """What may be typed at a place among typed values."""

    slot: Slot | None  # that a value typed here fills
    keys: Sequence[Slot]  # that a key typed here may name


def expected_at(book: OpenBook, cursor: Cursor) -> Expected | None:
    owner, path = book.owner_of(cursor.file.name), cursor.path or ()
    table = owner.definition if owner and isinstance(owner.definition, Table) else None
    if cursor.delimiter:
        return _in_sheet(_written(table), cursor) if table else None
    if not cursor.is_in_markdown:
        return _in_definition(book, cursor)
    if table and owner and owner.key == "entry" and cursor.path is not None:
        return _within(book, _written(table), path) if path else Expected(None, _written(table))
    return None


def _in_sheet(columns: list[Column], cursor: Cursor) -> Expected:
    """Return the cell under a heading. The row that names the most columns holds the headings."""

    def named(heading: str) -> Column | None:
        found = (c for c in columns if is_among(heading, {folded(c.name), folded(c.title)}))
        return next(found, None)

    rows = [list(map(named, row)) for row in cursor.rows_above]
    header = max(rows, key=lambda row: sum(map(bool, row)), default=[])
    return Expected(next(iter(header[cursor.column :]), None), () if any(header) else columns)


def _in_definition(book: OpenBook, cursor: Cursor) -> Expected | None:
    path = cursor.path or ()
    match definition_at(book, cursor), path[2:]:
        case Table() as table, ("rows", _, *rest):
            return _within(book, _written(table), rest[bool(table.across) :])
        case Table() as table, ("overrides", _, *rest) | ("amend", "add" | "change", _, *rest):
            return _within(book, _written(table) if "add" in path else table.columns, rest)
        case Table() as table, ("columns", name, "default", *rest):
            return _within(book, table.columns, [name, *rest])
        case Record() as record, ("fields", name, "default", *rest):
            return _within(book, record.fields, [name, *rest])
        case Table() | Rule() as taker, ("inputs", name, "default", *rest):
            return _within(book, taker.inputs, [name, *rest])
        case Rule() as rule, ("facts", name, "value", *rest):
            return _within(book, rule.facts, [name, *rest])
        case Rule() as rule, (
            ("examples" | "chart", _, "given", *rest) | ("chart", "given", *rest)
        ):
            return _within(book, rule.inputs, rest)
        case Rule() as rule, ("examples", _, "expect", *rest):
            fields = rule.result_types() or {"result": rule.type}
            if rule.result and not rest:  # a lone value stands for the result
                rest = [0]
            return _within(book, slots_of(fields.items()), rest)
        case Constant() as constant, ("value", *rest):
            return _within(book, [Slot(constant.id, constant.title, constant.type)], [0, *rest])
    return None


def _written(table: Table) -> list[Column]:
    """Return the columns whose cells are typed in a row."""
    return [each for each in table.columns if not each.formula and each.name != table.body]


def _within(book: OpenBook, slots: Sequence[Slot], path: Sequence[str | int]) -> Expected | None:
    """Return what a path leads to among values that are written by name or in order."""
    if not path:
        return Expected(next(iter(slots), None), slots)
    step, *rest = path
    named = (each for each in slots if folded(str(step)) in map(folded, (each.name, each.title)))
    if not (slot := next(iter(slots[step:]) if isinstance(step, int) else named, None)):
        return None
    type = types.required(slot.type)
    while isinstance(type, types.ListType) and rest and isinstance(rest[0], int):
        type, rest = types.required(type.item), rest[1:]
    record = book.definition(type.id) if isinstance(type, types.RecordType) else None
    if isinstance(record, Record):
        return _within(book, record.inputs, rest)
    if isinstance(record, Rule):
        return _within(book, slots_of(record.result_types().items()), rest)
    return None if rest else Expected(slot, ())
