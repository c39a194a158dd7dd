"""Tells a formula that is certain from one that may roll dice."""

from ...language import tree
from ...language.builtins import operation_of
from ...model import Rule, Table
from .context import Context


def may_roll(context: Context, formula: tree.Expr, called: set[str]) -> bool:
    """Return whether it may roll outside `mean` and `chance`, or call something that does."""
    match formula:
        case tree.Odds():
            return False
        case tree.Call(_, id) if id not in called:
            called.add(id)
            callee = context.registry.runnable(id)
            if isinstance(callee, Rule | Table) and any(
                may_roll(context, each, called) for each in callee.formulas()
            ):
                return True
        case tree.Roll():
            return True
        case tree.Function() if operation_of(formula).throws_dice:
            return True
    return any(may_roll(context, each, called) for each in tree.children(formula))
