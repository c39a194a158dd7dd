"""A passage, which is what one search result shows, and how much each of its words counts."""

import re
from collections import Counter
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from .words import name_key, spellings_of, words_in

TRAIL_STEP = " › "
LIGHTEST_IN_TEXT = 2  # the weight of a word that a text has once

_QUALIFIER = re.compile(r"\s*[(\[,:].*")
_LONGEST_ROW_NAME = 4  # words. A longer cell is a sentence


class Rank(IntEnum):
    """Which of two passages with the same name comes first. The highest does."""

    CONTINUATION = 0  # of a long section, or after an embedded definition
    PLAIN_ROW = 1  # which has no anchor of its own
    ROW = 2
    SECTION = 3
    PAGE = 4
    ENTRY = 5  # the page of a table's row


_ROW_RANKS = (Rank.ROW, Rank.PLAIN_ROW)


class Passage(NamedTuple):
    """A page's opening, a section, a row or a constant."""

    address: str  # from the edition's folder
    title: str
    trail: str  # its page's group in the navigation, then the page and headings that it is under
    text: str
    kind: str = ""  # the title of the table that it is a row of
    rank: int = Rank.SECTION
    aliases: str = ""  # its other names, one to a line. They find it, but are not shown

    @property
    def short_title(self) -> str:
        """Return "Imp" for "Imp (Devil)", and "Crossbow" for "Crossbow, light"."""
        return _QUALIFIER.sub("", self.title)

    @property
    def is_row(self) -> bool:
        return self.rank in _ROW_RANKS


class WeightedWords(NamedTuple):
    words: str  # between spaces, since a long book has millions
    weights: bytes  # one for each word


def weighted_words(passage: Passage) -> WeightedWords:
    """Return the words that find a passage.

    A word counts most in a short title, and a little for each time that the text has it.
    """
    weights: dict[str, int] = {}
    for word, times in Counter(words_in(f"{passage.text}\n{passage.aliases}")).items():
        for spelling in _spellings(word):
            weights[spelling] = weights.get(spelling, 1) + times.bit_length()
    title = words_in(passage.title)
    in_title = 6 + 24 // max(1, len(title)) + 2 * passage.rank if passage.rank else 1
    around = _words_around(passage.trail, passage.kind)
    for extra, words in ((1, around), (in_title, {s for w in title for s in _spellings(w)})):
        for word in words:
            weights[word] = min(255, weights.get(word, 0) + extra)
    if passage.rank and not (passage.is_row and len(title) > _LONGEST_ROW_NAME):
        weights |= _names(passage, title)
    return WeightedWords(" ".join(weights), bytes(weights.values()))


def _names(passage: Passage, title: list[str]) -> dict[str, int]:
    """Return the weight of each of a passage's names. Its own title counts a little more."""
    others = {passage.short_title, *passage.aliases.splitlines()} - {passage.title}
    names = {name_key(words_in(each)): 2 * passage.rank - 1 for each in sorted(others)}
    names[name_key(title)] = 2 * passage.rank
    return {key: weight for key, weight in names.items() if key}


@lru_cache(maxsize=64)
def _words_around(trail: str, kind: str) -> set[str]:
    nearest = " ".join([*trail.split(TRAIL_STEP)[-2:], kind])
    return {spelling for word in words_in(nearest) for spelling in _spellings(word)}


_spellings = lru_cache(maxsize=50_000)(lambda word: tuple(spellings_of(word)))
