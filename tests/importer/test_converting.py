"""`rulepress convert`, which makes data of what is already in a book."""

import pytest

from support.files import files_in

WINDS = "## Winds\n\n| d4 | Result |\n|---|---|\n| 1-3 | Calm |\n| 4 | Gale |\n"
FOES = {
    f"foes/{name}.md": f"---\ntags: [old]\n---\n# {name}\n\n**HP** {hp}\n\n**Bite** d6\n\nHush.\n"
    for hp, name in enumerate(["Moth", "Toad", "Crow", "Pike"], 1)
}


def sources(project):
    return files_in(project.root / "rules_src/demo")


def convert(project, name):
    result = project.run("convert", name)
    assert result.exit_code == 0, result.output
    assert project.diagnostics() == []
    return result.output


@pytest.mark.parametrize("name", ["sea", "Sea.md", "./sea", "The Sea", "."])
def test_a_pages_table_moves_into_yaml(project, name):
    project.write({"sea.md": f"# The Sea\n\n{WINDS}"})
    assert "sea.md:5: “Winds” is the table `winds`" in convert(project, name)
    assert project.roll("winds().result", [4]) == "Gale"


def test_only_the_table_changes_and_no_comment_is_published(project):
    secret = "<!--\n" + WINDS.replace("Winds", "Plots") + "-->\n"
    text = f"# Sea\n\nSail <!-- or row --> on.\n\n{secret}\n{WINDS}".replace("\n", "\r\n")
    project.write({"sea.md": text.encode(), "land.md": WINDS})
    convert(project, "sea")
    after = sources(project)
    assert after["sea.md"] == f"{text[: text.rindex('| d4')]}![[winds]]\r\n".encode()
    assert after["land.md"] == WINDS.encode()
    assert list(project.book().definitions) == ["winds"]


@pytest.mark.parametrize(
    "yaml",
    [
        "constants:\n  reach: 5\n",
        "tables:  # mine\n\n    gear:\n        rows: [Rope]\nconstants:\n    reach: 5",
    ],
)
def test_a_table_joins_what_the_pages_yaml_has(project, yaml):
    project.write({"sea.md": WINDS, "sea.yaml": yaml})
    convert(project, "sea")
    assert project.roll("[winds().result, text(reach)]", [1]) == ["Calm", "5"]


def test_a_new_id_takes_over_no_id_and_no_link(project):
    project.write({"sea.md": WINDS, "winds.md": "Air.", "a.md": "See [[Winds]]."})
    convert(project, "sea")
    assert "winds" not in project.book().definitions


def test_a_folder_becomes_entries_and_a_second_run_changes_nothing(project):
    project.write(FOES | {"foes/About.md": "Fear them."})
    convert(project, "foes/")
    assert project.roll("sum(foe.hp for foe in foes)") == 10
    once = sources(project)
    assert once["foes/Toad.md"] == b"---\ntags: [old]\nhp: 2\nbite: d6\n---\n# Toad\n\nHush.\n"
    assert "Changed 0 files" in convert(project, "foes")
    assert sources(project) == once


def test_a_table_that_stays_says_why(project):
    project.write({"sea.md": "| Sail | Cost |\n|---|---|\n| Jib | 3 |\n"})
    assert "stayed plain: it has no second row" in convert(project, "sea")


@pytest.mark.parametrize(
    ("files", "name", "words"),
    [
        ({}, "see", "did you mean `sea`?"),
        ({"a.md": "[[nowhere]]"}, "sea", "dead-link"),
        ({"sea.yaml": "tables: {gear: {rows: [Rope]}}"}, "sea", "nothing was converted"),
        ({"plot.md": f"---\nhidden: true\n---\n{WINDS}"}, "plot", "shows no page"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(project, files, name, words):
    before = sources(project.write({"sea.md": WINDS} | files))
    result = project.run("convert", name)
    assert (result.exit_code, words in result.output) == (1, True), result.output
    assert sources(project) == before
