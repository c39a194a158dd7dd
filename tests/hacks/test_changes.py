"""A hack must equal its parent's sources with the same change made by hand."""

import pytest

from support.hacks import as_stored, copy_sources, write_hack

PARENT = {
    "book.yaml": "title: Demo\nnav: [fight, {More: [lore, gear]}]\n",
    "fight.md": """
        # Fight

        Beat {{ target }} within {{ reach }}. A sword does {{ weapons["Sword"].damage }}.

        ![[weapons where price < target]]

        ![[_aside]]
    """,
    "fight.yaml": """
        constants:
          target: 15
          reach: {value: 5, unit: ft, title: Arm's Length}
          far: {formula: reach * 4}
        rules:
          save:
            inputs: {bonus: {type: 0..3, default: 0}}
            result: d20 + bonus > target
            chart: bonus
        terms:
          Parry: {text: "Turn a blow within {{ far }}.", autolink: true}
    """,
    "_aside.md": "You may parry.\n",
    "lore.md": "# Lore\n\nOld kings.\n",
    "gear.yaml": """
        tables:
          weapons:
            source: weapons.csv
            card: _weapon.md
            layout: cards
            columns: {name: text, damage: dice, price: int, resale: {formula: price // 2}}
          fine:
            from: {base: weapons}
            where: base.price < target
            columns: {name: {formula: '"Fine " + base.name'}, price: {formula: base.price * 2}}
          moods: {roll: d4, rows: [Grim, Wry, Calm, Merry]}
          weather: {roll: d6, rows: {1-3: Sun, 4-5: Rain, 6: Snow}}
          beasts: {source: beasts/, columns: {name: text, hp: int}}
    """,
    "weapons.csv": "name,damage,price\nDagger,d4,2\nSword,d8,14\n",
    "_weapon.md": "Does {{ row.damage }}{% if row.price > target %}, and is dear{% endif %}.\n",
    "beasts/rat.md": "---\nhp: 1\n---\n# Rat\n\nIt has {{ row.hp }} of {{ target }}.\n",
    "beasts/wolf.md": "---\nhp: 6\n---\n# Wolf\n",
}


def amend(table, changes, more=""):
    return {"house.yaml": f"tables:\n  {table}: {{amend: {changes}, {more}}}\n"}


# The hack's files, its settings, and the edits by hand: a file with its old and its new text.
CASES = {
    "nothing": ({}, "", []),
    "a constant": (
        {"house.yaml": "constants: {target: 12}"},
        "",
        [("fight.yaml", "target: 15", "target: 12")],
    ),
    "a bare value keeps its unit and title": (
        {"sub/house.yaml": "constants: {reach: 10}"},
        "",
        [("fight.yaml", "value: 5", "value: 10")],
    ),
    "a rule, in a file of the parent's name": (
        {"gear.yaml": "rules: {save: {result: 2d6 > 7}, flee: {result: d6}}"},
        "",
        [
            ("fight.yaml", "inputs: {bonus: {type: 0..3, default: 0}}\n    ", ""),
            ("fight.yaml", "d20 + bonus > target\n    chart: bonus", "2d6 > 7"),
            ("gear.yaml", "hp: int}}\n", "hp: int}}\nrules: {flee: {result: d6}}\n"),
        ],
    ),
    "rows of a sheet": (
        amend("weapons", "{add: [[Flail, d10, 20]], change: {Sword: {price: 9}}, remove: Dagger}"),
        "",
        [("weapons.csv", "Dagger,d4,2\nSword,d8,14\n", "Sword,d8,9\nFlail,d10,20\n")],
    ),
    "a computed cell of a derived row": (
        amend("fine", "{change: {Fine Sword: {price: 1}}}"),
        "",
        [("gear.yaml", "    where:", "    overrides: {Fine Sword: {price: 1}}\n    where:")],
    ),
    "a numbered list and its die": (
        amend("moods", "{remove: [Wry], change: {4: Glad}, add: [Sly, Shy, Bold]}", "roll: d6"),
        "",
        [
            ("gear.yaml", "d4, rows: [Grim, Wry, Calm, Merry", "d6, rows: [Grim, Calm, Glad, Sly"),
            ("gear.yaml", "Sly", "Sly, Shy, Bold"),
        ],
    ),
    "ranges": (
        amend("weather", "{remove: [Rain], add: {5: Hail, 4: Fog}, change: {1–3: Heat}}"),
        "",
        [("gear.yaml", "1-3: Sun, 4-5: Rain", "1-3: Heat, 4: Fog, 5: Hail")],
    ),
    "a new column": (
        amend("beasts", "{change: {Wolf: {size: 3}}}", "columns: {size: {type: int, default: 1}}"),
        "",
        [
            ("gear.yaml", "hp: int", "hp: int, size: {type: int, default: 1}"),
            ("beasts/wolf.md", "hp: 6", "hp: 6\nsize: 3"),
        ],
    ),
    "entries": (
        amend("beasts", "{remove: [Wolf], change: {Rat: {hp: 2}}}")
        | {"beasts/bat.md": "---\nhp: 3\n---\n"},
        "",
        [
            ("beasts/wolf.md", "", None),
            ("beasts/rat.md", "hp: 1", "hp: 2"),
            ("beasts/bat.md", None, "---\nhp: 3\n---\n"),
        ],
    ),
    "a page, a card and a snippet": (
        {"lore.md": "# Myth\n\nSee [[save]].\n", "_weapon.md": "Sharp.\n", "_aside.md": "Run.\n"},
        "",
        [
            ("lore.md", None, "# Myth\n\nSee [[save]].\n"),
            ("_weapon.md", None, "Sharp.\n"),
            ("_aside.md", None, "Run.\n"),
        ],
    ),
    "without": (
        {},
        "without: [lore, moods, beasts]",
        [
            ("lore.md", "", None),
            ("beasts/rat.md", "", None),
            ("beasts/wolf.md", "", None),
            ("book.yaml", "lore, ", ""),
            ("gear.yaml", "  moods:", "#"),
            ("gear.yaml", "  beasts:", "#"),
        ],
    ),
}


def edit_by_hand(project, edits):
    copy_sources(project)
    for name, old, new in edits:
        if new is None:
            (project.root / "rules_src/by-hand" / name).unlink()
        elif old is None:
            project.write({name: new}, book="by-hand")
        else:
            project.edit(name, old, new, book="by-hand")
    return as_stored(project.book("by-hand"))


@pytest.mark.parametrize(("files", "settings", "edits"), CASES.values(), ids=CASES)
def test_a_hack_equals_the_sources_edited_by_hand(project, files, settings, edits):
    project.write(PARENT).release("1.0.0")
    expected = edit_by_hand(project, edits)
    write_hack(project, files, settings)
    write_hack(project, files, settings, extends="demo", id="of-draft")
    assert as_stored(project.book("of-draft")) == expected
    project.edit("fight.yaml", "d20", "d12")
    assert as_stored(project.book("hack")) == expected
    project.release("1.0.0", "--book", "hack")
    write_hack(project, extends="hack@1.0.0", id="grandchild")
    assert as_stored(project.book("grandchild")) == expected


def test_amendments_add_up_along_a_chain(project):
    project.write(PARENT)
    expected = edit_by_hand(project, [("weapons.csv", "d8,14\n", "d8,9\nFlail,d12,20\n")])
    first = amend(
        "weapons", "{add: [[Flail, d10, 20], [Pike, d6, 1]], change: {Sword: {price: 9}}}"
    )
    write_hack(project, first, extends="demo")
    second = amend("weapons", "{change: {Flail: {damage: d12}}, remove: [Pike]}")
    write_hack(project, second, extends="hack", id="grandchild")
    assert as_stored(project.book("grandchild")) == expected


def test_a_replaced_table_reads_files_beside_its_own(project):
    project.write(PARENT).release("1.0.0")
    table = "tables: {moods: {roll: d2, source: moods.csv, text: 'See [it](map.svg).'}}"
    files = {"sub/house.yaml": table, "sub/moods.csv": "d2,result\n1,Up\n2,Down\n"}
    write_hack(project, files | {"sub/map.svg": "<svg/>"})
    book = project.book("hack")
    assert [row.cells for row in book.table("moods").rows] == [("Up",), ("Down",)]
    assert book.homes["moods"].path == "gear"
    assert list(book.files) == ["sub/map.svg"]


def test_the_licence_and_credit_of_each_ancestor_are_carried_along(project):
    project.write({"book.yaml": "title: Demo\nlicense: CC BY 4.0\ncredit: By Ann.\n"})
    write_hack(project, settings="license: CC BY 4.0\ncredit: Hacked by Bo.", extends="demo")
    write_hack(project, settings="license: CC BY-SA 4.0", extends="hack", id="grandchild")
    book = project.book("grandchild")
    assert book.credit.parts == ("Hacked by Bo. · By Ann.",)
    assert book.license.parts == ("CC BY-SA 4.0 · CC BY 4.0",)


def test_a_parent_may_link_to_a_hack_of_its_draft(project):
    project.write({"a.md": "# A\n\nTry [[hack:b]].\n", "x.csv": "a\n1\n"})
    project.write({"book.yaml": "title: H\nextends: demo\n", "b.md": "# B\n"}, book="hack")
    assert project.diagnostics() == []
    assert project.book("demo").page_at["a"].prose.parts[-2].target.book == "hack"
    assert project.book("hack").page_at["a"].prose.parts[-2].target.path == "b"


def test_draft_only_files_of_a_hack_and_of_its_parent_stay_out_of_its_release(project):
    only = "---\ndraft_only: true\n---\n"
    project.write(PARENT | {"test.md": only + "Parent's playtest.\n"})
    house = "draft_only: true\nconstants: {target: 11}\n"
    write_hack(project, {"house.yaml": house, "lore.md": only + "New playtest.\n"}, extends="demo")
    assert project.book("hack").definitions["target"].value == 11
    project.release("1.0.0", "--book", "hack")
    frozen = (project.root / "rules_src/hack/_releases").rglob("*.json")
    assert not any("playtest" in path.read_text("utf-8") for path in frozen)
    assert project.json("roll", "target", "--book", "hack", "--at", "1.0.0")["value"] == 15
    assert "Old kings" in (project.root / "rules_src/hack/_releases/1.0.0/book.json").read_text()
