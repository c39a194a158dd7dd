"""Warnings are grouped in text, and a book can accept them."""

import pytest

GAP = "{columns: {effect: text}, rows: {1-2: A, 4-6: B}}"


def gaps(*ids):
    return "tables:\n" + "".join(f"  {id}: {GAP}\n" for id in ids)


def places(project):
    found = project.json("check")["diagnostics"]
    return [(each["code"], each["file"].split("/", 2)[2], each["line"]) for each in found]


def test_warnings_of_one_kind_are_grouped_after_three(project):
    project.data(gaps(*(f"t{n}" for n in range(50))))
    text = project.run("check").stderr
    assert text.count("warning[table-gap]") == 4
    assert "47 more of this kind\n --> rules_src/demo/data.yaml:5, 6, 7," in text
    assert "50 warnings" in text
    assert len(text.splitlines()) < 40
    assert project.run("check", "--all-warnings").stderr.count("warning[table-gap]") == 50
    assert len(places(project)) == 50


def test_errors_are_never_grouped(project):
    project.write({"a.md": "".join(f"[[nowhere{n}]]\n" for n in range(5))})
    assert project.run("check").stderr.count("error[dead-link]") == 5


@pytest.mark.parametrize(
    ("place", "left"),
    [
        ("one", [("data.yaml", 3), ("magic/more.yaml", 2)]),
        ("[two, three]", [("data.yaml", 2)]),
        ("data.yaml", [("magic/more.yaml", 2)]),
        ("rules_src/demo/data.yaml", [("magic/more.yaml", 2)]),
        ("[data, magic/]", []),
        ("magic\\more", [("data.yaml", 2), ("data.yaml", 3)]),
        (".", []),
    ],
)
def test_a_warning_is_accepted_by_code_and_place(project, place, left):
    project.data(gaps("one", "two")).write({"magic/more.yaml": gaps("three")})
    project.write({"book.yaml": f"title: Demo\naccept:\n  table-gap: {place}\n  limit: .\n"})
    assert places(project) == [("table-gap", *each) for each in left]
    assert project.run("check", "--strict").exit_code == bool(left)


def test_an_error_cannot_be_accepted(project):
    project.write({"a.md": "[[nowhere]]\n", "book.yaml": "title: D\naccept: {dead-link: a}\n"})
    assert places(project) == [("dead-link", "a.md", 1)]


@pytest.mark.parametrize(
    ("accept", "meant"), [("table-gaps: one", "table-gap"), ("limit: on", "one")]
)
def test_a_misspelt_code_or_place_is_a_warning(project, accept, meant):
    project.data("constants: {one: 1}").write({"book.yaml": f"title: D\naccept: {{{accept}}}\n"})
    (warning,) = project.json("check")["diagnostics"]
    assert (warning["line"], warning["hints"]) == (2, [f"did you mean `{meant}`?"])
