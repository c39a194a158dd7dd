"""A live preview: it shows the last site that built, with the current faults laid over it."""

import re
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Condition
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from mkdocs.livereload import LiveReloadServer

from ..diagnostics import Diagnostic, Report, Severity
from ..util.cache import Cache
from ..util.files import write_files
from .publish import MARKER
from .theme import Theme

_LONGEST_POLL = 60  # seconds


class Preview:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scratch = TemporaryDirectory(prefix="rulepress-")
        self.cache = Cache(Path(self._scratch.name))
        self._errors: list[Diagnostic] = []
        self._theme = Theme(None)  # the project's own templates may be what is broken

    def show(self, report: Report) -> None:
        """Show the errors of the latest build, over a blank page if there is no site yet."""
        self._errors = [each for each in report if each.severity is Severity.ERROR]
        if not (self.folder / "index.html").exists():
            page = self._theme.render("book/unbuilt.html")
            write_files(self.folder, {"index.html": page, "404.html": page, MARKER: "{}"})

    @property
    def has_errors(self) -> bool:
        return bool(self._errors)

    def attach(self, server: LiveReloadServer) -> None:
        """Make the server show the errors on every page, and the site's own 404 page."""
        server.set_app(_appending(self._overlay, server.serve_request))
        server.error_handler = self._error_page

    def _overlay(self) -> str:
        return self._theme.render("book/overlay.html", errors=self._errors) if self._errors else ""

    def _error_page(self, status: int) -> bytes | None:
        page = self.folder / f"{status}.html"
        return page.read_bytes() if page.is_file() else None


class LiveReload:
    """A WSGI application around another, whose pages then reload after each build.

    A draft's pages are shown as soon as they are built. Requests for the rest wait for the build.
    """

    def __init__(self, app: Any, top: str = "/") -> None:
        theme = Theme(None)
        self._site: WSGIApplication = app
        self._top = top  # the address of the site on the server
        self._app = _appending(
            lambda: theme.render("book/reload.html", build=self._build), self._serve
        )
        self._build = 0  # the time of the last one, so that pages reload after a restart too
        self._is_building = True
        self._early: dict[str, bytes | None] = {}  # by address. None if it is as it was
        self._changed = Condition()

    @contextmanager
    def building(self) -> Iterator[None]:
        """Hold requests until the block ends, and then have the open pages reload."""
        with self._changed:
            self._is_building = True
        yield
        with self._changed:
            if not self._early:
                self._announce()
            self._is_building, self._early = False, {}
            self._changed.notify_all()

    def show_early(self, folder: str, written: Mapping[str, bytes], final: Collection[str]) -> None:
        """Serve a folder's `final` files from now on, and have the open pages reload."""
        ready = (name for name in final if name not in written or name.endswith(".html"))
        with self._changed:
            if not self._early:
                self._announce()
            self._early |= {f"{self._top}{folder}/{name}": written.get(name) for name in ready}

    def take_back(self) -> None:
        """Stop serving what was shown early, since its build has failed."""
        with self._changed:
            self._early = {}

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        poll = re.fullmatch(r"/livereload/([0-9]{1,20})/[0-9]+", environ["PATH_INFO"])
        with self._changed:
            if not poll:
                address = _address_of(environ)
                self._changed.wait_for(lambda: not self._is_building or address in self._early)
                return self._app(environ, start)
            self._changed.wait_for(lambda: self._build > int(poll[1]), _LONGEST_POLL)
        start("200 OK", [("Content-Type", "text/plain")])
        return [b"%d" % self._build]

    def _announce(self) -> None:
        self._build = max(self._build + 1, int(time.time() * 1000))
        self._changed.notify_all()

    def _serve(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if (page := self._early.get(_address_of(environ))) is None:
            return self._site(environ, start)
        start("200 OK", [("Content-Type", "text/html")])
        return [page]


def _address_of(environ: WSGIEnvironment) -> str:
    path: str = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")
    return f"{path}index.html" if path.endswith("/") else path


def _appending(addition: Callable[[], str], app: Callable[..., Iterable[bytes]]) -> WSGIApplication:
    """Return an application that puts the addition at the end of each of `app`'s pages."""

    def respond(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        started: list[Any] = []
        body = app(environ, lambda *arguments: started.extend(arguments))
        status, headers = started[0], dict(started[1])
        if headers.get("Content-Type", "").startswith("text/html") and (html := addition()):
            page = b"".join(body)
            before, end, after = page.rpartition(b"</body>")
            body = [before + html.encode() + end + after if end else page + html.encode()]
            headers["Content-Length"] = str(len(body[0]))
        start(status, list(headers.items()))
        return body

    return respond
