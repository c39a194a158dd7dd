from fractions import Fraction

import pytest

from rulepress import Rolls, odds_of

TWO_AXES = """
    tables:
      trouble:
        inputs: {heat: 0..9}
        roll: d6
        across: {by: heat, bands: [0-3, 4-5, 6+]}
        rows:
          1-3: [Gang, Questions, Flipped]
          4-6: [Rivals, Reprisals, "{{ d4 }} arrests"]
"""

TWO_ROLLS = """
    tables:
      meet:
        roll: {day: d6, night: d10}
        rows:
          1-4 / 1-2: Merchant
          5-6 / 3-7: Wolf
          "- / 8-10": Ghost
          never: Dragon
"""

ROLL_TWICE = """
    tables:
      loot:
        roll: d4
        again: {4: %s}
        rows: {1-2: Gold, 3: Gem, 4: Roll twice}
"""


def faults(project):
    return [(each.code, each.message) for each in project.diagnostics()]


def test_two_axes(project):
    trouble = project.data(TWO_AXES).rules().trouble
    assert trouble(4, rng=Rolls([3])).result == "Questions"
    assert trouble(heat=9, rng=Rolls([4, 2])).result == "2 arrests"
    assert trouble[6, 0].result == project.roll("trouble[6, 0].result") == "Rivals"


@pytest.mark.parametrize(
    ("old", "new", "code", "says"),
    [
        ("4-5, 6+", "5, 6+", "table-gap", "no band of `trouble` covers Heat 4"),
        ("4-5, 6+", "3-5, 6+", "table-overlap", "two bands of `trouble` cover Heat 3"),
        ("4-6:", "5-6:", "table-gap", "no row of `trouble` covers a roll of 4"),
        ("Gang, ", "", "row-length", "2 results for 3 bands"),
        ("0..9", "0..5", "unreachable-row", "Heat is never 6+"),
    ],
)
def test_both_axes_are_checked(project, old, new, code, says):
    ((found, message),) = faults(project.data(TWO_AXES.replace(old, new)))
    assert found == code and says in message


def test_one_set_of_rows_under_two_dice(project):
    meet = project.data(TWO_ROLLS).rules().meet
    assert meet(rng=Rolls([3])).result == "Merchant"
    assert meet("night", rng=Rolls([3])).result == "Wolf"
    assert meet["Dragon"].result == "Dragon"
    day, night = project.book().table("meet").chances
    assert day.rows == (Fraction(2, 3), Fraction(1, 3), 0, 0)
    assert night.rows == (Fraction(1, 5), Fraction(1, 2), Fraction(3, 10), 0)
    assert faults(project) == []


def test_each_of_the_dice_is_checked(project):
    assert faults(project.data(TWO_ROLLS.replace("3-7", "3-6"))) == [
        ("table-gap", "no row of `meet` covers a night roll of 7")
    ]


def test_a_row_that_only_a_look_up_reaches(project):
    table = "tables: {t: {roll: d4, %s rows: {1-4: a, 5+: b}}}"
    assert [code for code, _ in faults(project.data(table % ""))] == ["unreachable-row"]
    assert faults(project.data(table % "lookup_only: [5 or more],")) == []


@pytest.mark.parametrize(
    ("policy", "rolls", "result", "both_gold"),
    [
        ("reroll", [4, 1, 2, 4, 3], "Gold; Gem", 0),
        ("keep", [4, 4, 1, 2], "Gold; Gold", Fraction(1, 4) * Fraction(2, 3) ** 2),
        ("ignore", [4, 1, 2], "Gold", 0),
    ],
)
def test_roll_twice(project, policy, rolls, result, both_gold):
    project.data(ROLL_TWICE % policy)
    assert project.roll("loot().result", rolls) == result
    odds = odds_of("loot().result", project.root)
    assert odds.chances.get("Gold; Gold", 0) == both_gold
    assert sum(odds.chances.values()) == 1


def test_roll_twice_lists_its_rows(project):
    project.data(ROLL_TWICE % "reroll")
    assert project.roll("[row.result for row in loot().drawn]", [4, 3, 1]) == ["Gem", "Gold"]
    assert project.roll("[row.result for row in loot().drawn]", [3]) == ["Gem"]
    assert odds_of("loot().result", project.root).chances["Gem; Gold"] == Fraction(1, 4) / 3


@pytest.mark.parametrize(
    ("policy", "code"),
    [("{times: 2}", "missing-key"), ("{times: 3, repeats: reroll}", "bad-value")],
)
def test_roll_twice_needs_a_policy_that_can_end(project, policy, code):
    assert [found for found, _ in faults(project.data(ROLL_TWICE % policy))] == [code]


@pytest.mark.parametrize(
    "table",
    [
        "{rows: {3x: Rain, 1x: Fog, 1x: Sun}}",
        "{weights: n, columns: {result: text, n: int}, rows: [[Rain, 3], [Fog, 1], [Sun, 1]]}",
    ],
)
def test_weights(project, table):
    project.data(f"tables: {{sky: {table}}}")
    fifth = Fraction(1, 5)
    assert odds_of("sky().result", project.root).chances == {
        "Rain": 3 * fifth,
        "Fog": fifth,
        "Sun": fifth,
    }
    assert project.roll("sky().result", [4]) == project.roll('sky["Fog"].result') == "Fog"


def test_weights_must_fill_a_stated_die(project):
    assert faults(project.data("tables: {sky: {roll: d6, rows: {3x: Rain, 2x: Fog}}}")) == [
        ("table-gap", "no row of `sky` covers a roll of 6")
    ]


@pytest.mark.parametrize(
    ("table", "gap"),
    [
        ("roll: d6!, rows: {1-5: a, 7+: b}", None),
        ("roll: d6!, rows: {1-5: a, 7-200: b}", "201+"),
        ("roll: 'min(d6!, 9)', rows: {1-5: a, 7-9: b}", None),
        ("inputs: {m: int}, roll: d6 + m, rows: {3 or less: a, 4+: b}", None),
        ("inputs: {m: int}, roll: d6 + m, rows: {1-3: a, 4+: b}", "0 or less"),
        ("inputs: {m: 0..}, roll: d6 + m, rows: {1-3: a, 4+: b}", None),
    ],
)
def test_rolls_with_no_end(project, table, gap):
    found = faults(project.data(f"tables: {{t: {{{table}}}}}"))
    assert [code for code, _ in found] == ["table-gap"] * bool(gap)
    assert all(message.endswith(gap) for _, message in found)
