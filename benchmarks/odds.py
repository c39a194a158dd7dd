"""Times exact odds beside icepool, in one run: python benchmarks/odds.py

Rulepress starts from a formula's text and compiled rules, icepool from a Python function, and both
end with fractions. Neither keeps a result between runs. Each is timed twice: once after other work
has emptied the processor's caches, and again at once.
"""

import gc
import importlib
import platform
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

from rulepress.diagnostics import Report
from rulepress.evaluate import Calculator, Odds
from rulepress.model import Book
from rulepress.project.driver import Project
from rulepress.project.odds_grid import odds_grid
from rulepress.project.questions import Question, odds_of
from rulepress.project.run import Run

T = TypeVar("T")

RUNS = 50
LONG_RUNS = 10  # of the cards and fights


def ironsworn(icepool: Any) -> Any:
    def outcome(die: int, first: int, second: int) -> str:
        score = min(10, die + 2)
        hit = ["miss", "weak", "strong"][(score > first) + (score > second)]
        return f"{hit}_match" if first == second else hit

    return icepool.map(outcome, icepool.d6, icepool.d10, icepool.d10)


def death_saves(icepool: Any) -> Any:
    def step(state: tuple[int, int], die: int) -> tuple[int, int]:
        won, lost = state
        if won >= 3 or lost >= 3:
            return state
        if die == 20:
            return 4, 0
        return (won + 1, lost) if die >= 10 else (won, lost + 1 + (die == 1))

    ends = icepool.map(step, icepool.Die([(0, 0)]), icepool.d20, repeat=5, star=False)
    return ends.map(lambda won, lost: {4: "revived", 3: "stable"}.get(won, "dead"), star=True)


def six_attacks(icepool: Any) -> Any:
    def damage(die: int) -> Any:
        return 2 @ icepool.d8 + 3 if die == 20 else icepool.d8 + 3 if die + 5 >= 15 else 0

    return 6 @ icepool.d20.map(damage)


def five_cards(icepool: Any) -> Any:
    return icepool.Deck(range(2, 15), times=4).deal(5)


def duel(icepool: Any) -> Any:
    """Return the odds by a cached recursion, which is far quicker than `map` with `repeat`."""
    blow = icepool.d8

    @cache
    def hero_strikes(hero: int, foe: int) -> Any:
        return blow.map(lambda dealt: dealt >= foe or foe_strikes(hero, foe - dealt), star=False)

    @cache
    def foe_strikes(hero: int, foe: int) -> Any:
        return blow.map(lambda taken: taken < hero and hero_strikes(hero - taken, foe), star=False)

    return hero_strikes(30, 30)


def duel_with_misses(icepool: Any) -> Any:
    blow = (icepool.d20 >= 11).if_else(icepool.d8, 0)

    @cache
    def hero_wins(hero: int, foe: int) -> Any:
        def after(dealt: int, taken: int) -> Any:
            if dealt >= foe or taken >= hero:
                return dealt >= foe
            return hero_wins(hero - taken, foe - dealt) if dealt or taken else icepool.Reroll

        return icepool.map(after, blow, blow, star=False).simplify()

    return hero_wins(30, 30)


Case = tuple[str, str, Callable[[Any], Any]]

DICE: list[Case] = [
    ("100d6", "100d6", lambda icepool: 100 @ icepool.d6),
    ("4d6kh3", "4d6kh3", lambda icepool: icepool.d6.highest(4, 3)),
    ("20d20kh10", "20d20kh10", lambda icepool: icepool.d20.highest(20, 10)),
    ("20d10, successes", "count(f >= 8 for f in pool(20d10))", lambda ice: 20 @ (ice.d10 >= 8)),
    ("Ironsworn", "action(2).outcome", ironsworn),
    ("Death saves", "dying(0, 0)", death_saves),
    ("Six attacks", "sum(attack(5, 15) for turn in range(6))", six_attacks),
]
CARDS_AND_FIGHTS: list[Case] = [
    (
        "Five cards, aces",
        "count(c.rank == 14 for c in draw(cards, 5))",
        lambda icepool: five_cards(icepool).keep_outcomes([14]).size(),
    ),
    ("Five cards, total", "sum(c.rank for c in draw(cards, 5))", lambda ice: five_cards(ice).sum()),
    ("Duel, 30 hit points a side", "duel(30, 30)", duel),
    ("The same, with misses", "duel_with_misses(30, 30)", duel_with_misses),
]


def fresh_icepool() -> Any:
    """icepool keeps results on its dice and evaluators, which only a new import forgets."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
        del sys.modules[name]
    return importlib.import_module("icepool")


def timed(work: Callable[..., T], *arguments: Any, is_first: bool = True) -> tuple[float, T]:
    if is_first:
        gc.collect()
    start = perf_counter()
    answer = work(*arguments)
    return perf_counter() - start, answer


def with_icepool(make: Callable[[Any], Any], icepool: Any) -> dict[Any, Fraction]:
    die = make(icepool)
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def one_run(
    formula: str, make: Callable[[Any], Any], book: Book, calculator: Calculator
) -> list[float]:
    """Return the seconds that Rulepress and icepool take at first, and when asked again."""

    def ask() -> Odds:
        return odds_of(Question.ask(formula, book, Report()), calculator)

    own, odds = timed(ask)
    own_again, _ = timed(ask, is_first=False)
    peer, expected = timed(with_icepool, make, fresh_icepool())
    peer_again, _ = timed(with_icepool, make, fresh_icepool(), is_first=False)
    if odds.chances != expected:
        sys.exit(f"the two answers to {formula} differ")
    return [own, peer, own_again, peer_again]


def grid_run(book: Book) -> list[float]:
    """Return the seconds for 100 cases as one grid, and as questions put to one calculator."""

    def singly() -> list[Odds]:
        calculator, cases = Calculator.of(book), product(range(10), range(10, 20))
        asked = (
            Question.ask(f"attack({bonus}, {armor})", book, Report()) for bonus, armor in cases
        )
        return [odds_of(question, calculator) for question in asked]

    together, grid = timed(odds_grid, book, "attack", "bonus=0..9,armor=10..19", [], None, Report())
    apart, answers = timed(singly)
    if [odds.chances for _, odds in grid.cases] != [odds.chances for odds in answers]:
        sys.exit("the grid and the questions differ")
    return [together, apart]


def print_cases(cases: list[Case], book: Book, times: int) -> list[tuple[float, float]]:
    """Print a line for each case, and return its ratios at first and when asked again."""
    calculator, ratios = Calculator.of(book), []
    # In turns, so that a slow spell of the machine spoils no one question's every run.
    turns = [
        [one_run(text, make, book, calculator) for _, text, make in cases] for _ in range(times)
    ]
    for (name, *_), runs in zip(cases, zip(*turns, strict=True), strict=True):
        own, peer, own_again, peer_again = map(min, zip(*runs, strict=True))
        ratios.append((peer / own, peer_again / own_again))
        both = f"{own * 1000:.2f} ms | {peer * 1000:.2f} ms"
        print(f"| {name} | {both} | {ratios[-1][0]:.1f} | {ratios[-1][1]:.1f} |")
    return ratios


def main() -> None:
    book = Project(Path(__file__).parent, Run()).edition("mechanics").book
    gc.disable()  # as timeit does, so that neither pays for the other's garbage
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Question | Rulepress | icepool | Times faster | Asked again |")
    print("|---|--:|--:|--:|--:|")
    first, again = map(median, zip(*print_cases(DICE, book, RUNS), strict=True))
    print(f"| Median of these | | | {first:.1f} | {again:.1f} |")
    print_cases(CARDS_AND_FIGHTS, book, LONG_RUNS)
    together, apart = map(min, zip(*(grid_run(book) for _ in range(RUNS)), strict=True))
    times = f"{together * 1000:.0f} ms / {apart * 1000:.0f} ms"
    print(f"\nA grid of 100 cases / 100 questions: {times}, a ratio of {together / apart:.2f}")


if __name__ == "__main__":
    main()
