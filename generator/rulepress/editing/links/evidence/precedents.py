"""Evidence from the links that work: where those with like labels or surroundings lead."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from operator import itemgetter

from ....diagnostics import plural
from ....model import Target
from ....util.grouping import grouped
from ..words import BREAK, Surroundings, is_keyword, is_word, words_of
from .clues import Clue, WorkingLink

_VOTE = 0.8
_SAME_LABEL = 3.0
_SAME_WORDS = 1.0
_VOTERS = 30
_MOST_READ = 300  # of the links with one feature, when the voters are shortlisted
_NEXT_VOTE = 0.6  # the nearest counts most, so that a popular page does not win by numbers alone
_LONGEST_PHRASE = 4
_WORDS_NEARBY = 25
# A convention is a proof once it has predicted so many of the book's own links, and so surely.
_FEWEST_TRIALS = 20
_LEAST_SUCCESS = 0.99

Vector = dict[Hashable, float]
Trait = Callable[[WorkingLink], Hashable]


class SimilarLinks:
    """A vote among the working links whose surroundings are most like the lost one's."""

    def __init__(self, working: list[WorkingLink]) -> None:
        self._working = working
        features = [_features(each.around, each.page) for each in working]
        self._spread = Counter(feature for each in features for feature in each)
        self._having: dict[Hashable, list[tuple[int, float]]] = defaultdict(list)
        self._vectors = [self._unit(each) for each in features]
        for number, vector in enumerate(self._vectors):
            for feature, weight in vector.items():
                self._having[feature].append((number, weight))
        for having in self._having.values():
            having[:] = heapq.nlargest(_MOST_READ, having, key=itemgetter(1))

    def vote(self, around: Surroundings, page: str | None) -> Iterator[Clue]:
        likeness = self._likeness(self._unit(_features(around, page)))
        nearest = heapq.nlargest(_VOTERS, likeness, key=likeness.__getitem__)
        voters = grouped((self._working[number].target, likeness[number]) for number in nearest)
        for target, votes in voters.items():
            strength = _VOTE * sum(vote * _NEXT_VOTE**rank for rank, vote in enumerate(votes))
            yield Clue(target, strength, _lead_here(len(votes), "among similar words"))

    def _likeness(self, asked: Vector) -> dict[int, float]:
        """Return the cosine between `asked` and each of the likeliest links, by its number."""
        rough: dict[int, float] = defaultdict(float)
        for feature, weight in asked.items():
            for number, other in self._having.get(feature, ()):
                rough[number] += weight * other
        shortlist = heapq.nlargest(5 * _VOTERS, rough, key=rough.__getitem__)
        vectors = ((number, self._vectors[number]) for number in shortlist)
        return {
            number: sum(weight * vector[each] for each, weight in asked.items() if each in vector)
            for number, vector in vectors
        }

    def _unit(self, features: Vector) -> Vector:
        total = len(self._working) + 1
        weighted = {
            feature: weight * math.log(1 + total / (self._spread[feature] + 1))
            for feature, weight in features.items()
        }
        length = math.hypot(*weighted.values())
        return {feature: weight / length for feature, weight in weighted.items()}


class Convention:
    """Links that share a trait, such as their label, and all lead to one place.

    Whether that proves anything differs from book to book, so it is tried on the book's own links:
    each is hidden in turn, and predicted from the others.
    """

    def __init__(self, working: list[WorkingLink], trait: Trait, fewest: int) -> None:
        self._trait = trait
        self._fewest = fewest
        self._targets: dict[Hashable, Counter[Target]] = defaultdict(Counter)
        for each in working:
            if key := trait(each):
                self._targets[key][each.target] += 1
        trials = [right for each in self._targets.values() for right in self._trials(each)]
        count = len(trials)
        self._is_reliable = count >= _FEWEST_TRIALS and sum(trials) >= _LEAST_SUCCESS * count

    def targets(self, link: WorkingLink) -> Counter[Target]:
        return self._targets.get(self._trait(link), Counter())

    def proves(self, link: WorkingLink) -> bool:
        return self._is_reliable and self._agree(self.targets(link))

    def _agree(self, targets: Counter[Target]) -> bool:
        return len(targets) == 1 and targets.total() >= self._fewest

    def _trials(self, targets: Counter[Target]) -> Iterator[bool]:
        for hidden, count in targets.items() if len(targets) <= 2 else ():
            others = targets - Counter([hidden])
            if self._agree(others):
                yield from [hidden in others] * count


class Conventions:
    def __init__(self, working: list[WorkingLink]) -> None:
        self._label = Convention(working, lambda link: words_of(link.label), fewest=2)
        self._wording = [
            Convention(working, _whole_block, fewest=1),
            Convention(working, partial(_phrase, 5), fewest=2),
            Convention(working, partial(_phrase, 3), fewest=5),
        ]

    def of_label(self, link: WorkingLink) -> Iterator[Clue]:
        targets = self._label.targets(link)
        has_keyword = any(map(is_keyword, words_of(link.label))) and not link.around.is_pointer
        total = targets.total()
        for target, count in targets.most_common(_VOTERS):
            strength = _SAME_LABEL * count / (total + 1)
            reason = _lead_here(count, "with this label")
            yield Clue(target, strength, reason, has_keyword and self._label.proves(link))

    def of_wording(self, link: WorkingLink) -> Iterator[Clue]:
        for convention in self._wording:
            if convention.proves(link):
                ((target, count),) = convention.targets(link).items()
                yield Clue(target, _SAME_WORDS, _lead_here(count, "in these very words"), True)


def _lead_here(count: int, which: str) -> str:
    return f"{plural(count, 'link')} {which} {'leads' if count == 1 else 'lead'} here"


def _whole_block(link: WorkingLink) -> Hashable:
    before, after = link.around.block
    return (before, after) if sum(map(is_word, before + after)) >= 8 else None


def _phrase(reach: int, link: WorkingLink) -> Hashable:
    before, after = (side[:reach] for side in link.around.block)
    return (before, after) if any(map(is_keyword, before + after)) else None


def _features(around: Surroundings, page: str | None) -> Vector:
    """Return phrases that touch the link, the words near it, and where in the book it stands."""
    features: Vector = {}
    for side, tokens in enumerate((around.before, around.after)):
        for length in range(1, _LONGEST_PHRASE + 1):
            features[side, tokens[:length]] = 1.0
        weight = 1.0
        for token in tokens[:_WORDS_NEARBY]:
            weight *= 0.5 if token == BREAK else 0.92
            if is_word(token):
                features.setdefault((side, token), weight * 0.7)
                features[token] = max(weight * 0.5, features.get(token, 0))
    features[around.before[:1], around.after[:1]] = 1.0
    features |= {("about", word): 0.4 for word in (*around.heading, *words_of(page or ""))}
    return features
