"""What a cell, an input or a constant holds, and how it is printed."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from ..language import tree
from ..language.denominations import Denominations
from ..language.tree import Expr
from ..language.types import UNKNOWN, RecordType, RowType, Type, as_list
from ..runtime import Dice
from .prose import Mark, Prose


@dataclass(frozen=True)
class RowRef:
    table: str
    key: str


@dataclass(frozen=True)
class RecordValue:
    """One value of a record, or one result of a rule, with all its fields in their order."""

    type: RecordType
    fields: Mapping[str, Value]
    prose: Mapping[str, Prose] = field(default_factory=dict)  # text fields that hold marks

    def __hash__(self) -> int:
        return hash((self.type, *self.fields.values()))

    def without(self, names: Container[str]) -> RecordValue:
        fields = {name: each for name, each in self.fields.items() if name not in names}
        prose = {name: each for name, each in self.prose.items() if name not in names}
        return RecordValue(self.type, fields, prose)

    @property
    def links(self) -> tuple[str, ...]:
        """Return the names of the fields that hold a row, or a list with one."""
        held = self.fields.items()
        return tuple(n for n, v in held if any(isinstance(e, RowRef) for e in items_in(v)))


Value: TypeAlias = (
    bool | int | Fraction | str | Dice | RowRef | RecordValue | tuple["Value", ...] | None
)


@dataclass(frozen=True)
class ValueFormat:
    """How a value is printed."""

    unit: str = ""
    plural: str = ""
    style: Literal["plain", "signed", "percent", "rounded", "fraction"] = "plain"
    forms: tuple[tuple[str, str], ...] = ()  # pairs of a plural category but `other`, and its unit
    language: str = field(default="en", compare=False)  # the book's, which picks among the forms
    denominations: Denominations | None = None  # of which `unit` is then the smallest

    @classmethod
    def of_amounts(cls, denominations: Denominations | None) -> ValueFormat:
        """Return the format of amounts in these units, or the plain one if there are none."""
        return cls(denominations.smallest, denominations=denominations) if denominations else cls()

    def unit_for(self, category: str) -> str:
        """Return the form of the unit for numbers of this plural category."""
        usual = self.unit if category == "one" else self.plural or self.unit
        return next((form for each, form in self.forms if each == category), usual)


@dataclass(frozen=True)
class CellRef:
    """A cell of a row, or a field of a record."""

    owner: Value
    column: str


@dataclass(frozen=True)
class InlineValue(Mark):
    value: Value
    format: ValueFormat = ValueFormat()
    uses: tuple[str, ...] = ()  # the definitions that its formula names
    cell: CellRef | None = None  # that it prints, if a tap on that rolls


def items_in(value: Value) -> Iterator[Value]:
    """Yield what a list holds, however deep. Any other value is its own only item."""
    if isinstance(value, tuple):
        for item in value:
            yield from items_in(item)
    else:
        yield value


def as_printed(value: Value) -> Value:
    """Return the value with each record as its first field, and each result as its outcome.

    A result that has no outcome is the list of its fields.
    """
    if isinstance(value, RecordValue):
        fields = tuple(value.fields.values())
        outcome = value.fields.get("outcome") or fields
        return as_printed(outcome if value.type.is_result else fields[0])
    return tuple(map(as_printed, value)) if isinstance(value, tuple) else value


def is_same(left: Value, right: Value) -> bool:
    """Return whether a formula would find the two equal, since it sees no link in a text."""
    if isinstance(left, RecordValue) and isinstance(right, RecordValue):
        return is_same(tuple(left.fields.values()), tuple(right.fields.values()))
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(is_same, left, right))
    return left == right


def as_formula(value: Value, type: Type) -> Expr:
    """Return a formula that gives `value`."""
    if isinstance(value, RowRef):
        key = tree.Literal(type, value.key)
        return tree.Lookup(RowType(value.table), value.table, key)
    if isinstance(value, RecordValue):
        fields = tuple(as_formula(each, UNKNOWN) for each in value.fields.values())
        return tree.Record(value.type, tuple(value.fields), fields)
    if isinstance(value, tuple):
        items = as_list(type)
        return tree.List(items, tuple(as_formula(item, items.item) for item in value))
    return tree.Literal(type, value)
