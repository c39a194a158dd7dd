"""The 404 page, on a host that shows it for any address under the site's path."""

import pytest

from support.scratch import Scratch


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("missing")).build().folder


@pytest.mark.parametrize("address", ["gone", "demo/latest/gone/deeper/"])
def test_it_finds_the_top_of_a_site_that_has_no_site_url(folder, browser, serve, address):
    top = serve(folder)
    with browser.new_context() as context:  # the usual tab would fail on the 404 itself
        page = context.new_page()
        page.route(top + address, lambda route: route.fulfill(status=404, path=folder / "404.html"))
        page.goto(top + address)
        page.click(f'a[href="{top}"]')
        page.wait_for_url(f"{top}demo/latest/")
        assert page.title() == "Demo"
