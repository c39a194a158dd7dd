from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress import odds_of
from support.formulas import plain


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


@st.composite
def terms(draw):
    """A throw in notation, and its kept dice in icepool."""
    count, sides = draw(st.integers(1, 7)), draw(st.integers(1, 9))
    notation, die = f"{count}d{sides}", icepool.d(sides)
    if sides > 1 and draw(st.booleans()):
        face = draw(st.integers(1, sides))
        notation, die = f"{notation}r{face}", die.reroll([face], depth=1)
    how, number = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"])), draw(st.integers(0, count))
    low, high = {
        "": (0, count),
        "kh": (count - number, count),
        "kl": (0, number),
        "dh": (0, count - number),
        "dl": (number, count),
    }[how]
    return notation + (how and f"{how}{number}"), die.pool(count)[low:high]


@given(terms())
def test_totals(term):
    notation, kept = term
    assert odds_of(notation).chances == chances(kept.sum())


@given(terms())
def test_pools(term):
    notation, kept = term
    assert plain(odds_of(f"pool({notation})").chances) == chances(kept.expand())


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("100d6", lambda: 100 @ icepool.d6),
        ("20d20kh10", lambda: icepool.d20.highest(20, 10)),
        ("4dF", lambda: 4 @ icepool.Die([-1, 0, 1])),
        ("d66", lambda: 10 * icepool.d6 + icepool.d6),
        ("d%", lambda: icepool.d100),
        ("count(f >= 8 for f in pool(20d10))", lambda: 20 @ icepool.d10.map(lambda f: int(f >= 8))),
    ],
)
def test_large_and_special_dice(formula, die):
    assert odds_of(formula).chances == chances(die())


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (1, 6), (3, 6), (2, 10)])
def test_explosions_are_exact_up_to_their_cut_off(count, sides):
    odds = odds_of(f"{count}d{sides}!")
    expected = chances(count @ icepool.d(sides).explode(depth=40))
    assert 0 < odds.cut_off <= Fraction(1, 10**6)
    assert sum(odds.chances.values()) + odds.cut_off == 1
    assert all(odds.chances[total] == expected[total] for total in expected if total < 4 * sides)
    assert all(0 <= expected[total] - p <= odds.cut_off for total, p in odds.chances.items())


def test_an_extra_die_is_a_face_of_its_own():
    odds = odds_of("pool(d6!)")
    assert plain(odds.chances)[2, 6, 6] == Fraction(1, 216)
    assert odds_of("2d6!kh1").chances[5] == Fraction(25 - 16, 36)


def test_a_large_pool_that_is_read_in_several_ways(project):
    project.data("""
        rules:
          r:
            let: {faces: pool(12d10)}
            result: sum(highest(faces, 2)) + 100 * count(f == 1 for f in faces) + 0 * len(faces)
    """)

    def add(state, face):
        second, best, ones = state
        return (*sorted([second, best, face])[1:], ones + (face == 1))

    states = icepool.map(add, icepool.Die([(0, 0, 0)]), icepool.d10, repeat=12, star=False)
    expected = states.map(lambda second, best, ones: second + best + 100 * ones, star=True)
    assert odds_of("r()", project.root).chances == chances(expected)
