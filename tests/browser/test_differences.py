"""A player on a phone goes between a hack's pages and its differences."""

import re

import pytest
from playwright.sync_api import expect

from support.browsing import violations
from support.hacks import write_hack
from support.scratch import Scratch

GEAR = """
    constants: {target: 15}
    tables:
      weapons: {columns: {name: text, damage: dice}, rows: [[Dagger, d4], [Sword, d8], [Axe, d6]]}
    rules: {save: {result: d20 > target, examples: [{rolls: [14], expect: false}]}}
"""
HOUSE = "constants: {target: 12}\ntables: {weapons: {amend: {change: {Sword: {damage: d12}}}}}"
PHONE = {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark"}


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_from_the_first_page_to_a_changed_cell_and_on_to_the_original(page, serve, tmp_path):
    project = Scratch(tmp_path).write({"gear.yaml": GEAR})
    project.release("1.0.0")
    url = serve(write_hack(project, {"house.yaml": HOUSE}).build().folder)
    page.goto(f"{url}hack/latest/")
    page.get_by_role("link", name="See what is different.").click()
    expect(page.locator("#constant-target")).to_contain_text("25% → 40%")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(page, "article") == []

    page.get_by_role("link", name="Sword").click()
    row = page.locator("#weapons--sword")
    expect(row.locator(".rp-differs")).to_have_text("d12")
    expect(row).to_be_in_viewport()
    assert violations(page, "article") == []
    row.get_by_role("link", name="changed in this hack").click()
    expect(page.locator(".rp-erratum:target")).to_contain_text("d8 → d12")

    page.get_by_role("link", name="Read the original.").click()
    expect(page).to_have_url(re.compile("/demo/1.0.0/$"))
