"""The odds of a rule that repeats, such as a duel, as a chain of states that are each solved once.

A state is a rule with its inputs, at whatever depth. While one is being solved, a turn that leads
back to it gives a `_Waiting` in place of its values. Dropping those from its own odds is then the
same as playing on for ever, so a round in which both sides miss costs nothing and cuts off nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any, NamedTuple

from ..python.program import Env
from .budget import Budget
from .distribution import Distribution
from .lengths import Lengths
from .repeats import with_repeats
from .turns import NotInTurnsError

_LONGEST_PATH = 1_000  # past which the states are taken to have no end, as a count of rounds has
_STEPS_PER_STATE = 10

# Gives the odds of a turn's result from that of the next turn.
Rest = Callable[[Any], Distribution]


class Start(NamedTuple):
    """A turn that is about to run, with its inputs."""

    turn: Turn
    inputs: Env


Follow = Callable[[tuple[Any, ...]], tuple[Start, Rest | None]]


@dataclass(frozen=True, eq=False)
class Turn:
    """One run of a rule, or one stage of that, up to the call by which it repeats."""

    moves: Callable[[Env], Distribution]  # of what `TurnCutter.cut` gives
    follow: Follow  # for a move that does not end it
    stage: int  # from 0, which alone counts as a call


@dataclass(eq=False, slots=True)
class _State:
    start: Start
    odds: Distribution | None = None
    is_open: bool = False  # it is being solved
    is_settled: bool = False  # its odds hold no `_Waiting`
    longest: float = inf  # the most calls that it can take, with its own


class _Waiting(NamedTuple):
    """The result of a state that is being solved, once it has gone through each of `rests`."""

    state: _State
    rests: tuple[Rest, ...] = ()


@dataclass(eq=False, slots=True)
class _Move:
    state: _State | None = None
    rests: tuple[Rest, ...] = ()
    odds: Distribution | None = None  # once they are settled


@dataclass
class Chain:
    """The states that one question has reached. It is of no more use once it has raised."""

    budget: Budget
    max_depth: int
    _states: dict[Hashable, _State] = field(default_factory=dict)
    _moves: dict[Turn, dict[Hashable, _Move]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._lengths: Lengths[_State] = Lengths(self.max_depth, self.budget)

    def odds(self, start: Start) -> tuple[Distribution, float | None]:
        """Return the odds with no limit on depth, and the share of rolls that pass `max_depth`.

        That is None if no roll can.
        """
        state = self._state(start)
        if state.odds is None:
            self._solve(state, 1)
        is_short = state.longest <= self.max_depth
        return self._odds_of(state), None if is_short else self._lengths.too_long(state)

    def _state(self, start: Start) -> _State:
        key = start.turn, *start.inputs.values()
        return self._states.get(key) or self._states.setdefault(key, _State(start))

    def _solve(self, state: _State, depth: int) -> None:
        if depth > _LONGEST_PATH:
            raise NotInTurnsError
        self.budget.spend(_STEPS_PER_STATE)
        state.is_open, state.odds = True, Distribution.certain(_Waiting(state))
        turn = state.start.turn
        made, known = turn.moves(state.start.inputs), self._moves.setdefault(turn, {})
        moves = {
            known.get(each) or known.setdefault(each, self._move(turn, each)): weight
            for each, weight in made.weights.items()
        }
        onward = [(move.state, weight) for move, weight in moves.items() if move.state]
        for later, _ in onward:
            if later.odds is None:
                self._solve(later, depth + 1)
        odds = Distribution(moves, made.total).then(self._after_move, self.budget)
        state.odds, state.is_open = _without_repeats(odds, state, self.budget), False
        state.is_settled = _is_settled(state.odds)
        state.longest = max([later.longest for later, _ in onward], default=0) + (turn.stage == 0)
        self._lengths.add(state, turn.stage, onward, made.total)

    def _move(self, turn: Turn, made: tuple[Any, ...]) -> _Move:
        if made[0] is None:
            return _Move(odds=Distribution.certain(made[1]))
        self.budget.spend(_STEPS_PER_STATE)
        start, rest = turn.follow(made)
        return _Move(self._state(start), (rest,) if rest else ())

    def _after_move(self, move: _Move) -> Distribution:
        if move.odds:
            return move.odds
        assert move.state
        odds = _through(self._odds_of(move.state), move.rests, self.budget)
        move.odds = odds if move.state.is_settled else None
        return odds

    def _odds_of(self, state: _State) -> Distribution:
        """Return its odds, in which only the states that are still open are waited for."""
        assert state.odds
        if not state.is_settled and not state.is_open:
            state.odds = state.odds.then(self._brought_up_to_date, self.budget).reduced()
            state.is_settled = _is_settled(state.odds)
        return state.odds

    def _brought_up_to_date(self, value: Any) -> Distribution:
        if type(value) is not _Waiting:
            return Distribution.certain(value)
        self.budget.spend(4)
        return _through(self._odds_of(value.state), value.rests, self.budget)


def _is_settled(odds: Distribution) -> bool:
    return _Waiting not in map(type, odds.weights)


def _through(odds: Distribution, rests: tuple[Rest, ...], budget: Budget) -> Distribution:
    """Return the odds once each of `rests` has worked on the result of the one before it."""
    for rest in rests:

        def follow(value: Any, rest: Rest = rest) -> Distribution:
            if type(value) is _Waiting:
                return Distribution.certain(_Waiting(value.state, (*value.rests, rest)))
            return rest(value)

        budget.spend(4 * len(odds.weights))
        odds = odds.then(follow, budget)
    return odds


def _without_repeats(odds: Distribution, state: _State, budget: Budget) -> Distribution:
    """Return the odds of a state from those of the turns that do not lead back to it."""
    repeats = [each for each in odds.weights if type(each) is _Waiting and each.state is state]
    if not repeats:
        return odds
    if not any(each.rests for each in repeats):
        return odds.given(lambda value: value not in repeats).reduced()

    def changed(rests: tuple[Rest, ...], value: Any) -> Distribution:
        return _through(Distribution.certain(value), rests, budget)

    ends = {value: weight for value, weight in odds.weights.items() if value not in repeats}
    changes = [(odds.weights[each], partial(changed, each.rests)) for each in repeats]
    return with_repeats(Distribution(ends, odds.total), changes, budget)
