"""How likely a chain of states is to go on past a `max_depth`."""

from collections.abc import Hashable
from operator import mul
from typing import Generic, TypeVar

from .budget import Budget

S = TypeVar("S", bound=Hashable)

_NEGLIGIBLE = 1e-9
_PRODUCTS_PER_STEP = 16


class Lengths(Generic[S]):
    """The shares are only compared with a limit, so floats will do."""

    def __init__(self, max_depth: int, budget: Budget) -> None:
        self._budget = budget
        self._places: dict[S, int] = {}
        self._added: list[tuple[S, list[tuple[S, int]], int]] = []
        # For each number of calls, the share of each state's rolls that take more than that.
        self._longer: list[list[float]] = [[] for _ in range(max_depth + 1)]

    def add(self, state: S, onward: list[tuple[S, int]], total: int) -> None:
        """Take note of the states to which one leads, each with its weight out of `total`."""
        self._added.append((state, onward, total))

    def too_long(self, state: S) -> float:
        """Return the share of its rolls that pass the limit, or a little more if that is tiny."""
        if state not in self._places:
            self._measure_added()
        return self._longer[-1][self._places[state]]

    def _measure_added(self) -> None:
        places, first = self._places, len(self._places)
        places |= {state: at for at, (state, _, _) in enumerate(self._added, first)}
        going = [
            (places[state], [places[each] for each, _ in onward], [w / total for _, w in onward])
            for state, onward, total in self._added
        ]
        self._longer[0] += [1.0] * len(self._added)
        self._added = []
        for before, now in zip(self._longer, self._longer[1:], strict=False):
            now += before[first:]
            going = [each for each in going if before[each[0]] > _NEGLIGIBLE]
            self._budget.spend(sum(1 + len(each[1]) // _PRODUCTS_PER_STEP for each in going))
            for at, onward, shares in going:
                now[at] = sum(map(mul, shares, map(before.__getitem__, onward)))
