"""A file in site_templates replaces the theme's file of the same name."""

import pytest

TERM = "terms: {prone: {text: You lie.}}"


def test_overrides_replace_the_themes_files(project):
    site = (
        project.data(TERM)
        .put(
            {
                "site_templates/book/term.html": "<p>Ours: {{ term.title }}</p>",
                "site_templates/rulepress_theme/partials/copyright.html": "<q>Our footer</q>",
                "site_templates/assets/rulepress.css": "p { color: red }",
                "site_templates/mkdocs_theme.yml": "font: false\npalette: {primary: teal}",
            }
        )
        .build()
    )
    page = site.page("demo/draft/data")
    assert page.one("article").texts("p") == ["Ours: Prone"]
    assert page.texts("q") == ["Our footer"]
    assert page.one("body")["data-md-color-primary"] == "teal"
    assert (site.folder / "demo/draft/assets/rulepress.css").read_text() == "p { color: red }"
    assert not (site.folder / "demo/draft/book").exists()


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("book/term.html", "<p>\n{% if %}", 2),
        ("book/term.html", "<p>\n{{ term.titel }}", 2),
        ("book/term.html", "<p>\n{% include 'gone.html' %}", 2),
        ("book/term.html", "{% extends 'book/term.html' %}", 1),
        ("book/term.html", b"<p>\ncaf\xe9", 2),
        ("partials/copyright.html", "<p>\n{{ 1 | no_such_filter }}", 2),
        ("main.html", "{% extends 'base.html' %}\n{% block hero %}{{ 1 / 0 }}{% endblock %}", 2),
        ("book/parts.html", "", 1),
        ("mkdocs_theme.yml", "[", 1),
    ],
)
def test_a_broken_override_is_one_error_at_its_line(project, name, content, line):
    file = f"site_templates/{name}"
    (error,) = project.data(TERM).put({file: content}).json("build")["diagnostics"]
    assert (error["code"], error["file"], error["line"]) == ("template-failed", file, line)
    assert not (project.root / "site").exists()


def test_no_template_is_published(project):
    files = project.data(TERM).build().files()
    pages = [name for name in files if name.endswith((".html", ".xml"))]
    assert "sitemap.xml" in pages
    assert [name for name in pages if b"{%" in files[name]] == []


def test_a_books_first_page_has_its_title_once(project):
    project.write({"camp.md": "Sleep."}).build()
    assert "<title>Demo</title>" in project.page("demo/draft")
    assert "<title>Camp - Demo</title>" in project.page("demo/draft/camp")


def test_the_names_that_the_first_templates_use_still_work(project):
    """An unknown name fails a build. This book has what the samples' own such test leaves out."""
    project.write({"index.md": "Welcome."})
    project.data(TERM).write({f"p{n}.md": "Text." for n in range(41)}).release("1.0.0")
    project.write({"p0.md": "---\nformerly: [gone]\n---\nNew text."})
    project.put({"mkdocs.yml": "extra: {downloads: [json]}"})

    def shown(site):
        listing = site.page("demo/draft/p1").one(".rp-nav").links()
        return site.articles(), listing, site.files()["demo/feed.xml"]

    expected = shown(project.build())
    site = project.copy_first_templates().build()
    assert {"contents", "downloads", "glossary", "gone", "history"} <= site.folders("demo/draft")
    assert shown(site) == expected
