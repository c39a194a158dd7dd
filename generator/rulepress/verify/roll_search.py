"""Finds the smallest rolls with which something happens."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement, cycle
from random import Random
from typing import Any

from ..runtime import Roller
from ..runtime.dice_values import DiceTerm

Predicate = Callable[[Roller], bool]

MAX_DICE = 400_000  # thrown in each stage of a search
_MOST_CHOICES = 100


def smallest_rolls(happens: Predicate) -> list[int] | None:
    """Return the first rolls in order that do it, or else random ones that are then lowered."""
    found = _first(_in_order(), happens, MAX_DICE)
    return rolls_at_random(happens, MAX_DICE) if found is None else found


def rolls_at_random(happens: Predicate, dice: int) -> list[int] | None:
    random = Random(0)
    # A bias, now low and now high, reaches the extremes that fair dice all but never show.
    biased = (_Biased(random, power) for power in cycle([1, 0.02, 50, 1, 0.3, 3]))
    found = _first(biased, happens, dice)
    return found and _lowered(found, happens)


def _first(rollers: Iterable["_Recording"], happens: Predicate, dice: int) -> list[int] | None:
    for roller in rollers:
        with suppress(_TooLong):
            if happens(roller):
                return roller.rolls
        # A run costs about as much as ten dice, and so do a hundred steps of work.
        dice -= 10 + len(roller.rolls) + roller.wasted + roller.work // 10
        if dice <= 0:
            break
    return None


class _TooLong(Exception):
    """A run that explodes or repeats on and on."""


class _Recording(Roller):
    def __init__(self) -> None:
        super().__init__()
        self.rolls: list[int] = []
        self.wasted = 0  # dice that a draw threw again, which `rolls` leaves out

    def face(self, die: str, faces: Sequence[int]) -> int:
        self._step()
        self.rolls.append(self._pick(faces))
        return self.rolls[-1]

    def mark(self) -> int:
        return len(self.rolls)

    def repeated(self, mark: int) -> None:
        raise _TooLong  # the same run without the repeat is tried too

    def _pick(self, faces: Sequence[int]) -> int:
        raise NotImplementedError


class _Biased(_Recording):
    def __init__(self, random: Random, power: float) -> None:
        super().__init__()
        self._random, self._power = random, power

    def repeated(self, mark: int) -> None:
        self.wasted += 1 + len(self.rolls) - mark
        del self.rolls[mark:]

    def _pick(self, faces: Sequence[int]) -> int:
        return faces[min(len(faces) - 1, int(len(faces) * self._random.random() ** self._power))]


class _Replaying(_Recording):
    """Plays `script` for as long as it fits the dice, and the lowest face otherwise."""

    def __init__(self, script: list[int]) -> None:
        super().__init__()
        self._script = iter(script)

    def _pick(self, faces: Sequence[int]) -> int:
        wanted = next(self._script, None)
        return wanted if wanted is not None and wanted in faces else faces[0]


class _Explorer(_Recording):
    """Follows `path`, a choice for each throw, and makes the first choice at each new one."""

    def __init__(self, path: list[list[Any]]) -> None:
        super().__init__()
        self._path, self._at = path, 0
        self._waiting: list[int] = []

    def begin(self, term: object, only_total: bool) -> None:
        assert isinstance(term, DiceTerm)
        if not term.explodes and term.reroll is None and not term.die.digits:
            self._waiting = list(self._choose(_throws(term, only_total)))[::-1]

    def _pick(self, faces: Sequence[int]) -> int:
        return self._waiting.pop() if self._waiting else int(self._choose(iter(faces)))

    def _choose(self, options: Iterator[Any]) -> Any:
        if self._at == _MOST_CHOICES:
            raise _TooLong
        if self._at == len(self._path):
            self._path.append([next(options), options])
        self._at += 1
        return self._path[self._at - 1][0]


def _in_order() -> Iterator[_Explorer]:
    path: list[list[Any]] = []  # each choice, with the options after it
    yield _Explorer(path)
    while path:
        if (following := next(path[-1][1], None)) is None:
            path.pop()
        else:
            path[-1][0] = following
            yield _Explorer(path)


def _throws(term: DiceTerm, only_total: bool) -> Iterator[Sequence[int]]:
    """Yield one way to throw the dice for each result that they can give, from low to high."""
    faces, kept = term.die.faces, term.kept(term.count)
    count = kept.stop - kept.start
    if only_total and isinstance(faces, range):
        pools: Iterator[Sequence[int]] = _one_pool_for_each_total(faces, count)
    else:
        pools = combinations_with_replacement(sorted(set(faces)), count)
    for pool in pools:
        highest = pool[-1] if pool else faces[0]
        yield [faces[0]] * kept.start + list(pool) + [highest] * (term.count - kept.stop)


def _one_pool_for_each_total(faces: range, count: int) -> Iterator[list[int]]:
    pool = [faces[0]] * count
    yield list(pool)
    for at in reversed(range(count)):
        for pool[at] in faces[1:]:
            yield list(pool)


def _lowered(rolls: list[int], happens: Predicate) -> list[int]:
    for at in range(len(rolls) if len(rolls) <= _MOST_CHOICES else 0):
        for lower in range(-1, min(rolls[at], _MOST_CHOICES)) if at < len(rolls) else ():
            replay = _Replaying([*rolls[:at], lower, *rolls[at + 1 :]])
            with suppress(_TooLong):
                if happens(replay) and replay.rolls < rolls:
                    rolls = replay.rolls
                    break
    return rolls
