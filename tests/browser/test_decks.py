"""A deck on a page, on a phone."""

import pytest
from playwright.sync_api import expect

from support.browsing import violations
from support.scratch import Scratch

DECKS = """
    tables:
      cards:
        deck: true
        weights: copies
        columns: {name: text, copies: int, secret: {type: text, hidden: true}}
        rows: [[Ace, 2, x], ["*Fool*", 1, x], [Void, 0, x]]
      court:
        deck: true
        columns: {rank: text, suit: text}
        rows: {1x: [King, cups], 2x: [King, swords]}
      runes: {deck: true, columns: {name: text}, rows: [[Fehu], [Uruz]]}
      omens: {deck: true, rows: {2x: Crow, 1x: Owl}}
"""
REFUSE_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"

pytestmark = pytest.mark.parametrize(
    "page", [{"viewport": {"width": 375, "height": 740}}], indirect=True
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("decks")).data(DECKS)
    pages = {"home.md": "# Home\n\n![[cards]]", "twice.md": "# Twice\n\n![[cards]]\n\n![[cards]]"}
    project.write(pages).build()
    return project


@pytest.fixture(scope="module")
def edition(project, serve):
    return serve(project.root / "site", cached=True) + "demo/draft/"


def deck_at(page, address, id="cards"):
    page.goto(address)
    return page.locator(f'[data-play="{id}"]').first


def draw(deck, times=1):
    names = []
    for _ in range(times):
        deck.get_by_role("button", name="Draw:").click()
        names.append(deck.locator(".rp-result__main").inner_text())
    return names


def test_it_deals_each_card_once_and_survives_a_reload(page, edition):
    deck = deck_at(page, edition + "home/")
    expect(deck.locator("ul li")).to_have_text(["Ace ×2", "Fool"])
    names = draw(deck, 2)
    expect(page.locator("tr.rp-rolled")).to_contain_text(names[1])
    page.reload()
    expect(deck).to_contain_text("1 of 3 left")
    expect(deck.locator("ol li")).to_have_text(names)
    assert sorted(names + draw(deck)) == ["Ace", "Ace", "Fool"]
    expect(deck).to_contain_text("The deck is empty")
    expect(deck.get_by_role("button", name="Draw:")).to_be_disabled()
    deck.get_by_text("Drawn so far").click()
    assert violations(page, "article") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    deck.get_by_role("button", name="Shuffle:").click()
    expect(deck).to_contain_text("3 of 3 left")
    deck.get_by_role("button", name="Undo Shuffle").click()
    expect(deck).to_contain_text("0 of 3 left")
    deck.get_by_role("button", name="Shuffle:").click()
    page.reload()
    expect(deck).to_contain_text("3 of 3 left")


def test_it_is_one_deck_on_every_page_and_tab(page, edition):
    other = deck_at(page.context.new_page(), edition + "home/")
    expect(other).to_contain_text("3 of 3 left")
    draw(deck_at(page, edition + "twice/"))
    expect(page.locator(".rp-deck__count")).to_have_text(["2 of 3 left"] * 2)
    expect(other).to_contain_text("2 of 3 left")


def test_cards_need_neither_weights_nor_names_of_their_own(page, edition):
    assert sorted(draw(deck_at(page, edition + "data/", "runes"), 2)) == ["Fehu", "Uruz"]
    expect(page.locator('[data-play="court"] ul li')).to_have_text(
        ["King, cups", "King, swords ×2"]
    )


def test_without_storage_it_lasts_as_long_as_the_page(page, edition):
    page.goto(edition + "home/")
    page.evaluate(REFUSE_STORAGE)
    deck = page.locator('[data-play="cards"]')
    assert sorted(draw(deck, 3)) == ["Ace", "Ace", "Fool"]
    expect(deck).to_contain_text("This browser stores nothing")


def test_damaged_storage_is_a_full_deck(page, edition):
    draw(deck := deck_at(page, edition + "home/"))
    page.evaluate("Object.keys(localStorage).forEach((k) => localStorage[k] = '{\"drawn\": 7}')")
    page.reload()
    expect(deck).to_contain_text("3 of 3 left")


def test_drawn_cards_stay_out_when_the_book_changes(page, project, serve):
    draw(deck := deck_at(page, serve(project.root / "site") + "demo/draft/data/", "omens"), 3)
    project.edit("data.yaml", "2x: Crow, 1x: Owl", "4x: Star, 1x: Crow")
    project.build()
    page.reload()
    expect(deck).to_contain_text("4 of 5 left")
    expect(deck).to_contain_text("has changed")
    expect(deck.locator("ul li")).to_have_text(["Star ×4"])
