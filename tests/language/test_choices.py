"""The word of a choice picks a band, a column, or another word."""

import json
from fractions import Fraction

import pytest

from rulepress import odds_of

BOOK = """
    records:
      knack: {fields: {name: text, slash: dice, crush: dice}}
    constants:
      brawler: {type: knack, value: [Brawler, d2, d4]}
    tables:
      trouble:
        inputs: {position: [controlled, risky]}
        roll: d6
        across: {by: position, bands: [controlled, risky]}
        rows:
          1-2: [Withdraw, Harm]
          3-6: [Done, Done at a cost]
      armor:
        columns:
          name: text
          slash: {type: int, group: Soak, unit: hp}
          flaw: {type: text, hidden: true, group: Whispers}
          crush: {type: int, group: Soak, unit: hp}
        rows: [[Mail, 4, Rusts, 1]]
    rules:
      soak: {inputs: {kind: [slash, crush]}, result: 'armor["Mail"][kind]'}
      blow: {inputs: {kind: [slash, crush]}, result: "brawler[kind]"}
      boost: {inputs: {effect: [limited, standard, great], n: int}, result: "step(effect, n)"}
"""


def test_words_pick_in_a_release(project):
    project.data(BOOK).release("1.0.0")

    def chances(formula):
        return odds_of(formula, project.root, at="1.0.0").chances

    third = Fraction(1, 3)
    assert chances('trouble("risky").result') == {"Harm": third, "Done at a cost": 2 * third}
    assert chances('trouble[3, "controlled"].result') == {"Done": 1}
    assert chances('soak("slash") * 10 + soak("crush")') == {41: 1}
    assert chances('blow("crush")') == dict.fromkeys([1, 2, 3, 4], Fraction(1, 4))
    moved = {"limited": Fraction(1, 2), "standard": Fraction(1, 6), "great": third}
    assert chances('boost("standard", d6 - 4)') == moved


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("bands: [controlled, risky]", "bands: [controlled, riskey]", "did you mean `risky`"),
        ("bands: [controlled, risky]", "bands: [risky, risky]", "two bands are `risky`"),
        ("position: [controlled, risky]", "position: [controlled, risky, dire]", "covers `dire`"),
        ("position: [controlled, risky]", "position: text", "can be any text"),
        ("position: [controlled, risky]", "position: 1..2", "the bands are words"),
        ("position: [controlled, risky]", "position: wrods", "is not a type"),
        ("by: position", "by: positon", "did you mean `position`"),
        ("[slash, crush]}, result: 'a", "[slash, crash]}, result: 'a", "no column `crash`"),
        ("[slash, crush]}, result: 'a", "[slash, name]}, result: 'a", "must be of one type"),
        ("crush: {type: int", "crush: {type: number", "must be of one type"),
        ("[slash, crush]}, result: 'a", "text}, result: 'a", "this is plain text"),
        ("[slash, crush]}, result: 'a", "wrods}, result: 'a", "is not a type"),
        ("step(effect, n)", "step(n, 1)", "must be a choice of words"),
        ("step(effect, n)", "step(effect, n / 2)", "must be a whole number"),
        ("step(effect, n)", "trouble[n]", "a roll and a word"),
        ("step(effect, n)", "trouble[n, 'dire']", "not one of the choices"),
        ("hidden: true, group", "group", "printed twice"),
        ("slash: dice", "slash: {type: dice, group: Hurt}", "group"),
    ],
)
def test_one_mistake_gives_one_message(project, old, new, says):
    project.data(BOOK).edit("data.yaml", old, new)
    [fault] = project.diagnostics()
    assert says in " ".join([fault.message, *fault.hints])


def test_only_the_named_columns_of_a_hidden_table_are_published(project):
    project.data(BOOK).edit("data.yaml", "  armor:\n", "  armor:\n    hidden: true\n")
    project.write({"index.md": 'Mail soaks {{ armor["Mail"]["slash" if 1 < 2 else "crush"] }}.'})
    site = project.build()
    assert "Mail soaks 4 hp." in site.article("demo/draft").text
    published = b"".join(site.files().values())
    assert b"crush: 1" in published
    assert b"Rusts" not in published and b"Whispers" not in published


def test_errata_tell_of_groups_and_of_cells_that_words_pick(project):
    project.data(BOOK).release("1.0.0")
    project.edit("data.yaml", "Rusts, 1", "Rusts, 2")
    project.edit("data.yaml", "Soak", "Guard")
    project.edit("data.yaml", "Harm", "Ruin")
    told = project.run("diff", "1.0.0").stdout
    assert all(words in told for words in ("Group", "Guard: Crush", "1-2 × risky", "Ruin"))


def test_exports_keep_words_and_groups(project):
    out = project.data(BOOK).root / "book.json"
    assert project.run("export", "json", "--out", str(out)).exit_code == 0
    tables = json.loads(out.read_bytes())["tables"]
    trouble, armor = tables
    assert trouble["rows"][1]["ranges"] == [{"low": 1, "high": 2, "word": "risky"}]
    assert [each.get("group") for each in armor["columns"]] == [None, "Soak", None, "Soak"]


def test_a_column_picks_from_its_own_row(project):
    project.data("""
        tables:
          heroes:
            columns:
              name: text
              best: {formula: "row[knack]"}
              knack: [might, wits]
              might: int
              wits: {formula: 10 - might}
            always: ["row[step(knack, 1)] == wits"]
            rows: [[Ajax, might, 8], [Nestor, wits, 3]]
    """)
    assert project.diagnostics() == []
    assert project.roll("[hero.best for hero in heroes]") == [8, 7]
    project.edit("data.yaml", "row[knack]", "row[step(knack, d2)]")
    [fault] = project.diagnostics()
    assert "cannot roll dice" in fault.message


def test_a_sheet_with_word_bands_reads_back(project):
    before = project.data(BOOK).book().table("trouble").rows
    assert project.run("export", "csv", "--out", str(project.root / "out")).exit_code == 0
    project.write({"trouble.csv": (project.root / "out/trouble.csv").read_bytes()})
    rows = "rows:\n      1-2: [Withdraw, Harm]\n      3-6: [Done, Done at a cost]"
    project.edit("data.yaml", rows, "source: trouble.csv")
    assert project.book().table("trouble").rows == before
