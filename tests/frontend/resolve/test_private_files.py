"""A file that only private text uses is private too."""

import pytest

from support.marked import assert_faults

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"/>'
TABLE = "tables: {t: {columns: {name: text, art: {type: text, hidden: %s}}, rows: [[A, '%s']]}}"


@pytest.mark.parametrize(
    ("files", "is_published"),
    [
        ({}, True),
        ({"a.md": "Shown. <!-- ![](map.svg) -->"}, False),
        ({"a.md": "![[map.svg]] <!-- ![](map.svg) -->"}, True),
        ({"a.yaml": "terms: {t: 'Shown. <!-- ![[map.svg]] -->'}"}, False),
        ({"a.yaml": "hidden: true\nterms: {t: '![[map.svg]]'}"}, False),
        ({"a.yaml": "terms: {t: {hidden: true, text: '![[map.svg]]'}}"}, False),
        ({"a.yaml": "terms: {t: {hidden: true, text: '![[map.svg]]'}}", "b.md": "![[t]]"}, True),
        ({"a.yaml": TABLE % ("true", "![[map.svg]]")}, False),
        ({"a.yaml": TABLE % ("false", "![[map.svg]]")}, True),
    ],
)
def test_a_picture_is_published_unless_only_private_text_uses_it(project, files, is_published):
    assert ("map.svg" in project.write({"map.svg": PICTURE, **files}).book().files) == is_published


def test_the_row_pages_of_a_hidden_file_are_reported(project):
    table = "tables: {npcs: {columns: {name: text}, rows: [Reeve], page: «hidden-page»_npc.md}}"
    assert_faults(project, {"npcs.yaml": f"hidden: true\n{table}", "_npc.md": "# {{ row.name }}"})


def test_a_link_to_a_page_that_a_slip_hides_is_only_a_warning(project):
    links = "See [[«dead-link»plot|the plot]] and [more](«dead-link»plot.md)."
    assert_faults(project, {"plot.md": "---\n«front-matter»hidden:true\n---\nNo.", "a.md": links})
    assert "See the plot and more." in project.build().article("demo/draft/a").text


@pytest.mark.parametrize("hidden", ["true", "'yes'"])
def test_a_link_to_a_page_that_is_plainly_hidden_is_an_error(project, hidden):
    project.write({"plot.md": f"---\nhidden: {hidden}\n---\nNo.", "a.md": "[[plot]]"})
    assert [(each.severity, each.code) for each in project.diagnostics()] == [
        ("error", "dead-link")
    ]
