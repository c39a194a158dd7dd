"""Plans the odds of picks and draws."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import perm
from typing import Any

from ... import runtime
from ...ir import nodes as ir
from ...language.operations import Summary
from ...language.types import UNKNOWN, ListType
from ..python.program import FAILURES, Env, Program
from .budget import Budget, TooCostlyError
from .calls import Weigh
from .distribution import Distribution, Items, frozen
from .hand_counts import CardKind, counted, rolled_for
from .hands import CARD, OUTER, Reading, reading_of
from .inlining import inlined

_FAILS = object()  # what a card shows in a branch that it may never reach

# Gives the kinds among some cards, each of which has a weight and a number of copies.
_Sort = Callable[[Env, Iterable[tuple[Any, int, int]]], list[CardKind]]


def picked(items: Sequence[Any], budget: Budget) -> Distribution:
    runtime.check_pick(len(items))
    budget.spend(len(items))
    return Distribution(dict(Counter(map(frozen, items))), len(items))


def with_hand_named(expr: ir.Expr, program: Program) -> ir.Let | None:
    """Return the expression with a name for a draw whose list it reads, if there is one."""
    name = "hand "
    while name in expr.free_locals:
        name += "'"
    return _named(expr, name, program)


def _named(expr: ir.Expr, name: str, program: Program) -> ir.Let | None:
    if isinstance(expr, ir.Draw) or (isinstance(expr, ir.Apply) and expr.operation.name == "draw"):
        return ir.Let(expr.type, name, expr, ir.Local(expr.type, name))
    is_read_once = isinstance(expr, ir.Apply | ir.Call | ir.Field)
    has_first = isinstance(expr, ir.Let | ir.Comprehension)
    for at, part in enumerate(expr.children if is_read_once else expr.children[:has_first]):
        if not (isinstance(part.type, ListType) or isinstance(expr, ir.Field)):
            continue
        if named := _named(part, name, program) or _dealt_by(part, name, program):
            return replace(named, type=expr.type, body=expr.with_child(at, named.body))
    return None


def _dealt_by(call: ir.Expr, name: str, program: Program) -> ir.Let | None:
    """Return the named draw behind a call such as `deal(5)`, whose inputs need no checks."""
    if not (isinstance(call, ir.Call) and isinstance(call.type, ListType)):
        return None
    rule = program.function(call.id, call.role)
    given = {each.name: each.default for each in rule.parameters}
    given |= zip(call.names, call.arguments, strict=True)
    body = rule.body
    for input, value in given.items():
        if not isinstance(value, ir.Literal):
            return None
        body = ir.Let(body.type, input, value, body)
    return None if rule.max_depth else _named(inlined(body), name, program)


@dataclass(frozen=True)
class DrawPlanner:
    """Plans hands. The functions are those of the planner that plans everything else."""

    program: Program
    budget: Budget
    plan: Callable[[ir.Expr], Weigh]
    compiled: Callable[[ir.Expr], Callable[..., Any]]
    rolls: Callable[[ir.Expr], bool]

    def hands(self, let: ir.Let) -> Weigh:
        """Return the plan of a named draw, with one hand for all that its body takes as alike."""
        draw, reading = let.value, reading_of(let, self.program.function, self.rolls)
        if isinstance(draw, ir.Draw):
            parts, weigh = (*draw.roll.arguments, draw.count), self._by_dice(draw.roll, reading)
        else:
            parts, weigh = draw.children, self._from_list(reading)
        given = ir.Tuple(UNKNOWN, parts)
        if not self.rolls(given):  # then a whole deck need not be hashed, as a distribution's value
            fixed = self.compiled(given)
            return lambda env: weigh(env, *fixed(env))
        plan = self.plan(given)
        return lambda env: plan(env).then(lambda values: weigh(env, *values), self.budget)

    def _from_list(self, reading: Reading) -> Callable[..., Distribution]:
        sort, tallies = self._sorter(reading), [summary for summary, _ in reading.tallies]

        def odds(env: Env, items: Items, count: int) -> Distribution:
            runtime.check_draw(count, len(items))
            kinds = sort(env, ((card, 1, 1) for card in items))
            return counted(kinds, count, reading.ordered, tallies, self.budget)

        return odds

    def _by_dice(self, roll: ir.Call, reading: Reading) -> Callable[..., Distribution]:
        sort, tallies = self._sorter(reading), [summary for summary, _ in reading.tallies]
        inputs = tuple(map(ir.Local, (each.type for each in roll.arguments), roll.names))
        role: ir.Role = "lookup" if self.program.has_function(roll.id, "lookup") else "roll"
        deck = self.program.compiled(roll.id).cards
        lookup = self.plan(replace(roll, role=role, arguments=inputs)) if not deck else None
        row, fill = ir.Local(roll.type, "the row"), None
        if self.program.has_function(roll.id, "fill"):
            names = (self.program.function(roll.id, "fill").parameters[0].name, *roll.names)
            fill = self.plan(ir.Call(roll.type, roll.id, "fill", names, (row, *inputs)))

        def odds(env: Env, *values: Any) -> Distribution:
            *given, count = values
            inner = {**env, **dict(zip(roll.names, given, strict=True))}
            rows = lookup(inner) if lookup else _copies_in(deck)
            runtime.check_draw(count, len(deck or rows.weights))
            filled = {r: fill({**inner, row.name: r}) for r in rows.weights} if fill else {}
            if not all(self._is_one_kind(sort, env, each) for each in filled.values()):
                return _listed(rows, filled, count, bool(deck), self.budget)
            shown = {each: next(iter(cells.weights)) for each, cells in filled.items()}
            cards = (
                (shown.get(each, each), *((1, weight) if deck else (weight, 1)))
                for each, weight in rows.weights.items()
            )
            kinds = sort(env, cards)
            if len({kind.weight for kind in kinds}) == 1 and not rows.cut_off:
                return counted(kinds, count, reading.ordered, tallies, self.budget)
            return rolled_for(kinds, count, reading.ordered, rows.total, self.budget)

        return odds

    def _is_one_kind(self, sort: _Sort, env: Env, filled: Distribution) -> bool:
        """Return whether the dice in a row's cells make no difference."""
        return not filled.cut_off and len(sort(env, ((r, 1, 1) for r in filled.weights))) == 1

    def _sorter(self, reading: Reading) -> _Sort:
        tallies = [summary for summary, _ in reading.tallies]
        lists = list(map(self.compiled, [*(items for _, items in reading.tallies), *reading.views]))

        def sort(env: Env, cards: Iterable[tuple[Any, int, int]]) -> list[CardKind]:
            scope = {OUTER + name: value for name, value in env.items()}
            views: dict[Hashable, int] = {}
            found: dict[tuple[tuple[Any, ...], int], list[Any]] = {}
            stock = list(cards)
            self.budget.spend(4 * len(stock) * (1 + len(lists)))
            for card, weight, copies in stock:
                scope[CARD] = card
                shown = tuple([_shown(each, scope) for each in lists])
                found.setdefault((shown, weight), [card, 0])[1] += copies
            kinds = []
            for (shown, weight), (card, copies) in found.items():
                tallied = shown[: len(tallies)]
                seen = (*(each is _FAILS for each in tallied), *shown[len(tallies) :])
                shares = tuple(map(_share, tallies, tallied))
                kinds.append(
                    CardKind(card, copies, views.setdefault(seen, len(views)), shares, weight)
                )
            return kinds

        return sort


def _copies_in(deck: Sequence[Any]) -> Distribution:
    """Return the odds of a deck's top card. The copies of a row lie together."""
    runs = (list(run) for _, run in groupby(deck, id))
    return Distribution({run[0]: len(run) for run in runs}, len(deck))


def _shown(view: Callable[..., Any], scope: Env) -> Any:
    try:
        return view(scope)
    except TooCostlyError:
        raise
    except FAILURES:
        return _FAILS


def _share(summary: Summary, shown: Any) -> Any:
    """Return what a card brings to a tally, if anything, from what `share_in` gives for it."""
    if shown is _FAILS:
        return None
    return shown if summary is Summary.ADDS else next(iter(shown), None)


def _listed(
    rows: Distribution, filled: dict[Any, Distribution], count: int, is_deck: bool, budget: Budget
) -> Distribution:
    """Return the odds of every series of rows, with the dice in their cells rolled."""
    size = len(rows.weights)
    budget.spend((size**count if is_deck else perm(size, count)) * (20 + count))

    def after(left: Distribution, wanted: int) -> Distribution:
        def from_row(row: Any) -> Distribution:
            gone = 1 if is_deck else left.weights[row]
            weights = {**left.weights, row: left.weights[row] - gone}
            rest = Distribution({r: w for r, w in weights.items() if w}, left.total - gone)
            later = after(rest, wanted - 1)
            return filled[row].combine(later, lambda first, more: Items([first, *more]), budget)

        return left.then(from_row, budget) if wanted else Distribution.certain(Items())

    return after(rows, count)
