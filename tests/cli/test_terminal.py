"""How help, odds and annotations read."""

import subprocess
import sys
from unicodedata import east_asian_width

import pytest


def test_help_shows_no_value_for_a_flag():
    command = [sys.executable, "-m", "rulepress", "links", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert "--strict Fail on warnings too." in [" ".join(line.split()) for line in lines]
    assert not any("bool" in line for line in lines)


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
