"""A folder of pages as a table's rows."""

import pytest

from rulepress.model import Card, Link, Target, parts_of
from rulepress.model.display import plain
from support.files import files_in, holding
from support.marked import assert_faults

TABLE = """
tables:
  monsters:
    source: monsters/
    columns: {name: text, hp: {type: int, title: Hit points}, lair: optional text}
"""
WOLF = "---\nhp: 7\n---\n# Wolf\n\nIt hunts.\n"


def rows(project):
    assert project.diagnostics() == []
    return [row.cells for row in project.book().table("monsters").rows]


def test_rows_are_the_shown_pages_in_natural_order(project):
    pages = {f"monsters/{name}.md": "---\nhp: 1\n---\n" for name in ("rat-10", "rat-2", "a/bat")}
    others = {
        "monsters/index.md": "# Monsters",
        "monsters/a/Index.md": "# Fliers",
        "monsters/_note.md": "Private.",
        "monsters/plot.md": "---\nhidden: true\n---\n",
        "monsters/extra.yaml": "constants: {reach: 5}",
        "monsters-old/imp.md": "# Imp",
    }
    project.data(TABLE).write(pages | others)
    assert [name for name, *_ in rows(project)] == ["Bat", "Rat 2", "Rat 10"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("---\nhp: 7\n---\n# Grey *Wolf* {#top}\n", "Grey Wolf"),
        ("---\nhp: 7\n---\nGrey Wolf\n=========\n", "Grey Wolf"),
        ("---\nhp: 7\ntitle: Dire Wolf\n---\n# Wolf\n", "Dire Wolf"),
        ("---\nhp: 7\nname: Warg\n---\n# Wolf\n", "Warg"),
        ("---\nhp: 7\n---\n## Habits\n", "Wolf"),
        ("---\nhp: 7\n---\n# Wolf <!-- or warg? -->\n", "Wolf"),
    ],
)
def test_the_first_column_is_the_title_unless_it_is_given(project, text, name):
    project.data(TABLE).write({"monsters/wolf.md": text, "den.md": f"[[{name}]]"})
    assert rows(project) == [(name, 7, None)]


@pytest.mark.parametrize(
    "front", ["HP: 7", "Hit Points: 7", "hit-points: '7'", "hp: 7\nlair:", "hp: 7  # for now"]
)
def test_a_key_may_be_typed_as_people_type_it(project, front):
    project.data(TABLE).write({"monsters/wolf.md": f"---\n{front}\n---\n"})
    assert rows(project) == [("Wolf", 7, None)]


@pytest.mark.parametrize("source", ["monsters", "./monsters/", "Monsters/", "monsters\\"])
def test_the_folder_may_be_spelt_in_any_usual_way(project, source):
    project.data(TABLE.replace("monsters/", source)).write({"monsters/wolf.md": WOLF})
    assert rows(project) == [("Wolf", 7, None)]


def test_a_table_may_stand_in_its_own_folder_beside_its_card(project):
    table = TABLE.replace("monsters/", ".") + "    card: card.md\n"
    files = {"index.yaml": table, "wolf.md": WOLF, "card.md": "{{ row.hp }} hits"}
    project.write({f"monsters/{name}": text for name, text in files.items()})
    assert rows(project) == [("Wolf", 7, None)]
    assert sorted(project.book().page_at) == ["", "monsters", "monsters/wolf"]


@pytest.mark.parametrize("heading", ["Wolf\n====", "\n### Wolf", ""])
def test_the_page_is_the_rows_home_and_shows_its_card_under_its_heading(project, heading):
    wolf = "---\nhp: 7\n---\n" + heading + "\nWorth {{ row.hp * 10 }} XP.\n"
    project.data(TABLE).write({"monsters/wolf.md": wolf, "den.md": "[[monsters#wolf]]"})
    book = project.book()
    (link,) = (part for part in parts_of(book.page_at["den"]) if isinstance(part, Link))
    assert link.target == Target("monsters/wolf")
    assert Card("monsters", "Wolf") in book.page_at["monsters/wolf"].prose.parts
    article = project.build().article("demo/draft/monsters/wolf")
    assert article.text.replace("¶", "") == "Wolf Hit points 7 Worth 70 XP."


def test_an_entry_may_place_its_own_card(project):
    project.data(TABLE).write({"monsters/wolf.md": WOLF + "\n![[monsters#wolf]]\n\nRun."})
    parts = project.book().page_at["monsters/wolf"].prose.parts
    assert parts[2:] == ("Wolf\n\nIt hunts.\n\n", Card("monsters", "Wolf"), "\n\nRun.")


def test_without_leaves_pages_and_folders_out(project):
    project.data(TABLE + "    without: [Read Me.md, lore/]\n")
    project.write({f"monsters/{n}.md": WOLF for n in ("read-me", "lore/old", "lorekeeper")})
    assert len(rows(project)) == 1
    assert "monsters/lore/old" in project.book().page_at


@pytest.mark.parametrize(
    ("type", "other", "printed"),
    [
        ("number", "2", "1/4"),
        ("number", "0.5", "0.25"),
        ("{type: number, fractions: false}", "2", "0.25"),
        ("{type: number, fractions: true}", "0.5", "1/4"),
    ],
)
def test_fractions_print_as_they_are_typed(project, type, other, printed):
    project.data(f"tables:\n  monsters:\n    source: m/\n    columns: {{name: text, cr: {type}}}")
    project.write(
        {"m/a.md": "---\ncr: 1/4\n---\n{{ row.cr }}", "m/b.md": f"---\ncr: {other}\n---\n"}
    )
    assert plain(project.book().page_at["m/a"].prose).split()[-1] == printed


def test_a_roll_numbers_the_entries(project):
    project.data(TABLE + "    roll: d2\n")
    project.write({"monsters/wolf.md": WOLF, "monsters/bat.md": "---\nhp: 1\n---\n"})
    assert project.roll("monsters().name", [2]) == "Wolf"


def test_a_column_holds_the_prose_with_its_values(project):
    project.data("""
        constants: {speed: 30}
        tables:
          monsters:
            source: monsters/
            columns:
              name: text
              speed: {type: int, field: pace}
              xp: {formula: speed * 2}
              lore: {type: optional text, field: $body}
              is_told: {formula: lore is not none}
        """)
    prose = "Worth {{ row.xp }}, and outruns your {{ speed }}.\n\n![[speed]]"
    project.write({"monsters/wolf.md": f"---\npace: 50\n---\n# Wolf\n\n{prose}"})
    project.write({"monsters/bat.md": "---\npace: 5\n---\n# Bat\n"})
    assert project.roll('monsters["Wolf"].lore') == "Worth 100, and outruns your 30."
    assert project.roll('monsters["Bat"].lore') is None
    assert project.roll("[m.is_told for m in monsters]") == [False, True]


def test_what_no_column_reads_is_published_nowhere(project):
    project.data(TABLE + "    unused: [Secret]\n")
    project.write({"monsters/wolf.md": "---\nhp: 7\nsecret: xyzzy\n# plugh\n---\n"})
    project.write({"monsters/boss.md": "---\nhp: 90\nlair: plover\nhidden: true\n---\n"})
    project.release("1.0.0")
    published = project.build("--strict").files()
    published |= files_in(project.root / "rules_src/demo/_releases")
    assert [word for word in ("xyzzy", "plugh", "plover") if holding(word, published)] == []


@pytest.mark.parametrize(
    "text",
    [
        "---\nhp: «bad-value»seven\n---\n# Wolf\n\nWorth {{ row.hp }}.",
        "---\nhp: 7\n«unknown-key: `lair`»liar: caves\n---\n",
        "---\nhp: 7\n«unknown-key: unused: [tags]»tags: [dog]\n---\n",
        "---\nhp: 7\n«repeated-key: both give»Hit points: 8\n---\n",
        "«missing-key: lacks `hp`»---\nlair: caves\n---\n# Wolf\n\nWorth {{ row.hp }}.",
        "---\n«unknown-key: `hp` is lacking»hpp: 7\n---\n",
        "# Wolf\n\n---\n«missing-key: not fenced»hp: 7\n---\n",
        "---\n«missing-key: not fenced»hp: 7\n# Wolf\n",
        "«missing-key: `without`»# About wolves",
        "---\nhp: 7\nlair: «needs-quotes»On a hill: far off\n---\n",
        "---\nhp: 7\nlair: «cut-by-comment»#3\n---\n",
        '---\nhp: 7\nlair: "[[«dead-link»caves]]"\n---\n',
        "---\nhp: 7\n---\nIt has {{ row.«unknown-name: `hp`»hpp }}.",
        "---\nlair: «yaml-syntax»[caves\nhp: 7\n---\n{{ row.hp }}",
    ],
)
def test_a_fault_is_reported_once_at_the_entrys_own_line(project, text):
    assert_faults(project, {"data.yaml": TABLE, "monsters/wolf.md": text})


def test_two_entries_of_one_name_are_told_apart_by_file(project):
    again = "---\nhp: 7\n---\n# «repeated-row: monsters/a.md»Wolf"
    assert_faults(project, {"data.yaml": TABLE, "monsters/a.md": WOLF, "monsters/b.md": again})


@pytest.mark.parametrize(
    "table",
    [
        TABLE.replace("monsters/", "«missing-file: `monsters/`»monstres/"),
        TABLE + "    without: «missing-file: `wolf`»wlof",
        TABLE.replace(
            "lair: optional text", "«unknown-key: $body»lair: {type: text, field: $Body}"
        ),
        "hidden: true" + TABLE.replace("monsters:", "«hidden-page: each entry»monsters:"),
        TABLE + "    page: «conflicting-keys: card»_a.md",
        TABLE.replace(
            "{name: text,", "{«wrong-type: not the first»name: {type: text, field: $body},"
        ),
        TABLE + "  «repeated-row: from»beasts: {source: monsters/, columns: {name: text, hp: int}}",
    ],
)
def test_a_fault_of_the_table_is_reported_there(project, table):
    assert_faults(project, {"data.yaml": table, "monsters/wolf.md": WOLF, "_a.md": "A"})


def test_a_broken_table_does_not_make_an_error_of_each_entry(project):
    wolf = "---\nhp: 7\n---\nWorth {{ row.hp }}."
    project.data(TABLE.replace("tables:", "tables: [")).write({"monsters/wolf.md": wolf})
    assert {each.span.file.name for each in project.diagnostics()} == {"rules_src/demo/data.yaml"}


NESTED = """
tables:
  monsters:
    source: monsters/
    columns:
      name: text
      walk: {type: int, field: speed.walk}
      swim: {type: optional int, field: speed.swim}
      foes: {type: list of text, field: foes.name, default: []}
      worst: {type: optional text, field: foes.0.name}
"""


@pytest.mark.parametrize(
    ("front", "cells"),
    [
        ("speed: {walk: 30}", (30, None, (), None)),
        ("Speed:\n  Walk: 30\n  swim: 5", (30, 5, (), None)),
        ("speed.walk: 30\nfoes: [{name: Elk}, {name: Man}]", (30, None, ("Elk", "Man"), "Elk")),
    ],
)
def test_a_field_reads_a_nested_value(project, front, cells):
    project.data(NESTED).write({"monsters/wolf.md": f"---\n{front}\n---\n"})
    assert rows(project) == [("Wolf", *cells)]


@pytest.mark.parametrize(
    "text",
    [
        "---\nspeed: {walk: «bad-value»fast}\n---\n",
        "---\nspeed: {«unknown-key: `speed.walk`»wlak: 3}\n---\n",
        "---\nspeed: {walk: 3, «unknown-key: unused: [speed.fly]»fly: 9}\n---\n",
        "---\nspeed: «wrong-shape: {walk: …}»30\n---\n",
        "«missing-key: `speed: {walk: …}`»---\nspeed: {swim: 3}\n---\n",
    ],
)
def test_a_fault_in_a_nested_value_is_reported_once(project, text):
    assert_faults(project, {"data.yaml": NESTED, "monsters/wolf.md": text})


def test_a_nested_key_may_be_unused(project):
    project.data(NESTED + "    unused: [speed.fly]")
    project.write({"monsters/wolf.md": "---\nspeed: {walk: 3, fly: 9}\n---\n"})
    assert rows(project) == [("Wolf", 3, None, (), None)]


def test_a_key_that_no_entry_has_is_one_fault_of_its_column(project):
    table = TABLE.replace("hp: {", "«missing-key: did you mean `hps`»hp: {")
    pages = {f"monsters/{name}.md": "---\nhps: 1\n---\n" for name in "abcd"}
    assert_faults(project, {"data.yaml": table} | pages)


def test_entries_may_say_which_rolls_pick_them(project):
    bat = "---\nhp: 1\nroll: 5-6\n---\n"
    project.data(TABLE + "    roll: d6\n").write({"monsters/bat.md": bat})
    assert_faults(project, {"monsters/wolf.md": "«missing-key: `roll: 1-3`»" + WOLF})
    project.edit("monsters/wolf.md", "hp: 7", "hp: 7\nroll: 1-4")
    assert [project.roll("monsters().name", [face]) for face in (4, 5)] == ["Wolf", "Bat"]


def test_an_entry_names_another_by_its_name_or_by_a_link(project):
    table = TABLE.replace("lair: optional text", "prey: optional monsters")
    elk = "---\nhp: 9\nprey: «unknown-row: `Wolf`»Wolff\n---\nEats {{ row.prey }}."
    assert_faults(project, {"data.yaml": table, "monsters/wolf.md": WOLF, "monsters/elk.md": elk})
    project.edit("monsters/elk.md", "Wolff", '"[[Wolf]]"')
    assert project.roll('monsters["Elk"].prey.hp') == 7


def test_a_link_to_a_heading_stays_with_its_entry_in_any_cell(project):
    project.data(TABLE.replace("lair:", "lore: {type: text, field: $body}, lair:"))
    wolf = '---\nhp: 7\nlair: "[[#Den]]"\n---\nSee [[#Den]].\n\n## Den\n'
    (row,) = project.write({"monsters/wolf.md": wolf}).book().table("monsters").rows
    targets = [part.target for part in parts_of(row) if isinstance(part, Link)]
    assert targets == [Target("monsters/wolf", "den")] * 2


@pytest.mark.parametrize(
    "source", ["«missing-file»monstres/", "«missing-file: `source: m/`»m/*.md"]
)
def test_a_folder_that_is_not_found_does_not_make_an_error_of_each_entry(project, source):
    wolf = "---\nhp: 7\n---\nWorth {{ row.hp }}."
    table = TABLE.replace("monsters/", source)
    assert_faults(project, {"data.yaml": table, "monsters/wolf.md": wolf})


def test_a_picture_stays_private_in_a_hidden_entrys_cell_or_a_cards_comment(project):
    boss = '---\nhidden: true\nlair: "![](lair.png)"\n---\n'
    project.data(TABLE + "    card: _card.md").write({"_card.md": "Hi <!-- ![](old.png) -->"})
    project.write({"monsters/wolf.md": WOLF, "monsters/boss.md": boss})
    project.write(dict.fromkeys(["monsters/lair.png", "old.png", "map.png"], b"\x89PNG"))
    assert list(project.book().files) == ["map.png"]


@pytest.mark.parametrize(
    "formula",
    [
        "row.«unknown-name: `lair`»liar",
        "«unknown-name: `row.hp`»hp",
        "row.«unknown-name: other cells»lore",
        "«cycle: other cells»monsters['Wolf'].hp",
    ],
)
def test_a_wrong_name_in_prose_that_a_column_holds_is_explained_once(project, formula):
    table = TABLE.replace("lair:", "lore: {type: text, field: $body}, lair:")
    assert_faults(project, {"data.yaml": table, "monsters/wolf.md": f"{WOLF}{{{{ {formula} }}}}"})
