"""What `release` takes, refuses and warns of."""

from datetime import date

import pytest

from releases.frozen import release_each
from rulepress.project.driver import Project
from rulepress.project.run import Run

BOOK = """
    tables: {gear: {columns: {name: text, cost: int}, rows: [[Rope, 1], [Pole, 2]]}}
    rules: {heal: {inputs: {level: 1..5, bonus: int}, result: d8}}
    """


def codes(project, *arguments):
    return [each["code"] for each in project.json("release", *arguments)["diagnostics"]]


def edition(project, version):
    return Project(project.root, Run()).edition("demo", version)


@pytest.mark.parametrize(
    ("earlier", "part", "version"),
    [
        ([], "major", "1.0.0"),
        (["1.9"], "minor", "1.10.0"),
        (["1.3.1"], "major", "2.0.0"),
        (["1.3.0", "1.2.1", "2.0.0-beta.1"], "patch", "1.3.1"),
        (["1.0.0-beta"], "patch", "1.0.0"),
    ],
)
def test_a_word_raises_the_latest_version(project, earlier, part, version):
    release_each(project, *earlier, part)
    assert (project.root / "rules_src/demo/_releases" / version).is_dir()


def test_notes_and_a_date_are_frozen_with_it(project):
    project.release("1.0", "--notes", "First!", "--date", "2024-02-29")
    frozen = edition(project, "1.0")
    assert (frozen.notes, frozen.date) == ("First!", date(2024, 2, 29))
    assert codes(project, "2.0", "--date", "2023-02-29") == ["bad-date"]


def test_a_release_with_no_change_is_refused(project):
    project.data("constants: {a: 1, b: 2}").release("1.0")
    assert codes(project.data("constants: {b: 2, a: 1}"), "patch") == ["no-change"]


def test_a_pre_release_becomes_final_as_it_is(project):
    release_each(project, "1.0", "2.0-beta.1")
    assert codes(project, "2.0-beta.2") == ["no-change"]
    assert codes(project, "major") == []
    assert edition(project, "2.0").follows.name == "1.0"


def test_a_fix_to_an_older_line_follows_that_line(project):
    release_each(project, "1.2.0", "1.3.0", "1.2.1")
    assert [edition(project, v).follows.name for v in ("1.2.1", "latest")] == ["1.2.0", "1.2.0"]
    assert edition(project, "latest").name == "1.3.0"


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("heal: {inputs: {level: 1..5, bonus: int}, result: d8}", "", "`heal` is gone"),
        (", [Pole, 2]", "", "lost the row `Pole`"),
        ("cost:", "price:", "`gear.cost` is gone"),
        ("1..5", "1..4", "takes `level` as `1..4`"),
        ("bonus: int", "bonus: int, luck: int", "needs the input `luck`"),
        ("level: 1..5, bonus: int", "bonus: int, level: 1..5", "another order"),
        ("d8", "d8 > 4", "is now `bool`"),
        ("1..5", "1..6", None),
        ("bonus: int", "bonus: int, luck: optional int", None),
        ("d8", "d10", None),
    ],
)
def test_a_minor_release_warns_if_it_breaks_the_compiled_api(project, old, new, warning):
    project.data(BOOK).release("1.0")
    result = project.data(BOOK.replace(old, new)).run("release", "minor", "--strict")
    assert result.exit_code == bool(warning)
    assert (warning or "Froze") in result.output
    if warning:
        assert codes(project, "major") == []


@pytest.mark.parametrize("notes", ["See ![[camp]].", "Now {{ hp }}.", "In @Missing file."])
def test_notes_with_a_mark_are_refused_before_they_are_frozen(project, notes):
    (error,) = project.json("release", "1.0", "--notes", notes)["diagnostics"]
    assert (error["code"], error["file"]) == ("bad-value", "<notes>")
    assert not (project.root / "rules_src/demo/_releases").exists()
