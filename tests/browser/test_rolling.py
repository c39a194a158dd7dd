"""At the table: what a tap shows and where, real dice, the roller and the log."""

import json

import pytest
from playwright.sync_api import expect

from support.browsing import HIGHEST, LOWEST, load_dice, violations
from support.scratch import Scratch

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
at_both_widths = pytest.mark.parametrize(
    "page", [PHONE, DESKTOP], indirect=True, ids=["phone", "desktop"]
)

FILES = {
    "index.md": """
        # Foes

        ## Goblin

        ### Actions

        ***Scimitar***. *Attack:* **+4** to hit, for 1d6+2, or a DC 12 [[omens|save]].

        ## Rat

        ### Actions

        ## Making a mouse

        For each attribute, roll **3d6**.

        Keep the two highest dice. Then read the [[omens]], and take 2d6 pips.

        | d6 | Find | Worth |
        |---|---|---|
        | 1-2 | Dust | |
        | 3–5 | A pin | 1 |
        | 6 | A ring | d4 |

        | d4 | Name | d4 | Name |
        |---|---|---|---|
        | 1 | Ada | 3 | Cy |
        | 2 | Bo | 4 | Di |
        """,
    "_beast.md": "{% for a in row.attacks %}\n- {{ a.name }} {{ a.bonus }}\n{% endfor %}",
    "_page.md": "It howls.",
    "data.yaml": """
        patterns:
          to_hit: {match: "{bonus} to hit", inputs: {bonus: int}, roll: d20 + bonus}
          saving: {match: "DC {dc} save", inputs: {dc: int}, roll: save(dc)}
        records:
          attack: {fields: {name: text, bonus: {type: int, signed: true, roll: d20 + bonus}}}
        tables:
          arms:
            columns:
              name: text
              harm: {type: dice, roll: "max(1, harm)"}
              skill: {type: int, roll: d20 <= skill}
            rows: [[Knife, d4-1, 12]]
          beasts:
            layout: cards
            card: _beast.md
            page: _page.md
            columns: {name: {type: text, roll: d8}, attacks: list of attack}
            rows: [[Wolf, [[Bite, 3]]]]
          omens: {roll: d100, rows: {1-74: Crows, 75-99: Fog, 100: A comet}}
          room:
            roll: d2
            columns: {empty: optional text, trap: optional text, lair: optional text}
            rows: [[X, X, X], [—, —, X]]
          looks:
            roll: d2
            each_column: true
            columns: {face: text, hair: text}
            rows: [["{{ d4 }} scars", Bald], [Round, "{{ d6 }} braids"]]
        rules:
          save:
            inputs: {dc: {type: int, title: Difficulty}}
            outcomes: {success: {when: d20 >= dc}, failure: You fall.}
          level_up:
            title: New maximum HP
            inputs: {level: {type: 2..10, title: New level}}
            result: (level)d8
          stab:
            gives: {dying: false, prone: true, damage: d6}
            outcomes: {success: It lands.}
        """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("rolling")).write(FILES)
    return serve(project.build("--strict").folder, cached=True) + "demo/latest/"


def visit(page, address, chance=HIGHEST):
    page.emulate_media(reduced_motion="reduce")
    page.goto(address)
    load_dice(page, chance)


def tap(page, words):
    button = page.locator("article").get_by_role("button", name=f"Roll {words}", exact=True)
    button.click()
    return button


def expect_result(holder, answer, purpose=None):
    expect(holder.locator(".rp-result__main")).to_have_text(answer)
    if purpose:
        expect(holder.locator(".rp-result__for")).to_have_text(purpose)


def popover(page):
    return page.locator(".rp-popover")


def is_on_top(locator):
    return locator.evaluate(
        """shown => {
            const { left, right, top, bottom } = shown.getClientRects()[0];
            const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            return shown.contains(found);
        }"""
    )


def assert_accessible(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def roll_own(page, id, faces):
    widget = page.locator(f"[data-play={id}]")
    if not widget.locator("form").count():
        widget.locator("[aria-expanded]").click()
    widget.get_by_role("textbox", name="Your dice").fill(faces)
    widget.locator("form").get_by_role("button", name="Roll").click()
    return widget


def open_tray(page):
    page.get_by_role("button", name="Dice and recent rolls").click()
    return page.locator(".rp-tray")


@at_both_widths
def test_a_phrase_rolls_beside_itself_and_is_logged_with_its_entry_and_attack(page, site):
    visit(page, site)
    phrase = tap(page, "+4 to hit")
    expect_result(popover(page), "24", "Goblin › Scimitar › +4 to hit d20+4")
    expect(popover(page).locator(".rp-die")).to_have_text(["20"])
    tapped, shown = phrase.bounding_box(), popover(page).bounding_box()
    gaps = tapped["y"] - shown["y"] - shown["height"], shown["y"] - tapped["y"] - tapped["height"]
    assert 0 <= max(gaps) <= 12
    assert is_on_top(phrase)
    assert is_on_top(popover(page))
    assert_accessible(page)
    log = open_tray(page).locator("li")
    expect(popover(page)).to_have_count(0)
    expect(log).to_contain_text("Goblin › Scimitar › +4 to hit 24 d20+4 · d20: 20")
    assert is_on_top(log)


def test_a_phrase_rolls_by_keyboard_and_beside_a_link_that_is_in_it(page, site):
    visit(page, site, LOWEST)
    page.get_by_role("button", name="Roll DC 12 save").press("Space")
    expect_result(popover(page), "Failure", "Goblin › Scimitar › DC 12 save")
    page.keyboard.press("Escape")
    expect(popover(page)).to_have_count(0)
    expect(page.get_by_role("link", name="save")).to_be_visible()


@at_both_widths
def test_a_cell_and_a_field_roll_what_their_column_says(page, site):
    page.emulate_media(color_scheme="dark")
    visit(page, f"{site}data/", LOWEST)
    tap(page, "d4-1")
    expect_result(popover(page), "1", "Knife › Harm max(1, d4-1)")
    tap(page, "12")
    expect_result(popover(page), "yes", "Knife › Skill Skill 12")
    tap(page, "Wolf")
    expect_result(popover(page), "1", "Wolf › Name d8")
    page.keyboard.press("Escape")
    tap(page, "+3")
    expect_result(popover(page), "4", "Wolf › Bite › Bonus d20+3")
    assert_accessible(page)


def test_dice_that_the_text_picks_among_show_their_faces_and_no_total(page, site):
    visit(page, site)
    tap(page, "3d6")
    expect_result(popover(page), "6 6 6", "Making a mouse › 3d6")
    tap(page, "2d6")
    expect_result(popover(page), "12")
    expect(popover(page).locator(".rp-die")).to_have_text(["6", "6"])


def test_a_result_leads_with_the_answer_and_says_what_it_is_for(page, site):
    visit(page, f"{site}data/")
    widget = roll_own(page, "level_up", "3 4")
    expect_result(widget, "7", "New maximum HP New level 2")
    expect(widget.locator(".rp-result__card")).to_have_text(
        "7 New maximum HP New level 2 2d8 3 4 = 7"
    )
    widget = roll_own(page, "stab", "5")
    expect_result(widget, "Success Damage 5")
    expect(widget.locator(".rp-result__fields > div")).to_have_text(["Prone yes", "Dying no"])
    expect_result(roll_own(page, "room", "2"), "Empty — Trap — Lair X")
    expect(open_tray(page).locator("li").last).to_contain_text("New maximum HP 7 New level 2")


def test_each_column_gets_a_die_of_its_own(page, site):
    visit(page, f"{site}data/")
    expect_result(roll_own(page, "looks", "2 1"), "Face Round Hair Bald")
    expect(page.locator(".rp-rolled")).to_have_text(["Bald", "Round"])
    expect_result(roll_own(page, "looks", "1 4 2 6"), "Face 4 scars Hair 6 braids")


def test_real_percentile_dice_are_read_as_one_and_typed_dice_are_used_once(page, site):
    visit(page, f"{site}data/", LOWEST)
    totals = {
        "70 5": 75,
        "70, 5": 75,
        "5 70": 75,
        "7 5": 75,
        "00 5": 5,
        "70 0": 70,
        "00 0": 100,
        "75": 75,
    }
    for faces, total in totals.items():
        widget = roll_own(page, "omens", faces)
        expect(widget.get_by_role("textbox", name="Your dice")).to_have_value("")
        expect(widget.locator(".rp-working")).to_have_text(f"d100 {total}")
        expect(widget).not_to_contain_text("Not needed")
    widget.locator("form").get_by_role("button", name="Roll").click()
    expect(widget.locator(".rp-working")).to_have_text("d100 1")


def test_a_die_in_a_heading_rolls_and_lights_the_row(page, site):
    visit(page, site)
    page.locator("th").get_by_role("button", name="Roll d6").click()
    expect_result(popover(page), "Find A ring", "Making a mouse › d6")
    expect(page.locator(".rp-rolled")).to_contain_text("A ring")
    expect(page.locator("[aria-sort]")).to_have_count(0)
    popover(page).get_by_role("button", name="Roll d4").click()
    expect_result(popover(page), "4")
    page.keyboard.press("Escape")
    page.locator("th").get_by_role("button", name="Roll d4").first.click()
    expect_result(popover(page), "Di")
    expect(page.locator("td.rp-rolled")).to_have_text(["4", "Di"])
    visit(page, f"{site}data/")
    page.locator("th").get_by_role("button", name="Roll d100").click()
    expect_result(popover(page), "A comet", "Omens")


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_table_in_a_preview_can_be_rolled(page, site):
    visit(page, site)
    page.get_by_role("link", name="omens").tap()
    preview = page.locator(".rp-preview")
    preview.get_by_role("button", name="Roll: Omens").tap()
    expect_result(preview, "A comet")
    expect(preview.locator(".rp-rolled")).to_contain_text("A comet")
    assert is_on_top(preview.locator(".rp-result__main"))
    preview.get_by_role("button", name="Roll d100").tap()
    assert is_on_top(popover(page))
    popover(page).get_by_role("button", name="Close").tap()
    expect(preview).to_be_visible()


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_every_page_has_a_roller(page, site):
    visit(page, site)
    tray = open_tray(page)
    tray.get_by_role("button", name="Roll d20").click()
    for dice in ("4d6kh3 + 2", "3W6 / 4", "fish"):
        tray.get_by_role("textbox").fill(dice)
        tray.get_by_role("textbox").press("Enter")
    expect(tray.locator(".rp-problem")).to_contain_text("Type dice such as")
    expect(tray.locator("li b")).to_have_text(["4", "20", "20"])
    assert_accessible(page)


@pytest.mark.parametrize(
    "page", [{"permissions": ["clipboard-read", "clipboard-write"]}], indirect=True
)
def test_the_log_keeps_200_rolls_and_can_be_copied_and_uncleared(page, site):
    visit(page, site)
    earlier = json.dumps([{"title": f"Old {n}", "result": "1", "dice": ""} for n in range(200)])
    store = "rulepress-rolls:/site/demo/"
    page.evaluate("([key, rolls]) => localStorage.setItem(key, rolls)", [store, earlier])
    tap(page, "+4 to hit")
    expect(popover(page)).to_be_visible()
    tray = open_tray(page)
    expect(tray.locator("li")).to_have_count(200)
    tray.get_by_role("button", name="Copy").click()
    expect(tray.get_by_role("button", name="Copied")).to_be_visible()
    first, *_, last = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert first == "Old 198: 1"
    assert last.endswith(" Goblin › Scimitar › +4 to hit: 24 (d20+4 · d20: 20)")
    tray.get_by_role("button", name="Clear").click()
    expect(tray.locator("li")).to_have_count(0)
    page.reload()
    open_tray(page).get_by_role("button", name="Undo Clear").click()
    expect(tray.locator("li")).to_have_count(200)
