"""What Markdown and embeds become on a page."""

import pytest

from support.built import destination
from support.scratch import Scratch

BOOK = {
    "book.yaml": "title: Demo\ncredit: By *Ann*, see [[marks]]\nlicense: CC BY 4.0\n",
    "maps/Old Town 100%.png": b"map",
    "marks.md": """
        # Marks

        Gain 2d6*10 or 1d4*100, *now*, ~~not later~~. Write <your name> and `[[this]] {{ 1 }}`.

        ![Town](<maps/Old Town 100%25.png>)

        ````
        ```yaml
        a:\t*b*
        ```
        ````

        !!! note "Take care"
            It is dark.

        Reach
        : How far you hit.

        | Left | Right |
        |:--|--:|
        | [[prone\\|down]] | 2 |

        ## Food & Sleep
        ## Food & Sleep
        ##
        ## 1. C# and a_b_c
        """,
    "notes.md": "# Notes\n\nOnce[^a], twice[^a].\n\n![[prone]]\n\n[^a]: The page's note.\n",
    "nested.md": """
        # Nested

        > ## Quoted
        > ![[stunned]]

        - first
          ![[weapons]]
        - second

        ![[stunned]]
        """,
    "unclosed.md": '<a id="top"><b>Mind this.\n\n![[dazed]]',
    "data.yaml": """
        terms:
          prone:
            text: |
              You lie[^a].

              [^a]: The term's note.
          stunned:
            text: |
              You reel. <a id="reeling"></a>

              # Recovery

              ![[dazed]]
          dazed: {text: You blink.}
        tables:
          weapons:
            page: _weapon.md
            columns: {name: text, value: {type: int, unit: CR, footnote: When new.}}
            rows: [[Combat Knife, "1,125"], [Index, 1], [剣, 2], ["[[prone]] pole", 3]]
        """,
    "_weapon.md": "# {{ row.name }}\n\nIt costs {{ row.value }}.\n",
    "Правила/Бой и сон.md": "# Бой\n\n## Еда\n\n[[marks#Food & Sleep]] [[weapons#剣]]\n",
    **{f"{name}.md": f"About {name}." for name in ("404", "assets", "search", "templates/a")},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("prose") / "my rules").write(BOOK).build("--strict")


def test_no_link_is_dead_and_no_id_is_repeated(site):
    assert site.faults() == []


def test_markdown_does_not_eat_rules(site):
    page = site.article("demo/draft/marks")
    assert page.texts("p")[0] == (
        "Gain 2d6*10 or 1d4*100, now, not later. Write <your name> and [[this]] {{ 1 }}."
    )
    assert (page.texts("em"), page.texts("s")) == (["now"], ["not later"])


def test_a_fenced_block_is_left_alone(site):
    assert site.article("demo/draft/marks").one("pre").raw_text == "```yaml\na:\t*b*\n```\n"


def test_call_outs_definition_lists_and_tables(site):
    page = site.article("demo/draft/marks")
    assert page.one(".admonition").texts("p") == ["Take care", "It is dark."]
    assert (page.texts("dt"), page.texts("dd")) == (["Reach"], ["How far you hit."])
    assert page.texts("td") == ["down", "2"]


def test_headings_keep_their_words_and_enter_the_contents(site):
    page = site.page("demo/draft/marks")
    assert page.one("article").texts("h2") == [
        "Food & Sleep",
        "Food & Sleep",
        "",
        "1. C# and a_b_c",
    ]
    contents = [each["href"] for each in page.one(".md-sidebar--secondary").all("a")]
    assert contents == ["#food-sleep", "#food-sleep-1", "#1-c-and-a_b_c"]


def test_an_image_is_published_beside_its_page(site):
    address = destination("demo/draft/marks", site.article("demo/draft/marks").one("img")["src"])
    assert address == "demo/draft/maps/Old Town 100%.png"
    assert (site.folder / address).read_bytes() == b"map"


def test_each_text_has_its_own_footnotes(site):
    page = site.article("demo/draft/notes")
    notes = {f"#{each['id']}": each.text.strip("↩︎ ") for each in page.all(".footnote-item")}
    cited = [(each.text, notes[each.one("a")["href"]]) for each in page.all(".footnote-ref")]
    assert cited == [("[1]", "The page's note.")] * 2 + [("[1]", "The term's note.")]


def test_a_definitions_headings_lie_below_its_own(site):
    quoted = site.article("demo/draft/nested").one("blockquote")
    headings = [(each.tag, each.text) for each in quoted if each.tag in ("h1", "h2", "h3", "h4")]
    assert headings == [("h2", "Quoted"), ("h3", "Stunned"), ("h4", "Recovery")]
    assert quoted.texts("h5") == ["Dazed"]


def test_an_embed_survives_an_unclosed_tag(site):
    assert site.article("demo/draft/unclosed").one(".rp-term").text == "You blink."


def test_a_table_has_units_separators_and_footnotes(site):
    page = site.article("demo/draft/nested")
    assert page.texts("td")[0] == "1,125 CR"
    assert page.one(".rp-notes").text == "* When new."


def test_each_row_has_a_page(site):
    links = site.article("demo/draft/nested").one("table").all("a")
    assert [destination("demo/draft/nested", each["href"]) for each in links] == [
        f"demo/draft/weapons/{key}/" for key in ("combat-knife", "index", "剣", "prone-pole")
    ]
    assert site.article("demo/draft/weapons/combat-knife").text == "Combat Knife It costs 1,125 CR."


def test_addresses_keep_letters_of_any_script(site):
    address = "demo/draft/правила/бой-и-сон"
    page = site.article(address)
    assert page.one("h2")["id"] == "еда"
    assert destination(address, page.links()["Food & Sleep"]) == "demo/draft/marks/#food-sleep"


@pytest.mark.parametrize("name", ["404", "assets", "search", "templates/a"])
def test_a_page_may_have_a_name_that_mkdocs_uses(site, name):
    assert site.article(f"demo/draft/{name}").texts("p") == [f"About {name}."]


def test_a_book_without_an_index_gets_a_table_of_contents(site):
    assert site.article("demo/draft").links()["Бой"].endswith("/")


def test_every_page_gives_credit(site):
    footer = site.page("demo/draft/weapons/剣").one("footer")
    assert footer.texts(".md-copyright__highlight") == ["By Ann, see marks", "CC BY 4.0"]


def test_a_cell_may_name_a_rolled_row_by_its_first_cell(project):
    ring = "tables: {ring: {roll: d2, columns: {name: text, next: ring}, rows: [[A, B], [B, A]]}}"
    article = project.data(ring).build().article("demo/draft/data")
    assert article.one("tbody").texts("a") == ["B", "A"]
