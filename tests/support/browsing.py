"""What the browser tests do on a page, and ask of it."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LOWEST, HIGHEST = 0, 0.999  # the chances at which every die shows that face


def load_dice(page, chance):
    """Make `Math.random` give this chance until the page is left."""
    page.evaluate("chance => { Math.random = () => chance; }", chance)


def opened(page, address, id):
    """Go to the address, and return the rule's widget with its form open."""
    page.goto(address)
    return form_of(page, id)


def form_of(page, id):
    """Return the rule's widget with its form open."""
    widget = page.locator(f'[data-play="{id}"]')
    widget.locator("[aria-expanded]").click()
    return widget


def violations(page, within=None):
    """Return what axe finds in the page, or in what a selector finds, once nothing moves."""
    page.wait_for_function("document.getAnimations().length === 0")
    found = Axe().run(page, within).response["violations"]
    return [(each["id"], node["html"]) for each in found for node in each["nodes"]]


def save_offline(page):
    page.get_by_role("button", name="Save for offline use").click()
    expect(page.get_by_text("This version is saved")).to_be_visible()


def go_offline(page, site):
    """Also move the site's folder, since a worker's requests may get past, and return its place."""
    page.context.set_offline(True)
    return site.rename(site.with_name("away"))


@contextmanager
def no_network(page, site):
    """Go offline, and afterwards put the site back for other tests."""
    away = go_offline(page, site)
    try:
        yield
    finally:
        away.rename(site)
