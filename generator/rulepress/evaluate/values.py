"""Converts between the values that a book stores and those that compiled code holds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .. import runtime
from ..backends.python.names import python_name
from ..language.types import RecordType, record_in
from ..model import Constant, Definition, RecordValue, RowRef, Table, Value

# Gives the compiled definition with an id, or the class of a record.
Compiled = Callable[[str | RecordType], Any]

# Compiled code sees a text without its links, so a record keeps the book's value under this name.
_STORED = "__stored__"


def to_runtime(value: Value, compiled: Compiled) -> Any:
    """Return a book's value as compiled code holds it."""
    if isinstance(value, RowRef):
        return compiled(value.table)[value.key]
    if isinstance(value, RecordValue):
        fields, links = {}, value.links
        for name, each in value.fields.items():
            convert = partial(to_runtime, each, compiled)
            fields[python_name(name)] = convert if name in links else convert()
        record = runtime.linked(compiled(value.type), **fields)
        vars(record)[_STORED] = value
        return record
    return [to_runtime(item, compiled) for item in value] if isinstance(value, tuple) else value


def from_runtime(value: Any) -> Value:
    """Return a computed value as a book holds it."""
    if isinstance(value, runtime.Row):
        return RowRef(value._table, runtime.key(value))
    if isinstance(value, runtime.Record):
        return vars(value).get(_STORED) or _record_value(value)
    if isinstance(value, list):
        return tuple(map(from_runtime, value))
    plain: Value = value
    return plain


def remember_records(definition: Definition, compiled: Any) -> None:
    """Let `from_runtime` give the records of a compiled table or constant back with their prose."""
    if isinstance(definition, Constant):
        _remember(definition.value, compiled)
    elif isinstance(definition, Table):
        for at, column in enumerate(definition.columns):
            if record_in(column.type):
                for row, compiled_row in zip(definition.rows, compiled.rows, strict=True):
                    _remember(row.cells[at], getattr(compiled_row, python_name(column.name)))


def _remember(value: Value, compiled: Any) -> None:
    if isinstance(value, tuple) and compiled:
        for pair in zip(value, compiled, strict=True):
            _remember(*pair)
    elif isinstance(value, RecordValue):
        vars(compiled)[_STORED] = value
        for name, each in value.fields.items():
            _remember(each, vars(compiled).get(python_name(name)))


def _record_value(record: runtime.Record) -> RecordValue:
    id, *names = record.__record__
    values = map(from_runtime, runtime.field_values(record))
    type = RecordType(id, isinstance(record, runtime.Result))
    return RecordValue(type, dict(zip(names, values, strict=True)))
