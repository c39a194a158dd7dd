import os
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from support.tabs import EMPTY_PAGE, Tab

NO_BROWSER = "no browser was found: install Chromium, or name one in RULEPRESS_CHROMIUM"
# The first is the quickest, since it draws no window around the page.
USUAL_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]
# This list takes the place of Playwright's, so it repeats what tests need of that one.
FEATURES_OFF = [
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
    "PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding",
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose,ThirdPartyStoragePartitioning",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",  # hidden pages, which cost each window a second
]
ARGUMENTS = [*OFFLINE, "--disable-gpu", f"--disable-features={','.join(FEATURES_OFF)}"]

expect.set_options(timeout=30_000)  # on a busy machine, the usual five seconds can be too few


@pytest.fixture(scope="session")
def browser():
    name = os.environ.get("RULEPRESS_CHROMIUM")
    path = next(filter(None, map(shutil.which, [name] if name else USUAL_NAMES)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # so that a page's dozens of files share a few connections
    disable_nagle_algorithm = True

    def send_head(self):
        del self.headers["If-Modified-Since"]  # which misses a change within the same second
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600" if self.server.cached else "no-cache")
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a connection that finds the queue full is held up for a second

    def __init__(self, folder, cached):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.cached = cached


@pytest.fixture(scope="module")
def serve():
    """Serves a folder under a sub-path, and gives its address.

    Browsers may keep the files of a `cached` site, so it must not change or be read offline.
    """
    with ExitStack() as servers:

        def start(folder, cached=False):
            (folder.parent / EMPTY_PAGE).write_text('<link rel="icon" href="data:,">')
            server = servers.enter_context(Server(folder.parent, cached))
            Thread(target=server.serve_forever, args=[0.05]).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

        yield start


@pytest.fixture(scope="module")
def spare_tabs():
    """The tabs that a module's earlier tests have left, by their options."""
    tabs = {}
    yield tabs
    for tab in tabs.values():
        tab.close()


@pytest.fixture
def page(browser, spare_tabs, request):
    """A tab that fails its test on a console error, or on a request to a third party.

    A test may set it up, as a phone say, with Playwright's options as an indirect parameter.
    """
    options = getattr(request, "param", {})
    tab = spare_tabs.pop(str(options), None) or Tab(browser, options)
    yield tab.page
    faults = tab.faults.copy()
    if tab.can_be_reset():
        tab.reset()
        spare_tabs[str(options)] = tab
    else:
        tab.close()
    assert faults == []
