"""A formula as it was written: places, and no types yet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from ..diagnostics import Span
from ..runtime.dice_values import DiceTerm


@dataclass(frozen=True)
class Node:
    span: Span


@dataclass(frozen=True)
class Literal(Node):
    value: int | Fraction | str | bool | None


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Throw(Node):
    """Dice. `count` and `sides`, where given, replace those of `term`."""

    term: DiceTerm
    count: Expr | None
    sides: Expr | None


@dataclass(frozen=True)
class List(Node):
    items: tuple[Expr, ...]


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
class Attribute(Node):
    owner: Expr
    name: str
    name_span: Span


@dataclass(frozen=True)
class Subscript(Node):
    owner: Expr
    index: Expr


@dataclass(frozen=True)
class Argument(Node):
    keyword: str | None
    value: Expr


@dataclass(frozen=True)
class Call(Node):
    callee: Name
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Loop(Node):
    name: str
    source: Expr
    condition: Expr | None


@dataclass(frozen=True)
class Comprehension(Node):
    element: Expr
    loops: tuple[Loop, ...]


Expr: TypeAlias = (
    Literal
    | Name
    | Throw
    | List
    | Unary
    | Binary
    | Compare
    | Conditional
    | Attribute
    | Subscript
    | Call
    | Comprehension
)


def as_name(node: Node) -> Name | None:
    """Return the node as one name, if it is one. That may be a used book's, as `srd.spells` is."""
    match node:
        case Attribute(span, Name(_, book), name):
            return Name(span, f"{book}.{name}")
    return node if isinstance(node, Name) else None


def children(node: Node) -> Iterator[Node]:
    for value in vars(node).values():
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Node):
                yield item


def levels(root: Node) -> Iterator[list[Node]]:
    """Yield the tree one depth at a time. This does not recurse, so any depth is safe."""
    level = [root]
    while level:
        yield level
        level = [child for node in level for child in children(node)]


def names_in(root: Node) -> set[str]:
    """Return every name that the formula mentions, apart from its loops' own."""
    nodes = [node for level in levels(root) for node in level]
    own = {node.name for node in nodes if isinstance(node, Loop)}
    return {node.name for node in nodes if isinstance(node, Name)} - own


def values_read(node: Node) -> set[str]:
    """Return the names whose values the formula may read. `row.cost` counts as `cost`."""
    match node:
        case Name(_, name) | Attribute(_, Name(_, "row"), name):
            return {name}
        case Call(_, _, arguments):
            return set[str]().union(*map(values_read, arguments))
        case Comprehension(_, _, loops):
            inside = set[str]().union(*map(values_read, children(node)))
            return inside - {loop.name for loop in loops} | values_read(loops[0].source)
    return set[str]().union(*map(values_read, children(node)))


def words_picking_cells(node: Node) -> list[Expr]:
    """Return the `word` of each `row[word]` in the formula."""
    inner = [word for child in children(node) for word in words_picking_cells(child)]
    match node:
        case Subscript(_, Name(_, "row"), word):
            return [*inner, word]
    return inner
