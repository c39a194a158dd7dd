import pytest

from rulepress.runtime import Rolls, RuleError, dice, die
from rulepress.runtime.ranges import read_ranges, write_ranges


@pytest.mark.parametrize(
    ("typed", "printed", "rolls", "total"),
    [
        ("1D8", "d8", [5], 5),
        ("d4 − 1", "d4-1", [1], 0),
        ("2 + d6 - 2", "d6", [3], 3),
        ("3", "3", [], 3),
        ("-d4 + 10", "-d4+10", [3], 7),
        ("3d6 x 10", "3d6*10", [1, 2, 3], 60),
        ("(2d6+6)×5", "(2d6+6)*5", [1, 1], 40),
        ("d6 - (d4 - 1)", "d6-d4+1", [6, 4], 3),
        ("max(1, d4-2)", "max(1, d4-2)", [1], 1),
        ("d6//2", "d6//2", [5], 2),
        ("d(66)", "d(66)", [19], 19),
        ("2d6!r1kh", "2d6r1!kh1", [1, 6, 2, 3], 6),
        ("die([1, -1])", "die([-1, 1])", [-1], -1),
    ],
)
def test_dice(typed, printed, rolls, total):
    assert str(dice(typed)) == printed
    assert dice(printed) == dice(typed)
    assert dice(typed).roll(Rolls(rolls)) == total


def test_arithmetic_keeps_dice_unrolled():
    assert [str(dice("d4+1") + bonus) for bonus in (-2, -1, 2)] == ["d4-1", "d4", "d4+3"]
    assert str(2 * die([0, 1]) - dice("d6")) == "2*die([0, 1])-d6"


@pytest.mark.parametrize("typed", ["", "d", "d0", "d6+", "2d6kh1kl1", "d6 d6", "1//0", "(" * 999])
def test_what_is_not_dice(typed):
    with pytest.raises(RuleError):
        dice(typed)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("7", "7"),
        ("3–5", "3-5"),
        ("01-05", "1-5"),
        ("96-00", "96-100"),
        ("00", "100"),
        ("13 or more", "13+"),
        ("2 or less", "2 or less"),
        ("−2 to −1", "-2 to -1"),
        ("1,8", "1, 8"),
        ("<3, ≥ 9", "2 or less, 9+"),
    ],
)
def test_ranges(typed, standard):
    assert write_ranges(read_ranges(typed)) == standard
