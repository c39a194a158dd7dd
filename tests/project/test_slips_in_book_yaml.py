"""What an editor may mistype under `extends` and `accept`."""

import pytest


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("extends: [demo]", "without brackets"),
        ("extends: {demo: 1.0.0}", "write `demo@1.0.0`"),
        ("accept: [table-gap]", "as in `table-gap: [beans]`"),
        ("accept: {table-gap: }", "`.` for the whole book"),
        ("accept: {table-gap: []}", "`.` for the whole book"),
    ],
)
def test_the_hint_shows_what_to_write(project, line, hint):
    project.write({"book.yaml": f"title: Grim\n{line}\n"}, "grim")
    (fault,) = project.json("check", "--book", "grim")["diagnostics"]
    assert fault["line"] == 2
    assert hint in fault["hints"][0]


def test_a_hack_may_drop_a_page_that_its_parents_credit_links_to(project):
    book = "title: Demo\ncredit: By Ann and [[thanks|her friends]].\n"
    project.write({"book.yaml": book, "thanks.md": "# Thanks\n", "a.md": "# A\n"})
    project.write({"book.yaml": "title: Grim\nextends: demo\nwithout: [thanks]\n"}, "grim")
    project.release("1.0.0", "--book", "grim")
    project.build("--strict")
    assert "By Ann and her friends." in project.page("grim/1.0.0/a")
