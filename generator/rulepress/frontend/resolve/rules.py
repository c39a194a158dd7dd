"""Resolves a rule: its inputs, steps, outcomes and fields."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ...diagnostics import Code, Kind, Refusal, Report, Symbol, did_you_mean
from ...language import syntax, tree, types
from ...language.conversions import Checked, unify
from ...language.narrowing import assuming
from ...language.scope import Scope
from ...model import TOTAL, Outcome, Rule, Step
from ...model.display import title_of
from ...model.signatures import rule_signature
from ..source.nodes import Node, Scalar
from ..source.shapes import OutcomeShape, RuleShape
from .context import FAULTY, Context, parse_node
from .former_names import former_part_names
from .moves import read_choose, with_range
from .names import check_name
from .registry import Resolution
from .requirements import read_requirements
from .slots import read_facts, read_inputs
from .values import read_int

MAX_DEPTH = 200
MAX_PARTS = 500


def resolve_rule(context: Context, id: Scalar, shape: RuleShape, state: Resolution) -> Rule:
    _check_keys(id, shape)
    rule = Rule(
        id=str(id),
        title="",
        type=types.RecordType(str(id), is_result=True) if shape.result is None else types.UNKNOWN,
        inputs=read_inputs(context, shape.inputs),
        facts=read_facts(context, shape.facts),
        gives=tuple(Step(str(name), types.UNKNOWN, FAULTY) for name in shape.gives),
        outcomes=tuple(Outcome(str(name), "") for name in shape.outcomes),
    )
    # What the rule sees of itself, should it call itself.
    state.signature = state.signature or rule_signature(rule)
    if (depth := shape.max_depth) is not None:
        limit = context.attempt(lambda: read_int(depth, types.IntType(1, MAX_DEPTH)), 1)
        rule = replace(rule, max_depth=limit)
    for name in shape.facts:
        check_name(name, context.report, taken=shape.inputs)
    if len(parts := [*shape.let, *shape.gives, *shape.outcomes]) > MAX_PARTS:
        message = f"a rule may have at most {MAX_PARTS} `let` names, fields and outcomes"
        raise Refusal.of(Code.LIMIT, parts[MAX_PARTS].span, message, "split it into several rules")
    scope = context.scope({each.name: each.type for each in rule.facts}, allows_odds=False)
    scope = scope.declaring(Kind.INPUT, rule.id, {each.name: each.type for each in rule.inputs})
    context = context.with_slots((*rule.facts, *rule.inputs))
    requirements, scope = read_requirements(context, shape, scope)
    rule = replace(rule, requirements=requirements)
    lets, scope = _steps(context, rule.id, shape, scope)
    context = context.with_steps(lets)
    if shape.result is not None:
        result = context.formula(shape.result, scope)
        rule = replace(rule, lets=tuple(lets), result=result, type=result.type)
    else:
        rule = _with_record(context, replace(rule, lets=tuple(lets)), shape, scope)
    state.signature = rule_signature(rule)
    if rule.type == types.UNKNOWN and state.is_recursive and not state.report.failures:
        message = f"`{id}` calls itself whatever happens, so it never has a result"
        hint = "give it a way to stop: `0 if … else …`"
        context.report.error(Code.CYCLE, id.span, message, hint)
    return rule


def _steps(context: Context, id: str, shape: RuleShape, scope: Scope) -> tuple[list[Step], Scope]:
    """Return the steps and their scope. `by` comes last, or before the first that reads `total`."""
    written, steps = list(shape.let.items()), []
    if shape.by is not None:
        for name in (*shape.facts, *shape.inputs, *shape.let):
            if name == TOTAL:
                message = f"`{TOTAL}` is the name of what `by` rolls"
                raise Refusal.of(Code.REPEATED_ID, name.span, message, "give this another name")
        readers = (at for at, (_, node) in enumerate(written) if _reads_total(node))
        written.insert(next(readers, len(written)), (Scalar(TOTAL, shape.by.span), shape.by))
    for name, node in written:
        check_name(name, context.report, taken=scope.locals)
        if node is shape.by:
            formula = context.formula(node, scope, types.INT, "`by`")
        else:
            formula = context.formula(node, scope)
        steps.append(Step(str(name), formula.type, formula))
        scope = scope.declaring(Kind.STEP, id, {str(name): formula.type})
        context = context.with_steps(steps[-1:])
    return steps, scope


def _reads_total(node: Node) -> bool:
    with suppress(Refusal):  # it is reported when the step is checked
        return TOTAL in syntax.names_in(parse_node(node))
    return False


def _check_keys(id: Scalar, shape: RuleShape) -> None:
    ranges = [each.range for each in shape.outcomes.values() if each.range is not None]
    if ranges and shape.by is None:
        if not shape.is_complete:
            raise Refusal
        message = f"`{id}` has ranges, but no roll for them to divide"
        raise Refusal.of(Code.MISSING_KEY, ranges[0].span, message, "add one, as in `by: 2d6`")
    makes_record = bool(shape.gives or shape.outcomes)
    if shape.result is not None and makes_record:
        message = f"`{id}` has a `result`, so it cannot have `gives` or `outcomes` too"
        hint = "move the result under `gives`, with a name of its own"
        raise Refusal.of(Code.CONFLICTING_KEYS, shape.result.span, message, hint)
    if shape.result is None and not makes_record and shape.is_complete:
        hint = "add `result`, `gives` or `outcomes`; for words alone, move it under `terms`"
        raise Refusal.of(Code.MISSING_KEY, id.span, f"`{id}` has no result", hint)


def _with_record(context: Context, rule: Rule, shape: RuleShape, scope: Scope) -> Rule:
    """Return the rule with its outcomes and fields. A field may read earlier, unshadowed ones."""
    outcomes, scopes = _outcomes(context, shape, scope)
    gives, earlier = [], dict[str, types.Type]()
    for name, default in shape.gives.items():
        check_name(name, context.report, taken=["outcome"] if outcomes else [])
        written = {
            at: (outcome.gives[name], scopes[at])
            for at, outcome in enumerate(shape.outcomes.values())
            if name in outcome.gives
        }
        places = [(default, scope), *written.values()]
        places = [(node, at.declaring(Kind.COLUMN, rule.id, earlier)) for node, at in places]
        type, (usual, *others) = _field(context, name, places)
        gives.append(Step(str(name), type, usual))
        for at, formula in zip(written, others, strict=True):
            outcomes[at] = replace(outcomes[at], gives={**outcomes[at].gives, str(name): formula})
        if name not in scope.locals and name not in context.registry.written:
            earlier[str(name)] = type
    for name in (name for each in shape.outcomes.values() for name in each.gives):
        context.report.use(Symbol(Kind.COLUMN, str(name), rule.id), name.span)
    rule = replace(rule, gives=tuple(gives), outcomes=tuple(outcomes))
    _warn_of_shadowed_fields(context.report, rule, shape)
    return rule


def _warn_of_shadowed_fields(report: Report, rule: Rule, shape: RuleShape) -> None:
    """Warn where a formula seems to read a field, but reads something else of that name."""
    kinds = {
        **{id: "constant" for formula in rule.formulas() for id in _constants_in(formula)},
        **{fact.name: "fact" for fact in rule.facts},
        **{each.name: "input" for each in rule.inputs},
        **{step.name: "`let`" for step in rule.lets},
    }
    # A field that only passes its namesake on has the same value, so nothing is misread.
    shadowed = [s.name for s in rule.gives if s.name in kinds and not _is_name(s.formula, s.name)]
    readers: list[tuple[Node, tree.Expr, list[str]]] = []
    for outcome, written in zip(rule.outcomes, shape.outcomes.values(), strict=True):
        if outcome.when and written.when is not None:
            readers.append((written.when, outcome.when, shadowed))
    for at, (step, (key, node)) in enumerate(zip(rule.gives, shape.gives.items(), strict=True)):
        earlier = [each.name for each in rule.gives[:at] if each.name in shadowed]
        readers.append((node, step.formula, earlier))
        for outcome, written in zip(rule.outcomes, shape.outcomes.values(), strict=True):
            if step.name in outcome.gives:
                readers.append((written.gives[key], outcome.gives[step.name], earlier))
    for node, formula, names in readers:
        for name in sorted((tree.free_locals(formula) | _constants_in(formula)) & {*names}):
            message = f"`{name}` here is the {kinds[name]}, not the field `{name}` under `gives`"
            hint = f"to use the new value, name it under `let`; otherwise rename the {kinds[name]}"
            report.warning(Code.SHADOWED_NAME, node.span, message, hint)


def _constants_in(formula: tree.Expr) -> set[str]:
    return {node.id for node in tree.walk(formula) if isinstance(node, tree.ConstantValue)}


def _is_name(formula: tree.Expr, name: str) -> bool:
    if isinstance(formula, tree.Convert | tree.Roll):
        return _is_name(tree.children(formula)[0], name)
    if isinstance(formula, tree.ConstantValue):
        return formula.id == name
    return isinstance(formula, tree.Local) and formula.name == name


def _field(
    context: Context, name: str, places: list[tuple[Node, Scope]]
) -> tuple[types.Type, list[tree.Expr]]:
    """Return a field's type, and its formula from each place that gives one."""
    values = [Checked(context.formula(node, scope), node.span) for node, scope in places]
    with context.report.catching():
        return unify(values, f"the values of `{name}`")
    return types.UNKNOWN, [FAULTY] * len(values)


def _outcomes(
    context: Context, shape: RuleShape, scope: Scope
) -> tuple[list[Outcome], list[Scope]]:
    """Return the outcomes, and the scope in which each applies."""
    outcomes, scopes, former = list[Outcome](), [], former_part_names(context, shape.outcomes)
    for name, outcome in shape.outcomes.items():
        _check_outcome(context.report, name, outcome, shape)
        node = outcome.when
        when = None if node is None else context.formula(node, scope, types.BOOL, "`when`")
        made = Outcome(str(name), context.words(outcome.title, title_of(name)), when)
        with context.report.catching():
            if outcome.range is not None:
                made = with_range(made, outcome.range, len(outcomes) + 1 == len(shape.outcomes))
            made = replace(made, choose=read_choose(outcome, shape))
        outcomes.append(replace(made, formerly=former[name]))
        scopes.append(assuming(scope, when, True) if when else scope)
        scope = assuming(scope, when, False) if when else scope
    return outcomes, scopes


def _check_outcome(report: Report, name: Scalar, outcome: OutcomeShape, rule: RuleShape) -> None:
    is_last = name == list(rule.outcomes)[-1]
    above = takewhile(lambda each: each is not outcome, rule.outcomes.values())
    if outcome.when is not None and outcome.range is not None:
        message = f"`{name}` has a `range`, so it cannot have a `when` too"
        hint = f"remove the `range`, and test `{TOTAL}` in the `when`"
        report.error(Code.CONFLICTING_KEYS, outcome.when.span, message, hint)
    elif outcome.when is not None and any(e.range is not None and e.when is None for e in above):
        message = f"`{name}` has a `when`, so it must stand before the outcomes with a `range`"
        report.error(Code.OUTCOME_ORDER, outcome.when.span, message, "move it above them")
    elif outcome.when is not None and is_last:
        message = f"`{name}` is the last outcome, so it takes all that is left and has no `when`"
        hint = "remove this `when`, or add an outcome without one below"
        report.error(Code.OUTCOME_ORDER, outcome.when.span, message, hint)
    elif outcome.when is None and outcome.range is None and not is_last and outcome.is_complete:
        key = "`when`" if rule.by is None else "`range`"
        message = f"`{name}` has no {key}, so the outcomes after it could never happen"
        report.error(Code.OUTCOME_ORDER, name.span, message, f"add a {key}, or move it to the end")
    for field in outcome.gives:
        if field not in rule.gives and rule.is_complete:
            hint = did_you_mean(field, rule.gives, "give it a default in the rule's own `gives`")
            report.error(Code.UNKNOWN_KEY, field.span, f"the rule gives no `{field}`", hint)
