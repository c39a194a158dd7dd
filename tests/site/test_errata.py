"""The pages of changes and of history, the marks, the feed, and the addresses that are kept."""

from xml.etree import ElementTree

import pytest

from support.built import destination
from support.scratch import Scratch

ATOM = {"": "http://www.w3.org/2005/Atom"}
NOTES = "A *sharper* shiv & <script>alert(1)</script>."
BLADES = """
    tables:
      blades:
        page: _blade.md
        columns: {name: text, damage: dice}
        rows: [[Shiv, d4], [Sabre, d8], [Club, d6]]
    rules:
      parry: {result: d20 > 15}
      dodge: {result: d20 > 10}
    """


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("errata"))
    project.put({"mkdocs.yml": "site_url: https://example.org/rules/"})
    project.write({"data.yaml": BLADES, "_blade.md": "Sharp.", "camp.md": "Sleep."})
    project.release("1.0", "--date", "2024-01-05")
    project.edit("data.yaml", "[Shiv, d4]", "[<b>Axe</b> & co, d10], [Shiv, d4+1]")
    project.edit("data.yaml", "[Club, d6]", "{name: Mace, damage: d6, formerly: Club}")
    project.edit("data.yaml", "parry: {", "block: {formerly: parry, ")
    (project.root / "rules_src/demo/camp.md").unlink()
    project.write({"rest.md": "---\nformerly: camp\n---\nSleep."})
    project.release("1.1", "--date", "2024-02-01", "--notes", NOTES)
    project.write({"changes.md": "My own.", "rest.md": "Sleep."})
    return project.build()


def head_links(site, address, relation):
    return [each["href"] for each in site.page(address).all("link") if each["rel"] == relation]


def test_no_link_is_dead(site):
    assert site.faults() == []


def test_the_page_of_changes_tells_each_with_its_odds(site):
    article = site.article("demo/1.1/changes")
    assert article.texts("h1") == ["Changes in 1.1"]
    assert article.texts("time") == ["Released 2024-02-01."]
    assert article.texts(".rp-erratum")[:3] == [
        "Axe & co Blades New Damage d10",
        "Shiv Blades Damage d4 → d4+1 mean 2.5 → 3.5",
        "Mace Blades Renamed Club → Mace",
    ]
    assert (article.texts("em"), article.all("script")) == (["sharper"], [])


def test_only_what_changed_is_marked_and_each_mark_leads_to_its_entry(site):
    marks = site.article("demo/1.1/data").all(".rp-changed")
    assert [(each.text, destination("demo/1.1/data", each["href"])) for each in marks][1:] == [
        ("changed in 1.1", "demo/1.1/changes/#table-blades-shiv"),
        ("changed in 1.1", "demo/1.1/changes/#table-blades-mace"),
        ("changed in 1.1", "demo/1.1/changes/#rule-block"),
    ]
    assert marks[0].text == "new in 1.1"
    assert site.article("demo/1.0/data").all(".rp-changed") == []


def test_an_authors_page_keeps_its_address(site):
    assert site.article("demo/draft/changes").texts("p")[-1] == "My own."
    assert site.article("demo/draft/changes-1").texts("h1") == ["Changes in the draft"]


def test_the_history_lists_releases_from_the_newest(site):
    assert site.article("demo/latest/history").texts("h2") == ["Ver. 1.1", "Ver. 1.0"]


def test_the_feed_has_an_entry_for_each_release(site):
    feed = ElementTree.parse(site.folder / "demo/feed.xml")
    newest, first = feed.findall("entry", ATOM)
    assert newest.find("link", ATOM).get("href") == "https://example.org/rules/demo/1.1/changes/"
    assert newest.findtext("summary", namespaces=ATOM).startswith("A sharper shiv &")
    assert first.findtext("updated", namespaces=ATOM) == "2024-01-05T00:00:00Z"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("latest/camp", "latest/rest/"),
        ("draft/camp", "draft/rest/"),
        ("latest/blades/club", "latest/blades/mace/"),
    ],
)
def test_an_old_address_forwards(site, old, new):
    (link,) = site.page(f"demo/{old}").links().values()
    assert destination(old, link) == new


def test_old_anchors_are_kept(site):
    assert {"parry", "blades--club"} <= {*site.page("demo/latest/data").ids}


@pytest.mark.parametrize(
    ("address", "canonical"),
    [
        ("1.0/camp", "latest/rest/"),
        ("latest/data", "latest/data/"),
        ("1.0/changes", "1.0/changes/"),
    ],
)
def test_the_canonical_link_is_to_the_latest_of_the_same_text(site, address, canonical):
    found = head_links(site, f"demo/{address}", "canonical")
    assert found == [f"https://example.org/rules/demo/{canonical}"]


@pytest.mark.parametrize(("edition", "is_indexed"), [("draft", False), ("latest", True)])
def test_only_a_draft_is_kept_from_search_engines(site, edition, is_indexed):
    robots = [m for m in site.page(f"demo/{edition}").all("meta") if m["name"] == "robots"]
    assert (not robots, (site.folder / "demo" / edition / "sitemap.xml").exists()) == (
        is_indexed,
    ) * 2


def test_a_setting_leaves_drafts_out(project):
    project.put({"mkdocs.yml": "extra: {publish_draft: false}"})
    project.write({"book.yaml": "title: Atlas", "town.md": "Secret."}, book="atlas")
    project.write({"index.md": "See [[atlas:town]]."}).release("1.0", "--book", "demo")
    site = project.data("constants: {secret: 1}").build()
    assert site.folders("demo") == {"1.0", "latest"}
    assert "atlas" not in site.folders()
    assert site.faults() == []


def test_one_space_parts_the_old_words_from_the_new(project):
    project.write({"a.md": "Roll 2 dice and hope. You need 8."}).release("1.0")
    project.write({"a.md": "Roll 3 dice and hope. You need 7."}).build()
    page = project.page("demo/draft/changes")
    assert "<del>2</del> <ins>3</ins> dice" in page and "<del>8</del> <ins>7</ins>." in page
