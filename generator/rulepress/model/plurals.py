"""Which form of a word goes with a number, by the rules of the Unicode CLDR."""

from __future__ import annotations

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_EVERYDAY_NUMBERS = (*range(1001), Fraction(1, 2), Fraction(3, 2))


@cache
def locale_of(language: str) -> Locale | None:
    """Return what the CLDR knows of the language, or None if it is unknown."""
    import babel  # slow to load, and most books never need it

    for code in (language, language.split("-")[0]):
        with suppress(ValueError, babel.UnknownLocaleError):
            return babel.Locale.parse(code, sep="-")
    return None


def _locale_unless_english(language: str) -> Locale | None:
    return None if language.lower().split("-")[0] == "en" else locale_of(language)


def counts_like_english(language: str) -> bool:
    """Return whether the language is English, or is unknown and so is counted as English."""
    return _locale_unless_english(language) is None


def category_of(number: int | Fraction, language: str) -> str:
    """Return the number's category. 1 is `one` even in a language that has no singular."""
    if number == 1 or (locale := _locale_unless_english(language)) is None:
        return "one" if number == 1 else "other"
    top, bottom = number.as_integer_ratio()
    return locale.plural_form(top if bottom == 1 else Decimal(top) / bottom)


@cache
def examples_in(language: str) -> dict[str, list[int | Fraction]]:
    """Return a few numbers of each category that everyday numbers fall into."""
    examples: dict[str, list[int | Fraction]] = {}
    for number in _EVERYDAY_NUMBERS:
        examples.setdefault(category_of(number, language), []).append(number)
    return {category: numbers[:3] for category, numbers in examples.items()}


def conditions_in(language: str) -> dict[str, str]:
    """Return the CLDR's condition for each category but `other`, such as `i in 0..1`."""
    locale = _locale_unless_english(language)
    return {"one": "n in 1", **(locale.plural_form.rules if locale else {})}


def is_right_to_left(language: str) -> bool:
    locale = _locale_unless_english(language)
    return locale is not None and locale.text_direction == "rtl"
