import pytest

from rulepress.frontend.source.markdown import dialect


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**注意：**毒", "<strong>注意：</strong>毒"),
        ("これは**「重要」**です", "これは<strong>「重要」</strong>です"),
        ("是*“好”*的", "是<em>“好”</em>的"),
        ("**독(poison)**은", "<strong>독(poison)</strong>은"),
        ("**注意。**HP", "<strong>注意。</strong>HP"),
        ("~~注意：~~毒", "<s>注意：</s>毒"),
        ("***注意：***毒", "<em><strong>注意：</strong></em>毒"),
        ("毒 ** 毒 ** 毒", "毒 ** 毒 ** 毒"),
        ("**Note:**x", "**Note:**x"),
        ("**Note:**🎲", "<strong>Note:</strong>🎲"),
        ("毒*2と毒*3", "毒*2と毒*3"),
    ],
)
def test_emphasis_beside_cjk_punctuation(typed, html):
    assert dialect().renderInline(typed) == html


def article(project, markdown):
    return project.write({"a.md": markdown}).build().article("demo/draft/a")


def test_callouts_with_question_marks_fold(project):
    page = article(project, '??? note "Shut"\n    a\n\n???+ tip\n    b\n\n!!! note\n    c\n')
    folds = [(each.one("summary").text, "open" in each.attributes) for each in page.all("details")]
    assert folds == [("Shut", False), ("Tip", True)]
    assert [each.tag for each in page.all(".admonition")] == ["details", "details", "div"]


def test_any_anchor_of_a_heading_is_not_printed_and_can_be_linked(project):
    page = article(
        project, "# A\n\n## Gear {#gear-&-prices}\n\n[x](#gear-&-prices)\n\n## B {#c .d}\n"
    )
    assert page.texts("h2") == ["Gear", "B"]
    assert {"gear-&-prices", "gear-gear-prices", "c", "b-c-d"} <= set(page.ids)


@pytest.mark.parametrize(
    ("markdown", "text", "labels"),
    [
        ("a[^x]\n", "b", ["x"]),
        ("a\n\n[^x]: b\n", "c", ["x"]),
        ("a[^x]\n\n[^X]: b\n", "c", ["x", "X"]),
        ("a[^x]\n\n[^x]: b\n[^x]: c\n", "d", ["x"]),
        ("a[^my note]\n\n[^my note]: b c\n", "d", ["my note", "my note"]),
        ("a[^x]\n\n<!--\n[^x]: b\n-->\n", "c", ["x"]),
        ("a[^x] `[^y]` \\[^z] <!-- [^w] -->\n", "'[^x]: b'", []),
    ],
)
def test_a_footnote_needs_its_mark_and_its_note(project, markdown, text, labels):
    project.write({"a.md": markdown, "a.yaml": f"text: {text}\n"})
    found = [(each.severity, each.code, each.span.text) for each in project.diagnostics()]
    assert found == [("warning", "dead-footnote", label) for label in labels]
