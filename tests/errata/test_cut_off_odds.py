"""Odds that an earlier Rulepress stored a hair short, having cut off dice that explode.

`cut_off_odds` holds such a release beside its unchanged sources. Never freeze it again.
"""

import shutil
from pathlib import Path

import pytest


@pytest.fixture
def frozen(project):
    shutil.rmtree(project.root / "rules_src/demo")
    shutil.copytree(Path(__file__).parent / "cut_off_odds", project.root / "rules_src/demo")
    return project


def changed_values(project):
    return {each["id"]: each["new"] for each in project.json("diff", "1.0")["changes"]}


def test_only_a_value_that_prints_differently_is_an_erratum(frozen):
    # Two fours in a row come up once in 16 rolls. A hair less than 6.25% was rounded down.
    assert changed_values(frozen) == {"twice_lucky": "1/16"}
    assert "6.2% → 6.3%" in frozen.run("diff", "1.0").stdout


def test_an_edit_is_an_erratum_even_if_its_result_prints_as_before(frozen):
    frozen.edit("data.yaml", '{formula: "mean(d6!)"}', '{formula: "mean(d6!) + 0.001"}')
    assert changed_values(frozen)["doubled"] == "4201/500"
