"""Freezing a book, and opening it again."""

import json
import shutil

import pytest

import rulepress
from releases.frozen import seal_again
from rulepress.project.driver import Project
from rulepress.project.run import Run
from support.built import Site

EVERY_FEATURE = {
    "book.yaml": "title: Démo\nlanguage: fr\ncredit: See [[camp]]\nnav: [{Part: [camp]}]\n",
    "camp.md": "# Camp\n\n![](map.png) {{ chance(2d6 > 7) }} {{ [1, 2] }} [[gear#$]]\n\n![[gear]]",
    "map.png": b"\x89PNG\r\n",
    "_row.md": "{{ row.name }}",
    "data.yaml": """
        constants:
          half: 0.5
          whole: {value: 2.0, unit: hour}
          off: false
          zero: 0
          empty: ""
          odd_dice: 4d6kh3 + d6! - 2dF + d66 + d% + d6r1 + 1
        tables:
          gear:
            page: _row.md
            columns:
              name: text
              die: dice
              price: optional number
              tags: list of text
              twice: {type: dice, formula: die * 2}
            rows: [[$, d4-1, 1/4, [a, b]], [Rope, 3, "-", []]]
          weather:
            inputs: {size: 0..1}
            roll: d2 + size
            rows: {1: Rain, 2+: "{{ d6 }} days of [[camp]]"}
        rules:
          hit:
            inputs: {item: gear, mode: {type: [plain, bold], default: plain}}
            let:
              faces: pool(2d6)
              sixes: count(f == 6 for f in faces)
            gives: {damage: 0}
            outcomes:
              success:
                when: 0 < sixes <= 2 and item.price is not none
                gives:
                  damage: item.die if mode == "plain" else -faces[0]
              failure: {text: You miss.}
            examples:
              - {given: {item: $}, rolls: [6, 1, 3], expect: {damage: 2}}
              - {given: {item: $}, odds: {success: 11/36}}
            always: [result.damage <= 3]
        """,
}


@pytest.fixture
def release(project):
    project.write({"data.yaml": "constants: {hp: 1}", "map.png": b"map"}).release("1.0")
    return project.root / "rules_src/demo/_releases/1.0"


def faults(project, *command):
    return [(each["code"], each["file"]) for each in project.json(*command)["diagnostics"]]


def test_reading_gives_the_book_that_was_frozen(project):
    project.write(EVERY_FEATURE).release("1.0")
    reopened = Project(project.root, Run()).edition("demo", "1.0").book
    assert reopened == project.book()
    rules = rulepress.load(project.root, at="1.0")
    assert rules.hit("$", rng=rulepress.Rolls([6, 1, 3])).damage == 2


@pytest.mark.parametrize("version", ["1.0", "1.0.0"])
def test_a_release_is_never_overwritten(project, release, version):
    before = Site(release.parent).files()
    project.data("constants: {hp: 2}")
    assert faults(project, "release", version) == [("release-exists", None)]
    assert Site(release.parent).files() == before


def test_a_book_whose_example_fails_is_not_released(project):
    project.data("rules: {one: {result: 1, examples: [{expect: 2}]}}")
    assert project.run("release", "1.0").exit_code == 1
    assert not (project.root / "rules_src/demo/_releases").exists()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("book.json", b"Demo", b"Mine"),
        ("book.json", b"{", b"<<<<<<<"),
        ("release.json", b'"1.0"', b'"1.1"'),
        ("release.json", b"{", b"["),
    ],
)
def test_a_hand_edit_is_noticed(project, release, name, old, new):
    (release / name).write_bytes((release / name).read_bytes().replace(old, new))
    assert faults(project, "check") == [("release-edited", f"rules_src/demo/_releases/1.0/{name}")]


@pytest.mark.parametrize("name", ["book.json", "release.json"])
def test_a_deleted_file_is_noticed(project, release, name):
    (release / name).unlink()
    assert faults(project, "check") == [("release-edited", f"rules_src/demo/_releases/1.0/{name}")]


def test_an_edited_or_deleted_picture_is_noticed(project, release):
    (picture,) = release.parent.glob("files/*.png")
    expected = [("release-edited", f"rules_src/demo/_releases/files/{picture.name}")]
    picture.write_bytes(b"new")
    assert faults(project, "check") == expected
    picture.unlink()
    assert faults(project, "check") == expected


def test_an_unchanged_picture_is_stored_once_and_outlives_its_first_release(project, release):
    project.data("constants: {hp: 2}").write({"copy.png": b"map", "plan.png": b"plan"})
    project.release("1.1")
    assert sorted(each.read_bytes() for each in release.parent.rglob("*.png")) == [b"map", b"plan"]
    shutil.rmtree(release)
    assert (
        Project(project.root, Run()).edition("demo", "1.1").files["map.png"].read_bytes() == b"map"
    )


def test_a_copy_under_another_version_is_noticed(project, release):
    shutil.copytree(release, release.with_name("1.1"))
    assert [code for code, _ in faults(project, "check")] == ["release-edited"]


def test_windows_line_ends_are_no_edit(project, release):
    for path in release.glob("*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert faults(project, "check") == []


def test_a_newer_format_asks_for_a_newer_rulepress(project, release):
    (release / "release.json").write_text(json.dumps({"format": 999}))
    assert [code for code, _ in faults(project, "check")] == ["release-too-new"]


@pytest.mark.parametrize(
    ("word", "constant"),
    [
        ("book", {"type": {"kind": "row", "table": "spells", "book": "srd"}}),
        ("map", {"kind": "map"}),
        ("clock", {"value": [{"kind": "clock", "segments": 4}]}),
        ("sound", {"text": ["Hear ", {"kind": "sound"}]}),
        ("money", {"style": "money"}),
        (
            "zip",
            {"formula": [{"kind": "function", "type": {"kind": "int"}, "name": "zip", "count": 0}]},
        ),
    ],
)
def test_an_addition_to_the_format_asks_for_a_newer_rulepress(project, release, word, constant):
    book = json.loads((release / "book.json").read_bytes())
    book["definitions"]["hp"] |= constant
    seal_again(release, book)
    (fault,) = project.diagnostics()
    assert fault.code == "release-too-new"
    assert f"release 1.0 uses `{word}`" in fault.message


def test_an_addition_to_the_manifest_is_ignored(project, release):
    seal_again(release, publisher="Ferry Press")
    assert faults(project, "check") == []


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("book.json", {"book": []}),
        ("book.json", {"book": {"title": 1}}),
        ("book.json", {"book": {"title": "\ud800"}}),
        ("book.json", {"format": 1}),
        ("release.json", {"format": 0}),
        ("release.json", {"date": "soon"}),
        ("release.json", {"linked_versions": {"atlas": "../x"}}),
    ],
)
def test_nonsense_under_a_valid_seal_cannot_be_read(project, release, name, changes):
    seal_again(release, **changes)
    place = f"rules_src/demo/_releases/1.0/{name}"
    assert faults(project, "check") == [("release-unreadable", place)]


def test_a_formula_may_be_deeper_than_json_allows(project):
    cell = "{{ d2 }} and " * 300
    project.data(f'tables: {{long: {{roll: d1, rows: ["{cell}so on"]}}}}').release("1.0")
    assert Project(project.root, Run()).edition("demo", "1.0").book == project.book()


def test_a_change_of_order_alone_makes_a_draft(project):
    project.write({"book.yaml": "title: Demo\nlabels: {success: Hit, failure: Miss}"}).release("1")
    project.write({"book.yaml": "title: Demo\nlabels: {failure: Miss, success: Hit}"})
    assert [each.name for each in Project(project.root, Run()).editions("demo")] == ["1", "draft"]


def test_a_release_needs_none_of_the_sources(project, release):
    project.data("constants: [")
    (project.root / "rules_src/demo").rename(project.root / "rules_src/renamed")
    assert project.json("roll", "hp", "--at", "1.0")["value"] == 1


@pytest.mark.parametrize(
    ("files", "editions"),
    [
        ({"data.yaml": "# A comment\nconstants:\n  hp: 1\n"}, ["1.0"]),
        ({"data.yaml": "constants: {hp: true}"}, ["1.0", "draft"]),
        ({"map.png": b"new"}, ["1.0", "draft"]),
    ],
)
def test_there_is_a_draft_when_the_meaning_differs(project, release, files, editions):
    found = Project(project.write(files).root, Run()).editions("demo")
    assert [each.name for each in found] == editions
