"""The errata of entries and cards, in which one edit is one change."""

import pytest

FILES = {
    "data.yaml": """
        tables:
          beasts:
            source: beasts/
            card: _beast.md
            columns: {name: text, hp: int, lore: {type: text, field: $body}}
        """,
    "_beast.md": "Hits {{ row.hp }}. {% if row.hp > 9 %}Tough.{% else %}Frail.{% endif %}",
    "beasts/bat.md": "---\nhp: 1\n---\n# Bat\n\nIt flits about at dusk.",
    "beasts/rat.md": "---\nhp: 2\n---\n# Rat\n\nIt gnaws.",
    "beasts/wolf.md": "---\nhp: 7\n---\n# Wolf\n\nIt hunts in packs.",
}


@pytest.fixture
def released(project):
    project.write(FILES).release("1.0.0")
    return project


def changes(project):
    found = project.json("diff", "1.0.0")["changes"]
    return [(each["kind"], each["old"], each["new"]) for each in found]


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("beasts/wolf.md", "7", "12", ("changed", 7, 12)),
        (
            "beasts/wolf.md",
            "in packs",
            "alone",
            ("changed", "It hunts in packs.", "It hunts alone."),
        ),
        ("beasts/wolf.md", "# Wolf", "# Warg", ("renamed", "Wolf", "Warg")),
        (
            "beasts/wolf.md",
            "---\n# Wolf",
            "formerly: Wolf\n---\n# Warg",
            ("renamed", "Wolf", "Warg"),
        ),
        ("beasts/wolf.md", "hp: 7", "hp: 7\nhidden: true", ("removed", "Hp 7", None)),
        ("_beast.md", "Hits", "Wounds", ("changed", "Hits 1. Frail.", "Wounds 1. Frail.")),
        (
            "_beast.md",
            ". {%",
            " of {{ row.hp }}. {%",
            ("changed", "Hits 1. Frail.", "Hits 1 of 1. Frail."),
        ),
    ],
)
def test_one_edit_is_one_change(released, file, old, new, expected):
    released.edit(file, old, new)
    assert changes(released) == [expected]


def test_a_new_entry_is_one_change(released):
    released.write({"beasts/yak.md": "---\nhp: 9\n---\nIt grazes."})
    assert changes(released) == [("added", None, "Hp 9")]


def test_a_renamed_entry_keeps_its_key_and_its_address(released):
    (released.root / "rules_src/demo/beasts/wolf.md").unlink()
    warg = FILES["beasts/wolf.md"].replace("---\n# Wolf", "formerly: Wolf\n---\n# Warg")
    released.write({"beasts/warg.md": warg})
    assert released.json("release", "patch")["diagnostics"] == []
    assert released.rules().beasts["Wolf"].name == "Warg"
    released.build()
    assert "../../beasts/warg/" in released.page("demo/1.0.1/beasts/wolf")
