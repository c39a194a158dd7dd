"""A table's `always`."""

import json

import pytest

from support.files import files_in, holding
from support.marked import assert_faults

BEASTS = """
    tables:
      beasts:
        columns: {name: text, hp: int, dice: dice}
        always: ["hp == floor(mean(dice))"]
        %s
"""
SIDES = "«always-failed: `hp` is 17 and `floor(mean(dice))` is 16»"  # 3 × 4.5 + 3 = 16.5


@pytest.mark.parametrize(
    ("origin", "files"),
    [
        (f"rows: [[Rat, 1, d4-1], {SIDES}[Boar, 17, 3d8+3]]", {}),
        ("source: a.csv", {"a.csv": f"name,hp,dice\nRat,1,d4-1\n{SIDES}Boar,17,3d8+3\n"}),
        ("source: a.json", {"a.json": f'[{{"hp": 17,\n"name": {SIDES}"Boar", "dice": "3d8+3"}}]'}),
        ("source: a/", {"a/boar.md": f"---\nhp: 17\ndice: 3d8+3\n---\n# {SIDES}Boar\n"}),
    ],
    ids=["yaml", "sheet", "json", "entry"],
)
def test_a_broken_promise_is_reported_where_the_row_is_written(project, origin, files):
    assert_faults(project, {"data.yaml": BEASTS % origin, **files})


def test_it_stops_a_test_and_a_build_but_not_a_check(project):
    project.data(BEASTS % "rows: [[Boar, 17, 3d8+3]]")
    assert [project.run(each).exit_code for each in ("check", "test", "build")] == [0, 1, 1]
    project.edit("data.yaml", "17", "16")
    assert "proved: beasts: hp == floor(mean(dice)) (1 row)" in project.run("test").stdout


@pytest.mark.parametrize(
    ("condition", "told"),
    [
        ("hp > 9", "`hp > 9`: `hp` is 4"),
        ("row.hp > limit", ": `hp` is 4 and `limit` is 5"),
        ("hp > 0 and name == 'Bat'", '"Bat"`: `name` is Rat'),
        ("hp > 9 or is_big", ": `hp` is 4 and `is_big` is false"),
        ("not (1 < hp < limit)", ": `hp` is 4 and `limit` is 5"),
        ("lair is not none", ": `lair` is none"),
        ("is_big if hp < 5 else hp > 9", ": `is_big` is false"),
        ("all(n < hp for n in bites)", ": `n` is 6 and `hp` is 4"),
        ("any(n > 9 for n in bites)", ": `bites` is [1, 6, 8]"),
        ("12 / (hp - 4) > 1", "zero"),
    ],
)
def test_the_message_gives_the_values_that_count(project, condition, told):
    project.data(f"""
        constants: {{limit: 5}}
        tables:
          beasts:
            columns: {{name: text, hp: int, is_big: bool, bites: list of int, lair: optional text}}
            always: ["{condition}"]
            rows: [[Rat, 4, no, [1, 6, 8]]]
    """)
    (fault,) = project.diagnostics()
    assert fault.message.endswith(told)


def test_each_row_is_reported_once_with_all_that_it_breaks(project):
    assert_faults(
        project,
        """
        tables:
          gear:
            columns: {name: text, price: int, weight: int}
            always: [price > 0, weight < 9]
            rows:
              - «always-failed: `price` is 0, nor `weight < 9`: `weight` is 50»[Anvil, 0, 50]
              - [Rope, 1, 1]
              - «always-failed: data.yaml:4»[Sack, -1, 1]
          «always-failed: also at fault: `Sack`»sales:
            from: {item: gear}
            columns: {name: {formula: item.name}, half: {formula: item.price // 2 + 1}}
            always: half > 0 and name != "Anvil"
        """,
    )


@pytest.mark.parametrize(
    "condition",
    [
        "«cannot-roll-here: mean»dice > 0",
        "«cannot-roll-here»luck() > 0",
        "«unknown-name: `hp`»hpp > 0",
        "«wrong-type»hp + 1",
    ],
)
def test_a_promise_is_checked_as_a_formula(project, condition):
    table = BEASTS.replace('"hp == floor(mean(dice))"', condition) % "rows: [[Rat, 1, d4]]"
    assert_faults(project, table + "    rules: {luck: {result: die()}, die: {result: d6}}")


def test_errata_and_exports_tell_of_promises_that_name_nothing_hidden(project, tmp_path):
    project.data("""
        tables:
          gear:
            columns: {name: text, price: int, curse: {type: int, hidden: true}}
            always: [curse < 777]
            rows: [[Rope, 1, 0]]
          food: {columns: {name: text, price: int}, always: [price > 0], rows: [[Egg, 1]]}
    """).release("1.0.0")
    project.edit("data.yaml", "price > 0", "price >= 0")
    project.edit("data.yaml", "777", "778")
    assert "price >= 0" in project.run("diff", "1.0.0").stdout
    project.put({"mkdocs.yml": "site_name: Demo\nextra: {downloads: [json]}"}).build()
    assert holding("curse", files_in(project.root / "site/demo")) == []
    assert "price &gt;= 0" in project.page("demo/draft/changes")
    project.run("export", "json", "--out", str(tmp_path / "book.json"))
    assert "price >= 0" in json.loads((tmp_path / "book.json").read_text())["tables"][1]["always"]
