"""MkDocs still behaves as site/engines/mkdocs_internals.py expects, beyond its documented API."""

import pytest
from jinja2 import FileSystemLoader
from mkdocs.structure.pages import Page

PAGES = {"a.md": "# Camp\n\n## Fire & ash\n\nWarm.", "b.md": "# Road\n\nLong."}


@pytest.fixture
def project(project):
    return project.write(PAGES)


def refuse(*_, **__):
    raise AssertionError("MkDocs no longer takes the short cut")


def test_mkdocs_parses_no_markdown_and_lists_no_icons(project, monkeypatch):
    monkeypatch.setattr(Page, "read_source", refuse)
    monkeypatch.setattr(Page, "render", refuse)
    monkeypatch.setattr(FileSystemLoader, "list_templates", refuse)
    site = project.build()
    page = site.page("demo/draft/a")
    assert page.one("article").texts("p") == ["Warm."]
    assert list(page.one(".md-nav--secondary").links()) == ["Fire & ash"]
    assert (site.folder / "demo/draft/assets/rulepress.css").is_file()


def test_a_page_that_is_not_staged_is_linked_to_but_not_built(project):
    road = project.build().folder / "demo/draft/b/index.html"
    before = road.stat().st_mtime_ns
    project.edit("a.md", "Warm.", "Cold.")
    page = project.build().page("demo/draft/a")
    assert page.one("article").texts("p") == ["Cold."]
    assert page.one(".md-footer__link--next").text == "Next Road"
    assert road.stat().st_mtime_ns == before
