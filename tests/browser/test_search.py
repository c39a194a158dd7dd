"""Searching an edition, in Chromium."""

from itertools import accumulate
from random import Random

import pytest
from playwright.sync_api import expect

from rulepress.site.search import SearchEntry, SearchIndex
from rulepress.site.search.words import words_in
from rulepress.util.files import write_files
from support.scratch import Scratch

BOOK = {
    "camp.md": """
        # Camp

        Keep a torch lit. Obsidian is found near volcanoes.

        ## Mood

        Roll for mood (2d6) at dawn.

        ## Sleep

        You regain 1d8 HP.

        ## Épée \\<img src=x onerror=alert(1)>

        Удар кинжалом. 敵を攻撃する。
    """,
    "gear.yaml": """
        constants: {carrying_limit: 12}
        tables:
          knives:
            columns: {name: text, value: {type: int, unit: CR}}
            rows: [[Bone Knife, 1125], [Obsidian Knife, 9000]]
          finds: {roll: d80, rows: {1-79: Dust, 80: A golden d80}}
        rules:
          backstab: {text: Strike from behind., result: d4}
        terms:
          prone: Lying on the ground.
    """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("search")).write(BOOK)
    assert project.run("release", "1.0").exit_code == 0
    project.write({"news.md": "# News\n\nA wyvern is loose."})
    return project.build().folder


@pytest.fixture(scope="module")
def url(site, serve):
    return f"{serve(site)}demo/"


def search(page, query):
    page.get_by_role("button", name="Search").click()
    page.get_by_role("textbox", name="Search").fill(query)
    expect(page.get_by_role("dialog").get_by_role("status")).not_to_be_empty()
    return page.get_by_role("dialog").get_by_role("link")


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("2d6", ["Mood"]),
        ("d8", ["Sleep"]),
        ("1125", ["Bone Knife"]),
        ("1,125 cr", ["Bone Knife"]),
        ("obsidian", ["Obsidian Knife", "Camp"]),
        ("backst", ["Backstab"]),
        ("lying ground", ["Prone"]),
        ("golden", ["A golden d80"]),
        ("carrying", ["Carrying Limit"]),
        ("torches", ["Camp"]),
        ("EPEE", ["Épée <img src=x onerror=alert(1)>"]),
        ("кинжал 攻撃", ["Épée <img src=x onerror=alert(1)>"]),
        ("wyvern", []),
    ],
)
def test_what_a_query_finds(page, url, query, titles):
    page.goto(f"{url}1.0/")
    expect(search(page, query).locator("strong")).to_have_text(titles)


def test_each_edition_has_its_own_index(page, url):
    page.goto(f"{url}draft/camp/")
    search(page, "wyvern").click()
    expect(page).to_have_url(f"{url}draft/news/")


def test_the_keyboard_leads_to_a_row(page, url):
    page.goto(f"{url}latest/camp/")
    page.keyboard.press("/")
    page.keyboard.type("obsidian")
    page.keyboard.press("Enter")
    expect(page.locator("tr:target")).to_contain_text("9,000 CR")
    search(page, "knife").first.wait_for()
    page.keyboard.press("ArrowDown")
    expect(page.locator(":focus")).to_contain_text("Knife")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Search")).to_be_focused()


def test_the_index_and_the_query_are_cut_into_the_same_words(page, url):
    text = "1d8+21d6, 1,125.50 1'000 Straße İç l’épée ﬁn a_b 敵を攻撃 हिन्दी ไทย ½ " + "x" * 50
    page.goto(f"{url}1.0/")
    script = "async ([url, text]) => (await import(url)).wordsIn(text)"
    assert page.evaluate(script, [f"{url}1.0/assets/search/words.js", text]) == words_in(text)


def test_a_first_search_of_3000_pages_loads_under_300_kb(page, url, site):
    random = Random(1)
    words = [
        "".join(random.choices("aeioustrnlmdg", k=random.randint(2, 9))) for _ in range(20_000)
    ]
    like_prose = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def some(count):
        return " ".join(random.choices(words, cum_weights=like_prose, k=count))

    entries = [
        SearchEntry.of(f"page-{n // 5}/#{n}", some(2), some(2), some(80)) for n in range(15_000)
    ]
    index = SearchIndex({"": []}, {})
    index.update({"": entries})
    write_files(site / "demo/latest/search", large := index.files())
    try:
        page.goto(f"{url}latest/")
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
