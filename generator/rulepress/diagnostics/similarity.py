"""Indexes that shortlist what is like a query, at a cost that does not grow with their size."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, TypeVar

T = TypeVar("T")

LONGEST_SPELLING = 100  # the rest of a longer name is not compared
_MOST_VOTES = 500
_SHORTLISTED_NAMES = 20


class FeatureIndex(Generic[T]):
    """Items that can be found by some of their features, such as their words."""

    def __init__(self, features: Mapping[T, Collection[Hashable]]) -> None:
        self._sizes = {item: len(own) for item, own in features.items()}
        self._having: dict[Hashable, list[T]] = defaultdict(list)
        for item, own in features.items():
            for feature in own:
                self._having[feature].append(item)

    def nearest(self, features: Collection[Hashable], count: int) -> list[T]:
        """Return the items that share most of these features. The commonest may be left unread."""
        votes, left = Counter[T](), _MOST_VOTES
        for items in sorted((self._having.get(each, []) for each in features), key=len):
            votes.update(items[:left])
            left -= min(left, len(items))
        leaders = votes.most_common(3 * count)
        leaders.sort(key=lambda pair: -pair[1] / (self._sizes[pair[0]] + len(features)))
        return [item for item, _ in leaders[:count]]


class Spellings:
    """Names among which many mistyped ones are looked for. Case does not count."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)

    def near(self, typed: str) -> list[str]:
        """Return the names worth comparing with `typed`, including all that are one letter off."""
        if len(self.names) <= _SHORTLISTED_NAMES:
            return self.names
        slips = (name for each in _shortenings(typed) for name in self._by_shortening.get(each, ()))
        alike = self._by_letters.nearest(_letter_runs(typed), _SHORTLISTED_NAMES)
        return list(dict.fromkeys([*slips, *alike]))

    @cached_property
    def _by_letters(self) -> FeatureIndex[str]:
        return FeatureIndex({name: _letter_runs(name) for name in self.names})

    @cached_property
    def _by_shortening(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = defaultdict(list)
        for name in self.names:
            for each in _shortenings(name):
                names[each].append(name)
        return names


def _letter_runs(name: str) -> Collection[str]:
    """Return each run of two or three letters once, in order."""
    padded = f" {name.casefold()[:LONGEST_SPELLING]} "
    return dict.fromkeys(padded[at : at + n] for n in (3, 2) for at in range(len(padded) - n + 1))


def _shortenings(name: str) -> Iterator[str]:
    """Yield the name whole and less each letter. Two names that are one slip apart share one."""
    letters = name.casefold()[:LONGEST_SPELLING]
    return (letters[:at] + letters[at + 1 :] for at in range(len(letters) + 1))


def is_one_slip(one: str, other: str) -> bool:
    """Return whether at most one letter is added, lost, changed, or swapped with the next."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other[1:], other) or one == other[1:]
