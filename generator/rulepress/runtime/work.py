"""Keeps a roll short and its values small, whatever its rules compute."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from .dice_values import Dice
from .errors import MAX_LIST, MAX_TEXT, LimitError
from .functions import bounded
from .records import Record
from .rollers import Rng, Roller, roller, spend
from .tables import Row

_T = TypeVar("_T")

_STEPS_PER_CALL = 5
_CHARACTERS_PER_STEP = 10
_BITS_PER_STEP = 64
_NEVER_LARGE = (int, Row)  # as items of a list, each of which was measured when it was made


def measured(value: _T, rng: Rng) -> _T:
    """Return the value, if it is within the limits. Its size counts as work."""
    _measure(value, roller(rng))
    return value


def metered(rng: Rng) -> Roller:
    """Return the roller of a rule that calls others, each run of which counts as work."""
    rng = roller(rng)
    spend(_STEPS_PER_CALL, rng)
    return rng


def total(numbers: Iterable[Fraction], rng: Rng) -> Fraction:
    """Return a sum of fractions, measured as its denominator grows."""
    so_far = Fraction(0)
    for number in numbers:
        so_far = measured(so_far + number, rng)
    return so_far


def _measure(value: object, rng: Roller) -> None:
    if isinstance(value, list):
        if (length := len(value)) > MAX_LIST:
            raise LimitError(f"a list may hold at most {MAX_LIST:,} items")
        spend(length, rng)
        if length and not isinstance(value[0], _NEVER_LARGE):
            for item in value:
                _measure(item, rng)
    elif isinstance(value, str | Dice):
        if (length := len(str(value))) > MAX_TEXT:
            raise LimitError(f"a text or dice may have at most {MAX_TEXT:,} characters")
        spend(length // _CHARACTERS_PER_STEP, rng)
    elif isinstance(value, int | Fraction):
        bits = max(abs(bounded(value).numerator), value.denominator).bit_length()
        spend((bits // _BITS_PER_STEP) ** 2, rng)  # as dividing them takes
    elif isinstance(value, Record):
        spend(len(value.__match_args__), rng)
        for name in value.__match_args__:
            _measure(vars(value).get(name), rng)  # which leaves a linked row unread
