"""A browser's tab that serves one test after another.

Opening a window and compiling the theme's scripts in it cost more than most tests do.
"""

import re
from unittest.mock import Mock
from urllib.parse import urljoin

EMPTY_PAGE = "empty.html"  # at the top of each test server
ELSEWHERE = re.compile(r"(?!http://127\.0\.0\.1:)https?://")

# What these methods do cannot be undone, so a tab is closed after a test that calls one.
LASTING_ON_PAGE = ("add_init_script", "expose_function", "on", "route", "set_viewport_size")
LASTING_ON_CONTEXT = (
    *("add_cookies", "add_init_script", "grant_permissions", "new_cdp_session"),
    *("on", "route", "set_offline"),
)


class Tab:
    """Its `faults` are the console's errors, and the requests to other hosts, which all fail."""

    def __init__(self, browser, options):
        self.faults, self._options = [], options
        self._context = context = browser.new_context(**options)
        context.on("console", self._note_message)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("requestfailed", self._note_failed_request)
        self.page = context.new_page()
        self._lasting_changes = Mock()
        self._watch(self.page, LASTING_ON_PAGE)
        self._watch(context, LASTING_ON_CONTEXT)

    def can_be_reset(self):
        is_alone = self._context.pages == [self.page] and not self._context.service_workers
        return is_alone and not self._lasting_changes.mock_calls

    def reset(self):
        """Leave nothing of the last test but the browser's cache."""
        page = self.page
        if page.url.startswith("http"):  # a site's storage is open only to a page of its own
            page.goto(urljoin(page.url, f"/{EMPTY_PAGE}"))
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
        else:
            page.goto("about:blank")
        devtools = self._context.new_cdp_session(page)
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()  # or else a page that loads offline would believe itself online
        page.mouse.move(0, 0)
        page.emulate_media(
            media="null",
            color_scheme=self._options.get("color_scheme", "light"),
            reduced_motion=self._options.get("reduced_motion", "no-preference"),
        )
        self.faults.clear()
        self._lasting_changes.reset_mock()

    def close(self):
        self._context.close()

    def _watch(self, owner, methods):
        for name in methods:
            spy = Mock(wraps=getattr(owner, name))
            self._lasting_changes.attach_mock(spy, name)
            setattr(owner, name, spy)

    def _note_message(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _note_failed_request(self, request):
        if ELSEWHERE.match(request.url):
            self.faults.append(f"asked for {request.url}")
