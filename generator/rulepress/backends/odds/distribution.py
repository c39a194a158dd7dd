"""Values with whole-number weights."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, floor, gcd, lcm
from operator import mul
from typing import Any

from ...runtime.errors import NO_OTHER_ROW, RuleError
from .budget import Budget

_BY_ACCIDENT = Fraction(1, 100)  # the chance of a simple fraction in a range, below which it counts


class Items(list[Any]):
    """A list that can be a dictionary's key. It is never changed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def frozen(value: Any) -> Any:
    """Return the value with each list as `Items`, so that it can be hashed."""
    if type(value) is tuple:
        return tuple(map(frozen, value))
    return Items(map(frozen, value)) if type(value) is list else value


def exact_near(counted: Fraction, low: Fraction, high: Fraction) -> Fraction:
    """Return the exact answer in this range if it stands out, and otherwise `counted`.

    Dice have rational odds. A fraction that is far too simple to lie in so narrow a range by
    accident is the answer that counting for ever would give.
    """
    simplest = counted if low == high else _simplest_between(low, high)
    return simplest if simplest.denominator**2 * (high - low) < _BY_ACCIDENT else counted


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    if ceil(low) <= high:
        return Fraction(ceil(low))
    whole = floor(low)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))


class Distribution:
    """Each value's chance is its weight over `total`. Weight that is missing was cut off."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: dict[Any, int], total: int) -> None:
        self.weights = weights
        self.total = total

    @classmethod
    def certain(cls, value: Any) -> Distribution:
        return cls({value: 1}, 1)

    @property
    def cut_off(self) -> Fraction:
        return Fraction(self.total - sum(self.weights.values()), self.total)

    @property
    def is_complete(self) -> bool:
        """Return whether nothing was cut off."""
        return sum(self.weights.values()) == self.total

    def chance(self, value: Any) -> Fraction:
        return Fraction(self.weights.get(frozen(value), 0), self.total)

    def chances(self) -> dict[Any, Fraction]:
        return {value: Fraction(weight, self.total) for value, weight in self.weights.items()}

    def has_all(self, values: Iterable[Any]) -> bool:
        return all(value in self.weights for value in values)

    def estimate(self, value: Any) -> Fraction:
        """Return the chance of `value`, with its share of what was cut off where that is clear."""
        counted = self.chance(value)
        return exact_near(counted, counted, counted + self.cut_off)

    def mean(self) -> Fraction:
        """Return the mean, with the share of what was cut off where that is clear."""
        weighted = sum(map(mul, self.weights, self.weights.values()))
        counted = Fraction(weighted, weight := sum(self.weights.values()))
        if weight == self.total:
            return counted
        # The rolls that were cut off lie just past the furthest that were counted.
        margin = 2 * self.cut_off * (max(self.weights) - min(self.weights))
        return exact_near(counted, counted - margin, counted + margin)

    def given(self, holds: Callable[[Any], bool]) -> Distribution:
        """Return the distribution of rolling again until the value `holds`."""
        kept = {value: weight for value, weight in self.weights.items() if holds(value)}
        dropped = sum(self.weights.values()) - sum(kept.values())
        if not kept:
            raise RuleError(NO_OTHER_ROW)
        return Distribution(kept, self.total - dropped)

    def reduced(self) -> Distribution:
        """Return the same odds in the smallest numbers."""
        factor = gcd(self.total, *self.weights.values())
        weights = {value: weight // factor for value, weight in self.weights.items()}
        return Distribution(weights, self.total // factor)

    def map(self, change: Callable[[Any], Any]) -> Distribution:
        weights: dict[Any, int] = {}
        for value, weight in self.weights.items():
            changed = change(value)
            weights[changed] = weights.get(changed, 0) + weight
        return Distribution(weights, self.total)

    def combine(
        self, other: Distribution, join: Callable[[Any, Any], Any], budget: Budget
    ) -> Distribution:
        """Return the distribution of `join` over two independent values."""
        total = self.total * other.total
        budget.spend(len(self.weights) * len(other.weights), total)
        weights: dict[Any, int] = {}
        so_far, others = weights.get, other.weights.items()
        for left, left_weight in self.weights.items():
            for right, right_weight in others:
                value = join(left, right)
                weights[value] = so_far(value, 0) + left_weight * right_weight
        return Distribution(weights, total)

    def then(self, follow: Callable[[Any], Distribution], budget: Budget) -> Distribution:
        """Return the distribution of a second roll that depends on this one."""
        if self.total == 1 and self.weights:
            return follow(next(iter(self.weights)))
        branches: dict[Distribution, int] = {}
        for value, weight in self.weights.items():
            branch = follow(value)
            branches[branch] = branches.get(branch, 0) + weight
        common = lcm(*{branch.total for branch in branches})
        budget.spend(len(self.weights) + sum([len(b.weights) for b in branches]), common)
        weights: dict[Any, int] = {}
        for branch, weight in branches.items():
            scale = weight * (common // branch.total)
            for value, inner in branch.weights.items():
                weights[value] = weights.get(value, 0) + scale * inner
        return Distribution(weights, self.total * common)
