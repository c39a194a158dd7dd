"""A translated book on a phone: the switch, the search, what is rolled, and offline use."""

import re

import pytest
from playwright.sync_api import expect

from support.browsing import LOWEST, load_dice, no_network
from support.translating import pseudo, published_in_three_languages

pytestmark = pytest.mark.parametrize(
    "page", [{"viewport": {"width": 360, "height": 740}}], indirect=True
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return published_in_three_languages(tmp_path_factory.getbasetemp()).root / "site"


@pytest.fixture(scope="module")
def book(site, serve):
    return serve(site, cached=True) + "demo/"


def switch_to(page, name):
    page.wait_for_load_state()
    page.locator(".rp-languages summary").click()
    page.get_by_role("link", name=name).click()


def test_the_switch_keeps_the_page_and_the_heading(page, book):
    page.goto(f"{book}latest/camp/#running-away")
    switch_to(page, "Ελληνικά")
    expect(page).to_have_url(f"{book}el/latest/camp/#running-away")
    expect(page.locator("#running-away")).to_contain_text(pseudo("Running away"))
    expect(page.locator(".rp-notice--untranslated")).to_be_hidden()
    switch_to(page, "English")
    expect(page).to_have_url(f"{book}latest/camp/#running-away")


def test_a_language_has_its_own_alphabet_and_stems_and_a_copy_has_no_marks(page, book):
    page.goto(f"{book}de/draft/data/?gear._sort=name")
    expect(page.locator(".rp-notice--untranslated")).to_be_visible()
    names = page.locator("[data-id=gear] tbody th")
    expect(names).to_contain_text(["Öllampe", "Seil", "Zeichenkreide"])
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    page.locator("[data-play=hero] .rp-button--main").click()
    page.get_by_role("button", name="Markdown").click()  # with no clipboard, it is shown
    expect(page.locator("[data-play=hero] textarea")).to_have_value(re.compile(r"^# \S+ hero\n"))
    page.locator("[data-play=hero] textarea").blur()
    page.keyboard.press("/")
    page.keyboard.type("Feuers ")
    expect(page.get_by_role("dialog").get_by_role("link")).to_contain_text("an den Feuern")


def test_what_is_rolled_is_translated_but_formulas_keep_their_words(page, book):
    page.goto(f"{book}el/1.0.0/data/")
    load_dice(page, LOWEST)
    for id in ("hero", "finds", "omens"):
        page.locator(f"[data-play={id}] .rp-button--main").click()
    # Only `kind == "tool"`, in the original's words, finds the rope and the chalk.
    card = "Grim hero Child of the Moon, who carries Rope and Chalk."
    card += " Rope weighs 1 stone Lamp weighs 2 stones Cursed and LEFT."
    expect(page.locator(".rp-generator__card")).to_have_text(pseudo(card), use_inner_text=True)
    expect(page.locator("[data-play=finds]")).to_contain_text(pseudo("1 rats and 1 bats"))
    expect(page.locator("[data-play=omens] .rp-result")).to_contain_text(pseudo("Raven"))
    page.locator("[data-play=test] button").first.click()
    page.locator("[data-play=test] .rp-button--main").click()
    expect(page.locator("[data-play=test] .rp-result")).to_contain_text(pseudo("Miss"))
    assert re.findall("[A-Za-z]{2,}", " ".join(page.locator(".rp-play").all_text_contents())) == []


def test_a_translation_is_read_offline(page, serve, site):
    edition = serve(site) + "demo/de/draft/"
    page.goto(edition)
    page.get_by_role("button", name=re.compile("offline", re.IGNORECASE)).click()
    expect(page.get_by_text(re.compile("ist .*gespeichert"))).to_be_visible()
    with no_network(page, site):
        page.goto(edition + "camp/")
        expect(page.locator("h1")).to_contain_text("Lager")
