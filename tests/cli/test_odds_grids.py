"""`rulepress odds --over`, and the odds that errata give for a row that a rule takes."""

import csv

import pytest

DATA = """
tables:
  weapons:
    columns: {name: text, damage: dice, price: int}
    rows: [[Knife, d4, 1], ["=Maul", 2d6, 9], [Axe, d8, 5]]
rules:
  hurt:
    inputs: {weapon: weapons, armor: 0..1, bonus: {type: int, default: 0}}
    result: max(0, weapon.damage + bonus - armor)
  save:
    inputs: {bonus: int}
    outcomes: {made: {when: d4 + bonus > 3}, failed: No.}
"""


@pytest.fixture
def book(project):
    return project.data(DATA)


def test_each_combination_is_a_case(book):
    cases = book.json("odds", "hurt", "--over", "weapon, armor", "--given", "bonus=1")["cases"]
    assert [each["mean"] for each in cases] == ["7/2", "5/2", "8", "7", "11/2", "9/2"]
    assert cases[1]["given"] == {"bonus": 1, "weapon": "Knife", "armor": 1}
    assert cases[1]["odds"] == [{"value": n, "p": "1/4"} for n in (1, 2, 3, 4)]


def test_a_table_shows_numbers_by_their_mean_and_outcomes_by_their_chance(book):
    numbers = book.run("odds", "hurt", "--over", "armor", "--given", "weapon=Knife").stdout
    assert numbers.split() == [
        "armor",
        "mean",
        "lowest",
        "highest",
        *["0", "2.5", "1", "4", "1", "1.5", "0", "3"],
    ]
    outcomes = book.run("odds", "save", "--over", "bonus=2..3").stdout
    assert outcomes.split() == ["bonus", "made", "failed", "2", "75%", "25%", "3", "100%", "0%"]


def test_a_sheet_has_decimals_and_no_formula(book):
    words = "--over=weapon", "--given=armor=0", "--of=result > 6", "--format=csv"
    assert list(csv.reader(book.run("odds", "hurt", *words).stdout.splitlines())) == [
        ["weapon", "false", "true"],
        ["Knife", "1", "0"],
        ["'=Maul", "0.416667", "0.583333"],
        ["Axe", "0.75", "0.25"],
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hurt --over wepon", "did you mean `weapon`?"),
        ("hurt --over weapon", "also needs `armor`"),
        ("hurt --over armor --given weapon=Knif", "did you mean `Knife`?"),
        ("hurt --over weapon --given armor=7", "from 0 to 1"),
        ("hurt --over weapon,armor=5..6", "armor"),
        ("hurt --over weapon --given armor", "has no value"),
        ("save --over bonus", "bonus=0..10"),
        ("save --over bonus=0..999999999", "the limit is 10,000"),
        ("save --over bonus=0..1 --of reslt.outcome", "did you mean `result`?"),
        ("weapons --over armor", "the rules are"),
    ],
)
def test_a_mistake_is_explained(book, arguments, words):
    result = book.run("odds", *arguments.split())
    assert (result.exit_code, words in result.output) == (1, True), result.output


def test_errata_give_the_odds_for_each_changed_row_that_a_rule_takes(book):
    book.release("1.0")
    book.edit("data.yaml", "[Knife, d4, 1]", "[Knife, d6, 1]")
    book.edit("data.yaml", "[Axe, d8, 5]", "[Axe, d10, 5]")
    book.edit("data.yaml", "2d6, 9", "2d6, 12")
    changes = (each for each in book.json("diff", "1.0")["changes"] if each["id"] == "hurt")
    means = [(c["cause"]["row"], c["odds"][0]["old"], c["odds"][0]["new"]) for c in changes]
    assert means == [("Knife", "5/2", "7/2"), ("Axe", "9/2", "11/2")]
