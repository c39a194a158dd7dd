"""`rulepress uses`, and the index behind it."""

import re

import pytest

from rulepress.editing.uses import symbol_named
from rulepress.project.driver import Project
from rulepress.project.renaming import index_of
from rulepress.project.run import Run
from support.everything import BOOKS, MARKED, write_books

NAMES = sorted({name for files in BOOKS.values() for name in re.findall("«([^»]*)»", str(files))})


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return write_books(tmp_path_factory.mktemp("uses")).root


@pytest.fixture(scope="module")
def index(root):
    project = Project(root, Run())
    index = index_of(project)
    assert not list(project.run.report)
    return index


def marked(name):
    """The places that the sources mark with this name, as they are once the marks are gone."""
    return {
        (f"rules_src/{book}/{file}", len(MARKED.sub("", text[: mark.start()])))
        for book, files in BOOKS.items()
        for file, text in files.items()
        for mark in MARKED.finditer(text)
        if mark[1] == name
    }


@pytest.mark.parametrize("name", NAMES)
def test_every_use_is_found_at_its_exact_place(index, name):
    symbol = symbol_named(index, name, ["demo"])
    assert {(use.span.file.name, use.span.start) for use in index.uses(symbol)} == marked(name)


def test_a_place_leads_to_its_declaration(index):
    for file, offset in marked("weapons.damage") - {("rules_src/demo/gear/arms.csv", 5)}:
        use = index.at(file, offset + 2)
        assert (str(use.symbol), index.declaration(use.symbol).text) == ("weapons.damage", "damage")
    assert index.at("rules_src/demo/fight.md", 3) is None


def test_the_command_quotes_each_line_and_owns_up_to_errors(project):
    project.data("constants: {a: 1, b: {formula: a + 1}, c: {formula: a +}}")
    output = project.run("uses", "a").output
    assert "data.yaml:1:32: constants: {a: 1" in output
    assert "has 1 use." in output and "1 error, which may hide more" in output
    assert project.json("uses", "a")["complete"] is False


def test_an_unknown_or_ambiguous_name_is_explained(project):
    project.data("rules: {heal: {inputs: {hp: int}, gives: {hp: hp}}}")
    assert "did you mean `heal`?" in project.run("uses", "heel").output
    assert "`heal.inputs.hp` or `heal.gives.hp`" in project.run("uses", "heal.hp").output
    assert len(project.json("uses", "heal.inputs.hp")["uses"]) == 1
