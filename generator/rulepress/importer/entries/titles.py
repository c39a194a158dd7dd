"""Learns what a book calls a set of words, from a table or a section that lists them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from ...frontend.source.markdown import plain_text
from ..imported_page import ImportedPage
from .pieces import is_label

_TABLE = re.compile(r"(?m)^\|(.+)\n\|[-:| ]+\n((?:\|.+\n?)+)")
_HEADING = re.compile(r"(?m)^(?:#{1,6} +|[ >]*(?=\*\*[^\n]{2,40}\*\*$))(.+)")
_TERM = re.compile(r"(?m)^[ \t>]*(?:[-*+] +)?\*{2,3}([^*\n]{2,30})\*")


class Titles:
    def __init__(self, pages: list[ImportedPage]) -> None:
        self._pages = pages

    def of(self, words: set[str]) -> str:
        """Return the heading of the list that has most of these words, or nothing if none has."""
        stems = {*map(_stem, words)}
        found = Counter(place for stem in stems for place in self._lists.get(stem, ()))
        enough = [place for place, n in found.items() if n > 2 and 3 * n >= len(stems)]
        best = max(enough, key=lambda place: (found[place], -len(place[1])), default=None)
        return best[1] if best else ""

    @cached_property
    def _lists(self) -> dict[str, list[tuple[int, str]]]:
        """Return the number and the heading of each list that holds a word, by that word."""
        lists: dict[str, list[tuple[int, str]]] = defaultdict(list)
        found = (each for page in self._pages for each in _lists_in(page.text))
        for number, (heading, items) in enumerate(found):
            if len(items) > 2 and is_label(title := plain_text(heading).removeprefix("The ")):
                for stem in {*map(_stem, items)}:
                    lists[stem].append((number, title))
        return lists


def _lists_in(text: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each table's first column, and each section's words in bold, under their heading."""
    for header, body in _TABLE.findall(text):
        yield header.split("|")[0].strip(), [row.split("|")[1] for row in body.splitlines()]
    _, *parts = _HEADING.split(text)
    yield from zip(parts[::2], map(_TERM.findall, parts[1::2]), strict=True)


def _stem(words: str) -> str:
    return words.strip(" *.:").casefold().removesuffix("s")
