"""The sample books for every reader: axe-core, a phone, the dark, no scripts, and paper."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsing import violations
from support.scratch import Scratch

ROOT = Path(__file__).parents[2]
KNIFE = "armory/latest/weapons/knife/"
PAGES = [
    "",
    KNIFE,
    "knave/latest/survival/",
    "knave/latest/bestiary/",
    "armory/draft/changes/",
    "armory/latest/glossary/",
    "demo/latest/",
    "navy/latest/",
]
DIALOG = "dialog, [role=dialog]"
WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 640}
SCREENS = [
    pytest.param({"color_scheme": "light", "viewport": WIDE}, id="light-wide"),
    pytest.param({"color_scheme": "dark", "viewport": PHONE}, id="dark-phone"),
]
# Colours that cannot be read as they stand: yellow on paper, and navy in the dark.
GARISH = {
    "book.yaml": "title: Demo\ncolors: {primary: '#ff0', accent: '#ff0'}",
    "index.md": "## Camp\n\nSee [[#Camp]].\n\n| | a |\n|---|---|\n| b | [[#Camp]] |\n\n![[foes]]",
    "foes.yaml": """
        records: {blow: {fields: {name: text, harm: dice}}}
        tables:
          foes:
            layout: cards
            columns: {name: text, hp: int, armor: int, lair: text, blows: list of blow}
            rows: [[Wolf, 7, 12, "[[index|A camp]]", [[Bite, d6]]]]
        """,
}


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("access")).write(GARISH)
    project.write({**GARISH, "book.yaml": "title: Navy\ncolors: '#003'"}, book="navy")
    no_releases = shutil.ignore_patterns("_releases", "grim-knave")  # which extends a release
    shutil.copytree(
        ROOT / "rules_src", project.root / "rules_src", ignore=no_releases, dirs_exist_ok=True
    )
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    project.release("1.0", "--book", "armory")
    project.edit("materials.yaml", "25, 6,", "25, 7,", book="armory")
    return serve(project.build().folder, cached=True)


@pytest.mark.parametrize("page", SCREENS, indirect=True)
@pytest.mark.parametrize("address", PAGES)
def test_axe_finds_nothing_and_nothing_overflows(page, url, address):
    page.goto(url + address)
    page.evaluate("document.querySelectorAll('article details').forEach(each => each.open = true)")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("page", SCREENS, indirect=True)
def test_axe_finds_nothing_in_a_preview(page, url):
    page.goto(url + KNIFE)
    page.get_by_role("link", name="Classifying a blade").focus()
    expect(page.get_by_role("dialog")).to_contain_text("serrated")
    assert violations(page, DIALOG) == []


@pytest.mark.parametrize("page", SCREENS, indirect=True)
def test_axe_finds_nothing_in_a_form_a_roll_or_a_search(page, url):
    page.goto(f"{url}knave/latest/reactions/")
    page.get_by_role("button", name="Roll: Reactions").press("Enter")
    page.locator(".rp-play [aria-expanded]").first.press("Enter")
    expect(page.locator(".rp-form")).to_be_visible()
    assert violations(page) == []
    page.goto(url + KNIFE)
    page.get_by_role("button", name="Try it: Slash").press("Enter")
    page.locator(".rp-form").get_by_role("button", name="Roll").press("Enter")
    expect(page.locator(".rp-result__card")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Search").press("Enter")
    page.keyboard.type("obsidian")
    expect(page.get_by_role("dialog").get_by_role("link").first).to_be_visible()
    assert violations(page, DIALOG) == []


def test_names_keep_to_one_line_on_a_wide_screen(page, url):
    page.goto(url + KNIFE)
    name = page.get_by_role("rowheader", name="Stainless Steel Pocket Knife")
    lines = """cell => {
        const words = new Range();
        words.selectNode(cell.firstChild);
        return words.getClientRects().length;
    }"""
    assert name.evaluate(lines) == 1


def test_the_choice_of_dark_holds_in_another_book(page, url):
    page.goto(url + KNIFE)
    page.get_by_title("Switch to dark").click()
    page.goto(f"{url}knave/latest/")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


@pytest.mark.parametrize("page", [{"java_script_enabled": False, "viewport": PHONE}], indirect=True)
def test_without_scripts_the_text_and_the_contents_are_there(page, url):
    page.goto(url + KNIFE)
    expect(page.get_by_text("90,000 CR")).to_be_visible()
    expect(page.get_by_text("You cut only air.")).to_be_visible()
    page.locator(".md-header [for=__drawer]").click()
    page.locator(".rp-nav").get_by_role("link", name="Glossary").click()
    expect(page.locator("h1")).to_contain_text("Glossary")


@pytest.mark.parametrize("page", [{"color_scheme": "dark"}], indirect=True)
def test_paper_is_black_on_white_with_the_licence_and_no_controls(page, url):
    page.goto(url + KNIFE)
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_text("No open license is known")).to_be_visible()
    expect(page.locator("nav:visible, input:visible, summary:visible")).to_have_count(0)
