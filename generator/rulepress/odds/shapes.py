"""Rewrites rules and formulas into shapes that have the same odds and are cheap to weigh."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..book import Outcome, Rule, Step
from ..formula import tree
from ..formula.tree import Expr, Let
from ..formula.types import INT, TEXT, UNKNOWN, ListType
from ..runtime.unrolled import Term

# Functions that give the same for a list in any order, and those of them that add up its items.
ORDER_BLIND = frozenset({"sum", "count", "len", "any", "all", "min", "max"})
ADDING = frozenset({"sum", "count", "len"})

# A long chain of `let` is cut into stretches, since a deep formula is slow to plan.
_DEEPEST_REPLACEMENT = 8


@dataclass(frozen=True)
class MakeRecord(Expr):
    rule: str
    values: tuple[Expr, ...]


@dataclass(frozen=True)
class Exit:
    """A part that rolls, and the names from the formula above it that it reads."""

    rest: Expr
    names: tuple[str, ...]


@dataclass(frozen=True)
class DieShare:
    """What each die of `term` adds to a total, by the `face` that it shows."""

    term: Term
    face: str
    share: Expr


def rule_formula(rule: Rule, field: str | None = None) -> Expr:
    """The rule as one formula, which gives its result or only one `field` of it."""
    return _with_lets(rule.steps(), rule.result or _by_outcome(rule, field))


def up_to_rolls(
    expr: Expr, rolls: Callable[[Expr], bool], bound: frozenset[str], exits: list[Exit]
) -> Expr:
    """What can be worked out before any more dice fall. The rest is added to `exits`.

    The formula gives `(number of an exit, *its names' values)`, or `(None, result)`.
    """
    if not rolls(expr):
        return tree.Tuple(UNKNOWN, (tree.Literal(INT, None), expr))
    if isinstance(expr, Let) and not rolls(expr.value):
        return replace(expr, body=up_to_rolls(expr.body, rolls, bound | {expr.name}, exits))
    if isinstance(expr, tree.Conditional) and not rolls(expr.condition):
        then = up_to_rolls(expr.then, rolls, bound, exits)
        return replace(expr, then=then, otherwise=up_to_rolls(expr.otherwise, rolls, bound, exits))
    read = {node.name: node for node in tree.walk(expr) if isinstance(node, tree.Local)}
    names = sorted(bound & tree.free_locals(expr))
    exits.append(Exit(expr, tuple(names)))
    return tree.Tuple(UNKNOWN, (tree.Literal(INT, len(exits) - 1), *(read[n] for n in names)))


def as_branches(expr: Expr) -> Expr | None:
    """`and`, `or` and a chain of comparisons, as the branches that they are."""
    match expr:
        case tree.Binary(type, "and", left, right):
            return tree.Conditional(type, left, right, tree.Literal(type, False))
        case tree.Binary(type, "or", left, right):
            return tree.Conditional(type, left, tree.Literal(type, True), right)
        case tree.Compare(type, (first, *rest), (left, middle, *others)) if rest:
            start, held = (
                tree.Local(e.type, f"{n} {len(rest)}")
                for e, n in ((left, "left"), (middle, "middle"))
            )
            later = tree.Compare(type, (*rest,), (held, *others))
            both = tree.Binary(type, "and", tree.Compare(type, (first,), (start, held)), later)
            return _with_lets(
                [Step(start.name, left.type, left), Step(held.name, middle.type, middle)], both
            )
    return None


def tallies(expr: Expr, name: str) -> Iterator[tree.Function | None]:
    """Each reading of the list `name`: a summary that takes its items one by one, or else None."""
    if isinstance(expr, tree.Function) and _is_tally(expr, name):
        yield expr
    elif isinstance(expr, tree.Local | tree.Comprehension):
        if name in tree.free_locals(expr):
            yield None
    else:
        for child in tree.children(expr):
            yield from tallies(child, name)


def _is_tally(call: tree.Function, name: str) -> bool:
    items, *others = call.arguments
    if isinstance(items, tree.Comprehension) and len(items.loops) == 1:
        others += filter(None, [items.loops[0].condition, items.element])
        items = items.loops[0].source
    takes_one_list = call.name in ORDER_BLIND and len(call.arguments) == 1
    return (
        (takes_one_list or call.name in ("highest", "lowest"))
        and isinstance(items, tree.Local)
        and items.name == name
        and not any(name in tree.free_locals(other) for other in others)
    )


def without_list(call: tree.Function) -> Expr | None:
    """A formula with the same odds as `call` that needs fewer lists, or none."""
    match call.name, call.arguments:
        case "sum", (tree.List(_, (only,)),):
            return only
        case "sum", (tree.Function(_, "pool", (tree.Throw() as throw,)),):
            return tree.Roll(call.type, throw)
        case "sum", (tree.Function(_, "highest" | "lowest") as chosen,):
            kept = without_list(chosen)
            return kept and replace(call, arguments=(kept,))
        case "highest" | "lowest", (pool, tree.Literal(_, int(count))) if count >= 0:
            return _keeping(pool, f"k{call.name[0]}", count)
        case "max" | "min", (tree.Function() as pool,):
            kept = _keeping(pool, "kh" if call.name == "max" else "kl", 1)
            return kept and replace(call, arguments=(kept,))
        case function, (tree.Comprehension() as each,) if function in ORDER_BLIND:
            source = each.loops[0].source
            if isinstance(source, tree.Function) and source.name == "pool":
                return _die_by_die(call, each, source) or _pool_named(call, each, source)
    return None


def share_of_each_die(call: tree.Function) -> DieShare | None:
    """Counting successes, the commonest use of a pool, needs no list at all."""
    match call.name, call.arguments:
        case "count" | "sum", (tree.Comprehension(_, (loop,), share),) if not loop.condition:
            if (throw := _plain_throw(loop.source)) and throw.term.count:
                return DieShare(throw.term, loop.name, share)
    return None


def _plain_throw(pool: Expr) -> tree.Throw | None:
    """That of a pool of a fixed size, in which every die is kept and none explodes."""
    match pool:
        case tree.Function(_, "pool", (tree.Throw(_, term, None, None) as throw,)):
            return None if term.selection or term.explodes else throw
    return None


def _keeping(pool: Expr, how: str, count: int) -> Expr | None:
    match pool:
        case tree.Function(_, "pool", (tree.Throw() as throw,)) if not throw.term.selection:
            term = replace(throw.term, selection=(how, count))
            return replace(pool, arguments=(replace(throw, term=term),))
    return None


def _die_by_die(call: tree.Function, each: tree.Comprehension, pool: tree.Function) -> Expr | None:
    """In a plain pool, each die adds its share on its own."""
    if not (throw := _plain_throw(pool)):
        return None
    face = tree.List(pool.type, (tree.Roll(INT, replace(throw, term=throw.term.sized(1))),))
    dice = tree.Function(pool.type, "range", (tree.Literal(INT, throw.term.count),))
    loops = (tree.Loop(INT, "the die", dice), *_with_source(each, face).loops)
    return replace(call, arguments=(replace(each, loops=loops),))


def _pool_named(call: tree.Function, each: tree.Comprehension, pool: tree.Function) -> Expr:
    held = tree.Local(pool.type, "the pool")
    return Let(call.type, held.name, pool, replace(call, arguments=(_with_source(each, held),)))


def one_turn(items: tree.Comprehension) -> Expr:
    """The list that one item of the first loop adds."""
    loop, *inner = items.loops
    added: Expr = tree.List(items.type, (items.element,))
    if inner:
        added = tree.Comprehension(items.type, tuple(inner), items.element)
    nothing = tree.List(ListType(UNKNOWN), ())
    return tree.Conditional(items.type, loop.condition, added, nothing) if loop.condition else added


def _with_lets(steps: Sequence[Step], body: Expr) -> Expr:
    """A name that is read once is replaced by its formula, so its roll is not held as a state."""
    depths: dict[str, int] = {}  # how many replacements lie above where each name is read
    for step in reversed(steps):
        depth = depths.get(step.name, 0)
        if depth >= _DEEPEST_REPLACEMENT or _reads(body, step.name) > 1:
            body = Let(body.type, step.name, step.formula, body)
        else:
            body = _replaced(body, step.name, step.formula)
            depths |= dict.fromkeys(tree.free_locals(step.formula), depth + 1)
    return body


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
    return _with_lets(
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
    reads = 0
    for child in tree.children(expr):
        if (reads := reads + _reads(child, name)) > 1:
            break
    return reads


def _replaced(expr: Expr, name: str, formula: Expr) -> Expr:
    if isinstance(expr, tree.Local):
        return formula if expr.name == name else expr
    if isinstance(expr, Let) and _reads(expr.value, name):  # so its body does not
        return replace(expr, value=_replaced(expr.value, name, formula))
    if isinstance(expr, tree.Comprehension):
        return _with_source(expr, _replaced(expr.loops[0].source, name, formula))
    return tree.with_children(expr, lambda child: _replaced(child, name, formula))


def _with_source(each: tree.Comprehension, source: Expr) -> tree.Comprehension:
    first, *rest = each.loops
    loop = tree.Loop(first.type, first.name, source, first.condition)
    return tree.Comprehension(each.type, (loop, *rest), each.element)
