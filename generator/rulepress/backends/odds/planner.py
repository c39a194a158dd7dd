"""Turns an expression into a function that gives its distribution.

A plan knows only the order of things: branches, loops and calls. What an operator or a function
means is left to the compiled Python, which is run on each combination of the values below it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import prod
from operator import itemgetter
from typing import Any, assert_never

from ... import runtime
from ...ir import nodes as ir
from ...ir.operations import ROLL
from ...language import types
from ...language.operations import Summary
from ...runtime.notation import single_term
from ..python.program import FAILURES, Env, Program
from . import rewrites
from .budget import Budget, TooCostlyError
from .calls import DEPTHS, Calls, Weigh
from .dice import DiceOdds
from .distribution import Distribution, Items, frozen
from .draws import DrawPlanner, picked, with_hand_named
from .inlining import inlined
from .sums import sum_of, sum_of_alike

_STEPS_PER_LIST = 4  # to join two

# Folds the lists that a loop's turns give into what is wanted of the whole list.
Gather = Callable[[list[Distribution]], Distribution]


@dataclass(frozen=True)
class Plan:
    """Gives an expression's distribution, from the values of the locals that it needs."""

    weigh: Weigh
    needed: frozenset[str]

    def __call__(self, env: Env) -> Distribution:
        return self.weigh({**{name: frozen(env[name]) for name in self.needed}, DEPTHS: ()})


class Planner:
    def __init__(self, program: Program, budget: Budget, tolerance: Fraction) -> None:
        self._program = program
        self._budget = budget
        self._dice = DiceOdds(budget, tolerance)
        self._calls = Calls(program, budget, self._plan)
        self._rolls = self._calls.rolls

    def plan(self, expr: ir.Expr) -> Plan:
        expr = inlined(expr)
        return Plan(self._plan(expr), expr.free_locals)

    def _plan(self, expr: ir.Expr) -> Weigh:
        if self._rolls(expr):
            return self._remembered(expr, self._by_kind(expr))
        value = self._compiled(expr)
        return lambda env: Distribution({value(env): 1}, 1)

    def _compiled(self, expr: ir.Expr, *parameters: str) -> Callable[..., Any]:
        match expr:  # compiling would take longer than all the rest of a short question
            case ir.Literal(_, value):
                return lambda *arguments: value
            case ir.Tuple(_, items) if all(type(each) is ir.Literal for each in items):
                values = tuple([each.value for each in items if isinstance(each, ir.Literal)])
                return lambda *arguments: values
        compiled = self._program.compile(expr, parameters)
        function = self._budget.paying_for(compiled.run) if compiled.does_work else compiled.run
        if _may_give_list(expr):
            return lambda *arguments: frozen(function(*arguments))
        return function

    def _remembered(self, expr: ir.Expr, odds: Weigh) -> Weigh:
        """Return `odds` with a memory, so that runs which reach it in equal states merge."""
        names = sorted(expr.free_locals)
        calls = (node for node in ir.walk(expr) if isinstance(node, ir.Call))
        names += [DEPTHS] * any(map(self._calls.may_be_cut_off, calls))
        state_of = itemgetter(*names) if names else lambda env: None
        known = self._budget.known

        def weigh(env: Env) -> Distribution:
            state = weigh, state_of(env)
            answer: Distribution | None = known.get(state)
            if answer is None:
                try:
                    self._budget.spend(10)
                    answer = known[state] = odds(env)
                except TooCostlyError as error:
                    self._blame(error, expr)
                    raise
            return answer

        return weigh

    def _blame(self, error: TooCostlyError, expr: ir.Expr) -> None:
        """Name the expression in the error, unless one within it is named already."""
        if error.part or error.field:
            return
        if isinstance(expr, ir.Record):
            fields = zip(expr.names, expr.values, strict=True)
            error.field = next((name for name, value in fields if self._rolls(value)), None)
        elif expr.quote:
            error.part = expr.quote()

    def _by_kind(self, expr: ir.Expr) -> Weigh:
        """Return the plan of a node that rolls."""
        if hand := with_hand_named(expr, self._program):
            draws = DrawPlanner(
                self._program, self._budget, self._plan, self._compiled, self._rolls
            )
            return self._after(draws.hands(hand), hand.name, hand.body)
        match expr:
            case ir.Apply():
                return self._throw(expr) if ir.throws_dice(expr) else self._function(expr)
            case ir.Let(_, name, value, body) if self._rolls(value):
                return self._after(self._pool_for(expr) or self._plan(value), name, body)
            case ir.If(_, condition, then, otherwise) if self._rolls(condition):
                yes, no = self._plan(then), self._plan(otherwise)
                return self._followed(condition, lambda env, held: yes(env) if held else no(env))
            case ir.Let() | ir.If():  # its first part is certain, so no roll comes before it
                return self._after(lambda env: Distribution.certain(None), "", expr)
            case ir.Switch(_, subject, keys, branches, otherwise):
                plans = dict(zip(keys, map(self._plan, branches), strict=True))
                other = self._plan(otherwise)
                return self._followed(subject, lambda env, key: plans.get(key, other)(env))
            case ir.Until(_, name, value, condition):
                return self._until(self._plan(value), self._compiled(condition, name))
            case ir.Field(_, ir.Call() as call, name) if self._makes_record(call):
                return self._call(call, name)
            case ir.Call():
                return self._call(expr, None)
            case ir.Comprehension():
                return self._list(expr, lambda part: part, self._concatenated)
            case ir.Throw() | ir.List() | ir.Tuple() | ir.Record() | ir.Field():
                return self._operation(expr)
            case ir.Draw():
                raise AssertionError("every draw is given a name, above")
            case ir.Literal() | ir.Local() | ir.Global() | ir.Odds():
                return self._plan(expr)
        assert_never(expr)

    def _throw(self, expr: ir.Apply) -> Weigh:
        """Return the plan of an operation that throws dice, each of which needs its own odds."""
        if dice := rewrites.pooled_dice(expr):
            return self._followed(dice, lambda env, thrown: self._dice.pool(single_term(thrown)))
        if expr.operation.name == "pick":
            return self._followed(expr.arguments[0], lambda env, items: picked(items, self._budget))
        if expr.operation is not ROLL:
            raise NotImplementedError(f"the odds of `{expr.operation.name}`")
        match expr.arguments[0]:
            case ir.Throw(_, term, None, None):
                return lambda env: self._dice.total(term)
        return self._followed(expr.arguments[0], lambda env, thrown: self._dice.total(thrown))

    def _until(self, roll: Weigh, stands: Callable[..., Any]) -> Weigh:
        def odds(env: Env) -> Distribution:
            rolled = roll(env)
            self._budget.spend(10 * len(rolled.weights))
            return rolled.given(partial(stands, env))

        return odds

    def _operation(self, expr: ir.Expr) -> Weigh:
        """Return the plan of a node whose parts are all worked out, each on its own."""
        rolling: dict[str, ir.Expr] = {}

        def hold(part: ir.Expr) -> ir.Expr:
            if not self._rolls(part):
                return part
            rolling[name := f"part {len(rolling)}"] = part
            return ir.Local(part.type, name)

        shell = expr.with_children(hold)
        return self._together(tuple(rolling.values()), self._compiled(shell, *rolling))

    def _together(self, parts: tuple[ir.Expr, ...], join: Callable[..., Any]) -> Weigh:
        plans = [self._plan(part) for part in parts]

        def odds(env: Env) -> Distribution:
            each = [plan(env) for plan in plans]
            if len(each) == 1:
                self._budget.spend(len(each[0].weights))
                return each[0].map(partial(join, env))
            if len(each) == 2:
                return each[0].combine(each[1], partial(join, env), self._budget)
            self._budget.foresee(_combinations(each))
            held = Distribution.certain(())
            for part in each:
                held = held.combine(part, lambda so_far, value: (*so_far, value), self._budget)
            return held.map(lambda values: join(env, *values))

        return odds

    def _followed(self, first: ir.Expr, follow: Callable[[Env, Any], Distribution]) -> Weigh:
        if not self._rolls(first):
            value = self._compiled(first)
            return lambda env: follow(env, value(env))
        plan = self._plan(first)
        return lambda env: plan(env).then(partial(follow, env), self._budget)

    def _after(self, first: Weigh, name: str, body: ir.Expr) -> Weigh:
        """Return a plan that runs `body` on each value of `first`, and merges at its next roll."""
        exits: list[rewrites.Exit] = []
        if self._rolls(body):
            body = rewrites.up_to_rolls(body, self._rolls, frozenset([name]), exits)
        run = self._compiled(body, name)
        rests = [self._plan(each.rest) for each in exits]

        def go_on(env: Env, state: tuple[Any, ...]) -> Distribution:
            at: int | None = state[0]
            if at is None:
                return Distribution({state[1]: 1}, 1)
            return rests[at]({**env, **dict(zip(exits[at].names, state[1:], strict=True))})

        def odds(env: Env) -> Distribution:
            values = first(env)
            self._budget.spend(4 * len(values.weights))
            states = values.map(partial(run, env))
            return states.then(partial(go_on, env), self._budget) if exits else states

        return odds

    def _function(self, call: ir.Apply) -> Weigh:
        items, summary = call.arguments[0], call.operation.summary
        if (alike := rewrites.share_of_each_die(call)) and not self._rolls(alike.share):
            die, share = alike.term.sized(1), self._compiled(alike.share, alike.face)
            return lambda env: sum_of_alike(
                self._dice.total(die).map(lambda face: 0 + share(env, face)),  # true is 1
                alike.term.count,
                self._budget,
            )
        if cheaper := rewrites.without_list(call):
            return self._plan(cheaper)
        if not summary or not isinstance(items, ir.Comprehension | ir.List):
            return self._operation(call)
        if summary is Summary.ADDS:
            return self._list(
                items,
                lambda part: replace(call, arguments=(part,)),
                partial(sum_of, budget=self._budget),
            )
        of_items = replace(call, arguments=(ir.Local(items.type, "items"),))
        pick = partial(self._compiled(of_items, "items"), {})
        lists = self._list(
            items, lambda part: part, partial(self._joined, squash=lambda xs: xs and [pick(xs)])
        )
        return lambda env: lists(env).map(pick)

    def _list(self, items: ir.Expr, of_part: Callable[[ir.Expr], ir.Expr], gather: Gather) -> Weigh:
        """Return a plan that weighs `of_part` of each stretch of the list, then gathers them."""
        if isinstance(items, ir.List):
            parts = (of_part(replace(items, items=(item,))) for item in items.items)
            plans = [self._operation(part) for part in parts]
            return lambda env: gather([plan(env) for plan in plans])
        assert isinstance(items, ir.Comprehension)
        loop, part = items.loops[0], of_part(rewrites.one_turn(items))
        turn, are_turns_alike = self._plan(part), loop.name not in part.free_locals

        def over(env: Env, source: Items) -> Distribution:
            self._budget.spend(len(source))
            if are_turns_alike and source:
                return gather([turn(env)] * len(source))
            return gather([turn({**env, loop.name: item}) for item in source])

        return self._followed(loop.source, over)

    def _concatenated(self, lists: list[Distribution]) -> Distribution:
        # Parts of fixed lengths can be told apart in the whole, so no two combinations merge.
        if all(len(set(map(len, part.weights))) == 1 for part in lists):
            self._budget.foresee(_STEPS_PER_LIST * _combinations(lists))
        return self._joined(lists, list)

    def _joined(
        self, lists: list[Distribution], squash: Callable[[list[Any]], list[Any]]
    ) -> Distribution:
        joined = Distribution.certain(Items())
        for part in lists:
            self._budget.spend(_STEPS_PER_LIST * len(joined.weights) * len(part.weights))
            joined = joined.combine(part, lambda a, b: Items(squash(a + b)), self._budget)
        return joined

    def _pool_for(self, let: ir.Let) -> Weigh | None:
        """Return the plan of a named pool, in which what the body cannot tell apart is merged."""
        if not (dice := rewrites.pooled_dice(let.value)):
            return None
        found = list(rewrites.tallies(let.body, let.name))
        tallies = [each for each in found if each]
        later = {node.name for node in ir.walk(let.body) if isinstance(node, ir.Let)}
        if len(tallies) < len(found) or any(later & each.free_locals for each in tallies):
            return None
        views = [self._plan(rewrites.share_in(each)) for each in tallies]
        summary = ir.Tuple(types.UNKNOWN, tuple(tallies))
        summarise = None if self._rolls(summary) else self._compiled(summary, let.name)

        def kind_of(env: Env, face: int) -> Hashable:
            seen = (view({**env, let.name: Items([face])}) for view in views)
            return tuple((odds.total, frozenset(odds.weights.items())) for odds in seen)

        def pool(env: Env, dice: runtime.Dice) -> Distribution:
            term = single_term(dice)
            try:
                return self._dice.pool(
                    term, partial(kind_of, env), summarise and partial(summarise, env)
                )
            except TooCostlyError:
                raise
            except FAILURES:
                # The tally that failed may lie in a branch which those faces never reach.
                return self._dice.pool(term)

        return self._followed(dice, pool)

    def _makes_record(self, call: ir.Call) -> bool:
        return bool(self._program.function(call.id, call.role).fields)

    def _call(self, call: ir.Call, field: str | None) -> Weigh:
        """Return the plan of a call, or of one `field` of its record without the others."""
        enter = self._calls.callee(call, field).weigher(call.names)
        return self._followed(ir.Tuple(types.UNKNOWN, call.arguments), enter)


def _combinations(parts: list[Distribution]) -> int:
    return prod(len(part.weights) for part in parts)


def _may_give_list(expr: ir.Expr) -> bool:
    match expr:
        case ir.Tuple(_, items):
            return any(map(_may_give_list, items))
        case ir.Let(_, _, _, body):
            return _may_give_list(body)
        case ir.If(_, _, then, otherwise):
            return _may_give_list(then) or _may_give_list(otherwise)
    return isinstance(types.required(expr.type), types.ListType)
