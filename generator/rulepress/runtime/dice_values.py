"""Dice as values: `d4-1` can be stored, printed, added to and rolled."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from .errors import MAX_DICE, MAX_SIDES, LimitError, RuleError
from .functions import bounded, divisor
from .rollers import Rng, Roller, roller

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "*": operator.mul,
    "//": lambda left, right: left // divisor(right),
    "min": min,
    "max": max,
}


@dataclass(frozen=True)
class Die:
    """One die. With `digits`, that many d6 are read side by side, as in d66."""

    name: str
    faces: Sequence[int]
    digits: int = 0

    @classmethod
    def with_sides(cls, sides: int) -> Die:
        if sides < 1:
            raise RuleError(f"a die needs at least 1 side, not {sides}")
        if sides > MAX_SIDES:
            raise LimitError(f"a die may have at most {MAX_SIDES:,} sides")
        return cls(f"d({sides})" if sides in (66, 666) else f"d{sides}", range(1, sides + 1))

    @property
    def highest(self) -> int:
        return self.faces[-1]

    def throw(self, rng: Roller) -> int:
        if self.digits:
            return int("".join(str(rng.face("d6", range(1, 7))) for _ in range(self.digits)))
        return rng.face(self.name, self.faces)


class Dice(ABC):
    """Dice not yet rolled."""

    @abstractmethod
    def roll(self, rng: Rng = None) -> int:
        """Roll the dice and return their total."""

    def __repr__(self) -> str:
        return f"<Dice {self}>"

    def __add__(self, other: Dice | int) -> Dice:
        return _added((1, self), (1, other))

    def __radd__(self, other: int) -> Dice:
        return _added((1, other), (1, self))

    def __sub__(self, other: Dice | int) -> Dice:
        return _added((1, self), (-1, other))

    def __rsub__(self, other: int) -> Dice:
        return _added((1, other), (-1, self))

    def __neg__(self) -> Dice:
        return _added((-1, self))

    def __mul__(self, other: Dice | int) -> Dice:
        return combine("*", self, other)

    def __rmul__(self, other: int) -> Dice:
        return combine("*", other, self)

    def __floordiv__(self, other: Dice | int) -> Dice:
        return combine("//", self, other)

    def __rfloordiv__(self, other: int) -> Dice:
        return combine("//", other, self)


@dataclass(frozen=True, repr=False)
class DiceTerm(Dice):
    """Like dice thrown together, such as `4d6kh3`."""

    count: int
    die: Die
    reroll: int | None = None
    explodes: bool = False
    selection: tuple[str, int] | None = None  # kh, kl, dh or dl, and how many

    def __post_init__(self) -> None:
        if self.count < 0:
            raise RuleError(f"cannot roll {self.count} dice")
        if self.count > MAX_DICE:
            raise LimitError(f"at most {MAX_DICE:,} dice may be rolled together")
        if self.explodes and self.die.faces[0] == self.die.highest:
            raise RuleError(f"{self} would explode for ever: every face is its highest")

    @cached_property
    def is_one_plain_die(self) -> bool:
        return self.count == 1 and not self.modifiers and not self.die.digits

    def sized(self, count: int | None = None, sides: int | None = None) -> DiceTerm:
        """Return the same throw with another number of dice, or of sides."""
        die = self.die if sides is None else Die.with_sides(sides)
        return replace(self, count=self.count if count is None else count, die=die)

    def roll(self, rng: Rng = None) -> int:
        return sum(self._kept_faces(roller(rng), only_total=True))

    def pool(self, rng: Rng = None) -> list[int]:
        """Roll the dice and return the kept faces, low to high."""
        return self._kept_faces(roller(rng), only_total=False)

    def _kept_faces(self, rng: Roller, only_total: bool) -> list[int]:
        rng.begin(self, only_total)
        faces = sorted(self._throw(rng))
        kept = faces[self.kept(len(faces))]
        rng.note(self, kept)
        return kept

    def kept(self, thrown: int) -> slice:
        """Return which of `thrown` sorted faces count."""
        how, number = self.selection or ("dl", 0)
        number = min(number, thrown)
        cut = number if how in ("kl", "dl") else thrown - number
        return slice(cut, thrown) if how in ("kh", "dl") else slice(0, cut)

    def _throw(self, rng: Roller) -> Iterator[int]:
        left = self.count
        while left:
            face = self.die.throw(rng)
            if face == self.reroll:
                face = self.die.throw(rng)
            yield face
            if not (self.explodes and face == self.die.highest):
                left -= 1

    @property
    def modifiers(self) -> str:
        reroll = "" if self.reroll is None else f"r{self.reroll}"
        selection = "{}{}".format(*self.selection) if self.selection else ""
        return reroll + "!" * self.explodes + selection

    def __str__(self) -> str:
        return f"{'' if self.count == 1 else self.count}{self.die.name}{self.modifiers}"


@dataclass(frozen=True, repr=False)
class Sum(Dice):
    """Dice added (1) or taken away (-1), and a flat bonus. With no parts, a plain number."""

    parts: tuple[tuple[int, Dice], ...]
    bonus: int

    def roll(self, rng: Rng = None) -> int:
        rng = roller(rng)
        return sum(sign * part.roll(rng) for sign, part in self.parts) + self.bonus

    def __str__(self) -> str:
        if not self.parts:
            return str(self.bonus)
        text = "".join(("+" if sign > 0 else "-") + str(part) for sign, part in self.parts)
        return text.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


@dataclass(frozen=True, repr=False)
class Combined(Dice):
    """Two rolls joined by one of OPERATIONS."""

    operation: str
    left: Dice
    right: Dice

    def roll(self, rng: Rng = None) -> int:
        rng = roller(rng)
        return OPERATIONS[self.operation](self.left.roll(rng), self.right.roll(rng))

    def __str__(self) -> str:
        if self.operation.isalpha():
            return f"{self.operation}({self.left}, {self.right})"
        return f"{_grouped(self.left)}{self.operation}{_grouped(self.right)}"


def as_dice(value: Dice | int) -> Dice:
    """Return dice as they are, or a plain number as dice that always give it."""
    return value if isinstance(value, Dice) else Sum((), value)


def combine(operation: str, *operands: Dice | int) -> Dice:
    """Return the dice joined, left to right, by one of OPERATIONS."""

    def join(left: Dice, right: Dice) -> Dice:
        if _is_flat(left) and _is_flat(right):
            return as_dice(bounded(OPERATIONS[operation](left.roll(), right.roll())))
        if operation == "*" and as_dice(1) in (left, right):
            return right if left == as_dice(1) else left
        return Combined(operation, left, right)

    return reduce(join, map(as_dice, operands))


def die(faces: Sequence[int]) -> DiceTerm:
    """Return one die with the given faces."""
    if not faces:
        raise RuleError("a die needs at least one face")
    return DiceTerm(1, Die(f"die({sorted(faces)})", tuple(sorted(faces))))


def _added(*signed: tuple[int, Dice | int]) -> Dice:
    parts: list[tuple[int, Dice]] = []
    bonus = 0
    for sign, value in signed:
        dice = as_dice(value)
        if isinstance(dice, Sum):
            parts += [(sign * inner, part) for inner, part in dice.parts]
            bonus += sign * dice.bonus
        else:
            parts.append((sign, dice))
    if len(parts) == 1 and parts[0][0] == 1 and not bonus:
        return parts[0][1]
    return Sum(tuple(parts), bonus)


def _is_flat(dice: Dice) -> bool:
    return isinstance(dice, Sum) and not dice.parts


def _grouped(dice: Dice) -> str:
    text = str(dice)
    return text if isinstance(dice, DiceTerm) or text.isdigit() else f"({text})"
