"""Each command's exit status, and its answer in each format."""

import pytest
from typer.testing import CliRunner

from rulepress.cli.commands import app
from rulepress.project.driver import Project

RULES = """
    constants: {bonus: 1}
    tables:
      gear: {columns: {name: text, die: dice, price: number}, rows: [[Knife, d4-1, 7/4]]}
    rules:
      heal:
        result: d8 + bonus
        examples:
          - {rolls: [3], expect: 4}
          - {rolls: [4], expect: 5}
    """
ON_A_BOOK = [
    ["check"],
    ["test"],
    ["build"],
    ["release", "1.0"],
    ["roll", "bonus"],
    ["odds", "bonus"],
]
each_command = pytest.mark.parametrize("command", ON_A_BOOK, ids=lambda words: words[0])


@pytest.fixture
def project(project):
    return project.data(RULES)


def run(*words):
    return CliRunner().invoke(app, words, env={"RULEPRESS_DEBUG": None})


def codes(answer):
    return [each["code"] for each in answer["diagnostics"]]


@pytest.mark.parametrize(
    "words",
    ["frob", "check --frob", "check --format xml", "roll d6 --frob", "roll --frob", "release"],
)
def test_an_unknown_command_or_option_exits_with_2(words):
    assert run(*words.split()).exit_code == 2


@each_command
def test_a_sound_book_exits_with_0(project, command):
    assert project.run(*command, "--book", "demo").exit_code == 0


@each_command
def test_an_error_exits_with_1_and_is_shown_at_its_place(project, command):
    result = project.write({"page.md": "Hi.\n\nSee [[heel]].\n"}).run(*command)
    assert result.exit_code == 1
    for words in ("error[dead-link]", "rules_src/demo/page.md:3:7", "3 | See [[heel]].", "hint:"):
        assert words in result.stderr


@each_command
def test_an_unknown_book_or_project_is_an_error(project, command, tmp_path):
    assert codes(project.json(*command, "--book", "dome")) == ["no-book"]
    result = run(*command, "-C", str(tmp_path / "nowhere"))
    assert (result.exit_code, "error[no-book]" in result.stderr) == (1, True)


@pytest.mark.parametrize("command", ON_A_BOOK[:4], ids=lambda words: words[0])
def test_a_warning_fails_only_with_strict(project, command):
    project.write({"page.md": "<script>a</script>"})
    assert project.run(*command, "--strict").exit_code == 1
    assert not (project.root / "site").exists()
    assert project.run(*command).exit_code == 0


def test_a_diagnostic_as_json(project):
    (found,) = project.write({"page.md": "\nHi.\n[[heel]]"}).json("check")["diagnostics"]
    assert "heel" in found.pop("message")
    assert "heal" in found.pop("hints")[0]
    place = {"file": "rules_src/demo/page.md", "line": 2, "column": 3}
    assert found == {"severity": "error", "code": "dead-link", **place}


def test_only_test_and_build_run_the_examples(project):
    assert project.json("test").items() >= {"diagnostics": [], "passed": 2, "failed": 0}.items()
    project.edit("data.yaml", "expect: 5", "expect: 6")
    assert project.json("check") == {"diagnostics": []}
    for answer in (project.json("test"), project.json("build")):
        assert (codes(answer), answer["passed"], answer["failed"]) == (["example-failed"], 1, 1)


def test_annotations_name_files_from_where_the_command_runs(project, monkeypatch):
    monkeypatch.chdir(project.root.parent)
    result = project.write({"a, b.md": "[[heel]]"}).run("check", "--format", "github")
    (line,) = result.stdout.splitlines()
    file = f"{project.root.name}/rules_src/demo/a%2C b.md"
    assert line.startswith(f"::error file={file},line=1,col=3,title=dead-link::")
    assert "%0Ahint: " in line
    assert result.exit_code == 1


def test_some_commands_take_every_book_and_the_others_the_only_one(project):
    project.write({"book.yaml": "title: B", "data.yaml": RULES}, book="other")
    assert project.json("test")["passed"] == 4
    assert project.json("test", "--book", "other")["passed"] == 2
    assert codes(project.json("release", "1.0")) == ["no-book"]
    assert codes(project.json("roll", "bonus")) == ["no-book"]


def test_a_command_finds_the_project_from_inside_it(project, monkeypatch):
    monkeypatch.chdir(project.root / "rules_src/demo")
    assert run("check").exit_code == 0


def test_a_roll_as_json(project):
    assert project.json("roll", "heal() + d6", "--rolls", "3,4") == {"value": 8, "rolls": [3, 4]}
    assert project.roll('gear["Knife"]') == {"name": "Knife", "die": "d4-1", "price": "7/4"}


def test_a_roll_shows_its_working_and_bare_dice_need_no_project(tmp_path):
    result = run("roll", "-1 + 2d6", "--rolls", "3,4", "-C", str(tmp_path / "nowhere"))
    assert "3, 4" in result.stdout
    assert result.stdout.splitlines()[-1] == "6"


def test_odds_as_json(project):
    assert project.json("odds", "d2 + bonus") == {
        "odds": [{"value": 2, "p": "1/2"}, {"value": 3, "p": "1/2"}],
        "mean": "5/2",
        "cut_off": "0",
    }


def test_a_seed_repeats_a_roll(project):
    first, again, other = (project.json("roll", "20d20", "--seed", seed) for seed in "112")
    assert first == again != other


@pytest.mark.parametrize("rolls", ["3", "3,4,5", "3,7", "3,x", ""])
def test_rolls_must_fit_the_dice(project, rolls):
    assert codes(project.json("roll", "2d6", f"--rolls={rolls}")) == ["bad-rolls"]


@pytest.mark.parametrize(("at", "code"), [("2.0", "unknown-release"), ("v1", "bad-version")])
def test_at_must_name_a_release(project, at, code):
    assert codes(project.json("roll", "bonus", "--at", at)) == [code]


def test_even_a_fault_in_rulepress_gives_no_traceback(project, monkeypatch):
    monkeypatch.setattr(Project, "check", lambda *_: 1 / 0)
    result = run("check", "-C", str(project.root))
    assert result.exit_code == 1
    assert result.stderr.startswith("error[internal]")


def test_a_roll_table_is_rolled_by_its_name_and_00_is_a_hundred(project):
    project.data("tables: {luck: {roll: d100, rows: {01-95: Plain, 96-00: Rare}}}")
    assert project.roll("luck", ["00"]) == {"result": "Rare"}
