"""Rewrites a rule as one formula, in a shape that is cheap to weigh."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..book import Outcome, Rule, Step
from ..formula import tree
from ..formula.tree import Expr
from ..formula.types import TEXT

# Functions that give the same for a list in any order.
ORDER_BLIND = frozenset({"sum", "count", "any", "all", "min", "max", "len"})


@dataclass(frozen=True)
class Let(Expr):
    name: str
    value: Expr
    body: Expr


@dataclass(frozen=True)
class MakeRecord(Expr):
    rule: str
    values: tuple[Expr, ...]


def rule_formula(rule: Rule, field: str | None = None) -> Expr:
    """The rule's result, or only one `field` of it."""
    return with_lets(rule.steps(), rule.result or _by_outcome(rule, field))


def with_lets(steps: tuple[Step, ...] | list[Step], body: Expr) -> Expr:
    """A name that is read once is replaced by its formula, so its roll is not held as a state."""
    for step in reversed(steps):
        if _reads(body, step.name) > 1:
            body = Let(body.type, step.name, step.formula, body)
        else:
            body = _replaced(body, step.name, step.formula)
    return body


def needs(expr: Expr) -> set[str]:
    """`tree.free_locals`, for a formula that may hold a `Let`."""
    if isinstance(expr, Let):
        return needs(expr.value) | (needs(expr.body) - {expr.name})
    if isinstance(expr, tree.Local | tree.Comprehension):
        return tree.free_locals(expr)
    return set[str]().union(*map(needs, tree.children(expr)))


def tallies(expr: Expr, name: str) -> Iterator[tree.Comprehension | None]:
    """Each reading of the list `name`: a loop that sees one item at a time, or else None."""
    match expr:
        case tree.Function(_, "len", (tree.Local(_, read),)) if read == name:
            return
        case tree.Function(_, function, (tree.Comprehension() as each,)) if function in ORDER_BLIND:
            loop, *more = each.loops
            if not more and isinstance(loop.source, tree.Local) and loop.source.name == name:
                inside = filter(None, [loop.condition, each.element])
                yield None if any(name in tree.free_locals(part) for part in inside) else each
                return
    if isinstance(expr, tree.Local | tree.Comprehension):
        if name in tree.free_locals(expr):
            yield None
    else:
        for child in tree.children(expr):
            yield from tallies(child, name)


def without_pool(call: tree.Function) -> Expr | None:
    """A formula with the same odds as `call` that does not list every pool of faces."""
    match call.name, call.arguments:
        case "sum", (tree.Function(_, "pool", (tree.Throw() as throw,)),):
            return tree.Roll(call.type, throw)
        case "sum", (tree.Function(_, "highest" | "lowest") as chosen,):
            kept = without_pool(chosen)
            return kept and replace(call, arguments=(kept,))
        case "highest" | "lowest", (pool, tree.Literal(_, int(count))) if count >= 0:
            return _keeping(pool, f"k{call.name[0]}", count)
        case "max" | "min", (tree.Function() as pool,):
            kept = _keeping(pool, "kh" if call.name == "max" else "kl", 1)
            return kept and replace(call, arguments=(kept,))
        case function, (tree.Comprehension() as each,) if function in ORDER_BLIND:
            source = each.loops[0].source
            if isinstance(source, tree.Function) and source.name == "pool":
                held = tree.Local(source.type, "the pool")
                tally = replace(call, arguments=(_with_source(each, held),))
                return Let(call.type, held.name, source, tally)
    return None


def _keeping(pool: Expr, how: str, count: int) -> Expr | None:
    match pool:
        case tree.Function(_, "pool", (tree.Throw() as throw,)) if not throw.term.selection:
            term = replace(throw.term, selection=(how, count))
            return replace(pool, arguments=(replace(throw, term=term),))
    return None


def _by_outcome(rule: Rule, field: str | None) -> Expr:
    *earlier, last = rule.outcomes or [None]
    formula = _record(rule, last, field)
    for outcome in reversed(earlier):
        assert outcome and outcome.when
        formula = tree.Conditional(
            formula.type, outcome.when, _record(rule, outcome, field), formula
        )
    return formula


def _record(rule: Rule, outcome: Outcome | None, field: str | None) -> Expr:
    own = {each.name for each in rule.inputs} | {step.name for step in rule.steps()}
    # A field that shares its name with an input or a `let` cannot be read, so it is renamed.
    steps = [
        Step(f"{step.name} field" if step.name in own else step.name, step.type, step.formula)
        for step in rule.fields(outcome)
    ]
    values: dict[str, Expr] = {"outcome": tree.Literal(TEXT, outcome.name)} if outcome else {}
    for declared, step in zip(rule.gives, steps, strict=True):
        values[declared.name] = tree.Local(step.type, step.name)
    return with_lets(
        steps, values[field] if field else MakeRecord(rule.type, rule.id, (*values.values(),))
    )


def _reads(expr: Expr, name: str) -> int:
    """How often one run may read `name`: 2 stands for any more than once."""
    match expr:
        case tree.Local():
            return expr.name == name
        case tree.Conditional(_, condition, then, otherwise):
            return _reads(condition, name) + max(_reads(then, name), _reads(otherwise, name))
        case tree.Comprehension():
            repeated = _with_source(expr, tree.Literal(TEXT, None))
            return 2 if name in tree.free_locals(repeated) else _reads(expr.loops[0].source, name)
    return sum(_reads(child, name) for child in tree.children(expr))


def _replaced(expr: Expr, name: str, formula: Expr) -> Expr:
    if isinstance(expr, tree.Local):
        return formula if expr.name == name else expr
    if isinstance(expr, tree.Comprehension):
        return _with_source(expr, _replaced(expr.loops[0].source, name, formula))
    return tree.with_children(expr, lambda child: _replaced(child, name, formula))


def _with_source(each: tree.Comprehension, source: Expr) -> tree.Comprehension:
    first, *rest = each.loops
    loop = tree.Loop(first.type, first.name, source, first.condition)
    return tree.Comprehension(each.type, (loop, *rest), each.element)
