"""How likely a chain of states is to go on past a `max_depth`."""

from collections.abc import Hashable
from math import inf
from operator import mul
from typing import Generic, TypeVar

from .budget import Budget

S = TypeVar("S", bound=Hashable)

_NEGLIGIBLE = 1e-8
_PRODUCTS_PER_STEP = 16


class Lengths(Generic[S]):
    """How long the rolls from each state go on. Floats will do, as only a limit reads them."""

    def __init__(self, max_depth: int, budget: Budget) -> None:
        self._budget = budget
        self._places: dict[S, int] = {}
        self._added: list[tuple[S, int, list[tuple[S, int]], int]] = []
        # For each number of calls, the share of each state's rolls that take more than that.
        self._longer: list[list[float]] = [[] for _ in range(max_depth + 1)]

    def add(self, state: S, stage: int, onward: list[tuple[S, int]], total: int) -> None:
        """Take note of the states to which one leads, each with its weight out of `total`."""
        self._added.append((state, stage, onward, total))

    def too_long(self, state: S) -> float:
        """Return the share of its rolls that pass the limit, or a little more if that is tiny."""
        if state not in self._places:
            self._measure_added()
        return self._longer[-1][self._places[state]]

    def _measure_added(self) -> None:
        added, self._added, places, first = self._added, [], self._places, len(self._places)
        places |= {each[0]: at for at, each in enumerate(added, first)}
        # A later stage is no call, so it is measured after the states to which it leads.
        added.sort(key=lambda each: -each[1] or -inf)
        going = [
            (places[state], stage, [places[s] for s, _ in onward], [w / total for _, w in onward])
            for state, stage, onward, total in added
        ]
        before = [1.0] * len(places)
        for calls, now in enumerate(self._longer):
            now += before[first:]
            going = [each for each in going if before[each[0]] > _NEGLIGIBLE]
            self._budget.spend(sum([1 + len(each[2]) // _PRODUCTS_PER_STEP for each in going]))
            for at, stage, onward, shares in going:
                if stage or calls:
                    now[at] = sum(
                        map(mul, shares, map((now if stage else before).__getitem__, onward))
                    )
            before = now
