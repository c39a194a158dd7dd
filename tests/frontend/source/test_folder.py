import pytest

from support.marked import assert_faults


def titles(project):
    return {page.path: page.title for page in project.book().pages}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(project, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    project.write({"a.md": saved("---\ntitle: Café\n---\nHot."), "b.yml": saved("title: Épée\n")})
    assert titles(project) == {"": "Demo", "a": "Café", "b": "Épée"}


def test_private_names_are_not_pages(project):
    project.write({"_notes.md": "[[no]]", ".draft.md": "[[no]]", "_old/camp.yaml": "not: [yaml"})
    assert titles(project) == {"": "Demo"}


@pytest.mark.parametrize(
    "front_matter",
    [
        "title: Rest",
        "\ntitle: Rest",
        "title: Rest\ntags: [a]\nup: [[b]]\ncreated: {{date}}",
        "title: Rest\naliases:\nhidden:",
    ],
)
def test_front_matter_from_other_tools_is_let_be(project, front_matter):
    project.write({"camp.md": f"---\n{front_matter}\n---\nSleep."})
    assert titles(project)["camp"] == "Rest"


def test_a_fault_in_front_matter_has_its_place(project):
    assert_faults(project, {"camp.md": "---\ntitle: «needs-quotes»Camp: rest\n---\nSleep."})


@pytest.mark.parametrize(
    "yaml",
    [
        "«missing-key: title»language: en",
        "title:«missing-key: empty»",
        "«unknown-key: `title`»titel: Demo",
        "«yaml-syntax»title Demo\nlanguage: en",
        "title: Demo\nlanguage: «bad-value: `en`»English",
    ],
)
def test_faults_in_the_books_settings(project, yaml):
    assert_faults(project, {"book.yaml": yaml})


def test_a_link_that_leads_to_itself_is_passed_over(project):
    loop = project.root / "rules_src/demo/loop.md"
    loop.symlink_to(loop)
    assert titles(project) == {"": "Demo"}


def test_a_link_out_of_the_sources_is_refused(project):
    (project.root / "private.md").write_text("Not for readers.")
    (project.root / "rules_src/demo/camp.md").symlink_to(project.root / "private.md")
    assert [fault.code for fault in project.diagnostics()] == ["outside-sources"]
