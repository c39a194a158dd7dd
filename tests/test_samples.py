"""The sample books keep the figures of the games that they are taken from."""

from pathlib import Path

import pytest

import rulepress

BOOKS = Path(__file__).parents[1] / "rules_src"

# name: damage, durability, weight, difficulty, value, rarity
KNIVES = {
    "Rusty Iron Knife": ("d4-1", 6, 1, 6, 375, None),
    "Stone Embalming Knife": ("d4", 4, 1, 10, 450, "Uncommon"),
    "Rusty Knife": ("d4-1", 10, 0, 8, 600, None),
    "Tarnished Bronze Knife": ("d4-1", 8, 0, 7, 750, None),
    "Bone Knife": ("d4", 8, 0, 10, 1125, "Uncommon"),
    "Iron Knife": ("d4", 10, 1, 10, 1275, None),
    "Bronze Knife": ("d4", 12, 0, 10, 1350, "Uncommon"),
    "Steel Pocket Knife": ("d4", 14, 0, 15, 1500, None),
    "Stainless Steel Pocket Knife": ("d4", 16, 0, 17, 2250, None),
    "Ceramic-Blade Knife": ("d4+2", 4, 0, 22, 6000, "Uncommon"),
    "Obsidian Knife": ("d4+3", 2, 0, 25, 9000, "Rare"),
    "Nocturnum Knife": ("d4+4", 20, 5, 40, 90000, "Extremely Rare"),
}


@pytest.fixture(scope="module")
def armory():
    return rulepress.load(BOOKS / "armory")


@pytest.fixture(scope="module")
def knave():
    return rulepress.load(BOOKS / "knave")


def test_the_knives_come_in_the_published_order(armory):
    assert [row.name for row in armory.variants if row.weapon.name == "Knife"] == list(KNIVES)


@pytest.mark.parametrize("name", KNIVES)
def test_a_knife_has_its_published_figures(armory, name):
    row = armory.variants[name]
    figures = (row.durability, row.weight, row.difficulty, row.value, row.rarity)
    assert (str(row.one_handed), *figures) == KNIVES[name]
    assert row.two_handed is None


def test_knave_lights_burn_for_their_published_hours(knave):
    assert {row.name: row.burns for row in knave.lights} == {"Torch": 1, "Candle": 4, "Lamp oil": 4}


def test_knave_pays_xp_by_risk_and_levels_every_thousand(knave):
    assert [row.xp for row in knave.xp_awards] == [50, 100, 200]
    assert [knave.level_for_xp(xp) for xp in (0, 999, 1000, 4500)] == [1, 1, 2, 5]


def test_knave_reactions_run_from_hostile_to_helpful(knave):
    moods = [knave.reactions[roll].result for roll in range(2, 13)]
    assert moods == ["Hostile", *["Unfriendly"] * 3, *["Unsure"] * 3, *["Talkative"] * 3, "Helpful"]


@pytest.mark.parametrize(("rolls", "new_max"), [([1, 1], 9), ([4, 4], 8), ([8, 8], 16)])
def test_only_a_tie_gains_a_knave_no_hp(knave, rolls, new_max):
    assert knave.level_up(level=2, old_max=8, rng=knave.Rolls(rolls)) == new_max
