"""The typed tree: every name is resolved, and every roll and conversion is a node of its own.

Releases store these nodes by class and field name, so a change here needs a migration.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from ..runtime.unrolled import Dice, Term
from .types import Type


@dataclass(frozen=True)
class Expr:
    type: Type


@dataclass(frozen=True)
class Literal(Expr):
    value: bool | int | Fraction | str | Dice | None


@dataclass(frozen=True)
class Local(Expr):
    """An input, a `let`, a cell of the row at hand, or a loop's item."""

    name: str


@dataclass(frozen=True)
class ConstantValue(Expr):
    id: str


@dataclass(frozen=True)
class AllRows(Expr):
    table: str


@dataclass(frozen=True)
class Throw(Expr):
    """Dice, unrolled. `count` and `sides`, where given, replace those of `term`."""

    term: Term
    count: Expr | None = None
    sides: Expr | None = None


@dataclass(frozen=True)
class Roll(Expr):
    """Rolls dice to their total. Nothing else but `pool` and a call ever rolls."""

    dice: Expr


@dataclass(frozen=True)
class Convert(Expr):
    """An int as a number or as dice, a row as its key, or a tested optional as its value."""

    value: Expr


@dataclass(frozen=True)
class List(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Unary(Expr):
    operator: str
    operand: Expr


@dataclass(frozen=True)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Compare(Expr):
    operators: tuple[str, ...]
    operands: tuple[Expr, ...]


@dataclass(frozen=True)
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Field(Expr):
    owner: Expr
    name: str


@dataclass(frozen=True)
class Index(Expr):
    items: Expr
    index: Expr


@dataclass(frozen=True)
class Lookup(Expr):
    table: str
    key: Expr


@dataclass(frozen=True)
class Call(Expr):
    """A rule called or a table rolled. Arguments keep their written order, as their dice do."""

    id: str
    names: tuple[str, ...]
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Function(Expr):
    name: str
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Loop(Expr):
    """One `for` of a comprehension. Its type is that of each item."""

    name: str
    source: Expr
    condition: Expr | None = None


@dataclass(frozen=True)
class Comprehension(Expr):
    loops: tuple[Loop, ...]
    element: Expr


@dataclass(frozen=True)
class Odds(Expr):
    """`mean` or `chance`, which weigh every roll of their subject and roll nothing."""

    measure: str
    subject: Expr


@dataclass(frozen=True)
class Let(Expr):
    """With `Tuple`, it lets a whole rule be one formula. No book's own formulas hold either."""

    name: str
    value: Expr
    body: Expr


@dataclass(frozen=True)
class Tuple(Expr):
    items: tuple[Expr, ...]


E = TypeVar("E", bound=Expr)


def children(expr: Expr) -> list[Expr]:
    """The parts of a node, in the order in which they are worked out."""
    found = []
    for value in vars(expr).values():
        if isinstance(value, Expr):
            found.append(value)
        elif isinstance(value, tuple) and value and isinstance(value[0], Expr):
            found += value
    return found


def with_children(expr: E, change: Callable[[Expr], Expr]) -> E:
    """A copy of the node with `change` applied to each of its parts."""

    def changed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return change(value) if isinstance(value, Expr) else value

    fields: dict[str, object] = {name: changed(value) for name, value in vars(expr).items()}
    return replace(expr, **fields)  # type: ignore[arg-type]


def walk(expr: Expr) -> Iterator[Expr]:
    yield expr
    for child in children(expr):
        yield from walk(child)


def named_ids(formulas: Iterable[Expr]) -> tuple[str, ...]:
    """The constants, tables and rules that the formulas name, each once."""
    ids = []
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, ConstantValue | Call):
            ids.append(node.id)
        elif isinstance(node, AllRows | Lookup):
            ids.append(node.table)
    return tuple(dict.fromkeys(ids))


def free_locals(expr: Expr) -> set[str]:
    """The local names whose values the formula needs from outside."""
    if isinstance(expr, Local):
        return {expr.name}
    if isinstance(expr, Let):
        return free_locals(expr.value) | (free_locals(expr.body) - {expr.name})
    if isinstance(expr, Comprehension):
        names = free_locals(expr.element)
        for loop in reversed(expr.loops):
            inside = names | (free_locals(loop.condition) if loop.condition else set())
            names = (inside - {loop.name}) | free_locals(loop.source)
        return names
    return {name for child in children(expr) for name in free_locals(child)}


def throws_dice(expr: Expr) -> bool:
    """Whether this very node rolls, not counting its parts or what it calls."""
    return isinstance(expr, Roll) or (isinstance(expr, Function) and expr.name == "pool")
