"""The index: words with the entries that hold them, and the entries, both written in chunks."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, MutableSequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate, count

from .entries import SearchEntry, as_json

_CHUNK_BYTES = 14_000
# A word in more entries than this keeps only its best, and a search does not insist on it.
MOST_ENTRIES = 2_000

Holders = dict[int, int]  # a word's weight in each entry that holds it, by the entry's number


@dataclass
class SearchIndex:
    """An index kept as text that is ready to write, so an edit costs only the words it touches."""

    entries: dict[str, list[str]]  # by page, in the order in which they are numbered
    words: dict[str, str]  # the packed holders of each

    def update(self, pages: Mapping[str, list[SearchEntry]]) -> None:
        """Replace the entries of these pages."""
        numbers = count()
        renumbered: list[int | None] = []  # for each entry that there was
        added = defaultdict[str, MutableSequence[int]](lambda: array("I"))  # numbers and weights
        dropped: list[str] = []
        for path, earlier in self.entries.items():
            if path not in pages:
                renumbered += [next(numbers) for _ in earlier]
                continue
            renumbered += [None] * len(earlier)
            dropped += earlier
            self.entries[path] = [entry.shown for entry in pages[path]]
            for entry, number in zip(pages[path], numbers, strict=False):
                for word, weight in zip(entry.words.split(), entry.weights, strict=True):
                    added[word].extend((number, weight))
        have_moved = any(now not in (was, None) for was, now in enumerate(renumbered))
        lost = (
            word for each in dropped for word in SearchEntry.of(*json.loads(each)).words.split()
        )
        for word in {*added, *(self.words if have_moved else lost)}:
            held = _unpacked(self.words.pop(word, ""))
            kept = {now: held[was] for was in held if (now := renumbered[was]) is not None}
            new = added[word]
            if holders := kept | dict(zip(new[::2], new[1::2], strict=True)):
                self.words[word] = _packed(holders)

    def files(self) -> dict[str, str]:
        """Return the files by name. index.json says at which word, or entry, each chunk starts."""
        words = sorted(self.words, key=lambda word: word.encode("utf-16-be"))  # as JavaScript does
        word_chunks = _chunks(map(self._listing, words))
        entry_chunks = _chunks(entry for page in self.entries.values() for entry in page)
        index = {
            "count": sum(map(len, self.entries.values())),
            "most": MOST_ENTRIES,
            "words": [words[start] for start in word_chunks],
            "entries": list(entry_chunks),
        }
        return {
            "index.json": as_json(index),
            **{f"words-{n}.json": chunk for n, chunk in enumerate(word_chunks.values())},
            **{f"entries-{n}.json": chunk for n, chunk in enumerate(entry_chunks.values())},
        }

    def _listing(self, word: str) -> str:
        packed = self.words[word]
        holders = packed.count(",") // 2 + 1
        if holders > MOST_ENTRIES:
            held = _unpacked(packed)
            packed = _packed({n: held[n] for n in nlargest(MOST_ENTRIES, held, held.__getitem__)})
        return f'["{word}",{holders},[{packed}]]'  # no word needs escaping


def _packed(holders: Holders) -> str:
    """Return each entry's distance from the one before and its weight, between commas."""
    steps, before = [], 0
    for number in sorted(holders):
        steps.append(f"{number - before},{holders[number]}")
        before = number
    return ",".join(steps)


def _unpacked(packed: str) -> Holders:
    numbers = json.loads(f"[{packed}]") if packed else []
    return dict(zip(accumulate(numbers[::2]), numbers[1::2], strict=True))


def _chunks(items: Iterable[str]) -> dict[int, str]:
    """Return JSON lists of about _CHUNK_BYTES, by the place of their first item."""
    chunks: dict[int, list[str]] = {}
    start, size = 0, _CHUNK_BYTES
    for at, item in enumerate(items):
        if size >= _CHUNK_BYTES:
            start, size = at, 0
        chunks.setdefault(start, []).append(item)
        size += len(item.encode())
    return {start: f"[{','.join(items)}]" for start, items in chunks.items()}
