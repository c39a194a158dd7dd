"""What no page shows is in no file of the site, unless something shown needs it to be rolled."""

import json

import pytest

from support.files import holding
from support.scratch import Scratch

BOOK = """
    text: "![[wares where cost < 10]] \\n\\n![[omens where result == 'Crow']]"
    constants:
      base: 7
      secret_bonus: {value: 90001, hidden: true}
      price: {formula: secret_bonus - 90000}
      edge: {value: 15, hidden: true, text: Secret reasons.}
    tables:
      secret_test:
        hidden: true
        columns: {name: text, score: {formula: base * 11}}
        rows: [[Secretsauce]]
      wares:
        hidden: true
        text: Secret stock.
        columns: {name: text, cost: int}
        rows: [[Rope, 2], [Secret crown, 500], [Secret orb, 600]]
      omens: {hidden: true, roll: d2, rows: [Crow, Secret owl]}
      ores:
        hidden: true
        columns: {name: text, weight: int, note: text}
        rows: [[Tin, 3, Secret vein], [Secret ore, 9, Deep]]
      blades:
        columns:
          name: text
          secret_note: {type: text, hidden: true}
          heft: {formula: 'ores["Tin"].weight * 2'}
        rows: [[Shiv, Secret curse]]
    rules:
      save: {result: d20 > edge}
      lift: {result: 'd6 + ores["Tin"].weight'}
      secret_rule: {hidden: true, result: d6 + base}
    """
EDITS = {
    "base: 7": "base: 14",
    "90001": "90002",
    "value: 15": "value: 12",
    "Rope, 2": "Rope, 3",
    "[Secret crown, 500], [Secret orb, 600": "[Secret orb, 7000], [Secret crown, 50",
    "Secret stock": "Secret shelf",
    "Secret owl": "Secret bat",
    "Tin, 3": "Tin, 4",
    "Secret curse": "Secret blessing",
    "'ores[\"Tin\"].weight * 2'": "'2 * ores[\"Tin\"].weight'",
}


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("hidden")).data(BOOK)
    project.put(
        {"mkdocs.yml": "extra: {downloads: [json, csv, xlsx, foundry, python, javascript]}"}
    )
    project.write({"gm.yaml": "hidden: true\nterms: {secret_plot: The duke did it.}"})
    project.release("1.0")
    for old, new in EDITS.items():
        project.edit("data.yaml", old, new)
    project.edit("gm.yaml", "duke", "queen")
    project.release("1.1")
    return project, project.build()


def test_no_file_of_the_site_holds_a_secret(edited):
    _, site = edited
    assert holding("secret", site.files()) == []
    assert site.faults() == []


def test_what_a_hidden_edit_does_to_shown_things_is_told_without_its_cause(edited):
    article = edited[1].article("demo/1.1/changes")
    assert {each.one("h3").text: each.texts("li") for each in article.all(".rp-erratum")} == {
        "Base": ["Value 7 → 14"],
        "Price": ["Value 1 → 2"],
        "Rope Wares": ["Cost 2 → 3"],
        "Blades": ["Column Heft · Formula Changed", "Heft 6 → 8"],
        "Save": ["In play 25% → 40%"],
        "Lift": ["In play mean 6.5 → 7.5"],
    }


def test_the_author_still_gets_everything(edited, tmp_path):
    project, _ = edited
    changed = {each["id"] for each in project.json("diff", "1.0", "1.1")["changes"]}
    assert changed >= {"secret_test", "secret_bonus", "secret_plot", "secret_rule", "ores", "omens"}
    assert project.rules().secret_test["Secretsauce"].score == 14 * 11
    project.run("export", "json", "--out", str(tmp_path / "book.json"))
    assert "Secret blessing" in (tmp_path / "book.json").read_text()


def test_a_shown_rule_keeps_the_hidden_cells_that_it_reads(edited):
    book = json.loads(edited[1].files()["demo/1.1/downloads/demo-1.1.json"])
    rows = {table["id"]: [row["cells"] for row in table["rows"]] for table in book["tables"]}
    assert rows["ores"] == [{"name": "Tin", "weight": 4}]


def test_what_enters_or_leaves_hiding_is_new_or_removed(project):
    project.data("constants: {a: {value: 111, hidden: true}, b: 222}").release("1.0")
    project.data("constants: {a: 333, b: {value: 444, hidden: true}}")
    article = project.build().article("demo/draft/changes")
    assert article.texts("li") == ["New 333", "Removed 222"]


def test_odds_name_no_hidden_row(project):
    project.data("""
        tables:
          loot: {hidden: true, roll: d4, rows: {1: Crown, 2-4: Orb}}
          foes: {hidden: true, columns: {name: text, guard: int}, rows: [[Lich, 5]]}
        rules:
          find: {result: loot().result}
          hit: {inputs: {foe: foes}, result: d20 > foe.guard}
        """).release("1.0")
    project.edit("data.yaml", "1: Crown, 2-4", "1-2: Crown, 3-4")
    project.edit("data.yaml", "d20 >", "d12 >")
    text = project.build().article("demo/draft/changes").text
    assert "Find" in text
    assert [name for name in ("Crown", "Orb", "Lich", "Loot") if name in text] == []


def test_a_hidden_constant_that_a_text_prints_is_told_without_its_own_text(project):
    book = "text: Beat {{ target }}.\nconstants: {target: {value: %s, hidden: true, text: %s}}"
    project.data(book % (15, "Secret")).release("1.0")
    article = project.data(book % (12, "Secrets")).build().article("demo/draft/changes")
    assert (article.texts("h3"), "Secret" in article.text) == (["Target"], False)
