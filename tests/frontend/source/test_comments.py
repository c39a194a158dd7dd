import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress.diagnostics import SourceFile, Text
from rulepress.frontend.source.markdown.tidying import tidy_prose, tidy_value


def placed(text):
    return Text.of(SourceFile("a.md", text))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("a <!-- x --> b", "a b"),
        ("a <!--x-->b<!--y-->c", "a bc"),
        ("<!-- x --> a", "a"),
        ("**a <!-- x -->**.", "**a**."),
        ("a <!-- x -->**b**", "a **b**"),
        ("a <!-- x --> <!-- y --> \nb", "a \nb"),
        ("# A <!-- x -->\n", "# A\n"),
        ("a\n<!-- x -->\nb\n", "a\n\nb\n"),
        ("a\n\n<!-- x\n\n# y\n```\n-->\n\n<!-- z -->\n\nb\n", "a\n\nb\n"),
        ("a <!-- x\n\n```\ny --> b <!-- z --> c\n", "a b c\n"),
        ("| a |\n|---|\n| b <!-- x | y --> |\n", "| a |\n|---|\n| b |\n"),
        ("> a\n> <!-- x\n> y -->\n> b\n", "> a\n>\n> b\n"),
        ("<div>`<!-- x -->`</div>\n", "<div>``</div>\n"),
        ("<pre>a<!-- x --></pre>\n", "<pre>a</pre>\n"),
        ("a\n\n<!-- x\n\ny\n", "a\n\n"),
        ("a <!-- x\ny\n\nb <!-- z -->\n", "a\n\nb\n"),
        ("a\n\n[//]: # (x)\n\nb\n", "a\n\nb\n"),
        ("a\n[comment]: <> (x (y) z)\n", "a\n\n"),
        ('[//]: # "x\ny"\n[//]: # (z)\na\n', "a\n"),
        ("[//]: # (x\n\ny)\n\na\n", "a\n"),
        ("[a note to myself]: #\n\na\n", "a\n"),
        # Without an empty one, these would be one list, and a loose one.
        ("1. a\n\n<!-- x -->\n\n1. b\n", "1. a\n\n<!---->\n\n1. b\n"),
        ("- a\n  <!-- x -->\n- b\n", "- a\n  <!---->\n- b\n"),
    ],
)
def test_a_comment_is_dropped(typed, kept):
    assert tidy_prose(placed(typed)) == kept


@pytest.mark.parametrize(
    "typed",
    [
        "`<!-- a -->` and ``<!--`` and \\<!-- b -->",
        "```\n<!-- a -->\n[//]: # (b)\n```\n",
        "a\n\n    <!-- b -->\n",
        "- a\n\n  ~~~\n  <!-- b\n  ~~~\n",
        'Start with "<!--".',
        "Go to the [top].\n\n[top]: #\n",
        "[^a]: # 1 is best\n",
    ],
)
def test_what_is_shown_stays(typed):
    assert tidy_prose(placed(typed)) == typed


PIECES = ["<!--", "-->", "`", "```", "\n", "\n\n", " ", "- ", "> ", "a", "[//]: # (b)", "\u200b"]


@given(st.lists(st.sampled_from([*PIECES, "Q"]), max_size=14).map("".join))
def test_what_is_left_knows_its_place_and_has_no_more_to_lose(typed):
    for tidy in (tidy_prose, tidy_value):
        text = tidy(placed(typed))
        assert all(text.locate(at, at + 1).text == "Q" for at, c in enumerate(text) if c == "Q")
        assert tidy(text) == text


def test_a_fault_after_a_comment_is_placed_where_it_was_typed(project):
    project.write({"a.md": "# A\n\n<!-- x\n\ny -->\n\nSee <!-- z --> [[nowhere]].\n"})
    project.data('text: "a <!-- \\" --> {{ nothing }}"\n')
    places = [(each.span.line, each.span.text) for each in project.diagnostics()]
    assert places == [(7, "nowhere"), (1, "nothing")]


def test_a_link_is_repaired_beside_a_comment_that_stays_in_the_source(project):
    project.write(
        {"healing.md": "# Healing\n", "a.md": "# A\n\n<!-- x -->\nB <!-- y --> [Healing]()\n"}
    )
    project.data("terms:\n  rest: B <!-- it's --> [Healing]()\n")
    project.run("links", "--fix")
    folder = project.root / "rules_src/demo"
    assert "<!-- x -->\nB <!-- y --> [[healing|Healing]]" in (folder / "a.md").read_text()
    assert "B <!-- it's --> [[healing|Healing]]" in (folder / "data.yaml").read_text()


@pytest.mark.parametrize(
    ("typed", "at"),
    [("a <!-- b", "<!--"), ("a %% b %% c", "%% b %%"), ("a <!— b —>", "<!—")],
)
def test_a_doubtful_comment_is_a_warning(project, typed, at):
    project.write({"a.md": f"# A\n\n{typed} `%%` 5%%\n" if "%" in typed else f"# A\n\n{typed}\n"})
    project.write({"t.csv": f"name\n{typed}\n"})
    project.data(f"title: {typed}\ntables:\n  t: {{columns: {{name: text}}, source: t.csv}}\n")
    found = [(each.severity, each.code, each.span.text) for each in project.diagnostics()]
    assert found == [("warning", "unclosed-mark", at)] * 3
