"""Serves a live preview of a project."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.livereload import LiveReloadServer

from ..diagnostics import Code, Refusal
from ..site.preview import Preview
from ..site.settings import TEMPLATES
from ..util.cache import state_of
from ..util.files import TEMPORARY, writing
from .build_options import BuildOptions
from .building import build
from .driver import Project
from .folder import ProjectFolder
from .run import Run

HOST = "127.0.0.1"

_SECONDS_BETWEEN_LOOKS = 0.1
_SHARE_OF_TIME_LOOKING = 0.05  # at most, however many files there are


class _Server(LiveReloadServer):
    """It looks for edits itself: MkDocs' watcher is slower, and misses a file that is new."""

    def watch(self, path: str, func: None = None, *, recursive: bool = True) -> None:
        self._watched_paths[path] = 1

    def _build_loop(self) -> None:
        built, paths = None, list(map(Path, self._watched_paths))
        while True:
            start = time.monotonic()
            state = state_of(paths)
            if state == built:
                looking = time.monotonic() - start
                time.sleep(max(_SECONDS_BETWEEN_LOOKS, looking / _SHARE_OF_TIME_LOOKING))
            elif state == state_of(paths):  # else an editor is still saving
                built = state
                with self._epoch_cond:  # requests wait for this, and open pages reload after it
                    self.builder()
                    self._visible_epoch = self._wanted_epoch = self._wanted_epoch + 1
                    self._epoch_cond.notify_all()


def refresh(project: ProjectFolder, preview: Preview, url: str, book: str | None = None) -> Run:
    """Builds the project afresh into the preview. A fault is shown, and stops nothing."""
    run = Run()
    with run.catching_everything():
        options = BuildOptions(book, preview.folder, preview_url=url, cache=preview.cache)
        build(ProjectFolder(project.root, run, project.settings_file), options)
    preview.show(run.report)
    return run


def watched(project: ProjectFolder) -> list[Path]:
    return [project.sources.root, project.root / TEMPLATES, project.settings_file]


def serve(project: Project, book: str | None, port: int, tell: Callable[[Run, str], None]) -> None:
    """Runs until it is interrupted. `tell` hears of each build, with the preview's address."""
    project.chosen(book)
    path = "/"
    with project.run.report.catching():
        path = urlsplit(project.settings.site_url).path or "/"
    with writing(TEMPORARY), TemporaryDirectory(prefix="rulepress-") as folder:
        preview = Preview(Path(folder, "site"))

        def rebuild() -> None:
            tell(refresh(project, preview, server.url, book), server.url)

        server = _Server(rebuild, HOST, port, str(preview.folder), path)
        preview.attach(server)
        for each in watched(project):
            server.watch(str(each))
        try:
            server.serve()  # type: ignore[no-untyped-call]
        except OSError as error:
            message = f"cannot serve on port {port}: {error.strerror}"
            hint = "choose another with `--port`"
            raise Refusal.of(Code.CANNOT_SERVE, None, message, hint) from None
        finally:
            server.shutdown()
