"""Times exact odds beside icepool, in one run: python benchmarks/odds.py

Both sides start from a question that is already parsed and rules that are already compiled, as
Python has done for icepool, and end with fractions. Neither keeps a result between runs. The last
column adds the time that Rulepress takes to read and check the formula's text.
"""

import gc
import importlib
import platform
import sys
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

from rulepress.diagnostics import Report
from rulepress.evaluate import Calculator, Odds
from rulepress.model import Book
from rulepress.project.driver import Project
from rulepress.project.playtest import odds_grid
from rulepress.project.questions import Question, odds_of
from rulepress.project.run import Run

T = TypeVar("T")

RUNS = 50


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


CASES: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("100d6", "100d6", lambda icepool: 100 @ icepool.d6),
    ("4d6kh3", "4d6kh3", lambda icepool: icepool.d6.highest(4, 3)),
    ("20d20kh10", "20d20kh10", lambda icepool: icepool.d20.highest(20, 10)),
    ("20d10, successes", "count(f >= 8 for f in pool(20d10))", lambda ice: 20 @ (ice.d10 >= 8)),
    ("Ironsworn", "action(2).outcome", ironsworn),
    ("Death saves", "dying(0, 0)", death_saves),
    ("Six attacks", "sum(attack(5, 15) for turn in range(6))", six_attacks),
    (
        "Five cards, aces",
        "count(c.rank == 14 for c in draw(cards, 5))",
        lambda icepool: five_cards(icepool).keep_outcomes([14]).size(),
    ),
    ("Five cards, total", "sum(c.rank for c in draw(cards, 5))", lambda ice: five_cards(ice).sum()),
]


def fresh_icepool() -> Any:
    """icepool keeps results on its dice and evaluators, which only a new import forgets."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
        del sys.modules[name]
    return importlib.import_module("icepool")


def timed(work: Callable[..., T], *arguments: Any) -> tuple[float, T]:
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
    """Return the seconds that reading the formula, weighing it, and icepool take."""
    reading, question = timed(Question.ask, formula, book, Report())
    weighing, odds = timed(odds_of, question, calculator)
    peer, expected = timed(with_icepool, make, fresh_icepool())
    if odds.chances != expected:
        sys.exit(f"the two answers to {formula} differ")
    return [reading, weighing, peer]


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


def main() -> None:
    book = Project(Path(__file__).parent, Run()).edition("mechanics").book
    calculator = Calculator.of(book)
    print(f"Python {platform.python_version()} on {platform.machine()}, best of {RUNS} runs\n")
    print("| Question | Rulepress | icepool | Times faster | With reading the text |")
    print("|---|--:|--:|--:|--:|")
    ratios = []
    # In turns, so that a slow spell of the machine spoils no one question's every run.
    turns = [
        [one_run(text, make, book, calculator) for _, text, make in CASES] for _ in range(RUNS)
    ]
    for (name, *_), runs in zip(CASES, zip(*turns, strict=True), strict=True):
        reading, own, peer = map(min, zip(*runs, strict=True))
        ratios.append((peer / own, peer / (reading + own)))
        times = f"{own * 1000:.2f} ms | {peer * 1000:.2f} ms"
        print(f"| {name} | {times} | {ratios[-1][0]:.1f} | {ratios[-1][1]:.1f} |")
    alone, with_reading = map(median, zip(*ratios, strict=True))
    print(f"| Median | | | {alone:.1f} | {with_reading:.1f} |")
    together, apart = map(min, zip(*(grid_run(book) for _ in range(RUNS)), strict=True))
    times = f"{together * 1000:.0f} ms / {apart * 1000:.0f} ms"
    print(f"\nA grid of 100 cases / 100 questions: {times}, a ratio of {together / apart:.2f}")


if __name__ == "__main__":
    main()
