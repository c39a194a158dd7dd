"""Follows a path such as `school.name` through JSON, and reads what it finds as a column's cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeAlias

from ....diagnostics import Code, Refusal, Span, closest, did_you_mean, listed, plural
from ....diagnostics.uses import Form, Kind, Symbol
from ....language import types
from ....model import Column, Record, fields_of
from ....model.display import folded
from ...source import nodes
from ...source.json_values import JsonValue
from ...source.nodes import Faulty, Node, Scalar
from ...source.shapes import ColumnShape
from ...source.sheets.workbooks import MAX_CELLS
from ..context import Context
from ..values import items_of

_ALIKE = 0.8
_FEW = 3  # if more objects lack a field, its column is at fault, and one message says so


@dataclass(frozen=True)
class Absent:
    """The end of a path in an object that lacks the next key."""

    owner: JsonValue
    key: str


@dataclass(frozen=True)
class Gathered:
    """What a path finds in each item of a list."""

    span: Span
    items: list[Found]


Found: TypeAlias = JsonValue | Absent | Gathered


@dataclass(eq=False)
class JsonField:
    """A column or a record's field, with what the file has shown of it so far."""

    owner: str  # the id of its table or record
    column: Column
    path: str
    place: Span  # in the book's YAML
    may_omit: bool
    is_named: bool  # by `field`. Otherwise its title will do as well as its name
    is_found: bool = False
    absent: Absent | None = None  # the first time that it was
    other_keys: dict[str, None] = field(default_factory=dict)  # where it was absent
    gaps: list[Span] = field(default_factory=list)  # where it is needed, but absent or null
    has_gaps_in_lists: bool = False
    has_misfit: bool = False

    def note(self, absent: Absent) -> None:
        self.absent = self.absent or absent
        if not self.is_found and absent.owner.kind == "object":
            self.other_keys |= dict.fromkeys(absent.owner.fields)


class TooManyValues(Exception):
    """The end of reading a whole table, where a refusal would only end that of one cell."""


class FieldReader:
    """Reads the fields that a table declares. No other part of the file goes any further."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._fields: list[JsonField] = []
        self._count = 0
        self._fields_of_record = cache(self._new_fields_of_record)

    def fields_for(
        self, id: str, columns: Iterable[Column], shapes: Mapping[Scalar, ColumnShape], owner: Span
    ) -> list[JsonField]:
        """Return a field for each column that no formula fills. `owner` declares them."""
        declared = {str(name): (name.span, shape) for name, shape in shapes.items()}
        borrowed = self._context.registry.used_books.definition(id)
        defaults = borrowed.defaults if isinstance(borrowed, Record) else {}
        fields = []
        for column in (each for each in columns if each.formula is None):
            place, shape = declared.get(column.name, (owner, None))
            path = self._context.words(shape.field if shape else None)
            place = shape.field.span if shape and shape.field else place
            may_omit = isinstance(column.type, types.OptionalType | types.UnknownType)
            may_omit |= bool(shape and shape.default is not None) or column.name in defaults
            fields.append(JsonField(id, column, path or column.name, place, may_omit, bool(path)))
        self._fields += fields
        return fields

    def find(self, owner: JsonValue, field: JsonField) -> Found | Faulty:
        """Return what an object has for the field. A fault on the way is reported."""
        try:
            found = self.follow(owner, field.path)
            if isinstance(found, Absent) and not field.is_named:
                return value_at(owner, field.column.title) or found
        except Refusal as refusal:
            self._context.report.record(refusal)
            return Faulty("", owner.span)
        return found

    def item_for(self, items: JsonValue, field: JsonField, position: int) -> Found | Faulty:
        """Return what a list has for a field: the item that it names, or else the one in order."""
        path = field.path if field.path[0].isdigit() else str(position)
        return self.find(items, replace(field, path=path, is_named=True))

    def follow(self, value: JsonValue, path: str) -> Found:
        """Return what stands at the path. A key may itself hold dots."""
        if value.kind == "null":
            return value
        key, _, rest = path.partition(".")
        if value.kind == "list":
            items = list(self.counted(value.items()))
            if not (key.isascii() and key.isdigit()):
                return Gathered(value.span, [self.follow(item, path) for item in items])
            inner = items[int(key)] if len(key) < 9 and int(key) < len(items) else None
        elif value.kind != "object":
            message = f"this is no object, so it has no `{key}`"
            hint = f"make it an object, or take `.{path}` off the path"
            raise Refusal.of(Code.WRONG_SHAPE, value.span, message, hint)
        elif rest and path in value.fields:
            inner, rest = value_at(value, path), ""
        else:
            inner = value_at(value, key)
        if inner is None:
            return Absent(value, key)
        return self.follow(inner, rest) if rest else inner

    def cells(self, finds: list[tuple[JsonField, Found | Faulty]], place: Span) -> dict[str, Node]:
        """Return what was found as cells. `place` is where one that is lacking is reported."""
        self.count(len(finds), place)
        cells: dict[str, Node] = {}
        for each, found in finds:
            try:
                cell = found if isinstance(found, Faulty) else self._cell(found, each, place)
            except Refusal as refusal:
                self._context.report.record(refusal)
                cell = Faulty("", place)
            if cell is not None:
                cells[each.column.name] = cell
        return cells

    def _cell(self, found: Found, field: JsonField, place: Span) -> Node | None:
        """Return the cell as if it were written in YAML, or None to leave it out."""
        type = field.column.type
        if not (field.is_found or field.is_named or isinstance(found, Absent)):
            symbol = Symbol(Kind.COLUMN, field.column.name, field.owner)
            self._context.report.use(symbol, found.span, Form.JSON_VALUE)
        if isinstance(found, Absent):
            field.note(found)
        elif not _is_null(found) or (isinstance(type, types.ListType) and not field.may_omit):
            return self._node(found, type, field)
        else:
            field.is_found, place = True, found.span
        if field.may_omit:
            return None
        field.gaps.append(place)
        return Faulty("", place)

    def counted(self, values: Iterable[JsonValue]) -> Iterator[JsonValue]:
        for value in values:
            self.count(1, value.span)
            yield value

    def count(self, values: int, place: Span) -> None:
        """Count so many values as read, and stop once they are too many."""
        self._count += values
        if self._count > MAX_CELLS:
            raise TooManyValues(place)

    def report_gaps(self) -> None:
        """Report each field that nothing has, and each that is missing where it is needed."""
        report, lacking = self._context.report, dict[Span, list[JsonField]]()
        for each in self._fields:
            if each.absent and not each.is_found:
                self._report_unknown(each, each.absent)
            else:
                for place in each.gaps if len(each.gaps) <= _FEW else each.gaps[:1]:
                    lacking.setdefault(place, []).append(each)
        for place, fields in lacking.items():
            report.error(Code.MISSING_KEY, place, *_gap_message(fields))

    def _report_unknown(self, field: JsonField, absent: Absent) -> None:
        """Report a field that nothing has. One that may be left out must look like a slip."""
        read = {folded(each.path) for each in self._fields}
        unread = [key for key in field.other_keys if folded(key) not in read]
        if field.gaps or field.is_named or closest(absent.key, unread, _ALIKE):
            message = f"nothing in `{absent.owner.span.file.name}` has `{field.path}`"
            hints = [near_miss(absent, unread), "a column's `field` names the key that holds it"]
            say = self._context.report.error if field.gaps else self._context.report.warning
            say(Code.MISSING_KEY, field.place, message, *hints)

    def _node(self, found: Found, type: types.Type, field: JsonField) -> Node:
        wanted = types.required(type)
        if isinstance(found, Absent) or _is_null(found):
            return self._empty_item(found, type, field)
        if isinstance(found, Gathered) or found.kind == "list":
            return self._list(found, wanted, field)
        field.is_found = True
        if isinstance(wanted, types.ListType):  # one value is a list of one
            return self._node(found, wanted.item, field)
        if found.kind != "object":
            return found.scalar()
        if isinstance(wanted, types.RecordType):
            return self._record(found, wanted)
        keys = list(found.fields)
        hint = f"pick one of its keys, as in `field: {field.path}.{keys[0] if keys else 'name'}`"
        raise _misfit(found.span, "an object", wanted, field, hint)

    def _record(self, value: JsonValue, type: types.RecordType) -> Node:
        """Return a record's fields by name. A list gives them in order."""
        fields = self._fields_of_record(type.id)
        if value.kind == "list":
            finds = [(each, self.item_for(value, each, at)) for at, each in enumerate(fields)]
        else:
            finds = [(each, self.find(value, each)) for each in fields]
        cells = self.cells(finds, value.span).items()
        return nodes.Mapping.of([(Scalar(name, value.span), c) for name, c in cells], value.span)

    def _new_fields_of_record(self, id: str) -> list[JsonField]:
        registry = self._context.registry
        place = registry.written[id].id.span if id in registry.written else self._fields[0].place
        shapes = registry.field_shapes(id)
        return self.fields_for(id, fields_of(registry.runnable(id)), shapes, place)

    def _empty_item(self, found: Found, type: types.Type, field: JsonField) -> Node:
        """Return the blank for null, or for a list's item that lacks the field."""
        if isinstance(found, Absent):
            field.note(found)
            place = found.owner.span
        else:
            field.is_found, place = True, found.span
        if isinstance(type, types.OptionalType | types.ListType):
            return Scalar("", Span(place.file, place.start, place.start))
        field.gaps.append(place)
        field.has_gaps_in_lists = True
        return Faulty("", place)

    def _list(self, found: JsonValue | Gathered, type: types.Type, field: JsonField) -> Node:
        if not isinstance(type, types.ListType):
            field.is_found = True
            if (
                isinstance(type, types.RecordType)
                and isinstance(found, JsonValue)
                and is_flat(found)
            ):
                return self._record(found, type)
            hint = "start its type with `list of`, or pick one item by its number from 0"
            raise _misfit(found.span, "a list", type, field, hint)
        items = nodes.Sequence.of([], found.span)
        wants_one_list = not isinstance(types.required(type.item), types.ListType)
        for item in found.items if isinstance(found, Gathered) else self.counted(found.items()):
            # A path through several lists gives one list, unless the type asks for more.
            if wants_one_list and isinstance(found, Gathered) and _is_list(item):
                items += items_of(self._node(item, type, field))
            else:
                items.append(self._node(item, type.item, field))
        return items


def near_miss(absent: Absent, keys: Iterable[str]) -> str:
    """Return a hint with the key that was most likely meant."""
    if absent.owner.kind != "object":
        return "a list's items are counted from 0"
    return did_you_mean(absent.key, keys, "the keys there are {}")


def value_at(owner: JsonValue, key: str) -> JsonValue | None:
    """Return the value under the key, or else under one that differs only in case and signs."""
    if owner.kind != "object":
        return None
    values = owner.fields.get(key)
    if values is None:
        alike = (each for name, each in owner.fields.items() if folded(name) == folded(key))
        values = [value for each in alike for value in each]
    if len(values) > 1:
        line = values[0].span.line
        message = f"`{key}` is given twice in this object; the first is on line {line}"
        raise Refusal.of(Code.REPEATED_KEY, values[1].span, message, "remove one of them")
    return values[0] if values else None


def is_flat(items: JsonValue) -> bool:
    """Return whether a list holds no object, and so may be the cells of one row or record."""
    return all(each.kind != "object" for each in items.items())


def _is_null(found: Found) -> bool:
    return isinstance(found, JsonValue) and found.kind == "null"


def _is_list(found: Found) -> bool:
    return isinstance(found, Gathered) or (isinstance(found, JsonValue) and found.kind == "list")


def _misfit(place: Span, found: str, wanted: types.Type, field: JsonField, hint: str) -> Refusal:
    """Return the refusal for a value of the wrong shape. Only a field's first says anything."""
    if wanted == types.UNKNOWN or field.has_misfit:
        return Refusal()
    field.has_misfit = True
    message = f"this is {found}, but `{field.column.name}` takes {types.describe(wanted)}"
    return Refusal.of(Code.WRONG_SHAPE, place, message, hint)


def _gap_message(fields: list[JsonField]) -> tuple[str, str]:
    """Return the message and the hint for an object that has no value for these fields."""
    first, others = fields[0], max(len(each.gaps) for each in fields) - 1
    message = f"there is no value for {listed([each.path for each in fields])} here"
    message += f", and {plural(others, 'other object')} lack one too" if others >= _FEW else ""
    name = first.column.name
    if first.has_gaps_in_lists:
        return message, f"fill it in, or start the type of `{name}` with `list of optional`"
    return message, f"fill it in, or give `{name}` a `default`, or put `optional` before its type"
