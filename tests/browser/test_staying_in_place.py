"""Previews, and tables that sort, filter and scroll, in Chromium."""

import pytest
from playwright.sync_api import expect

from support.scratch import Scratch

PHONE = {"width": 360, "height": 640}
BOOK = {
    "camp.md": """
        You may [[stab]], fall [[prone]], read the [[omens]], or buy a [[gear#Pike|pike]].
        See [[shop#Prices]].
        """,
    "shop.md": """
        ## Prices

        Haggling is rude.

        | Item | Cost | Damage | Weight |
        |---|---|---|---|
        | Ship | 1,000 gp | 2d6 | 1½ lb. |
        | Club | 5 sp | 1d4 + 1 | — |
        | Axe | 2 gp | d12 | 1/4 lb. |

        ## Hours

        Dawn to dusk.
        """,
    "rules/data.yaml": f"""
        tables:
          omens: {{roll: d2, rows: [Crows, Fog]}}
          gear:
            columns: {{name: text, damage: dice, price: {{type: int, unit: CR}}, obtainable: text}}
            rows:
              - [Pike, 2d6kh1, 90000, Counterintuitively]
              - [Maul, d10, 1125, Everywhere]
              - [Dirk, d4, 200, Everywhere]
          loot:
            columns: {{name: text, value: int}}
            rows: [[Épée, 1125], {", ".join(f"[Gem {n}, {n}]" for n in range(24))}]
        rules:
          stab: {{text: "Thrust, and they fall [[prone]].", result: d6}}
        terms:
          prone: You lie on the ground.
        """,
}


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("place")).write(BOOK)
    german = "| A | Preis |\n|---|---|\n| a | 1.125 |\n| b | 2,5 |\n| c | 30 |"
    project.write({"book.yaml": "title: Spiel\nlanguage: de", "index.md": german}, book="spiel")
    return serve(project.build().folder, cached=True) + "demo/latest/"


def link(page, name):
    return page.locator("article").get_by_role("link", name=name, exact=True)


@pytest.mark.parametrize(
    ("name", "shown", "left_out"),
    [
        ("stab", "Thrust, and they fall", "Formula"),
        ("prone", "You lie on the ground.", "Referred to by"),
        ("omens", "Crows", "Pike"),
        ("pike", "90,000 CR", "Maul"),
        ("Prices", "Haggling is rude.", "Dawn"),
    ],
)
def test_hovering_shows_what_a_link_leads_to(page, url, name, shown, left_out):
    page.goto(f"{url}camp/")
    link(page, name).hover()
    expect(page.get_by_role("dialog")).to_contain_text(shown)
    expect(page.get_by_role("dialog")).not_to_contain_text(left_out)
    page.mouse.move(0, 0)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_dice_in_a_preview_can_be_rolled(page, url):
    page.goto(f"{url}camp/")
    link(page, "pike").hover()
    page.get_by_role("dialog").get_by_role("button", name="2d6kh1").click()
    expect(page.locator(".rp-log")).to_contain_text("2d6kh1")


def test_a_preview_by_keyboard(page, url):
    page.goto(f"{url}camp/")
    link(page, "stab").focus()
    preview = page.get_by_role("dialog")
    expect(preview).to_contain_text("Thrust")
    page.keyboard.press("ArrowDown")
    expect(preview).to_be_focused()
    expect(preview.get_by_role("link", name="prone")).to_have_attribute(
        "href", f"{url}rules/data/#prone"
    )
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}rules/data/#stab")


@pytest.mark.parametrize("page", [{"has_touch": True, "viewport": PHONE}], indirect=True)
def test_a_tap_previews_and_stays(page, url):
    page.goto(f"{url}camp/")
    link(page, "prone").tap()
    expect(page.get_by_role("dialog")).to_contain_text("You lie on the ground.")
    page.get_by_role("button", name="Close").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    link(page, "omens").tap()
    page.get_by_role("link", name="Open").tap()
    expect(page).to_have_url(f"{url}rules/data/#omens")


@pytest.mark.parametrize(
    ("address", "column", "order"),
    [
        ("rules/data/", "Damage", ["Dirk", "Pike", "Maul"]),
        ("rules/data/", "Price", ["Dirk", "Maul", "Pike"]),
        ("shop/", "Item", ["Axe", "Club", "Ship"]),
        ("shop/", "Cost", ["Club", "Axe", "Ship"]),
        ("shop/", "Damage", ["Club", "Axe", "Ship"]),
        ("shop/", "Weight", ["Axe", "Ship", "Club"]),
        ("../../spiel/latest/", "Preis", ["b", "c", "a"]),
    ],
)
def test_a_column_sorts_by_value_and_back(page, url, address, column, order):
    page.goto(url + address)
    button = page.get_by_role("button", name=column, exact=True)
    names = page.locator("table").filter(has=button).locator("tbody tr > :first-child")
    as_written = names.all_inner_texts()
    button.press("Enter")
    expect(names).to_have_text(order)
    button.press("Enter")
    expect(page.locator("[aria-sort=descending]")).to_have_text(column)
    button.press("Enter")
    expect(names).to_have_text(as_written)


@pytest.mark.parametrize("typed", ["epee", "1125"])
def test_only_a_long_table_has_a_filter(page, url, typed):
    page.goto(f"{url}rules/data/")
    page.get_by_label("Filter rows").fill(typed)
    expect(page.get_by_role("table", name="Loot").get_by_role("rowheader")).to_have_text(["Épée"])
    expect(page.get_by_text("1 of 25 rows")).to_be_visible()
    page.goto(f"{url}rules/data/#loot--gem-3")
    expect(page.get_by_role("rowheader", name="Gem 3")).to_be_visible()


def test_on_a_phone_a_wide_table_says_that_it_scrolls_and_keeps_its_first_column(page, url):
    page.set_viewport_size(PHONE)
    page.goto(f"{url}rules/data/")
    expect(page.get_by_text("Scroll for more")).to_be_visible()
    name, last = page.get_by_role("rowheader", name="Pike"), page.get_by_text("Counterintuitively")
    start = name.bounding_box()["x"]
    page.locator(".rp-scroll[tabindex]").evaluate("frame => frame.scrollLeft = 1000")
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport(ratio=0.95)
    assert name.bounding_box()["x"] == start


def test_on_a_phone_the_contents_open_by_keyboard(page, url):
    page.set_viewport_size(PHONE)
    page.goto(f"{url}camp/")
    expect(page.locator(".rp-nav")).to_be_hidden()
    page.get_by_role("button", name="Contents").press("Enter")
    expect(page.locator(".rp-nav").get_by_role("link", name="Camp")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Contents")).to_be_focused()
