import os
import re
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

NO_BROWSER = "no browser was found: install Chromium, or name one in RULEPRESS_CHROMIUM"
USUAL_NAMES = ["chromium", "chromium-browser", "google-chrome"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
ELSEWHERE = re.compile(r"^(?!http://127\.0\.0\.1:)")
# This list takes the place of Playwright's, so it repeats what tests need of that one.
FEATURES_OFF = [
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
    "PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding",
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose,ThirdPartyStoragePartitioning",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",  # hidden pages, which cost each window a second
]
ARGUMENTS = [*OFFLINE, "--disable-gpu", f"--disable-features={','.join(FEATURES_OFF)}"]


@pytest.fixture(scope="session")
def browser():
    name = os.environ.get("RULEPRESS_CHROMIUM")
    path = next(filter(None, map(shutil.which, [name] if name else USUAL_NAMES)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def serve():
    """Serves a folder under a sub-path, and gives its address."""
    with ExitStack() as servers:

        def start(folder):
            handler = partial(QuietHandler, directory=folder.parent)
            server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            Thread(target=server.serve_forever, args=[0.05]).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

        yield start


@pytest.fixture
def page(browser, request):
    """A tab that fails its test on a console error, or on a request to a third party.

    A test may set it up, as a phone say, with Playwright's options as an indirect parameter.
    """
    faults = []

    def block(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    with browser.new_context(**getattr(request, "param", {})) as context:
        context.route(ELSEWHERE, block)
        context.on("console", lambda note: note.type == "error" and faults.append(note.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        yield context.new_page()
    assert faults == []
