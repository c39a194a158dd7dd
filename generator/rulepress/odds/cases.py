"""The values that inputs can take: all of them where they can be listed, or else a sample."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from ..book import Input, RowRef, Table, Value
from ..formula import types
from ..formula.types import Type
from ..runtime import dice

Case = dict[str, Value]

_LONGEST_LISTED = 1_000_000
_SAMPLES: dict[Type, Sequence[Value]] = {
    types.NUMBER: [
        Fraction(n) for n in ("0", "1", "-1", "1/2", "-1/2", "1/3", "5/2", "10", "1000")
    ],
    types.TEXT: ["", "a", "some text"],
    types.DICE: [dice(each) for each in ("d4", "d6", "d20", "2d6", "d4-1", "d8+2", "0")],
}


class Cases:
    """An open end of a range of whole numbers is followed for `reach` numbers."""

    def __init__(
        self, inputs: Sequence[Input], table: Callable[[str], Table], reach: int = 30
    ) -> None:
        self._inputs = inputs
        self._table = table
        self._reach = reach

    @property
    def are_all_listed(self) -> bool:
        return all(is_finite(each.type) for each in self._inputs)

    @property
    def count(self) -> int:
        return prod(len(self.values(each.type)) for each in self._inputs)

    def __iter__(self) -> Iterator[Case]:
        """Every listed case, the smallest first."""
        return self._combined([self.values(each.type) for each in self._inputs])

    def sample(self, size: int) -> Iterator[Case]:
        """The same cases every time: half at the ends of each input's values, half anywhere."""
        random = Random(0)
        listed = [self.values(each.type) for each in self._inputs]
        seen = set()
        for number in range(size if all(listed) else 0):
            among = ([values[0], values[-1]] if number % 2 == 0 else values for values in listed)
            if (case := tuple(map(random.choice, among))) not in seen:
                seen.add(case)
                yield from self._combined([[value] for value in case])

    def simpler(self, case: Case) -> Iterator[Case]:
        """Cases that differ from `case` by one earlier value."""
        for each in self._inputs:
            values = self.values(each.type)
            for value in values[: min(values.index(case[each.name]), 100)]:
                yield {**case, each.name: value}

    def _combined(self, values: list[Sequence[Value]]) -> Iterator[Case]:
        names = [each.name for each in self._inputs]
        return (dict(zip(names, case, strict=True)) for case in product(*values))

    def values(self, type: Type) -> Sequence[Value]:
        match type:
            case types.IntType(int(low), int(high)):
                return range(low, high + 1)
            case types.IntType(low, high):
                start = min(high or 0, 0) - self._reach if low is None else low
                end = max(start, 0) + self._reach if high is None else high
                return sorted(range(start, end + 1)[:_LONGEST_LISTED], key=abs)
            case types.BoolType():
                return [False, True]
            case types.TextType(choices) if choices:
                return choices
            case types.RowType(id):
                return [RowRef(id, row.key) for row in self._table(id).rows]
            case types.OptionalType(item):
                return [None, *self.values(item)[:_LONGEST_LISTED]]
            case types.ListType(item):
                items = self.values(item)
                some = [*items[:3], *items[-2:]]
                return [(), *((each,) for each in some), *product(some, repeat=2), tuple(some)]
        return _SAMPLES.get(type, [])


def is_finite(type: Type) -> bool:
    match types.required(type):
        case types.IntType(low, high):
            return low is not None and high is not None
        case types.TextType(choices):
            return bool(choices)
        case types.BoolType() | types.RowType():
            return True
    return False
