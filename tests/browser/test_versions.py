"""Switching versions, with the site under a sub-path."""

import pytest
from playwright.sync_api import expect

from support.scratch import Scratch

CAMP = "# Camp\n\nPitch it.\n\n## Food\n\nEat."


@pytest.fixture(scope="module")
def book(tmp_path_factory, serve):
    project = Scratch(tmp_path_factory.mktemp("versions"))
    project.write({"camp.md": CAMP, "fight.yaml": "rules: {parry: {result: d20}}"})
    project.write({"kept.md": "## Rain\n\nWet.", "boats.md": "Row."}).release("1.0")
    for name in ("camp.md", "boats.md"):
        (project.root / "rules_src/demo" / name).unlink()
    project.write(
        {"travel/rest.md": f"---\nformerly: camp\n---\n{CAMP}", "fight.yaml": "text: Hit."}
    )
    project.data("rules: {block: {result: d20, formerly: parry}}").release("1.1")
    project.data("rules: {guard: {result: d20, formerly: block}}").release("2.0")
    return serve(project.build().folder, cached=True) + "demo/"


def switch(page, start, version):
    page.goto(start)
    page.click(".rp-versions summary")
    page.locator(".rp-versions a", has_text=version).click()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("kept/#rain", "kept/#rain"),
        ("camp/#food", "travel/rest/#food"),
        ("fight/#parry", "data/#guard"),
    ],
)
def test_the_reader_stays_at_the_same_heading_both_ways(page, book, old, new):
    switch(page, f"{book}1.0/{old}", "2.0")
    page.wait_for_url(f"{book}2.0/{new}")
    switch(page, f"{book}latest/{new}", "1.0")
    page.wait_for_url(f"{book}1.0/{old}")


def test_an_old_page_learns_of_the_newer_versions(page, book):
    page.goto(f"{book}1.0/boats/")
    lacks = "(lacks this page)"
    expect(page.locator(".rp-versions li")).to_have_text(
        [f"2.0 latest {lacks}", f"1.1 {lacks}", "1.0"]
    )
    page.goto(f"{book}1.0/fight/#parry")
    page.get_by_role("link", name="Read the latest, 2.0.").click()
    page.wait_for_url(f"{book}2.0/data/#guard")


def test_a_version_that_lacks_the_page_says_so(page, book):
    notice = page.get_by_text("The page that you were reading is not in this version.")
    switch(page, f"{book}1.0/boats/#boats", "2.0")
    expect(notice).to_be_in_viewport()
    page.goto(f"{book}2.0/")
    expect(notice).to_be_hidden()


@pytest.mark.parametrize(
    ("old", "new"), [("camp/#food", "travel/rest/#food"), ("fight/#parry", "data/#guard")]
)
def test_an_old_link_to_the_latest_arrives(page, book, old, new):
    page.goto(f"{book}latest/{old}", wait_until="commit")
    page.wait_for_url(f"{book}latest/{new}")
