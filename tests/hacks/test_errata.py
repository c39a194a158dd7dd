"""Raising the pin takes the parent's errata, and `check` tells of those that the hack overrides."""

import pytest

from support.hacks import write_hack

PARENT = {
    "lore.md": "# Lore\n\nOld kings beat {{ target }}.\n",
    "sea.md": "# Sea\n\nSalt.\n",
    "data.yaml": """
        constants: {target: {value: 15, title: Target}, reach: 5, luck: 1}
        tables:
          weapons:
            columns: {name: text, damage: dice, price: int}
            rows: [[Dagger, d4, 2], [Sword, d8, 14], [Axe, d6, 5]]
          moods: {columns: {name: text}, rows: [Grim, Wry]}
        rules: {save: {result: d20 > target}}
    """,
}
HACK = {
    "lore.md": "# Lore\n\nNew queens beat {{ target }}.\n",
    "house.yaml": """
        constants: {target: 12, grit: 3}
        tables:
          weapons: {amend: {change: {Sword: {damage: d6}}, remove: [Dagger]}}
          moods: {columns: {name: text}, rows: [Grim, Glad]}
        rules: {save: {result: d12 > target}}
    """,
}


def warnings(project):
    found = project.diagnostics()
    assert {(each.severity, each.code) for each in found} <= {("warning", "overridden-erratum")}
    return {each.span.text or each.span.file.name: each.message for each in found}


def raise_pin(project, edits, is_released=True):
    project.write(PARENT).release("1.0.0")
    write_hack(project, HACK, "without: [sea, luck]")
    if is_released:
        project.release("1.0.0", "--book", "hack")
    for edit in edits:
        project.edit(*edit)
    project.release("2.0.0", "--book", "demo")
    assert warnings(project) == {}
    project.edit("book.yaml", "1.0.0", "2.0.0", book="hack")


@pytest.mark.parametrize("is_released", [True, False])
def test_each_overridden_erratum_is_told_at_the_hacks_own_change(project, is_released):
    edits = [
        ("data.yaml", "value: 15", "value: 16"),
        ("data.yaml", "Sword, d8", "Sword, d10"),
        ("data.yaml", "Wry]", "Wry, Calm]"),
        ("data.yaml", "d20 >", "d20 >="),
        ("data.yaml", "luck: 1", "luck: 1, grit: 9"),
        ("lore.md", "kings", "lords"),
    ]
    raise_pin(project, edits, is_released)
    told = warnings(project)
    assert told.keys() == {"target", "Sword", "moods", "save", "grit", "rules_src/hack/lore.md"}
    assert "15 → 16" in told["target"]
    assert "d8 → d10" in told["Sword"]
    assert "Calm” (added)" in told["moods"]
    project.release("2.0.0", "--book", "hack")
    assert warnings(project) == {}


def test_an_erratum_that_comes_through_or_no_longer_matters_gets_no_warning(project):
    edits = [
        ("data.yaml", "value: 15, title: Target", "value: 12, title: Mark"),
        ("data.yaml", "reach: 5, luck: 1", "reach: 6, luck: 2"),
        ("data.yaml", "d4, 2], [Sword, d8, 14], [Axe, d6", "d4, 3], [Sword, d8, 15], [Axe, d8"),
        ("sea.md", "Salt", "Brine"),
    ]
    raise_pin(project, edits)
    assert warnings(project) == {}
    rules = project.rules("hack")
    assert (rules.reach, rules.weapons["Sword"].price) == (6, 15)


def test_a_hack_of_a_draft_is_told_what_changed_since_its_own_release(project):
    write_hack(project.write(PARENT), HACK, extends="demo").release("1.0.0", "--book", "hack")
    assert warnings(project) == {}
    project.edit("data.yaml", "value: 15", "value: 16")
    assert list(warnings(project)) == ["target"]
