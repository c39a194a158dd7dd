"""Decks: what makes one, and how its package and its exports deal."""

import json
from collections import Counter
from random import Random

import pytest

from rulepress.runtime import Rolls, RuleError
from support.draws import DRAWN_FROM
from support.scratch import Scratch


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("decks")).data(DRAWN_FROM)


@pytest.fixture(scope="module")
def rules(scratch):
    return scratch.rules()


def test_a_deck_remembers_until_it_is_shuffled(rules):
    deck = rules.fate.deck(Rolls([2, 2, 1, 3, 5]))
    assert [card.name for card in deck.draw(2) + deck.draw()] == ["Sun", "1 moons", "Void"]
    with pytest.raises(RuleError, match="cannot draw 3 from 2"):
        deck.draw(3)
    assert (deck.left, rules.fate.deck().left) == (2, 5)
    deck.shuffle()
    with pytest.raises(RuleError, match="ran out"):
        deck.draw(2)
    assert deck.left == 5


def test_a_numbered_card_with_no_copies_is_taken_for_no_range(project):
    columns = "columns: {name: text, copies: int}"
    rows = 'rows: [["1", 1], ["2", 0], ["3", 1]]'
    project.data(f"tables:\n  pips: {{deck: true, weights: copies, {columns}, {rows}}}")
    assert project.diagnostics() == []
    assert project.roll("[each.name for each in draw(pips, 2)]", [2, 1]) == ["3", "1"]


def test_a_card_can_be_taken_out(rules):
    deck = rules.runes.deck(Random(1))
    deck.remove(rules.runes["Uruz"])
    assert sorted(map(str, deck.draw(2))) == ["Ansuz", "Fehu"]
    with pytest.raises(RuleError, match="no `Uruz` left"):
        deck.remove(rules.runes["Uruz"])
    with pytest.raises(RuleError, match="not a deck"):
        rules.moods.deck()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("roll: d2, rows: [A, B]", "cannot have `roll`"),
        ("rows: {2x: A, 1x: B}, again: {B: keep}", "cannot have `again`"),
        ("rows: {2x: A, 1x: B}, each_column: true", "cannot have `each_column`"),
        ("rows: {1-4: A, 5: B}", "this one has `1-4`"),
        ("rows: {10001x: A}", "10,001 cards"),
    ],
)
def test_what_cannot_be_dealt(project, table, message):
    (fault,) = project.data(f"tables:\n  t: {{deck: true, {table}}}").diagnostics()
    assert message in fault.message


def test_foundry_has_a_result_for_each_copy(scratch, tmp_path):
    assert scratch.run("export", "foundry", "--out", str(tmp_path / "demo")).exit_code == 0
    found = (json.loads(path.read_bytes()) for path in tmp_path.glob("demo/src/tables/*.json"))
    tables = {each["name"]: each for each in found}
    fate, results = tables["Fate"], tables["Fate"]["results"]
    assert (fate["formula"], fate["replacement"], tables["Moods"]["replacement"]) == (
        "1d5",
        False,
        True,
    )
    assert [each["range"] for each in results] == [[side, side] for side in range(1, 6)]
    assert Counter(each["name"] for each in results) == {"Sun": 2, "d2 moons": 2, "Void": 1}
    assert len({each["_id"] for each in results}) == 5
    assert tables["Runes"]["formula"] == "1d3"


def test_json_and_typescript_say_which_tables_are_decks(scratch, tmp_path):
    scratch.run("export", "json", "--out", str(tmp_path / "book.json"))
    tables = json.loads((tmp_path / "book.json").read_bytes())["tables"]
    copies = {each["id"]: each["copies"] for each in tables if "copies" in each}
    assert copies == {"fate": [2, 0, 2, 1], "runes": [1, 1, 1]}
    scratch.run("export", "javascript", "--out", str(tmp_path / "book.js"))
    assert (tmp_path / "book.d.ts").read_text("utf-8").count("deck(rng?: Rng): Deck<") == 2


def test_errata_tell_of_a_table_that_becomes_a_deck(project):
    project.data("tables: {t: {rows: {2x: A, 1x: B}}}").release("1.0.0")
    project.edit("data.yaml", "{rows", "{deck: true, rows")
    assert "Dealt as a deck" in project.run("diff", "1.0.0").output
