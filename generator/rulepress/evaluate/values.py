"""Converts between the values that a book stores and those that compiled code holds."""

from collections.abc import Callable
from typing import Any

from .. import runtime
from ..model import RowRef, Value


def to_runtime(value: Value, table: Callable[[str], Any]) -> Any:
    """Return a book's value as compiled code holds it. `table` gives a compiled table by its id."""
    if isinstance(value, RowRef):
        return table(value.table)[value.key]
    return [to_runtime(item, table) for item in value] if isinstance(value, tuple) else value


def from_runtime(value: Any) -> Value:
    """Return a computed value as a book holds it. A rule's record is held as its outcome."""
    if isinstance(value, runtime.Row):
        return RowRef(value._table, runtime.key(value))
    if isinstance(value, runtime.Record):
        return getattr(value, "outcome", None) or from_runtime(list(vars(value).values()))
    if isinstance(value, list):
        return tuple(map(from_runtime, value))
    plain: Value = value
    return plain
