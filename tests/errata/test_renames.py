"""`formerly`, and the hint where it seems to be missing."""

import pytest

from support.marked import assert_faults

BEFORE = {
    "camp.md": "# Camp\n\nSleep, then eat what you carry.",
    "index.md": "[[camp]], [[save|resist]], [[gear#Rope|line]] and [tent](camp.md).",
    "data.yaml": """
        constants: {target: 15}
        tables: {gear: {columns: {name: text, cost: int}, rows: [[Rope, 7]]}}
        rules:
          save: {inputs: {tool: gear}, result: d20 + tool.cost > target}
        """,
}
AFTER = """
    constants: {goal: {value: 15, formerly: target}}
    tables:
      kit:
        formerly: gear
        columns: {name: text, cost: int}
        rows: [[Cord, 7]]
        overrides: {Cord: {formerly: Rope}}
    rules:
      resist: {formerly: [luck, save], inputs: {tool: kit}, result: d20 + tool.cost > goal}
    """


@pytest.fixture
def renamed(project):
    project.write(BEFORE).release("1.0")
    (project.root / "rules_src/demo/camp.md").unlink()
    return project.data(AFTER).write({"rest.md": f"---\nformerly: camp\n---\n{BEFORE['camp.md']}"})


def test_a_rename_is_one_change_and_marks_nothing_that_uses_it(renamed):
    found = renamed.json("diff", "1.0")
    assert [(each["kind"], each["old"], each["new"]) for each in found.pop("changes")] == [
        ("renamed", "target", "goal"),
        ("renamed", "gear", "kit"),
        ("renamed", "Rope", "Cord"),
        ("renamed", "save", "resist"),
        ("renamed", "camp", "rest"),
    ]
    assert found == {}


def test_old_links_and_compiled_names_still_work(renamed):
    assert renamed.json("release", "patch")["diagnostics"] == []
    rules = renamed.rules()
    assert rules.save("Rope", rng=rules.Rolls([9])) is True
    assert (rules.target, rules.gear["Rope"].name, rules.GearRow) == (15, "Cord", rules.KitRow)


def test_a_rename_is_followed_after_formerly_is_dropped(project):
    project.data("constants: {a: 1}").release("1.0")
    project.data("constants: {b: {value: 1, formerly: a}}").release("2.0")
    project.data("constants: {c: {value: 1, formerly: b}}")
    (change,) = project.json("diff", "1.0")["changes"]
    assert (change["kind"], change["old"], change["new"]) == ("renamed", "a", "c")


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [("save:", "resist:", "`formerly: save`"), ("Rope", "Cord", "{Cord: {formerly: Rope}}")],
)
def test_a_likely_rename_gets_a_hint(project, old, new, hint):
    project.data(BEFORE["data.yaml"]).release("1.0")
    project.edit("data.yaml", old, new)
    assert hint in project.run("diff", "1.0").stdout
    (warning,) = project.json("release", "major")["diagnostics"]
    assert (warning["code"], warning["file"]) == ("likely-rename", "rules_src/demo/data.yaml")


def test_a_moved_page_gets_a_hint(project):
    project.write({"camp.md": BEFORE["camp.md"]}).release("1.0")
    (project.root / "rules_src/demo/camp.md").rename(project.root / "rules_src/demo/rest.md")
    assert "`formerly: camp`" in project.run("diff", "1.0").stdout


@pytest.mark.parametrize(
    "files",
    [
        "constants: {a: 1, b: {value: 2, formerly: «repeated-id: still in use»a}}",
        "terms: {a: {formerly: z}, b: {formerly: «repeated-id»z}}",
        "terms: {a: {formerly: «bad-id»old name}}",
        "tables: {t: {columns: {name: text}, rows: [A, {name: B, formerly: «repeated-id»A}]}}",
        {"a.md": "A.", "b.md": "---\nformerly: «repeated-id»a.md\n---\nB."},
    ],
)
def test_a_former_name_must_be_free(project, files):
    assert_faults(project, files)


def test_a_derived_row_keeps_the_old_name_of_the_row_that_it_is_named_after(project):
    project.data("""
        tables:
          beasts: {columns: {name: text}, rows: [Mule, Camel]}
          stock:
            from: {beast: beasts}
            columns: {name: {type: text, formula: '"Old " + beast.name'}}
        """).write({"index.md": "[[stock#Old Mule]]"}).release("1.0")
    project.edit("data.yaml", "[Mule,", "[{name: Donkey, formerly: Mule},")
    assert project.json("release", "minor")["diagnostics"] == []
    assert project.rules().stock["Old Mule"].name == "Old Donkey"
