"""Turns a formula into a function that gives its distribution.

A plan knows only the order of things: branches, loops and calls. What an operator or a function
means is left to the compiled Python, which is run on each combination of the values below it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import Any

from .. import runtime
from ..book import Rule, Table
from ..codegen.metering import does_work
from ..codegen.program import FAILURES, Env, Measure, Program
from ..formula import tree, types
from ..formula.tree import Expr
from ..runtime.notation import single_term
from . import shapes
from .budget import Budget, TooCostlyError
from .calls import DEPTHS, Callee, TableOdds, Weigh
from .dice import DiceOdds
from .distribution import Distribution, Items, frozen
from .reach import Reach
from .sums import sum_of

# Folds the lists that a loop's turns give into what is wanted of the whole list.
Gather = Callable[[list[Distribution]], Distribution]


class Planner:
    def __init__(
        self, program: Program, measure: Measure, budget: Budget, tolerance: Fraction
    ) -> None:
        self._program = program
        self._measure = measure
        self._budget = budget
        self._dice = DiceOdds(budget, tolerance)
        self._reach = Reach(program.definition)
        self._callees: dict[tuple[str, str | None], Callee] = {}

    def plan(self, expr: Expr) -> Weigh:
        if self._rolls(expr):
            return self._remembered(expr, self._plan(expr))
        value = self._compiled(expr)
        return lambda env: Distribution({value(env): 1}, 1)

    def _rolls(self, expr: Expr) -> bool:
        """Whether compiled code alone cannot work it out. `mean` and `chance` are certain."""
        if isinstance(expr, tree.Call) and self._reach.rolls(expr.id):
            return True
        if tree.throws_dice(expr) or isinstance(expr, shapes.MakeRecord):
            return True
        return not isinstance(expr, tree.Odds) and any(map(self._rolls, tree.children(expr)))

    def _compiled(self, expr: Expr, *parameters: str) -> Callable[..., Any]:
        function = self._program.function(expr, self._measure, parameters)
        if does_work(expr):
            function = self._budget.paying_for(function)
        if _may_give_list(expr):
            return lambda *arguments: frozen(function(*arguments))
        return function

    def _remembered(self, expr: Expr, odds: Weigh) -> Weigh:
        """Runs that reach a formula with the same values share one answer: equal states merge."""
        names = sorted(tree.free_locals(expr))
        calls = (node for node in tree.walk(expr) if isinstance(node, tree.Call))
        names += [DEPTHS] * any(self._reach.repeats(call.id) for call in calls)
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
                    error.part = error.part or _quotable(expr)
                    raise
            return answer

        return weigh

    def _plan(self, expr: Expr) -> Weigh:
        match shapes.as_branches(expr) or expr:
            case tree.Let() as let if self._rolls(let.value):
                return self._after(self._pool_for(let) or self.plan(let.value), let.name, let.body)
            case tree.Conditional(_, condition, then, otherwise) if self._rolls(condition):
                yes, no = self.plan(then), self.plan(otherwise)
                return self._followed(condition, lambda env, held: yes(env) if held else no(env))
            case tree.Let() | tree.Conditional() as certain_start:
                return self._after(lambda env: Distribution.certain(None), "", certain_start)
            case shapes.MakeRecord(_, rule, values):
                make = self._program.compiled(rule, "Result")
                return self._together(values, lambda env, *fields: make(*fields))
            case tree.Roll(_, tree.Throw(_, term, None, None)):
                return lambda env: self._dice.total(term)
            case tree.Roll(_, dice):
                return self._followed(dice, lambda env, value: self._rolled(value))
            case tree.Field(_, tree.Call(types.RecordType()) as call, field) if self._is_own_record(
                call
            ):
                return self._call(call, field)
            case tree.Call() as call:
                return self._call(call, None)
            case tree.Comprehension() as items:
                return self._list(items, lambda part: part, partial(self._joined, squash=list))
            case tree.Function() as function:
                return self._function(function)
        return self._operation(expr)

    def _operation(self, expr: Expr) -> Weigh:
        """A node whose parts are all worked out, each independently of the others."""
        rolling: dict[str, Expr] = {}

        def hold(part: Expr) -> Expr:
            if not self._rolls(part):
                return part
            rolling[name := f"part {len(rolling)}"] = part
            return tree.Local(part.type, name)

        shell = tree.with_children(expr, hold)
        return self._together(tuple(rolling.values()), self._compiled(shell, *rolling))

    def _together(self, parts: tuple[Expr, ...], join: Callable[..., Any]) -> Weigh:
        plans = [self.plan(part) for part in parts]

        def odds(env: Env) -> Distribution:
            each = [plan(env) for plan in plans]
            if len(each) == 1:
                self._budget.spend(len(each[0].weights))
                return each[0].map(partial(join, env))
            if len(each) == 2:
                return each[0].combine(each[1], partial(join, env), self._budget)
            held = Distribution.certain(())
            for part in each:
                held = held.combine(part, lambda so_far, value: (*so_far, value), self._budget)
            return held.map(lambda values: join(env, *values))

        return odds

    def _followed(self, first: Expr, follow: Callable[[Env, Any], Distribution]) -> Weigh:
        if not self._rolls(first):
            value = self._compiled(first)
            return lambda env: follow(env, value(env))
        plan = self.plan(first)
        return lambda env: plan(env).then(partial(follow, env), self._budget)

    def _after(self, first: Weigh, name: str, body: Expr) -> Weigh:
        """Runs `body` on each value of `first` up to its next roll, where equal states merge."""
        exits: list[shapes.Exit] = []
        if self._rolls(body):
            body = shapes.up_to_rolls(body, self._rolls, frozenset([name]), exits)
        run = self._compiled(body, name)
        rests = [self.plan(each.rest) for each in exits]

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

    def _rolled(self, dice: Any) -> Distribution:
        if isinstance(dice, list):
            return self._joined(
                [self._rolled(each).map(lambda n: Items([n])) for each in dice], list
            )
        return Distribution.certain(None) if dice is None else self._dice.total(dice)

    def _function(self, call: tree.Function) -> Weigh:
        items = call.arguments[0]
        if call.name == "pool":
            return self._followed(items, lambda env, dice: self._dice.pool(single_term(dice)))
        if (alike := shapes.share_of_each_die(call)) and not self._rolls(alike.share):
            die, share = alike.term.sized(1), self._compiled(alike.share, alike.face)
            return lambda env: sum_of(
                [self._dice.total(die).map(lambda face: 0 + share(env, face))] * alike.term.count,
                self._budget,
            )
        if cheaper := shapes.without_list(call):
            return self.plan(cheaper)
        is_built = isinstance(items, tree.Comprehension | tree.List)
        if call.name not in shapes.ORDER_BLIND or not is_built:
            return self._operation(call)
        if call.name in shapes.ADDING:
            return self._list(
                items,
                lambda part: replace(call, arguments=(part,)),
                partial(sum_of, budget=self._budget),
            )
        # The least or the greatest item so far stands for them all, as does `any` or `all` of them.
        reduce = partial(
            self._compiled(replace(call, arguments=(tree.Local(items.type, "items"),)), "items"), {}
        )
        lists = self._list(
            items, lambda part: part, partial(self._joined, squash=lambda xs: xs and [reduce(xs)])
        )
        return lambda env: lists(env).map(reduce)

    def _list(self, items: Expr, of_part: Callable[[Expr], Expr], gather: Gather) -> Weigh:
        """Weighs `of_part` of each stretch of the list on its own, then gathers them."""
        if isinstance(items, tree.List):
            parts = (of_part(replace(items, items=(item,))) for item in items.items)
            plans = [self._operation(part) for part in parts]
            return lambda env: gather([plan(env) for plan in plans])
        assert isinstance(items, tree.Comprehension)
        loop, part = items.loops[0], of_part(shapes.one_turn(items))
        turn, are_turns_alike = self.plan(part), loop.name not in tree.free_locals(part)

        def over(env: Env, source: Items) -> Distribution:
            self._budget.spend(len(source))
            if are_turns_alike and source:
                return gather([turn(env)] * len(source))
            return gather([turn({**env, loop.name: item}) for item in source])

        return self._followed(loop.source, over)

    def _joined(
        self, lists: list[Distribution], squash: Callable[[list[Any]], list[Any]]
    ) -> Distribution:
        whole = Distribution.certain(Items())
        for part in lists:
            self._budget.spend(4 * len(whole.weights) * len(part.weights))
            whole = whole.combine(part, lambda a, b: Items(squash(a + b)), self._budget)
        return whole

    def _pool_for(self, let: tree.Let) -> Weigh | None:
        """A pool in which whatever the body cannot tell apart is merged."""
        if not (isinstance(let.value, tree.Function) and let.value.name == "pool"):
            return None
        found = list(shapes.tallies(let.body, let.name))
        tallies = [each for each in found if each]
        later = {node.name for node in tree.walk(let.body) if isinstance(node, tree.Let)}
        if len(tallies) < len(found) or any(later & tree.free_locals(each) for each in tallies):
            return None
        # Of one face, `max` shows no more than the list that it is given.
        lists = [each if each.name == "len" else each.arguments[0] for each in tallies]
        views = list(map(self.plan, lists))
        summary = tree.Tuple(types.UNKNOWN, tuple(tallies))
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

        return self._followed(let.value.arguments[0], pool)

    def _is_own_record(self, call: tree.Call) -> bool:
        """Whether one field can be weighed without the others."""
        callee = self._program.definition(call.id)
        return isinstance(callee, Rule) and callee.result is None

    def _call(self, call: tree.Call, field: str | None) -> Weigh:
        if (call.id, field) not in self._callees:
            definition = self._program.definition(call.id)
            assert isinstance(definition, Rule | Table)
            bind = self._program.binder(definition.inputs)
            self._callees[call.id, field] = Callee(
                definition, bind, partial(self._body, definition, field)
            )
        enter = self._callees[call.id, field].entrance(call.names)
        return self._followed(tree.Tuple(types.UNKNOWN, call.arguments), enter)

    def _body(self, callee: Rule | Table, field: str | None) -> Weigh:
        if isinstance(callee, Rule):
            return self.plan(shapes.rule_formula(callee, field))
        rolled = {
            r.key: tree.Tuple(types.UNKNOWN, (*r.rolled.values(),)) for r in callee.rows if r.rolled
        }
        cells = {key: self.plan(texts) for key, texts in rolled.items()}
        return TableOdds(callee, self.plan(callee.draw()), cells, self._budget).weigh


def _may_give_list(expr: Expr) -> bool:
    match expr:
        case tree.Tuple(_, items):
            return any(map(_may_give_list, items))
        case tree.Let(_, _, _, body):
            return _may_give_list(body)
        case tree.Conditional(_, _, then, otherwise):
            return _may_give_list(then) or _may_give_list(otherwise)
    return isinstance(types.required(expr.type), types.ListType)


def _quotable(expr: Expr) -> Expr | None:
    """The part of a formula that a message can quote."""
    made_up = (tree.Let, tree.Tuple, shapes.MakeRecord)
    part = expr.value if isinstance(expr, tree.Let) else expr
    return None if any(isinstance(node, made_up) for node in tree.walk(part)) else part
