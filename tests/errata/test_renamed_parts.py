"""`formerly` on columns, fields, inputs and outcomes: in errata, releases and compiled code."""

import json
import shutil
import subprocess

import pytest

from support.everything import write_books
from support.files import holding
from support.scratch import Scratch

RENAMES = [
    ("weapons.damage", "harm", "weapons", "column.harm"),
    ("weapons.cost", "price", "weapons", "column.price"),
    ("weather.season", "month", "weather", "input.month"),
    ("attack.bonus", "aim", "attack", "field.aim"),
    ("strike.edge", "luck", "strike", "input.luck"),
    ("strike.weapon", "arm", "strike", "input.arm"),
    ("strike.hit", "lands", "strike", "outcome.lands"),
    ("strike.miss", "fails", "strike", "outcome.fails"),
    ("monsters.hit_points", "hp", "monsters", "column.hp"),
]


@pytest.fixture(scope="module")
def renamed(tmp_path_factory):
    project = write_books(tmp_path_factory.mktemp("parts"))
    shutil.rmtree(project.root / "rules_src/other")
    project.release("1.0.0")
    for old, new, *_ in RENAMES:
        result = project.run("rename", old, new)
        assert result.exit_code == 0, result.output
    return project


def test_each_is_one_line_of_errata(renamed):
    changes = renamed.json("diff", "1.0.0")["changes"]
    found = [(each["kind"], each["id"], each["field"]) for each in changes]
    found.remove(("changed", "weather", "result"))  # a cell that prints `d4 + season` to readers
    assert sorted(found) == sorted(("renamed", id, field) for _, _, id, field in RENAMES)
    assert "Column · Renamed: Damage → Harm" in renamed.run("diff", "1.0.0").output


def test_a_real_change_shows_beside_the_rename_and_breaks_nothing(renamed, tmp_path):
    shutil.copytree(renamed.root / "rules_src", tmp_path / "rules_src")
    project = Scratch(tmp_path)
    project.edit("gear/arms.csv", "Club,d4", "Club,d6")
    project.release("1.1.0", "--strict")
    changes = project.json("diff", "1.0.0", "1.1.0")["changes"]
    cells = [(e["row"], e["field"], e["old"], e["new"]) for e in changes if e["field"] == "harm"]
    assert cells == [("Club", "harm", "d4", "d6")]
    project.edit("gear/shop.yaml", ", formerly: damage", "")
    project.edit("gear/arms.csv", "Club,d6", "Club,d4")
    assert "has lost the column `damage`" in project.run("release", "1.2.0", "--notes=x").output


def test_old_python_keeps_working(renamed):
    rules = renamed.rules()
    assert str(rules.weapons["Axe"].damage) == "d8"
    assert rules.monsters["Wolf"].attacks[0].bonus == rules.attack("Bite", bonus=2).aim == 2
    assert str(rules.weather(season=0, rng=rules.Rolls([1]))) == "Rain"
    result = rules.strike(weapon="Axe", edge=1, rng=rules.Rolls([3, 5]))
    assert (result.harm, json.dumps(result.outcome)) == (5, '"lands"')
    assert [result.outcome == word for word in ("hit", "lands", "miss")] == [True, True, False]
    assert [result.outcome != word for word in ("hit", "lands", "miss")] == [False, False, True]
    with pytest.raises(TypeError, match="given twice"):
        rules.strike(weapon="Axe", arm="Axe")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_old_javascript_keeps_working(renamed, tmp_path):
    assert renamed.run("export", "javascript", "--out", str(tmp_path / "r.mjs")).exit_code == 0
    program = """
        import * as r from "./r.mjs";
        const axe = r.weapons.get("Axe");
        console.log(JSON.stringify([
          String(axe.damage), "damage" in axe.toJSON(), r.monsters.get("Wolf").attacks[0].bonus,
          r.attack({name: "Bite", bonus: 3}).aim,
          String(r.weather.roll({season: 0}, new r.Rolls([1]))),
          r.strike({weapon: "Axe", edge: 1}, new r.Rolls([3, 5])).harm,
        ]));
    """
    command = ["node", "--input-type=module", "-e", program]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == [
        "d8",
        False,
        2,
        3,
        "Rain",
        5,
    ]


def test_a_hidden_column_is_not_named_in_the_errata_of_the_site(project):
    table = "tables: {t: {columns: {name: text, %s, hidden: true}}, rows: [[A, 1]]}}"
    project.data(table % "venom: {type: int").release("1.0")
    site = project.data(table % "poison: {type: int, formerly: venom").build()
    assert holding("venom", site.files()) == []


@pytest.mark.parametrize(
    "data",
    [
        "tables: {t: {columns: {a: text, b: {type: int, formerly: a}}, rows: [[x, 1]]}}",
        "rules: {r: {inputs: {a: int, b: {type: int, formerly: a}}, result: a + b}}",
        "rules: {r: {outcomes: {a: {when: d2 == 1}, b: {formerly: a}}}}",
    ],
)
def test_a_former_name_must_be_free(project, data):
    (fault,) = project.data(data).diagnostics()
    assert fault.message == "`a` cannot be a former name, since it is still in use"
