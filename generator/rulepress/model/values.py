"""What a cell, an input or a constant holds, and how it is printed."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from ..language import tree
from ..language.tree import Expr
from ..language.types import ListType, RowType, Type, required
from ..runtime import Dice


@dataclass(frozen=True)
class RowRef:
    table: str
    key: str


Value: TypeAlias = bool | int | Fraction | str | Dice | RowRef | tuple["Value", ...] | None


@dataclass(frozen=True)
class ValueFormat:
    """How a value is printed."""

    unit: str = ""
    plural: str = ""
    style: Literal["plain", "signed", "percent", "rounded"] = "plain"
    forms: tuple[tuple[str, str], ...] = ()  # pairs of a plural category but `other`, and its unit
    language: str = field(default="en", compare=False)  # the book's, which picks among the forms

    def unit_for(self, category: str) -> str:
        """Return the form of the unit for numbers of this plural category."""
        usual = self.unit if category == "one" else self.plural or self.unit
        return next((form for each, form in self.forms if each == category), usual)


def as_formula(value: Value, type: Type) -> Expr:
    """Return a formula that gives `value`."""
    if isinstance(value, RowRef):
        key = tree.Literal(type, value.key)
        return tree.Lookup(RowType(value.table), value.table, key)
    if isinstance(value, tuple):
        items = required(type)
        assert isinstance(items, ListType)
        return tree.List(items, tuple(as_formula(item, items.item) for item in value))
    return tree.Literal(type, value)
