"""The formula functions that Python lacks, or defines differently."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from .errors import (
    MAX_LIST,
    MAX_NUMBER_DIGITS,
    DivisionError,
    LimitError,
    MissingItemError,
    RuleError,
)

N = TypeVar("N", int, Fraction)
_T = TypeVar("_T")
Exact = TypeVar("Exact", bound="int | Fraction")

_TOO_LARGE = 10**MAX_NUMBER_DIGITS


def bounded(number: Exact) -> Exact:
    if max(abs(number.numerator), number.denominator) >= _TOO_LARGE:
        raise LimitError(f"a number may have at most {MAX_NUMBER_DIGITS:,} digits")
    return number


def divisor(number: Exact) -> Exact:
    """Return the number, if it can be divided by."""
    if number == 0:
        raise DivisionError("it divides by zero")
    return number


def item(items: Sequence[_T], place: int) -> _T:
    """Return the item at a place. A negative place counts from the end."""
    try:
        return items[place]
    except IndexError:
        raise MissingItemError("it asks for an item past the end of a list") from None


def place_of(word: str, choices: Sequence[str]) -> int:
    """Return the word's place among the choices, counted from 0."""
    if word not in choices:
        raise RuleError(f"`{word}` is not one of the choices")
    return choices.index(word)


def step(word: str, places: int, choices: Sequence[str]) -> str:
    """Return the choice so many places on, stopping at either end."""
    return choices[clamp(place_of(word, choices) + places, 0, len(choices) - 1)]


def filled(numbers: list[N]) -> list[N]:
    """Return the list, if it has a least and a greatest number."""
    if not numbers:
        raise RuleError("it asks for the `min` or `max` of an empty list")
    return numbers


def floor(number: Fraction | int) -> int:
    return math.floor(number)


def ceil(number: Fraction | int) -> int:
    return math.ceil(number)


def rounded(number: Fraction | int) -> int:
    """Return the nearest whole number; a half goes away from zero."""
    size = math.floor(abs(Fraction(number)) + Fraction(1, 2))
    return size if number >= 0 else -size


def clamp(number: N, low: N, high: N) -> N:
    if low > high:
        raise RuleError(f"clamp cannot keep a number between {text(low)} and {text(high)}")
    return max(low, min(number, high))


def highest(numbers: Sequence[N], count: int) -> list[N]:
    """Return the `count` highest numbers, low to high."""
    return sorted(numbers)[max(0, len(numbers) - _how_many(count)) :]


def lowest(numbers: Sequence[N], count: int) -> list[N]:
    """Return the `count` lowest numbers, low to high."""
    return sorted(numbers)[: _how_many(count)]


def numbers(first: int, stop: int | None = None) -> list[int]:
    """Return Python's `range` as a list."""
    start, end = (0, first) if stop is None else (first, stop)
    if end - start > MAX_LIST:
        raise LimitError(f"a range may hold at most {MAX_LIST:,} numbers")
    return list(range(start, end))


def present(value: _T | None) -> _T:
    """Return an optional value that the formula has already tested."""
    if value is None:
        raise RuleError("a value that is needed is none")
    return value


def text(value: object) -> str:
    """Return a value as a formula would spell it, without quotes."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Fraction):
        return _decimal(value) or str(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(text, value))
    return str(value)


def _how_many(count: int) -> int:
    if count < 0:
        raise RuleError(f"cannot take {count} items of a list")
    return count


def _decimal(number: Fraction) -> str | None:
    """Return the number in decimals, if it has an end."""
    most = number.denominator.bit_length()
    places = next((n for n in range(most) if 10**n % number.denominator == 0), None)
    if not places:
        return None
    whole, rest = divmod(abs(number.numerator) * 10**places // number.denominator, 10**places)
    return f"{'-' * (number < 0)}{whole}.{rest:0{places}}"
