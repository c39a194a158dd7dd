"""Other tools' marks, which would be printed as they are typed."""

import pytest

from support.marked import MARK, assert_faults

MARKED = """
«foreign-mark: tab»=== "Calm"

«foreign-mark: snippet»--8<-- "safety.md"

«foreign-mark: abbreviation»*[HP]: Hull points

A «foreign-mark: icon»:material-sword: and [a button](a.md)«foreign-mark: attr_list»{ .md-button }.
«foreign-mark: attributes»{: .note }

«foreign-mark: kramdown»{:toc}

«foreign-mark: Liquid»{% include box.html title="A" %} {% if a %}b«foreign-mark: card»{% endif %}

«foreign-mark: Homebrewery»\\page

«foreign-mark: Homebrewery»\\columnbreak

> «foreign-mark: Obsidian»[!note] Rest

«foreign-mark: Docusaurus»:::tip

«foreign-mark: asks for Markdown»<div class="box" markdown="1">
**Luck**
</div>

«foreign-mark: TeX»$$ a^2 $$
"""


def test_each_is_reported_where_it_stands(project):
    assert_faults(project, {"a.md": MARKED})


def test_none_is_reported_in_code_or_in_a_comment(project):
    marks = MARK.sub("", MARKED)
    spans = "\n\n".join(f"`{line}`" for line in marks.split("\n") if line)
    assert_faults(project, {"a.md": f"```\n{marks}```\n\n{spans}\n\n<!--\n{marks}-->\n"})


@pytest.mark.parametrize(
    "text",
    [
        "A literal {% if this %} stays, and so does \\{% include x %}.",
        "## Rest {: #nap }\n\n## Camp {#camp}\n\nFood\n===\n",
        "Save it in C:\\pages, at odds of 8<-9, as the set {1, 2} or {a=1}.",
        "!!! note\n    A box.[^1]\n\n[^1]: A note.",
        "$$ buys more than $.\n\n[!] marks a danger.",
        '<div markdown="1">\n\n**Luck**\n\n</div>',
    ],
)
def test_plain_writing_is_let_be(project, text):
    assert_faults(project, {"a.md": text})


def test_a_mark_is_at_home_where_its_extension_is_on(project):
    project.put({"mkdocs.yml": "markdown_extensions: [extra, pymdownx.tabbed]\n"})
    prose = '=== "Calm"\n\n    *Row*{ .big }\n\n*[HP]: Hull\n\n«foreign-mark: admonition»!!! note\n'
    assert_faults(project, {"book.yaml": "title: A\nmarkdown: mkdocs\n", "a.md": prose})
