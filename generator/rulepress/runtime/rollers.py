"""Where the faces of dice come from: chance, or a script."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias, cast

from .errors import MAX_STEPS, MAX_WORK, LimitError, RollsError, TooDeepError

_SHARED_RANDOM = random.Random()


class Roller:
    """Rolls real dice, and keeps count of the work that one roll takes."""

    def __init__(self, source: random.Random | None = None) -> None:
        self._source = source or _SHARED_RANDOM
        self.work = 0  # in steps, besides its dice
        self._steps = 0
        self._depths: dict[str, int] = {}

    def face(self, die: str, faces: Sequence[int]) -> int:
        """Return the face that one physical die shows."""
        self._step()
        return self._source.choice(faces)

    def begin(self, term: object, only_total: bool) -> None:
        """Take note of a throw before its dice fall, in a subclass that chooses them."""

    def note(self, subject: object, value: object) -> None:
        """Take note of a step of the working, in a subclass that shows it."""

    def mark(self) -> int:
        """Return how far the dice have got, for `repeated`."""
        return 0

    def repeated(self, mark: int) -> None:
        """Take note that the dice since `mark` only gave a row that was already drawn."""

    @contextmanager
    def inside(self, rule: str, max_depth: int) -> Iterator[None]:
        """Count one level of a rule that calls itself."""
        self._step()
        depth = self._depths.get(rule, 0)
        if depth >= max_depth:
            raise LimitError(f"`{rule}` went deeper than its max_depth of {max_depth}")
        self._depths[rule] = depth + 1
        try:
            yield
        except RecursionError:
            raise TooDeepError("its rules call each other too deeply") from None
        finally:
            self._depths[rule] = depth

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise LimitError(f"one roll may take at most {MAX_STEPS:,} dice and nested calls")


class Rolls(Roller):
    """Dice already rolled: one number for each physical die, in order."""

    def __init__(self, rolls: Iterable[int]) -> None:
        super().__init__()
        self._rolls = list(rolls)
        self._used = 0

    @property
    def unused(self) -> list[int]:
        """Return the rolls that no die has taken yet."""
        return self._rolls[self._used :]

    def face(self, die: str, faces: Sequence[int]) -> int:
        if self._used == len(self._rolls):
            raise RollsError(f"the rolls ran out: roll {self._used + 1} is needed, for a {die}")
        roll = self._rolls[self._used]
        self._used += 1
        if type(roll) is not int or roll not in faces:
            raise RollsError(f"roll {self._used} is {roll!r}, which a {die} cannot show")
        return roll


Rng: TypeAlias = random.Random | Roller | None


def roller(rng: Rng) -> Roller:
    """Return the roller behind a rule's `rng` argument."""
    if isinstance(rng, Roller):
        return rng
    if rng is None or isinstance(rng, random.Random):
        return Roller(rng)
    if hasattr(rng, "inside"):  # a roller from another book's copy of this runtime
        return cast(Roller, rng)
    raise RollsError(f"rng must be Rolls([...]) or a random.Random, not {rng!r}")


def spend(steps: int, rng: Roller) -> None:
    """Count so many steps of work against one roll."""
    rng.work += steps
    if rng.work > MAX_WORK:
        raise LimitError(f"one roll may take at most {MAX_WORK:,} steps of work")
