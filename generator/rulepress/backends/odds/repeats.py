"""The odds of a turn that may lead straight back to itself, and then change its own result."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from .budget import Budget
from .distribution import Distribution
from .turns import NotInTurnsError

_MOST_VALUES = 40  # past which they are taken to have no end, as a count of rounds has


def with_repeats(
    ends: Distribution, repeats: Sequence[tuple[int, Callable[[Any], Distribution]]], budget: Budget
) -> Distribution:
    """Return the odds of a turn that either `ends`, or is played again for a result to change.

    Each of `repeats` is its weight out of the total of `ends`, and the change that it makes.
    """
    values = list(ends.weights)
    becomes: dict[tuple[Any, Any], Fraction] = {}
    for value in values:
        for weight, change in repeats:
            for changed, chance in change(value).chances().items():
                share = Fraction(weight, ends.total) * chance
                becomes[value, changed] = becomes.get((value, changed), 0) + share
                values += [changed] * (changed not in values)
        if len(values) > _MOST_VALUES:
            raise NotInTurnsError
    # A value's chance, less what other values bring to it, is the chance of ending with it.
    rows = [
        [*((old == new) - becomes.get((old, new), Fraction(0)) for old in values), ends.chance(new)]
        for new in values
    ]
    budget.spend(4 * len(values) ** 3, ends.total)
    chances = _solved(rows)
    total = lcm(*(each.denominator for each in chances))
    return Distribution({v: int(p * total) for v, p in zip(values, chances, strict=True)}, total)


def _solved(rows: list[list[Fraction]]) -> list[Fraction]:
    """Return the unknowns of linear equations. Since the turn can end, no pivot is zero."""
    for at in range(len(rows)):
        pivot = rows[at] = [each / rows[at][at] for each in rows[at]]
        for row in rows:
            if row is not pivot and (factor := row[at]):
                row[:] = [own - factor * its for own, its in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]
