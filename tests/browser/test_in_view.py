"""What stays in view on a phone: previews, the focus, the version and a long table's headings."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.scratch import Scratch

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
pytestmark = pytest.mark.parametrize("page", [PHONE], indirect=True)


def paragraphs(count):
    return "\n\n".join(f"Step {n}: see the [lore](lore.md#ages) of {n}d6." for n in range(1, count))


BOOK = {
    "camp.md": f"## Dusk\n\n{paragraphs(25)}\n\n## Dawn\n\n{paragraphs(25)}",
    "lore.md": "## Ages\n\nRoll 3d8.\n\n" + "\n\n".join(f"Age {n}." for n in range(60)),
    "light.md": "A torch-bright glow.",
    "magic.md": "Cast [[light]].\n\n- [Glow](light.md)\n- [[camp]]",
    "omens.md": "| d1000 | Omen |\n|---|---|\n"
    + "".join(f"| {n + 1}-{n + 10} | Crows |\n" for n in range(0, 1000, 10)),
    "wide.md": "| Name | Northwestwards | Southeastwards | Everywhereabouts |\n|---|---|---|---|\n"
    + "| a | b | c | d |\n" * 60,
    "shop.md": """
        | Item | Cost | Rarity |
        |---|---|---|
        | **Tools** | | |
        | Saw | 1/2 gp | Very Rare |
        | Nail | 4 cp | Uncommon |
        | Awl | 6 sp | Rare |
        | **Food** | | |
        | Ham | 2 gp | Legendary |
        | Egg | 1 cp | Common |

        ![[moods]]
        """,
    "inn.md": """
        | Item | Cost |
        |---|---|
        | Ale | |
        | ~ Jug | 2 sp |
        | ~ Mug | 4 cp |
        | Bed | 1 sp |
        | Bread | 2 cp |
        """,
    "data.yaml": """
        tables:
          moods:
            columns: {name: text, mood: [wary, calm, glad], lasts: text}
            rows: [[Ann, glad, 1 day], [Bo, wary, 10 minutes], [Cy, calm, 2 hours]]
        """,
}


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("view")).write(BOOK)
    project.release("1.0")
    project.edit("light.md", "glow", "gleam")
    project.release("1.1")
    return serve(project.build().folder, cached=True) + "demo/1.0/"


def is_on_top(locator):
    """Whether nothing covers the element, at its middle or near its top or its foot."""
    return locator.evaluate("""element => {
        const { left, top, width, height } = element.getBoundingClientRect();
        const ys = [top + 4, top + height / 2, top + height - 4];
        return ys.every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
    }""")


def scroll_to(locator, block):
    locator.evaluate("(element, block) => element.scrollIntoView({ block })", block)


def test_a_preview_covers_neither_its_link_nor_the_log_and_is_not_covered(page, url):
    page.goto(f"{url}camp/")
    page.get_by_role("button", name="2d6").first.tap()
    preview, log = page.get_by_role("dialog"), page.locator(".rp-tray")
    expect(log).to_be_visible()
    page.keyboard.press("Escape")
    link = page.get_by_role("link", name="lore", exact=True).nth(20)
    for top in (100, 320, 540):
        link.evaluate("(link, top) => scrollBy(0, link.getBoundingClientRect().top - top)", top)
        link.tap()
        expect(preview).to_contain_text("Age 1.")
        assert [is_on_top(each) for each in (link, preview, log)] == [True] * 3, top
        preview.get_by_role("button", name="Close").tap()


def test_a_preview_that_stops_short_says_so(page, url):
    page.goto(f"{url}camp/")
    page.get_by_role("link", name="lore", exact=True).first.tap()
    expect(page.locator(".rp-preview--more")).to_contain_text("Age 30.")
    expect(page.get_by_role("dialog")).not_to_contain_text("Age 59.")
    page.get_by_role("link", name="Read the rest").tap()
    expect(page).to_have_url(f"{url}lore/#ages")


def test_a_link_to_a_short_page_has_a_preview_and_a_listed_chapter_opens(page, url):
    page.goto(f"{url}magic/")
    for name in ("light", "Glow"):
        page.locator("article").get_by_role("link", name=name).tap()
        expect(page.get_by_role("dialog")).to_contain_text("torch-bright")
        page.get_by_role("button", name="Close").tap()
    page.locator("article").get_by_role("link", name="camp").tap()
    expect(page).to_have_url(f"{url}camp/")


def test_shift_tab_never_puts_the_focus_under_the_header(page, url):
    page.goto(f"{url}camp/")
    page.get_by_role("link", name="lore", exact=True).nth(30).focus()
    page.evaluate("scrollBy(0, document.activeElement.getBoundingClientRect().top - 100)")
    for _ in range(8):
        page.keyboard.press("Shift+Tab")
        assert is_on_top(page.locator(":focus"))


def test_far_down_a_page_the_version_shows_and_its_menu_keeps_the_place(page, url):
    page.goto(f"{url}camp/?_q=x#dusk")
    scroll_to(page.get_by_text("Step 6:").nth(1), "center")
    expect(page.locator(".md-header__title--active")).to_be_visible()
    book, menu = page.locator(".md-header__topic").first, page.get_by_text("Ver. 1.0 old")
    expect(book).to_have_css("opacity", "1")
    expect(book).to_have_text("Demo")
    assert is_on_top(menu)
    menu.tap()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="1.1 latest")).to_be_hidden()
    expect(menu).to_be_focused()
    menu.tap()
    page.get_by_role("link", name="1.1 latest").tap()
    expect(page).to_have_url(url.replace("/1.0/", "/1.1/") + "camp/?_q=x#dawn")
    expect(page.get_by_role("link", name="Rulebooks")).to_have_count(0)  # it would lead back here


def test_the_colours_follow_the_device_until_the_reader_chooses_others(page, url):
    def expect_scheme(device, scheme):
        page.emulate_media(color_scheme=device)
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
        page.reload()
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)

    page.goto(f"{url}light/")
    expect_scheme("dark", "slate")
    page.get_by_title("Switch to light").tap()
    expect_scheme("dark", "default")
    page.get_by_title("Switch to dark").tap()
    expect_scheme("light", "default")


@pytest.mark.parametrize(("address", "heading"), [("omens/", "Omen"), ("wide/", "Northwestwards")])
def test_headings_stay_in_view_and_are_on_every_printed_sheet(page, url, address, heading):
    page.goto(url + address)
    scroll_to(page.locator("tbody tr").nth(40), "center")
    cell = page.get_by_role("columnheader", name=heading)
    expect(cell).to_be_in_viewport(ratio=0.5)
    assert is_on_top(cell)
    sheets = [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf())).pages]
    assert heading in sheets[1].split()


def test_a_number_finds_the_row_whose_range_holds_it(page, url):
    page.goto(f"{url}omens/")
    page.get_by_label("Filter rows").fill("285")
    expect(page.locator("tbody td:visible")).to_have_text(["281-290", "Crows"])
    page.reload()
    expect(page.get_by_label("Filter rows")).to_have_value("285")
    expect(page.locator("tbody td:visible")).to_have_count(2)
    page.get_by_label("Filter rows").fill("ravens")
    page.get_by_role("button", name="d1000").first.tap()
    expect(page.locator("tbody tr:visible")).to_have_class("rp-rolled")  # whatever the filter


def test_sorting_keeps_groups_and_knows_prices_and_ranks(page, url):
    page.goto(f"{url}shop/")
    shop, moods = (page.get_by_role("table").nth(at).locator("tbody tr") for at in (0, 1))
    for heading, order in {"Cost": "Nail Saw Awl", "Rarity": "Nail Awl Saw"}.items():
        page.get_by_role("button", name=heading, exact=True).tap()
        expect(shop).to_contain_text(["Tools", *order.split(), "Food", "Egg", "Ham"])
    for heading in ("Lasts", "Mood"):
        page.get_by_role("button", name=heading, exact=True).tap()
        expect(moods).to_contain_text(["Bo", "Cy", "Ann"])
    expect(page).to_have_url(f"{url}shop/?_sort=rarity&moods._sort=mood")
    page.goto(f"{url}inn/?_sort=cost")
    expect(shop).to_contain_text(["Bread", "Ale", "Mug", "Jug", "Bed"])
