"""A MkDocs site."""

import pytest
import yaml

from importer.conftest import Importer
from support.scratch import Scratch

SITE = {
    "base.yml": "site_description: Boats.\n",
    "mkdocs.yml": """
        INHERIT: base.yml
        site_name: !ENV [HOME, Saltmarsh]
        site_url: https://example.org/salt/
        docs_dir: text
        exclude_docs: |
          /notes/
        draft_docs: later.md
        extra: {edition: 3}
        hooks: [hook.py]
        nav:
          - index.md
          - Sea:
              - sea/index.md
              - Sailing: sea/Zeal.md
          - gone.md
          - Shop: https://example.org/shop
        markdown_extensions:
          - attr_list
          - abbr
          - this
          - pymdownx.tabbed:
              slugify: !!python/object/apply:os.mkdir [ran]
          - pymdownx.snippets: {auto_append: [includes/short.md]}
        plugins:
          - macros
          - redirects: {redirect_maps: {old/boats.md: sea/Zeal.md#storms}}
        """,
    "hook.py": "raise SystemExit\n",
    "includes/rope.md": "Wear a rope.\n",
    "includes/see.md": "See [home](../index.md). <!-- hush -->\n",
    "includes/short.md": "*[HP]: Hull points\n",
    "text/index.md": "# Welcome\n\nEdition {{ edition }}. {{ roll() }} [Boats](old/boats.md)\n",
    "text/later.md": "Soon.\n",
    "text/loose.md": "Adrift.\n",
    "text/notes/plot.md": "The reeve did it.\n",
    "text/CNAME": "salt.example\n",
    "text/sea/map.png": b"\x89PNG",
    "text/sea/index.md": "# The sea\n",
    "text/sea/Zeal.md": """
        === "Calm"

            <img src="../map.png" alt=""> [Lost](nowhere.md){ .md-button }

            | d2 | Wind |
            |---|---|
            | 1 | North |
            | 2 | South |

        === "Storm"

            Lose HP.

            --8<-- "includes/rope.md"
            --8<-- "includes/see.md"
            --8<-- "../outside.md"
        """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bring = Importer(Scratch(tmp_path_factory.mktemp("p")), tmp_path_factory.mktemp("o") / "old")
    (bring.folder.parent / "outside.md").write_text("Secret.")
    bring.warnings = bring(SITE)
    return bring


def test_the_settings_give_the_book(site):
    assert yaml.safe_load(site.source("book.yaml")) == {
        "title": "Saltmarsh",
        "description": "Boats.",
        "markdown": "mkdocs",
        "nav": [
            "index",
            {"Sea": [{"Sea": "sea"}, "sea/Zeal"]},
            {"Shop": "https://example.org/shop"},
        ],
        "not_in_nav": ["loose"],
    }
    pages = {page.path: page.redirect_from for page in site.project.book("new").pages}
    assert pages == {
        "": (),
        "loose": ("loose",),
        "sea": ("sea",),
        "sea/zeal": ("sea/Zeal", "old/boats"),
    }
    assert not any("plot" in name for name in site.names())


def test_the_project_gains_no_code(site):
    settings = yaml.safe_load((site.project.root / "mkdocs.yml").read_text())
    assert "hooks" not in settings and settings["plugins"] == ["rulepress"]
    assert settings["markdown_extensions"] == [
        *("attr_list", "abbr", "pymdownx.tabbed"),
        {"pymdownx.snippets": {"auto_append": ["_snippets/short.md"]}},
    ]


def test_each_loss_is_told_at_its_line(site):
    assert [place.removeprefix("old/") for _, place, _ in site.warnings] == [
        *("mkdocs.yml:9", "mkdocs.yml:15", "mkdocs.yml:20", "mkdocs.yml:25"),
        *("text/index.md:3", "text/later.md:1", "text/sea/Zeal.md:3", "text/sea/Zeal.md:16"),
    ]


def test_the_pages_read_as_they_did(site):
    built = site.project.build("--strict", "--book", "new")
    assert built.article("new/draft").text == "Welcome Edition 3. {{ roll() }} Boats"
    calm, storm = built.article("new/draft/sea/zeal").all(".tabbed-block")
    assert calm.one("img")["src"] == "../map.png" and calm.one(".rp-table")
    assert "md-button" not in calm.text
    assert storm.text == "Lose HP. Wear a rope. See home." and storm.one("abbr")
    assert '--8<-- "_snippets/rope.md"' in site.source("sea/Zeal.md")
    assert (built.folder / "CNAME").is_file() and built.faults() == []


@pytest.mark.parametrize(
    "own",
    [
        "site_name: Mine # kept\r\nmarkdown_extensions:\r\n    -   nl2br\r\n",
        "site_name: Mine # kept\nmarkdown_extensions: [nl2br]\n",
    ],
)
def test_extensions_join_those_that_the_project_has(bring, own):
    bring.project.put({"mkdocs.yml": own.encode()})
    bring({"mkdocs.yml": "markdown_extensions: [abbr, nl2br]\n", "docs/a.md": "A."}, "mkdocs.yml")
    text = (bring.project.root / "mkdocs.yml").read_text()
    assert yaml.safe_load(text)["markdown_extensions"] == ["abbr", "nl2br"] and "# kept" in text


def test_a_snippet_that_shows_itself_is_cut_short(bring):
    files = {"mkdocs.yml": "markdown_extensions: [pymdownx.snippets]"}
    warnings = bring(files | {"docs/a.md": '# A\n\n--8<-- "docs/a.md"\n'})
    assert [place for _, place, message in warnings if "nest" in message] == ["old/docs/a.md:3"]


@pytest.mark.parametrize(
    "settings", [("mkdocs.yml", "exclude_docs: '*'"), ("_config.yml", "exclude: [docs]")]
)
def test_a_site_without_pages_is_refused(project, settings):
    project.put({f"old/{settings[0]}": settings[1], "old/docs/a.md": "A."})
    found = project.json("import", str(project.root / "old"))["diagnostics"]
    assert [(each["code"], each["file"]) for each in found] == [
        ("unreadable-file", f"old/{settings[0]}")
    ]


def test_a_site_can_become_the_project_where_it_stands(project):
    settings = "site_name: Here\nuse_directory_urls: false\nextra_css: [css/a.css]\n"
    project.put({"mkdocs.yml": settings, "docs/a.md": "A.", "docs/css/a.css": "p {}"})
    project.run("import", str(project.root), "--book", "new")
    assert project.book("new").page_at["a"].redirect_from == ("a.html",)
    assert {str(each.code) for each in project.diagnostics()} == {"unused-setting"}
