"""Tells a formula that is certain from one that may roll dice, or that asks for odds."""

from ...diagnostics import Code, Refusal, Span
from ...language import tree
from ...language.builtins import operation_of
from ...language.scope import RecordSignature
from ...model import Rule, Table
from .context import Context


def may_roll(context: Context, formula: tree.Expr) -> bool:
    """Return whether it may roll outside `mean` and `chance`, or call something that does."""
    waiting, called = [formula], set[str]()
    for node in waiting:
        match node:
            case tree.Odds():
                continue
            case tree.Roll():
                return True
            case tree.Function() if operation_of(node).throws_dice:
                return True
            case tree.Call(_, id) if id not in called:
                called.add(id)
                if isinstance(callee := context.registry.runnable(id), Rule | Table):
                    waiting += callee.formulas()
        waiting += tree.children(node)
    return False


def asks_odds(context: Context, formula: tree.Expr) -> bool:
    """Return whether it has a `mean` or a `chance`, or makes a record that has one."""
    for node in tree.walk(formula):
        called = (
            context.registry.resolve(node.id).signature if isinstance(node, tree.Call) else None
        )
        if isinstance(node, tree.Odds) or (isinstance(called, RecordSignature) and called.weighed):
            return True
    return False


def without_odds(formula: tree.Expr) -> tree.Expr:
    """Return the formula without its `mean` and `chance`, whose dice are weighed and not rolled."""
    if isinstance(formula, tree.Odds):
        return tree.Literal(formula.type, None)
    return tree.with_children(formula, without_odds)


def check_in_generator(context: Context, formula: tree.Expr, span: Span) -> None:
    """Refuse a card's formula that asks for odds, or that throws dice which no reader can lock."""
    if asks_odds(context, formula):
        message = "odds are worked out when the book is built, so they cannot follow a roll"
        hint = "give the table a column with this `mean` or `chance`, and print that"
        raise Refusal.of(Code.ODDS_IN_RULE, span, message, hint)
    if may_roll(context, formula):
        message = "this rolls dice, but a card only lays out what its rule has rolled"
        hint = "give the roll a name under the rule's `gives`, and read it from `result`"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, span, message, hint)
