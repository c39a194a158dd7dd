"""The distributions of picks and draws, in the order drawn."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from math import perm
from typing import Any

from ... import runtime
from .budget import Budget
from .distribution import Distribution, Items, frozen


def picked(items: Sequence[Any], budget: Budget) -> Distribution:
    runtime.check_pick(len(items))
    budget.spend(len(items))
    return Distribution(dict(Counter(map(frozen, items))), len(items))


def drawn(items: Sequence[Any], count: int, budget: Budget) -> Distribution:
    """Return the odds of every list that drawing from these items can give."""
    runtime.check_draw(count, len(items))
    budget.spend(len(items))
    copies = Counter(map(frozen, items))
    kinds, sizes = list(copies), list(copies.values())
    orders: dict[tuple[int, ...], int] = {(): 1}
    for length in range(count):
        budget.spend(len(orders) * len(kinds) * (6 + length))
        orders = {
            (*order, kind): ways * left
            for order, ways in orders.items()
            for kind, size in enumerate(sizes)
            if (left := size - order.count(kind))
        }
    weights = {Items(kinds[at] for at in order): ways for order, ways in orders.items()}
    return Distribution(weights, perm(len(items), count))


def drawn_by_dice(
    rows: Distribution, count: int, filled: Callable[[Any], Distribution], budget: Budget
) -> Distribution:
    """Return the odds of rolling for `count` different `rows`, each of which is then `filled`."""
    runtime.check_draw(count, len(rows.weights))
    budget.spend(perm(len(rows.weights), count) * (10 + count))

    @cache
    def after(taken: frozenset[Any]) -> Distribution:
        if len(taken) == count:
            return Distribution.certain(Items())

        def from_row(row: Any) -> Distribution:
            return filled(row).combine(after(taken | {row}), lambda a, b: Items([a, *b]), budget)

        return rows.given(lambda row: row not in taken).then(from_row, budget)

    return after(frozenset())


BY_OPERATION: dict[str, Callable[..., Distribution]] = {"pick": picked, "draw": drawn}
