import json

import pytest

from rulepress import odds_of
from rulepress.diagnostics import Report
from rulepress.evaluate import Calculator
from rulepress.project.questions import Question
from support.choices import DUELS, random_choice_formula
from support.draws import DRAWN_FROM, HAND_RULES, random_hand_rule, random_word_formula
from support.formulas import BOOK, brute_force, plain, random_formula
from support.money import MARKET, random_money_formula

HANDS = 100


def compared(book, formula):
    """The odds as they are weighed, and by brute force."""
    typed = Question.ask(formula, book, Report()).formula
    calculator = Calculator.of(book)
    expected = brute_force(lambda rng: calculator.value(typed, {}, rng))
    return expected and plain(calculator.odds(typed, {}).chances()), expected


def test_random_formulas(project):
    book = project.data(BOOK).book()
    small_enough = 0
    for seed in range(400):
        weighed, expected = compared(book, random_formula(seed))
        assert weighed == expected, random_formula(seed)
        small_enough += expected is not None
    assert small_enough > 300


@pytest.mark.parametrize(
    ("data", "make"),
    [
        (DUELS, random_choice_formula),
        (MARKET, random_money_formula),
        (DRAWN_FROM, random_word_formula),
    ],
    ids=["choices", "money", "words"],
)
def test_random_formulas_over(project, data, make):
    book = project.data(data).book()
    small_enough = 0
    for formula in map(make, range(100)):
        weighed, expected = compared(book, formula)
        assert weighed == expected, formula
        small_enough += expected is not None
    assert small_enough > 90


def test_random_readings_of_a_hand(project):
    rules = {f"r{seed}": random_hand_rule(seed) for seed in range(HANDS)}
    more = {"hands.yaml": HAND_RULES, "more.yaml": json.dumps({"rules": rules}, indent=1)}
    book = project.data(DRAWN_FROM).write(more).book()
    small_enough = 0
    for id, rule in rules.items():
        weighed, expected = compared(book, f"{id}()")
        assert weighed == expected, rule
        small_enough += expected is not None
    assert small_enough > HANDS * 0.8


def test_decks(project):
    book = project.data(DRAWN_FROM).book()
    for formula in [
        "[card.name for card in draw(fate, 3)]",
        "sum(card.copies for card in draw(fate, d3))",
        'count(card.name == "1 moons" for card in draw(fate, 4))',
        'join(draw(runes, 2), "")',
    ]:
        weighed, expected = compared(book, formula)
        assert expected and weighed == expected, formula


SHORT_CUTS = [
    # Faces that the rule cannot tell apart are merged.
    "{let: {p: pool(4d4)}, result: count(f > 2 for f in p) - count(f == 1 for f in p) + len(p)}",
    "{let: {p: pool(4d4kh2)}, result: count(f % 2 == 0 for f in p) + count(f == 4 for f in p)}",
    "{let: {p: pool(3d3)}, result: count(f == 3 for f in p) + count(d3 == 3 for f in p if f < 3)}",
    "{let: {p: pool(2d4), t: d3}, result: count(f > t for f in p) + t * len(p)}",
    "{let: {p: pool(2d4)}, result: count(f > 2 for f in p) + sum(p)}",
    "{let: {p: pool(2d3)}, result: 'count(f == max(p) for f in p) + len(p)'}",
    "{let: {p: pool(2d3)}, result: 0 if any(f == 1 for f in p) else sum(6 // (f - 1) for f in p)}",
    "{let: {p: pool(3d4)}, result: 'max(f % 2 for f in p) + sum(lowest(p, 2)) - min(p)'}",
    # A name that is read once is replaced by its formula.
    "{let: {a: d4, b: a + d2}, result: b if d2 == 1 else a}",
    "{let: {a: d4}, result: sum(a for i in range(2))}",
    "{let: {a: d2}, result: 'sum(a + 1 for a in [a, 5])'}",
    "{let: {hurt: d2}, gives: {hurt: hurt + d2, rest: hurt * 10}}",
    "{gives: {a: d3, b: a + a, c: d2}}",
    # A pool that is only summed or cut down is never listed.
    "{result: 'sum(highest(pool(4d4), 2)) - min(pool(2d3))'}",
    "{result: 'lowest(pool(3d3), 5)'}",
    "{result: 'max(d4, d3, d2) + max([d2, d3])'}",
]


@pytest.mark.parametrize("rule", SHORT_CUTS)
def test_short_cuts(project, rule):
    weighed, expected = compared(project.data(f"rules:\n  r: {rule}").book(), "r()")
    assert expected and weighed == expected


def test_a_rule_that_repeats(project):
    project.data("""
        rules:
          walk:
            max_depth: 4
            inputs: {steps: 0..3}
            result: steps if steps == 3 or d2 == 1 else walk(steps + 1)
    """)
    weighed, expected = compared(project.book(), "walk(0)")
    assert expected and weighed == expected == odds_of("walk(0)", project.root).chances
