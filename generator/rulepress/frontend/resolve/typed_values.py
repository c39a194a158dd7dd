"""Traces a value that a card prints back to where it was typed, for a warning to point at."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias, cast

from ...diagnostics import Span
from ...language import tree
from ...model import RowRef
from ..source.nodes import Node, Sequence

# What each local name stands for: a row's cells, or one item of a list.
Typed: TypeAlias = Mapping[str, Mapping[str, Node] | Node]


class TypedRow(NamedTuple):
    """A note of a row's cells as they were typed."""

    row: RowRef
    cells: Mapping[str, Node]


class Turn(NamedTuple):
    """One turn of a card's loop, in which `name` is the item `at` of the list."""

    name: str
    items: tree.Expr
    at: int


class Printed(NamedTuple):
    """A formula that a card prints, with the turn of each loop around it."""

    formula: tree.Expr
    turns: tuple[Turn, ...]

    def place_in(self, cells: Mapping[str, Node]) -> Span | None:
        """Return the place of the first typed value that it reads of a row, if it reads one."""
        typed: Typed = {"row": cells}
        for turn in self.turns:
            typed = _with_item(typed, *turn)
        found = (_node_of(each, typed) for each in tree.walk(self.formula))
        return next((each.span for each in found if isinstance(each, Node)), None)


def _with_item(typed: Typed, name: str, items: tree.Expr, at: int) -> Typed:
    listed = _node_of(items, typed)
    if isinstance(listed, Sequence) and at < len(listed):
        return {**typed, name: listed[at]}
    return typed if listed is None else {**typed, name: listed}


def _node_of(formula: tree.Expr, typed: Typed) -> Mapping[str, Node] | Node | None:
    match formula:
        case tree.Local(_, name):
            return typed.get(name)
        case tree.Convert(_, inner):
            return _node_of(inner, typed)
        case tree.Field(_, of, name):
            owner = _node_of(of, typed)
            if isinstance(owner, Mapping):
                return cast(Mapping[str, Node], owner).get(name)
            return owner  # a record that is written in order, or the name of another row
    return None
