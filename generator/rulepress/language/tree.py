"""The typed tree: every name is resolved, and every roll and conversion is a node of its own."""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from ..runtime.dice_values import Dice, DiceTerm
from .types import RecordType, Type


@dataclass(frozen=True)
class Node:
    type: Type


@dataclass(frozen=True)
class Literal(Node):
    value: bool | int | Fraction | str | Dice | None


@dataclass(frozen=True)
class Local(Node):
    """An input, a `let`, a cell of the row at hand, or a loop's item."""

    name: str


@dataclass(frozen=True)
class ConstantValue(Node):
    id: str


@dataclass(frozen=True)
class AllRows(Node):
    table: str


@dataclass(frozen=True)
class Throw(Node):
    """Dice, unrolled. `count` and `sides`, where given, replace those of `term`."""

    term: DiceTerm
    count: Expr | None = None
    sides: Expr | None = None


@dataclass(frozen=True)
class Roll(Node):
    """Rolls dice to their total. Nothing else but `pool` and a call ever rolls."""

    dice: Expr


@dataclass(frozen=True)
class Convert(Node):
    """An int as a number or as dice, a row as its key, or a tested optional as its value."""

    value: Expr


@dataclass(frozen=True)
class List(Node):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Record(Node):
    """A record that a book stores, with every field given. No written formula has one."""

    type: RecordType
    names: tuple[str, ...]
    values: tuple[Expr, ...]


@dataclass(frozen=True)
class Unary(Node):
    operator: str
    operand: Expr


@dataclass(frozen=True)
class Binary(Node):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Compare(Node):
    operators: tuple[str, ...]
    operands: tuple[Expr, ...]


@dataclass(frozen=True)
class Conditional(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Field(Node):
    owner: Expr
    name: str


@dataclass(frozen=True)
class ChosenField(Node):
    """The field of a row or record that `word` names, which is always one of `names`."""

    owner: Expr
    word: Expr
    names: tuple[str, ...]

    def fields(self) -> list[Field]:
        """Return each field that it may read."""
        return [Field(self.type, self.owner, name) for name in self.names]


@dataclass(frozen=True)
class Index(Node):
    items: Expr
    index: Expr


@dataclass(frozen=True)
class Lookup(Node):
    table: str
    key: Expr


@dataclass(frozen=True)
class Call(Node):
    """A rule called, a table rolled or a record made.

    Arguments keep their written order, as their dice do.
    """

    id: str
    names: tuple[str, ...]
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Function(Node):
    name: str
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Loop(Node):
    """One `for` of a comprehension. Its type is that of each item."""

    name: str
    source: Expr
    condition: Expr | None = None


@dataclass(frozen=True)
class Comprehension(Node):
    loops: tuple[Loop, ...]
    element: Expr


@dataclass(frozen=True)
class Odds(Node):
    """`mean` or `chance`, which weigh every roll of their subject and roll nothing."""

    measure: typing.Literal["mean", "chance"]
    subject: Expr


Expr: TypeAlias = (
    Literal
    | Local
    | ConstantValue
    | AllRows
    | Throw
    | Roll
    | Convert
    | List
    | Record
    | Unary
    | Binary
    | Compare
    | Conditional
    | Field
    | ChosenField
    | Index
    | Lookup
    | Call
    | Function
    | Comprehension
    | Odds
)
N = TypeVar("N", bound=Node)


def children(expr: Expr | Loop) -> list[Expr]:
    """Return the parts of a node, in the order in which they are worked out."""
    found: list[Any] = []
    for value in vars(expr).values():
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Node):
                found += children(part) if isinstance(part, Loop) else [part]
    return found


def with_children(expr: N, change: Callable[[Expr], Expr]) -> N:
    """Return a copy of the node with `change` applied to each of its parts."""

    def changed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        if isinstance(value, Loop):
            return with_children(value, change)
        return change(value) if isinstance(value, Expr) else value

    return replace(expr, **{name: changed(value) for name, value in vars(expr).items()})


def walk(expr: Expr) -> Iterator[Expr]:
    """Yield the node, and then every node within it. Each field that a word may name is one."""
    yield expr
    if isinstance(expr, ChosenField):
        yield from expr.fields()
    for child in children(expr):
        yield from walk(child)


def named_ids(formulas: Iterable[Expr]) -> tuple[str, ...]:
    """Return the definitions that the formulas name, each once."""
    ids = []
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, ConstantValue | Call):
            ids.append(node.id)
        elif isinstance(node, AllRows | Lookup):
            ids.append(node.table)
    return tuple(dict.fromkeys(ids))


def free_locals(expr: Expr) -> set[str]:
    """Return the local names whose values the formula needs from outside."""
    if isinstance(expr, Local):
        return {expr.name}
    if isinstance(expr, Comprehension):
        names = free_locals(expr.element)
        for loop in reversed(expr.loops):
            inside = names | (free_locals(loop.condition) if loop.condition else set())
            names = (inside - {loop.name}) | free_locals(loop.source)
        return names
    return {name for child in children(expr) for name in free_locals(child)}
