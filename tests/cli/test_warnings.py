"""Warnings are grouped in text, and a book can accept them."""

import re
from pathlib import Path

import pytest

from rulepress import frontend
from rulepress.diagnostics import Code
from rulepress.frontend.resolve.accepted_warnings import ALWAYS_ERRORS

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
    (error,) = project.json("check")["diagnostics"]
    assert (error["code"], error["severity"]) == ("dead-link", "error")
    assert "only a warning can be accepted" in error["hints"][-1]


def test_a_code_that_no_warning_has_is_reported(project):
    project.write({"book.yaml": "title: D\naccept: {unknown-name: .}\n"})
    assert places(project) == [("bad-value", "book.yaml", 2)]


def test_the_front_end_warns_with_none_of_those_codes():
    sources = (each.read_text("utf-8") for each in Path(frontend.__file__).parent.rglob("*.py"))
    warned = re.findall(r"warning\(\s*Code\.(\w+)", "".join(sources))
    assert "TABLE_GAP" in warned and not ALWAYS_ERRORS & {Code[name] for name in warned}


@pytest.mark.parametrize("place", ["idle", "proof.yaml", "."])
def test_a_file_that_makes_no_page_can_be_the_place(project, place):
    project.write({"proof.yaml": "patterns:\n  idle: {match: 'x {a}', inputs: {a: int}}"})
    project.write({"book.yaml": f"title: D\naccept: {{missing-key: {place}}}\n"})
    assert places(project) == []


@pytest.mark.parametrize(
    ("accept", "meant"), [("table-gaps: one", "table-gap"), ("limit: on", "one")]
)
def test_a_misspelt_code_or_place_is_a_warning(project, accept, meant):
    project.data("constants: {one: 1}").write({"book.yaml": f"title: D\naccept: {{{accept}}}\n"})
    (warning,) = project.json("check")["diagnostics"]
    assert (warning["line"], warning["hints"]) == (2, [f"did you mean `{meant}`?"])
