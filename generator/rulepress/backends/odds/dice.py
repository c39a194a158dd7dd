"""The distributions of dice: their totals, and their pools of faces."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from math import comb
from operator import add, itemgetter, neg

from ...runtime.dice_values import OPERATIONS, Combined, Dice, DiceTerm, Sum
from .budget import Budget
from .distribution import Distribution, Items
from .sums import sum_of, sum_of_even_dice

Faces = list[tuple[int, int]]  # each face with its weight

_FEW_POOLS = 20_000  # up to this many, listing every pool is the quicker way


class DiceOdds:
    """An exploding throw is followed until less than `tolerance` of it is left."""

    def __init__(self, budget: Budget, tolerance: Fraction) -> None:
        self._budget = budget
        self._tolerance = tolerance

    def total(self, dice: Dice) -> Distribution:
        known: dict[Hashable, Distribution] = self._budget.known
        return known.get((self, dice)) or known.setdefault((self, dice), self._total(dice))

    def pool(
        self,
        term: DiceTerm,
        kind_of: Callable[[int], Hashable] | None = None,
        summary: Callable[[list[int]], Hashable] | None = None,
    ) -> Distribution:
        """Return the odds of the kept faces. Like faces merge, as do pools of one summary."""
        faces = self._faces(term)
        if term.explodes:
            plain = self._kept_faces(_merged(faces[:-1], kind_of, term), term.count, term.count)

            def kept(shown: Items, extra: int) -> Items:
                every = [*sorted(shown), *[term.die.highest] * extra]
                return Items(every[term.kept(len(every))])

            return plain.combine(self._explosions(term, faces), kept, self._budget)
        ordered, keep = _best_first(term, _merged(faces, kind_of, term))
        if summary and keep == term.count and _pools(ordered, keep) > _FEW_POOLS:
            return self._summarised(ordered, keep, summary)
        return self._kept_faces(ordered, term.count, keep)

    def _total(self, dice: Dice) -> Distribution:
        if isinstance(dice, DiceTerm):
            return self._throw_total(dice)
        if isinstance(dice, Combined):
            left, right = self.total(dice.left), self.total(dice.right)
            return left.combine(right, OPERATIONS[dice.operation], self._budget)
        assert isinstance(dice, Sum)
        each = [self.total(p) if sign > 0 else self.total(p).map(neg) for sign, p in dice.parts]
        return sum_of([*each, Distribution.certain(dice.bonus)], self._budget)

    def _throw_total(self, dice: DiceTerm) -> Distribution:
        if dice.explodes and dice.selection:
            return self.pool(dice).map(sum)
        faces = self._faces(dice)
        if dice.explodes:
            extra = self._explosions(dice, faces).map(lambda count: count * dice.die.highest)
            return self._sum(faces[:-1], dice.count).combine(extra, add, self._budget)
        ordered, keep = _best_first(dice, faces)
        if keep == dice.count:
            return self._sum(faces, keep)
        return self._kept_sum(ordered, dice.count, keep)

    def _faces(self, term: DiceTerm) -> Faces:
        """Return one die's faces from low to high, after any reroll."""
        self._budget.spend(len(term.die.faces))
        faces = term.die.faces
        counts = dict.fromkeys(faces, 1) if isinstance(faces, range) else Counter(faces)
        if term.reroll is None or term.reroll not in counts:
            return list(counts.items())
        again, sides = counts[term.reroll], len(faces)
        return [(f, n * (again + sides * (f != term.reroll))) for f, n in counts.items()]

    def _explosions(self, term: DiceTerm, faces: Faces) -> Distribution:
        """Return the odds of how many highest faces come up before each die shows another."""
        top, sides = faces[-1][1], _weight(faces)
        ways = counted = (sides - top) ** term.count
        weights, total = [ways], sides**term.count
        while total - counted > self._tolerance * total:
            self._budget.spend(len(weights), total)
            extra = len(weights)
            ways = ways * (term.count + extra - 1) * top // extra
            weights = [weight * sides for weight in weights] + [ways]
            total, counted = total * sides, counted * sides + ways
        return Distribution(dict(enumerate(weights)), total)

    def _sum(self, faces: Faces, count: int) -> Distribution:
        """Return the odds of the sum of `count` dice."""
        if count == 1:
            return Distribution(dict(faces), _weight(faces))
        low, sides = min(faces)[0], len(faces)
        if max(faces)[0] - low + 1 == sides == _weight(faces):
            return sum_of_even_dice(low, sides, count, self._budget)
        return sum_of([Distribution(dict(faces), _weight(faces))] * count, self._budget)

    def _kept_sum(self, faces: Faces, count: int, keep: int) -> Distribution:
        """Return the odds of the sum of the first `keep` dice, going by the last face kept."""
        worse = _weight(faces)
        total = worse**count
        weights: dict[int, int] = {0: total} if keep == 0 else {}
        self._budget.spend(len(faces) * keep * (keep + 4), total)
        for at, (face, weight) in enumerate(faces):
            worse -= weight
            for better in range(keep if at else min(keep, 1)):
                ways = comb(count, better) * _at_least(keep - better, count - better, weight, worse)
                sums = self._sum(faces[:at], better).weights.items() if better else [(0, 1)]
                rest = face * (keep - better)
                for subtotal, inner in sums:
                    weights[subtotal + rest] = weights.get(subtotal + rest, 0) + ways * inner
        return Distribution(weights, total)

    def _summarised(
        self, faces: Faces, count: int, summary: Callable[[list[int]], Hashable]
    ) -> Distribution:
        """Return the odds of a pool that grows die by die, in which equal summaries merge."""
        pools = {Items(): 1}
        for size in range(count):
            self._budget.spend(len(pools) * len(faces) * (6 + size // 2))
            standing_for: dict[Hashable, Items] = {}
            grown: dict[Items, int] = {}
            for pool, ways in pools.items():
                for face, weight in faces:
                    larger = Items(sorted([*pool, face]))
                    larger = standing_for.setdefault(summary(larger), larger)
                    grown[larger] = grown.get(larger, 0) + ways * weight
            pools = grown
        return Distribution(pools, _weight(faces) ** count)

    def _kept_faces(self, faces: Faces, count: int, keep: int) -> Distribution:
        self._budget.spend(_pools(faces, keep) * (8 + keep), _weight(faces) ** count)

        def pools(start: int, dice: int, wanted: int) -> Iterator[tuple[list[int], int]]:
            worse = _weight(faces[start:])
            if not wanted:
                yield [], worse**dice
                return
            for at in range(start, len(faces)):
                face, weight = faces[at]
                worse -= weight
                yield [face] * wanted, _at_least(wanted, dice, weight, worse)
                for shown in range(1, wanted if worse else 0):
                    ways = comb(dice, shown) * weight**shown
                    for rest, inner in pools(at + 1, dice - shown, wanted - shown):
                        yield [face] * shown + rest, ways * inner

        weights = {Items(sorted(pool)): ways for pool, ways in pools(0, count, keep)}
        return Distribution(weights, _weight(faces) ** count)


def _at_least(needed: int, count: int, weight: int, worse: int) -> int:
    """Return the ways for `count` dice to show a face `needed` times or more, and else worse."""
    ways, is_few = 0, needed <= count - needed
    # Whichever are fewer are added up: the counts that will do, or those that will not.
    for shown in range(needed) if is_few else range(needed, count + 1):
        ways += comb(count, shown) * weight**shown * worse ** (count - shown)
    return (weight + worse) ** count - ways if is_few else ways


def _best_first(term: DiceTerm, faces: Faces) -> tuple[Faces, int]:
    """Return the faces in the order in which they are kept, and how many dice are."""
    kept = term.kept(term.count)
    return faces[::-1] if kept.start else faces, kept.stop - kept.start


def _merged(faces: Faces, kind_of: Callable[[int], Hashable] | None, term: DiceTerm) -> Faces:
    if kind_of is None:
        return faces
    groups: dict[Hashable, tuple[int, int]] = {}
    run, previous = 0, None
    for face, weight in faces:
        kind = kind_of(face)
        # Keeping goes by rank, so there only neighbours may merge.
        run += bool(term.selection) and kind != previous
        first, so_far = groups.get((kind, run), (face, 0))
        groups[kind, run], previous = (first, so_far + weight), kind
    return list(groups.values())


def _pools(faces: Faces, count: int) -> int:
    return comb(count + len(faces) - 1, count)


def _weight(faces: Faces) -> int:
    return sum(map(itemgetter(1), faces))
