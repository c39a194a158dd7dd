"""Dice can be tapped as other languages spell them, and codes that look like them cannot."""

import pytest
from playwright.sync_api import expect

from support.browsing import HIGHEST, load_dice
from support.scratch import Scratch

FILES = {
    "book.yaml": "title: Demo\nlanguage: sv\n",
    "index.md": "Slå T6 eller 2T6+1, inte W3, T5, 6k4 eller ST20.",
    "used.md": "Erst 1W8+1, dann W20. Бросьте к6 или 2д6х10, урок6. 「２Ｄ６＋１」を振る。",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("dice")).write(FILES)
    return serve(project.build().folder, cached=True) + "demo/latest/"


def test_the_language_of_the_book_names_its_die(page, site):
    page.goto(site)
    expect(page.locator(".rp-dice")).to_have_text(["T6", "2T6+1"])


def test_a_page_may_show_by_use_what_its_die_is(page, site):
    page.goto(f"{site}used/")
    load_dice(page, HIGHEST)
    highest = {"1W8+1": 9, "W20": 20, "к6": 6, "2д6х10": 120, "２Ｄ６＋１": 13}
    expect(page.locator(".rp-dice")).to_have_text(list(highest))
    for at, (dice, total) in enumerate(highest.items()):
        page.locator(".rp-dice").nth(at).press("Enter")
        expect(page.locator(".rp-voice[role=status]")).to_contain_text(f"{dice}: {total}")
