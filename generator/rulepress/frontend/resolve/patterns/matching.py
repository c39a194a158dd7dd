"""Finds the phrases of a pattern in plain text, in time that is linear in the text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ....model import Pattern, Value
from ....model.labels import Labels
from ....model.patterns import BLANK
from .blanks import APOSTROPHES, MINUS_SIGNS, WORD_CHARACTER, literal_regex, reader_for

# Stands for whatever no phrase runs across, such as the end of a paragraph or of a cell.
BREAK = "\0"

_EDGE_OF_WORD = rf"(?!(?<={WORD_CHARACTER}){WORD_CHARACTER})"
# A blank never takes a part of `1.5`, `1/2`, `5-7`, `-3` or `d8 + 2`.
_BEFORE_BLANK = (
    rf"(?<!{WORD_CHARACTER})(?<![0-9][.,/+'’])(?<![{MINUS_SIGNS}](?=[0-9]))"
    rf"(?<![0-9]\s[{MINUS_SIGNS}+×]\s(?=[0-9]))"
)
_AFTER_BLANK = rf"(?!{WORD_CHARACTER}|(?<=[0-9])[.,/][0-9])"
_SPELT_ONE_WAY = re.compile(rf"[^{MINUS_SIGNS}{APOSTROPHES}\s]+")


class Phrase(NamedTuple):
    """A stretch of text that a pattern matches, with the value of each input."""

    start: int
    end: int
    pattern: Pattern
    values: Mapping[str, Value]

    def words_in(self, text: str) -> str:
        return " ".join(text[self.start : self.end].split())


class PhraseFinder:
    """The finder of one pattern's phrases. `keys_of` gives the keys of a table's rows."""

    def __init__(
        self, pattern: Pattern, labels: Labels, keys_of: Callable[[str], Iterable[str]]
    ) -> None:
        self._wordings = [_Wording(pattern, each, labels, keys_of) for each in pattern.wordings]

    def find(self, text: str) -> list[Phrase]:
        """Return the phrases in order, of which none overlaps another."""
        found = [phrase for each in self._wordings for phrase in each.find(text)]
        return without_overlaps(found) if self._wordings[1:] else found


def without_overlaps(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Return the phrases in order. Of two that overlap, the earlier stays, or else the longer."""
    kept: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda each: (each.start, -each.end)):
        if not kept or kept[-1].end <= phrase.start:
            kept.append(phrase)
    return kept


class _Wording:
    """One text under `match`. It is tried only near its longest word, which is quick to find."""

    def __init__(
        self,
        pattern: Pattern,
        wording: str,
        labels: Labels,
        keys_of: Callable[[str], Iterable[str]],
    ) -> None:
        self._pattern = pattern
        self._known: dict[str, dict[str, Value] | None] = {}  # a book repeats its phrases
        self._defaults = {each.name: each.default for each in pattern.inputs}
        types = {each.name: each.type for each in pattern.inputs}
        pieces = BLANK.split(wording)  # text, a blank's name, text and so on
        self._blanks = {name: reader_for(types[name], labels, keys_of) for name in pieces[1::2]}
        words = ((word, at) for at in range(0, len(pieces), 2) for word in _words(pieces[at]))
        self._word, place = max(words, key=lambda each: len(each[0]), default=("", 0))
        # How far before that word a phrase may start.
        self._reach = sum(2 * len(text) for text in pieces[: place + 1 : 2])
        self._reach += sum(self._blanks[name].longest for name in pieces[1:place:2])
        body = "".join(
            f"({self._blanks[piece].regex})" if at % 2 else literal_regex(piece)
            for at, piece in enumerate(pieces)
        )
        start = _EDGE_OF_WORD if pieces[0] else _BEFORE_BLANK
        end = _EDGE_OF_WORD if pieces[-1] else _AFTER_BLANK
        self._first = re.compile(literal_regex(pieces[0][:1]) or self._blanks[pieces[1]].first)
        self._regex = re.compile(f"(?s:.{{0,{self._reach}}}?)({start}{body}{end})")

    def find(self, text: str) -> Iterator[Phrase]:
        """Yield the phrases in order. No place is tried twice."""
        at = 0
        while (word := text.find(self._word, at)) >= 0:
            if not (first := self._first.search(text, max(at, word - self._reach), word + 1)):
                at = word + 1
            elif not (match := self._regex.match(text, first.start())):
                at = first.start() + self._reach + 1
            elif (values := self._values(match)) is None:
                at = match.start(1) + 1
            else:
                yield Phrase(*match.span(1), self._pattern, values)
                at = match.end()

    def _values(self, match: re.Match[str]) -> dict[str, Value] | None:
        if (words := match[1]) not in self._known:
            filled = zip(self._blanks.items(), match.groups()[1:], strict=True)
            values = {name: blank.read(text) for (name, blank), text in filled}
            self._known[words] = None if None in values.values() else self._defaults | values
        return self._known[words]


def _words(text: str) -> list[str]:
    return _SPELT_ONE_WAY.findall(text)
