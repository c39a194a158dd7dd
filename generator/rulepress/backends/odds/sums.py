"""The distribution of a sum of independent values."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from operator import add

from .budget import Budget
from .distribution import Distribution


def sum_of(parts: Sequence[Distribution], budget: Budget) -> Distribution:
    counted = Counter(parts)
    if len(parts) > 2 and all(map(_is_dense, counted)):
        return _multiplied_out(counted, budget)
    total = Distribution.certain(0)
    for part in parts:
        total = total.combine(part, add, budget)
    return total


def sum_of_alike(part: Distribution, count: int, budget: Budget) -> Distribution:
    """Return the odds of a sum of `count` such parts. Successes follow the binomial formula."""
    if part.weights.keys() != {0, 1}:
        return sum_of([part] * count, budget)
    total, hit, miss = part.total**count, part.weights[1], part.weights[0]
    budget.spend(count, total)
    ways = [miss**count]
    for hits in range(count):
        ways.append(ways[-1] * (count - hits) * hit // ((hits + 1) * miss))
    return Distribution(dict(enumerate(ways)), total)


def sum_of_even_dice(low: int, sides: int, count: int, budget: Budget) -> Distribution:
    """Return the odds of a sum of like dice, by a recurrence on (1 + x + … + x^(sides-1))^count."""
    budget.spend(count * sides * (1 + count * sides.bit_length() // 64))
    if count == 1:
        return Distribution(dict.fromkeys(range(low, low + sides), 1), sides)
    length = count * (sides - 1) + 1
    ways = [0] * sides + [1]  # padded, so that the look back needs no test
    for k in range(1, (length + 1) // 2):
        times_k = (
            (k - 1 + count) * ways[-1]
            + (k - sides - count * sides) * ways[-sides]
            + (count * sides - count + sides + 1 - k) * ways[-sides - 1]
        )
        ways.append(times_k // k)
    half = ways[sides:]
    return Distribution(
        dict(enumerate(half + half[: length // 2][::-1], low * count)), sides**count
    )


def _is_dense(part: Distribution) -> bool:
    values = part.weights
    is_whole = bool(values) and all(type(value) is int for value in values)
    return is_whole and max(values) - min(values) < 8 * len(values)


def _multiplied_out(parts: Counter[Distribution], budget: Budget) -> Distribution:
    """Return the odds of a sum, by multiplying numbers whose digits are the parts' weights."""
    total = prod(part.total**count for part, count in parts.items())
    low = sum(min(part.weights) * count for part, count in parts.items())
    high = sum(max(part.weights) * count for part, count in parts.items())
    width = total.bit_length() // 8 + 1  # in bytes, so that no digit can overflow
    size = width * (high - low + 1)
    budget.spend(high - low + int((size / 25) ** 1.6) // 5)
    product = 1
    for part, count in parts.items():
        values = range(min(part.weights), max(part.weights) + 1)
        digits = b"".join(part.weights.get(value, 0).to_bytes(width, "little") for value in values)
        product *= int.from_bytes(digits, "little") ** count
    digits = product.to_bytes(size, "little")
    ways = [int.from_bytes(digits[at : at + width], "little") for at in range(0, size, width)]
    return Distribution({value: each for value, each in enumerate(ways, low) if each}, total)
