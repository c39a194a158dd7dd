"""Reads what a rule's chart asks: its outcomes, or its mean, over one input."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from math import ceil

from ...diagnostics import Code, Kind, Refusal, Span, Symbol, did_you_mean, listed
from ...evaluate import Case, Cases, Requirements
from ...evaluate.cases import any_case, is_finite, values_of
from ...ir.lowering import RESULT, lower_question
from ...language import tree, types
from ...model import Chart, ChartQuestion, Input, Rule, Value
from ...model.signatures import rule_signature
from ..source import nodes
from ..source.nodes import Node
from ..source.shapes import ChartShape
from .always import formula_about
from .context import Context
from .slots import read_type

MAX_BARS = 30
MAX_SERIES = 8
_MOST_TRIED = 1_000


def read_chart(context: Context, rule: Rule, node: Node) -> Chart:
    """Return the chart with its question, and with no bars yet."""
    with context.report.all_or_nothing():
        shape = ChartShape.read(node, context.report)
    over = _input_named(context, nodes.words(shape.over), rule)
    values, question = _values(context, over, shape), _question(context, rule, shape)
    context.registry.runnable(rule.id)
    requirements = Requirements(rule, context.calculator)
    # An input is held at one value if the answer needs it, or if `requires` does and it has one.
    formula = lower_question(replace(rule, requirements=()), question)
    held = {each.name for each in rule.inputs if each.name in shape.given or not each.required}
    needed = context.calculator.needed(formula) | (requirements.needed & held)
    others = [each for each in rule.inputs if each.name in needed and each is not over]
    given = _given(context, rule, shape, others)
    free = [e for e in rule.inputs if e.name in requirements.needed - {*given, over.name}]
    rest = Cases(free, context.calculator)
    values = [v for v in values if _can_be_met(requirements, given | {over.name: v}, rest)]
    if not values:
        message = f"`requires` refuses every value of `{over.name}`, so there is nothing to chart"
        hint = "hold the other inputs at values that it allows, with `given`"
        raise Refusal.of(Code.BAD_VALUE, node.span, message, hint)
    refuse_too_many_series(declared_series(question.type), node.span)
    held_case = any_case(rule.inputs, context.calculator) | given
    cases = tuple(held_case | {over.name: each} for each in values)
    with context.running(node.span):
        for case in cases:
            context.calculator.check_inputs(rule.id, context.env(case))
    return Chart(
        title=context.words(shape.title),
        over=over.name,
        given=given,
        values=tuple(map(context.first_column, values)),
        series=(),
        bars=(),
        denominations=types.denominations_in(question.type),
        question=ChartQuestion(question, cases, node.span),
    )


def _can_be_met(requirements: Requirements, case: Case, rest: Cases) -> bool:
    """Return whether the case is allowed with some values of the inputs that the chart ignores."""
    sampled = rest.sample(_MOST_TRIED if rest.count > _MOST_TRIED else 0)
    tried = chain(islice(rest, _MOST_TRIED), sampled)
    return any(requirements.allow(case | each) for each in tried)


def _given(context: Context, rule: Rule, shape: ChartShape, needed: list[Input]) -> Case:
    """Return the value at which each of the `needed` inputs is held."""
    written = {}
    for name, node in shape.given.items():
        held = _input_named(context, name, rule)
        written[held.name] = context.value(node, held.type, held.format.unit)
    if missing := [each.name for each in needed if each.required and each.name not in written]:
        hint = f"add `given: {{{missing[0]}: …}}`, or give the input a `default`"
        raise Refusal.of(Code.MISSING_KEY, shape.span, f"this chart needs {listed(missing)}", hint)
    return {each.name: written.get(each.name, each.default) for each in needed}


def _input_named(context: Context, name: nodes.Scalar, rule: Rule) -> Input:
    inputs = {each.name: each for each in rule.inputs}
    if name not in inputs:
        message = f"`{rule.id}` has no input `{name}`"
        raise Refusal.of(Code.UNKNOWN_NAME, name.span, message, did_you_mean(name, inputs))
    context.report.use(Symbol(Kind.INPUT, str(name), rule.id), name.span)
    return inputs[name]


def _values(context: Context, over: Input, shape: ChartShape) -> Sequence[Value]:
    """Return the values that get a bar each. A long range is shown at even steps."""
    if isinstance(shape.values, nodes.Sequence) and shape.values:
        return [context.value(each, over.type, over.format.unit) for each in shape.values]
    type = over.type if shape.values is None else read_type(context, shape.values)
    if types.UNKNOWN in (type, over.type):
        raise Refusal
    if not is_finite(type) or (shape.values is not None and types.join(type, over.type) is None):
        hint = "say which to show: `values: 0..10`, or a list of them"
        message = f"the values of `{over.name}` have no end"
        raise Refusal.of(Code.MISSING_KEY, shape.span, message, hint)
    values = values_of(type, context.calculator)
    if not values:
        raise Refusal.of(Code.BAD_VALUE, shape.span, "there is nothing to chart", "add some rows")
    shown = values[:: ceil(len(values) / MAX_BARS)]
    if len(shown) < len(values):
        message = (
            f"a chart has room for {MAX_BARS} bars, so this one shows only {len(shown)} "
            f"of the {len(values):,} values of `{over.name}`, at even steps"
        )
        hint = "choose them yourself with `values`: a shorter range, or a list such as `[1, 5, 10]`"
        context.report.warning(Code.LIMIT, (shape.values or shape.over).span, message, hint)
    return shown


def _question(context: Context, rule: Rule, shape: ChartShape) -> tree.Expr:
    result = tree.Local(rule.type, RESULT)
    if shape.of is not None:
        return formula_about(context, rule, shape.of, None)
    if rule.outcomes:
        return tree.Field(rule_signature(rule).fields["outcome"], result, "outcome")
    if rule.gives:
        hint = f"add `of: {rule.gives[0].name}`"
        message = "this chart must say which field it shows"
        raise Refusal.of(Code.MISSING_KEY, shape.span, message, hint)
    return result


def declared_series(type: types.Type) -> tuple[Value, ...]:
    """Return the results that the type itself lists."""
    if type == types.BOOL:
        return (True, False)
    return type.choices if isinstance(type, types.TextType) else ()


def refuse_too_many_series(series: Sequence[Value], place: Span | None) -> None:
    if len(series) > MAX_SERIES:
        message = f"a chart can tell at most {MAX_SERIES} results apart, and this has {len(series)}"
        raise Refusal.of(Code.LIMIT, place, message, "ask a narrower question with `of`")
