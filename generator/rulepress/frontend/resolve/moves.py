"""Reads what makes a rule a move: its outcomes' ranges, and the options that they choose from."""

import re
from dataclasses import replace
from functools import reduce

from ...diagnostics import Code, Refusal, plural
from ...ir import nodes as ir
from ...ir.lowering import RESULT, lower_question, lower_requirements
from ...language import tree, types
from ...model import TOTAL, Outcome, Prose, Rule
from ...runtime.ranges import Range, read_ranges
from ..source import nodes
from ..source.shapes import OutcomeShape, RuleShape
from .context import Context
from .locals import Locals
from .prose import draft_cell
from .tables.coverage import check_outcome_ranges
from .tables.row_keys import standard_ranges
from .values import items_of, read_int

_TOTAL = tree.Local(types.INT, TOTAL)
_OR_LESS = re.compile(r"(-?[0-9]+) ?[-–−]")  # `6-`, as many games print a miss


def with_range(outcome: Outcome, node: nodes.Node, is_last: bool) -> Outcome:
    """Return the outcome with its range, and with the `when` that the range stands for."""
    written = nodes.scalar(node, "a range")
    label = " ".join(written.split())
    if short := _OR_LESS.fullmatch(label):
        written = nodes.Scalar(f"{short[1]} or less", written.span)
    standard = standard_ranges(written)
    tests = map(_total_is_in, read_ranges(standard))
    when = reduce(lambda a, b: tree.Binary(types.BOOL, "or", a, b), tests)
    return replace(outcome, when=None if is_last else when, range=standard, range_label=label)


def _total_is_in(span: Range) -> tree.Expr:
    low, high = (tree.Literal(types.INT, end) for end in (span.low, span.high))
    if span.low is None:
        return tree.Compare(types.BOOL, ("<=",), (_TOTAL, high))
    if span.high is None or span.high == span.low:
        return tree.Compare(types.BOOL, (">=" if span.high is None else "==",), (_TOTAL, low))
    return tree.Compare(types.BOOL, ("<=", "<="), (low, _TOTAL, high))


def read_option(context: Context, facts: Locals, node: nodes.Node) -> Prose:
    if not (text := nodes.words(node)).strip():
        hint = "fill it in, or remove it"
        raise Refusal.of(Code.BAD_VALUE, node.span, "this option is empty", hint)
    return draft_cell(context, text, facts, rolls=False)


def read_choose(outcome: OutcomeShape, rule: RuleShape) -> int:
    """Return how many of the rule's options the outcome lets the reader choose."""
    if outcome.choose is None:
        return 0
    count, offered = read_int(outcome.choose, types.IntType(0, None)), len(items_of(rule.options))
    if count > offered and rule.is_complete:
        has = plural(offered, "option") if offered else "no `options`"
        message = f"this chooses {count}, but the rule has {has}"
        hint = "list what can be chosen under `options`, beside `outcomes`"
        raise Refusal.of(Code.BAD_VALUE, outcome.choose.span, message, hint)
    return count


def check_ranges(context: Context, rule: Rule, shape: RuleShape) -> None:
    """Report the totals that no outcome covers, and those that two do."""
    if not rule.by or shape.by is None:
        return
    context.registry.runnable(rule.id)
    pairs = zip(rule.outcomes, shape.outcomes.values(), strict=True)
    ranged = [(each, written.range.span) for each, written in pairs if written.range is not None]
    check_outcome_ranges(context, rule, _total_left_to_ranges(rule), ranged, shape.by.span)


def _total_left_to_ranges(rule: Rule) -> ir.Expr:
    """Return the total, or none where the inputs are refused or an earlier `when` holds."""
    earlier = [each for each in rule.outcomes if each.when and not each.range]
    outcomes = (*(replace(each, gives={}) for each in earlier), Outcome("", ""))
    type = types.optional(types.INT)
    name = tree.Field(types.TEXT, tree.Local(rule.type, RESULT), "outcome")
    is_left = tree.Compare(types.BOOL, ("==",), (name, tree.Literal(types.TEXT, "")))
    question = tree.Conditional(type, is_left, _TOTAL, tree.Literal(type, None))
    total = lower_question(replace(rule, requirements=(), gives=(), outcomes=outcomes), question)
    return ir.If(type, lower_requirements(rule), total, ir.Literal(type, None))
