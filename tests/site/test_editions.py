"""A shelf of two books, each with releases, that link to each other."""

import json

import pytest

from support.built import destination
from support.scratch import Scratch


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("editions"))
    project.write({"book.yaml": "title: Atlas\n", "town.md": "Small."}, book="atlas")
    project.release("1.0", "--book", "atlas")
    project.write({"shiv.md": "A d4 in [[atlas:town]]. ![](shiv.png)", "shiv.png": b"first"})
    project.release("1.9", "--book", "demo")
    project.edit("town.md", "Small", "Large", book="atlas")
    project.release("2.0", "--book", "atlas")
    project.edit("shiv.md", "d4", "d6")
    project.write({"shiv.png": b"second", "rope.md": "Long."})
    project.release("1.10", "--book", "demo")
    project.edit("shiv.md", "d6", "d7")
    project.release("2.0-beta.1", "--book", "demo")
    project.edit("shiv.md", "d7", "d8")
    return project.build("--strict")


def leads(site, address, selector):
    links = site.page(address).one(selector).links()
    return {words: destination(address, link) for words, link in links.items()}


def test_no_link_is_dead(site):
    assert site.faults() == []


def test_a_draft_is_built_only_if_it_differs_from_the_newest_release(site):
    assert site.folders("demo") == {"1.9", "1.10", "2.0-beta.1", "latest", "draft"}
    assert site.folders("atlas") == {"1.0", "2.0", "latest"}


@pytest.mark.parametrize(
    ("folder", "version", "die", "image"),
    [
        ("1.9", "1.9", "d4", b"first"),
        ("1.10", "1.10", "d6", b"second"),
        ("latest", "1.10", "d6", b"second"),
        ("draft", "draft", "d8", b"second"),
    ],
)
def test_each_edition_keeps_its_text_and_images(site, folder, version, die, image):
    page = site.page(f"demo/{folder}/shiv")
    assert page.one("summary").text == f"Ver. {version}"
    assert page.one("article").texts("p") == [f"A {die} in town."]
    assert (site.folder / "demo" / folder / "shiv.png").read_bytes() == image


@pytest.mark.parametrize(
    ("folder", "word", "latest"),
    [("1.9", "old", "latest"), ("draft", "draft", "1.10"), ("2.0-beta.1", "pre-release", "1.10")],
)
def test_a_page_that_is_not_the_latest_says_so_and_leads_there(site, folder, word, latest):
    address = f"demo/{folder}/shiv"
    assert word in site.page(address).one(".rp-notice").text
    assert [*leads(site, address, ".rp-notice").values()] == [f"demo/{latest}/shiv/"]


def test_the_latest_has_no_notice(site):
    assert site.page("demo/latest/shiv").all(".rp-notice") == []


def test_the_selector_keeps_the_page_where_the_version_has_it(site):
    assert [*leads(site, "demo/latest/rope", ".rp-bar").items()] == [
        ("◀ Rulebooks", ""),
        ("draft", "demo/draft/rope/"),
        ("2.0-beta.1", "demo/2.0-beta.1/rope/"),
        ("1.10 latest", "demo/1.10/rope/"),
        ("1.9 (lacks this page)", "demo/1.9/#rp-missing"),
        ("Changes", "demo/latest/changes/"),
    ]


def test_without_scripts_an_old_edition_leads_to_the_latest_and_to_the_list_of_all(site):
    assert leads(site, "demo/1.9/shiv", ".rp-versions") == {
        "latest": "demo/latest/shiv/",
        "1.9": "demo/1.9/shiv/",
        "All versions": "demo/latest/history/",
    }
    assert site.article("demo/1.9/history").texts("h2") == ["Ver. 1.9"]
    assert leads(site, "demo/1.9/history", "article")["All versions"] == "demo/latest/history/"


def test_a_projects_own_selector_is_told_of_every_version(project):
    own = "<q>{{ page.meta.versions | map(attribute='name') | join(' ') if page }}</q>"
    project.put({"site_templates/partials/edition.html": own}).release("1.0")
    project.data("constants: {hp: 2}").release("2.0")
    assert project.build().page("demo/1.0").texts("q") == ["2.0 1.0"]


def test_a_release_links_to_another_book_as_it_was_then(site):
    assert leads(site, "demo/1.9/shiv", "article")["town"] == "atlas/1.0/town/"
    assert leads(site, "demo/draft/shiv", "article")["town"] == "atlas/2.0/town/"


def test_the_shelf_lists_each_book_with_its_versions(site):
    assert [*leads(site, "", "article").items()][:4] == [
        ("Atlas", "atlas/latest/"),
        ("Ver. 2.0", "atlas/2.0/"),
        ("1.0", "atlas/1.0/"),
        ("Demo", "demo/latest/"),
    ]


def test_versions_are_listed_for_other_tools(site):
    assert json.loads((site.folder / "atlas/versions.json").read_bytes()) == [
        {"version": "2.0", "title": "2.0", "aliases": ["latest"]},
        {"version": "1.0", "title": "1.0", "aliases": []},
    ]


def test_with_one_unreleased_book_the_shelf_forwards_to_its_draft(project):
    site = project.build()
    assert site.page("").links() == {"Demo": "demo/latest/"}
    assert site.page("demo/latest").one("summary").text == "Ver. draft"


def test_a_pre_release_is_the_latest_until_there_is_a_final_one(project):
    project.data("constants: {hp: 1}").release("1.0-beta")
    project.data("constants: {hp: 2}")
    assert project.build().page("demo/latest").one("summary").text == "Ver. 1.0-beta"
    assert project.json("roll", "hp", "--at", "latest")["value"] == 1


def test_a_link_to_another_book_goes_to_an_edition_that_has_its_target(project):
    table = "tables: {inns: {columns: {name: text}, rows: [[Boar]]}}"
    project.write({"book.yaml": "title: Atlas", "town.yaml": table, "map.png": b""}, book="atlas")
    project.release("1.0", "--book", "atlas")
    project.edit("town.yaml", "[Boar]", "[Boar], [Swan]", book="atlas")
    project.write({"index.md": "[[atlas:inns#Boar]] [[atlas:inns#Swan]] [[atlas:map.png]]"})
    project.release("1.0", "--book", "demo")
    site = project.build()
    links = leads(site, "demo/1.0", "article")
    assert links["Boar"].startswith("atlas/1.0/town/#")
    assert links["Swan"].startswith("atlas/draft/town/#")
    assert site.faults() == []
