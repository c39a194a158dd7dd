"""The odds of hands, against the textbook's counts and a walk over every series of rows."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

from rulepress.backends.odds import TooCostlyError
from rulepress.diagnostics import Report
from rulepress.evaluate import Calculator
from rulepress.project.questions import Question
from support.draws import DRAWN_FROM
from support.formulas import plain
from support.scratch import Scratch

SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = [f"[{rank} of {suit}, {rank}, {suit}]" for suit in SUITS for rank in range(2, 15)]
POKER = f"""
    tables:
      cards:
        columns: {{name: text, rank: int, suit: text}}
        rows: [{", ".join(CARDS)}]
    rules:
      deal: {{inputs: {{n: int}}, result: "draw(cards, n)"}}
      most_alike:
        inputs: {{hand: list of cards}}
        result: max(count(other.rank == card.rank for other in hand) for card in hand)
      flush:
        inputs: {{n: int}}
        let: {{hand: "draw(cards, n)"}}
        result: all(card.suit == hand[0].suit for card in hand)
      run:
        let: {{ranks: "sorted(card.rank for card in draw(cards, 5))"}}
        result: all(ranks[at] + 1 == ranks[at + 1] for at in range(4))
      bridge:
        let: {{hand: "draw(cards, 13)", points: "[max(0, card.rank - 10) for card in hand]"}}
        gives: {{every: hand, is_best: sum(points) == 37, is_bare: max(points) == 0}}
      straight_flush:
        let: {{hand: "draw(cards, 5)", ranks: "sorted(card.rank for card in hand)"}}
        result: ranks[4] - ranks[0] == 4 and all(card.suit == hand[0].suit for card in hand)
"""
FIVES = comb(52, 5)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("hands"))
    return project.data(DRAWN_FROM).write({"poker.yaml": POKER}).book()


def chances(book, formula):
    return plain(
        Calculator.of(book).odds(Question.ask(formula, book, Report()).formula, {}).chances()
    )


@pytest.mark.parametrize(
    ("formula", "value", "chance"),
    [
        ("count(c.rank == 14 for c in draw(cards, 5))", 2, Fraction(6 * comb(48, 3), FIVES)),
        ("max(c.rank for c in draw(cards, 26))", 14, 1 - Fraction(comb(48, 26), comb(52, 26))),
        ("sum(c.rank for c in draw(cards, 13))", 41, Fraction(4, comb(52, 13))),
        ("most_alike(draw(cards, 5))", 2, Fraction(1_098_240 + 123_552, FIVES)),
        ("most_alike(deal(5))", 4, Fraction(624, FIVES)),
        ("flush(5)", True, Fraction(5_148, FIVES)),
        ("flush(13)", True, Fraction(4, comb(52, 13))),
        ("run()", True, Fraction(9 * 4**5, FIVES)),
        ("bridge().is_best", True, Fraction(4, comb(52, 13))),
        ("bridge().is_bare", True, Fraction(comb(36, 13), comb(52, 13))),
        ("count(a == b for a in deal(1) for b in deal(1))", 1, Fraction(1, 52)),
        ("len(deal(1) + deal(1)) + count(n < 9 for n in draw(range(9999), 9999))", 11, 1),
    ],
)
def test_hands_from_a_full_deck(book, formula, value, chance):
    assert chances(book, formula)[value] == chance


@pytest.mark.parametrize("formula", ["draw(cards, 5)", "straight_flush()"])
def test_hands_that_would_have_to_be_listed_are_refused(book, formula):
    with pytest.raises(TooCostlyError):
        chances(book, formula)


@pytest.mark.parametrize(
    ("source", "weights"),
    [
        ("moods", {"Grim": 3, "Wry": 2, "Merry": 1}),
        ("tracks", {"Deer": 3, "Boar": 2, "Bear": 1}),
        ('lanes(roll="night")', {"Sun": 1, "Wolf": 4, "Ghost": 1}),
        ("crowd(1)", {"Calm": 1, "Wary": 3}),
    ],
)
def test_a_roll_table_goes_by_its_own_dice(book, source, weights):
    ordered, long_names = Counter(), Counter()
    for first, second in permutations(weights, 2):
        total = sum(weights.values())
        chance = Fraction(weights[first], total) * Fraction(weights[second], total - weights[first])
        ordered[first, second] += chance
        long_names[(len(first) > 4) + (len(second) > 4)] += chance
    assert chances(book, f"[row.result for row in draw({source}, 2)]") == ordered
    assert chances(book, f"count(len(row.result) > 4 for row in draw({source}, 2))") == long_names


def test_cells_roll_and_rows_that_roll_again_are_passed_over(book):
    third, sixth = Fraction(1, 3), Fraction(1, 6)
    assert chances(book, "draw(loot, 2)[1].result") == {
        **{"Dust": third, "Map": third},
        **{"1 gems": sixth, "2 gems": sixth},
    }
    assert chances(book, 'any(row.result == "Map" for row in draw(loot, 2))')[True] == 2 * third
