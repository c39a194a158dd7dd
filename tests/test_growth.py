"""Counts function calls, which unlike time are the same on every run."""

import cProfile
import runpy
from difflib import SequenceMatcher
from pathlib import Path

import pytest
from markdown_it.parser_block import ParserBlock

from rulepress.editing.links.evidence import dice
from support.scratch import Scratch

SHAPES = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks/growth.py"))


def calls_to_check(project):
    with cProfile.Profile() as profile:
        project.run("check")
    return sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize(
    "shape",
    [
        "linked_headings",
        "linked_rows",
        "pictures",
        "folders",
        "hidden_pages",
        "autolinked_rows",
        "embedded_sections",
        "json_rows",
    ],
)
def test_four_times_the_input_takes_at_most_four_times_the_calls(tmp_path, shape):
    first, small, large = (
        Scratch(tmp_path / str(count)).write(SHAPES[shape](count)) for count in (2, 25, 100)
    )
    first.run("check")  # which imports what it needs
    assert 1 < calls_to_check(large) / calls_to_check(small) < 4.2


@pytest.mark.parametrize("shape", ["dead_links", "dead_anchors", "dead_embeds", "missing_pictures"])
def test_a_dead_link_is_compared_with_few_of_the_names(project, monkeypatch, shape):
    files, compared = SHAPES[shape](300), []
    files["guide.md"] = files["guide.md"].partition("\n")[0]
    original = SequenceMatcher.set_seq1

    def counted(matcher, name):
        compared.append(name)
        original(matcher, name)

    monkeypatch.setattr(SequenceMatcher, "set_seq1", counted)
    (link,) = project.write(files).json("links")["links"]
    assert link["suggestions"] and 0 < len(compared) < 100


def test_a_pointer_is_compared_with_few_of_the_roll_tables(project, monkeypatch):
    table = "  t{0}: {{roll: d2, rows: {{1: Ash{0}, 2: Elm{0}}}}}\n"
    files = {
        "trees.yaml": "tables:\n" + "".join(map(table.format, range(200))),
        "guide.md": "Roll d2 for Ash170 or Elm170 (see @Missing file).",
    }
    clues, clue = [], dice.Clue
    monkeypatch.setattr(dice, "Clue", lambda *parts: clues.append(parts) or clue(*parts))
    (link,) = project.write(files).json("links")["links"]
    assert link["suggestions"][0]["target"] == "t170" and 0 < len(clues) < 100


def test_an_import_parses_each_page_of_a_long_file_a_few_times(project, tmp_path_factory):
    entry = "### Entry {0}\n\n" + "Mud. " * 200 + "See [it](#entry-{0}).[^{0}]\n\n[^{0}]: Dry.\n\n"
    parts = (f"## Part {n}\n\n" + "".join(map(entry.format, range(n, n + 50))) for n in (0, 50))
    original = tmp_path_factory.mktemp("originals") / "long.md"
    original.write_text("# Long\n\n" + "".join(parts))
    with cProfile.Profile() as profile:
        assert project.json("import", str(original), "--book", "new")["diagnostics"] == []
    assert len(list(project.root.glob("rules_src/new/part-*/entry-*.md"))) == 100
    (parses,) = (each for each in profile.getstats() if each.code is ParserBlock.parse.__code__)
    assert parses.callcount < 450  # to relink it, twice to check it, and once to compare words
