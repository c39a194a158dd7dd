import pytest

from rulepress.diagnostics import Report, SourceFile
from rulepress.frontend.source.folder import read_markdown


def read(text):
    report = Report()
    prose, front = read_markdown(SourceFile("a.md", text), report)
    return prose, front.settings, [(each.severity, each.code) for each in report]


@pytest.mark.parametrize(
    "top",
    [
        *(
            f"---\n{title}{line}\n---\n"
            for title in ("", "title: Plot\n")
            for line in [
                *("hidden:true", "Hidden: true", "HIDDEN: Yes", "hidden = true", "hidden true"),
                *("hiden: true", "hidden: on", "hide: true", "hidden：true", "hidden", "hiddne: 1"),
                *("- hidden: true", "is_hidden: true", "hidden:: true", "hidden: “true”"),
            ]
        ),
        "---\ntitle: Plot\n  hidden: true\n---\n",
        "\n\n---\nhidden: true\n---\n",
        "\ufeff---\nhidden: true\n---\n",
        "---\xa0\nhidden: true\n---\u200b\n",
        "  ---\n  hidden: true\n  ---\n",
        "----\nhidden: true\n----\n",
        "--\nhidden: true\n--\n",
        "—\nhidden: true\n—\n",
        "+++\nhidden = true\n+++\n",
        "---\nhidden: true\n\n",
        "---\nhidden: true\n",
        "hidden: true\n---\n",
        "--- hidden: true ---\n",
        "\n---\ntags:\n  - plot\n\nhidden: true\n---\n",
        "<!-- mine -->\n---\nhidden: true\n---\n",
        "# Plot\n\n---\nhidden: true\n---\n",
    ],
)
def test_a_slip_hides_the_page_with_a_warning(top):
    _, settings, faults = read(top + "The reeve did it.\n")
    assert settings["hidden"] == "true"
    assert faults == [("warning", "front-matter")]


@pytest.mark.parametrize(
    "text",
    [
        "---\nhide: [toc]\n---\nWords.\n",
        "---\nhide:\n  - navigation\nsearch:\n  hidden: true\n---\nWords.\n",
        "---\nHidden: false\npublish: true\ndraft: false\nridden: no\n---\nWords.\n",
        "---\nhidden:\n---\nWords.\n",
        "# Traps\n\nHidden: behind the door\n",
        "# Traps\n\nHidden: yes\nDamage: d6\n",
        "# Traps\n\n---\n\nHidden\n\nThings.\n",
        "---\n\nWords.\n\n```\n---\nhidden: true\n---\n```\n",
    ],
)
def test_other_words_hide_nothing(text):
    _, settings, faults = read(text)
    assert "hidden" not in settings
    assert not faults


@pytest.mark.parametrize("line", ["publish: false", "published: false", "draft: true", "Draft:yes"])
def test_another_tools_way_to_hide_a_page_is_a_warning(line):
    _, settings, faults = read(f"---\n{line}\n---\nWords.\n")
    assert "hidden" not in settings
    assert faults == [("warning", "front-matter")]


def test_hidden_settles_what_another_tools_key_leaves_open():
    prose, settings, faults = read("---\ndraft: true\nhidden: false\n---\nWords.\n")
    assert (prose, settings, faults) == ("Words.\n", {"hidden": "false"}, [])


def test_a_title_that_would_be_printed_is_a_warning():
    assert read("\n---\ntitle: Camp\n---\nWords.\n")[2] == [("warning", "front-matter")]


def test_a_stat_block_under_the_title_is_no_front_matter(project):
    project.write({"pit.md": "# Pit\n\n---\nHidden: yes\nDamage: 2d6\n\n---\n\nA pit."})
    assert project.diagnostics() == []
    assert "pit" in project.book().page_at


def test_two_spellings_of_one_key_are_a_warning():
    _, settings, faults = read("---\nalias: Camp\naliases: Rest\n---\nWords.\n")
    assert (settings, faults) == ({"aliases": "Rest"}, [("warning", "front-matter")])
