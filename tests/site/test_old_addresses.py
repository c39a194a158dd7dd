"""`redirect_from`, and links to other sites in `nav`."""

import json
import re
from urllib.parse import urljoin

import pytest

from releases.frozen import seal_again
from rulepress.errata import Pairing, compare
from support.marked import assert_faults
from support.scratch import Scratch

NAV = """
    title: Demo
    nav:
      - camp
      - Shop: https://example.org/shop?a=1&b=2
      - Elsewhere:
          - https://example.org/forum/
    """


def page(addresses):
    return f"---\nredirect_from: {addresses}\n---\nWords.\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("old"))
    camp = page("[/Old/Camp/, /rest.html, /two%20words/index.html]")
    project.write({"book.yaml": NAV, "camp.md": camp}).release("1.0.0")
    project.write({"new.md": page("fresh")}).write({"book.yaml": "title: Other\n"}, "other")
    project.build()
    return project, project.build("--book", "other")  # which must keep the first book's


@pytest.mark.parametrize(
    ("file", "target"),
    [
        ("Old/Camp/index.html", "demo/latest/camp/"),
        ("rest.html", "demo/latest/camp/"),
        ("two words/index.html", "demo/latest/camp/"),
        ("fresh/index.html", "demo/draft/new/"),
    ],
)
def test_an_old_address_forwards_under_any_path(built, file, target):
    project, _ = built
    html = (project.root / "site" / file).read_text("utf-8")
    assert urljoin(f"/sub/{file}", re.search('url=([^"]*)', html)[1]) == f"/sub/{target}"
    assert (project.root / "site" / target / "index.html").is_file()


def test_a_release_keeps_its_outside_links_in_the_menu_and_the_contents(built):
    project, site = built
    links = site.article("demo/1.0.0").links()
    assert links["Shop"] == "https://example.org/shop?a=1&b=2"
    assert links["example.org/forum"] == "https://example.org/forum/"
    assert 'href="https://example.org/shop?a=1&amp;b=2"' in project.page("demo/1.0.0/camp")


def test_the_json_export_has_both(built, tmp_path):
    built[0].run("export", "json", "--book", "demo", "--out", str(tmp_path / "book.json"))
    book = json.loads((tmp_path / "book.json").read_bytes())
    assert book["nav"][2]["url"] == "https://example.org/shop?a=1&b=2"
    assert ["Old/Camp", "rest.html", "two words"] in [p.get("redirect_from") for p in book["pages"]]


def test_an_address_that_cannot_be_had_is_skipped_with_a_warning(project):
    project.write({"book.yaml": "title: Atlas\n", "map.md": page("/map/")}, "atlas")
    skipped = {
        "/Atlas/x/": "under `Atlas/`",
        "assets/a.html": "under `assets/`",
        "/map/index.html": "taken",
        "/A/": "taken",
        "/x.html/y": "taken",
        "/": "site's own",
        "/404.html": "site's own",
        "/../up/": "leaves the site",
        "/%2e%2e/up/": "leaves the site",
        "https://example.org/a": "leaves the site",
        "/.git/config": "cannot be",
        "/a?b=c": "cannot be",
        "{a: b}": "no address",
    }
    listed = "".join(f"\n  - «bad-redirect: {why}»{each}" for each, why in skipped.items())
    assert_faults(project, {"a.md": page("[/a/, /A, /x.html]"), "b.md": page(listed + "\n  - /b/")})
    assert project.book().page_at["b"].redirect_from == ("b",)


def test_an_entry_may_have_old_addresses(project):
    table = "tables:\n  foes:\n    source: foes/\n    columns: {name: text}\n"
    assert_faults(project, {"data.yaml": table, "foes/moth.md": page("/moth.html")})
    assert project.book().page_at["foes/moth"].redirect_from == ("moth.html",)


@pytest.mark.parametrize("address", ["javascript:alert(1)", "ftp://example.org", "https://a b"])
def test_only_the_web_and_mail_can_be_in_the_menu(project, address):
    assert_faults(project, {"book.yaml": f"title: Demo\nnav:\n  - Shop: «dead-link»{address}\n"})


def test_errata_tell_of_both(project):
    old = project.write({"book.yaml": NAV, "camp.md": page("/a/")}).book()
    new = project.write({"book.yaml": NAV.replace("a=1", "a=7"), "camp.md": page("/b/")}).book()
    changes = {each.field.facet: each.new.text for each in compare(Pairing(old, new))}
    assert changes.keys() == {"links", "redirect_from"}
    assert "a=7" in changes["links"]


@pytest.mark.parametrize("forged", [("rest.html", "../../up"), ("https://ex", "javascript://ex")])
def test_a_forged_release_is_refused(project, forged):
    project.write({"book.yaml": NAV, "camp.md": page("/rest.html")}).release("1.0.0")
    release = project.root / "rules_src/demo/_releases/1.0.0"
    seal_again(release, json.loads((release / "book.json").read_text("utf-8").replace(*forged)))
    assert [str(each.code) for each in project.diagnostics()] == ["release-unreadable"]
