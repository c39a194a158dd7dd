"""Checks the formulas of a generator's card that are worked out anew for each roll."""

from ...diagnostics import Code, Refusal, Span
from ...language import tree, types
from ...model import Blank, Record, ValueFormat
from .certainty import may_roll
from .context import FAULTY, Context


def blank_for(context: Context, formula: tree.Expr, format: ValueFormat, span: Span) -> Blank:
    """Return the blank that prints a formula. A row prints as its first cell does."""
    check_in_roll(context, formula, span)
    if isinstance(row := types.innermost(formula.type), types.RowType):
        format = context.table(row.table).columns[0].format
    return Blank(formula, format)


def check_in_roll(context: Context, formula: tree.Expr, span: Span) -> None:
    """Refuse a formula that asks for odds, or that throws dice which no reader could lock."""
    if formula is FAULTY:
        return
    if any(_asks_odds(context, node) for node in tree.walk(formula)):
        message = "odds are worked out when the book is built, so they cannot follow a roll"
        hint = "give the table a column with this `mean` or `chance`, and print that"
        raise Refusal.of(Code.ODDS_IN_RULE, span, message, hint)
    if may_roll(context, formula, set()):
        message = "this rolls dice, but a card only lays out what its rule has rolled"
        hint = "give the roll a name under the rule's `gives`, and read it from `result`"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, span, message, hint)


def _asks_odds(context: Context, node: tree.Expr) -> bool:
    if isinstance(node, tree.Call):
        made = context.registry.runnable(node.id)
        return isinstance(made, Record) and bool(made.weighed)
    return isinstance(node, tree.Odds)
