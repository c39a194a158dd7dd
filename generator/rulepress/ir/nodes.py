"""The lowered form: its expressions, and then the definitions that hold them.

The parts of an expression are worked out in the order of its fields.
"""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from operator import is_
from typing import Any, Self, TypeAlias

from ..language.operations import Operation
from ..language.types import Type
from ..runtime.dice_values import Dice, DiceTerm

# A rule or the making of a record, or a table's roll. That roll has two halves: the look-up of a
# row that does not roll again, and the rolling of the dice in its cells.
Role: TypeAlias = typing.Literal["rule", "roll", "lookup", "fill"]


@dataclass(frozen=True)
class Node:
    type: Type
    # Gives the formula as its author wrote it, for a message.
    quote: Callable[[], str] | None = field(default=None, compare=False, repr=False, kw_only=True)
    children: tuple[Expr, ...] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        found: list[Any] = []
        for value in vars(self).values():
            for part in value if type(value) is tuple else (value,):
                if isinstance(part, Node):
                    found += part.children if type(part) is Loop else (part,)
        vars(self)["children"] = tuple(found)

    @cached_property
    def free_locals(self) -> frozenset[str]:
        """Return the local names whose values the node needs from outside."""
        match self:
            case Local(_, name):
                return frozenset([name])
            case Let(_, name, value, scoped) | Until(_, name, value, scoped):
                return value.free_locals | (scoped.free_locals - {name})
            case Comprehension(_, loops, element):
                names = element.free_locals
                for loop in reversed(loops):
                    names |= loop.condition.free_locals if loop.condition else set()
                    names = (names - {loop.name}) | loop.source.free_locals
                return names
        return frozenset().union(*(child.free_locals for child in self.children))

    def with_children(self, change: Callable[[Expr], Expr]) -> Self:
        """Return the node with `change` applied to each of its parts."""
        changed = list(map(change, self.children))
        return self if all(map(is_, changed, self.children)) else self._rebuilt(iter(changed))

    def with_child(self, at: int, child: Expr) -> Self:
        """Return the node with another part in one place."""
        return self._rebuilt(iter([*self.children[:at], child, *self.children[at + 1 :]]))

    def _rebuilt(self, parts: Iterator[Expr]) -> Self:
        def filled(value: Any) -> Any:
            if type(value) is tuple:
                return tuple(map(filled, value))
            if isinstance(value, Loop):
                return value._rebuilt(parts)
            return next(parts) if isinstance(value, Node) else value

        fields = (filled(getattr(self, name)) for name in self.__match_args__)
        return type(self)(*fields, quote=self.quote)


@dataclass(frozen=True)
class Literal(Node):
    value: bool | int | Fraction | str | Dice | None


@dataclass(frozen=True)
class Local(Node):
    name: str


@dataclass(frozen=True)
class Global(Node):
    """A constant, or a whole table."""

    id: str


@dataclass(frozen=True)
class Throw(Node):
    """Dice, unrolled. `count` and `sides`, where given, replace those of `term`."""

    term: DiceTerm
    count: Expr | None = None
    sides: Expr | None = None


@dataclass(frozen=True)
class List(Node):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Tuple(Node):
    """Values of any types, side by side."""

    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Record(Node):
    """A record, a rule's result, or a copy of the row `base` with these cells replaced."""

    base: Expr | None
    names: tuple[str, ...]
    values: tuple[Expr, ...]
    links: tuple[str, ...] = ()  # stored fields that name rows, whose tables may come later


@dataclass(frozen=True)
class Field(Node):
    owner: Expr
    name: str


@dataclass(frozen=True)
class Apply(Node):
    operation: Operation
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Call(Node):
    id: str
    role: Role
    names: tuple[str, ...]
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Let(Node):
    """`body`, in which `name` has this value. A roll's working shows the book's own names."""

    name: str
    value: Expr
    body: Expr
    origin: typing.Literal["fact", "let"] | None = None


@dataclass(frozen=True)
class If(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Switch(Node):
    """The branch whose key is the text `subject`. There may be thousands."""

    subject: Expr
    keys: tuple[str, ...]
    branches: tuple[Expr, ...]
    otherwise: Expr


@dataclass(frozen=True)
class Until(Node):
    """`value`, worked out again and again until `condition`, which knows it as `name`, holds."""

    name: str
    value: Expr
    condition: Expr


@dataclass(frozen=True)
class Draw(Node):
    """`count` different rows, or cards of a deck. The inputs of `roll` are worked out once."""

    roll: Call
    count: Expr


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
    """`mean` or `chance`, which weigh every roll of their subject. No rule or table holds one."""

    measure: typing.Literal["mean", "chance"]
    subject: Expr


Expr: TypeAlias = (
    Literal
    | Local
    | Global
    | Throw
    | List
    | Tuple
    | Record
    | Field
    | Apply
    | Call
    | Let
    | If
    | Switch
    | Until
    | Draw
    | Comprehension
    | Odds
)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    default: Expr | None = None  # None if it is required
    formerly: tuple[str, ...] = ()


@dataclass(frozen=True)
class Function:
    """A rule, what makes a record, or a table's roll. It checks its inputs and works out `body`."""

    id: str
    role: Role
    doc: str
    parameters: tuple[Parameter, ...]
    type: Type
    body: Expr
    fields: Mapping[str, Type] = field(default_factory=dict)  # of the record that it alone makes
    max_depth: int | None = None
    # Each name of now, by each name that it once had.
    former_fields: Mapping[str, str] = field(default_factory=dict)
    former_outcomes: Mapping[str, str] = field(default_factory=dict)

    @property
    def former_inputs(self) -> dict[str, str]:
        return {old: each.name for each in self.parameters for old in each.formerly}


@dataclass(frozen=True)
class Constant:
    id: str
    doc: str
    type: Type
    value: Expr


@dataclass(frozen=True)
class Row:
    key: str
    cells: tuple[Expr, ...]
    formerly: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    doc: str
    columns: Mapping[str, Type]
    rows: tuple[Row, ...]
    by_range: bool
    functions: Mapping[Role, Function]
    joined_columns: tuple[str, ...]  # in which a row that rolls again gathers the others' text
    copies: tuple[int, ...] | None = None  # of each row, in a deck

    former_columns: Mapping[str, str] = field(default_factory=dict)  # each name, by its old ones


Definition: TypeAlias = Constant | Table | Function


@dataclass(frozen=True)
class Module:
    """A book's definitions. A cell may hold a record and a constant a row, hence their order."""

    id: str
    title: str
    ids: tuple[str, ...]  # every id of the book, in its order, which no generated name may take
    records: tuple[Function, ...]
    tables: tuple[Table, ...]
    constants: tuple[Constant, ...]
    rules: tuple[Function, ...]
    former_ids: Mapping[str, str]  # each definition's id, by each id that it once had
    notices: str = ""  # the book's credit and licence

    @property
    def description(self) -> str:
        return f"The rules of {self.title}.\n\n{self.notices}".strip()

    @property
    def definitions(self) -> tuple[Definition, ...]:
        return (*self.records, *self.tables, *self.constants, *self.rules)


def walk(expr: Expr) -> Iterator[Expr]:
    """Yield the node and every node within it, in no promised order."""
    waiting = [expr]
    for node in waiting:
        yield node
        waiting += node.children


def throws_dice(expr: Expr) -> bool:
    """Return whether this very node rolls, not counting its parts or what it calls."""
    return isinstance(expr, Draw) or (isinstance(expr, Apply) and expr.operation.throws_dice)


def may_roll(expr: Expr) -> bool:
    """Return whether any part of the node rolls, or calls something that might."""
    return any(throws_dice(node) or isinstance(node, Call) for node in walk(expr))


def locals_in(expr: Expr) -> dict[str, Local]:
    """Return a node for each local name that the expression reads, by that name."""
    return {node.name: node for node in walk(expr) if isinstance(node, Local)}


def bound_names(expr: Expr) -> set[str]:
    """Return every local name that some part of the node brings in."""
    names = set()
    for node in walk(expr):
        if isinstance(node, Comprehension):
            names |= {loop.name for loop in node.loops}
        elif isinstance(node, Let | Until):
            names.add(node.name)
    return names


def with_results(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Return the node with `change` applied to the value at the end of each of its branches."""
    match expr:
        case Let():
            body = with_results(expr.body, change)
            return replace(expr, type=body.type, body=body)
        case If():
            then, otherwise = with_results(expr.then, change), with_results(expr.otherwise, change)
            return If(otherwise.type, expr.condition, then, otherwise)
    return change(expr)
