"""Embeds of a page, a section, a snippet and a card."""

import json

import pytest

from rulepress.export.markdown import ordinary_markdown
from rulepress.model import Excerpt, Target, public_part
from rulepress.model.display import plain
from support.marked import assert_faults
from support.scratch import Scratch

HAZARDS = """
    # Hazards

    Beware.[^all]

    ## Fire

    Flames spread {{ reach }},[^fire] unlike [[#Cold]].
    ![Blaze](blaze.png) [Ash][] <b id="food">!</b>

    !!! note

        ## Oil

        It burns.

    ### Burns

    ![[burns]]

    ![[omens]]

    Cold
    ----

    - Frost numbs. <a id="frost"></a>
    - Ice slips.

    [^all]: Always.
    [^fire]: Upwards.

    [ash]: ../index.md
"""
BOOK = {
    "index.md": "# Start",
    "wild/hazards.md": HAZARDS,
    "wild/blaze.png": b"blaze",
    "wild/hazards.yaml": "terms: {thirst: Drink.}",
    "data.yaml": """
        constants: {reach: {value: 5, unit: ft}}
        tables:
          burns: {roll: d2, rows: {1: Singed, 2: Charred}}
          omens: {roll: d2, rows: {1: Smoke, 2: Crows}}
          gear: {columns: {name: text, cost: int}, rows: [[Rope, 2], [Lamp, 5]]}
          beasts: {source: beasts/, columns: {name: text, hp: int}}
        terms:
          scorched: {text: "![[hazards#Oil]] ![[_parts/rest#Food]]"}
    """,
    "beasts/wolf.md": "---\nhp: 7\n---\n# Wolf\n\nWorth {{ row.hp * 10 }}.\n\n## Lair\n\nA cave.",
    "beasts/ghoul.md": "---\nhp: 9\n---\n# Ghoul\n\n## Tomb\n\nCold.",
    "_warning.md": "# Warning\n\nAsk first.[^1] <!-- PLOT ![](trap.png) -->\n\n[^1]: Politely.",
    "trap.png": b"trap",
    "_parts/rest.md": "## Food\n\nEat.\n\n## Sleep\n\nSnore.",
    "aid.md": "# Aid\n\nHelp.[^1]\n\n![[_warning]]\n\n[^1]: Kindly.",
    "screen.md": """
        # Screen

        ![[hazards#Fire]]

        ## Fire

        ![[hazards#Fire]]

        ## Food

        ![[_warning]]

        ![[omens]]
    """,
    "whole.md": "# Whole\n\n### Deep\n\n![[hazards]]",
    "den.md": "# Den\n\n![[beasts#Wolf]]\n\n![[gear#lamp]]\n\n## Ghoul\n\n![[Ghoul]]",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The book as a release, so that all of it has been stored and read again."""
    project = Scratch(tmp_path_factory.mktemp("embeds")).write(BOOK)
    project.release("1.0.0")
    return project, project.build("--strict")


def headings(article):
    found = (each for each in article if each.tag in ("h1", "h2", "h3", "h4", "h5", "h6"))
    return [f"{each.tag[1]} {each.text} #{each['id'] or ''}" for each in found]


def excerpts(project, path):
    return [p for p in project.book().page_at[path].prose.parts if isinstance(p, Excerpt)]


def test_a_section_brings_its_values_links_pictures_notes_and_tables(built):
    _, site = built
    screen = site.article("demo/1.0.0/screen")
    for words in ("Flames spread 5 ft,[1]", "Upwards.", "It burns.", "Charred", "Politely."):
        assert words in screen.text
    for words in ("Beware", "Always.", "Frost", "Drink."):
        assert words not in screen.text
    assert screen.links()["Cold"] == "../wild/hazards/#cold"
    assert screen.links()["Ash"] == "../"
    assert {each["src"] for each in screen.all("img")} == {"../wild/blaze.png"}
    assert site.faults() == []


def test_headings_stand_below_the_embed_and_the_pages_own_keep_their_anchors(built):
    _, site = built
    assert headings(site.article("demo/1.0.0/screen")) == [
        *("1 Screen #screen", "2 Fire #fire-1", "2 Oil #oil", "3 Burns #burns", "4 Omens #omens-1"),
        *("2 Fire #fire", "3 Oil #oil-1", "4 Burns #burns-1", "5 Omens #omens-2"),
        *("2 Food #food", "3 Warning #warning", "3 Omens #omens"),
    ]
    whole = headings(site.article("demo/1.0.0/whole"))
    assert [*whole[2:4], *whole[-2:]] == [
        *("4 Hazards #hazards", "5 Fire #fire", "5 Cold #cold", "5 Thirst #thirst")
    ]
    contents = site.page("demo/1.0.0/screen").all(".md-nav--secondary")[0]
    assert "#fire-1" in [each["href"] for each in contents.all("a")]


def test_a_card_is_followed_by_its_entrys_prose(built):
    den = built[1].article("demo/1.0.0/den")
    assert [card["data-row"] for card in den.all(".rp-card")] == ["Wolf", "Lamp", "Ghoul"]
    shown = ", ".join(each.split(" #")[0] for each in headings(den))
    assert shown == "1 Den, 2 Wolf, 3 Lair, 2 Lamp, 2 Ghoul, 3 Tomb"
    assert "Worth 70." in den.text and "Rope" not in den.text
    assert den.links()["Wolf"] == "../beasts/wolf/"


def test_a_copy_is_no_home_and_is_not_searched(built):
    project, site = built
    assert project.book().homes["burns"].path == "wild/hazards"
    searched = {name: text for name, text in site.files().items() if "1.0.0/search" in name}
    index = b"".join(searched.values()).decode()
    assert [index.count(words) for words in ("Flames spread", "Ask first.", "A cave.")] == [1, 1, 1]


def test_a_snippets_comments_and_other_sections_are_not_published(built):
    files = built[1].files()
    leaks = [name for name in files if b"PLOT" in files[name] or b"Snore" in files[name]]
    assert leaks == [] and not any("trap" in name or "_warning" in name for name in files)
    assert "It burns. Food Eat." in built[1].article("demo/1.0.0/data").text


def test_exports_hold_the_embedded_words(built, tmp_path):
    project, _ = built
    project.run("export", "json", "--out", str(tmp_path / "book.json"))
    pages = {p["path"]: p for p in json.loads((tmp_path / "book.json").read_text())["pages"]}
    assert pages["aid"]["text"].split() == [
        *("#", "Aid", "Help.[^1]", "##", "Warning", "Ask", "first.[^1:1]"),
        *("[^1:1]:", "Politely.", "[^1]:", "Kindly."),
    ]
    assert "unlike [Cold](wild/hazards/#cold)" in pages["screen"]["text"]
    assert "Flames spread" in pages["screen"]["html"]


def test_markdown_keeps_a_snippet_inside_its_list_or_quotation(project):
    project.write({"_a.md": "One.\n\nTwo.", "p.md": "# P\n\n1. ![[_a]]\n2. Three.\n\n> ![[_a]]"})
    text = ordinary_markdown(project.book().page_at["p"].prose, lambda _: None)
    lines = [line.rstrip() for line in text.split("\n")]
    assert lines[2:7] == ["1. One.", "", "   Two.", "", "2. Three."]
    assert lines[9:12] == ["> One.", ">", "> Two."]


@pytest.mark.parametrize(
    ("embed", "shown"),
    [
        ("a#Oil", "## Oil\n\nIt burns."),
        ("a#Knowing where you are", "## Knowing where you are\n\nLook."),
        ("a#^frost", '- Frost. <a id="frost"></a>'),
        ("a#note", "> Quoted."),
        ("./a.md#Warning", "# Warning\n\nAsk."),
        ("#Here", "## Here\n\nNear."),
    ],
)
def test_an_embed_names_one_part(project, embed, shown):
    first = """
        # A

        First.[^1]

        !!! note

            ## Oil

            It burns.

        - Frost. <a id="frost"></a>
        - Ice.

        > Quoted.

        <a id="note"></a>

        ![[_warning]]

        ## Knowing where you are

        Look.

        [^1]: A note on the first line.
    """
    second = f"# B\n\n![[{embed}]]\n\n## Here\n\nNear."
    project.write({"a.md": first, "b.md": second, "_warning.md": "# Warning\n\nAsk."})
    assert [plain(each.prose) for each in excerpts(project, "b")] == [shown]


def test_a_snippet_is_read_as_if_it_were_typed_in_its_place(project):
    project.write(
        {
            "data.yaml": """
            tables: {gear: {columns: {name: text, cost: int}, rows: [[Rope, 2]], page: _item.md}}
            terms: {debt: {text: Pay later., hidden: true}}
        """,
            "_item.md": "# {{ row.name }}\n\n![[_price]]",
            "_price.md": "It costs {{ row.cost }}.",
            "shop.md": "# Shop\n\nSee [[#Terms]].\n\n![[_terms]]",
            "_terms.md": "## Terms\n\n![[debt]]",
        }
    )
    assert plain(excerpts(project, "gear/rope")[0].prose) == "It costs 2."
    assert project.book().homes["debt"] == Target("shop", "debt")
    assert public_part(project.book()).definitions["debt"].text


def test_a_definition_still_comes_before_a_page_a_row_or_a_snippet(project):
    data = """
        tables: {gear: {columns: {name: text}, rows: [Rope]}}
        terms: {camp: A term., gear_rope: A term., warning: A term.}
    """
    page = "![[camp]] ![[gear#Rope]] ![[«ambiguous-link: `warning`»_warning]]"
    assert_faults(
        project, {"data.yaml": data, "a.md": page, "camp.md": "Hm.", "_warning.md": "Hm."}
    )
    assert [*project.book().page_at["a"].anchors] == ["camp", "gear_rope", "warning"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "# A\n\n## X\n\n![[«cycle: `a#X` → `b` → `a#X`»b]]", "b.md": "![[a#X]]"},
        {"a.md": "![[«cycle: `a` → `a`»a]]", "b.md": "![[a]]"},
        {"a.md": "![[_x]]", "_x.md": "![[«cycle: `_x` → `_y` → `_x`»_y]]", "_y.md": "![[_x]]"},
        {"a.md": "![[«cycle: `a` → `_x` → `a`»_x]]", "_x.md": "![[a]]"},
        {"a.md": "![[«cycle: `a` → `t` → `a`»t]]", "z.yaml": "terms: {t: '![[a]]'}"},
        {"a.md": "![[«dead-link: `hazards`»hazard]]", "hazards.md": "Fire."},
        {"a.md": "![[«dead-link: `_warning`»_warn]]", "_warning.md": "Ask."},
        {"a.md": "![[«dead-link»plot]]", "_notes/plot.md": "Not by this name."},
        {"a.md": "![[«dead-anchor: `Fire`»b#Fier]]", "b.md": "## Fire"},
        {"a.md": "![[«dead-anchor: `Fire`»_b#Fier]]", "_b.md": "## Fire"},
        {"a.md": "![[«ambiguous-link: x/b»b]]", "x/b.md": "One.", "y/b.md": "Two."},
        {"a.md": "![[«ambiguous-link: x/_b»_b]]", "x/_b.md": "One.", "y/_b.md": "Two."},
        {"a.md": "![[«bad-embed: hidden»b]]", "b.md": "---\nhidden: true\n---\nPlot."},
        {"a.md": "![[«bad-embed: hidden»_b]]", "_b.md": "---\nhidden: true\n---\nPlot."},
        {"a.md": "![[_b]]", "c.md": "![[_b]]", "_b.md": "[[«dead-link»nowhere]]"},
        {"a.md": "![[b]]", "b.md": "{{ «unknown-name»nothing }}"},
        {
            "a.md": "![[«unknown-row: `Rope`»t#Ropes]]",
            "z.yaml": "tables: {t: {columns: {a: text}, rows: [Rope]}}",
        },
        {"a.md": "![[«bad-embed: `![[t]]`»t#Part]]", "z.yaml": "terms: {t: Words.}"},
    ],
)
def test_a_faulty_embed_gives_one_message(project, files):
    assert_faults(project, files)


@pytest.mark.parametrize("prefix", ["p", "_p"])
@pytest.mark.parametrize(
    ("count", "repeats", "words", "limit"),
    [(15, 2, 1, "2,000 passages"), (300, 1, 1, "20 deep"), (8, 2, 10_000, "2,000,000 characters")],
)
def test_embeds_that_multiply_are_refused_once(project, prefix, count, repeats, words, limit):
    files = {f"{prefix}{n}.md": f"![[{prefix}{n + 1}]]\n\n" * repeats for n in range(count)}
    project.write({**files, f"{prefix}{count}.md": "Word " * words, "a.md": f"![[{prefix}0]]"})
    (fault,) = project.diagnostics()
    assert (fault.code, fault.span.file.name) == ("limit", "rules_src/demo/a.md")
    assert limit in fault.message


def test_what_only_a_hidden_page_embeds_stays_private(project):
    plot = "---\nhidden: true\n---\n![[_clue]]"
    project.write({"plot.md": plot, "_clue.md": "![](map.png)", "map.png": b"map"})
    assert project.book().files == {}


def test_a_card_shows_only_its_own_row_of_a_hidden_table(project):
    data = "tables: {t: {hidden: true, columns: {name: text}, rows: [Rope, Ring]}}"
    book = project.write({"data.yaml": data, "a.md": "![[t#Rope]]"}).book()
    assert [row.key for row in public_part(book).table("t").rows] == ["Rope"]


def test_errata_tell_of_an_edit_where_its_words_belong(project):
    files = {
        "a.md": "## X\n\nOne.\n\n## Y\n\nTwo.",
        "b.md": "![[a#X]]\n\nAsk first.",
        "_s.md": "Ask first.",
    }
    project.write(files).release("1.0.0")

    def changes():
        return {(each["id"], each["field"]) for each in project.json("diff", "1.0.0")["changes"]}

    project.edit("b.md", "Ask first.", "![[_s]]")
    assert changes() == set()
    project.edit("a.md", "One.", "Three.")
    assert changes() == {("a", "text")}
    project.edit("_s.md", "first", "later")
    project.edit("b.md", "#X", "#Y")
    assert changes() == {("a", "text"), ("b", "text"), ("b", "shows")}


def test_the_deepest_embeds_are_released_and_built(project):
    files = {f"p{n}.md": f"## Level {n}\n\n![[p{n + 1}]]" for n in range(20)}
    project.write({**files, "p20.md": "The end."}).release("1.0.0")
    assert project.build("--strict").article("demo/1.0.0/p0").text.endswith("The end.")


def test_a_broken_link_in_a_snippet_gets_a_suggestion(project):
    project.write({"a.md": "![[_s]]", "_s.md": "See [[hazardz]].", "hazards.md": "# Hazards"})
    (link,) = project.json("links")["links"]
    assert (link["file"], link["suggestions"][0]["target"]) == ("rules_src/demo/_s.md", "hazards")
