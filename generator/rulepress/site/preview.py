"""A live preview: it shows the last site that built, with the current faults laid over it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.livereload import LiveReloadServer

from ..diagnostics import Diagnostic, Report, Severity
from ..util.cache import Cache
from ..util.files import write_files
from .publish import MARKER
from .theme import Theme


class Preview:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scratch = TemporaryDirectory(prefix="rulepress-")
        self.cache = Cache(Path(self._scratch.name))
        self._errors: list[Diagnostic] = []
        self._theme = Theme(None)  # the project's own templates may be what is broken

    def show(self, report: Report) -> None:
        """Takes the report of the latest build."""
        self._errors = [each for each in report if each.severity is Severity.ERROR]
        if not (self.folder / "index.html").exists():
            page = self._theme.render("book/unbuilt.html")
            write_files(self.folder, {"index.html": page, "404.html": page, MARKER: "{}"})

    def attach(self, server: LiveReloadServer) -> None:
        serve_request: Callable[..., Iterable[bytes]] = server.serve_request

        def with_overlay(
            environ: dict[str, Any], start_response: Callable[..., Any]
        ) -> Iterable[bytes]:
            started: list[Any] = []
            body = serve_request(environ, lambda *arguments: started.extend(arguments))
            status, headers = started[0], dict(started[1])
            if self._errors and headers.get("Content-Type", "").startswith("text/html"):
                overlay = self._theme.render("book/overlay.html", errors=self._errors)
                body = [b"".join(body).replace(b"</body>", overlay.encode() + b"</body>")]
                headers.pop("Content-Length", None)
            start_response(status, list(headers.items()))
            return body

        server.set_app(with_overlay)
        server.error_handler = self._error_page

    def _error_page(self, status: int) -> bytes | None:
        page = self.folder / f"{status}.html"
        return page.read_bytes() if page.is_file() else None
