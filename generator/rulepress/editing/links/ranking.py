"""Adds up the evidence for each place, and decides whether the best is beyond doubt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...book import Book, Target
from ...releases import Edition
from .atlas import Atlas
from .evidence.clues import Clue, Survivor, place_of
from .evidence.dice import Dice
from .evidence.history import History
from .evidence.lists import Lists
from .evidence.names import Names
from .evidence.precedents import Habits, Neighbours
from .evidence.topics import Topics
from .mentions import Form, Mention
from .passages import Passage
from .spelling import common_start
from .words import is_word

_LEAST_LEAD = 1.25  # of a proven place over the next
_ALREADY_LINKED = 0.5  # a sentence seldom links to one place twice
_SAME_FOLDER = 0.05  # for each folder shared with the link's page; enough to break a tie
_NEXT_TO = 40  # characters
_SHORTEST_INDEX = 8  # links


@dataclass(frozen=True)
class Ranked:
    target: Target
    reason: str
    is_confident: bool = False


class Ranker:
    """`working` is the links that lead somewhere in this book, in the order of their passages."""

    def __init__(
        self, atlas: Atlas, book: Book, working: dict[Mention, Target], releases: list[Edition]
    ) -> None:
        self._by_passage: dict[Passage, dict[Mention, Target]] = defaultdict(dict)
        for link, target in working.items():
            self._by_passage[link.passage][link] = target
        self._histories = [History(release, atlas, book) for release in releases]
        self._survivors = [_as_survivor(link, target) for link, target in working.items()]
        self._topics = Topics(atlas, book, self._survivors)
        self._dice = Dice(atlas)
        self._names = Names(atlas, self._topics.vocabulary)
        self._neighbours = Neighbours(self._survivors)
        self._habits = Habits(self._survivors)
        self._lists = Lists(atlas)

    def rank(self, link: Mention, name: str = "") -> list[Ranked]:
        """Every place with some evidence, best first. `name` is the dead target, if any."""
        page = link.passage.page
        clues: dict[Target, list[Clue]] = defaultdict(list)
        for kind in self._evidence(link, name):
            for place, clue in _strongest(kind, page).items():
                clues[place].append(clue)
        if page is not None:
            clues.pop(Target(page), None)
        beside = set() if name or link.label else self._beside(link)
        scores = {place: _score(place, found, page, beside) for place, found in clues.items()}
        order = sorted(scores, key=lambda place: (-scores[place], place.path, place.anchor))
        ranked = [_summed_up(clues[place]) for place in order]
        proven = {clue.target for found in clues.values() for clue in found if clue.is_proof}
        proven -= {Target(each.path) for each in proven if each.anchor}  # a page and its part agree
        has_lead = len(order) < 2 or scores[order[0]] >= _LEAST_LEAD * scores[order[1]]
        is_gone = bool(name) and any(each.has_lost(name) for each in self._histories)
        if ranked and proven == {ranked[0].target} and has_lead and not is_gone:
            ranked[0] = replace(ranked[0], is_confident=True)
        return ranked

    def heir_of(self, page: str, heading: str) -> Ranked | None:
        """What has become of a heading that a release had on this page."""
        clues = (clue for each in self._histories for clue in each.of_heading(page, heading))
        return next((Ranked(clue.target, clue.reason, clue.is_proof) for clue in clues), None)

    def _evidence(self, link: Mention, name: str) -> Iterator[Iterable[Clue]]:
        page, asked = link.passage.page, _as_survivor(link, Target(""))
        # Words that the author chose for the link outrank the words that happen to be near it.
        circumstantial = [
            self._habits.of_wording(asked),
            self._neighbours.vote(link.around, page),
            self._topics.search(link.around, page),
            self._dice.named(link.around),
            self._names.nearby(link) if link.around.is_pointer else [],
            self._in_list(link),
        ]
        for kind in circumstantial:
            yield (replace(c, is_proof=False) for c in kind) if name or link.label else kind
        if name:
            yield self._names.of_target(name, page)
            yield (clue for each in self._histories for clue in each.of_target(name))
        if link.label:
            yield self._names.of_label(link)
            yield self._habits.of_label(asked)
        here = [each for each in self._survivors if each.page == page] if self._histories else []
        yield next(filter(None, ([*each.of_place(link, here)] for each in self._histories)), [])

    def _beside(self, link: Mention) -> set[str]:
        """Where the links next to this one lead; or all in its passage, if none is repeated."""
        others = self._by_passage[link.passage]
        is_index = len({*others.values()}) == len(others) >= _SHORTEST_INDEX
        return {
            target.path
            for other, target in others.items()
            if is_index or max(other.start - link.end, link.start - other.end) < _NEXT_TO
        }

    def _in_list(self, link: Mention) -> Iterable[Clue]:
        others = self._by_passage[link.passage]
        above = [target for each, target in others.items() if each.start < link.start]
        below = [target for each, target in others.items() if each.start > link.start]
        opens_item = not any(map(is_word, link.around.block[0]))
        return self._lists.between(above, below) if above and below and opens_item else []


def _score(place: Target, clues: list[Clue], page: str | None, beside: set[str]) -> float:
    shared = common_start(place.path.split("/")[:-1], (page or "").split("/"))
    score = sum(clue.strength for clue in clues) * (1 + _SAME_FOLDER * shared)
    return score * (_ALREADY_LINKED if place.path in beside else 1)


def _as_survivor(link: Mention, target: Target) -> Survivor:
    shown = link.label or (link.name if link.form is Form.WIKI else "")
    return Survivor(link.passage.page, str(shown), link.around, target)


def _strongest(clues: Iterable[Clue], page: str | None) -> dict[Target, Clue]:
    """One kind of evidence counts once for each place."""
    in_order = sorted(
        clues, key=lambda clue: (clue.is_proof, clue.strength, not clue.target.anchor)
    )
    return {place_of(clue.target, page): clue for clue in in_order}


def _precedence(clue: Clue) -> tuple[bool, bool, float]:
    return not clue.is_proof, not (clue.is_proof and clue.target.anchor), -clue.strength


def _summed_up(clues: list[Clue]) -> Ranked:
    best, *others = sorted(clues, key=_precedence)
    seconding = [clue.reason for clue in others[:1] if clue.strength >= best.strength / 3]
    return Ranked(best.target, "; ".join([best.reason, *seconding]))
