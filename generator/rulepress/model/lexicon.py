"""The translations of the texts that a book's formulas give, which are looked up as they are shown.

The theme's assets/play/lexicon.js does the same for what is rolled in a browser.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from .values import RowRef, Value, as_printed

_DICE = re.compile(r"(?i)\b(?:\d*d(?:\d+|%|f\b)(?:[a-z]{1,2}\d+)*|x\d+|\d+x)(?!\w)")
_PIECE = re.compile(r"\w+|\W")
_MOST_PIECES = 24  # of one text among several that a formula has joined
_LONGEST_COMPOUND = 40  # letters


@dataclass(frozen=True)
class Sentence:
    """A text that a formula puts together, such as `"You find " + loot + "."`."""

    original: tuple[str, ...]  # the words before, between and after its values
    translated: tuple[str | int, ...]  # words, and the number of each value, from 0

    def values_in(self, text: str) -> list[str] | None:
        """Return the values that would make this sentence into `text`, if any would."""
        first, *middle, last = self.original
        at, end, values = len(first), len(text) - len(last), []
        if at > end or not (text.startswith(first) and text.endswith(last)):
            return None
        for words in middle:
            if (found := text.find(words, at, end)) < 0:
                return None
            values.append(text[at:found])
            at = found + len(words)
        return [*values, text[at:end]]

    def filled(self, values: list[str]) -> str:
        """Return the translation with these values in it."""
        return "".join(part if isinstance(part, str) else values[part] for part in self.translated)


@dataclass(frozen=True)
class Lexicon:
    """The translations of a book's texts, which is empty unless the book is a translation.

    A text that is not translated stands for itself, so it is never taken for several others.
    """

    original_language: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    sentences: tuple[Sentence, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.original_language)

    def shown(self, value: Value) -> Value:
        """Return the value as it is printed, with each text in it translated if it can be."""
        value = value.key if isinstance(value, RowRef) else as_printed(value)
        if isinstance(value, tuple):
            return tuple(map(self.shown, value))
        return self.text(value) if isinstance(value, str) else value

    def text(self, text: str) -> str:
        """Return the text's translation, or else the text."""
        return (self.find(text) if self else None) or text

    def find(self, text: str) -> str | None:
        """Return the text's translation, if it has one or is put together from texts that have."""
        if found := self._whole(text):
            return found
        for sentence in self.sentences:
            if (values := sentence.values_in(text)) is not None:
                return sentence.filled(list(map(self.text, values)))
        return self._joined(text) if self.words else None

    def _whole(self, text: str) -> str | None:
        """Return the translation of just this text, whose case a formula may have changed."""
        if found := self.words.get(text):
            return found
        found = self._by_lower_case.get(text.lower())
        return found and with_case_of(text, found)

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {original.lower(): words for original, words in self.words.items()}

    def _joined(self, text: str) -> str | None:
        """Return the translation of known texts with only numbers and punctuation between them."""
        pieces, translated, at = _PIECE.findall(text), [], 0
        while at < len(pieces):
            ends = range(min(len(pieces), at + _MOST_PIECES), at, -1)
            known = ((end, self._whole("".join(pieces[at:end]))) for end in ends)
            end, words = next((each for each in known if each[1]), (at + 1, None))
            if not words and has_words(pieces[at]) and not (words := self._compound(pieces[at])):
                return None
            translated.append(words or pieces[at])
            at = end
        return "".join(translated)

    def _compound(self, word: str, parts: int = 3) -> str | None:
        """Return the translation of a word made of a few known texts, such as `Black` + `wood`."""
        for at in range(len(word) - 1, 0, -1) if len(word) <= _LONGEST_COMPOUND else ():
            if head := self._whole(word[:at]):
                rest = word[at:]
                if tail := self._whole(rest) or (parts > 2 and self._compound(rest, parts - 1)):
                    return head + (tail.lower() if rest.islower() else tail)
        return None


def longest_first(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    """Return each sentence once, in the order in which they are tried on a text."""
    return tuple(sorted(dict.fromkeys(sentences), key=lambda each: -len("".join(each.original))))


def has_words(text: str) -> bool:
    """Return whether there is anything to translate, which numbers and dice are not."""
    return any(map(str.isalpha, _DICE.sub("", text)))


def with_case_of(original: str, translated: str) -> str:
    """Return the translation in capitals, or with a first capital, if the original has those."""
    if original.isupper() and original[1:]:
        return translated.upper()
    return translated[:1].upper() + translated[1:] if original[:1].isupper() else translated
