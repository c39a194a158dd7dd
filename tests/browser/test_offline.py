"""Saving an edition for offline use, in Chromium."""

import re

from playwright.sync_api import expect

from support.browsing import go_offline, save_offline

GIF = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
LEAVE_AS_SAVING_STARTS = """address => {
    const post = ServiceWorker.prototype.postMessage;
    ServiceWorker.prototype.postMessage = function (...message) {
        post.apply(this, message);
        location.assign(address);
    };
}"""
UNTIL_SAVED = """async mark => {
    for (let tries = 0; !(await caches.match(mark)); tries++) {
        if (tries > 1200) throw new Error("The edition was never saved.");
        await new Promise((done) => setTimeout(done, 50));
    }
    await navigator.serviceWorker.ready; // a worker can save before it is the one that serves
}"""


def test_a_saved_edition_needs_no_server_and_picks_up_a_new_release(page, project, serve):
    project.write({"Café noir.md": "# Camp\n\nA torch burns one hour."})
    project.release("1.0")
    site = project.build().folder
    url = f"{serve(site)}demo/latest/"
    page.goto(url)
    save_offline(page)
    expect(page.get_by_text("Safari deletes the copy after seven days")).to_be_visible()

    go_offline(page, site)
    page.goto(f"{url}café-noir/")
    assert not page.evaluate("navigator.onLine")
    page.keyboard.press("/")
    page.keyboard.type("torch")
    expect(page.get_by_role("dialog").get_by_role("link")).to_contain_text("burns one hour")

    project.edit("Café noir.md", "one hour", "two hours")
    project.release("1.1")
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


def test_saving_outlasts_the_page_and_every_way_in_leads_to_the_copy(page, project, serve):
    project.write({"book.yaml": "title: Other"}, book="other")
    project.write({"camp.md": "A torch burns.\n\n![Map](map.gif)", "map.gif": GIF})
    project.data("""
        tables:
          gear: {columns: {name: text, kind: text}, rows: [[Axe, arm], [Pot, tool]], filters: kind}
    """)
    project.release("1.0", "--book", "demo")
    site = project.build().folder
    url = serve(site)
    page.goto(f"{url}demo/latest/")
    button = page.get_by_role("button", name=re.compile(r"Save for offline use \(0\.\d MB\)"))
    expect(button).to_be_in_viewport()
    page.evaluate(LEAVE_AS_SAVING_STARTS, f"{url}other/latest/")
    button.click()
    page.wait_for_url(f"{url}other/latest/")
    page.evaluate(UNTIL_SAVED, f"{url}demo/latest/assets/offline/copy.json?saved")

    go_offline(page, site)
    page.goto(url)
    expect(page.get_by_text("There is no connection.")).to_be_visible()
    page.get_by_role("link", name="Demo").click()
    expect(page.get_by_role("button", name="Saved offline")).to_be_visible()
    page.goto(f"{url}demo/")
    expect(page).to_have_url(f"{url}demo/latest/")
    page.goto(f"{url}demo/1.0/data/?kind=tool")
    expect(page.get_by_role("rowheader")).to_have_text(["Pot"])
    page.goto(f"{url}demo/1.0/camp/")
    expect(page.get_by_role("img", name="Map")).to_have_js_property("naturalWidth", 1)
    page.goto(f"{url}demo/0.9/camp/")  # another version's rules never stand in
    expect(page.get_by_text("There is no connection.")).to_be_visible()
