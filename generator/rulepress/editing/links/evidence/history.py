"""Evidence from a release: where the link led then, and what has become of that place."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from difflib import SequenceMatcher
from functools import cache, cached_property
from itertools import pairwise

from ....diagnostics.similarity import FeatureIndex
from ....frontend.resolve.addresses import folded_path, path_ends
from ....model import Book, Target
from ....model.display import folded, slug
from ....releases import Edition
from ..book_text import filled, prose_in, sections_of
from ..mentions import Mention
from ..places import LinkTargets
from ..words import BREAK, Surroundings, Tokens, is_word, words_of
from .clues import Clue, WorkingLink

_RECORD = 4.0
_WINDOW = 12  # tokens on each side
_ALIKE = 0.5
_MOST_COMPARED = 12
_SAME_SENTENCE = 0.8
_SAME_TEXT = 0.6  # the share of its word pairs that a renamed page or section must keep


class ReleaseClues:
    def __init__(
        self, release: Edition, places: LinkTargets, book: Book, working: list[WorkingLink]
    ) -> None:
        self._then, self._version = release.book, release.name
        self._places, self._now, self._working = places, book, working
        self._ids = {home: id for id, home in reversed([*self._then.homes.items()])}
        self._successor = cache(self._find_successor)

    def of_place(self, link: Mention) -> Iterator[Clue]:
        """Yield where the link led that stood in this sentence."""
        index = self._gone.get(link.page)
        gone = index.nearest(_window_features(link.around), _MOST_COMPARED) if index else []
        likeness = {each: _likeness(each.around, link.around) for each in gone}
        alike = [each for each in gone if likeness[each] >= _ALIKE]
        alike.sort(key=lambda each: -likeness[each])
        for old in alike:
            if target := self._successor(old.target):
                rivals = (likeness[each] for each in alike if each.target != old.target)
                is_clear = likeness[old] >= max(_SAME_SENTENCE, max(rivals, default=0) + 0.1)
                fits = not link.label or words_of(link.label) == words_of(old.label)
                reason = f"the link in this sentence led here in release {self._version}"
                strength = _RECORD * likeness[old] ** 3
                yield Clue(target, strength, reason, is_clear and fits and link.name is None)

    def of_target(self, name: str) -> Iterator[Clue]:
        for old in self._called(name):
            if target := self._successor(old):
                yield Clue(target, _RECORD, f"this was `{name}` in release {self._version}", True)

    def of_heading(self, page: str, heading: str) -> Iterator[Clue]:
        old = Target(page, slug(heading))
        if old in self._pairs_then and (target := self._successor(old)):
            yield Clue(target, _RECORD, f"this was `{heading}` in release {self._version}", True)

    def has_lost(self, name: str) -> bool:
        """Return whether `name` was something that is gone, which no namesake replaces."""
        return any(self._successor(old) is None for old in self._called(name))

    def _called(self, name: str) -> list[Target]:
        ids, paths, page_titles, titles = self._names
        wanted, end = folded(name), folded_path(name.lstrip("./"))
        return ids[wanted] or paths[end] or page_titles[wanted] or titles[wanted]

    @cached_property
    def _names(self) -> list[dict[str, list[Target]]]:
        """Return the release's places by id, end of a path, page's title and definition's title."""
        names: list[dict[str, list[Target]]] = [defaultdict(list) for _ in range(4)]
        ids, paths, page_titles, titles = names
        for id, home in self._then.homes.items():
            ids[folded(id)].append(home)
            titles[folded(self._then.definitions[id].title)].append(home)
        for page in self._then.pages:
            page_titles[folded(page.title)].append(Target(page.path))
            for end in path_ends(folded_path(page.path)):
                paths[end].append(Target(page.path))
        return names

    def _find_successor(self, old: Target) -> Target | None:
        """Return the same place today, or else the new one that says much the same."""
        if old.book or old.is_file:
            return None
        if home := self._now.homes.get(self._ids.get(old, "")):
            return self._places.canonical(home)
        if self._places.has(old):
            return self._places.canonical(old)
        said = self._pairs_then.get(old, set())
        successors = [
            target
            for target in self._new_places.nearest(sorted(said), _MOST_COMPARED)
            if bool(target.anchor) == bool(old.anchor)
            and len(said & (pairs := self._new_pairs[target]))
            > _SAME_TEXT * max(len(said), len(pairs) / 2)
        ]
        return self._places.canonical(successors[0]) if len(successors) == 1 else None

    @cached_property
    def _pairs_then(self) -> dict[Target, set[tuple[str, str]]]:
        return _word_pairs(self._then)

    @cached_property
    def _new_pairs(self) -> dict[Target, set[tuple[str, str]]]:
        now = _word_pairs(self._now)
        return {target: pairs for target, pairs in now.items() if target not in self._pairs_then}

    @cached_property
    def _new_places(self) -> FeatureIndex[Target]:
        return FeatureIndex(self._new_pairs)

    @cached_property
    def _gone(self) -> dict[str | None, FeatureIndex[WorkingLink]]:
        """Return the release's links that no longer work, by the page that showed them."""
        kept = {(each.page, _window(each.around)) for each in self._working}
        gone: dict[str | None, dict[WorkingLink, Collection[Hashable]]] = defaultdict(dict)
        for link in self._links():
            if (link.page, _window(link.around)) not in kept:
                gone[link.page][link] = _window_features(link.around)
        return {page: FeatureIndex(features) for page, features in gone.items()}

    def _links(self) -> Iterator[WorkingLink]:
        """Yield the release's links, each with the page that shows it today."""
        book = self._then
        texts = [(Target(page.path), page.prose) for page in book.pages]
        for id, home in book.homes.items():
            texts += [(home, each) for each in prose_in(book.definitions[id])]
        for place, prose in texts:
            if (text := filled(prose)).links:
                tokens, page = Tokens(text.text), (self._successor(place) or place).path
                for start, end, label, target in text.links:
                    yield WorkingLink(page, label, tokens.around(start, end), target)


def _word_pairs(book: Book) -> dict[Target, set[tuple[str, str]]]:
    """Return the word pairs of each page and section, less its renamable first line."""
    pairs: dict[Target, set[tuple[str, str]]] = defaultdict(set)
    for target, text in sections_of(book):
        found = {*pairwise(words_of(text.partition("\n")[2]))}
        pairs[target] |= found
        pairs[Target(target.path)] |= found
    return dict(pairs)


def _window(around: Surroundings) -> tuple[tuple[str, ...], ...]:
    """Return the link's own block, or what lies around it too if that is only a few words."""
    is_short = sum(map(is_word, sum(around.block, ()))) < 4
    sides = (around.before, around.after) if is_short else around.block
    return tuple(tuple(t for t in side if t != BREAK)[:_WINDOW] for side in sides)


def _window_features(around: Surroundings) -> Collection[Hashable]:
    """Return each token and each pair of tokens near a link, with the side that it is on."""
    sides = enumerate(_window(around))
    return dict.fromkeys((at, each) for at, side in sides for each in (*side, *pairwise(side)))


def _likeness(one: Surroundings, other: Surroundings) -> float:
    sides = list(zip(_window(one), _window(other), strict=True))
    blocks = (b for pair in sides for b in SequenceMatcher(None, *pair).get_matching_blocks())
    return 2 * sum(block.size for block in blocks) / max(1, sum(len(a) + len(b) for a, b in sides))
