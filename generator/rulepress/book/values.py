"""What a cell, an input or a constant holds, and how it is printed."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from ..formula import tree
from ..formula.tree import Expr
from ..formula.types import ListType, RowType, Type, required
from ..runtime import Dice


@dataclass(frozen=True)
class RowRef:
    table: str
    key: str


Value: TypeAlias = bool | int | Fraction | str | Dice | RowRef | tuple["Value", ...] | None


@dataclass(frozen=True)
class Look:
    """How a value is printed."""

    unit: str = ""
    plural: str = ""
    style: Literal["plain", "signed", "percent", "rounded"] = "plain"


def as_formula(value: Value, type: Type) -> Expr:
    """A formula that gives `value`."""
    if isinstance(value, RowRef):
        key = tree.Literal(type, value.key)
        return tree.Lookup(RowType(value.table), value.table, key)
    if isinstance(value, tuple):
        items = required(type)
        assert isinstance(items, ListType)
        return tree.List(items, tuple(as_formula(item, items.item) for item in value))
    return tree.Literal(type, value)
