"""The values that inputs can take: all of them where they can be listed, or else a sample."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import assert_never

from ..backends.python.program import FAILURES
from ..language import types
from ..language.types import Type
from ..model import Input, RowRef, Slot, Value
from ..runtime import dice
from ..runtime.ranges import Range
from .calculator import Calculator

Case = dict[str, Value]

_USUAL_REACH = 30
_LONGEST_LISTED = 1_000_000
_MOST_RECORDS = 2_000  # of one kind, for all of them to be listed
_SAMPLED_RECORDS = 100
_FAR_NUMBERS = [sign * 10**power for power in range(2, 7) for sign in (1, -1)]


class Cases:
    """The combinations of some inputs' values."""

    def __init__(
        self, inputs: Sequence[Slot], calculator: Calculator, reach: int = _USUAL_REACH
    ) -> None:
        self._types = {each.name: each.type for each in inputs}
        self._calculator = calculator
        self._listed = {each.name: values_of(each.type, calculator, reach) for each in inputs}

    @property
    def unbounded(self) -> list[str]:
        """Return the inputs of which only some values are listed."""
        return [
            name for name, type in self._types.items() if not _is_listed(type, self._calculator)
        ]

    @property
    def count(self) -> int:
        return prod(map(self._how_many, self._listed))

    @property
    def smallest(self) -> Case:
        return {name: listed[0] for name, listed in self._listed.items()}

    def __iter__(self) -> Iterator[Case]:
        """Yield every listed case, the smallest first."""
        for values in product(*self._listed.values()):
            yield dict(zip(self._listed, values, strict=True))

    def sample(self, size: int) -> list[Case]:
        """Return the same cases every time: half from the inputs' extremes, half from anywhere."""
        random = Random(0)
        extremes = [[v[0], v[-1], *self._far(n)] for n, v in self._listed.items() if self.count]
        among: list[Sequence[Sequence[Value]]] = [extremes, list(self._listed.values())]
        drawn = (tuple(map(random.choice, among[n % 2])) for n in range(size if self.count else 0))
        return [dict(zip(self._listed, values, strict=True)) for values in dict.fromkeys(drawn)]

    def beside(self, case: Case) -> Iterator[Case]:
        """Yield the cases that differ from `case` by one value, which is small or the largest."""
        for name, listed in self._listed.items():
            yield from ({**case, name: each} for each in (*listed[:10], listed[-1]))

    def simpler(self, case: Case) -> Iterator[Case]:
        """Yield the cases that differ from `case` by one smaller value."""
        for name, listed in self._listed.items():
            value = case[name]
            earlier = listed[: listed.index(value)] if value in listed else listed
            yield from ({**case, name: each} for each in earlier[:100])
            if type(value) is int and value not in listed[:100]:
                yield from ({**case, name: each} for each in _towards(listed[0], value))

    def _how_many(self, name: str) -> int:
        match self._types[name]:
            case types.OptionalType(types.IntType(int(low), int(high))):
                return high - low + 2  # a very long range is not listed in full
        return len(self._listed[name])

    def _far(self, name: str) -> list[Value]:
        """Return some large numbers that an unbounded input may take."""
        type = types.required(self._types[name])
        if not isinstance(type, types.IntType) or is_finite(type):
            return []
        return [number for number in _FAR_NUMBERS if number in Range(type.low, type.high)]


def any_case(inputs: Sequence[Input], calculator: Calculator) -> Case:
    """Return each input at its default, or else at its smallest value."""
    return {
        each.name: next(iter(values_of(each.type, calculator)), None)
        if each.required
        else each.default
        for each in inputs
    }


def values_of(type: Type, calculator: Calculator, reach: int = _USUAL_REACH) -> Sequence[Value]:
    """Return a type's values, smallest first. An open range is followed for `reach` numbers."""
    match type:
        case types.IntType(int(low), int(high)):
            return range(low, high + 1)
        case types.IntType(low, high):
            start = min(high or 0, 0) - reach if low is None else low
            end = max(start, 0) + reach if high is None else high
            return sorted(range(start, end + 1)[:_LONGEST_LISTED], key=abs)
        case types.BoolType():
            return [False, True]
        case types.TextType(choices):
            return choices or ["", "a", "some text"]
        case types.NumberType():
            return [Fraction(n) for n in ("0", "1", "-1", "1/2", "-1/2", "1/3", "5/2", "1000")]
        case types.DiceType():
            return [dice(each) for each in ("d4", "d6", "d20", "2d6", "d4-1", "d8+2", "0")]
        case types.RowType(id):
            return [RowRef(id, row.key) for row in calculator.table(id).rows]
        case types.OptionalType(item):
            values = values_of(item, calculator, reach)
            return [None, *values[:-1][:_LONGEST_LISTED], *values[-1:]]
        case types.ListType(item):
            items = values_of(item, calculator, reach)
            some = [*items[:3], *items[-2:]]
            return [(), *((each,) for each in some), *product(some, repeat=2), tuple(some)]
        case types.RecordType():
            return _records(type, calculator, reach)
        case types.UnknownType():
            return []
    assert_never(type)


def _records(type: types.RecordType, calculator: Calculator, reach: int) -> list[Value]:
    """Return every record of the type if they are few, or else a sample, the smallest first."""
    cases = Cases(calculator.given_fields(type), calculator, reach)
    if cases.count <= _MOST_RECORDS:
        chosen = list(cases)
    else:
        chosen = [cases.smallest, *cases.beside(cases.smallest), *cases.sample(_SAMPLED_RECORDS)]
    records: dict[Value, None] = {}
    for case in chosen:
        with suppress(*FAILURES):  # a record whose formulas fail cannot be an input
            records[calculator.record(type, case)] = None
    return list(records)


def _is_listed(type: Type, calculator: Calculator) -> bool:
    """Return whether `values_of` gives every value of the type."""
    if not isinstance(record := types.required(type), types.RecordType):
        return is_finite(type)
    cases = Cases(calculator.given_fields(record), calculator)
    return not cases.unbounded and cases.count <= _MOST_RECORDS


def is_finite(type: Type) -> bool:
    match types.required(type):
        case types.IntType(low, high):
            return low is not None and high is not None
        case types.TextType(choices):
            return bool(choices)
        case types.BoolType() | types.RowType():
            return True
    return False


def _towards(smallest: Value, number: int) -> Iterator[int]:
    """Yield the number moved half way to the smallest, then a quarter, down to one step."""
    step = number - (smallest if isinstance(smallest, int) else 0)
    while step := int(Fraction(step, 2)):
        yield number - step
