"""Finds thousands of names in a text at once, in time that is linear in the text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ....model import Target
from .plurals import plural_forms

MAX_WORDS = 30  # in a name, with its signs. A longer one is a sentence
_LONGEST_ABBREVIATION = 4

# Thai, Lao, Japanese, Chinese and Korean set no space after a name, so each letter is a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_HYPHENS = r"\-‐‑"
_GAP = re.compile(rf"[{_HYPHENS}]|[^\S\n]*| ?\n[ \t>]*")
_MARKUP = re.compile(r"[*_`\[\]<>&\\|~{}]")


class FoundName(NamedTuple):
    start: int
    end: int
    target: Target | None  # None if several things have this name


class _Form(NamedTuple):
    is_plural: bool
    capitals: str  # how a mention must begin, if the name is an abbreviation such as `AC`


@dataclass(slots=True)
class _Node:
    """The names that begin with the words that lead here."""

    following: dict[str, _Node] = field(default_factory=dict)
    targets: dict[_Form, Target | None] = field(default_factory=dict)  # None if it is shared


class NameFinder:
    def __init__(self, language: str) -> None:
        self._language = language.partition("-")[0].lower()
        self._root = _Node()
        self._fold = cache(self._folded)

    def add(self, name: str, target: Target) -> None:
        """Learn a name and its plurals, unless it is a number, one letter or a sentence."""
        words = [self._fold(word) for word in _word().findall(name)]
        if sum(map(str.isalpha, name)) < 2 or len(words) > MAX_WORDS:
            return
        capitals = name if name.isupper() and len(name) <= _LONGEST_ABBREVIATION else ""
        for spelling in (words, *plural_forms(words, self._language)):
            node, form = self._root, _Form(spelling is not words, capitals)
            for word in spelling:
                node = node.following.get(word) or node.following.setdefault(word, _Node())
            node.targets[form] = target if node.targets.get(form, target) == target else None

    def mentions(self, text: str) -> Iterator[FoundName]:
        """Yield the names in order. Of those that start at one word, the longest counts."""
        words, end, fold = list(_word().finditer(text)), 0, self._fold
        for at, word in enumerate(words):
            if fold(word[0]) not in self._root.following or word.start() < end:
                continue
            if mention := self._longest(text, words[at : at + MAX_WORDS]):
                end = mention.end
                yield mention

    def _longest(self, text: str, words: list[re.Match[str]]) -> FoundName | None:
        start = end = words[0].start()
        node, longest = self._root, None
        for word in () if _is_joined(text, start) else words:
            following = node.following.get(self._fold(word[0]))
            if not following or not _GAP.fullmatch(text, end, word.start()):
                break
            node, end = following, word.end()
            if node.targets and not _is_joined(text, end):
                longest = _mention(node, text, start, end) or longest
        return longest

    def _folded(self, word: str) -> str:
        if self._language in ("tr", "az"):  # where `I` and `İ` are different letters
            word = word.replace("I", "ı").replace("İ", "i")
        return word.casefold().replace("’", "'")


def is_plain(words: str) -> bool:
    """Return whether a mention holds no sign that Markdown might read."""
    return not _MARKUP.search(words)


def _mention(node: _Node, text: str, start: int, end: int) -> FoundName | None:
    """Return the mention of the name that ends at this node. A name counts before a plural."""
    fitting = [form for form in node.targets if text.startswith(form.capitals, start)]
    exact = [form for form in fitting if not form.is_plural]
    targets = {node.targets[form] for form in exact or fitting}
    return FoundName(start, end, targets.pop() if len(targets) == 1 else None) if fitting else None


def _is_joined(text: str, at: int) -> bool:
    """Return whether this place is inside a compound such as `half-orc` or `max_hp`."""
    return bool(_joint().match(text, at))


@cache
def _letter() -> str:
    """Return the pattern of a letter or a digit. `re` takes accents and vowel signs for neither."""
    marks = (chr(n) for n in range(0x300, 0xE00) if unicodedata.category(chr(n))[0] == "M")
    return rf"(?:[^\W_{_UNSPACED}]|[{''.join(marks)}\u00ad])"


@cache
def _word() -> re.Pattern[str]:
    """Return the pattern of a word or a sign. What may stand between two words is neither."""
    return re.compile(rf"{_letter()}++|[^\s>{_HYPHENS}]")


@cache
def _joint() -> re.Pattern[str]:
    letter, joiner = _letter(), f"[{_HYPHENS}_]"
    return re.compile(rf"(?<={letter}{joiner})(?={letter})|(?<={letter})(?={joiner}{letter})")
