"""Typing, sorting and filtering amounts of money on a phone."""

import pytest
from playwright.sync_api import expect

from support.browsing import opened, violations
from support.scratch import Scratch

pytestmark = pytest.mark.parametrize(
    "page", [{"viewport": {"width": 360, "height": 740}}], indirect=True, ids=["phone"]
)
NAILS = "".join(f", [Nail {n}, {n} cp]" for n in range(1, 61))
SHOP = f"""
units: {{money: {{cp: 1, sp: 10, gp: 100}}}}
rules:
  buy:
    inputs: {{purse: {{type: money, default: 20 gp}}, item: gear}}
    let: {{cost: item.price}}
    gives: {{left: purse - cost}}
  share: {{inputs: {{loot: money}}, result: loot / 4}}
tables:
  gear:
    filters: [price]
    columns: {{name: text, price: money}}
    rows: [[Sword, 15 gp], [Rope, 1 gp 5 sp], [Sack, 1 gp], [Oil, 1 gp 1 cp]{NAILS}]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("amounts")).data(SHOP)
    return serve(project.build().folder, cached=True) + "demo/latest/data/"


def test_a_form_takes_and_gives_amounts(page, site):
    widget = opened(page, site, "buy")
    purse = widget.locator('[name="purse"]')
    expect(purse).to_have_value("20 gp")
    for typed, left in [("1,016gp 25 CP", "1,001 gp 2 sp 5 cp"), ("14.5 gp", "-5 sp")]:
        purse.fill(typed)
        purse.press("Enter")
        expect(widget.locator(".rp-result")).to_contain_text(f"Left {left}")
    expect(widget.locator(".rp-working")).to_contain_text("Cost 15 gp")
    for typed in ("15", "2 pp", "0.5 cp"):
        purse.fill(typed)
        assert "such as 2 gp 1 cp" in purse.evaluate("box => box.validationMessage")
    assert violations(page, '[data-play="buy"]') == []
    widget = opened(page, site, "share")
    widget.locator('[name="loot"]').fill("1 gp 5 sp")
    widget.locator('[name="loot"]').press("Enter")
    expect(widget.locator(".rp-result")).to_contain_text("3 sp 7.5 cp")


def test_a_list_is_filtered_and_sorted_by_worth(page, site):
    page.goto(f"{site}?price=100..150")
    names = page.locator("tbody tr:visible > :first-child")
    expect(names).to_have_text(["Rope", "Sack", "Oil"])
    page.locator("thead").get_by_role("button", name="Price").click()
    expect(names).to_have_text(["Sack", "Oil", "Rope"])
    page.get_by_role("button", name="Filters").click()
    low = page.locator(".rp-ends input").first
    expect(low).to_have_value("1 gp")
    low.fill("11 sp")
    expect(names).to_have_text(["Rope"])
