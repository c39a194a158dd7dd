"""The index: words with the passages that hold them, and the passages, both written in chunks."""

import json
from array import array
from collections import defaultdict
from collections.abc import Mapping, MutableSequence, Sequence
from heapq import nlargest
from itertools import chain

from .abbreviations import abbreviations_in
from .chunks import as_json, passage_chunks, word_chunks
from .copies import stock_headings, without_copies
from .passages import LIGHTEST_IN_TEXT, Passage, WeightedWords, weighted_words
from .stems import stems_of, usual_endings
from .words import NAME_SIGN, unaccented

# A word in more passages than this keeps only its best, and a search does not insist on it.
_MOST_HOLDERS = 2_000
_MOST_IN_VOCABULARY = 30_000  # the commonest words, to which a slip may be corrected

Holders = dict[int, int]  # a word's weight in each passage that holds it, by the passage's number


class SearchIndex:
    """An index kept as text that is ready to write, so an edit costs only the words it touches.

    It changes `pages` and `words` in place, and both can be stored as JSON.
    """

    def __init__(self, pages: dict[str, list[Passage]], words: dict[str, str]) -> None:
        pages |= {path: list(map(Passage._make, pages[path])) for path in pages}
        self._pages = pages  # in the order in which their passages are numbered
        self._words = words  # the packed holders of each
        self._drop_copies()

    def update(
        self, pages: Mapping[str, Mapping[Passage, WeightedWords]], paths: Sequence[str] = ()
    ) -> None:
        """Replace the passages of these pages. `paths` are all the pages, if those have changed."""
        earlier = self._passages
        known = self._pages | {path: list(passages) for path, passages in pages.items()}
        self._pages.clear()
        self._pages |= {path: known[path] for path in paths or known}
        self._drop_copies()
        numbers = {passage: number for number, passage in enumerate(self._passages)}
        renumbered = [numbers.pop(passage, None) for passage in earlier]
        weighted = dict(chain.from_iterable(page.items() for page in pages.values()))
        added = defaultdict[str, MutableSequence[int]](lambda: array("I"))  # numbers and weights
        for passage, number in numbers.items():
            words, weights = weighted.get(passage) or weighted_words(passage)
            for word, weight in zip(words.split(), weights, strict=True):
                added[word].extend((number, weight))
        have_moved = any(now not in (was, None) for was, now in enumerate(renumbered))
        dropped = (each for each, now in zip(earlier, renumbered, strict=True) if now is None)
        lost = (word for each in dropped for word in weighted_words(each).words.split())
        for word in {*added, *(self._words if have_moved else lost)}:
            held = _unpacked(self._words.pop(word, ""))
            kept = {now: held[was] for was in held if (now := renumbered[was]) is not None}
            new = added[word]
            if holders := kept | dict(zip(new[::2], new[1::2], strict=True)):
                self._words[word] = _packed(holders)

    def files(self, language: str) -> dict[str, str]:
        """Return the files by name. index.json says where each chunk starts."""
        plain = {word: unaccented(word) for word in self._words}
        words = sorted(plain, key=lambda w: (plain[w].encode("utf-16-be"), w))  # as JavaScript does
        counts = {word: _count(self._words[word]) for word in words}
        spelled = [word for word in words if word[0] != NAME_SIGN and word.isalpha()]
        stems = stems_of(spelled, language)
        listings = word_chunks(self._listing(w, plain[w], counts[w], stems.get(w)) for w in words)
        shown = passage_chunks(self._passages, self._stock_headings)
        text = "\n".join(f"{each.title}\n{each.text}" for each in self._passages)
        index = {
            "count": len(self._passages),
            "most": _MOST_HOLDERS,
            "words": [plain[words[start]] for start in listings],
            "passages": list(shown),
            "endings": usual_endings(stems),
            "abbreviations": list(abbreviations_in(text).items()),
        }
        commonest = sorted(spelled, key=counts.__getitem__, reverse=True)[:_MOST_IN_VOCABULARY]
        return {
            "index.json": as_json(index),
            "vocabulary.json": as_json(" ".join(commonest)),
            **{f"words-{n}.json": chunk for n, chunk in enumerate(listings.values())},
            **{f"passages-{n}.json": chunk for n, chunk in enumerate(shown.values())},
        }

    def _drop_copies(self) -> None:
        passages = list(chain.from_iterable(self._pages.values()))
        self._stock_headings = stock_headings(passages)
        self._passages = without_copies(passages, self._stock_headings)

    def _listing(self, word: str, plain: str, count: int, stem: str | None) -> str:
        """Return a word with its holders, and any stem or its length. No word needs escaping."""
        packed = self._words[word]
        if count > _MOST_HOLDERS:
            held = _unpacked(packed)
            packed = _packed({n: held[n] for n in nlargest(_MOST_HOLDERS, held, held.__getitem__)})
        if stem is None:
            return f'["{plain}",[{packed}]]'
        stem = unaccented(stem)
        is_start = plain.startswith(stem) and plain.isascii()  # so that JavaScript counts alike
        return f'["{plain}",[{packed}],' + (f"{len(stem)}]" if is_start else f'"{stem}"]')


def _packed(holders: Holders) -> str:
    """Return each passage's distance from the one before, between commas.

    Its weight follows as a negative number, unless that is the usual one.
    """
    steps, before = [], 0
    for number in sorted(holders):
        step, weight = number - before, holders[number]
        steps.append(str(step) if weight == LIGHTEST_IN_TEXT else f"{step},-{weight}")
        before = number
    return ",".join(steps)


def _unpacked(packed: str) -> Holders:
    holders, number = {}, 0
    steps: Sequence[int] = json.loads(f"[{packed}]") if packed else ()
    for step in steps:
        if step < 0:
            holders[number] = -step
        else:
            number += step
            holders[number] = LIGHTEST_IN_TEXT
    return holders


def _count(packed: str) -> int:
    return packed.count(",") + 1 - packed.count("-")
