"""Checks that a rule makes on its inputs. Each gives back the value in its exact type."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NoReturn, TypeVar

from .dice_values import Dice, as_dice
from .errors import RequirementError, RuleError
from .notation import dice

_T = TypeVar("_T")

_VAST = re.compile(r"(?i)e[-+]?[\d_]{5}")  # an exponent that would take for ever to work out


def check_int(value: object, name: str, low: int | None = None, high: int | None = None) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise _refusal(name, "a whole number", value)
    if (low is not None and value < low) or (high is not None and value > high):
        raise _refusal(name, describe_bounds(low, high), value)
    return value


def check_number(value: object, name: str) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if isinstance(value, int | float | Decimal | str) and not _VAST.search(str(value)):
        # Through its text, the float 0.1 becomes exactly a tenth.
        with suppress(ValueError, ZeroDivisionError):
            return Fraction(str(value))
    raise _refusal(name, "a number", value)


def check_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise _refusal(name, "true or false", value)
    return value


def check_text(value: object, name: str, choices: Sequence[str] = ()) -> str:
    if not isinstance(value, str) or (choices and value not in choices):
        raise _refusal(name, f"one of {', '.join(choices)}" if choices else "text", value)
    return value


def check_dice(value: object, name: str) -> Dice:
    if isinstance(value, str):
        return dice(value)
    if isinstance(value, Dice | int) and not isinstance(value, bool):
        return as_dice(value)
    raise _refusal(name, "dice", value)


def check_list(value: Sequence[_T], name: str) -> list[_T]:
    if not isinstance(value, list | tuple):
        raise _refusal(name, "a list", value)
    return list(value)


def refuse(text: str) -> NoReturn:
    """Refuse inputs that a rule's `requires` does not allow, in the book's own words."""
    raise RequirementError(text)


def describe_bounds(low: int | None, high: int | None) -> str:
    if low is None:
        return f"at most {high}"
    return f"at least {low}" if high is None else f"from {low} to {high}"


def _refusal(name: str, wanted: str, value: object) -> RuleError:
    return RuleError(f"`{name}` must be {wanted}, not {value!r}")
