"""Lists that a reader filters and sorts, on a phone and on a wide screen."""

import pytest
from playwright.sync_api import expect

from support.browsing import violations
from support.scratch import Scratch

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "color_scheme": "dark"}
on_a_phone = pytest.mark.parametrize("page", [PHONE], indirect=True)
MONSTERS = {
    "Bat": ("0", "beast", "[caves]", "true"),
    "Ghoul": ("1", "undead", "[caves, ruins]", "false"),
    "Imp": ("1/3", "fiend", "[]", "true"),
    "Lich": ("21", "undead", "[ruins]", "false"),
    "Wolf": ("1/4", "beast", "[woods]", "false"),
    "Wraith": ("5", "undead", "[ruins, woods]", "true"),
}
ENTRY = "---\ncr: {}\nkind: {}\nlairs: {}\nflies: {}\nweakness: garlic\n---\nIt hunts by night.\n"
HOARD = [(f"Gem {n}", n * 37 % 1009, f"Mine {n % 30}") for n in range(600)]
BOOK = {
    **{f"monsters/{name}.md": ENTRY.format(*cells) for name, cells in MONSTERS.items()},
    "camp.md": "Mind the [[Wolf]], and cast [[spells#Light]].\n\n- [[Ghoul]]\n- [[hoard]]",
    "lists.yaml": """
        tables:
          monsters:
            source: monsters/
            columns:
              name: text
              cr: {type: number, title: CR, formerly: level}
              kind: {type: [undead, fiend, beast], formerly: sort}
              lairs: list of text
              flies: bool
              hp: {formula: floor(cr * 10) + 1, title: HP}
              weakness: {type: text, hidden: true}
            filters: [kind, cr, lairs, flies]
          spells:
            layout: cards
            columns: {name: text, level: 0..9, school: text}
            rows:
              - [Light, 0, "<script> & 'co'"]
              - [Fly, 3, air]
              - [Fireball, 3, fire]
              - [Wish, 9, air]
            filters: [level, school]
        """,
    "vault.yaml": f"""
        tables:
          hoard:
            columns: {{name: text, price: {{type: int, unit: gp}}, origin: text}}
            rows: {[list(row) for row in HOARD]}
            filters: [price, origin]
        """,
}


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("filters")).write(BOOK)
    return serve(project.build().folder, cached=True) + "demo/latest/"


def names(page):
    return page.locator("tbody th:visible")


def cards(page):
    return page.locator("article .rp-card__name:visible")


def choice(page, name):
    return page.get_by_role("checkbox", name=name)


ADDRESSES = {
    "kind=undead&kind=beast&cr=..5": "Bat Ghoul Wolf Wraith",
    "cr=1/4..1": "Ghoul Imp Wolf",
    "cr=0.25&cr=21": "Lich Wolf",
    "cr=1/3..&flies=true": "Imp Wraith",
    "lairs=caves&lairs=Woods&_sort=-cr": "Wraith Ghoul Wolf Bat",
    "monsters.flies=no&_q=RUINS": "Ghoul Lich",
    "_sort=kind&other=1&kind=": "Ghoul Lich Wraith Imp Bat Wolf",
    "_sort=-lairs&cr=..1": "Wolf Bat Ghoul Imp",
    "sort=undead&level=..5&_sort=-level": "Wraith Ghoul",  # the columns' former names
    "_q=garlic": "",
    "kind=dragon": "",
}


def test_the_address_says_which_rows_show(page, url):
    for query, shown in ADDRESSES.items():
        page.goto(f"{url}lists/?{query}")
        expect(names(page), query).to_have_text(shown.split())
    expect(page.get_by_text("Nothing fits all of these.")).to_be_visible()
    expect(page.get_by_role("button", name="Remove the filter Kind: dragon")).to_be_visible()
    expect(cards(page)).to_have_count(4)


def test_choices_count_what_the_other_filters_leave_and_back_undoes_each(page, url):
    page.goto(f"{url}lists/")
    choice(page, "undead (3)").press("Space")
    expect(choice(page, "undead")).to_be_focused()
    choice(page, "woods (1)").check()
    expect(choice(page, "fiend (0)")).to_be_visible()
    choice(page, "beast (1)").check()
    page.get_by_role("group", name="CR").get_by_role("combobox", name="To").select_option("1")
    expect(page).to_have_url(f"{url}lists/?kind=undead&kind=beast&cr=..1&lairs=woods")
    expect(page.get_by_text("1 of 6 rows")).to_be_visible()
    assert violations(page) == []
    page.go_back()
    expect(names(page)).to_have_text(["Wolf", "Wraith"])
    page.go_back()
    expect(choice(page, "beast")).not_to_be_checked()
    page.get_by_role("button", name="Remove the filter Kind: undead").click()
    expect(page).to_have_url(f"{url}lists/?lairs=woods")


def test_a_run_of_typing_is_one_step_and_outlasts_a_visit(page, url):
    page.goto(f"{url}lists/")
    box = page.get_by_label("Filter rows").first
    box.press_sequentially("wol")
    page.get_by_role("rowheader").get_by_role("link", name="Wolf").click()
    page.wait_for_url("**/wolf/")
    page.go_back()
    expect(box).to_have_value("wol")
    expect(names(page)).to_have_text(["Wolf"])
    page.go_back()
    expect(box).to_have_value("")
    expect(names(page)).to_have_count(6)


def test_a_later_table_of_cards_prefixes_its_id(page, url):
    page.goto(f"{url}lists/?kind=fiend")
    choice(page, "3 (2)").check()
    page.get_by_role("combobox", name="Order").select_option(label="Name ↑")
    expect(page).to_have_url(f"{url}lists/?kind=fiend&spells.level=3&spells._sort=name")
    expect(cards(page)).to_have_text(["Fireball", "Fly"])
    expect(choice(page, "<script> & 'co' (0)")).to_be_visible()


@pytest.mark.parametrize("is_open", [False, True])
def test_a_link_leads_to_a_row_that_the_filters_hide(page, url, is_open):
    address = f"{url}lists/?kind=fiend&spells.level=3"
    if is_open:
        page.goto(address)
    page.goto(f"{address}#spells--wish")
    expect(page.locator("#spells--wish")).to_be_in_viewport()
    expect(page).to_have_url(f"{url}lists/?kind=fiend#spells--wish")


@on_a_phone
def test_a_thumb_filters_in_a_sheet_and_an_entry_is_one_line(page, url):
    page.goto(f"{url}lists/")
    page.get_by_role("button", name="Filters").first.tap()
    assert choice(page, "undead").bounding_box()["height"] >= 40
    choice(page, "undead").tap()
    assert violations(page) == []
    page.get_by_role("button", name="Show 3 results").tap()
    page.get_by_role("combobox", name="Order").first.select_option(label="HP ↓")
    expect(names(page)).to_have_text(["Lich", "Wraith", "Ghoul"])
    summary = "undead · CR\xa05 · ruins, woods · Flies · HP\xa051"
    expect(names(page).nth(1)).to_have_attribute("data-summary", summary)
    expect(page.locator("td:visible")).to_have_count(0)
    assert violations(page) == []
    choice(page, "All columns").tap()
    expect(page.get_by_role("cell", name="211")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@on_a_phone
def test_a_tap_on_a_link_to_an_entry_previews_its_card(page, url):
    page.goto(f"{url}camp/")
    for name, shown in {"Wolf": "woods", "Ghoul": "caves", "Light": "<script>"}.items():
        page.locator("article").get_by_role("link", name=name).tap()
        expect(page.get_by_role("dialog").locator(".rp-card")).to_contain_text(shown)
        page.get_by_role("button", name="Close").tap()


def test_a_long_list_grows_as_it_is_scrolled_and_back_finds_the_place(page, url):
    page.goto(f"{url}vault/?_sort=-price")
    dearest = [name for name, _, _ in sorted(HOARD, key=lambda row: -row[1])]
    expect(names(page)).to_have_text(dearest[:30])
    names(page).last.scroll_into_view_if_needed()
    far = page.get_by_role("rowheader", name=dearest[70], exact=True)
    far.scroll_into_view_if_needed()
    page.goto(f"{url}camp/")
    page.go_back()
    expect(far).to_be_in_viewport()
    page.goto(f"{url}vault/#hoard--gem-590")
    expect(page.locator("#hoard--gem-590")).to_be_in_viewport()


def test_many_numbers_are_typed_and_many_choices_are_found(page, url):
    page.goto(f"{url}vault/")
    page.get_by_label("From").fill("100")
    page.get_by_label("To", exact=True).fill("1,000")
    page.get_by_label("Origin: Find a choice").fill("29")
    choice(page, "Mine 29").check()
    expect(page).to_have_url(f"{url}vault/?price=100..1000&origin=Mine+29")
    fitting = [name for name, price, mine in HOARD if 100 <= price <= 1000 and mine == "Mine 29"]
    expect(names(page)).to_have_text(fitting)


@pytest.mark.parametrize("page", [{"java_script_enabled": False}], indirect=True)
def test_without_scripts_every_row_shows_and_no_control(page, url):
    for address, count in ("lists/?kind=fiend", 6), ("vault/", 600):
        page.goto(url + address)
        expect(names(page)).to_have_count(count)
        expect(page.locator("article :is(input, select, button)")).to_have_count(0)


def test_a_long_list_of_entries_comes_as_names_and_is_filled_in(page, project, serve, monkeypatch):
    monkeypatch.setattr("rulepress.site.render.tables._MOST_ROWS_AT_ONCE", 5)
    entries = {name: text for name, text in BOOK.items() if name.startswith(("monsters", "lists"))}
    site = project.write(entries).build()
    assert site.article("demo/draft/lists").one("tbody").text.split() == [*MONSTERS]
    url = f"{serve(site.folder)}demo/latest/lists/?_q=ruins&cr=5.."
    page.goto(url)
    expect(names(page)).to_have_text(["Lich", "Wraith"])
    expect(page.get_by_role("row").last.get_by_role("cell")).to_have_text(
        ["undead", "5", "ruins, woods", "yes"]
    )

    project.edit("lists.yaml", "source: monsters/", "source: monsters/\n    layout: cards")
    project.build()
    page.goto(url)
    expect(cards(page).first).to_have_text("Lich")
    cards(page).first.scroll_into_view_if_needed()
    expect(page.locator(".rp-card:visible").first).to_contain_text("211")  # HP is no key column
