"""No table is lost because its file would have a name that import uses for something else."""

import json

import pytest

OMENS = "| d2 | Omen |\n|-|-|\n| 1 | Rain |\n| 2 | Fog |\n"
GEAR = "| Item | Cost |\n|-|-|\n| Axe | 1 gp |\n| Oil | 3 cp |\n"


def foes(folder):
    return {f"{folder}/{hp}.md": f"# Foe {hp}\n\n**HP** {hp}\n\n**Bite** d6\n" for hp in "1234"}


@pytest.mark.parametrize("folder", ["book", "Units"])
def test_entries_in_a_folder_named_like_a_file_of_settings(bring, folder):
    assert bring(foes(folder) | {"gear.md": f"# Gear\n\n{GEAR}"}) == []
    assert bring.roll(f'{folder.lower()}["Foe 3"].hp') == 3
    assert bring.roll('gear["Axe"].cost == money("100 cp")') is True


def test_a_page_named_book_keeps_its_tables(bring):
    assert bring({"a.md": "See [[book]].", "book.md": f"# Omens\n\n{OMENS}"}) == []
    assert bring.names() == ["a.md", "book page.md", "book page.yaml", "book.yaml"]
    assert bring.roll("omens().omen", "2") == "Fog"


def test_a_chapter_named_units_keeps_its_tables(bring):
    long = f"# War\n\n## Units\n\n**Omens**\n\n{OMENS}\n## Gear\n\n{GEAR}" + "\nMarch.\n" * 100
    assert bring({"war.md": long}, "war.md") == []
    assert bring.roll("omens().omen", "2") == "Fog"


def test_a_json_file_and_a_folder_of_one_name_both_keep_their_rows(bring):
    bosses = json.dumps([{"name": "Ogre", "hp": 30}, {"name": "Wyrm", "hp": 90}])
    assert bring(foes("foes") | {"foes.json": bosses}) == []
    assert bring.roll('foes["Ogre"].hp + foes_table["Foe 3"].hp') == 33


def test_converting_a_page_named_book_leaves_book_yaml_alone(project):
    project.write({"book.md": f"# Omens\n\n{OMENS}"})
    settings = project.root / "rules_src/demo/book.yaml"
    before = settings.read_text()
    assert project.run("convert", "book").exit_code == 0
    assert settings.read_text() == before
    assert project.json("roll", "omens().omen", "--rolls=2")["value"] == "Fog"
