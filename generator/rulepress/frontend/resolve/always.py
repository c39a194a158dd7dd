"""Reads the `always` of a rule or a table, and warns of outcomes that can never happen."""

from dataclasses import replace
from itertools import chain

from ...diagnostics import Code, Kind, Refusal, Span, Symbol
from ...evaluate import FAILURES, Cases, Requirements
from ...ir.lowering import RESULT, lower_question
from ...language import tree, types
from ...language.builtins import throws_dice
from ...language.scope import symbols_of
from ...model import Promise, Rule, Table
from ...model.signatures import rule_signature
from ..source.nodes import Node, Scalar
from .certainty import may_roll
from .context import FAULTY, Context
from .tables.chances import MAX_CASES


def read_always(context: Context, rule: Rule, node: Node) -> Promise:
    condition = formula_about(context, rule, node, types.BOOL)
    if throws_dice(condition):
        hint = "name the roll under `let`, and use that name here"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, node.span, "a promise cannot roll dice", hint)
    return Promise(condition, node.span)


def read_row_promise(context: Context, table: Table, node: Node) -> Promise:
    """Return a condition over the cells of a table's row."""
    cells = {column.name: column.type for column in table.columns}
    scope = replace(context.scope().declaring(Kind.COLUMN, table.id, cells), row_is_implied=True)
    condition = context.formula(node, scope, types.BOOL, "a promise")
    if condition is FAULTY:
        raise Refusal
    if may_roll(context, condition):
        message = "a table's promise cannot roll dice"
        hint = "ask for their `mean(…)` or `chance(…)`"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, node.span, message, hint)
    return Promise(condition, node.span)


def formula_about(context: Context, rule: Rule, node: Node, wanted: types.Type | None) -> tree.Expr:
    """Return a formula over a rule's inputs, steps and `result`, whose fields may stand alone."""
    scope = context.scope(question_locals(rule), allows_odds=False)
    formula = context.formula(node, replace(scope, symbols=symbols_in(rule)), wanted, "a promise")
    if formula is FAULTY:
        raise Refusal
    return with_result_fields(rule, formula, node.span)


def question_locals(rule: Rule) -> dict[str, types.Type]:
    """Return the names that a formula about the rule may read."""
    return {**rule_signature(rule).fields, **rule.local_types(), RESULT: rule.type}


def symbols_in(rule: Rule) -> dict[str, Symbol]:
    """Return what each of those names is, where the rule declares it."""
    fields = (step.name for step in rule.gives if step.name not in rule.local_types())
    symbols = symbols_of(Kind.COLUMN, rule.id, fields)
    symbols |= symbols_of(Kind.INPUT, rule.id, (each.name for each in rule.inputs))
    symbols |= symbols_of(Kind.STEP, rule.id, (step.name for step in rule.lets))
    return {name: symbol for name, symbol in symbols.items() if name != RESULT}


def with_result_fields(rule: Rule, formula: tree.Expr, span: Span) -> tree.Expr:
    """Return the formula with `result.` before each field of the result that stands alone."""
    fields = rule_signature(rule).fields.keys() - rule.local_types()
    result = tree.Local(rule.type, RESULT)

    def qualified(expr: tree.Expr, free: set[str]) -> tree.Expr:
        if isinstance(expr, tree.Local) and expr.name in free:
            return tree.Field(expr.type, result, expr.name)
        if expr == result and rule.result is None:
            message = f"the result of `{rule.id}` has several values"
            hint = "pick one, as in `result.outcome`"
            raise Refusal.of(Code.WRONG_TYPE, span, message, hint)
        if isinstance(expr, tree.Field) and expr.owner == result:
            return expr
        unbound = free & tree.free_locals(expr)
        return tree.with_children(expr, lambda child: qualified(child, unbound))

    return qualified(formula, fields - {RESULT})


def warn_of_impossible_outcomes(context: Context, rule: Rule, names: list[Scalar]) -> None:
    """Warn of each outcome that no case reaches, but only if every case could be tried."""
    if not names:
        return
    context.registry.runnable(rule.id)
    calculator, unseen = context.calculator, set(names)
    formula = lower_question(rule, tree.Field(types.TEXT, tree.Local(rule.type, RESULT), "outcome"))
    needed = calculator.needed(formula)
    cases = Cases([each for each in rule.inputs if each.name in needed], context.calculator)
    if cases.unbounded or cases.count > 10 * MAX_CASES:
        return
    # The extremes show most outcomes at once, but a rule that repeats is slowest there.
    extremes = [] if rule.max_depth else cases.sample(50)
    try:
        with calculator.one_budget():
            for case in filter(Requirements(rule, calculator).allow, chain(extremes, cases)):
                odds = calculator.weigh(formula, context.env(case))
                unseen.difference_update(odds.weights)
                if not unseen or odds.cut_off:  # what was cut off may hold them
                    return
    except FAILURES:
        return
    for name in (name for name in names if name in unseen):
        message = f"`{name}` can never happen, whatever the inputs and the rolls"
        hint = "the first outcome whose `when` holds is taken: check its `when`, and those above it"
        if rule.by:
            hint = "check its range against what `by` can roll, and any `when` above it"
        context.report.warning(Code.IMPOSSIBLE_OUTCOME, name.span, message, hint)
