"""Proposes patterns for the phrases that a book repeats, such as `7 (2d6)`, to proofread them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, floor

from .yaml_text import indented, key_value

FEWEST = 20  # phrases that make a habit
AGREEING = Fraction(95, 100)

_NUMBER = r"(?<![\w.,/+−-])(?P<printed>[0-9]{1,4})(?![\w.,/])"
_DICE = r"(?<!\w)(?P<count>[0-9]{0,3})d(?P<sides>[0-9]{1,3})(?: ?(?P<add>[-+−–] ?[0-9]{1,4}))?"
_PHRASES = {
    "{printed} ({dice})": re.compile(rf"{_NUMBER}\** \({_DICE}\)"),
    "{dice} ({printed})": re.compile(rf"{_DICE}\** \({_NUMBER}\)"),
}
_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {"floor": floor, "ceil": ceil}


def proposed_patterns(texts: Iterable[str], id: str) -> str:
    """Return the YAML of a pattern that nearly all of its phrases keep, or nothing."""
    text = "\n".join(each for each in texts if re.search("d[0-9]", each))
    for phrase, pattern in _PHRASES.items():
        found = Counter(map(_printed_and_mean, pattern.finditer(text)))
        for name, rounding in _ROUNDINGS.items():
            agreeing = sum(n for (printed, mean), n in found.items() if printed == rounding(mean))
            if found.total() >= FEWEST and agreeing >= AGREEING * found.total():
                keys = {
                    "match": phrase,
                    "inputs": {"printed": "int", "dice": "dice"},
                    "always": [f"printed == {name}(mean(dice))"],
                }
                lines = [f"{id}:", *indented([key_value(*pair) for pair in keys.items()])]
                note = f"# {agreeing:,} of the book's {found.total():,} such phrases agree."
                return "\n".join(["patterns:", *indented([note, *lines]), ""])
    return ""


def _printed_and_mean(phrase: re.Match[str]) -> tuple[int, Fraction]:
    added = int(re.sub("[−–]", "-", phrase["add"] or "0").replace(" ", ""))
    mean = Fraction(int(phrase["count"] or 1) * (int(phrase["sides"]) + 1), 2) + added
    return int(phrase["printed"]), mean
