"""A Jekyll site, as just-the-docs shows it."""

import pytest
import yaml

from importer.conftest import Importer
from support.scratch import Scratch

CONFIG = """
    title: Barrow
    description: Digging for the dead.
    url: https://barrow.example
    baseurl: /srd
    permalink: pretty
    exclude: [notes, "*.draft.md"]
    callouts: {omen: {title: Omen}}
    collections: {foes: {output: true}, quotes: {}}
    just_the_docs: {collections: {foes: {name: Bestiary}}}
    defaults:
      - {scope: {path: rules}, values: {parent: Rules}}
      - {scope: {path: later}, values: {published: false}}
    aux_links: {Forum: ["//example.org/forum"]}
    """


def page(text="", **keys):
    return f"---\n{yaml.safe_dump(keys, sort_keys=False)}---\n{text}\n"


LINKS = (
    "[a]({% link _foes/moth.md %}) [b]({{ site.baseurl }}/battle/#blows) [c](../Rest)"
    " [d]({{ '/old-rest.html' | relative_url }}) [e](https://barrow.example/srd/rules/)"
    " [f](/srd/shop/) [g](/files/sheet.csv) [h](https://barrow.example/blog/)"
)
SITE = {
    "_config.yml": CONFIG,
    "Gemfile": "gem 'jekyll'\n",
    "README.md": "Run bundle.\n",
    "CNAME": "barrow.example\n",
    "_site/index.html": "<p>Built.</p>",
    "notes/plot.md": "The reeve did it.\n",
    "later/twist.md": page("The miller did it.", title="Twist"),
    "files/sheet.csv": "a,b\n1,2\n",
    "_quotes/one.md": page("Dig deep."),
    "_foes/moth.md": page("It seeks lamps."),
    "home.md": page("Welcome.", title="Home", permalink="/", nav_order=1),
    "rules.md": page("# Rules", title="Rules", nav_order=2, layout="default"),
    "rules/Rest.md": page("Sleep.", title="Rest", redirect_from=["/old-rest.html", "/new/x"]),
    "rules/fight.md": page("## Blows", title="Fighting", nav_order=10, permalink="/battle/"),
    "rules/camp.md": page(LINKS, title="Camp", nav_order=9),
    "rules/quiet.md": page("Hush.", title="Quiet", nav_exclude=True),
    "a/extras.md": page(title="Extras", parent="Home"),
    "b/extras.md": page(title="Extras", parent="Rules", nav_order=11),
    "a/tips.md": page("Duck.", title="Tips", parent="Extras", grand_parent="Rules"),
    "shop.md": page(title="Shop", parent="Rules", redirect_to="https://example.org/shop"),
    "nap.md": page(title="Nap", nav_exclude=True, redirect_to="/rules/Rest/"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bring = Importer(Scratch(tmp_path_factory.mktemp("p")), tmp_path_factory.mktemp("o") / "old")
    bring.warnings = bring(SITE)
    bring.book = bring.project.book("new")
    return bring


def test_the_menu_follows_parents_and_orders(site):
    assert yaml.safe_load(site.source("book.yaml")) == {
        "title": "Barrow",
        "description": "Digging for the dead.",
        "nav": [
            {"Home": ["index", "a/extras"]},
            {
                "Rules": [
                    *("rules", "rules/camp", "rules/fight", {"Extras": ["b/extras", "a/tips"]}),
                    *("rules/Rest", {"Shop": "https://example.org/shop"}),
                ]
            },
            {"Bestiary": ["foes/moth"]},
            {"Forum": "https://example.org/forum"},
        ],
        "not_in_nav": ["rules/quiet"],
    }
    assert "rules/quiet" in site.book.page_at and "quiet" not in repr(site.book.nav)


def test_a_parent_lists_its_children(site):
    titles = [
        line[3:].partition("]")[0] for line in site.source("rules.md").split("\n") if "](" in line
    ]
    assert titles == ["Camp", "Fighting", "Extras", "Quiet", "Rest", "Shop"]


def test_every_address_forwards(site):
    forwards = {page.path: {*page.redirect_from} for page in site.book.pages}
    assert forwards["rules/rest"] == {"rules/Rest", "old-rest.html", "nap"}
    assert forwards["rules/fight"] == {"battle"}
    assert forwards["rules"] == {"rules", "shop"}
    assert forwards["foes/moth"] == {"foes/moth"}


def test_links_follow_the_old_addresses(site):
    assert site.source("rules/camp.md").endswith(
        "[a](../foes/moth.md) [b](fight.md#blows) [c](Rest.md) [d](Rest.md) [e](../rules.md)"
        " [f](https://example.org/shop) [g](../files/sheet.csv) [h](https://barrow.example/blog/)\n"
    )


def test_only_what_was_published_comes_in(site):
    assert [name for name in site.names() if not name.startswith(("rules", "a/", "b/"))] == [
        *("book.yaml", "files/sheet.csv", "foes/moth.md", "index.md", "later/twist.md"),
    ]
    assert "later/twist" not in site.book.page_at
    assert (site.project.root / "rules_src/CNAME").read_text() == "barrow.example\n"
    assert "site_url: https://barrow.example/srd/" in (site.project.root / "mkdocs.yml").read_text()


def test_each_loss_is_told_and_the_book_is_sound(site):
    assert [(code, place) for code, place, _ in site.warnings] == [
        ("lost-in-import", "old/files/sheet.csv:1"),
        ("hidden-page", "old/later/twist.md:1"),
        ("lost-in-import", "old/rules/Rest.md:5"),  # which lies under the book's id
        ("lost-in-import", "old/shop.md:4"),
    ]
    assert site.project.diagnostics() == []


def test_without_pretty_addresses_a_page_forwards_with_and_without_its_ending(bring):
    post = "_posts/2020-03-09-first-light.md"
    bring(
        {"_config.yml": "title: A\n", "Deep/Cave.md": page("Dark."), post: page(categories="news")}
    )
    assert {address for p in bring.project.book("new").pages for address in p.redirect_from} == {
        *("Deep/Cave.html", "Deep/Cave"),
        *("news/2020/03/09/first-light.html", "news/2020/03/09/first-light"),
    }


def imported(bring, text, files=()):
    warnings = bring({"_config.yml": CONFIG, "index.md": f"---\n---\n{text}\n", **dict(files)})
    return bring.source("index.md").strip(), [(place, message) for _, place, message in warnings]


def test_liquid_prints_what_it_did(bring):
    files = {
        "_includes/tip.html": "<p>\n\n    {{ include.who }}: {{ include.say }}<!-- hush -->\n</p>",
        "_data/gear.yml": "- {name: Rope, heavy: true}\n- {name: Chalk}\n",
        "_foes/moth.md": page(),
        "_foes/wyrm.md": page(published=False),
    }
    text = (
        '{% assign who = "Ann" %}{% include tip.html who=who say="Duck \\"now\\"" %}\n\n'
        "{% for each in site.data.gear %}"
        "- {{ each.name }}{% if each.heavy %}!{% endif %}\n{% endfor %}\n"
        "{{ site.foes | map: 'title' | join }} {% comment %}secret{% endcomment %}\n\n"
        "{% raw %}{{ 1 }} {% link a %}{% endraw %}"
    )
    source, warnings = imported(bring, text, files)
    assert [line for line in source.split("\n") if line and not line.startswith("<!--")] == [
        *("<p>", 'Ann: Duck "now"', "</p>", "- Rope!", "- Chalk", "Moth "),
        "\\{{ 1 }} \\{% link a %}",
    ]
    assert [place for place, _ in warnings] == ["old/_foes/wyrm.md:1"]


@pytest.mark.parametrize(
    "liquid",
    [
        "{% youtube 42 %}",
        "{% include ../../outside.md %}",
        "{% include loop.html %}",
        "{% for a in (1..99999) %}{% for b in (1..99999) %}x{% endfor %}{% endfor %}",
        "{{ site.github.url }}",
        "<script>roll()</script>",
    ],
)
def test_what_cannot_be_kept_is_told_at_its_line_and_is_not_published(bring, liquid):
    (bring.folder.parent / "outside.md").write_text("Secret.")
    loop = {"_includes/loop.html": "{% include loop.html %}{% include loop.html %}"}
    _, warnings = imported(bring, f"# A\n\n{liquid}\n\nEnd.", loop)
    assert [place for place, _ in warnings] == ["old/index.md:5"]
    assert bring.project.book("new").page_at[""].prose.parts[-1].split() == ["A", "End."]


@pytest.mark.parametrize(
    ("kramdown", "commonmark"),
    [
        ("## Contents\n{: .no_toc .text-delta }\n\n1. TOC\n{:toc}\n\nWords.", "Words."),
        ("## Rest\n{: #nap .no_toc }\nSleep.", "## Rest {#nap}\n\nSleep."),
        ("{: .omen }\nCrows\ngather.", '!!! omen "Omen"\n    Crows\n    gather.'),
        ("> Wait\n>\n> Think.\n{: .omen-title }", '!!! omen "Wait"\n\n    Think.'),
        ("<p></p>\n## Rest", "<p></p>\n\n## Rest"),
        ('<div id="a" markdown="1">\n    *Luck*\n</div>', '<div id="a">\n\n*Luck*\n\n</div>'),
        ('<p markdown="1">*Luck*</p>', "<p><em>Luck</em></p>"),
        ("| a | b |", "|  |  |\n| --- | --- |\n| a | b |"),
        ("Lose HP.\n\n*[HP]: Hit points", 'Lose <abbr title="Hit points">HP</abbr>.'),
        ("```\n{: .omen }\n```", "```\n{: .omen }\n```"),
    ],
)
def test_kramdown_is_rewritten(bring, kramdown, commonmark):
    assert imported(bring, kramdown) == (commonmark, [])


def test_a_class_that_is_left_out_gives_one_warning(bring):
    source, warnings = imported(
        bring, "[a](https://a.example){: .btn } [b](https://b.example){:.btn}"
    )
    assert source == "[a](https://a.example) [b](https://b.example)"
    assert [(place, "1 more" in message) for place, message in warnings] == [
        ("old/index.md:3", True)
    ]
