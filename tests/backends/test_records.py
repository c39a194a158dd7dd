"""Records in formulas, in odds and in the compiled Python."""

from fractions import Fraction

import pytest

from rulepress import Rolls, odds_of
from rulepress.diagnostics import Report
from rulepress.evaluate import FAILURES, Calculator
from rulepress.project.questions import Question
from support.formulas import brute_force, plain
from support.records import BESTIARY, random_record_formula
from support.scratch import Scratch


@pytest.fixture(scope="module")
def bestiary(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("records")).data(BESTIARY)


@pytest.fixture(scope="module")
def rules(bestiary):
    return bestiary.rules()


def or_failure(work):
    try:
        return work()
    except FAILURES:
        return "fails"


def test_the_odds_of_random_formulas_are_those_of_brute_force(bestiary):
    book = bestiary.book()
    calculator, weighed = Calculator.of(book), 0
    for formula in map(random_record_formula, range(150)):
        typed = Question.ask(formula, book, Report()).formula
        expected = or_failure(lambda: brute_force(lambda rng: calculator.value(typed, {}, rng)))  # noqa: B023
        if isinstance(expected, dict):
            assert plain(calculator.odds(typed, {}).chances()) == expected, formula
            weighed += len(expected) > 1
    assert weighed > 70


def test_a_record_that_asks_for_odds_is_made_inside_other_odds(bestiary):
    # The means of d4 and d12 are 2.5 and 6.5.
    odds = odds_of('attack("Kick", 0, d4 if d3 == 1 else d12).usual', bestiary.root)
    assert odds.chances == {2: Fraction(1, 3), 6: Fraction(2, 3)}


def test_roll_prints_each_field(bestiary):
    assert bestiary.roll("harden(grip)", [2]) == {"ability": "Str", "dc": 16, "margin": 6}
    assert bestiary.run("roll", "grip").stdout == "ability: Str\ndc: 14\nmargin: 4\n"
    assert bestiary.roll('beasts["Wolf"].calls')["beast"]["calls"]["beast"] == "Wolf"


def test_a_program_reads_and_makes_records(rules):
    bite = rules.beasts["Wolf"].attacks[0]
    assert (str(bite), bite.usual, bite.reach, bite.effect) == ("Bite", 7, 5, "Falls prone.")
    assert bite.save == rules.save("Str", 11) != rules.save("Con", 11)
    assert isinstance(bite, rules.AttackRecord)
    assert rules.strike(bite, rng=Rolls([9, 1, 2])).harm == 5
    assert rules.shove(rules.size(8), {"ability": "Str", "dc": 12}) == 6
    assert rules.shove(rules.small) == 0


def test_a_record_may_name_the_row_that_holds_it(rules):
    wolf = rules.beasts["Wolf"]
    assert wolf.calls.beast is wolf
    assert {wolf.calls, rules.ally("Wolf", "d4"), wolf} == {wolf.calls, wolf}
    assert "..." in repr(wolf)


def test_a_package_is_told_the_fields_that_ask_for_odds(rules):
    assert rules.attack("Kick", 0, "d4", usual=2).usual == 2
    with pytest.raises(ValueError, match="`usual` is needed"):
        rules.strike({"name": "Kick", "bonus": 0, "damage": "d4"})


@pytest.mark.parametrize(
    ("need", "message"),
    [
        ({"ability": "Str", "dc": 4}, "`dc` must be from 5 to 30"),
        ({"ability": "Str", "cd": 9}, "`save` has no field `cd`"),
        ("Str", "`need` must be what `save` gives"),
    ],
)
def test_a_bad_record_raises_value_error(rules, need, message):
    with pytest.raises(ValueError, match=message):
        rules.harden(need)
