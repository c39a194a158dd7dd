"""The answer to a question about odds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Any

from .. import runtime
from ..backends.odds import Distribution
from ..language import types
from ..model import Book, Table


@dataclass(frozen=True)
class Odds:
    """Each value's exact chance. `cut_off` is what explosions and `max_depth` left uncounted."""

    chances: Mapping[Any, Fraction]
    mean: Fraction | None  # None unless the values are numbers
    cut_off: Fraction

    @classmethod
    def of(cls, odds: Distribution, type: types.Type, book: Book) -> Odds:
        """Return the odds, with numbers from low to high and other values in the book's order."""
        is_numeric = types.is_numeric(type)
        values = sorted(odds.weights, key=None if is_numeric else _Order(type, book).of)
        chances = {value: Fraction(odds.weights[value], odds.total) for value in values}
        return cls(chances, odds.mean() if is_numeric else None, odds.cut_off)

    def at_least(self, number: int | Fraction) -> Fraction:
        return sum((p for value, p in self.chances.items() if value >= number), Fraction(0))


class _Order:
    def __init__(self, type: types.Type, book: Book) -> None:
        inner = types.innermost(type)
        words: tuple[str, ...] = ()
        if isinstance(inner, types.TextType):
            words = inner.choices or tuple(_text_cells(book))
        elif isinstance(inner, types.RecordType) and inner.is_result:
            words = tuple(outcome.name for outcome in book.rule(inner.id).outcomes)
        elif isinstance(inner, types.RowType):
            words = tuple(book.table(inner.table).by_key)
        self._ranks = {word: rank for rank, word in reversed(list(enumerate(words)))}

    def of(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, int | Fraction):
            return (1, value)
        if isinstance(value, runtime.Row):
            cells = (cell for cell in vars(value).values() if not _holds_record(cell))
            return self.of(list(cells))
        if isinstance(value, runtime.Record):
            return self.of(runtime.field_values(value))
        if isinstance(value, list):
            return (2, [self.of(item) for item in value])
        # Padding makes "9 days" come before "10 days".
        padded = re.sub("[0-9]+", lambda number: number[0].zfill(12), str(value))
        return (0,) if value is None else (3, self._ranks.get(value, inf), padded)


def _holds_record(cell: Any) -> bool:
    """Return whether a cell holds a record, which may name the cell's own row."""
    is_list = isinstance(cell, list)
    return any(map(_holds_record, cell)) if is_list else isinstance(cell, runtime.Record)


def _text_cells(book: Book) -> Iterator[str]:
    tables = (each for each in book.definitions.values() if isinstance(each, Table) and each.roll)
    return (
        cell
        for table in tables
        for row in table.rows
        for cell in row.cells
        if isinstance(cell, str)
    )
