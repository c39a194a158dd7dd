"""Reads a rule's `always`, and notices outcomes that no input and no roll can reach."""

from itertools import chain

from ...diagnostics import Code, Refusal
from ...evaluate import FAILURES, Cases
from ...ir.lowering import RESULT, lower_question
from ...language import tree, types
from ...language.builtins import throws_dice
from ...model import Promise, Rule
from ...model.signatures import rule_signature
from ..source.nodes import Node, Scalar
from .context import FAULTY, Context
from .tables.chances import MAX_CASES
from .values import items_of


def read_promises(context: Context, rule: Rule, written: Node | None) -> tuple[Promise, ...]:
    promises = []
    for node in [] if written is None else items_of(written):
        with context.report.catching():
            condition = question_about(context, rule, node, types.BOOL)
            if throws_dice(condition):
                hint = "name the roll under `let`, and use that name here"
                raise Refusal.of(
                    Code.CANNOT_ROLL_HERE, node.span, "a promise cannot roll dice", hint
                )
            promises.append(Promise(condition, node.span))
    return tuple(promises)


def question_about(
    context: Context, rule: Rule, node: Node, wanted: types.Type | None
) -> tree.Expr:
    """A formula over a rule's inputs, steps and `result`. A field may go without its `result.`."""
    own = rule.local_types()
    fields = {name: type for name, type in rule_signature(rule).fields.items() if name not in own}
    scope = context.scope({**fields, **own, RESULT: rule.type}, allows_odds=False)
    formula = context.formula(node, scope, wanted, "a promise")
    if formula is FAULTY:
        raise Refusal
    result = tree.Local(rule.type, RESULT)

    def spelt_out(expr: tree.Expr, free: set[str]) -> tree.Expr:
        if isinstance(expr, tree.Local) and expr.name in free:
            return tree.Field(expr.type, result, expr.name)
        if expr == result and rule.result is None:
            message = f"the result of `{rule.id}` has several values"
            raise Refusal.of(
                Code.WRONG_TYPE, node.span, message, "pick one, as in `result.outcome`"
            )
        if isinstance(expr, tree.Field) and expr.owner == result:
            return expr
        return tree.with_children(
            expr, lambda child: spelt_out(child, free & tree.free_locals(expr))
        )

    return spelt_out(formula, {*fields} - {RESULT})


def warn_of_impossible_outcomes(context: Context, rule: Rule, names: list[Scalar]) -> None:
    """It warns only when it has tried every case, so an unbounded input leaves it silent."""
    if not names:
        return
    context.registry.runnable(rule.id)
    calculator, unseen = context.registry.calculator, set(names)
    formula = lower_question(rule, tree.Field(types.TEXT, tree.Local(rule.type, RESULT), "outcome"))
    needed = calculator.needed(formula)
    cases = Cases([each for each in rule.inputs if each.name in needed], context.table)
    if cases.unbounded or cases.count > 10 * MAX_CASES:
        return
    try:
        with calculator.one_budget():
            for case in chain(cases.sample(50), cases):
                odds = calculator.weigh(formula, context.env(case))
                unseen.difference_update(odds.weights)
                if not unseen or odds.cut_off:  # what was cut off may hold them
                    return
    except FAILURES:
        return
    for name in (name for name in names if name in unseen):
        message = f"`{name}` can never happen, whatever the inputs and the rolls"
        hint = "the first outcome whose `when` holds is taken: check its `when`, and those above it"
        context.report.warning(Code.IMPOSSIBLE_OUTCOME, name.span, message, hint)
