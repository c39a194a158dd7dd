"""Counts the ways to draw each hand that a formula can tell from the others."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import comb, inf, lcm, perm
from operator import add, call
from typing import Any

from ...language.operations import Summary
from .budget import Budget
from .distribution import Distribution, Items

_STEPS_PER_HAND = 20  # for the formula that will read it

# How each tally takes in a card, and what it is for no cards.
_FOLDS: dict[Summary, tuple[Callable[[Any, Any], Any], Any]] = {
    Summary.ADDS: (add, 0),
    Summary.GREATEST: (max, -inf),
    Summary.LEAST: (min, inf),
}


@dataclass(frozen=True)
class CardKind:
    """Cards that a formula cannot tell apart, for all of which `card` stands."""

    card: Any
    copies: int
    view: int  # numbers what the views show of it, which kinds with other shares may show too
    shares: tuple[Any, ...]  # what one card adds to each tally, or None
    weight: int = 1  # of each copy, where a table's dice do the drawing


def counted(
    kinds: Sequence[CardKind], count: int, ordered: int, tallies: Sequence[Summary], budget: Budget
) -> Distribution:
    """Return the odds of hands of equally likely cards, of which the first are `ordered`."""
    size, ordered = sum(kind.copies for kind in kinds), min(ordered, count)
    kinds = sorted(kinds, key=lambda kind: kind.view)
    weights = {}
    for order, ways in _orders(kinds, ordered, budget).items():
        first = [kinds[at].card for at in order]
        if ordered == count:
            weights[Items(first)] = ways
            continue
        left = list(kinds)
        for at in order:
            left[at] = replace(left[at], copies=left[at].copies - 1)
        for rest, more in _hands(left, count - ordered, tallies, budget):
            weights[Items([*first, *rest])] = ways * more
    return Distribution(weights, perm(size, ordered) * comb(size - ordered, count - ordered))


def rolled_for(
    kinds: Sequence[CardKind], count: int, ordered: int, total: int, budget: Budget
) -> Distribution:
    """Return the odds of hands of rows, which have their weights out of `total`."""
    chances: dict[tuple[int, ...], Fraction] = {(): Fraction(1)}
    for length in range(count):
        budget.spend(len(chances) * len(kinds) * (_STEPS_PER_HAND + length))
        longer: dict[tuple[int, ...], Fraction] = {}
        for hand, chance in chances.items():
            each = chance / (total - sum(kinds[at].weight for at in hand))
            for at, kind in enumerate(kinds):
                if left := kind.copies - hand.count(at):
                    grown = (*hand, at)
                    grown = (*grown[:ordered], *sorted(grown[ordered:]))
                    longer[grown] = longer.get(grown, 0) + each * (left * kind.weight)
        chances = longer
    common = lcm(*{chance.denominator for chance in chances.values()})
    budget.spend(len(chances), common)
    weights = {Items(kinds[at].card for at in h): int(p * common) for h, p in chances.items()}
    return Distribution(weights, common)


def _orders(kinds: Sequence[CardKind], count: int, budget: Budget) -> dict[tuple[int, ...], int]:
    """Return the ways to draw each series of kinds, which are given by their places."""
    orders: dict[tuple[int, ...], int] = {(): 1}
    for length in range(count):
        budget.spend(len(orders) * len(kinds) * (_STEPS_PER_HAND + length))
        orders = {
            (*order, at): ways * left
            for order, ways in orders.items()
            for at, kind in enumerate(kinds)
            if (left := kind.copies - order.count(at))
        }
    return orders


def _hands(
    kinds: Sequence[CardKind], count: int, tallies: Sequence[Summary], budget: Budget
) -> Iterable[tuple[tuple[Any, ...], int]]:
    """Return one hand for all that have the same views and tallies, with the ways to draw them."""
    budget.spend(_how_many_views(kinds, count, budget) * _STEPS_PER_HAND)
    # A state is a hand's views and then its tallies, each with the function that adds to it.
    folds, empty = zip((add, ()), *(_FOLDS[summary] for summary in tallies), strict=True)
    by_size: list[dict[tuple[Any, ...], Any]] = [{empty: ((), 1)}, *({} for _ in range(count))]
    left = sum(kind.copies for kind in kinds)
    for kind in kinds:
        left -= kind.copies
        added: dict[int, tuple[Any, ...]] = {}
        # From the largest hands down, so that none takes of this kind twice.
        for size in reversed(range(max(0, count - left - kind.copies), count)):
            takes = range(max(1, count - size - left), min(kind.copies, count - size) + 1)
            budget.spend(1 + len(by_size[size]) * len(takes) * (2 + len(folds) + count // 8))
            for more in takes if by_size[size] else ():
                if more not in added:
                    added[more] = _addition(kind, more, tallies)
                (cards, choices, shares), larger = added[more], by_size[size + more]
                for state, (hand, ways) in by_size[size].items():
                    grown = tuple(map(call, folds, state, shares))
                    first, so_far = larger.get(grown) or (hand + cards, 0)
                    larger[grown] = first, so_far + ways * choices
    return by_size[count].values()


def _addition(kind: CardKind, more: int, tallies: Sequence[Summary]) -> tuple[Any, ...]:
    """Return so many cards of a kind, the ways to choose them, and what they add to a state."""
    shares: list[Any] = [(kind.view,) * more]
    for summary, share in zip(tallies, kind.shares, strict=True):
        fold, nothing = _FOLDS[summary]
        shares.append(nothing if share is None else share * more if fold is add else share)
    return (kind.card,) * more, comb(kind.copies, more), shares


def _how_many_views(kinds: Sequence[CardKind], count: int, budget: Budget) -> int:
    """Return how many hands differ in their views, so that too many are refused before any work."""
    copies: Counter[int] = Counter()
    for kind in kinds:
        copies[kind.view] += kind.copies
    budget.spend(len(copies) * count)
    hands = [1] + [0] * count
    for most in copies.values():
        running = [0, *accumulate(hands)]
        hands = [running[size + 1] - running[max(0, size - most)] for size in range(count + 1)]
    return hands[count]
