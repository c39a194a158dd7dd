"""Follows which optional values a condition has shown to be there."""

from dataclasses import replace

from . import tree
from .builtins import throws_dice
from .scope import Scope


def assuming(scope: Scope, condition: tree.Expr, holds: bool) -> Scope:
    """Return the scope of a branch that is reached only when `condition` is `holds`."""
    return replace(scope, not_none=scope.not_none | _shown_present(condition, holds))


def _shown_present(condition: tree.Expr, holds: bool) -> set[tree.Expr]:
    test, joiner = ("is not none", "and") if holds else ("is none", "or")
    match condition:
        case tree.Unary(_, "not", operand):
            return _shown_present(operand, not holds)
        case tree.Unary(_, operator, operand) if operator == test:
            return set() if throws_dice(operand) else {operand}  # the next roll may give none
        case tree.Binary(_, operator, left, right) if operator == joiner:
            return _shown_present(left, holds) | _shown_present(right, holds)
    return set()
