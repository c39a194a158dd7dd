"""The commands that rewrite sources keep to a hack's own files."""

import pytest

from rulepress.project.run import Run
from rulepress.project.workspace import Workspace
from support.hacks import write_hack

GRID = "| d2 | Omen |\n|---|---|\n| 1 | Crow |\n| 2 | Dove |\n"
PARENT = {
    "deep/saves.md": f"# Saves\n\nBeat {{{{ target }}}}.\n\n![[_aside]]\n\n{GRID}",
    "_aside.md": "Luck helps.\n",
    "data.yaml": "constants: {target: 15, reach: 5}",
}


@pytest.fixture
def hack(project):
    project.write(PARENT).run("translate", "de")
    for old, new in {"Luck helps.": "Glück hilft.", "Saves": "Würfe"}.items():
        project.edit("_translations/de.po", f'"{old}"\nmsgstr "', f'"{old}"\nmsgstr "{new}')
    project.release("1.0.0")
    return write_hack(project, {"house.yaml": "constants: {target: 12}"})


def test_links_suggests_an_inherited_page(hack):
    hack.write({"a.md": "# A\n\nSee [[savse]].\n"}, book="hack")
    assert "saves]]" in hack.run("links", "--book", "hack").output


def test_convert_takes_the_hacks_own_tables_alone(hack):
    hack.write({"omens.md": f"# Omens\n\n{GRID}"}, book="hack")
    assert hack.run("convert", ".", "--book", "hack").exit_code == 0
    assert [hack.book("hack").homes[each.id].path for each in hack.book("hack").tables] == ["omens"]
    assert "inherits `deep`" in hack.run("convert", "deep", "--book", "hack").output


@pytest.mark.parametrize("pin", ["demo@1.0.0", "demo"])
def test_translate_starts_from_the_parents_words_and_keeps_the_hacks_own(hack, pin):
    write_hack(hack, extends=pin).run("translate", "de", "--book", "hack")
    hack.edit("_translations/de.po", "Würfe", "Proben", book="hack")
    assert hack.run("translate", "de", "--book", "hack").exit_code == 0
    text = (hack.root / "rules_src/hack/_translations/de.po").read_text("utf-8")
    assert ("Glück hilft." in text, "Proben" in text, "Würfe" in text) == (True, True, False)


def test_a_workspace_follows_the_pin_and_a_parents_draft(hack):
    workspace = Workspace(hack.root)

    def values():
        definitions = workspace.project(Run()).edition("hack").book.definitions
        return definitions["target"].value, definitions["reach"].value

    assert values() == (12, 5)
    hack.edit("data.yaml", "reach: 5", "reach: 66")
    hack.release("2.0.0", "--book", "demo")
    assert values() == (12, 5)
    hack.edit("book.yaml", "@1.0.0", "@2.0.0", book="hack")
    assert values() == (12, 66)
    hack.edit("book.yaml", "@2.0.0", "", book="hack")
    assert values() == (12, 66)
    hack.edit("data.yaml", "reach: 66", "reach: 777")
    assert values() == (12, 777)
