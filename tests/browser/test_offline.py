"""Saving an edition for offline use, in Chromium."""

from playwright.sync_api import expect


def test_a_saved_edition_needs_no_server_and_picks_up_a_new_release(page, project, serve):
    project.write({"Café noir.md": "# Camp\n\nA torch burns one hour."})
    project.run("release", "1.0")
    site = project.build().folder
    url = f"{serve(site)}demo/latest/"
    page.goto(url)
    page.get_by_role("button", name="Save for offline use").click()
    expect(page.get_by_text("This version is saved")).to_be_visible()
    expect(page.get_by_text("Safari deletes the copy after seven days")).to_be_visible()

    page.context.set_offline(True)
    site.rename(site.with_name("away"))  # the worker's own requests may get past `set_offline`
    page.goto(f"{url}café-noir/")
    page.keyboard.press("/")
    page.keyboard.type("torch")
    expect(page.get_by_role("dialog").get_by_role("link")).to_contain_text("burns one hour")

    project.edit("Café noir.md", "one hour", "two hours")
    project.run("release", "1.1")
    project.build()
    page.keyboard.press("Escape")
    page.context.set_offline(False)
    expect(page.get_by_text("The rules have been updated.")).to_be_visible()
    expect(page.locator("article")).to_contain_text("one hour")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("article")).to_contain_text("two hours")
    assert len(page.evaluate("caches.keys()")) == 1

    page.get_by_role("button", name="Remove saved copy").click()
    expect(page.get_by_role("button", name="Save for offline use")).to_be_focused()
    expect(page.get_by_text("Safari")).to_be_hidden()
    assert page.evaluate("caches.keys()") == []
