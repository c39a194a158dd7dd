"""Rolling on the site: dice, tables, rules and the log."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsing import HIGHEST, load_dice, violations
from support.scratch import Scratch

FILES = {
    "index.md": """
        # Demo

        Roll 2d6+1, or d8 − 1 (never `3d6`), for 1d6 x 1,000 gp. Roll d4! Then 4d6kh3 and d6! again.
        No dice in 3d4f9a, PDF or [d12](data.md), and 2d6*10 or 1d4*100 are two. Two d20s, 3d6gp.
        Also 10 + d6, -d4+2, (d6+1)*10, 2*(d4+1), 7 (2d6) and d6 - or not.
        """,
    "data.yaml": """
        tables:
          weather:
            roll: d4
            rows: [Rain, "**Fog** by [[gear]]", "{{ d6 }} days of *{{ wind() }}*", Twice]
            again: {Twice: {repeats: reroll}}
          wind: {roll: d2, rows: [Breeze, "Gale & 2d4 hail"]}
          mood:
            inputs: {size: 0..9}
            roll: d6
            across: {by: size, bands: [0-3, 4+]}
            rows: {1-2: [Calm, Riot], 3+: [Wary, Tense]}
          gear:
            columns: {name: text, hurt: dice}
            rows: [[Club, d4], ["<script>alert(1)</script> Axe", "max(d8-1, 1)"]]
        rules:
          strike:
            inputs:
              weapon: gear
              skill: 1..5
              stance: {type: [plain, keen], default: plain}
            let: {total: 'd20 + skill + (2 if stance == "keen" else 0)'}
            gives: {damage: 0}
            outcomes:
              success:
                when: total > 10
                text: It lands in the [[wind]].
                gives: {damage: weapon.hurt}
              failure: You miss.
          share:
            inputs: {coins: list of int, rate: number, taxed: bool, extra: optional int}
            result: sum(coins) * rate - (1 if taxed else 0) + (extra if extra is not none else 0)
        """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("play")).write(FILES)
    return serve(project.build().folder, cached=True) + "demo/latest/"


@pytest.fixture
def data(page, site):
    page.goto(f"{site}data/")
    return page


def opened_by_keyboard(page, id):
    widget = page.locator(f"[data-play={id}]")
    widget.locator("[aria-expanded]").press("Enter")
    return widget


def roll_own(widget, faces):
    widget.get_by_role("textbox", name="Your dice").fill(faces)
    widget.locator("form").get_by_role("button", name="Roll").press("Enter")


def said(page):
    return page.locator(".rp-voice[role=status]")


def test_dice_in_prose_and_cells_are_found(page, site):
    page.goto(site)
    found = ["2d6+1", "d8 − 1", "1d6 x 1,000", "d4", "4d6kh3", "d6!", "2d6*10", "1d4*100"]
    found += ["d20", "3d6", "10 + d6", "-d4+2", "(d6+1)*10", "2*(d4+1)", "2d6", "d6"]
    expect(page.locator(".rp-dice")).to_have_text(found)
    page.goto(f"{site}data/")
    expect(page.locator("td .rp-dice")).to_have_text(["d6", "2d4", "d4", "max(d8-1, 1)"])


def test_tapped_dice_are_rolled_announced_and_logged(page, site):
    page.goto(site)
    load_dice(page, HIGHEST)
    page.get_by_role("button", name="Roll 2d6+1").click()
    expect(said(page)).to_have_text("Demo › 2d6+1: 13. 2d6: 6, 6")
    page.get_by_role("button", name="Roll 1d6 x 1,000").press("Space")
    expect(page.locator(".rp-log b")).to_have_text(["6,000"])
    page.goto(f"{site}data/")
    page.get_by_role("button", name="Recent rolls").press("Enter")
    expect(page.locator(".rp-log b")).to_have_text(["6,000", "13"])


def test_the_rules_are_loaded_at_the_first_roll_that_needs_them(page, site):
    asked = []
    page.on("request", lambda request: asked.append(Path(request.url).name))
    page.goto(f"{site}data/", wait_until="networkidle")
    assert not {"rules.js", "runtime.js", "catalogue.json"} & {*asked}
    page.get_by_role("button", name="Roll d4").last.click()
    widget = opened_by_keyboard(page, "wind")
    expect(widget.locator("form")).to_be_visible()
    assert "rules.js" not in asked
    roll_own(widget, "1")
    expect(said(page)).to_contain_text("Breeze")
    assert asked.count("rules.js") == 1


def test_a_roll_that_could_not_load_can_be_tried_again(data):
    data.route("**/rules.js", lambda route: route.fulfill(body="{", content_type="text/javascript"))
    data.get_by_role("button", name="Roll: Wind").click()
    expect(data.locator(".rp-problem")).to_contain_text("could not be loaded")
    data.unroute("**/rules.js")
    data.get_by_role("button", name="Roll: Wind").click()
    expect(data.locator(".rp-rolled")).to_have_count(1)


def test_a_table_lights_its_row_wherever_that_has_moved(page, site):
    page.goto(f"{site}data/")
    load_dice(page, HIGHEST)
    page.locator("[data-table=wind] tbody").evaluate("body => body.append(body.rows[0])")
    page.get_by_role("button", name="Roll: Wind").press("Enter")
    expect(page.locator(".rp-rolled")).to_contain_text("Gale")
    page.get_by_role("button", name="Show row 2").press("Enter")
    expect(page.locator(".rp-rolled")).to_be_focused()
    page.locator(".rp-result").get_by_role("button", name="Roll 2d4").click()
    expect(said(page)).to_contain_text("2d4: 8")


def test_nested_tables_and_rolling_twice(data):
    widget = opened_by_keyboard(data, "weather")
    roll_own(widget, "4, 3 5 1, 4, 1")
    expect(widget.locator(".rp-result__main")).to_have_text("5 days of Breeze; Rain")
    lit = "rows => rows.map(row => row.closest('table').dataset.table + row.dataset.row)"
    rows = data.locator(".rp-rolled").evaluate_all(lit)
    assert rows == ["weather1", "weather3", "weather4", "wind1"]
    roll_own(widget, "2")
    widget.get_by_role("link", name="Gear").press("Enter")
    assert data.url.endswith("/demo/latest/data/#gear")


def test_two_axes_light_one_cell(data):
    widget = opened_by_keyboard(data, "mood")
    widget.get_by_label("Size").fill("5")
    roll_own(widget, "2")
    expect(data.locator(".rp-rolled")).to_have_text("Riot")


def test_a_rule_shows_its_dice_working_and_outcome(data):
    widget = opened_by_keyboard(data, "strike")
    widget.get_by_label("Weapon").select_option(index=1)
    widget.get_by_label("Skill").fill("3")
    widget.get_by_label("Stance").select_option("keen")
    roll_own(widget, "6 7 2")
    expect(widget.locator(".rp-working li")).to_have_text(["d20 6", "Total 11", "d8 7"])
    expect(widget.locator(".rp-result")).to_contain_text("Not needed: 2")
    expect(said(data)).to_have_text(
        "Strike: Success · Damage 6. It lands in the wind. d20: 6 · d8: 7"
    )


@pytest.mark.parametrize(
    ("faces", "says"),
    [("21", "A d20 cannot show 21."), ("x", "whole numbers"), ("15", "Next, roll a d4")],
)
def test_dice_that_do_not_fit_are_explained(data, faces, says):
    widget = opened_by_keyboard(data, "strike")
    roll_own(widget, faces)
    expect(widget.locator(".rp-problem")).to_contain_text(says)
    expect(said(data)).to_contain_text(says)


def test_the_site_rolls_the_dice_that_the_reader_has_not(data):
    widget = opened_by_keyboard(data, "strike")
    roll_own(widget, "15")
    widget.get_by_role("button", name="Roll the rest").press("Enter")
    expect(said(data)).to_contain_text("d20: 15 · d4: ")


def test_lists_fractions_and_optional_inputs(data):
    widget = opened_by_keyboard(data, "share")
    for coins in ("4000", "7", "1"):
        widget.get_by_role("button", name="Add").press("Enter")
        data.keyboard.type(coins)
    widget.get_by_role("button", name="Remove").nth(1).press("Enter")
    widget.get_by_label("Taxed").check()
    for rate, result in [("1/2", "1,999.5"), ("1/3", "3998/3"), ("x", "Rate must be a number")]:
        widget.get_by_label("Rate").fill(rate)
        widget.get_by_label("Rate").press("Enter")
        expect(widget.locator(".rp-result")).to_contain_text(result)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_widgets_are_accessible_and_fit_a_phone(page, site, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{site}data/")
    opened_by_keyboard(page, "share").get_by_role("button", name="Add").click()
    roll_own(opened_by_keyboard(page, "weather"), "3 2 2")
    roll_own(opened_by_keyboard(page, "strike"), "15 2")
    expect(said(page)).to_contain_text("Strike")
    page.get_by_role("button", name="Recent rolls").click()
    assert violations(page, ".rp-play, .rp-dice, .rp-tray, .rp-rolled") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_javascript_there_is_nothing_to_press(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}data/")
        assert page.locator("article :is(button, form), .rp-play:visible").count() == 0
