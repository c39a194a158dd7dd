"""Which names a mistyped one is close to, and whether it can only be a slip of the fingers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import Generic, TypeVar

from ...diagnostics.similarity import LONGEST_SPELLING, Spellings, is_one_slip
from ...model.display import folded

T = TypeVar("T")

_SHORTEST_SLIP = 5  # among shorter words, one letter more often makes another word
_CLOSE = 0.65


def close_spellings(typed: str, known: Spellings) -> dict[str, float]:
    """Return the closest of the known names, each with its likeness from 0 to 1."""
    typed = typed[:LONGEST_SPELLING]
    close = get_close_matches(typed, known.near(typed), 6, _CLOSE)
    return {name: SequenceMatcher(None, name, typed).ratio() for name in close}


class SpellingIndex(Generic[T]):
    """Things that can be found by a mistyped name."""

    def __init__(self, known: Iterable[tuple[str, T]]) -> None:
        self._owners: dict[str, list[T]] = defaultdict(list)
        self._written: dict[str, str] = {}
        for name, owner in known:
            self._owners[folded(name)].append(owner)
            self._written[folded(name)] = name
        self._spellings = Spellings(self._owners)

    def close_to(self, typed: str) -> list[tuple[T, bool]]:
        """Return what has a close name, best first, and whether it alone can have been meant."""
        close = close_spellings(folded(typed), self._spellings)
        slipped = (name for name in close if is_slip(typed, self._written[name]))
        slips = {owner for name in slipped for owner in self._owners[name]}
        found = dict.fromkeys(owner for name in close for owner in self._owners[name])
        return sorted(((owner, {owner} == slips) for owner in found), key=lambda pair: not pair[1])


def is_slip(typed: str, meant: str) -> bool:
    """Return whether one letter is added, lost, changed or swapped: not the first, or a number."""
    if _numbering(typed) != _numbering(meant):
        return False
    typed, meant = folded(typed), folded(meant)
    if max(len(typed), len(meant)) < _SHORTEST_SLIP or typed[:1] != meant[:1]:
        return False
    return is_one_slip(typed, meant)


def common_start(one: Sequence[str], other: Sequence[str]) -> int:
    """Return how many items the two share before they first differ."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _numbering(name: str) -> list[str]:
    """Return what tells `Chapter II` from `Chapter III`, and `Table A` from `Table B`."""
    return re.findall(r"\d+|(?<=[\s_-])(?:[ivx]+|[a-z])(?![^\W\d_])", name.lower())
