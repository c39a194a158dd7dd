"""Rules that call themselves, against icepool and against weighing them call by call."""

from fractions import Fraction
from functools import cache
from random import Random

import icepool
import pytest

from rulepress import odds_of
from rulepress.backends.odds import Budget, calls
from rulepress.diagnostics import Refusal, Report
from rulepress.evaluate import Calculator
from rulepress.project.odds_grid import odds_grid
from rulepress.project.questions import Question

HIT = "(d4 if d6 > 2 else 0)"
FIGHTS = f"""
    rules:
      duel:
        max_depth: 60
        inputs: {{hero: 1..30, foe: 1..30}}
        let:
          foe_left: foe - {HIT}
          hero_left: hero - {HIT}
        result: foe_left <= 0 or (hero_left > 0 and duel(hero_left, foe_left))
        always: [result or not result]
      swapping:
        max_depth: 120
        inputs: {{striker: int, other: int}}
        let:
          left: other - {HIT}
        result: left <= 0 or not swapping(left, striker)
      hero_turn:
        max_depth: 120
        inputs: {{hero: int, foe: int}}
        let:
          left: foe - {HIT}
        result: left <= 0 or foe_turn(hero, left)
      foe_turn:
        inputs: {{hero: int, foe: int}}
        let:
          left: hero - {HIT}
        result: left > 0 and hero_turn(left, foe)
      fight:
        max_depth: 60
        inputs: {{hero: int, foe: int}}
        let:
          foe_left: foe - {HIT}
          hero_left: hero - {HIT}
        outcomes:
          won: {{when: foe_left <= 0}}
          lost: {{when: 'hero_left <= 0 or fight(hero_left, foe_left).outcome == "lost"'}}
          won_later: In the end.
"""


@cache
def hero_wins(hero, foe):
    def after(dealt, taken):
        if dealt >= foe or taken >= hero:
            return dealt >= foe
        return hero_wins(hero - taken, foe - dealt) if dealt or taken else icepool.Reroll

    hit = (icepool.d6 > 2).if_else(icepool.d4, 0)
    return icepool.map(after, hit, hit)


@pytest.mark.parametrize(
    "formula",
    ["duel(9, 7)", "swapping(9, 7)", "hero_turn(9, 7)", "fight(9, 7).outcome != 'lost'"],
)
def test_a_duel_in_which_both_can_miss_is_exact_however_it_is_written(project, formula):
    odds = odds_of(formula, project.data(FIGHTS).root)
    assert (odds.chances[True], odds.cut_off) == (hero_wins(9, 7).probability(True), 0)


def test_a_promise_about_it_is_not_called_proved(project):
    report = project.data(FIGHTS.replace("1..30", "1..3")).run("test").output
    assert "sampled: duel: result or not result (9 cases; some rolls go on too long)" in report


@pytest.fixture
def spent(monkeypatch):
    """The steps that each part of the weighing takes."""
    steps, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda *given: steps.append(given[1]) or spend(*given))
    return steps


def test_the_bars_of_a_chart_share_their_states(project, spent):
    def steps(values):
        chart = f"chart: {{over: hero, values: {values}, given: {{foe: 12}}}}"
        spent.clear()
        project.data(FIGHTS.replace("always: [result or not result]", chart)).book()
        return sum(spent)

    assert steps("1..12") < 1.5 * steps("[12]")


def test_the_cases_of_a_grid_share_their_states_but_not_their_budget(project, spent, monkeypatch):
    book = project.data(FIGHTS).book()
    odds_grid(book, "duel", "hero=9..9,foe=7..7", [], None, Report())
    largest = sum(spent)
    spent.clear()
    odds_grid(book, "duel", "hero=1..9,foe=1..7", [], None, Report())
    assert sum(spent) < 4 * largest

    monkeypatch.setattr(Budget.__init__, "__defaults__", (largest + 100,))
    for case, odds in odds_grid(book, "duel", "hero=1..9,foe=1..7", [], None, Report()).cases:
        assert odds.chances[True] == hero_wins(**case).probability(True)


@pytest.mark.parametrize(("depth", "is_enough"), [(19, False), (20, True)])
def test_max_depth_may_stop_one_roll_in_a_million(project, depth, is_enough):
    project.data(f"rules: {{again: {{max_depth: {depth}, result: d3 if d2 == 1 else again()}}}}")
    if is_enough:  # 2 to the 20th is just over a million
        assert odds_of("again()", project.root).chances == dict.fromkeys([1, 2, 3], Fraction(1, 3))
    else:
        with pytest.raises(Refusal, match=r"cuts off 1\.9e-06"):
            odds_of("again()", project.root)


def test_a_large_duel_that_is_cut_short_names_its_max_depth(project, monkeypatch):
    monkeypatch.setattr(Budget.__init__, "__defaults__", (100_000,))
    with pytest.raises(Refusal, match="raise the `max_depth` of `duel`"):
        odds_of("duel(20, 20)", project.data(FIGHTS.replace("depth: 60", "depth: 20")).root)


def test_a_rule_that_never_ends_is_refused(project):
    project.data("rules: {spin: {max_depth: 9, result: 0 if d6 > 6 else spin()}}")
    with pytest.raises(Refusal, match="cuts off 1 of the rolls"):
        odds_of("spin()", project.root)


def test_a_rule_may_call_itself_twice_in_one_turn(project):
    rule = "{max_depth: 3, inputs: {n: int}, result: d2 if n == 0 else tree(n - 1) + tree(n - 1)}"
    odds = odds_of("tree(2)", project.data(f"rules: {{tree: {rule}}}").root)
    assert odds.chances == odds_of("4d2").chances


def random_walk(name, random):
    """A rule that mostly ends, and otherwise goes on in one of many ways."""

    def call():
        return f"{name}({random.choice(['n', '(n + d2) % 4', '3 - n', 'max(0, n - die)'])})"

    ways = [
        *["CALL"] * 3,
        "2 - CALL",
        "min(CALL, n)",
        "(CALL + d2) % 3",
        "(n % 3 if CALL == 1 else 0)",
        "[1, 0, 2][CALL]",
    ]
    first, second = (random.choice(ways).replace("CALL", call()) for _ in range(2))
    result = f"(n + die) % 3 if die > 2 else {first} if die == 1 else {second}"
    rule = "{max_depth: 14, inputs: {n: 0..3}, let: {die: d6}, result: '%s'}"
    return f"  {name}: {rule % result}\n"


def test_random_rules_have_the_odds_that_they_have_call_by_call(project, monkeypatch):
    rules = [random_walk(f"r{seed}", Random(seed)) for seed in range(40)]
    book = project.data("rules:\n" + "".join(rules)).book()

    def weighed():
        asked = (Question.ask(f"{id}(3)", book, Report()) for id in book.definitions)
        return [Calculator.of(book).weigh(each.formula, {}) for each in asked]

    chained = weighed()
    monkeypatch.setattr(calls.Callee, "_as_chain", lambda self, inputs: None)
    for odds, expected in zip(chained, weighed(), strict=True):
        for value in {*odds.weights, *expected.weights}:
            assert 0 <= odds.chance(value) - expected.chance(value) <= expected.cut_off
    assert 10 < sum(not odds.cut_off for odds in chained) < len(chained)
