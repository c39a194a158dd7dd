"""Serves a live preview of a project."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.livereload import LiveReloadServer

from ..diagnostics import Code, Refusal
from ..site.preview import Preview
from ..site.settings import TEMPLATES
from .building import build
from .driver import Project
from .order import Order
from .run import Run

HOST = "127.0.0.1"

_SECONDS_BETWEEN_LOOKS = 0.25  # at the sources


class _Server(LiveReloadServer):
    def _build_loop(self) -> None:
        """Builds only once it holds its port and is watching, so that no edit is missed."""
        with self._epoch_cond:  # requests wait for this
            self.builder()
        super()._build_loop()  # type: ignore[no-untyped-call]


def refresh(project: Project, preview: Preview, url: str, book: str | None = None) -> Run:
    """Builds the project afresh into the preview. A fault is shown, and stops nothing."""
    run = Run()
    with run.catching_everything():
        order = Order(book, preview.folder, preview_url=url, cache=preview.cache)
        build(Project(project.root, run, project.settings_file), order)
    preview.show(run.report)
    return run


def watch(project: Project, server: LiveReloadServer) -> None:
    for path in (project.sources.root, project.root / TEMPLATES, project.settings_file):
        if path.exists():
            server.watch(str(path))
    if not project.settings_file.exists():
        server.watch(str(project.settings_file.parent), recursive=False)


def serve(project: Project, book: str | None, port: int, tell: Callable[[Run, str], None]) -> None:
    """Runs until it is interrupted. `tell` hears of each build, with the preview's address."""
    project.chosen(book)
    path = "/"
    with project.run.report.catching():
        path = urlsplit(project.settings.site_url).path or "/"
    with TemporaryDirectory(prefix="rulepress-") as folder:
        preview = Preview(Path(folder, "site"))

        def rebuild() -> None:
            tell(refresh(project, preview, server.url, book), server.url)

        server = _Server(rebuild, HOST, port, str(preview.folder), path, _SECONDS_BETWEEN_LOOKS)
        preview.attach(server)
        watch(project, server)
        try:
            server.serve()  # type: ignore[no-untyped-call]
        except OSError as error:
            message = f"cannot serve on port {port}: {error.strerror}"
            hint = "choose another with `--port`"
            raise Refusal.of(Code.CANNOT_SERVE, None, message, hint) from None
        finally:
            server.shutdown()
