"""Trying a rule whose input or result is a record."""

import pytest
from playwright.sync_api import expect

from support.browsing import opened, violations
from support.records import BESTIARY
from support.scratch import Scratch

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("records")).data(BESTIARY)
    return serve(project.build().folder, cached=True) + "demo/latest/data/"


def answer(widget, dice=None):
    if dice:
        widget.locator(".rp-field--own input").fill(dice)
    widget.locator("form .rp-button--main").click()
    return widget.locator(".rp-result")


@pytest.mark.parametrize("page", [PHONE, {}], indirect=True, ids=["phone", "desktop"])
def test_one_of_the_books_records_fills_in_the_fields(page, site):
    widget = opened(page, site, "strike")
    expect(widget.locator('[name="blow.save.dc"]')).to_have_value("11")
    assert violations(page, '[data-play="strike"]') == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    picker = widget.locator('select[name="blow"]')
    picker.select_option(label="Bear: Claw")
    expect(widget.locator('[name="blow.damage"]')).to_have_value("2d6+4")
    expect(widget.locator('[name="blow.usual"], [name="blow.reach"]')).to_have_count(0)
    expect(answer(widget, "8 1 2")).to_contain_text("Harm 7")  # 8 + 5 meets 13, and 1 + 2 + 4
    widget.locator('[name="blow.bonus"]').fill("4")
    expect(picker.locator(":checked")).to_have_text("—")
    expect(answer(widget, "8")).to_contain_text("Miss")
    widget.locator('[name="blow.damage"]').fill("lots")
    expect(answer(widget, "8").locator(".rp-problem")).to_contain_text("lots")


def test_a_record_that_is_the_result_shows_its_fields(page, site):
    widget = opened(page, site, "harden")
    widget.locator('[name="need.dc"]').fill("20")
    expect(answer(widget, "2")).to_contain_text("DC 22")


def test_a_result_and_a_list_of_records_are_inputs(page, site):
    widget = opened(page, site, "shove")
    widget.locator('[name="body.reach"]').fill("7")
    expect(answer(widget)).to_contain_text("6")  # 7 + (9 - 10)
    widget = opened(page, site, "muster")
    for _ in range(2):
        widget.locator(".rp-fields > fieldset > .rp-items > .rp-button").last.click()
    widget.locator('[name="allies.beast"]').last.select_option("Bear")
    expect(answer(widget, "3 4")).to_contain_text("83")  # 3 × 13 + 4 × 11
