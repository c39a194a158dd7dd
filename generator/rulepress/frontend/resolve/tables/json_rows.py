"""Gathers a table's rows from the JSON file that it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ....diagnostics import Code, Refusal, Span, listed
from ....language import types
from ....model.display import folded
from ...source import nodes
from ...source.json_values import JsonValue, read_json
from ...source.nodes import Faulty, Scalar
from ...source.shapes import TableShape
from ...source.sheets.grids import RANGE_HEADINGS
from ...source.sheets.workbooks import MAX_CELLS
from ..context import Context
from .columns import Columns
from .json_fields import (
    Absent,
    FieldReader,
    Found,
    Gathered,
    JsonField,
    TooManyValues,
    is_flat,
    near_miss,
    value_at,
)
from .sheet_rows import encoding_of
from .written_rows import WrittenRow

KEY = "$key"  # the `field` of a column that holds the key under which a row stands

_RANGE = re.compile(r"[-+]?[0-9]+(?: ?[-–] ?[-+]?[0-9]+|\+)?")


@dataclass(frozen=True)
class _Item:
    """A row's value, with its key if the rows are the values of an object."""

    key: JsonValue | None
    value: JsonValue


def json_rows(
    context: Context, shape: TableShape, folder: Path, columns: Columns
) -> list[WrittenRow]:
    """Return a row for each object in the table's `source`."""
    assert shape.source is not None
    _refuse_keys_of_sheets(shape)
    path = context.file(nodes.words(shape.source), folder)
    file = context.book.sources.read_foreign_text(path, encoding_of(shape), context.report)
    reader = FieldReader(context)
    try:
        items = _items(context, reader, read_json(file), shape)
        fields = reader.fields_for(columns.owner, columns.written, shape.columns, shape.source.span)
        rows = _RowReader(reader, shape, fields, columns.first.name, items).rows()
    except TooManyValues as stop:
        message = f"a table may read at most {MAX_CELLS:,} values from JSON"
        raise Refusal.of(Code.LIMIT, stop.args[0], message, "split it into several") from None
    reader.report_gaps()
    return rows


def _refuse_keys_of_sheets(shape: TableShape) -> None:
    given = {"sheet": shape.sheet, "decimal": shape.decimal, "across": shape.across}
    for key, node in given.items():
        if node is not None:
            hint = "pick a part of the file with `within`" if key == "sheet" else "remove it"
            message = f"`{key}` does not go with a JSON file"
            raise Refusal.of(Code.CONFLICTING_KEYS, node.span, message, hint)


def _items(
    context: Context, reader: FieldReader, root: JsonValue, shape: TableShape
) -> list[_Item]:
    within = context.words(shape.within)
    place = shape.within.span if shape.within else root.span
    found = reader.follow(root, within) if within else root
    items = list(_items_in(reader, found, place))
    if not items and shape.columns and shape.roll is None:  # or else it is an error
        context.report.warning(Code.EMPTY_ROW, place, "there are no rows here", "fill them in")
    return items


def _items_in(reader: FieldReader, found: Found, place: Span) -> Iterator[_Item]:
    if isinstance(found, Absent):
        message = f"`{found.owner.span.file.name}` has no `{found.key}` at this place"
        keys = found.owner.fields if found.owner.kind == "object" else ()
        raise Refusal.of(Code.MISSING_KEY, place, message, near_miss(found, keys))
    if isinstance(found, Gathered):
        for each in found.items:
            if isinstance(each, JsonValue) and each.kind != "list":
                yield _Item(None, each)
            else:
                yield from _items_in(reader, each, place)
    elif found.kind == "list":
        yield from (_Item(None, value) for value in reader.counted(found.items()))
    elif found.kind == "object":
        for key, value in found.members():
            reader.count(1, key.span)
            yield _Item(key, value)
    else:
        hint = "a table's rows are a list of objects, or the values of an object"
        raise Refusal.of(Code.WRONG_SHAPE, found.span, "this is one value, not rows", hint)


@dataclass
class _RowReader:
    reader: FieldReader
    shape: TableShape
    fields: list[JsonField]
    first_column: str
    items: list[_Item]

    def rows(self) -> list[WrittenRow]:
        self._check_shapes()
        ranges = zip(self.items, self._ranges, strict=True)
        return [self._row(item, range) for item, range in ranges]

    def _row(self, item: _Item, range: Scalar | None) -> WrittenRow:
        found = [(each, self._find(item, each)) for each in self.fields]
        name = next((at for each, at in found if each.column.name == self.first_column), None)
        place = name.span if isinstance(name, JsonValue) else (item.key or item.value).span
        return WrittenRow(place, self.reader.cells(found, place), range)

    def _find(self, item: _Item, field: JsonField) -> Found | Faulty:
        """Return a row's value for a field. A row may be an object, a list or one value."""
        value, is_object = item.value, item.value.kind == "object"
        if item.key and field.path == KEY:
            return item.key
        if is_object:
            found = self.reader.find(value, field)
            is_keyed = isinstance(found, Absent) and field is self._keyed
            return item.key if is_keyed and item.key else found
        if item.key and field is self._keyed:
            return item.key
        position = self._unkeyed.index(field)
        if value.kind == "list" and not self._takes_one_list:
            return self.reader.item_for(value, field, position)
        return Absent(value, field.path) if position else value

    @cached_property
    def _keyed(self) -> JsonField | None:
        """Return the field that a row's key fills, unless the row has a value for it."""
        first = next((each for each in self.fields if each.column.name == self.first_column), None)
        has_keys = any(item.key for item in self.items) and not self._are_keys_ranges
        return first if has_keys and first and not first.is_named else None

    @cached_property
    def _unkeyed(self) -> list[JsonField]:
        return [each for each in self.fields if each is not self._keyed and each.path != KEY]

    @cached_property
    def _takes_one_list(self) -> bool:
        kinds = [types.required(each.column.type) for each in self._unkeyed]
        return len(kinds) == 1 and isinstance(kinds[0], types.ListType)

    @cached_property
    def _are_keys_ranges(self) -> bool:
        is_by_range = self.shape.roll is not None or not self.shape.columns
        return is_by_range and all(item.key and _is_range(item.key) for item in self.items)

    @cached_property
    def _ranges(self) -> Sequence[Scalar | None]:
        """Return each row's range: its key, its own `roll` or `range`, or else its number."""
        if self._are_keys_ranges:
            return [item.key.scalar() for item in self.items if item.key]
        if self.shape.roll is None and self.shape.columns:
            return [None] * len(self.items)
        read = {folded(each.path) for each in self.fields}
        for name in (name for name in RANGE_HEADINGS if folded(name) not in read):
            found = [value_at(item.value, name) for item in self.items]
            if all(each and _is_range(each) for each in found):
                return [each.scalar() for each in found if each]
        return [Scalar(str(n), item.value.span) for n, item in enumerate(self.items, 1)]

    def _check_shapes(self) -> None:
        """Refuse what is not rows at all, as when the table lacks its `within`."""
        for each in self.fields:
            if each.path == KEY and not all(item.key for item in self.items):
                message = f"these rows stand in a list, so they have no `{KEY}`"
                raise Refusal.of(Code.BAD_VALUE, each.place, message, "name one of their keys")
        for item in self.items:
            if item.value.kind == "null" or _shape(item) != _shape(self.items[0]):
                message = f"this is {_shape(item)}, which is no row of this table"
                hint = self._within_hint() or "make every row an object"
                raise Refusal.of(Code.WRONG_SHAPE, item.value.span, message, hint)
        needed = [each for each in self._unkeyed if not each.may_omit]
        if needed and (hint := self._within_hint()) and not any(map(self._has_a_cell, self.items)):
            keys = listed([each.path for each in needed], "or")
            message = f"these are not the table's rows, since none has {keys}"
            raise Refusal.of(Code.WRONG_SHAPE, self.items[0].value.span, message, hint)

    def _has_a_cell(self, item: _Item) -> bool:
        if item.value.kind == "list":
            return self._takes_one_list or is_flat(item.value)
        found = (self.reader.find(item.value, each) for each in self._unkeyed)
        return item.value.kind != "object" or not all(isinstance(each, Absent) for each in found)

    def _within_hint(self) -> str:
        """Return a hint that names the largest part that holds objects, if any part does."""
        parts = [item for item in self.items if item.key and _holds_objects(item.value)]
        if not parts:
            return ""
        key = max(parts, key=lambda item: item.value.span.end - item.value.span.start).key
        outer = f"{self.shape.within}." if self.shape.within else ""
        return f"say where the rows are, as in `within: {outer}{key and key.name}`"


def _shape(item: _Item) -> str:
    names = {"object": "an object", "list": "a list", "null": "null"}
    return names.get(item.value.kind, "one value")


def _holds_objects(value: JsonValue) -> bool:
    inner = (each for _, each in value.members()) if value.kind == "object" else value.items()
    return value.kind in ("object", "list") and any(e.kind in ("object", "list") for e in inner)


def _is_range(value: JsonValue) -> bool:
    return bool(_RANGE.fullmatch(value.name if value.kind == "text" else value.span.text))
