"""Searching an edition and the shelf, in Chromium."""

import re
from itertools import accumulate
from random import Random

import pytest
from playwright.sync_api import expect

from rulepress.site.search import Passage, SearchIndex, weighted_words
from rulepress.site.search.words import unaccented, words_in
from rulepress.util.files import write_files
from support.browsing import violations
from support.scratch import Scratch

WIDE = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "color_scheme": "dark"}
at_both_widths = pytest.mark.parametrize(
    "page", [WIDE, PHONE], ids=["wide", "phone"], indirect=True
)

FIREBALL = "A bright streak blossoms into an explosion of flame that spreads around every corner"
BOOK = {
    "camp.md": """
        # Camp

        Keep a torch lit. Obsidian is found near volcanoes. Eat when you are hungry.

        ## Mood

        Roll for mood (2d6) at dawn.

        ## Sleep

        You regain 1d8 HP, unless you are paralyzed. Cities have cribs.

        ## Épée \\<img src=x onerror=alert(1)>

        Удар кинжалом. 敵を攻撃する。
    """,
    "fights.md": """
        # Fights

        A wolf, a wolf and a wolf are a pack. Bolt the door, lightening your load.

        ## Armor Class

        Your Armor Class (AC) is 10.

        ## Death Saving Throws

        Roll when you are down. Cold water does not help.

        ## Shield

        It gives +2 AC.

        ## Acolyte

        A junior priest.

        ![[backstab]]
    """,
    "spells/fireball.md": f"# Fireball\n\n{FIREBALL}.",
    "spells/fire-bolt.md": "# Fire Bolt\n\nA mote of heat.",
    "spells/lightning-bolt.md": "# Lightning Bolt\n\nA stroke.",
    "spells/mark.md": "# Hunter’s Mark\n\nYou track your quarry.",
    "all.md": f"""
        # All in one

        ## Fireball

        {FIREBALL}!

        ## Fire Bolt

        A mote of heat.

        ![[backstab]]
    """,
    "monsters/wolf.md": "---\nhp: 7\n---\n# Wolf\n\nIt hunts.\n\n## Actions\n\nIt bites.",
    "monsters/bee.md": "---\nhp: 1\n---\n# Bee\n\n## Actions\n\nIt stings.",
    "monsters/ox.md": "---\nhp: 9\n---\n# Ox\n\n## Actions\n\nIt kicks.",
    "woods.md": "\n\n".join(
        [
            "# Woods",
            "![[_weather]]",
            "![[monsters#Wolf]]",
            "![[knives#Bone Knife]]",
            "![[camp#Mood]]",
        ]
    ),
    "_weather.md": "Drizzle never ends.",
    "prices.md": "# Prices\n\n| Thing | Cost |\n|---|---|\n| Rope | 1 |\n\n## Market\n\n"
    + "| Thing | Cost |\n|---|---|\n"
    + "".join(f"| Trinket {number} | 2 |\n" for number in range(15))
    + "| Gold | 5 |\n| Longsword | 15 |\n"
    + "| A stranger offers you a lantern, and will not say where it came from or why | 0 |",
    "gear.yaml": """
        constants: {carrying_limit: 12}
        tables:
          knives:
            columns: {name: text, value: {type: int, unit: CR}}
            rows: [[Bone Knife, 1125], [Obsidian Knife, 9000]]
          finds: {roll: d80, rows: {1-79: Dust, 80: A golden d80}}
          monsters: {source: monsters/, columns: {name: text, hp: int}}
        rules:
          backstab: {text: Strike from behind., result: d4}
        terms:
          prone: Lying on the ground.
    """,
}
GERMAN = {
    "book.yaml": "title: Höhle & Held's\nlanguage: de",
    "index.md": "## Häuser\n\nAn der Straße.\n\n## Wolf\n\nEr heult.",
    "dorf.md": "# Dorf\n\nEin Haus.",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("search")).write(BOOK).write(GERMAN, book="hoehle")
    project.release("1.0", "--book", "demo")
    project.write({"news.md": "# News\n\nA wyvern is loose."})
    return project.build().folder


@pytest.fixture(scope="module")
def top(site, serve):
    return serve(site, cached=True)


@pytest.fixture(scope="module")
def url(top):
    return f"{top}demo/"


def search(page, query):
    if not page.locator(".rp-search").is_visible():
        page.locator(".rp-search__open").click()
    status(page).evaluate("status => status.replaceChildren()")
    page.locator(".rp-search input").fill(query)
    page.wait_for_function("document.querySelector('.rp-search [role=status]').textContent")
    return page.get_by_role("dialog").get_by_role("link")


def status(page):
    return page.locator(".rp-search [role=status]")


def titles(page, query):
    return search(page, query).locator("strong").all_inner_texts()


def test_what_a_query_finds(page, url):
    odd = "Épée <img src=x onerror=alert(1)>"
    expected = {
        "2d6": ["Mood"],
        "d8": ["Sleep"],
        "d9": [],
        "1125": ["Bone Knife"],
        "1,125 cr": ["Bone Knife"],
        "obsidian": ["Obsidian Knife", "Camp"],
        "backst": ["Backstab"],
        "lying ground": ["Prone"],
        "golden": ["A golden d80"],
        "carrying": ["Carrying Limit"],
        "torches": ["Camp"],
        "city": ["Sleep"],
        "death saves": ["Death Saving Throws"],
        "hunters mark": ["Hunter’s Mark"],
        "hunter's": ["Hunter’s Mark"],
        "AC": ["Armor Class", "Shield"],
        "armor class": ["Armor Class", "Shield"],
        "CR": ["Bone Knife", "Obsidian Knife"],
        "EPEE": [odd],
        "кинжал 攻撃": [odd],
        "wyvern": [],
        "constructor": [],
        "?!": [],
    }
    page.goto(f"{url}1.0/")
    assert {query: titles(page, query) for query in expected} == expected


@at_both_widths
def test_a_slip_is_corrected_and_the_reader_is_told(page, url):
    expected = {
        "firball": ("Fireball", "Fireball"),
        "sheild": ("Shield", "Shield"),
        "lightening bolt": ("Lightning Bolt", "Lightning Bolt"),  # though the book has both words
        "firebolt": ("Fire Bolt", "Fire Bolt"),
        "long sword": ("Longsword", "Longsword"),
        "long sword 15": ("Longsword", "longsword 15"),
        "juniorpriest": ("Acolyte", "junior priest"),
        "paralized": ("Sleep", "paralyzed"),
        "obsidain volcaneos": ("Camp", "obsidian volcanoes"),
        "explsoi": ("Fireball", "explosion"),
        "torches": ("Camp", "torch"),
        "zzyzx quarry": ("Hunter’s Mark", "quarry"),
        "cold": ("Death Saving Throws", None),  # which is no slip for Gold
        "fireb": ("Fireball", None),
    }
    page.goto(f"{url}1.0/")
    found = {}
    for query in expected:
        first = titles(page, query)[0]
        told = re.match("Showing results for “(.*)”", status(page).inner_text())
        found[query] = (first, told and told[1])
    assert found == expected
    expect(search(page, "paralized").locator("mark")).to_have_text(["paralyzed"])
    assert violations(page, ".rp-search") == []


@at_both_widths
def test_an_entry_comes_first_with_its_kind_and_nothing_is_repeated(page, url):
    page.goto(f"{url}1.0/")
    first = search(page, "wolf").first
    expect(first).to_have_attribute("href", f"{url}1.0/monsters/wolf/")
    expect(first.locator(".rp-search__kind")).to_have_text("Monsters")
    assert violations(page, ".rp-search") == []
    expected = {
        "hunts": ["Wolf"],
        "bites": ["Wolf › Actions"],
        "bone": ["Bone Knife"],
        "dawn": ["Mood"],
        "mote": ["Fire Bolt"],
        "blossoms": ["Fireball"],
        "behind": ["Backstab"],
        "drizzle": ["Woods"],
        "lantern": ["A stranger offers you a lantern, and will not say where it…"],
    }
    assert {query: titles(page, query) for query in expected} == expected
    expect(search(page, "mote")).to_have_attribute("href", f"{url}1.0/spells/fire-bolt/")
    search(page, "blossoms")
    expect(status(page)).to_have_text("1 result")


@at_both_widths
def test_a_result_leads_to_its_row_in_a_typed_table_and_back_to_the_search(page, url):
    page.goto(f"{url}1.0/camp/")
    with page.expect_navigation(url=f"{url}1.0/prices/?_row=17#market"):
        search(page, "longsword").click()
    row = page.locator(".rp-search__found")
    expect(row).to_contain_text("Longsword")
    expect(row).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.go_back()
    expect(page).to_have_url(f"{url}1.0/camp/?_search=longsword")
    expect(page.get_by_role("textbox", name="Search")).to_have_value("longsword")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(1)
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page).to_have_url(f"{url}1.0/camp/")


def test_closing_the_search_takes_it_out_of_the_address(page, url):
    page.goto(f"{url}1.0/camp/?_search=prone#mood")
    expect(page.get_by_role("dialog").locator("strong")).to_have_text(["Prone"])
    page.get_by_role("button", name="Close").click()
    expect(page).to_have_url(f"{url}1.0/camp/#mood")
    search(page, "dawn")
    expect(page).to_have_url(f"{url}1.0/camp/?_search=dawn#mood")
    page.keyboard.press("Escape")
    expect(page).to_have_url(f"{url}1.0/camp/#mood")
    search(page, "regain").click()  # which is on this page
    expect(page.locator(":target")).to_contain_text("Sleep")
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("screen", [WIDE, PHONE], ids=["wide", "phone"])
def test_without_a_network_the_search_says_so_and_waits(browser, serve, site, screen):
    with browser.new_context(**screen) as context:  # a failed request is an error in the console
        page = context.new_page()
        page.goto(f"{serve(site)}demo/1.0/")
        context.set_offline(True)
        results = search(page, "prone")
        expect(status(page)).to_contain_text("You are offline")
        assert violations(page, ".rp-search") == []
        context.set_offline(False)
        expect(results).to_have_count(1)
        context.route("**/vocabulary.json", lambda route: route.abort())
        expect(search(page, "paralized")).to_have_count(0)
        expect(status(page)).to_contain_text("could not be loaded")


@at_both_widths
def test_the_shelf_searches_every_book(page, top):
    page.goto(top)
    page.get_by_role("button", name="Search all books").click()
    results = search(page, "wolf")
    expect(results.nth(0)).to_contain_text("Demo")
    expect(results.nth(1)).to_contain_text("Höhle & Held's")
    assert violations(page, ".rp-search") == []
    assert titles(page, "haus") == ["Häuser", "Dorf"]
    assert titles(page, "strasse") == ["Häuser"]
    search(page, "firball").first.click()
    expect(page).to_have_url(f"{top}demo/latest/spells/fireball/")


def test_the_shelf_names_a_book_that_it_cannot_search(page, top):
    page.route("**/hoehle/latest/search/*", lambda route: route.fulfill(body="Gone"))
    page.goto(top)
    assert titles(page, "hunts") == ["Wolf"]
    expect(status(page)).to_contain_text("Could not be searched: Höhle & Held's.")


def test_each_edition_has_its_own_index(page, url):
    page.goto(f"{url}draft/camp/")
    search(page, "wyvern").click()
    expect(page).to_have_url(f"{url}draft/news/")


def test_the_keyboard_leads_to_a_row(page, url):
    page.goto(f"{url}latest/camp/")
    page.keyboard.press("/")
    page.keyboard.type("obsidian")
    with page.expect_navigation(url="**/gear/*"):
        page.keyboard.press("Enter")
    expect(page.locator("tr:target")).to_contain_text("9,000 CR")
    search(page, "knife").first.wait_for()
    page.keyboard.press("ArrowDown")
    expect(page.locator(":focus")).to_contain_text("Knife")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Search")).to_be_focused()


def test_the_index_and_the_query_are_cut_into_the_same_words(page, url):
    text = "1d8+21d6, 1,125.50 1'000 Straße İç l’épée ﬁn a_b 敵が हिन्दी ไทย ½ ΟΔΟΣ 한글 'it´s'"
    page.goto(f"{url}1.0/")
    script = "async ([url, text]) => (await import(url)).wordsIn(text)"
    in_browser = page.evaluate(script, [f"{url}1.0/assets/search/words.js", text])
    assert in_browser == list(map(unaccented, words_in(text)))


def test_a_first_search_of_3000_pages_loads_under_300_kb(page, serve, site):
    random = Random(1)
    words = [
        "".join(random.choices("aeioustrnlmdg", k=random.randint(2, 9))) for _ in range(20_000)
    ]
    like_prose = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def some(count):
        return " ".join(random.choices(words, cum_weights=like_prose, k=count))

    passages = [Passage(f"page-{n // 5}/#{n}", some(2), some(2), some(80)) for n in range(15_000)]
    index = SearchIndex({"": []}, {})
    index.update({"": {each: weighted_words(each) for each in passages}})
    write_files(site / "demo/latest/search", large := index.files("en"))
    try:
        page.goto(f"{serve(site)}demo/latest/")
        asked = []
        page.on("response", lambda response: asked.append(response))
        assert not page.evaluate("performance.getEntries().some(e => /json$/.test(e.name))")
        expect(search(page, f"{words[0]} {words[3]} {words[40]}")).to_have_count(10)
        assert sum(map(len, large.values())) > 10_000_000
        assert sum(len(response.body()) for response in asked) < 300_000
        page.get_by_role("button", name="More results").click()
        expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(20)
    finally:
        small = (site / "demo/1.0/search").iterdir()
        write_files(site / "demo/latest/search", {path.name: path.read_bytes() for path in small})
