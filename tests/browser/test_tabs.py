"""The tabs that the other browser tests share let nothing through, and notice faults."""

import pytest

from support.tabs import Tab

STATE = """[
    localStorage.length, sessionStorage.length, history.length,
    matchMedia("print, (prefers-color-scheme: dark)").matches,
]"""


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    site = tmp_path_factory.mktemp("tabs") / "site"
    site.mkdir()
    (site / "index.html").write_text('<link rel="icon" href="data:,">')
    return serve(site)


@pytest.fixture
def tab(browser, url):
    tab = Tab(browser, {})
    tab.page.goto(url)
    yield tab
    tab.close()


def test_a_tab_is_as_new_after_a_reset_or_else_is_not_used_again(tab, url):
    new = tab.page.evaluate(STATE)
    tab.page.evaluate("localStorage.a = sessionStorage.a = 1; history.pushState(1, '', '#a')")
    tab.page.emulate_media(media="print", color_scheme="dark")
    assert tab.can_be_reset()
    tab.reset()
    tab.page.goto(url)
    assert (tab.page.evaluate(STATE), tab.can_be_reset()) == (new, True)
    tab.page.add_init_script("Math.random = () => 0")
    assert not tab.can_be_reset()


def test_no_other_host_is_reached_and_asking_is_a_fault(tab, url):
    other = url.replace("127.0.0.1", "localhost")  # which is the same server
    with tab.page.expect_event("requestfailed"):
        tab.page.evaluate("url => fetch(url, { mode: 'no-cors' }).catch(() => {})", other)
    assert f"asked for {other}" in tab.faults
