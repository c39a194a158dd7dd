"""The number by which a reader's browser sorts a cell."""

import sys
from fractions import Fraction
from functools import cache, lru_cache

from ...evaluate import FAILURES, Calculator, TooCostlyError
from ...language import tree, types
from ...model import Book, Value, as_printed
from ...runtime import Dice
from ...runtime.dice_values import DiceTerm, Sum


def sort_value(value: Value, type: types.Type = types.UNKNOWN) -> str:
    """Return the number to sort a cell by, or "" if the cell's own text will do."""
    is_plain = isinstance(value, int) and abs(value) < 1000 and not types.denominations_in(type)
    number = None if is_plain else sort_number(value, type)
    return "" if number is None else f"{number:.15g}"


def sort_number(value: Value, type: types.Type) -> float | None:
    """Return a number itself, the average of dice, or a word's place among its type's choices."""
    value = as_printed(value)
    if isinstance(value, str):
        words = types.innermost(type)
        choices = words.choices if isinstance(words, types.TextType) else ()
        return choices.index(value) if value in choices else None
    if isinstance(value, bool):
        return int(not value)
    number = average_of(value) if isinstance(value, Dice) else value
    if not isinstance(number, Fraction | int) or abs(int(number)) > sys.float_info.max:
        return None
    return float(number)


@lru_cache(maxsize=4096)
def average_of(dice: Dice) -> Fraction | None:
    """Return the mean of the dice, or None if that costs too much to work out."""
    if isinstance(dice, Sum):
        parts = [(sign, average_of(part)) for sign, part in dice.parts]
        known = [sign * mean for sign, mean in parts if mean is not None]
        return sum(known, Fraction(dice.bonus)) if len(known) == len(parts) else None
    if isinstance(dice, DiceTerm) and dice.count > 1 and not dice.selection:
        each = average_of(dice.sized(count=1))
        return each and each * dice.count
    try:
        return _calculator().odds(tree.Roll(types.INT, tree.Literal(types.DICE, dice)), {}).mean()
    except (TooCostlyError, *FAILURES):
        return None


@cache
def _calculator() -> Calculator:
    return Calculator.of(Book(id="dice", title=""))
