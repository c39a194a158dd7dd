"""A generator on a phone: locking, choosing, sharing, keeping and printing."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.browsing import HIGHEST, LOWEST, load_dice, no_network, save_offline, violations
from support.scratch import Scratch

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "permissions": ["clipboard-read", "clipboard-write"],
}
DATA = """
tables:
  kit:
    columns: {name: text, bite: {type: int, signed: true, roll: d20 + bite}}
    rows: [[rope, 0], [lamp, 1], [chalk, 2], ["[[moods|mask]]", 3]]
  moods:
    roll: d6
    rows: {1-3: Grim, 4-5: Wry, 6: Merry}
rules:
  hero:
    card: _hero.md
    inputs:
      level: {type: 1..3, default: 1}
      motto: {type: text, default: Onward}
    requires: [{that: 'motto != "Never"', text: Be bolder.}]
    let: {might: d20}
    gives:
      hp: (level)d8 + might
      carries: might * 10
      gear: draw(kit, 2)
      moods: draw(moods, 2)
  ledger: {card: _ledger.md, result: "[d6 for each in range(90)]"}
"""
CARD = """
# {{ result.moods[0] }} hero

**HP** {{ result.hp }}, carries {{ result.carries }}. {{ motto }}

{% for item in result.gear %}
- {{ item }} {{ item.bite }}
{% endfor %}
"""
LEDGER = "{% for each in result %}\n1. Entry {{ each }}\n{% endfor %}\n\nThe end."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Release 1.0.0 is as above. In the draft, a hero carries more."""
    project = Scratch(tmp_path_factory.mktemp("generators")).data(DATA)
    project.write({"_hero.md": CARD, "_ledger.md": LEDGER}).release("1.0.0")
    more = {"book.yaml": "title: More\nuses: [demo@1.0.0]", "camp.md": "# Camp\n\n![[demo:hero]]"}
    project.write(more, book="more")
    project.edit("data.yaml", "might * 10", "might * 10 + (5 if might > 10 else 0)")
    return project.build().folder


@pytest.fixture(scope="module")
def book(site, serve):
    return serve(site, cached=True) + "demo/"


class Hero:
    def __init__(self, page):
        self.page, self.place = page, page.locator("[data-play=hero]")
        self.card = self.place.locator(".rp-generator__card")
        self.problem = self.place.get_by_role("alert")

    def button(self, name):
        return self.place.get_by_role("button", name=name, exact=True)

    def tap(self, name, dice=LOWEST):
        load_dice(self.page, dice)
        self.button(name).click()

    def choose(self, name, option):
        self.place.get_by_label(f"Choose {name}").select_option(label=option)

    def type(self, name, words):
        self.place.locator(f"[name={name}]").fill(words)
        self.page.keyboard.press("Tab")

    def copied(self, name):
        self.tap(name)
        expect(self.place.get_by_role("status")).to_contain_text(re.compile("copied", re.I))
        return self.page.evaluate("navigator.clipboard.readText()")

    def shows(self, words):
        expect(self.card).to_have_text(words, use_inner_text=True)


pytestmark = pytest.mark.parametrize("page", [PHONE], indirect=True)
FIRST = "Grim hero HP 2, carries 10. Onward rope +0 lamp +1"


@pytest.fixture
def hero(page, book):
    """A hero whose dice all show 1, but for the last, which must find a second mood."""
    page.goto(book + "latest/data/")
    hero = Hero(page)
    page.evaluate("() => { let left = 6; Math.random = () => (left-- > 0 ? 0 : 0.6); }")
    hero.button("Roll: Hero").click()
    hero.shows(FIRST)
    return hero


def test_what_follows_from_a_rerolled_part_changes_and_the_rest_stays(hero):
    hero.tap("Reroll Might", HIGHEST)
    hero.shows("Grim hero HP 21, carries 200. Onward rope +0 lamp +1")
    expect(hero.button("Reroll Might")).to_be_focused()
    hero.tap("Reroll Hp", HIGHEST)
    hero.shows("Grim hero HP 28, carries 200. Onward rope +0 lamp +1")
    hero.tap("Reroll Carries", LOWEST)  # which has no dice of its own
    hero.shows("Grim hero HP 9, carries 10. Onward rope +0 lamp +1")
    hero.tap("Undo")
    hero.shows("Grim hero HP 28, carries 200. Onward rope +0 lamp +1")


def test_a_locked_part_stays_with_all_that_it_follows_from(hero):
    hero.tap("Lock Carries")
    hero.tap("Lock Moods")
    expect(hero.button("Lock Carries")).to_have_attribute("aria-pressed", "true")
    expect(hero.button("Reroll Might")).to_be_disabled()
    expect(hero.place.locator("[data-part=might]")).to_contain_text("Stays while Carries is locked")
    hero.tap("Roll again: Hero", HIGHEST)
    hero.shows("Grim hero HP 9, carries 10. Onward mask +3 chalk +2")
    hero.tap("Lock Level")  # an input starts locked
    hero.tap("Roll again: Hero", HIGHEST)
    hero.shows("Grim hero HP 25, carries 10. Onward mask +3 chalk +2")


def test_any_row_pick_or_face_can_be_chosen(hero):
    hero.choose("Moods 1", "Merry (6)")
    hero.choose("Gear 1", "mask")
    hero.choose("Might", "12")
    hero.shows("Merry hero HP 13, carries 120. Onward mask +3 lamp +1")
    expect(hero.place.get_by_label("Choose Moods 2").locator("option")).to_have_text(
        ["Grim (1-3)", "Wry (4-5)"]
    )
    expect(hero.card.get_by_role("link", name="mask")).to_have_attribute(
        "href", re.compile("#moods")
    )
    load_dice(hero.page, LOWEST)
    hero.card.get_by_text("+3").click()
    expect(hero.page.locator(".rp-popover .rp-result__main")).to_have_text("4")


def test_a_tap_on_a_value_brings_its_part_and_axe_finds_nothing(hero):
    hero.card.get_by_text("10", exact=True).click()
    hero.place.locator(".rp-generator__tapped").get_by_label("Choose Might").select_option("7")
    hero.shows("Grim hero HP 8, carries 70. Onward rope +0 lamp +1")
    hero.tap("Keep")
    hero.copied("Share link")
    for scheme in ("default", "slate"):
        hero.page.evaluate("name => { document.body.dataset.mdColorScheme = name; }", scheme)
        assert violations(hero.page, "[data-play=hero]") == []
    assert hero.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_input_changes_and_the_dice_stay(hero):
    load_dice(hero.page, HIGHEST)
    hero.type("level", "2")
    hero.shows("Grim hero HP 10, carries 10. Onward rope +0 lamp +1")
    hero.type("motto", "Never")
    expect(hero.problem).to_have_text("Be bolder.")
    hero.type("motto", "<img src=x> | # 1")
    hero.shows("Grim hero HP 10, carries 10. <img src=x> | # 1 rope +0 lamp +1")
    expect(hero.problem).to_be_empty()


def test_it_is_copied_as_text_and_as_markdown(hero):
    words = "HP 2, carries 10. Onward\n\n- rope +0\n- lamp +1"
    assert hero.copied("Copy as text") == f"Grim hero\n\n{words}"
    assert hero.copied("Copy as Markdown") == f"# Grim hero\n\n**HP**{words[2:]}"


def test_a_link_names_its_release_and_shows_the_same_on_another_device(hero, book, browser):
    hero.choose("Moods 1", "Merry (6)")
    hero.type("motto", "Überall 森")
    link = hero.copied("Share link")
    assert link.startswith(f"{book}1.0.0/data/#")
    with browser.new_context(**PHONE) as device:
        other = Hero(device.new_page())
        other.page.goto(link)
        other.shows("Merry hero HP 2, carries 10. Überall 森 rope +0 lamp +1")
        expect(other.card).to_be_in_viewport()
        other.tap("Reroll Might", HIGHEST)
        other.shows("Merry hero HP 21, carries 200. Überall 森 rope +0 lamp +1")
        assert "#" not in other.page.url


def test_a_link_from_a_supplement_leads_to_the_page_that_shows_the_generator(page, book):
    page.goto(book + "../more/draft/camp/")
    page.get_by_role("button", name="Roll: Hero").click()
    page.get_by_role("button", name="Share link").click()
    card, other = ".rp-generator__card", page.context.new_page()
    other.goto(page.get_by_label("The link is copied.").input_value() + ".")
    expect(other.locator(card)).to_have_text(page.locator(card).inner_text(), use_inner_text=True)


def test_a_link_that_is_already_out_there_shows_the_same_and_takes_a_choice(page, book):
    # Never change this code. It holds two inputs, a pick, a chosen row and a repeat of that row.
    code = "WyIxLjAuMCIsIjhkbGtoMyIseyJsZXZlbCI6eyIjIjoiMiJ9LCJtb3R0byI6IsOcYmVyIn"
    code += "0sWzEyLDMsNCw0LDEsMSw2LDRdLFtbMCwiNiJdXV0.lvf14k"
    page.goto(f"{book}1.0.0/data/#card=hero.{code}")
    hero = Hero(page)
    hero.shows("Merry hero HP 19, carries 120. Über mask +3 rope +0")
    assert hero.copied("Share link") == page.url
    hero.choose("Moods 1", "Grim (1-3)")  # the repeat, which would now stand, must not come back
    expect(hero.place.get_by_label("Choose Moods 2")).to_have_value("4-5")


def test_a_link_that_is_damaged_or_from_other_rules_says_so(hero, book):
    unaffected = hero.copied("Share link").replace("1.0.0", "draft")
    hero.tap("Reroll Might", HIGHEST)
    link = hero.copied("Share link")
    for damaged in (link[:-12], link.replace(".Wy", ".Wz"), link[: link.index("=") + 3]):
        hero.page.goto(damaged)
        expect(hero.problem).to_contain_text("This link is damaged")
        expect(hero.card).to_be_hidden()
    hero.page.goto(link.replace("1.0.0", "draft"))
    expect(hero.problem).to_contain_text("no longer give the same result")
    expect(hero.card).to_be_hidden()
    hero.page.goto(unaffected)
    expect(hero.problem).to_contain_text("The rules have changed")
    hero.shows(FIRST)


def test_several_are_kept_and_a_reload_loses_nothing(hero):
    hero.tap("Keep")
    hero.choose("Moods 1", "Merry (6)")
    hero.tap("Keep")
    hero.tap("Lock Gear")
    hero.page.reload()
    hero.shows(FIRST.replace("Grim", "Merry"))
    expect(hero.button("Lock Gear")).to_have_attribute("aria-pressed", "true")
    hero.tap("Remove: Grim hero")
    expect(hero.button("Grim hero")).to_have_count(0)
    hero.tap("Bring back Grim hero")
    hero.tap("Grim hero")
    hero.shows(FIRST)


def test_a_long_card_is_printed_alone_on_one_page(page, book):
    page.goto(book + "latest/data/")
    page.evaluate("() => { window.print = () => {}; }")
    page.get_by_role("button", name="Roll: Ledger").click()
    page.get_by_role("button", name="Print").click()
    for paper in ("A4", "Letter"):
        (only,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        words = only.extract_text()
        assert (words.count("Entry"), "The end." in words, "Hero" in words) == (90, True, False)


def test_it_works_offline(page, serve, site):
    edition = serve(site) + "demo/latest/"
    page.goto(edition)
    save_offline(page)
    with no_network(page, site):
        page.goto(edition + "data/")
        hero = Hero(page)
        hero.button("Roll: Hero").click()
        words = hero.card.inner_text()
        page.goto(hero.copied("Share link"))
        hero.shows(words)
