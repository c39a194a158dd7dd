"""Nothing that a book writes becomes markup by accident, or runs."""

import json

import pytest

from support.scratch import Scratch

WORDS = """<img src=x> &amp; "a" 'b' *c* `d` </title> {e} #"""
QUOTED = json.dumps(WORDS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("text"))
    project.put({"mkdocs.yml": f"site_name: {QUOTED}\nsite_author: {QUOTED}\n"})
    project.write({"book.yaml": "title: Other\n"}, book="other")
    return project.write(
        {
            "book.yaml": f"title: {QUOTED}\ndescription: {QUOTED}\nnav: [{{{QUOTED}: [data]}}]\n",
            "data.yaml": f"""
                title: {QUOTED}
                tables:
                  junk:
                    title: {QUOTED}
                    roll: d3
                    columns: {{thing: {{type: text, title: {QUOTED}}}}}
                    rows: ["<script>alert(1)</script>", "left | right", "HP < 5 & falling"]
                """,
            "html.md": """
                <p onclick="alert(1)">Tap<br><a href="javascript:alert(1)">here</a></p>

                <iframe src="frame"></iframe> <pre class="mermaid">graph</pre>

                <table><tr><td colspan="2">wide</td></tr></table>
                """,
        }
    ).build()


def test_titles_and_headings(site):
    page = site.page("demo/draft/data")
    assert page.one("head").one("title").text == WORDS
    assert page.one("article").texts("h1") == [WORDS]
    assert page.one("article").texts("th")[1] == WORDS


def test_navigation(site):
    navigation = site.page("demo/draft/data").one(".md-sidebar--primary")
    assert WORDS in navigation.links()
    assert navigation.one(".rp-nav__headings").text == WORDS


def test_descriptions(site):
    meta = {each["name"]: each["content"] for each in site.page("demo/draft/data").all("meta")}
    assert meta["description"] == meta["author"] == WORDS
    assert WORDS in site.article("").texts("h2")
    assert WORDS in site.article("").texts("p")


def test_cells(site):
    cells = site.article("demo/draft/data").texts("td")  # each result, then its chance
    assert cells[::2] == ["<script>alert(1)</script>", "left | right", "HP < 5 & falling"]


@pytest.mark.parametrize("address", ["", "demo", "demo/draft", "demo/draft/data"])
def test_no_tag_slips_through(site, address):
    assert site.page(address).all("img") == []


def test_only_harmless_html_passes(site):
    page = site.article("demo/draft/html")
    assert page.one("td")["colspan"] == "2"
    assert page.all("br")
    assert page.all("iframe") == page.all(".mermaid") == []
    assert "alert" not in str([each.attributes for each in page])
