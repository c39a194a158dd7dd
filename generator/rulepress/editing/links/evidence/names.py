"""Evidence from names: a label or a dead target that is, or is like, what something is called."""

import math
import posixpath
from collections import Counter
from collections.abc import Iterator
from functools import cache

from ....diagnostics.similarity import FeatureIndex, Spellings
from ....frontend.source.markdown import plain_text
from ....model import Target
from ....model.display import folded
from ....util.grouping import grouped
from ..mentions import Mention
from ..places import LinkTargets, PlaceName
from ..spelling import close_spellings, is_slip
from ..words import is_keyword, is_word, raw_words, words_of
from .clues import Clue, place_of

_EXACT = 3.0
_ALIKE = 2.0
_NEARBY = 0.5
_PART = 0.6  # a heading or a row, against a page of the same name
_LONGEST_NAME = 5  # in words, when prose is searched for names
_MOST_ALIKE = 30


class NameClues:
    def __init__(self, places: LinkTargets, vocabulary: set[str]) -> None:
        self._vocabulary = vocabulary
        self._by_spelling = places.by_spelling
        self._spellings = Spellings(places.by_spelling)
        self._by_words = grouped((words_of(name.text), name) for name in places.names)
        distinct = {words: dict.fromkeys(words) for words in self._by_words}
        self._index = FeatureIndex(distinct)
        spread = Counter(word for words in distinct.values() for word in words)
        self._rarity_of = cache(lambda word: math.log(1 + len(distinct) / max(1, spread[word])))

    def of_label(self, link: Mention) -> list[Clue]:
        label, page = plain_text(link.label), link.page
        if exact := self._exact(label, page, "its label is this name"):
            return [*exact, *self._sharing_words(label, "its label")]
        return [*self._sharing_words(label, "its label"), *self._misspelt(label, may_prove=False)]

    def of_target(self, name: str, page: str | None) -> list[Clue]:
        last = posixpath.basename(name.rstrip("/").removesuffix("/index"))
        exact = self._exact(last, page, "this has the same name, in another place")
        return exact or [*self._sharing_words(last, "its target"), *self._misspelt(last)]

    def nearby(self, link: Mention) -> Iterator[Clue]:
        """Yield names in the link's sentence, as in "Healing (see …)"."""
        before = [*filter(is_word, link.around.sentence[0])][::-1]
        for start in range(len(before)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(before)) + 1):
                words = tuple(before[start:end])
                names = self._by_words.get(words, []) if any(map(is_keyword, words)) else []
                strength = _NEARBY / (1 + (len(before) - end) / 4)
                for name in (each for each in names if not each.is_part):
                    yield Clue(name.target, strength, f"its sentence names “{name.text}”")

    def _exact(self, text: str, page: str | None, reason: str) -> list[Clue]:
        names = self._by_spelling.get(folded(text), [])
        names = [name for name in names if name.target != Target(page or "") or page is None]
        # A heading on the link's own page is as likely meant as another page of that name.
        chief = [each for each in names if not each.is_part or each.target.path == page]
        is_proof = len({place_of(each.target, page) for each in chief}) == 1
        # A lone word may head a section by chance; two or more rarely do.
        if not chief and len(names) == 1 and len([*filter(is_keyword, words_of(text))]) > 1:
            chief, is_proof = names, True
        is_proof = is_proof and any(map(is_keyword, words_of(text)))
        return [
            Clue(name.target, _EXACT * _weight(name), reason, is_proof and name in chief)
            for name in names
        ]

    def _sharing_words(self, text: str, subject: str) -> Iterator[Clue]:
        words = {*words_of(text)}
        sharing = self._index.nearest(sorted(filter(is_keyword, words)), 2 * _MOST_ALIKE)
        likeness = {each: self._likeness(words, {*each}) for each in sharing}
        for each in sorted(sharing, key=lambda each: (-likeness[each], each))[:_MOST_ALIKE]:
            for name in self._by_words[each][:_MOST_ALIKE]:
                strength = _ALIKE * likeness[each] * _weight(name)
                yield Clue(name.target, strength, f"{subject} shares words with “{name.text}”")

    def _likeness(self, typed: set[str], name: set[str]) -> float:
        """Return the rarity of the shared words. A name's extra words cost less than a label's."""
        shared = self._rarity(typed & name)
        return shared / self._rarity(typed) * math.sqrt(shared / self._rarity(name))

    def _rarity(self, words: set[str]) -> float:
        return math.fsum(map(self._rarity_of, words))

    def _misspelt(self, text: str, may_prove: bool = True) -> Iterator[Clue]:
        typed = folded(text)
        close = close_spellings(typed, self._spellings) if typed else {}
        slips = [n for each in close for n in self._by_spelling[each] if is_slip(text, n.text)]
        chief = [name for name in slips if not name.is_part]
        is_only = may_prove and len({name.target.path for name in chief}) == 1
        for spelling, likeness in close.items():
            for name in self._by_spelling[spelling]:
                is_proof = is_only and name in chief and self._is_no_other_word(text, name.text)
                strength = _EXACT if is_proof else _ALIKE * likeness**2 * _weight(name)
                yield Clue(name.target, strength, f"it is spelt much like “{name.text}”", is_proof)

    def _is_no_other_word(self, typed: str, meant: str) -> bool:
        """Return whether the book never uses the typed word, as it may `healing` for `hearing`."""
        own = {*words_of(meant)}
        differing = (word for word in raw_words(typed) if words_of(word)[0] not in own)
        return not any(word.casefold() in self._vocabulary for word in differing)


def _weight(name: PlaceName) -> float:
    return _PART if name.is_part else 1.0
