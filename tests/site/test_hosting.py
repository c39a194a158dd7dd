"""What hosts, search engines and old browsers get."""

import re
from xml.etree import ElementTree

import pytest

from rulepress.model.labels import BLANK, built_in
from support.built import parse

URL = "https://example.org/rules/"

# What the oldest browsers in docs/reference/site.md lack. New syntax stops a whole script.
TOO_NEW = {
    "lookbehind": r"\(\?<[=!]",
    "regex modifiers": r"\(\?[ims-]+:",
    "the v flag": r"""/[dgimsy]*v[dgimsy]*[.,;)]\B|RegExp\(.*, "[dgimsy]*v[dgimsy]*"\)""",
    "static blocks": r"\bstatic\s*\{",
    "import attributes": r"\b(with|assert)\s*\{\s*type\b",
    "using": r"\busing \w+ =",
    "new methods": r"\.(toSorted|toReversed|toSpliced|isWellFormed|isSubsetOf|showPopover)\(",
    "new functions": r"\b((Object|Map)\.groupBy|Array\.fromAsync|Promise\.withResolvers"
    r"|RegExp\.escape|URL\.(canParse|parse)|Iterator\.from|AbortSignal\.(any|timeout))\b",
    "iterator helpers": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(",
}


def test_no_shipped_script_is_too_new_for_the_oldest_browsers(project):
    site = project.data("rules: {stab: {result: d6}}").build()
    project.run("export", "javascript", "--out", str(site.folder / "exported.js"))
    scripts = {n: c.decode() for n, c in site.files().items() if n.endswith((".js", ".html"))}
    assert {"exported.js", "demo/latest/assets/search/words.js"} < scripts.keys()
    found = {
        (name.removeprefix("demo/latest/").removeprefix("demo/draft/"), feature)
        for name, text in scripts.items()
        for feature, pattern in TOO_NEW.items()
        if re.search(pattern, text)
    }
    assert found == set()


def sitemap(site):
    return sorted(each[0].text for each in ElementTree.parse(site.folder / "sitemap.xml").getroot())


def test_the_sitemap_lists_the_canonical_pages_of_released_books(project):
    project.put({"mkdocs.yml": f"site_url: {URL}"}).write({"Épée.md": "Sharp."}).release("1.0")
    project.write({"unreleased.md": "Soon."}).write({"book.yaml": "title: Atlas"}, book="atlas")
    site = project.build()
    pages = (path.parent for path in (site.folder / "demo/latest").rglob("index.html"))
    links = (link for page in pages for link in site.page(page).all("link"))
    canonical = [link["href"] for link in links if link["rel"] == "canonical"]
    assert {f"{URL}demo/latest/", f"{URL}demo/latest/%C3%A9p%C3%A9e/"} < set(canonical)
    assert sitemap(site) == sorted([URL, *canonical])
    assert sitemap(project.build("--book", "atlas")) == sorted([URL, *canonical])


@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
@pytest.mark.parametrize(("settings", "top"), [("site_name: A", "/"), (f"site_url: {URL}", URL)])
def test_the_404_page_needs_no_other_file_and_leads_to_the_top(project, engine, settings, top):
    site = project.put({"mkdocs.yml": settings}).build("--engine", engine)
    page = parse((site.folder / "404.html").read_text("utf-8"))
    assert page.one("h1").text == "Page not found"
    assert page.all("style")
    assert {each["href"] or each["src"] for each in page} == {None, "data:,", top}


def test_a_projects_own_404_page_has_no_link_to_two_slashes(project):
    site = project.put({"site_templates/404.html": '{% extends "main.html" %}'}).build()
    page = parse((site.folder / "404.html").read_text("utf-8"))
    assert page.one(".rp-nav__title")["href"] == "/"


@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_no_title_or_label_is_escaped_twice(project, engine):
    odd = "Q&A's"
    labels = "".join(
        f'\n  {name}: "{odd} {" ".join(each[0] for each in BLANK.finditer(words))}"'
        for name, words in built_in().items()
    )
    page = f"# {odd}\n\n## {odd} 2\n\n### {odd} 3\n\n![[stab]]\n\n![[loot]]"
    project.put({"mkdocs.yml": f"site_name: {odd}"})
    project.write(
        {"book.yaml": f"title: {odd}\nlabels:{labels}", "a.md": page, "b/c.md": f"# {odd}"}
    )
    data = (
        "rules: {stab: {result: d6}}\ntables: {loot: {roll: d2, rows: [a, b]}}\nterms: {hp: Life.}"
    )
    project.data(data).release("1.0")
    site = project.data(data.replace("d6", "d8")).build("--engine", engine)
    twice = {
        found
        for name, content in site.files().items()
        if name.endswith((".html", ".xml"))
        for found in re.findall(r".{0,60}Q&amp;amp;", content.decode())
    }
    assert twice == set()
    assert site.page("demo/draft").one(".md-footer__link--next")["aria-label"] == f"Next: {odd}"
