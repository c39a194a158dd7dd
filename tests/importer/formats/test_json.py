"""A list of JSON objects becomes a typed table."""

import json

import pytest
import yaml

from support.files import holding


def imported(bring, value):
    found = bring({"things.json": json.dumps(value, indent=1)}, "things.json")
    return yaml.safe_load(bring.source("things.yaml")), found


def test_types_and_records(bring):
    wolf = {"hitPoints": 7, "name": "Wolf", "cr": "1/4", "pace": "40 ft.", "tame": False}
    wolf |= {
        "attacks": [{"harm": "2d4+2", "name": "Bite"}],
        "lore": "Howls.\n\n{{ At }} [[night]].",
    }
    bear = {"hitPoints": 30, "name": "Bear", "cr": 1.5, "pace": "30 ft.", "tame": True}
    data, found = imported(bring, [wolf, bear])
    assert found == []
    assert data["tables"]["things"]["layout"] == "cards"
    assert bring.roll("sum(t.hit_points + t.pace + 4 * t.cr for t in things if not t.tame)") == 48
    assert bring.roll('things["Wolf"].attacks[0].harm + 0', "1,3") == 6
    assert bring.roll('len(things["Bear"].attacks)') == 0


def test_shared_values_become_filters(bring):
    rows = [
        {"index": f"rat-{n}", "name": f"Rat {n}", "kind": {"name": "AB"[n % 2]}, "cost": n}
        for n in range(8)
    ]
    data, found = imported(bring, rows)
    table = data["tables"]["things"]
    assert (table["filters"], "layout" in table) == (["kind"], False)
    assert table["columns"]["index"]["hidden"] and [each[1] for each in found] == [
        "old/things.json:3"
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"a.json": '{"version": 2, "data": {"arms": [{"name": "Axe", "cost": 5}]}}'},
        {"arms.json": '{"Axe": {"cost": 5}, "Bow": {"cost": 9}}'},
        {"arms.json": '[["name", "cost"], ["Axe", 5]]'},
        {"arms.jsonl": '{"name": "Axe", "cost": 5}\n{"name": "Bow", "cost": 9}\n'},
        {"arms/a.json": '{"name": "Axe", "cost": 5}', "arms/b.json": '{"name": "Bow", "cost": 9}'},
    ],
)
def test_each_shape_of_list(bring, files):
    assert bring(files | {"about.md": "A.", "package.json": '{"authors": [{"name": "B"}]}'}) == []
    assert bring.roll('arms["Axe"].cost') == 5
    assert [name for name in bring.names() if ".json" in name] == ["package.json"]


def test_ranges_make_a_roll_table(bring):
    imported(bring, [{"range": [1, 3], "text": "Rain"}, {"range": [4, 4], "text": "Fog"}])
    assert bring.roll("things().text", "4") == "Fog"


def test_what_is_private_is_not_published(bring, project):
    rows = [{"name": "Axe", "_note": "SECRET"}, {"name": "SECRET", "hidden": True}]
    assert len(imported(bring, rows)[1]) == 2
    files = project.build().files()
    assert b"Axe" in b"".join(files.values()) and not holding("secret", files)


def test_doubts_are_told(bring):
    rows = [{"name": "Axe", "cost": 5, "see": "[Bows](bows.md)"}, {"name": "Axe", "cost": "free"}]
    data, found = imported(bring, rows)
    assert [each[1] for each in found] == [f"old/things.json:{line}" for line in (3, 4, 5)]
    assert [row["name"] for row in data["tables"]["things"]["rows"]] == ["Axe", "Axe 2"]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.json", b'[\n{"name": "Axe",}]', "a.json:2"),
        ("a.json", b"[" * 5000, "40 deep"),
        ("a.pdf", b"%PDF", "open it in Word"),
        ("a.odt", b"PK", ".docx"),
        ("a.epub", b"PK", "Calibre"),
        ("a.indd", b"", "pick HTML"),
    ],
    ids=["comma", "deep", "pdf", "odt", "epub", "indd"],
)
def test_what_cannot_be_read_is_refused(bring, name, content, says):
    assert says in bring.refusal(name, content)


def test_an_unreadable_document_in_a_folder_is_told_unless_it_is_a_download(bring):
    found = bring({"a.md": "[Sheet](my%20sheet.pdf)", "my sheet.pdf": b"%PDF", "lore.odt": b"PK"})
    assert [each[1] for each in found] == ["old/lore.odt:1"]
