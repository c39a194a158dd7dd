import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.scratch import Scratch
from support.varied import export, write_varied

HERE = Path(__file__).parent
CLI = "@foundryvtt/foundryvtt-cli"


def documents(folder):
    found = (json.loads(path.read_bytes()) for path in folder.glob("*.json"))
    return {each["_key"]: each for each in found}


def named(module, pack):
    return {each["name"]: each for each in documents(module / "src" / pack).values()}


def results(table):
    return [(*each["range"], each["name"]) for each in table["results"]]


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    project = write_varied(Scratch(tmp_path_factory.mktemp("varied")))
    return project.root / "demo", export(project, "foundry", project.root / "demo")


@pytest.fixture
def foundry_cli():
    if not (shutil.which("node") and (HERE / "node_modules").is_dir()):
        reason = "foundryvtt-cli is missing: install Node.js with npm, and `make test` fetches it"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    def run(function, source, target):
        script = f"(await import('{CLI}')).{function}(...process.argv.slice(1))"
        command = ["node", "--input-type=module", "-e", script, source, target]
        subprocess.run(command, cwd=HERE, check=True)
        return target

    return run


@pytest.mark.parametrize(("pack", "count"), [("tables", 11), ("journal", 5)])
def test_packs_go_through_foundrys_tool_and_back(varied, foundry_cli, tmp_path, pack, count):
    module = shutil.copytree(varied[0], tmp_path / "demo")
    written = documents(module / "src" / pack)
    assert len(written) == count
    assert documents(foundry_cli("extractPack", module / "packs" / pack, tmp_path / "a")) == written
    repacked = foundry_cli("compilePack", module / "src" / pack, tmp_path / "repacked")
    assert documents(foundry_cli("extractPack", repacked, tmp_path / "b")) == written


def test_an_export_replaces_packs_that_have_been_opened(project, foundry_cli, tmp_path):
    module = project.put({"demo/notes.txt": ""}).root / "demo"
    for id in ("old", "new"):
        export(project.data(f"tables: {{{id}: {{roll: d2, rows: [a, b]}}}}"), "foundry", module)
        found = documents(foundry_cli("extractPack", module / "packs/tables", tmp_path / id))
    assert [each["name"] for each in found.values()] == list(named(module, "tables")) == ["New"]
    assert (module / "notes.txt").exists()


def test_every_row_is_a_result_for_each_of_its_ranges(varied):
    tables = named(varied[0], "tables")
    expected = {
        "Weather": [(1, 1, "Rain"), (8, 8, "Rain"), (2, 6, "d6 days of snow"), (7, 7, "Fog & 1<2")],
        "Town": [(-999, 7, "Elders"), (8, 999, "Nobles")],
        "Reach (near)": [(1, 4, "Dog")],
        "Reach (far)": [(1, 2, "Dog"), (3, 6, "Wolf")],
        "Foes (Level 4+)": [(1, 3, "Ogre"), (4, 4, "Wyrm")],
        "Best": [(1, 3, "Common"), (4, 4, "Rare")],
    }
    assert {name: results(tables[name]) for name in expected} == expected
    assert (tables["Town"]["formula"], tables["Best"]["formula"]) == ("1d6+1", "1d4")


def test_cells_roll_their_dice_and_their_tables(varied):
    tables = named(varied[0], "tables")
    weather = f"Compendium.demo.tables.RollTable.{tables['Weather']['_id']}"
    nested, mixed, _ = tables["Omens"]["results"]
    assert (nested["type"], nested["documentUuid"]) == ("document", weather)
    assert f"@UUID[{weather}]{{Weather}} or [[2d4]]" in mixed["description"]
    assert "<b>Fog</b> &amp; 1&lt;2" in tables["Weather"]["results"][3]["description"]


@pytest.mark.parametrize(
    ("roll", "formula"),
    [
        ("d66", "1d6*10+1d6"),
        ("2 * d666", "2*(1d6*100+1d6*10+1d6)"),
        ("d6!", "1d6x"),
        ("d%", "1d100"),
        ("4dF", "4dF"),
        ("4d6r1kh3", "4d6r1kh3"),
        ("d8 - (d4 - 1)", "1d8-(1d4-1)"),
        ("max(d6, d8) // 2", "floor(max(1d6, 1d8)/2)"),
        ("(two)d6", "2d6"),
    ],
)
def test_dice_are_in_foundrys_notation(project, tmp_path, roll, formula):
    project.data(f"constants: {{two: 2}}\ntables: {{t: {{roll: '{roll}', rows: {{-9+: a}}}}}}")
    assert export(project, "foundry", tmp_path / "demo") == []
    assert named(tmp_path / "demo", "tables")["T"]["formula"] == formula


def test_links_lead_to_documents_and_other_words_stay_words(varied):
    module, _ = varied
    entries = named(module, "journal")
    camp, (page,) = entries["Camp"], entries["Demo"]["pages"]
    uuid = f"Compendium.demo.journal.JournalEntry.{camp['_id']}"
    uuid += f".JournalEntryPage.{camp['pages'][0]['_id']}"
    html = page["text"]["content"]
    assert f"@UUID[{uuid}#food-sleep]{{the meals ｛hot｝}}" in html
    assert '<h2 id="food-sleep">' in camp["pages"][0]["text"]["content"]
    assert "[[" not in html
    assert (module / re.search('src="modules/demo/(.*?)"', html)[1]).is_file()


def test_what_foundry_cannot_express_is_warned_of(varied):
    assert sorted(varied[1]) == [
        "Foundry cannot say the roll of `best`, so it gets one die with the same odds",
        "Foundry will not roll again by itself on `twice`",
        "Foundry will show, and not roll, `weather()` in `omens`",
        "a Foundry table takes no inputs, so `town` is rolled with {size: 1}",
    ]


def test_ids_are_the_same_in_the_next_release(project, tmp_path):
    project.data("tables: {omens: {roll: d2, rows: [Crow, Owl]}}").release("1.0")
    project.data("tables: {a: {roll: d2, rows: [b, c]}, omens: {roll: d2, rows: [Rook, Owl]}}")
    export(project, "foundry", tmp_path / "old", "--at", "1.0")
    export(project, "foundry", tmp_path / "new")
    old, new = (named(tmp_path / each, "tables")["Omens"] for each in ("old", "new"))
    assert [each["_key"] for each in old["results"]] == [each["_key"] for each in new["results"]]
    assert json.loads((tmp_path / "old/module.json").read_bytes())["version"] == "1.0"


def test_another_module_is_never_replaced(project, tmp_path):
    (tmp_path / "module.json").write_text("{}")
    assert project.run("export", "foundry", "--out", str(tmp_path)).exit_code == 1
    assert (tmp_path / "module.json").read_text() == "{}"


@pytest.mark.parametrize(
    ("out", "is_warned"), [("my-game", False), ("any.zip", False), ("My Game", True), ("out", True)]
)
def test_a_folder_that_foundry_would_not_load_is_warned_of(project, tmp_path, out, is_warned):
    project.write({"book.yaml": "title: Mine"}, book="My Game")
    warning = "Foundry loads this module only from a folder named `my-game`"
    assert export(project, "foundry", tmp_path / out, "--book", "My Game") == [warning] * is_warned


@pytest.mark.parametrize(
    ("dice", "rolled"),
    [
        ("999d6", "999d6"),
        ("2 * 1000d6", "2*(1d6+999d6)"),
        ("2000d6", "2d6+999d6+999d6"),
        ("1000d6kh3", None),
    ],
)
def test_no_term_has_more_than_999_dice(project, tmp_path, dice, rolled):
    project.data(f"tables: {{loot: {{roll: d2, rows: ['{{{{ {dice} }}}} gold', b]}}}}")
    warnings = export(project, "foundry", tmp_path / "demo")
    (table,) = named(tmp_path / "demo", "tables").values()
    formulas = re.findall(r"\[\[(?:/r )?(.*?)\]\]", table["results"][0]["description"])
    assert (formulas, len(warnings)) == (([rolled], 0) if rolled else ([], 1))
