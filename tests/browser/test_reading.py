"""A reader's way through a site, in Chromium."""

import pytest
from playwright.sync_api import expect

from support.scratch import Scratch

LONG = "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichen"
SETTINGS = f"""
    site_name: Games
    site_url: https://example.org/rules/
    repo_url: https://github.com/ann/rules
    extra:
      header_links:
        - {{title: Join the Discord, url: "https://example.org/chat"}}
        - {{title: {LONG}, url: "https://example.org/shop"}}
    """
BOOK = {
    "book.yaml": f"title: Demo\ndescription: {LONG}\n",
    "wide.md": f"""
        # {LONG}

        {LONG} `{LONG}`

        | {LONG} | {LONG} |
        |---|---|
        | a | b |

        <div style="width: 900px">Wide</div>

        <table class="own"><tr><td>{LONG}</td><td>{LONG}</td></tr></table>

        <pre class="mermaid">graph TD; a-->b</pre>

        ![[gear]]
        """,
    "combat.yaml": f"""
        constants:
          motto: {{title: {LONG}, value: {LONG}}}
        tables:
          gear:
            columns: {{name: text, one_handed: dice, durability: int, description: text}}
            rows: [[Halberd, d10, 12, {LONG}]]
        rules:
          stab:
            text: A thrust with a stiletto.
            inputs: {{target: text}}
            outcomes:
              success: {{when: d20 > 10, text: {LONG}}}
              failure: {{text: You miss.}}
            examples:
              - {{given: {{target: {LONG}}}, rolls: [11], expect: {{outcome: success}}}}
        """,
    "бой.md": "# Бой\n\nУдар кинжалом.",
}


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("reading")).put({"mkdocs.yml": SETTINGS})
    project.write(BOOK).release("1.9")
    project.edit("combat.yaml", "You miss", "You stumble")
    project.release("1.10")
    project.write({"book.yaml": "title: 剣\nlanguage: ja", "a.md": "短剣で攻撃する。"}, book="ken")
    return serve(project.build().folder, cached=True)


def test_from_the_shelf_to_a_book_and_back(page, url):
    page.goto(url)
    page.get_by_role("link", name="Demo").click()
    expect(page).to_have_url(f"{url}demo/latest/")
    page.get_by_role("link", name="◀ Rulebooks").click()
    expect(page).to_have_url(url)


def test_a_books_own_address_forwards_to_the_latest(page, url):
    page.goto(f"{url}demo/")
    expect(page).to_have_url(f"{url}demo/latest/")


def test_the_version_selector_keeps_the_page(page, url):
    page.goto(f"{url}demo/latest/combat/")
    page.get_by_text("Ver. 1.10").click()
    page.get_by_role("link", name="1.9").click()
    expect(page).to_have_url(f"{url}demo/1.9/combat/")
    expect(page.get_by_text("You miss.")).to_be_visible()
    page.get_by_role("link", name="Read the latest").click()
    expect(page.get_by_text("You stumble.")).to_be_visible()


def test_the_formula_is_folded_away(page, url):
    page.goto(f"{url}demo/latest/combat/")
    expect(page.locator(".rp-formula").get_by_text("d20 > 10")).to_be_hidden()
    page.get_by_text("Formula").click()
    expect(page.locator(".rp-formula").get_by_text("d20 > 10")).to_be_visible()


@pytest.mark.parametrize("page", [{"viewport": {"width": 360, "height": 640}}], indirect=True)
@pytest.mark.parametrize("address", ["", "demo/1.9/", "demo/1.9/combat/", "demo/1.9/wide/"])
def test_nothing_overflows_on_a_phone(page, url, address):
    page.goto(url + address)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
