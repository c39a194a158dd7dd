"""How help, odds and annotations read."""

import subprocess
import sys
from pathlib import Path
from unicodedata import east_asian_width

import pytest


def test_help_shows_no_value_for_a_flag():
    command = [sys.executable, "-m", "rulepress", "links", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert "--strict Fail on warnings too." in [" ".join(line.split()) for line in lines]
    assert not any("bool" in line for line in lines)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a disk that is always full")
@pytest.mark.parametrize("format", ["text", "json"])
def test_output_to_a_full_disk_is_one_message(format, tmp_path):
    command = [sys.executable, "-m", "rulepress", "odds", "d6", "--format", format]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "error[cannot-write]: cannot write the output: No space left on device\n"
    assert done.returncode == 1


def test_an_annotations_message_names_its_file_and_line(project, monkeypatch):
    monkeypatch.chdir(project.root)
    result = project.write({"a.md": "One.\n\n[[heel]]"}).run("check", "--format", "github")
    assert result.stdout.split("::")[2].startswith("rules_src/demo/a.md:3: ")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("x" * 50, "x" * 50),
        ("x" * 51, "x" * 49 + "…"),
        ("剣" * 25, "剣" * 25),
        ("剣" * 26, "剣" * 24 + "…"),
        ("one\\ntwo", "one two"),
    ],
)
def test_odds_fit_a_text_into_fifty_columns_and_line_up(project, text, shown):
    project.data(f'tables: {{loot: {{roll: d2, rows: ["{text}", b]}}}}')
    _, *lines = project.run("odds", "loot().result").stdout.splitlines()
    labels = [line.partition("50%")[0] for line in lines]
    assert {each.strip() for each in labels} == {shown, "b"}
    assert len({sum(1 + (east_asian_width(c) == "W") for c in each) for each in labels}) == 1
