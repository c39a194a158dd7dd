"""Turns a formula into a function that gives its distribution.

A plan knows only the order of things: branches, loops and calls. What an operator or a function
means is left to the compiled Python, which is run on each combination of the values below it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import Any

from .. import runtime
from ..book import Rule, Table
from ..codegen.names import python_name
from ..codegen.program import Env, Measure, Program
from ..formula import tree, types
from ..formula.tree import Expr
from ..runtime.notation import single_term
from . import shapes
from .budget import Budget, TooCostlyError
from .dice import DiceOdds
from .distribution import Distribution, Items, frozen
from .reach import Reach
from .tables import TableOdds, Weigh

# The key, in an environment, of the calls in progress to rules that have a `max_depth`.
DEPTHS = "calls in progress"

Squash = Callable[[list[Any]], list[Any]]


@dataclass(frozen=True)
class Plan:
    odds: Weigh
    value: Callable[[Env], Any] | None = None  # when it rolls nothing


def _certain(value: Callable[[Env], Any]) -> Plan:
    return Plan(lambda env: Distribution({value(env): 1}, 1), value)


class Planner:
    def __init__(
        self, program: Program, measure: Measure, budget: Budget, tolerance: Fraction
    ) -> None:
        self._program = program
        self._measure = measure
        self._budget = budget
        self._dice = DiceOdds(budget, tolerance)
        self._reach = Reach(program.definition)
        self._callees: dict[tuple[str, str | None], Weigh] = {}

    def plan(self, expr: Expr) -> Plan:
        if not any(map(self._needs_plan, _weighed_nodes(expr))):
            return _certain(self._compiled(expr))
        plan = self._plan(expr)
        return plan if plan.value else Plan(self._remembered(expr, plan.odds))

    def _needs_plan(self, node: Expr) -> bool:
        if isinstance(node, tree.Call):
            return self._reach.rolls(node.id)
        return tree.throws_dice(node) or isinstance(node, shapes.Let | shapes.MakeRecord)

    def _compiled(self, expr: Expr, parameters: tuple[str, ...] = ()) -> Callable[..., Any]:
        if isinstance(expr, tree.Literal) and not parameters:
            return lambda env: expr.value
        function = self._program.function(expr, self._measure, parameters)
        if isinstance(types.required(expr.type), types.ListType):
            return lambda *arguments: frozen(function(*arguments))
        return function

    def _remembered(self, expr: Expr, odds: Weigh) -> Weigh:
        """Runs that reach a formula with the same values share one answer: equal states merge."""
        names = sorted(shapes.needs(expr))
        calls = (node for node in _weighed_nodes(expr) if isinstance(node, tree.Call))
        names += [DEPTHS] * any(self._reach.repeats(call.id) for call in calls)
        state_of = itemgetter(*names) if names else lambda env: None
        known: dict[Hashable, Distribution] = {}

        def weigh(env: Env) -> Distribution:
            state = state_of(env)
            if (answer := known.get(state)) is None:
                try:
                    self._budget.spend(10)
                    answer = known[state] = odds(env)
                except TooCostlyError as error:
                    error.part = error.part or _nameable(expr)
                    raise
            return answer

        return weigh

    def _plan(self, expr: Expr) -> Plan:
        match expr:
            case shapes.Let():
                return self._let(expr)
            case shapes.MakeRecord(_, rule, values):
                make = self._program.compiled(rule, "Result")
                return self._together(values, lambda env, *fields: make(*fields))
            case tree.Conditional(_, condition, then, otherwise):
                return self._branch(condition, then, otherwise)
            case tree.Binary(type, "and", left, right):
                return self._branch(left, right, tree.Literal(type, False))
            case tree.Binary(type, "or", left, right):
                return self._branch(left, tree.Literal(type, True), right)
            case tree.Compare(type, (first, *rest), (left, middle, *others)) if rest:
                held = tree.Local(middle.type, f"middle {len(rest)}")
                start = tree.Compare(type, (first,), (left, held))
                both = tree.Binary(
                    type, "and", start, tree.Compare(type, (*rest,), (held, *others))
                )
                return self._let(shapes.Let(type, held.name, middle, both))
            case tree.Roll(_, dice):
                return self._followed(dice, lambda env, value: self._rolled(value))
            case tree.Field(_, tree.Call() as call, field) if self._is_record(call):
                return self._call(call, field)
            case tree.Call():
                return self._call(expr, None)
            case tree.Comprehension():
                return self._list(expr, list)
            case tree.Function():
                return self._function(expr)
        return self._operation(expr)

    def _operation(self, expr: Expr) -> Plan:
        """A node whose parts are all worked out, each independently of the others."""
        rolling: list[Expr] = []

        def hold(part: Expr) -> Expr:
            if not any(map(self._needs_plan, _weighed_nodes(part))):
                return part
            rolling.append(part)
            return tree.Local(part.type, f"part {len(rolling)}")

        shell = tree.with_children(expr, hold)
        names = tuple(f"part {number}" for number in range(1, len(rolling) + 1))
        return self._together(tuple(rolling), self._compiled(shell, names))

    def _together(self, parts: tuple[Expr, ...], join: Callable[..., Any]) -> Plan:
        plans = [self.plan(part) for part in parts]
        if len(values := [plan.value for plan in plans if plan.value]) == len(plans):
            return _certain(lambda env: join(env, *[value(env) for value in values]))

        def odds(env: Env) -> Distribution:
            first, *rest = [plan.odds(env) for plan in plans]
            if not rest:
                self._budget.spend(len(first.weights))
                return first.map(partial(join, env))
            if len(rest) == 1:
                return first.combine(rest[0], partial(join, env), self._budget)
            held = first.map(lambda value: (value,))
            for other in rest:
                held = held.combine(other, lambda so_far, value: (*so_far, value), self._budget)
            return held.map(lambda values: join(env, *values))

        return Plan(odds)

    def _followed(self, first: Expr | Plan, follow: Callable[[Env, Any], Distribution]) -> Plan:
        plan = first if isinstance(first, Plan) else self.plan(first)
        if value := plan.value:
            return Plan(lambda env: follow(env, value(env)))
        return Plan(lambda env: plan.odds(env).then(partial(follow, env), self._budget))

    def _branch(self, condition: Expr, then: Expr, otherwise: Expr) -> Plan:
        test, yes, no = self.plan(condition), self.plan(then), self.plan(otherwise)
        if (holds := test.value) and (if_so := yes.value) and (if_not := no.value):
            return _certain(lambda env: if_so(env) if holds(env) else if_not(env))
        return self._followed(test, lambda env, held: (yes if held else no).odds(env))

    def _let(self, let: shapes.Let) -> Plan:
        name, body = let.name, self.plan(let.body)
        bound = self._pool_for(let) or self.plan(let.value)
        result = body.value
        if result is None:
            return self._followed(bound, lambda env, value: body.odds({**env, name: value}))
        if first := bound.value:
            return _certain(lambda env: result({**env, name: first(env)}))

        def odds(env: Env) -> Distribution:
            values = bound.odds(env)
            self._budget.spend(4 * len(values.weights))
            return values.map(lambda value: result({**env, name: value}))

        return Plan(odds)

    def _rolled(self, dice: Any) -> Distribution:
        if dice is None:
            return Distribution.certain(None)
        if isinstance(dice, list):
            return self._joined(
                [self._rolled(each).map(lambda v: Items([v])) for each in dice], list
            )
        return self._dice.total(dice)

    def _function(self, call: tree.Function) -> Plan:
        if call.name == "pool":
            return self._followed(
                call.arguments[0], lambda _, dice: self._dice.pool(single_term(dice))
            )
        if cheaper := shapes.without_pool(call):
            return self.plan(cheaper)
        match call.arguments:
            case (tree.Comprehension() | tree.List() as items,) if call.name in shapes.ORDER_BLIND:
                whole = replace(call, arguments=(tree.Local(items.type, "items"),))
                reduce = partial(self._compiled(whole, ("items",)), {})
                # A running total, or else a sorted list, stands for the items so far.
                runs = call.name in ("sum", "min", "max")
                lists = self._list(items, (lambda xs: xs and [reduce(xs)]) if runs else _unordered)
                return Plan(lambda env: lists.odds(env).map(reduce))
        return self._operation(call)

    def _pool_for(self, let: shapes.Let) -> Plan | None:
        """A pool in which faces that the body cannot tell apart are merged."""
        readings = list(shapes.tallies(let.body, let.name))
        loops = [each for each in readings if each]
        later = {node.name for node in tree.walk(let.body) if isinstance(node, shapes.Let)}
        is_pool = isinstance(let.value, tree.Function) and let.value.name == "pool"
        if not is_pool or len(loops) < len(readings) or any(later & shapes.needs(e) for e in loops):
            return None
        views = [self.plan(each) for each in loops]

        def kind_of(env: Env, face: int) -> Hashable:
            alone = {**env, let.name: Items([face])}
            return tuple(frozenset(view.odds(alone).chances().items()) for view in views)

        def pool(env: Env, dice: runtime.Dice) -> Distribution:
            try:
                return self._dice.pool(single_term(dice), partial(kind_of, env))
            except (runtime.RuleError, ArithmeticError, IndexError):
                # The loop that failed may lie in a branch which that face never reaches.
                return self._dice.pool(single_term(dice))

        return self._followed(next(tree.children(let.value)), pool)

    def _list(self, items: tree.Comprehension | tree.List, squash: Squash) -> Plan:
        if isinstance(items, tree.List):
            singles = [self._single(item) for item in items.items]
            return Plan(lambda env: self._joined([each.odds(env) for each in singles], squash))
        loop, *inner = items.loops
        each: Expr = tree.List(items.type, (items.element,))
        if inner:
            each = tree.Comprehension(items.type, tuple(inner), items.element)
        if loop.condition:
            each = tree.Conditional(items.type, loop.condition, each, tree.List(items.type, ()))
        one = self.plan(each)

        def over(env: Env, source: Items) -> Distribution:
            return self._joined([one.odds({**env, loop.name: item}) for item in source], squash)

        return self._followed(loop.source, over)

    def _single(self, item: Expr) -> Plan:
        plan = self.plan(item)
        return Plan(lambda env: plan.odds(env).map(lambda value: Items([value])))

    def _joined(self, lists: list[Distribution], squash: Squash) -> Distribution:
        whole = Distribution.certain(Items())
        for part in lists:
            self._budget.spend(4 * len(whole.weights) * len(part.weights))
            whole = whole.combine(part, lambda a, b: Items(squash(a + b)), self._budget)
        return whole

    def _is_record(self, call: tree.Call) -> bool:
        callee = self._program.definition(call.id)
        return isinstance(callee, Rule) and callee.result is None and self._needs_plan(call)

    def _call(self, call: tree.Call, field: str | None) -> Plan:
        callee = self._program.definition(call.id)
        assert isinstance(callee, Rule | Table)
        bind, names = self._program.binder(callee.inputs), list(map(python_name, call.names))
        limit = callee.max_depth if isinstance(callee, Rule) else None
        cut_off = Distribution({}, 1)

        def enter(env: Env, arguments: tuple[Any, ...]) -> Distribution:
            inputs = bind(**dict(zip(names, arguments, strict=True)))
            depths: tuple[str, ...] = env[DEPTHS]
            if limit:
                if depths.count(call.id) >= limit:
                    return cut_off
                depths = tuple(sorted([*depths, call.id]))
            inside = {name: frozen(value) for name, value in inputs.items()} | {DEPTHS: depths}
            try:
                return self._callee(callee, field)(inside)
            except TooCostlyError as error:
                error.rule = error.rule or call.id
                raise

        return self._followed(self._together(call.arguments, lambda env, *values: values), enter)

    def _callee(self, callee: Rule | Table, field: str | None) -> Weigh:
        """Planned at the first call, since a rule may call itself."""
        if (callee.id, field) not in self._callees:
            if isinstance(callee, Rule):
                plan = self.plan(shapes.rule_formula(callee, field))
            else:
                plan = self._table(callee)
            self._callees[callee.id, field] = plan.odds
        return self._callees[callee.id, field]

    def _table(self, table: Table) -> Plan:
        rolled = {
            row.key: self._together(tuple(row.rolled.values()), lambda env, *cells: cells)
            for row in table.rows
            if row.rolled
        }
        return Plan(
            TableOdds(
                table,
                self.plan(table.draw()).odds,
                {k: p.odds for k, p in rolled.items()},
                self._budget,
            ).weigh
        )


def _weighed_nodes(expr: Expr) -> list[Expr]:
    """The formula's nodes, less those under `mean` and `chance`, which are certain."""
    below = [] if isinstance(expr, tree.Odds) else tree.children(expr)
    return [expr, *(node for child in below for node in _weighed_nodes(child))]


def _unordered(items: list[Any]) -> list[Any]:
    return sorted(items, key=hash)


def _nameable(expr: Expr) -> Expr | None:
    """The part of a formula that a message can quote."""
    if isinstance(expr, shapes.Let):
        return expr.value
    has_shapes = any(isinstance(node, shapes.Let | shapes.MakeRecord) for node in tree.walk(expr))
    return None if has_shapes else expr
