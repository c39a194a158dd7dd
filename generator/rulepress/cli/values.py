"""Computed values as JSON, as CSV, and as text for a terminal."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from .. import runtime
from ..backends.python.names import python_name
from ..evaluate import from_runtime
from ..language import types
from ..language.types import Type
from ..model import Book, RecordValue, RowRef, Value, as_printed
from ..model.display import as_yaml
from ..model.signatures import table_signature
from ..project.questions import RollTrace
from ..runtime.dice_values import DiceTerm


def as_json(value: Any, type: Type, book: Book, within: tuple[runtime.Row, ...] = ()) -> object:
    """Return a result as JSON. A row within a row is an object too, unless it holds itself."""
    type = types.required(type)
    if value is None:
        return None
    if isinstance(type, types.ListType):
        return [as_json(item, type.item, book, within) for item in value]
    if isinstance(value, runtime.Row) and (value in within or len(within) > 2):
        return runtime.key(value)
    if fields := fields_in(type, book):
        within = (*within, value) if isinstance(value, runtime.Row) else within
        return {
            n: as_json(getattr(value, python_name(n)), t, book, within) for n, t in fields.items()
        }
    return plain_json(value)


def plain_json(value: Value) -> object:
    if isinstance(value, tuple):
        return list(map(plain_json, value))
    if isinstance(value, Fraction) and value.denominator == 1:
        return int(value)
    if isinstance(value, RecordValue):
        return {name: plain_json(each) for name, each in value.fields.items()}
    if isinstance(value, RowRef):
        return value.key
    return str(value) if isinstance(value, Fraction | runtime.Dice) else value


def as_lines(value: Any, type: Type, book: Book) -> list[str]:
    """Return a result as text, with a line for each field of a row or a record."""
    fields = {} if value is None else fields_in(types.required(type), book)
    if not fields:
        return [with_units(value, type)]
    return [
        f"{name}: {with_units(getattr(value, python_name(name)), of)}"
        for name, of in fields.items()
    ]


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    content = io.StringIO()
    csv.writer(content, lineterminator="\n").writerows(rows)
    return content.getvalue().removesuffix("\n")


def with_units(value: Any, type: Type) -> str:
    """Return a value in a few words, which for an amount are the book's own units."""
    denominations = types.denominations_in(type)
    if denominations and isinstance(value, list):
        return f"[{', '.join(with_units(item, type) for item in value)}]"
    return denominations.spell(value) if denominations and value is not None else brief(value)


def brief(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value))}]"
    if isinstance(value, runtime.Result):
        return as_yaml(as_printed(from_runtime(value)))
    return str(value) if isinstance(value, str | runtime.Row) else as_yaml(from_runtime(value))


def trace_lines(trace: RollTrace) -> list[str]:
    lines = []
    for subject, faces, value in trace.steps:
        if isinstance(subject, DiceTerm) and isinstance(value, list):
            keeps_all = subject.die.digits or sorted(faces) == value
            kept = "" if keeps_all else f", keeping {brief(value)}"
            total = "" if faces == [sum(value)] else f" = {sum(value)}"
            lines.append(f"  {subject}: {', '.join(map(str, faces))}{kept}{total}")
        else:
            lines.append(f"  {subject} = {brief(value)}")
    return lines


def fields_in(type: Type, book: Book) -> dict[str, Type]:
    """Return the type of each cell of a row, or of each field of a record or a result."""
    match type:
        case types.RowType(id):
            return dict(table_signature(book.table(id)).fields)
        case types.RecordType(id):
            return {each.name: each.type for each in book.fields_of(id)}
    return {}
