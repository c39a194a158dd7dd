"""Navigation, the glossary, and the lists of what refers to a definition."""

import pytest

from rulepress.site.navigation.references import referrers_in
from support.scratch import Scratch

BOOK = {
    "index.md": "# Demo",
    "camp.md": "See [[omens#2]], and lie [[prone]].",
    "glossary.md": "# My own words",
    "gear/index.md": "# Gear",
    "gear/rope.md": "![[watch]]",
    "data.yaml": """
        tables:
          omens: {roll: d2, rows: [Crows, Fog]}
        rules:
          travel: {result: omens().result}
          watch: {text: "Beware of [[omens]].", result: d6}
        terms:
          prone: On the ground.
          elan: {title: Élan, text: Dash.}
          afraid: Shaking.
          secret: {text: Unknown., hidden: true}
        """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("guide")).write(BOOK).build()


def test_navigation_names_nothing_twice(site):
    names = site.page("demo/draft/camp").one(".rp-nav").texts("a")
    assert names == ["Demo", "Camp", "Data", "Gear", "Rope", "My own words", "Glossary"]


def test_links_rows_and_formulas_refer_to_a_table(site):
    table = site.article("demo/draft/data").one(".rp-listing")
    assert table.one(".rp-referrers").links() == {
        "Travel": "#travel",
        "Watch": "../gear/rope/#watch",
        "Camp": "../camp/",
    }


def test_what_nothing_refers_to_has_no_list(site):
    assert site.article("demo/draft/gear/rope").all(".rp-referrers") == []


def test_the_glossary_is_alphabetical_and_yields_to_an_authors_page(site):
    assert site.article("demo/draft/glossary").texts("h1") == ["My own words"]
    glossary = site.article("demo/draft/glossary-1")
    assert glossary.texts("dt") == ["Afraid", "Élan", "Prone"]
    assert glossary.texts("dd") == ["Shaking.", "Dash.", "On the ground."]
    assert site.faults() == []


def test_a_page_can_link_to_the_generated_glossary(project):
    site = project.data("terms: {prone: Down.}").write({"a.md": "[[Glossary]]"}).build()
    assert site.article("demo/draft/a").links() == {"Glossary": "../glossary/"}


def test_a_long_book_shows_a_pages_neighbours_and_leads_to_the_rest(project):
    spells = {f"spells/spell-{n}.md": "Magic." for n in range(1, 46)}
    site = project.write({**spells, "index.md": "# Demo", "camp.md": "Rest."}).build()
    links = site.page("demo/draft/spells/spell-20").one(".rp-nav").links()
    assert [*links] == ["Demo", "Camp", *(f"Spell {n}" for n in range(14, 27)), "See all 45"]
    assert links["See all 45"] == "../../contents/#in--spells"
    assert site.page("demo/draft/camp").one(".rp-nav").texts("a") == ["Demo", "Camp", "Spells"]
    assert len(site.article("demo/draft/contents").links()) == 46
    assert not (site.folder / "demo/draft/glossary").exists()


def test_a_hidden_column_refers_to_nothing(project):
    project.data("""
        terms: {curse: Bad luck., charm: Good luck.}
        tables:
          rings:
            columns: {name: text, looks: text, truth: {type: text, hidden: true}}
            rows: [[Gold, "A [[charm]]", "A [[curse]]"]]
        """)
    referrers = referrers_in(project.book())
    assert ([each.title for each in referrers["charm"]], referrers["curse"]) == (["Rings"], [])
