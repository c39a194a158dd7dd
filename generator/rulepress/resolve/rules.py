"""Resolves a rule: its inputs, steps, outcomes and fields."""

from dataclasses import replace

from ..book import Definition, Outcome, Rule, Step
from ..diagnostics import Code, Refusal, did_you_mean
from ..display import title_of
from ..formula import tree, types
from ..formula.conversions import Checked, unify
from ..formula.scope import Scope
from ..signatures import rule_signature
from ..source.folder import WrittenDefinition
from ..source.nodes import Scalar
from ..source.shapes import RuleShape
from .context import FAULTY, Context
from .registry import Entry, Registry, check_name
from .slots import read_facts, read_inputs
from .values import read_int

MAX_DEPTH = 200


def resolve_rule(registry: Registry, written: WrittenDefinition, entry: Entry) -> Definition:
    context, shape, id = Context(registry, entry.report), written.shape, str(written.id)
    assert isinstance(shape, RuleShape)
    _check_keys(context, written.id, shape)
    rule = Rule(
        id=id,
        title="",
        type=types.UNKNOWN if shape.result is not None else types.RecordType(id),
        inputs=read_inputs(context, shape.inputs),
        facts=read_facts(context, shape.facts),
        gives=tuple(Step(str(name), types.UNKNOWN, FAULTY) for name in shape.gives),
        outcomes=tuple(Outcome(str(name), "") for name in shape.outcomes),
    )
    # What the rule sees of itself, should it call itself.
    entry.signature = entry.signature or rule_signature(rule)
    if (depth := shape.max_depth) is not None:
        limit = context.attempt(lambda: read_int(depth, types.IntType(1, MAX_DEPTH)), 1)
        rule = replace(rule, max_depth=limit)
    for name in shape.facts:
        check_name(name, context.report, taken=shape.inputs)
    known = {slot.name: slot.type for slot in (*rule.facts, *rule.inputs)}
    scope, lets = context.scope(known, allows_odds=False), []
    for name, node in shape.let.items():
        check_name(name, context.report, taken=scope.locals)
        formula = context.formula(node, scope)
        lets.append(Step(str(name), formula.type, formula))
        scope = scope.with_locals({str(name): formula.type})
    if shape.result is not None:
        result = context.formula(shape.result, scope)
        rule = replace(rule, lets=tuple(lets), result=result, type=result.type)
    else:
        rule = _with_record(context, replace(rule, lets=tuple(lets)), shape, scope)
    entry.signature = rule_signature(rule)
    if rule.type == types.UNKNOWN and entry.was_guessed_at and not entry.report.failures:
        message = f"`{id}` calls itself whatever happens, so it never has a result"
        hint = "give it a way to stop: `0 if … else …`"
        context.report.error(Code.CYCLE, written.id.span, message, hint)
    return rule


def _check_keys(context: Context, id: Scalar, shape: RuleShape) -> None:
    makes_record = bool(shape.gives or shape.outcomes)
    if shape.result is not None and makes_record:
        message = f"`{id}` has a `result`, so it cannot have `gives` or `outcomes` too"
        hint = "move the result under `gives`, with a name of its own"
        raise Refusal.of(Code.CONFLICTING_KEYS, shape.result.span, message, hint)
    if shape.result is None and not makes_record and shape.is_whole:
        hint = "add `result`, `gives` or `outcomes`; for words alone, move it under `terms`"
        raise Refusal.of(Code.MISSING_KEY, id.span, f"`{id}` has no result", hint)


def _with_record(context: Context, rule: Rule, shape: RuleShape, scope: Scope) -> Rule:
    outcomes, scopes = _outcomes(context, shape, scope)
    overrides: list[dict[str, tree.Expr]] = [{} for _ in outcomes]
    gives, earlier = [], dict[str, types.Type]()
    for name, default in shape.gives.items():
        check_name(name, context.report, taken=["outcome"] * bool(outcomes))
        written = [(default, scope, dict[str, tree.Expr]())] + [
            (outcome.gives[name], reached, own)
            for outcome, reached, own in zip(
                shape.outcomes.values(), scopes, overrides, strict=True
            )
            if name in outcome.gives
        ]
        values = [
            Checked(context.formula(node, reached.with_locals(earlier)), node.span)
            for node, reached, _ in written
        ]
        type: types.Type = types.UNKNOWN
        formulas: list[tree.Expr] = [FAULTY] * len(values)
        with context.report.catching():
            type, formulas = unify(values, f"the values of `{name}`")
        for (_, _, own), formula in zip(written, formulas, strict=True):
            own[str(name)] = formula
        gives.append(Step(str(name), type, formulas[0]))
        if name not in scope.locals and name not in context.registry.written:
            earlier[str(name)] = type
    filled = (replace(each, gives=own) for each, own in zip(outcomes, overrides, strict=True))
    return replace(rule, gives=tuple(gives), outcomes=tuple(filled))


def _outcomes(
    context: Context, shape: RuleShape, scope: Scope
) -> tuple[list[Outcome], list[Scope]]:
    """The outcomes, each with the scope in which it applies."""
    outcomes, scopes = [], []
    for number, (name, outcome) in enumerate(shape.outcomes.items(), 1):
        is_last = number == len(shape.outcomes)
        when = None
        if outcome.when is not None:
            when = context.formula(outcome.when, scope, types.BOOL, "`when`")
        if outcome.when is not None and is_last:
            message = (
                f"`{name}` is the last outcome, so it takes all that is left and has no `when`"
            )
            hint = "remove this `when`, or add an outcome without one below"
            context.report.error(Code.OUTCOME_ORDER, outcome.when.span, message, hint)
        elif outcome.when is None and not is_last and outcome.is_whole:
            message = f"`{name}` has no `when`, so the outcomes after it could never happen"
            hint = "add a `when`, or move it to the end"
            context.report.error(Code.OUTCOME_ORDER, name.span, message, hint)
        for field in outcome.gives:
            if field not in shape.gives and shape.is_whole:
                declare = (
                    f"give it a default in the rule's own `gives`: `gives: {{{{{field}: 0}}}}`"
                )
                hint = did_you_mean(field, shape.gives, declare)
                context.report.error(
                    Code.UNKNOWN_KEY, field.span, f"the rule gives no `{field}`", hint
                )
        outcomes.append(Outcome(str(name), context.words(outcome.title, title_of(name)), when))
        scopes.append(scope.assuming(when, True) if when else scope)
        scope = scope.assuming(when, False) if when else scope
    return outcomes, scopes
