"""Tables with two lines of headings: groups of columns, and bands that are words."""

import pytest
from playwright.sync_api import expect

from support.browsing import violations
from support.scratch import Scratch

PHONE = {"viewport": {"width": 360, "height": 640}}
BOOK = """
    tables:
      bows:
        columns:
          name: text
          near: {type: int, group: Range <ft>}
          far: {type: int, group: Range <ft>}
          price: int
        rows: [[Sling, 30, 400, 1], [Longbow, 150, 600, 50], [Shortbow, 80, 320, 25]]
        filters: [near]
      trouble:
        inputs: {position: [controlled, risky]}
        roll: d6
        across: {by: position, bands: [controlled, risky]}
        rows: {1-3: [Withdraw, Harm], 4-6: [Done, Costly]}
"""


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("groups")).data(BOOK)
    project.write({"kit.md": "Take a [[bows#Sling]]."})
    return serve(project.build().folder, cached=True) + "demo/latest/data/"


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_group_spans_columns_that_still_sort_and_filter(page, url):
    page.goto(f"{url}?near=..100")
    page.get_by_title("Sort by Range <ft>: Far").click()
    expect(page.locator("[data-id=bows] tbody th:visible")).to_have_text(["Shortbow", "Sling"])
    group, near, far = (
        page.locator(f"[data-id=bows] {each}").bounding_box()
        for each in (".rp-column-group", "[data-column=near]", "[data-column=far]")
    )
    assert group["x"] == pytest.approx(near["x"])
    assert group["width"] == pytest.approx(near["width"] + far["width"])
    assert violations(page) == []


def test_bands_are_headed_and_rolled_by_their_words(page, url):
    page.goto(url)
    headings = page.locator("[data-id=trouble] thead th")
    expect(headings).to_have_text(["Position", "d6", "controlled", "risky", "Chance"])
    widget = page.locator("[data-play=trouble]")
    widget.locator("[aria-expanded]").press("Enter")
    widget.get_by_label("Position").select_option(label="risky")
    widget.get_by_role("textbox", name="Your dice").fill("2")
    widget.get_by_role("textbox", name="Your dice").press("Enter")
    expect(widget).to_contain_text("Harm")


def test_a_rows_preview_names_each_cell_by_its_own_heading(page, url):
    page.goto(url.replace("/data/", "/kit/"))
    page.get_by_role("link", name="Sling").hover()
    names = ["Range <ft>: Near", "Range <ft>: Far", "Price"]
    expect(page.locator(".rp-preview dt")).to_have_text(names)
    expect(page.locator(".rp-preview dd")).to_have_text(["30", "400", "1"])
