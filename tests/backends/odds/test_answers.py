from fractions import Fraction

import pytest

from rulepress import Refusal, odds_of
from rulepress.backends.odds import Distribution
from rulepress.model.display import percent


def test_json(project):
    assert project.json("odds", "max(1, d4 - 1)") == {
        "odds": [{"value": 1, "p": "1/2"}, {"value": 2, "p": "1/4"}, {"value": 3, "p": "1/4"}],
        "mean": "7/4",
        "cut_off": "0",
    }


def test_the_terminal_shows_bars_the_mean_and_at_least(project):
    *_, three, four, mean = project.run("odds", "2d2").stdout.splitlines()
    assert three.split() == ["3", "50%", "1/2", "75%", "█" * 30]
    assert four.split() == ["4", "25%", "1/4", "25%", "█" * 15]
    assert mean == "mean 3"


def test_rows_and_outcomes_keep_the_order_of_the_book(project):
    project.data("tables: {mood: {roll: 2d6, rows: {2: Hostile, 3-11: Calm, 12: Friendly}}}")
    assert project.json("odds", "mood()")["odds"] == [
        {"value": {"result": "Hostile"}, "p": "1/36"},
        {"value": {"result": "Calm"}, "p": "17/18"},
        {"value": {"result": "Friendly"}, "p": "1/36"},
    ]
    assert list(odds_of("mood().result", project.root).chances) == ["Hostile", "Calm", "Friendly"]


def test_at_least():
    assert odds_of("2d6").at_least(10) == Fraction(6, 36)


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        (" + ".join(["d10"] * 30), 165),
        ("sum(d6 if d20 > 10 else 0 for attack in range(40))", 70),
        ("count(f == 6 for f in pool(120d6))", 20),
        ("sum(pool(200d6))", 700),
    ],
)
def test_large_mechanics_fit_the_budget(formula, mean):
    assert odds_of(formula).mean == mean


def test_many_named_rolls_fit_the_budget(project):
    lets = ", ".join(f"r{n}: d10" for n in range(12))
    total = " + ".join(f"r{n}" for n in range(12))
    project.data(f"rules: {{sum_of: {{let: {{{lets}}}, result: {total}}}}}")
    assert odds_of("sum_of()", project.root).mean == 66


@pytest.mark.parametrize("part", ["9999d9999kh5000", "pool(40d20)", "10000d1000"])
def test_a_refusal_names_the_costly_part(project, part):
    project.data(f"rules: {{huge: {{result: {part}}}}}")
    with pytest.raises(Refusal, match="too-costly") as refusal:
        odds_of("[huge(), huge()]", project.root)
    assert f"`{part}` in `huge`" in str(refusal.value)


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("hero()", "one field at a time, as in `hero(…).a`"),
        ("[d20 for n in range(6)]", "range(6)]`"),
    ],
)
def test_too_many_combinations_are_refused_before_any_is_made(project, monkeypatch, formula, says):
    project.data("rules: {hero: {gives: {a: d20, b: d20, c: d20, d: d20, e: d20, f: d20}}}")
    monkeypatch.delattr(Distribution, "combine")  # 20 ** 6 is past the 5,000,000 steps
    with pytest.raises(Refusal, match="too-costly") as refusal:
        odds_of(formula, project.root)
    assert says in str(refusal.value)


def test_a_max_depth_may_cut_off_only_a_little(project):
    rule = "rules: {flips: {max_depth: %d, result: 1 if d2 == 1 else 1 + flips()}}"
    assert odds_of("flips()", project.data(rule % 20).root).cut_off == Fraction(1, 2**20)
    with pytest.raises(Refusal, match="max_depth"):
        odds_of("flips()", project.data(rule % 19).root)


def test_a_roll_that_can_fail_has_no_odds():
    with pytest.raises(Refusal, match="divides by zero"):
        odds_of("6 // (d6 - 1)")
    assert odds_of("0 if d2 > 5 and 1 // 0 > 0 else 1").chances == {1: 1}


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("3/10", "30%"),
        ("1/36", "2.8%"),
        ("1/16", "6.3%"),
        ("1/2001", "<0.1%"),
        ("1/2000", "0.1%"),
        ("1999/2000", ">99.9%"),
    ],
)
def test_percentages(chance, shown):
    assert percent(Fraction(chance)) == shown
