"""Cuts Markdown into comparable words, and finds those around a link."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from ...model.alphabets import UNSPACED

BREAK = "¶"  # between paragraphs, list items and table rows
SENTENCE_ENDS = frozenset(f".!?。{BREAK}")

_REACH = 80  # tokens on each side of a link
_STEM_LENGTH = 7
_TOKEN = re.compile(
    rf"""
      \]\((?:[^()\n]|\([^()\n]*\))*+\) | \[\[[^\[\]|\n]*\| | </?[a-zA-Z][^<>\n]*>  # not shown
    | (?P<break>\n\s*\n | \n(?=[ \t]*(?:[-*+]\s|[0-9]+[.)]\s|[|\#])))
    | (?P<range>[0-9]+[-–][0-9]+)
    | (?P<word>[0-9]{{1,3}}(?:,[0-9]{{3}})+ | [{UNSPACED}]
        | (?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0981-\u0dff])+)
    | (?P<sign>[^\s*_\[\]{{}}`\\'’"“”])
    """,
    re.VERBOSE,
)
_HEADING = re.compile(r"^#{1,6} +(.*)", re.MULTILINE)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|e)$")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return a word without case, accents and most endings. `1d8` is `d8`."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace(",", ""))
    bare = re.sub("[\u0300-\u036f]|^1(?=d[0-9])", "", letters)
    return _ENDING.sub("", bare)[:_STEM_LENGTH] if bare.isalpha() else bare


def raw_words(markdown: str) -> list[str]:
    return [match["word"] for match in _TOKEN.finditer(markdown) if match["word"]]


def words_of(markdown: str) -> tuple[str, ...]:
    return tuple(map(stem, raw_words(markdown)))


# Other languages have no such list, and rely on how rare a word is in the book.
_FILLER = frozenset(
    words_of(
        """a about all also an and any are as at be been but by can details do does each every for
        from had has have how if in into is isn it its let may more must no not of on one or other
        out rule s see so some t than that the their them then there these they this those to too up
        was what when where which who will with would you your"""
    )
)
# Words that send a reader elsewhere, in English, German, French, Spanish, Italian and Portuguese.
_POINTERS = frozenset(
    words_of(
        """see read consult refer in on under per cf chapter section page table
        siehe unter auf kapitel voir dans sur chapitre ver véase en vedi su veja em"""
    )
)
_ARTICLES = frozenset(words_of("the also to der die das dem den le la les el il o"))


def is_word(token: str) -> bool:
    return token[0].isalnum()


def is_keyword(token: str) -> bool:
    return is_word(token) and token not in _FILLER


@dataclass(frozen=True)
class Surroundings:
    """The tokens on each side of a link, nearest first, and the words of its heading."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    heading: tuple[str, ...]

    @property
    def block(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return both sides, as far as the link's paragraph, list item or table row goes."""
        return _until(self.before, {BREAK}), _until(self.after, {BREAK})

    @property
    def sentence(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return _until(self.before, SENTENCE_ENDS), _until(self.after, SENTENCE_ENDS)

    @property
    def is_pointer(self) -> bool:
        """Return whether the link says where to read on, as after "details in"."""
        leading = (token for token in self.before[:3] if token not in _ARTICLES and token != ":")
        return next(leading, "") in _POINTERS


def _until(tokens: Iterable[str], ends: Container[str]) -> tuple[str, ...]:
    return tuple(takewhile(lambda token: token not in ends, tokens))


class Tokens:
    """A text's words and signs. `topic` stands in for a heading where the text has none."""

    def __init__(self, markdown: str, topic: str = "") -> None:
        matches = [match for match in _TOKEN.finditer(markdown) if match.lastgroup]
        self._starts = [match.start() for match in matches]
        self._tokens = [_token(match) for match in matches]
        self._headings = [(-1, topic), *((m.end(), m[1]) for m in _HEADING.finditer(markdown))]

    def around(self, start: int, end: int) -> Surroundings:
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        _, heading = self._headings[bisect_left(self._headings, (start, "")) - 1]
        return Surroundings(
            (*reversed(self._tokens[max(0, first - _REACH) : first]), BREAK),
            (*self._tokens[last : last + _REACH], BREAK),
            words_of(heading),
        )


def _token(match: re.Match[str]) -> str:
    if match["word"]:
        return stem(match["word"])
    # Which numbers a row covers says nothing of where its link leads.
    return BREAK if match["break"] else "…" if match["range"] else match["sign"]
