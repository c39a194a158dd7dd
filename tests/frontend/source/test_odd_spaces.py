import pytest

from rulepress.diagnostics import SourceFile, Text
from rulepress.frontend.source.markdown.tidying import tidy_prose, tidy_value

DATA = """\
constants:
  gold: 1000
tables:
  arms:
    columns: {name: text, price: int, kind: [one hand, two hands], damage: dice}
    rows:
      - [Long Sword, 15, one hand, d8 + 1]
      - {name: "Great Axe", price: 20, kind: two hands, damage: d12}
  mood:
    roll: 2d6
    rows:
      6 or less: Sour
      7 or more: Sweet
rules:
  cost:
    inputs: {n: int}
    result: n * arms["Long Sword"].price + gold
"""
PAGE = "# Long Rest\n\n## Food {#eat}\n\n- one\n  - two\n\n1. three\n\n> four\n"


def placed(text):
    return Text.of(SourceFile("a.md", text))


@pytest.mark.parametrize(
    ("plain", "odd"),
    [
        (" ", "\xa0"),
        ("  ", "\xa0 "),
        (": ", ":\xa0"),
        (": ", ": \u200b"),
        ("- ", "-\xa0"),
        (", ", ",\u202f"),
        ("\n", "\xa0\n"),
        ("\n", "\u200b\n"),
        ("\n", "\n\u200b"),
        ("\n", "\n\ufeff"),
        ("o", "o\u200b"),
        ("0", "0\u2060"),
        ("g S", "g\xa0S"),
    ],
)
def test_yaml_with_odd_spaces_is_the_same_book(project, plain, odd):
    clean = project.data(DATA).book()
    assert project.write({"data.yaml": DATA.replace(plain, odd).encode()}).book() == clean


def test_a_sheet_is_read_as_it_looks(project):
    project.write({"arms.csv": "na\u200bme,price\nLong\xa0Sword\u200b,\ufeff1000\u200b\n"})
    project.data("tables:\n  arms: {columns: {name: text, price: int}, source: arms.csv}\n")
    assert project.roll('arms["Long Sword"].price') == 1000
    assert project.roll('arms["Long\xa0Sword"].price\u200b +\xa01') == 1001


@pytest.mark.parametrize(
    ("plain", "odd"),
    [
        ("# ", "#\xa0"),
        ("# ", "#\u3000"),
        ("\n", "\n\u200b"),
        ("- ", "-\xa0"),
        (". ", ".\xa0"),
        ("  ", "\xa0\xa0"),
        ("}", "}\u200b"),
        ("# ", "#\u200b "),
    ],
)
def test_markers_get_plain_spaces(plain, odd):
    assert tidy_prose(placed(PAGE.replace(plain, odd))).replace("\u200bo", "o") == PAGE


@pytest.mark.parametrize(
    "text",
    [
        "Attention\xa0!",
        "«\u202fOui\u202f»\xa0: 5\xa0%",
        "M.\xa0Dupont marche 10\xa0m.",
        "می\u200cخواهم",
        "🧙\u200d♀\ufe0f",
        "Screenshot 9.41\u202fAM.png",
    ],
)
def test_a_value_keeps_what_its_language_needs(text):
    assert tidy_value(placed(text)) == text


def test_prose_and_code_keep_their_no_break_spaces(project):
    project.data("text: 10\xa0m\n").write({"a.md": "# A\n\n10\xa0m\n\n```\n#\xa0x\n```\n"})
    pages = project.book().page_at
    assert pages["data"].prose.parts[-1].endswith("10\xa0m")
    assert pages["a"].prose.parts[-1].endswith("10\xa0m\n\n```\n#\xa0x\n```")


def test_links_and_formulas_in_prose_pass_over_odd_spaces(project):
    links = "[[Long\xa0Rest\u200b]] [x](b.md\u200b#eat) ![[ma\u200bp.png]] {{ go\u200bld }}"
    project.data(DATA).write({"b.md": PAGE, "map.png": b"x", "a.md": f"# A\n\n{links}\n"})
    assert project.diagnostics() == []


@pytest.mark.parametrize("other", ["Sword\u200b", "Sword <!-- the second -->"])
def test_rows_that_only_the_unseen_told_apart_still_build(project, other):
    rows = f"rows: [[Sword, 1], ['{other}', 2]]"
    project.data(f"tables: {{arms: {{columns: {{name: text, n: int}}, {rows}}}}}")
    assert [(each.severity, each.code) for each in project.diagnostics()] == [
        ("warning", "repeated-row")
    ]
    assert project.roll('[arms["Sword"].n, arms["Sword-1"].n]') == [1, 2]


def test_a_title_made_from_a_files_name_has_plain_spaces(project):
    book = project.write({"Old\xa0Gear/Magic\xa0Items\u200b.md": "Rings."}).book()
    assert book.page_at["old-gear/magic-items"].title == "Magic Items"
    assert "Old Gear" in [entry.title for entry in book.nav]
