"""Adds up the evidence for each place, and decides whether the best is beyond doubt."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from ...model import Book, Target
from ...releases import Edition
from ...util.grouping import grouped
from .evidence.clues import Clue, WorkingLink, place_of
from .evidence.dice import DiceClues
from .evidence.history import ReleaseClues
from .evidence.lists import LinkList, SortedPages
from .evidence.names import NameClues
from .evidence.precedents import Conventions, SimilarLinks
from .evidence.topics import TextSearch
from .mentions import LinkSyntax, Mention
from .places import LinkTargets
from .spelling import common_start

_LEAST_LEAD = 1.25  # of a proven place over the next
_ALREADY_LINKED = 0.5  # a sentence seldom links to one place twice
_SAME_FOLDER = 0.05  # for each folder shared with the link's page; enough to break a tie


@dataclass(frozen=True)
class Ranked:
    target: Target
    reason: str
    is_confident: bool = False


class Ranker:
    """The evidence of one book. `working` is its sound links, in the order of their passages."""

    def __init__(
        self,
        places: LinkTargets,
        book: Book,
        working: dict[Mention, Target],
        releases: list[Edition],
    ) -> None:
        by_passage = grouped((link.passage, (link, target)) for link, target in working.items())
        pages = SortedPages(places)
        self._links_in = cache(lambda passage: LinkList(dict(by_passage.get(passage, ())), pages))
        self._working = [_as_working(link, target) for link, target in working.items()]
        self._histories = [ReleaseClues(each, places, book, self._working) for each in releases]
        self._topics = TextSearch(places, book, self._working)
        self._dice = DiceClues(places)
        self._names = NameClues(places, self._topics.vocabulary)
        self._similar = SimilarLinks(self._working)
        self._conventions = Conventions(self._working)

    def rank(self, link: Mention, name: str = "") -> list[Ranked]:
        """Return each place with evidence, best first. `name` is the dead target, if any."""
        page = link.page
        clues: dict[Target, list[Clue]] = defaultdict(list)
        for kind in self._evidence(link, name, clues):
            for place, clue in _strongest(kind, page).items():
                clues[place].append(clue)
        if page is not None:
            clues.pop(Target(page), None)
        beside = () if name or link.label else self._links_in(link.passage).beside(link)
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

    def successor_of(self, page: str, heading: str) -> Ranked | None:
        """Return what has become of a heading that a release had on this page."""
        clues = (clue for each in self._histories for clue in each.of_heading(page, heading))
        return next((Ranked(clue.target, clue.reason, clue.is_proof) for clue in clues), None)

    def _evidence(
        self, link: Mention, name: str, found: Iterable[Target]
    ) -> Iterator[Iterable[Clue]]:
        """Yield the clues of each kind. The caller keeps adding their places to `found`."""
        page, asked = link.page, _as_working(link, Target(""))
        # Words that the author chose for the link outrank the words that happen to be near it.
        circumstantial = [
            self._conventions.of_wording(asked),
            self._similar.vote(link.around, page),
            self._topics.search(link.around, page),
            self._dice.named(link.around),
            self._names.nearby(link) if link.around.is_pointer else [],
        ]
        for kind in circumstantial:
            yield (replace(c, is_proof=False) for c in kind) if name or link.label else kind
        if name:
            yield self._names.of_target(name, page)
            yield (clue for each in self._histories for clue in each.of_target(name))
        if link.label:
            yield self._names.of_label(link)
            yield self._conventions.of_label(asked)
        yield next(filter(None, ([*each.of_place(link)] for each in self._histories)), [])
        yield self._links_in(link.passage).at_gap(link, [place.path for place in found])


def _score(place: Target, clues: list[Clue], page: str | None, beside: Container[str]) -> float:
    shared = common_start(place.path.split("/")[:-1], (page or "").split("/"))
    score = sum(clue.strength for clue in clues) * (1 + _SAME_FOLDER * shared)
    return score * (_ALREADY_LINKED if place.path in beside else 1)


def _as_working(link: Mention, target: Target) -> WorkingLink:
    shown = link.label or (link.name if link.syntax is LinkSyntax.WIKI else "")
    return WorkingLink(link.page, str(shown), link.around, target)


def _strongest(clues: Iterable[Clue], page: str | None) -> dict[Target, Clue]:
    """Return the strongest clue for each place."""
    in_order = sorted(clues, key=lambda c: (c.is_proof, c.strength, not c.target.anchor))
    return {place_of(clue.target, page): clue for clue in in_order}


def _precedence(clue: Clue) -> tuple[bool, bool, float]:
    return not clue.is_proof, not (clue.is_proof and clue.target.anchor), -clue.strength


def _summed_up(clues: list[Clue]) -> Ranked:
    best, *others = sorted(clues, key=_precedence)
    seconding = [clue.reason for clue in others[:1] if clue.strength >= best.strength / 3]
    return Ranked(best.target, "; ".join([best.reason, *seconding]))
