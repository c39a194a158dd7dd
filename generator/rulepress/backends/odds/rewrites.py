"""Rewrites expressions into others that have the same odds and are cheaper to weigh.

Most go by what a function's declaration says of it. Any other function is weighed in the general
way, more slowly but no less exactly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ...ir import nodes as ir
from ...ir.operations import REFUSE, ROLL
from ...language.operations import Operation, Summary
from ...language.types import DICE, INT, UNKNOWN, ListType
from ...runtime.dice_values import DiceTerm
from .inlining import with_source


@dataclass(frozen=True)
class Exit:
    """A part that rolls, and the names from the expression above it that it reads."""

    rest: ir.Expr
    names: tuple[str, ...]


@dataclass(frozen=True)
class DieShare:
    """What each die of `term` adds to a total, by the `face` that it shows."""

    term: DiceTerm
    face: str
    share: ir.Expr


def up_to_rolls(
    expr: ir.Expr, rolls: Callable[[ir.Expr], bool], bound: frozenset[str], exits: list[Exit]
) -> ir.Expr:
    """Return what can be worked out before any more dice fall, and add the rest to `exits`.

    The expression gives `(number of an exit, *its names' values)`, or `(None, result)`.
    """
    if not rolls(expr):
        return ir.Tuple(UNKNOWN, (ir.Literal(INT, None), expr))
    if isinstance(expr, ir.Let) and not rolls(expr.value):
        return replace(expr, body=up_to_rolls(expr.body, rolls, bound | {expr.name}, exits))
    if isinstance(expr, ir.If) and not rolls(expr.condition):
        then = up_to_rolls(expr.then, rolls, bound, exits)
        return ir.If(
            UNKNOWN, expr.condition, then, up_to_rolls(expr.otherwise, rolls, bound, exits)
        )
    read, names = ir.locals_in(expr), sorted(bound & expr.free_locals)
    exits.append(Exit(expr, tuple(names)))
    return ir.Tuple(UNKNOWN, (ir.Literal(INT, len(exits) - 1), *(read[name] for name in names)))


def field_alone(body: ir.Expr, name: str) -> ir.Expr:
    """Return the body of a rule that makes a record, changed to give only one field of it."""

    def picked(record: ir.Expr) -> ir.Expr:
        if isinstance(record, ir.Apply) and record.operation is REFUSE:
            return record
        assert isinstance(record, ir.Record)
        return record.values[record.names.index(name)]

    return ir.with_results(body, picked)


def tallies(expr: ir.Expr, name: str) -> Iterator[ir.Apply | None]:
    """Yield each reading of the list `name`: a summary of its items one by one, or else None."""
    if isinstance(expr, ir.Apply) and _is_tally(expr, name):
        yield expr
    elif isinstance(expr, ir.Local | ir.Comprehension):
        if name in expr.free_locals:
            yield None
    else:
        for child in expr.children:
            yield from tallies(child, name)


def _is_tally(call: ir.Apply, name: str) -> bool:
    items, *others = call.arguments
    if isinstance(items, ir.Comprehension) and len(items.loops) == 1:
        items, *others = *items.children, *others
    return (
        (bool(call.operation.summary) or bool(call.operation.selection))
        and isinstance(items, ir.Local)
        and items.name == name
        and not any(name in other.free_locals for other in others)
    )


def share_in(tally: ir.Apply) -> ir.Expr:
    """Return all that a tally can tell of a list of one item or none: its share, or that list."""
    return tally if tally.operation.summary is Summary.ADDS else tally.arguments[0]


def pooled_dice(expr: ir.Expr) -> ir.Expr | None:
    """Return the dice of `pool(dice)`, and None for any other expression."""
    match expr:
        case ir.Apply(_, Operation("pool"), (dice,)):
            return dice
    return None


def without_list(call: ir.Apply) -> ir.Expr | None:
    """Return an expression with the same odds as `call` that needs fewer lists, if there is one."""
    match call.operation, call.arguments:
        case Operation("sum"), (ir.List(_, (only,)),):
            return only
        case Operation("sum"), (pool,) if isinstance(throw := pooled_dice(pool), ir.Throw):
            return ir.Apply(call.type, ROLL, (throw,), quote=call.quote)
        case Operation("sum"), (ir.Apply(_, Operation(selection=str())) as chosen,):
            kept = without_list(chosen)
            return kept and replace(call, arguments=(kept,))
        case Operation(selection=str(how)), (pool, ir.Literal(_, int(count))) if count >= 0:
            return _keeping(pool, how, count)
        case Operation(summary=Summary.GREATEST | Summary.LEAST as end), (ir.Apply() as pool,):
            kept = _keeping(pool, "kh" if end is Summary.GREATEST else "kl", 1)
            return kept and replace(call, arguments=(kept,))
        case _, (ir.Comprehension(_, (loop, *_)) as each,) if call.operation.summary:
            if pooled_dice(loop.source):
                return _die_by_die(call, each) or _pool_named(call, each)
    return None


def share_of_each_die(call: ir.Apply) -> DieShare | None:
    """Return each die's share of a count of successes, which then needs no list at all."""
    match call.arguments:
        case (ir.Comprehension(_, (loop,), share),) if call.operation.is_total:
            if not loop.condition and (term := _plain_term(loop.source)) and term.count:
                return DieShare(term, loop.name, share)
    return None


def _plain_term(pool: ir.Expr) -> DiceTerm | None:
    """Return the dice of a pool of a fixed size, in which every die is kept and none explodes."""
    match pooled_dice(pool):
        case ir.Throw(_, term, None, None) if not (term.selection or term.explodes):
            return term
    return None


def _keeping(pool: ir.Expr, how: str, count: int) -> ir.Expr | None:
    throw = pooled_dice(pool)
    if not isinstance(throw, ir.Throw) or throw.term.selection:
        return None
    kept = replace(throw, term=replace(throw.term, selection=(how, count)))
    return pool.with_children(lambda _: kept)


def _die_by_die(call: ir.Apply, each: ir.Comprehension) -> ir.Expr | None:
    """Return the summary of a plain pool as a loop in which each die adds its share on its own."""
    pool = each.loops[0].source
    if not (term := _plain_term(pool)):
        return None
    face = ir.List(pool.type, (ir.Apply(INT, ROLL, (ir.Throw(DICE, term.sized(1)),)),))
    dice = ir.List(pool.type, (ir.Literal(INT, 0),) * term.count)
    loops = (ir.Loop(INT, "the die", dice), *with_source(each, face).loops)
    return replace(call, arguments=(replace(each, loops=loops),))


def _pool_named(call: ir.Apply, each: ir.Comprehension) -> ir.Expr:
    pool = each.loops[0].source
    held = ir.Local(pool.type, "the pool")
    return ir.Let(call.type, held.name, pool, replace(call, arguments=(with_source(each, held),)))


def one_turn(items: ir.Comprehension) -> ir.Expr:
    """Return the list that one item of the first loop adds."""
    loop, *inner = items.loops
    added: ir.Expr = ir.List(items.type, (items.element,))
    if inner:
        added = ir.Comprehension(items.type, tuple(inner), items.element)
    nothing = ir.List(ListType(UNKNOWN), ())
    return ir.If(items.type, loop.condition, added, nothing) if loop.condition else added
