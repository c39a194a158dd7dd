"""The main flows in Firefox and in WebKit, which is Safari's engine, where those are installed.

On Debian, WebKit comes with `webkit2gtk-driver` and needs a display, such as `xvfb-run` gives.
Firefox needs `geckodriver` beside it.
"""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.scratch import Scratch

BOOK = {
    "index.md": "# Camp\n\nYou regain 2d6+100 HP, unless you are [[prone]].\n\n![[monsters]]",
    "fireball.md": "# Fireball\n\nIt burns.",
    "data.yaml": """
        terms: {prone: Lying on the ground.}
        tables:
          monsters:
            columns: {name: text, kind: [beast, undead]}
            rows: [[Bat, beast], [Ghoul, undead], [Wolf, beast]]
            filters: [kind]
    """,
}


def firefox():
    browser = shutil.which("firefox") or shutil.which("firefox-esr")
    if not (browser and (driver := shutil.which("geckodriver"))):
        pytest.skip("Firefox and geckodriver are not both installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    if not (driver := shutil.which("WebKitWebDriver")):
        pytest.skip("WebKitWebDriver is not installed")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        pytest.skip("WebKit needs a display: run the tests under xvfb-run")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("browsers")).write(BOOK)
    return f"{serve(project.build().folder)}demo/latest/"


def until(window, condition):
    wait = WebDriverWait(window, 20, 0.1, [StaleElementReferenceException])
    return wait.until(lambda _: condition())


def shown(window, selector):
    found = window.find_elements(By.CSS_SELECTOR, selector)
    return [each for each in found if each.is_displayed()]


def first(window, selector):
    return until(window, lambda: shown(window, selector))[0]


def test_a_search_corrects_a_slip_and_survives_back(window, url):
    window.get(url)
    first(window, ".rp-search__open").click()
    first(window, ".rp-search input").send_keys("firball", Keys.ENTER)
    until(window, lambda: window.current_url == f"{url}fireball/")
    window.back()
    assert first(window, ".rp-search strong").text == "Fireball"
    assert first(window, ".rp-search [role=status] b").text == "Showing results for “Fireball”."
    first(window, ".rp-search__close").click()
    until(window, lambda: window.current_url == url)


def test_dice_roll(window, url):
    window.get(url)
    first(window, "article p button").click()
    assert 102 <= int(first(window, ".rp-result__main").text) <= 112


def test_a_filter_leaves_its_rows_and_back_undoes_it(window, url):
    def names():
        return [each.text for each in shown(window, "article tbody th")]

    window.get(url)
    first(window, ".rp-choice")
    next(each for each in shown(window, ".rp-choice") if "undead" in each.text).click()
    until(window, lambda: names() == ["Ghoul"])
    assert window.current_url == f"{url}?kind=undead"
    window.back()
    until(window, lambda: names() == ["Bat", "Ghoul", "Wolf"])


def test_a_link_shows_its_preview(window, url):
    window.get(url)
    ActionChains(window).move_to_element(first(window, "article a.rp-previewed")).perform()
    assert "Lying on the ground." in first(window, ".rp-preview").text
