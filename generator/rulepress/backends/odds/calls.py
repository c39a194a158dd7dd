"""The odds of a call, and what a call may lead to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ...ir import nodes as ir
from ...language.types import ListType, required
from ..python.names import python_name
from ..python.program import FAILURES, Env, Program
from . import rewrites
from .budget import MAX_CUT_OFF, Budget, TooCostlyError
from .chains import Chain, Follow, Rest, Start, Turn
from .distribution import Distribution, frozen
from .inlining import inlined
from .turns import RETURNED, NextStage, NextTurn, TurnCutter

Weigh = Callable[[Env], Distribution]
_Named = tuple[str, ir.Role]  # a function, as a call names it

# The key, in an environment, of the calls in progress to rules that have a `max_depth`.
DEPTHS = "calls in progress"

_CUT_OFF = Distribution({}, 1)


@dataclass(frozen=True)
class _Reach:
    """What a function leads to, through every rule and table that is called in turn."""

    called: frozenset[_Named]
    rolls: bool
    has_max_depth: bool


class Calls:
    """The functions of a book, each planned by `plan` when it is first called."""

    def __init__(self, program: Program, budget: Budget, plan: Callable[[ir.Expr], Weigh]) -> None:
        self.program, self.budget, self.plan = program, budget, plan
        self._reaches: dict[_Named, _Reach] = {}
        self._callees: dict[tuple[str, ir.Role, str | None], Callee] = {}

    def callee(self, call: ir.Call, field: str | None) -> Callee:
        """Return what is called, or what gives one `field` of its record without the others."""
        if (key := (call.id, call.role, field)) not in self._callees:
            self._callees[key] = Callee(self, *key)
        return self._callees[key]

    def rolls(self, expr: ir.Expr) -> bool:
        """Return whether dice decide its value. Those of `mean` and `chance` do not."""
        if not expr.children and not isinstance(expr, ir.Call):
            return False
        if isinstance(expr, ir.Call) and self._reach((expr.id, expr.role)).rolls:
            return True
        return ir.throws_dice(expr) or (
            not isinstance(expr, ir.Odds) and any(map(self.rolls, expr.children))
        )

    def may_be_cut_off(self, call: ir.Call) -> bool:
        """Return whether it rolls and leads to a rule with a `max_depth`."""
        reach = self._reach((call.id, call.role))
        return reach.rolls and reach.has_max_depth

    def cycle_of(self, start: _Named) -> frozenset[_Named]:
        """Return the functions to which this one leads and that lead back to it."""
        called = self._reach(start).called
        if start not in called:
            return frozenset()
        return frozenset(each for each in called if start in self._reach(each).called)

    def _reach(self, start: _Named) -> _Reach:
        if start not in self._reaches:
            rolls = has_max_depth = False
            called, waiting = set[_Named](), [start]
            while waiting:
                function = self.program.function(*waiting.pop())
                has_max_depth |= bool(function.max_depth)
                for node in ir.walk(function.body):
                    rolls |= ir.throws_dice(node)
                    if isinstance(node, ir.Call) and (node.id, node.role) not in called:
                        called.add((node.id, node.role))
                        waiting.append((node.id, node.role))
            self._reaches[start] = _Reach(frozenset(called), rolls, has_max_depth)
        return self._reaches[start]


@dataclass(frozen=True)
class _NoChain:
    """Stands for a chain that this question has given up, with the reason if that is its depth."""

    too_long: float = 0


class Callee:
    """A rule that repeats is weighed as a chain of states if it can be, or else call by call."""

    def __init__(self, calls: Calls, id: str, role: ir.Role, field: str | None) -> None:
        self._calls = calls
        function = self._function = calls.program.function(id, role)
        self._expr = rewrites.field_alone(function.body, field) if field else function.body
        self._bind = calls.program.binder(function)
        self._lists = [
            each.name for each in function.parameters if isinstance(required(each.type), ListType)
        ]
        self._cycle = calls.cycle_of((id, role))
        limits = {id: calls.program.function(id, role).max_depth for id, role in self._cycle}
        self._limits = {id: limit for id, limit in limits.items() if limit}

    def weigher(self, names: Sequence[str]) -> Callable[[Env, tuple[Any, ...]], Distribution]:
        """Return what gives its odds, from the caller's environment and the values of `names`."""
        keywords = list(map(python_name, names))

        def enter(env: Env, arguments: tuple[Any, ...]) -> Distribution:
            inputs, depths = self._inputs(keywords, arguments), env[DEPTHS]
            is_first = self._limits and self._limits.keys().isdisjoint(depths)
            return (is_first and self._as_chain(inputs)) or self._call_by_call(inputs, depths)

        return enter

    def _inputs(self, keywords: Sequence[str], arguments: Sequence[Any]) -> dict[str, Any]:
        """Return every input by name, checked, and with the defaults filled in."""
        inputs = self._bind(**dict(zip(keywords, arguments, strict=True)))
        for name in self._lists:
            inputs[name] = frozen(inputs[name])
        inputs[DEPTHS] = ()
        return inputs

    def _call_by_call(self, inputs: Env, depths: tuple[str, ...]) -> Distribution:
        id, limit = self._function.id, self._function.max_depth
        if limit and depths.count(id) >= limit:
            return _CUT_OFF
        try:
            return self._body({**inputs, DEPTHS: tuple(sorted([*depths, id])) if limit else depths})
        except TooCostlyError as error:
            error.rule = error.rule or id
            chain = self._calls.budget.known.get((self._calls, self._cycle))
            if isinstance(chain, _NoChain) and chain.too_long:
                error.too_shallow = min(self._limits, key=self._limits.__getitem__), chain.too_long
            raise

    def _as_chain(self, inputs: Env) -> Distribution | None:
        """Return its odds, unless it is no chain or `max_depth` stops too many of its rolls."""
        budget, key = self._calls.budget, (self._calls, self._cycle)
        if key not in budget.known:
            budget.known[key] = Chain(budget, min(self._limits.values()))
        if isinstance(chain := budget.known[key], _NoChain):
            return None
        left = budget.left
        try:
            odds, too_long = chain.odds(Start(self._turn, inputs))
        except FAILURES:
            # The fault may lie past `max_depth`. If it does not, it is met again call by call.
            odds = too_long = None
        if odds is None or (too_long and too_long > MAX_CUT_OFF):
            budget.known[key], budget.left = _NoChain(too_long or 0), left
            return None
        budget.has_passed_max_depth |= too_long is not None
        found: Distribution = odds
        return found

    @cached_property
    def _body(self) -> Weigh:
        """Return its plan, which is made at the first call, since a rule may call itself."""
        return self._calls.plan(inlined(self._expr))

    @cached_property
    def _turn(self) -> Turn:
        return self._from_stage(inlined(self._expr), 0)

    def _from_stage(self, expr: ir.Expr, stage: int) -> Turn:
        cutter = TurnCutter(
            lambda call: (call.id, call.role) in self._cycle,
            self._calls.rolls,
            len(self._function.parameters),
        )
        moves = self._calls.plan(cutter.cut(expr))
        follows = [
            self._next_turn(cut) if isinstance(cut, NextTurn) else self._next_stage(cut, stage + 1)
            for cut in cutter.cuts
        ]
        return Turn(moves, lambda move: follows[move[0]](move[1:]), stage)

    def _next_stage(self, cut: NextStage, stage: int) -> Follow:
        turn, names = self._from_stage(cut.rest, stage), (*cut.kept, DEPTHS)
        return lambda kept: (Start(turn, dict(zip(names, (*kept, ()), strict=True))), None)

    def _next_turn(self, turn: NextTurn) -> Follow:
        """Return a function of the next turn's arguments and kept locals."""
        callee = self._calls.callee(turn.call, turn.field)
        keywords = list(map(python_name, turn.call.names))
        rest = self._calls.plan(turn.rest) if turn.rest else None

        def finish(kept: Env, returned: Any) -> Distribution:
            assert rest
            return rest({**kept, RETURNED: returned, DEPTHS: ()})

        def follow(values: tuple[Any, ...]) -> tuple[Start, Rest | None]:
            start = Start(callee._turn, callee._inputs(keywords, values[: len(keywords)]))
            kept = zip(turn.kept, values[len(keywords) :], strict=True)
            return start, partial(finish, dict(kept)) if rest else None

        return follow
