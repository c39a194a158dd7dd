"""`rulepress rename`: what it writes, what it keeps, and when it refuses."""

from pathlib import Path

import pytest

from rulepress.editing.changes import file_changes
from support.everything import write_books
from support.renames import WEAPONS, refusal, rename, sources, text, way_back
from support.workbooks import as_file, workbook_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_name_changes(project, encoding):
    page = "# Cafe\u0301\r\n\r\n🎲 damage <!-- damage -->: {{ weapons['Axe'].NAME }}\n"
    data = WEAPONS.replace("damage: dice}", '"NAME": dice}  # damage').replace("\n", "\r\n")

    def files(name):
        texts = {"a.md": page, "data.yaml": data}
        return {file: each.replace("NAME", name).encode(encoding) for file, each in texts.items()}

    rename(project.write(files("damage")), "weapons.damage", "harm")
    assert {name: sources(project)[f"demo/{name}"] for name in files("")} == files("harm")


def test_a_new_name_gets_the_quotes_that_each_place_needs(project):
    name = 'Bob\'s "axe", big'
    project.data(
        """
        constants:
          plain: {formula: 'weapons["Axe"].damage'}
          double: {formula: "weapons[\\"Axe\\"].damage"}
          single: {formula: 'weapons[''Axe''].damage'}
          listed: {type: list of weapons, value: [Axe, Club]}
        tables:
          weapons: {columns: {name: text, damage: dice}, rows: [[Axe, d8], [Club, d4]]}
          kits: {columns: {name: text, arm: weapons, note: text}, source: kits.csv}
          packs: {columns: {name: text, arm: weapons}, source: packs.json}
        """
    )
    kits = 'name,arm,note\nRaider,Axe,"Does {{ weapons[""Axe""].damage }}"\n'
    project.write({"kits.csv": kits, "packs.json": '[{"name": "Big", "arm": "Axe"}]'})
    rename(project, "weapons#Axe", name)
    rules = project.rules()
    assert {str(each) for each in (rules.plain, rules.double, rules.single)} == {"d8"}
    found = rules.listed[0], rules.kits["Raider"].arm, rules.packs["Big"].arm
    assert [row.name for row in found] == [name] * 3
    assert rules.kits["Raider"].note == "Does d8"


LINKS = (
    "Our [[weapons]], [[Weapons]], [[weapons|gear]], [[weapons#Axe]].\n\n|A|\n|-|\n|[[weapons]]|\n"
)


@pytest.mark.parametrize(
    ("arguments", "links"),
    [
        ("weapons arms", "[[arms|weapons]], [[arms|Weapons]], [[arms|gear]], [[arms#Axe]]."),
        ("weapons arms", "|[[arms\\|weapons]]|"),
        ("weapons arms --reword", "[[arms]], [[arms]], [[arms|gear]], [[arms#Axe]]."),
        ("weapons#Axe Adze", "[[weapons|gear]], [[weapons#Adze|Axe]]."),
        ("weapons#Axe Adze --reword", "[[weapons|gear]], [[weapons#Adze]]."),
    ],
)
def test_links_keep_their_words_unless_asked(project, arguments, links):
    rename(project.data(WEAPONS).write({"a.md": LINKS}), *arguments.split())
    assert links in text(project, "a.md")


def test_a_page_takes_its_yaml_along_and_mends_its_own_paths(tmp_path):
    project = write_books(tmp_path)
    rename(project, "gear/shop", "town/old market/stalls")
    assert "demo/gear/shop.md" not in sources(project)
    assert "![A map](../../map.svg) Back to the [fray](../../fight.md)" in text(
        project, "town/old market/stalls.md"
    )
    assert "source: ../../gear/arms.csv" in text(project, "town/old market/stalls.yaml")
    assert "(town/old%20market/stalls.md#weapons--axe)" in text(project, "fight.md")
    assert "Shop: town/old market/stalls.md" in text(project, "book.yaml")
    rename(project, "fight", "war/melee")
    other = sources(project)["other/index.md"].decode()
    assert "(../demo/war/melee.md)" in other
    assert not project.diagnostics()


def test_an_entry_gets_a_new_heading_and_file_and_keeps_its_old_address(tmp_path):
    project = write_books(tmp_path)
    project.release("1.0", "--book", "demo")
    rename(project, "monsters#Wolf", "Dire Wolf")
    page = text(project, "monsters/dire-wolf.md")
    assert "formerly: Wolf\n" in page and "# Dire Wolf\n" in page
    assert "prey: Dire Wolf" in text(project, "monsters/bear.md")
    assert 'prey: "[[Dire Wolf]]"' in text(project, "monsters/dragon.md")
    assert project.book().page_at["monsters/dire-wolf"].formerly == ("monsters/wolf",)


def test_an_entry_that_its_file_names_is_renamed_either_way(project):
    project.data("tables: {foes: {source: foes/, columns: {name: text}}}")
    project.write({"foes/Wolf.md": "A Wolf howls.\n", "a.md": '{{ foes["Wolf"] }}\n'})
    rename(project, "foes#Wolf", "Warg")
    assert text(project, "foes/Warg.md") == "A Wolf howls.\n"
    rename(project, "foes/Warg", "foes/Dog")
    assert text(project, "a.md") == '{{ foes["Dog"] }}\n'
    assert "is a row of `foes`" in refusal(project, "foes/Dog", "Cat")


def test_the_pages_of_rows_follow_their_table_and_their_row(project):
    project.data(WEAPONS + "    page: _row.md\n")
    project.write({"_row.md": "# {{ row.name }}\n", "a.md": "[An axe](weapons/axe/), [[Axe]].\n"})
    rename(project, "weapons", "arms")
    rename(project, "arms#Axe", "Adze")
    assert text(project, "a.md") == "[An axe](arms/adze/), [[Adze|Axe]].\n"


@pytest.mark.parametrize(
    ("data", "arguments", "written"),
    [
        ("constants: {a: 1}", "a b", "constants: {b: {value: 1, formerly: a}}"),
        ("constants:\n  a: 1  # one", "a b", "  b: {value: 1, formerly: a}  # one"),
        ("constants:\n  a:\n  - 1", "a b", "  b:\n    formerly: a\n    value:\n    - 1"),
        ("terms:\n  a: One, two.", "a b", "  b:\n    formerly: a\n    text: One, two."),
        ("terms:\n  a: |\n    Hi.\n", "a b", "    formerly: a\n    text: |\n      Hi.\n"),
        ("rules:\n  a:\n    result: 1  # !", "a b", "    result: 1  # !\n    formerly: a"),
        ("rules: {a: {result: 1, formerly: z}}", "a b", "{result: 1, formerly: [z, a]}"),
        ("rules: {a: {result: 1, formerly: b}}", "a b", "{result: 1, formerly: a}"),
        ("rules: {r: {outcomes: {a: }}}", "r.a b", "b: {formerly: a}"),
        ("rules: {r: {inputs: {a: int}, result: a}}", "r.a b", "b: {type: int, formerly: a}"),
        ("rules: {r: {gives: {a: 1}}}", "r.a b", "gives: {b: 1}"),
        (WEAPONS, "weapons#Axe Adze", "overrides: {Adze: {formerly: Axe}}"),
        (WEAPONS + "    overrides: {Axe: {damage: d6}}", "weapons#Axe B", "d6, formerly: Axe}}"),
        (WEAPONS.replace("[Axe, d8]", "{name: A, damage: d8}"), "weapons#A B", "d8, formerly: A}"),
        ("terms: {a: Hi.}", "data notes", "formerly: data"),
    ],
)
def test_a_released_name_is_kept_under_formerly(project, data, arguments, written):
    project.data(data).release("1.0")
    rename(project, *arguments.split())
    assert written in b"".join(sources(project).values()).decode()


@pytest.mark.parametrize("name", ["weapons", "weapons#Axe", "weapons.damage", "a", "rest"])
def test_formerly_goes_again_when_the_name_comes_back(project, name):
    terms = "terms:\n  rest: |\n    Sleep.\n\n    Wake.\n"
    project.data(WEAPONS + terms).write({"a.md": b"# A\r\n\r\n[[weapons]], [[weapons#Axe]]\r\n"})
    project.release("1.0")
    before = sources(project)
    rename(project, name, "other")
    assert b"formerly" in b"".join(sources(project).values())
    assert b"\n" not in sources(project).get("demo/other.md", b"").replace(b"\r\n", b"")
    rename(project, *way_back(name, "other"))
    assert sources(project) == before


def test_an_override_still_finds_the_derived_row_that_it_gives_another_name(project):
    derived = """  gilt:
    from: {base: weapons}
    columns: {name: {formula: '"Gilt " + base.name'}}
    overrides: {Gilt Axe: {name: Sunfall}}
"""
    rename(project.data(WEAPONS + derived), "weapons#Axe", "Adze")
    assert project.rules().gilt["Sunfall"].base.name == "Adze"


def test_links_in_cells_follow_their_page_and_their_row(project):
    data = 'tables: {t: {columns: {name: text, see: text}, rows: [["[[a#Rat]]", "[It](a.md)"]]}}'
    project.data(data).write({"a.md": "# A\n\n## Rat\n"})
    rename(project, "data", "deep/data")
    rename(project, "t#Rat", "Vole")
    assert '[["[[a#Rat|Vole]]", "[It](../a.md)"]]' in text(project, "deep/data.yaml")


def test_headers_keep_their_style_and_json_keeps_its_keys(project):
    columns = "{name: text, hit_points: int, cost: {type: int, title: Price}}"
    project.data(
        f"tables:\n  a: {{source: a.csv, columns: {columns}}}\n"
        f"  b: {{source: b.json, columns: {columns}}}\n"
    )
    rows = '[{"name": "Rat", "hitPoints": 2, "cost": 1}]'
    project.write({"a.csv": "Name;Hit Points (max);Price\nRat;2;1\n", "b.json": rows})
    for old, new in ("a.hit_points", "life_force"), ("a.cost", "worth"), ("b.hit_points", "hp"):
        rename(project, old, new)
    assert text(project, "a.csv") == "Name;Life Force (max);Price\nRat;2;1\n"
    assert "hp: {type: int, field: hitPoints}" in text(project, "data.yaml")
    assert text(project, "b.json") == rows


def test_a_workbook_is_never_skipped_in_silence(project):
    book = workbook_of(("Name", "Damage", "Note"), ("Axe", "d8", "[[cleave]] at {{ reach }}"))
    project.write({"arms.xlsx": as_file(book)}).data(
        "constants: {reach: 5}\nterms: {cleave: Chop.}\n"
        "tables: {arms: {source: arms.xlsx, columns: {name: text, damage: dice, note: text}}}"
    )
    assert "arms.xlsx:1" in rename(project, "arms.damage", "harm")
    assert "arms.xlsx:2" in rename(project, "cleave", "hew")
    assert str(project.rules().arms["Axe"].harm) == "d8"
    assert "arms.xlsx:2" in refusal(project, "reach", "range")
    assert "arms.xlsx:2" in refusal(project, "arms#Axe", "Adze")


CAPTURES = """\
constants:
  reach: 5
  big: {formula: "max(1, 2) + sum(x + reach for x in [1])"}
  long: {formula: 'len(arms["Axe"].name)'}
tables:
  arms: {columns: {name: text, low: int, far: {formula: reach}}, rows: [[Axe, 1], [Club, 2]]}
rules:
  jump: {inputs: {legs: int}, result: legs + reach}
  read: {inputs: {which: [low]}, result: 'arms["Axe"][which]'}
  flip: {outcomes: {heads: {when: d2 == 1}, tails: No.}}
  call: {inputs: {side: [heads, tails]}, result: 'side == "heads"'}
  bet: {result: call(flip().outcome)}
  sure: {outcomes: {always: Yes.}}
  said: {result: text(sure().outcome) + "!", examples: [{expect: always!}]}
"""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("reach big", "there is a `big` already"),
        ("reach reach", "has that name already"),
        ("reach 2d6", "looks like dice"),
        ("reach legs", "this would mean `jump.legs`, and no longer `reach`"),
        ("reach x", "this would no longer mean `reach`"),
        ("arms.low reach", "through a word that a rename cannot follow"),
        ("arms.name reach", "this would"),
        ("jump max", "this would be at fault"),
        ("arms#Axe Club", "there is a `arms#Club` already"),
        ("arms#Axe Hatchet", "`long` would not say what it says now"),
        ("flip.heads face", "through a word that a rename cannot follow"),
        ("sure.always ever", "this would fail"),
        ("a data", "there is a page `data` already"),
        ("a ../other/a", "no page can be called"),
        ("a _secret", "no page can be called"),
    ],
)
def test_a_clash_or_a_changed_meaning_changes_nothing(project, arguments, message):
    project.data(CAPTURES).write({"a.md": "# A\n"})
    assert message in refusal(project, *arguments.split())


def test_a_name_may_not_take_over_a_link(project):
    project.data("terms: {rest: Sleep.}").write({"camp.md": "# Camp\n", "a.md": "[[camp]]\n"})
    assert "this would mean `camp`" in refusal(project, "rest", "camp")


def test_errors_stop_a_rename_but_dead_links_do_not(project):
    project.data("constants: {a: 1}").write({"b.md": "[[nowhere]] {{ a }}\n"})
    rename(project, "a", "c")
    assert "may hide some uses" in refusal(project.write({"b.md": "{{ c + }}\n"}), "c", "d")


def test_a_dry_run_writes_nothing(project):
    before = sources(project.data(WEAPONS))
    answer = project.json("rename", "data", "gear", "--dry-run")
    assert answer["files"] == [
        {"file": "rules_src/demo/data.yaml", "lines": [], "moved_to": "rules_src/demo/gear.yaml"}
    ]
    assert sources(project) == before


def test_a_failed_write_undoes_the_others(project, monkeypatch):
    project.write({"a.md": "[[camp]]\n", "camp.md": "# Camp\n", "camp.yaml": "terms: {x: Hi.}"})
    move = file_changes.retry_while_open

    def failing(change, *paths):
        if paths[0] == Path(project.root, "rules_src/demo/camp.yaml"):
            raise OSError(28, "No space left on device")
        move(change, *paths)

    monkeypatch.setattr(file_changes, "retry_while_open", failing)
    assert "No space left" in refusal(project, "camp", "travel/rest")
    assert not (project.root / "rules_src/demo/travel").exists()
