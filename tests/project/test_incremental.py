"""After any edit, a workspace finds what a cold check does, with little work and no leak."""

import gc
import random
import shutil
import time
from pathlib import Path

import pytest

from rulepress.frontend.resolve.prose import Drafter
from rulepress.frontend.source.files import DecodedFile
from rulepress.project.driver import Project
from rulepress.project.run import Run
from rulepress.project.workspace import Workspace
from rulepress.util.cache import Cache
from rulepress.util.memo_file import lasting_memo
from support.edits import Editor, findings

BOOK = Path("rules_src/demo")

BESTIARY = {
    "book.yaml": "title: Demo\nnav: [camp, beasts]\n",
    "beasts.yaml": """
        units: {money: {cp: 1, gp: 100}}
        patterns:
          average:
            match: "{printed} ({dice})"
            inputs: {printed: int, dice: dice}
            always: [printed + slack == floor(mean(dice))]
        records:
          attack:
            fields:
              name: text
              with: {type: gear, default: Axe}
              damage: {type: dice, roll: damage + reach}
              label: {formula: '"3 (" + text(damage) + ")"'}
        tables:
          beasts:
            source: beasts/
            card: _beast.md
            autolink: true
            columns:
              name: text
              hp: int
              dice: dice
              fears: optional beasts
              lair: optional lairs
              attacks: {type: list of attack, default: []}
              worth: {formula: hp * reach}
              about: {type: optional text, field: $body}
        """,
    "_beast.md": """
        {{ row.hp }} ({{ row.dice }}){% if row.hp > reach %}, tough{% endif %} ![[_note]]
        {% for each in row.attacks %}{{ each.name }} {{ each.with.cost }}{% endfor %}
        {% if row.lair is not none %}{{ row.lair.notes }}{% endif %}
        """,
    "_note.md": "See [[camp#Rest]] in {{ reach }} days.\n",
    "beasts/wolf.md": """
        ---
        hp: 7
        dice: 2d6
        fears: Bear
        attacks: [{name: Bite, damage: d6}]
        ---
        # Wolf

        It shuns a bear, and has {{ row.hp }} hit points.
        """,
    "beasts/bear.md": "---\nhp: 9\ndice: 2d8\nlair: Cave\n---\nIt deals 4 (1d8) near [[Wolf]].\n",
    "beasts/rat.md": "---\nhp: 2\ndice: 1d6\n---\n",
    "rules.yaml": """
        constants:
          reach: 5
          slack: 0
          far: {formula: twice(reach)}
        rules:
          twice:
            inputs: {n: int}
            result: n * 2 + slack
            examples: [{given: {n: 2}, expect: 4}]
          burst: {max_depth: 3, result: "1 + burst() if d6 == 6 else 0"}
        terms:
          cover: {text: "Hides from [[beasts]] for {{ far }} feet.", autolink: true}
        """,
    "places.yaml": """
        tables:
          lairs:
            columns: {name: text, owner: beasts, notes: text}
            rows:
              - [Cave, Bear, "Dark, as [[camp]] says"]
              - [Den, Wolf, "Small: 3 (1d6)"]
          gear:
            source: gear.csv
            page: _gear.md
            columns: {name: text, cost: money, notes: optional text}
            overrides: {Rope: {cost: 3 cp}}
          gilded:
            from: {base: gear}
            columns: {name: {formula: base.name}, cost: {formula: base.cost * far}}
          weather:
            roll: d4
            rows: {1-2: "Rain for {{ d6 }} hours", 3-4: "Sun, and [[Rat]]"}
        """,
    "gear.csv": "name,cost,notes\nAxe,2 gp,Cuts {{ reach }} logs\nRope,1 cp,\n",
    "_gear.md": "# {{ row.name }}\n\nIt costs {{ row.cost }}. {{ row.notes }}\n",
    "camp.md": """
        # Camp

        A wolf in cover has {{ beasts["Wolf"].hp }} hit points, and {{ mean(twice(d4)) }} lives.

        ## Rest

        ![[weather]] ![[lairs#Den]] ![[gear where cost > 5]] ![[_note]] [map](map.txt)
        """,
    "road.md": "![[camp#Rest]]\n\n[[gear#Axe]], [[other:town#Inn]] {{ far }} <!-- [[camp]] -->\n",
    "_translations/de.po": 'msgid ""\nmsgstr ""\n\nmsgid "Rest"\nmsgstr "Rast"\n',
    "map.txt": "North\n",
}
TOWN = {"book.yaml": "title: Other\n", "town.md": "# Town\n\n## Inn\n\n[[demo:beasts#Wolf]]\n"}


@pytest.fixture
def bestiary(project):
    return project.write(BESTIARY).write(TOWN, book="other")


def write_hack(project, parent="demo@1.0.0"):
    """Add a hack and a supplement of the bestiary, as it stands or as it is released."""
    if "@" in parent:
        project.write({"road.md": "![[camp#Rest]]\n"}).release("1.0.0", "--book", "demo")
    hack = {
        "book.yaml": f"title: Hack\nextends: {parent}\nwithout: [road]\n",
        "changes.yaml": """
            constants: {reach: 6}
            tables:
              gear: {amend: {change: {Axe: {cost: 3 gp}}, add: [[Net, 4 cp, Holds a wolf]]}}
            """,
        "beasts/bear.md": "---\nhp: 11\ndice: 2d10\n---\nIt fears [[Rat]] at [[camp#Rest]].\n",
        "_note.md": "Only {{ far }} days.\n",
    }
    annex = {
        "book.yaml": f"title: Annex\nuses: [{parent}]\n",
        "index.md": '{{ demo.beasts["Wolf"].hp + demo.far }} ![[demo:lairs#Den]] [[demo:camp]]\n',
    }
    return project.write(hack, book="hack").write(annex, book="annex")


def assert_as_cold(root, seed, edits):
    editor, is_broken = Editor(root, random.Random(seed)), False
    assert not any(each.startswith("error") for each in findings(editor.warm())["diagnostics"])
    for number in range(edits):
        changes, cold = editor.edit(is_broken), editor.cold()
        assert findings(editor.warm()) == findings(cold), (number, changes)
        is_broken = bool(cold.run.report.failures)


def test_random_edits_give_what_a_cold_check_does(bestiary):
    assert_as_cold(bestiary.root, seed=0, edits=25)


@pytest.mark.parametrize("parent", ["demo@1.0.0", "demo"])
def test_so_they_do_with_a_hack_and_a_supplement(bestiary, parent):
    assert_as_cold(write_hack(bestiary, parent).root, seed=1, edits=6)


def test_a_new_file_of_a_hack_stands_for_the_card_that_it_inherits(project):
    project.data("tables: {gear: {card: _card.md, columns: {name: text}, rows: [Axe]}}")
    project.write({"_card.md": "Old"}).write({"book.yaml": "title: H\nextends: demo"}, book="hack")
    workspace = Workspace(project.root)
    workspace.check()
    workspace.edit(Path("rules_src/hack/_card.md"), "New")
    assert workspace.check().book_so_far("hack").table("gear").rows[0].card.parts == ("New",)


def lasting_check(root):
    """What a check finds with the memo in the cache, and whether it had most of its work to do."""
    with lasting_memo(Cache(root / "build/cache"), root / "rules_src") as memo:
        return findings(Project(root, Run(), memo=memo)), memo.share_of_new > 0.5


def test_the_memo_lasts_from_one_build_to_the_next(bestiary):
    root = write_hack(bestiary).root
    assert lasting_check(root)[1]
    bestiary.edit("beasts/wolf.md", "hp: 7", "hp: 8")
    bestiary.edit("changes.yaml", "3 gp", "4 gp", book="hack")
    assert lasting_check(root) == (findings(Project(root, Run())), False)


def test_a_memo_that_came_with_a_copy_of_the_project_is_not_read(project, tmp_path_factory):
    lasting_check(root := project.write({"camp.md": "# Camp\n"}).root)
    shutil.copytree(root, copy := tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)
    (root / "rules_src").rename(copy / "old")
    (copy / "rules_src").rename(root / "rules_src")
    assert lasting_check(root)[1]


def test_an_edit_to_an_entry_drafts_only_that_entry(project, monkeypatch):
    project.data(
        "tables: {beasts: {source: beasts/, card: _card.md, columns: {name: text, hp: int}}}"
    )
    project.write({f"beasts/{n}.md": f"---\nhp: {n}\n---\nBeast {n}\n" for n in range(3)})
    workspace = Workspace(project.write({"_card.md": "{{ row.hp + 1 }}"}).root)
    before = workspace.check().book_so_far("demo")
    drafted, draft, printed = [], Drafter.draft, Drafter.printed
    monkeypatch.setattr(Drafter, "draft", lambda s, t, **k: drafted.append(t) or draft(s, t, **k))
    monkeypatch.setattr(Drafter, "printed", lambda s, f: drafted.append(s.case) or printed(s, f))
    workspace.edit(BOOK / "beasts/1.md", "---\nhp: 8\n---\nBeast one\n")
    after = workspace.check().book_so_far("demo")
    assert sorted(drafted) == [" for 1", "Beast one\n"]
    assert [a.path for a, b in zip(after.pages, before.pages, strict=True) if a is not b] == [
        "beasts/1"
    ]


@pytest.mark.parametrize("later", [0, 10**10])
def test_a_change_on_disk_that_keeps_the_size_is_noticed(project, monkeypatch, later):
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() + later)  # when stamps are trusted
    workspace = Workspace(project.write({"camp.md": "{{ 1 }}\n"}).root)
    assert not list(workspace.check().run.report)
    project.edit("camp.md", "1", "x")
    assert [each.code for each in workspace.check().run.report] == ["unknown-name"]


def test_memory_does_not_grow_with_the_number_of_edits(project):
    workspace = Workspace(project.root)

    def files_held_after(edits):
        for n in edits:
            with workspace.trying({BOOK / f"leak{n}.yaml": f"constants: {{c{n}: {n}}}"}):
                workspace.check()
        gc.collect()
        return sum(type(e) is DecodedFile and "leak" in e.name for e in gc.get_objects())

    assert 0 < files_held_after(range(33)) >= files_held_after(range(33, 65))


def test_a_saved_memo_counts_the_rows_that_it_leaves_out(project):
    project.write({f"page-{n}.md": f"Page {n}\n" for n in range(5)})
    rows = "".join(f"      - Row {n}\n" for n in range(200))
    root = project.data(f"tables:\n  long:\n    roll: d200\n    rows:\n{rows}").root
    with lasting_memo(Cache(root / "build/cache"), root / "rules_src") as memo:
        Project(root, Run(), memo=memo).check()
        assert len(memo.results) < 200
    project.edit("data.yaml", "Row 199", "The last")
    assert lasting_check(root) == (findings(Project(root, Run())), True)
