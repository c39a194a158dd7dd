"""The ranges that key a roll table: `7`, `3-5`, `96-00`, `13+`, `2 or less`, `1, 8`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .errors import RuleError

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_NUMBER = r"([-+]?[0-9]{1,15})"


@dataclass(frozen=True)
class Range:
    """The whole numbers from `low` to `high`; None leaves that end open."""

    low: int | None
    high: int | None

    def __contains__(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )

    def __str__(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def read_ranges(text: str) -> tuple[Range, ...]:
    """Return the ranges of one row's key."""
    parts = text.lower().translate(_DASHES).split(",")
    return tuple(_read_range(" ".join(part.split()), text) for part in parts)


@lru_cache(maxsize=100_000)
def read_key(key: str) -> Sequence[tuple[Range, Range]]:
    """Return the rolls that a row's key covers, each with a range of the table's second number.

    In `1-3 × 0-5` the second number is on the table's other axis. In `1-3 / 1-10` it is 0 for
    the table's first dice and 1 for its second. A row that cannot be rolled covers nothing.
    A band that is a word, as in `1-3 × "risky"`, leaves the second number open.
    """
    rolls, _, band = key.partition(" × ")
    lanes = rolls.split(" / ")
    try:
        if len(lanes) == 1:
            bands = read_ranges(band) if band and not band_word(key) else [Range(None, None)]
            return [(each, across) for each in read_ranges(rolls) for across in bands]
        filled = ((at, lane) for at, lane in enumerate(lanes) if lane != "-")
        return [(each, Range(at, at)) for at, lane in filled for each in read_ranges(lane)]
    except RuleError:
        return []


def band_word(key: str) -> str:
    """Return the `risky` of `1-3 × "risky"`, or nothing if the key's band is no word."""
    band = key.partition(" × ")[2]
    return band[1:-1] if band[:1] == band[-1:] == '"' else ""


def write_ranges(ranges: Iterable[Range]) -> str:
    return ", ".join(map(str, ranges))


def _read_range(part: str, whole: str) -> Range:
    if re.fullmatch(_NUMBER, part):
        return Range(_number(part), _number(part))
    if match := re.fullmatch(rf"{_NUMBER} ?(?:\+|or (?:more|higher|above))", part):
        return Range(_number(match[1]), None)
    if match := re.fullmatch(rf"{_NUMBER} or (?:less|lower|fewer|below)", part):
        return Range(None, _number(match[1]))
    if match := re.fullmatch(rf"([<>]=?|[≤≥]) ?{_NUMBER}", part):
        end = _number(match[2]) + {"<": -1, ">": 1}.get(match[1], 0)
        return Range(None, end) if match[1][0] in "<≤" else Range(end, None)
    if match := re.fullmatch(rf"{_NUMBER} ?(?:-|to|\.\.) ?{_NUMBER}", part):
        low, high = int(match[1]), _number(match[2])
        if low > high:
            raise RuleError(f"the range `{whole}` runs backwards")
        return Range(low, high)
    raise RuleError(f"`{whole}` is not a range")


def _number(text: str) -> int:
    """Return the number. Percentile dice write 100 as `00`, and 1000 as `000`."""
    return {"00": 100, "000": 1000}.get(text) or int(text)
