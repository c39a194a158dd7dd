"""Traces a value that a card prints back to where it was typed, for a warning to point at."""

from collections.abc import Mapping
from typing import TypeAlias, cast

from ...diagnostics import Span
from ...language import tree
from ..source.nodes import Node, Sequence

# What each local name stands for: a row's cells, or one item of a list.
Typed: TypeAlias = Mapping[str, Mapping[str, Node] | Node]


def place_typed(formula: tree.Expr, typed: Typed) -> Span | None:
    """Return the place of the first typed value that the formula reads, if it reads one."""
    found = (_node_of(each, typed) for each in tree.walk(formula))
    return next((each.span for each in found if isinstance(each, Node)), None)


def with_item(typed: Typed, name: str, items: tree.Expr, at: int) -> Typed:
    """Return the names inside a loop, where `name` is one item of the list."""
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
