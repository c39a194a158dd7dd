"""Picks and draws from a list."""

from collections.abc import Sequence
from typing import TypeVar

from .dice_values import DiceTerm, Die
from .errors import RuleError
from .rollers import Rng, roller

_T = TypeVar("_T")


def pick(items: Sequence[_T], rng: Rng = None) -> _T:
    """Return one item, by a die with a side for each."""
    check_pick(len(items))
    return items[_place_among(len(items), rng)]


def draw(items: Sequence[_T], count: int, rng: Rng = None) -> list[_T]:
    """Return so many of the items, each by a die with a side for each one that is left."""
    return take(list(items), count, rng)


def take(left: list[_T], count: int, rng: Rng = None) -> list[_T]:
    """Return what `draw` does, and remove it from the list."""
    check_draw(count, len(left))
    rng = roller(rng)
    return [left.pop(_place_among(len(left), rng)) for _ in range(count)]


def check_pick(size: int) -> None:
    if not size:
        raise RuleError("cannot pick from an empty list")


def check_draw(count: int, size: int) -> None:
    if not 0 <= count <= size:
        raise RuleError(f"cannot draw {count} from {size}")


def _place_among(size: int, rng: Rng) -> int:
    return DiceTerm(1, Die.with_sides(size)).roll(rng) - 1
