"""Evidence from the text: which page speaks of the words and values around the link."""

import heapq
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import islice

from ....diagnostics import listed
from ....model import Book, Target
from ....util.grouping import grouped
from ....util.text_cache import text_cache
from ..book_text import sections_of
from ..places import LinkTargets
from ..words import (
    BREAK,
    SENTENCE_ENDS,
    Surroundings,
    is_keyword,
    is_word,
    raw_words,
    stem,
    words_of,
)
from .clues import Clue, WorkingLink

_POINTER = 1.5
_IN_PASSING = 0.3  # a link that is a word of its sentence seldom leads to a text like that sentence
_OWN_PAGE = 0.5
_LONG_PAGE = 1000  # words; a longer page is searched by section
_MOST_MATCHES = 30
_MOST_READ = 50  # of the texts with one word, when the matches are shortlisted
_COPIED_WORDS = 7
# For a proof, the best text needs so many of the words, this share of their weight, and this lead.
_FEWEST_WORDS = 3
_LEAST_SHARE = 0.4
_LEAST_LEAD = 2.2


@dataclass(eq=False)
class _SearchedText:
    target: Target
    title: set[str]
    counts: Counter[str] = field(default_factory=Counter)
    size: int = 0
    pieces: list[tuple[str, ...]] = field(default_factory=list)

    def add(self, words: tuple[str, ...]) -> None:
        self.counts.update(words)
        self.size += len(words)
        self.pieces.append(words)

    @cached_property
    def running(self) -> str:
        """Return all its words in order."""
        return "".join(f" {' '.join(words)} " for words in self.pieces)


@dataclass(frozen=True)
class _Match:
    text: _SearchedText
    scores: dict[str, float]  # by word

    @cached_property
    def score(self) -> float:
        return sum(self.scores.values())


class TextSearch:
    """A BM25 search over pages, or over the sections of a long page and of the link's own."""

    def __init__(self, places: LinkTargets, book: Book, working: list[WorkingLink]) -> None:
        self.vocabulary: set[str] = set()
        self._spelling: dict[str, str] = {}
        self._sections: dict[str, dict[Target, _SearchedText]] = defaultdict(dict)
        self._linked = {each.target.path for each in working}
        # The more links a book has, the less likely one leads where no other does.
        self._novelty = 1 / (1 + len(working) / (len(self._linked) + 20))
        texts: list[_SearchedText] = []
        for page in self._read(places, book):
            texts += self._sections[page.target.path].values() if page.size > _LONG_PAGE else [page]
        self._count = len(texts)
        self._usual_size = max(1, sum(each.size for each in texts)) / len(texts)
        self._holding = _by_word(texts)
        self._holding_on = cache(lambda page: _by_word(self._sections[page].values()))
        self._holders_by_page = cache(
            lambda word: Counter(text.target.path for text in self._holding.get(word, ()))
        )
        self._ranked_holders = cache(lambda word: self._ranked(word, self._holding))
        self._best_holders = cache(self._find_best_holders)

    def search(self, around: Surroundings, page: str | None) -> Iterator[Clue]:
        query = {word: weight * self._rarity(word, page) for word, weight in _query(around).items()}
        matches = self._matches(query, page, around)
        for match in matches:
            target = match.text.target
            share = min(1, match.score / sum(query.values()))
            in_passing = _IN_PASSING * (1 if target.path in self._linked else self._novelty)
            weight = _POINTER if around.is_pointer else in_passing
            strength = weight * math.sqrt(share) * match.score / matches[0].score
            words = heapq.nlargest(4, match.scores, key=match.scores.__getitem__)
            reason = f"it also speaks of {listed(map(self._spelling.get, words), quote='')}"
            is_proof = match is matches[0] and around.is_pointer and _stands_out(matches, query)
            yield Clue(target, strength, reason, is_proof and not _is_copy(match.text, around))

    def _read(self, places: LinkTargets, book: Book) -> list[_SearchedText]:
        pages = {p.path: _SearchedText(Target(p.path), {*words_of(p.title)}) for p in book.pages}
        for target, text in sections_of(book):
            spelt, words = _spellings_and_stems(text)
            self.vocabulary.update(spelt)
            self._spelling.update(zip(words, spelt, strict=True))
            pages[target.path].add(words)
            part, page = places.canonical(target), places.outline.pages[target.path]
            title = {*words_of(page.sections.get(part.anchor, page.title))}
            self._sections[part.path].setdefault(part, _SearchedText(part, title)).add(words)
        return list(pages.values())

    def _matches(
        self, query: dict[str, float], page: str | None, around: Surroundings
    ) -> list[_Match]:
        rough: dict[_SearchedText, float] = defaultdict(float)
        for word, weight in query.items():
            for text, presence in self._best_holders(word, page):
                rough[text] += weight * presence
        heading = {*around.heading}
        others = (text for text in rough if text.target.path != page or text.title != heading)
        shortlist = heapq.nlargest(2 * _MOST_MATCHES, others, key=rough.__getitem__)
        matches = (self._match(text, query, page) for text in shortlist)
        best = heapq.nlargest(_MOST_MATCHES, matches, key=lambda match: match.score)
        # A text that holds this very sentence repeats the link, and does not explain it.
        lead_in = [*filter(is_word, around.block[0])][:_COPIED_WORDS][::-1]
        copied = f" {' '.join(lead_in)} " if len(lead_in) == _COPIED_WORDS else BREAK
        return [match for match in best if copied not in match.text.running]

    def _match(self, text: _SearchedText, query: dict[str, float], page: str | None) -> _Match:
        share = _OWN_PAGE if text.target.path == page else 1
        held = (word for word in query if word in text.counts)
        return _Match(text, {w: query[w] * self._presence(w, text) * share for w in held})

    def _ranked(self, word: str, holding: dict[str, list[_SearchedText]]) -> list[_SearchedText]:
        """Return the texts that hold a word, from the one in which it is most present."""
        return sorted(holding.get(word, ()), key=partial(self._presence, word), reverse=True)

    def _find_best_holders(self, word: str, page: str | None) -> list[tuple[_SearchedText, float]]:
        """Return the texts that speak most of a word, elsewhere and on `page`, and how much."""
        elsewhere = (text for text in self._ranked_holders(word) if text.target.path != page)
        sections = [] if page is None else self._ranked(word, self._holding_on(page))
        own = (text for text in sections if text.target.anchor)
        return [
            (text, self._presence(word, text) * share)
            for texts, share in ((elsewhere, 1), (own, _OWN_PAGE))
            for text in islice(texts, _MOST_READ)
        ]

    def _presence(self, word: str, text: _SearchedText) -> float:
        """Return about 1 for a word that the text has once, and up to 1 more for its title."""
        count, length = text.counts[word], text.size / self._usual_size
        in_title = 1 / len(text.title) if word in text.title else 0
        return 1.5 * count / (count + 0.25 + 0.25 * length) + in_title

    def _rarity(self, word: str, page: str | None) -> float:
        others = len(self._holding.get(word, ()))
        others -= 0 if page is None else self._holders_by_page(word)[page]
        return math.log(1 + self._count / max(1, others))


@text_cache  # an editor asks again after every edit, which leaves most texts as they were
def _spellings_and_stems(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    spellings = tuple(map(sys.intern, map(str.casefold, raw_words(text))))
    return spellings, tuple(map(stem, spellings))


def _by_word(texts: Iterable[_SearchedText]) -> dict[str, list[_SearchedText]]:
    return grouped((word, text) for text in texts for word in text.counts)


def _stands_out(matches: list[_Match], query: dict[str, float]) -> bool:
    best, *others = matches
    share = sum(query[word] for word in best.scores) / sum(query.values())
    has_lead = not others or best.score >= _LEAST_LEAD * others[0].score
    return len(best.scores) >= _FEWEST_WORDS and share >= _LEAST_SHARE and has_lead


def _is_copy(text: _SearchedText, around: Surroundings) -> bool:
    """Return whether a text only repeats the link's paragraph."""
    words = [*filter(is_word, around.block[0])][::-1]
    phrases = [" ".join(words[at : at + 3]) for at in range(len(words) - 2)]
    shared = sum(f" {phrase} " in text.running for phrase in phrases)
    return shared > max(_COPIED_WORDS / 2, len(phrases) / 2)


def _query(around: Surroundings) -> dict[str, float]:
    """Return the weights of the words near a link. Those just before it count most."""
    weights: dict[str, float] = {}
    weight = 1.0
    for token in around.before:
        if token == BREAK and len(weights) >= _FEWEST_WORDS:
            break
        weight *= 0.9 if token in SENTENCE_ENDS else 0.99
        if is_keyword(token):
            weights.setdefault(token, weight)
    for distance, token in enumerate(around.sentence[1]):
        if is_keyword(token):
            weights.setdefault(token, 0.97**distance)
    return dict.fromkeys(filter(is_keyword, around.heading), 0.5) | weights
