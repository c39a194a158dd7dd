"""What a colleague with no terminal gets: links to the sources, and a pull request's errata."""

import re
import shutil

import pytest

from rulepress.site.settings import Settings
from support.scratch import Scratch

EDIT = "https://example.org/me/rules/edit/main/rules_src/demo/"
SETTINGS = "repo_url: https://example.org/me/rules\nedit_uri: edit/main/rules_src\n"
BOOK = {
    "Old Shop.md": "# Shop\n\n![[loot]]\n",
    "Old Shop.yaml": """
        constants: {tax: 1}
        tables:
          gear: {source: gear.csv, columns: {name: text}}
        """,
    "gear.csv": "name\nRope\n",
    "plot.yaml": "hidden: true\ntables:\n  loot: {roll: d2, rows: [Gold, Dust]}\n",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("links")).write(BOOK).put({"mkdocs.yml": SETTINGS})
    for tax, version in enumerate(["1.0", "1.1"], 1):
        project.release(version)
        project.edit("Old Shop.yaml", f"tax: {tax}", f"tax: {tax + 1}")
    project.build("--strict")
    return project


def edit_links(project, address):
    return re.findall(f'href="{EDIT}([^"]*)"', project.page(address))


@pytest.mark.parametrize(("edition", "line"), [("draft", "#L3"), ("latest", "")])
def test_a_table_and_its_page_link_to_their_files(built, edition, line):
    table, page = [f"Old%20Shop.yaml{line}", "gear.csv"], ["Old%20Shop.md", "Old%20Shop.yaml"]
    assert edit_links(built, f"demo/{edition}/old-shop") == [*table, *page]


def test_an_old_release_and_a_generated_page_have_no_source(built):
    assert edit_links(built, "demo/1.0/old-shop") == edit_links(built, "demo/draft/changes") == []


@pytest.mark.parametrize(
    ("uri", "address"),
    [
        ("", ""),
        ("https://git.example/x", "https://git.example/x/"),
        ("/other/edit/", "https://example.org/other/edit/"),
        ("?path=/rules_src", "https://example.org/me?path=/rules_src/"),
    ],
)
def test_an_edit_uri_is_read_as_mkdocs_reads_it(uri, address):
    values = {"repo_url": "https://example.org/me", "edit_uri": uri}
    assert Settings(values=values).edit_url == address


@pytest.mark.parametrize("uri", ["edit/main/", "javascript:alert(1)"])
def test_an_edit_uri_that_gives_no_address_is_a_warning(project, uri):
    project.put({"mkdocs.yml": f"edit_uri: '{uri}'\n"})
    assert [(each.severity, each.code) for each in project.diagnostics()] == [
        ("warning", "unused-setting")
    ]


@pytest.fixture
def base(project, tmp_path_factory):
    project.data("constants: {target: 15}\nrules: {save: {result: d20 > target}}")
    return shutil.copytree(project.root, tmp_path_factory.mktemp("base") / "copy")


def test_the_errata_of_a_pull_request_cover_every_book_and_the_odds(project, base):
    assert project.run("diff", "--base", str(base)).stdout == "No changes.\n"
    project.edit("data.yaml", "15", "12")
    project.write({"book.yaml": "title: Inn\n", "a.yaml": "constants: {beds: 2}"}, book="inn")
    text = project.run("diff", "--base", str(base), "--format", "markdown").stdout
    assert re.findall("^## (.*)", text, re.MULTILINE) == ["Demo", "Inn"]
    assert "25% → 40%" in text
    books = project.json("diff", "--base", str(base))["books"]
    assert ("added", "beds") in [(each["kind"], each["id"]) for each in books["inn"]["changes"]]


def test_a_base_with_errors_is_named(project, base):
    (base / "rules_src/demo/data.yaml").write_text("constants: [")
    (error,) = project.json("diff", "--base", str(base))["diagnostics"]
    assert str(base) in error["message"]
