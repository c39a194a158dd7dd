import pytest
from lsprotocol import types

from support.editor import Editor
from support.scratch import Scratch

FILES = {
    "gear.yaml": """
        constants:
          purse: {value: 1200, unit: gp}
          bite: {type: dice, value: d4+1}
        records:
          attack:
            fields: {name: text, harm: dice, kind: [melee, ranged]}
        tables:
          weapons:
            columns:
              name: text
              damage: dice
              size: [light, heavy]
              price: {type: int, unit: gp}
              resale: {formula: price // 2}
            rows:
              - [Axe, 2d6, heavy, 10]
              - [🗡 Dagger, d4, light, 3]
              - ["Bow, long", d8, heavy, 40]
          weather:
            roll: d6
            rows: {1-4: Sun, 5: Rain, 6: Snow}
          guards:
            columns: {name: text, weapon: weapons, rank: [low, "high, very"]}
            source: guards.csv
          beasts:
            source: beasts/
            card: _beast.md
            columns: {name: text, hp: int, kind: [tame, wild], attacks: list of attack}
        rules:
          strike:
            inputs: {weapon: weapons, stance: {type: [bold, wary], default: wary}}
            let:
              blow: weapon.damage
              bonus: 1 if stance == "bold" else 0
            result: blow + bonus
          morale:
            by: 2d6
            outcomes:
              stands: {range: 7+}
              flees: {range: 6 or less, text: They run.}
        terms:
          cover: A wall or a **tree**.
        """,
    "guards.csv": "Name,Weapon,Rank\nOlaf,Axe,low\n",
    "_beast.md": "{{ row.hp }} HP\n",
    "beasts/Wolf.md": """
        ---
        hp: 7
        kind: wild
        attacks: [[Bite, d6, melee]]
        ---
        # Wolf

        It howls.
        """,
    "travel/Making camp.md": """
        # Making Camp

        Rest.

        ## Food

        Eat.

        ## Fire {#flame}

        ## Food
        """,
    "index.md": "# Rules\n",
}

# A server whose checks print, leave a mark in the file `checks`, and wait while `wait` exists.
SLOW = """
import os, sys, time
from rulepress.cli import main
from rulepress.project.workspace import Workspace

def slow(self, run, check=Workspace.check):
    print("noise", flush=True)
    os.write(1, b"Content-Length: 5\\r\\n\\r\\nnoise")
    with open(self.root / "checks", "a") as marks:
        marks.write("x")
    while (self.root / "wait").exists():
        time.sleep(0.01)
    return check(self, run)

os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
Workspace.check, sys.argv[1:] = slow, ["lsp"]
main()
"""


@pytest.fixture(scope="session")
def plain_editor():
    """An editor with no capabilities, but that it counts in UTF-8. Its server is the slow one."""
    general = types.GeneralClientCapabilities(position_encodings=["utf-8"])
    editor = Editor(types.ClientCapabilities(general=general), command=("-c", SLOW))
    yield editor
    assert editor.quit() == 0


@pytest.fixture(scope="session")
def one_editor():
    editor = Editor()
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(one_editor):
    """All tests share one server, which finds each one's project by the files that it opens."""
    yield one_editor
    for path in list(one_editor.texts):
        one_editor.close(path)
    unexpected, one_editor.client.messages = one_editor.client.messages, []
    assert unexpected == []


@pytest.fixture
def project(tmp_path):
    return Scratch(tmp_path / "my games #1 é")


@pytest.fixture
def book(project):
    return project.root / "rules_src/demo"


@pytest.fixture(scope="session")
def armoury(tmp_path_factory, one_editor):
    """The folder of a book with something of each kind. Tests change only its buffers."""
    project = Scratch(tmp_path_factory.mktemp("lsp") / "my games #2 é").write(FILES)
    project.write({"book.yaml": "title: Core", "saves.md": "# Saves\n## Luck\n"}, book="core")
    assert project.diagnostics() == []
    one_editor.change_folders(added=[project.root])  # which keeps it checked between tests
    return project.root / "rules_src/demo"
