"""Serves a live preview of a project."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from socketserver import BaseServer
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

import watchfiles
from mkdocs.livereload import LiveReloadServer

from ..diagnostics import Code, Refusal
from ..site.preview import LiveReload, Preview
from ..site.session import Session
from ..site.settings import TEMPLATES
from ..util.cache import state_of
from ..util.files import TEMPORARY, writing
from .build_options import BuildOptions
from .building import build
from .driver import Project
from .folder import ProjectFolder
from .run import Run
from .workspace import Workspace

HOST = "127.0.0.1"
_QUIET = 20  # milliseconds without a change, after which a file is taken to be saved


class Previewer:
    """Builds a project into a preview again and again, each time from what it did the last time."""

    def __init__(self, project: ProjectFolder, preview: Preview, book: str | None = None) -> None:
        self.preview, self.session = preview, Session()
        self._project, self._book = project, book
        self._workspace = Workspace(project.root, project.settings_file, preview.cache)

    def refresh(self, url: str) -> Run:
        """Build the project for this address, and return the run. A fault is shown, not raised."""
        run, project, preview = Run(), self._project, self.preview
        options = BuildOptions(
            self._book,
            preview.folder,
            preview_url=url,
            cache=preview.cache,
            session=self.session,
            workspace=self._workspace,
        )
        with run.catching_everything():
            build(ProjectFolder(project.root, run, project.settings_file), options)
            self.session.fingerprints.forget_unused()
        preview.show(run.report)
        return run


def watched(project: ProjectFolder) -> list[Path]:
    hooks: list[Path] = []
    with suppress(Refusal):
        settings = ProjectFolder(project.root, Run(), project.settings_file).settings
        hooks = [settings.folder / name for name in settings.hooks]
    return [project.sources.root, project.root / TEMPLATES, project.settings_file, *hooks]


def serve(project: Project, book: str | None, port: int, tell: Callable[[Run, str], None]) -> None:
    """Serve until interrupted. `tell` hears of each build, with the preview's address."""
    project.chosen(book)
    path = "/"
    with project.run.report.catching():
        path = urlsplit(project.settings.site_url).path or "/"
    with writing(TEMPORARY), TemporaryDirectory(prefix="rulepress-") as folder:
        preview = Preview(Path(folder, "site"))
        # It only serves the files: its own watcher is slow, and misses a file that is new.
        with LiveReloadServer(lambda: None, HOST, port, str(preview.folder), path) as server:
            try:
                server.server_bind()
                server.server_activate()
            except OSError as error:
                message = f"cannot serve on port {port}: {error.strerror}"
                hint = "choose another with `--port`"
                raise Refusal.of(Code.CANNOT_SERVE, None, message, hint) from None
            preview.attach(server)
            server.set_app(reloader := LiveReload(server.get_app(), path))
            previewer = Previewer(project, preview, book)
            Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
            try:
                for _ in _edits(watched(project)):
                    # Until a build has ended well, its pages would show the last one's errors.
                    previewer.session.show_pages = (
                        None if preview.has_errors else reloader.show_early
                    )
                    with reloader.building():
                        tell(run := previewer.refresh(server.url), server.url)
                        if not run.is_ok:
                            reloader.take_back()
            finally:
                BaseServer.shutdown(server)  # MkDocs' own would stop only its own thread


def _edits(paths: list[Path]) -> Iterator[None]:
    """Yield at the start, and then whenever a file at or under these paths has changed."""
    built = None
    while True:
        # Only what exists can be watched, so the watch starts again if a path comes or goes.
        found, is_new = _identities(paths), True
        for changes in _watch(list(found)):
            if (changes or is_new) and (state := state_of(paths)) != built:
                built = state
                yield
            is_new = False
            if _identities(paths) != found:
                break


def _watch(paths: list[Path]) -> Iterator[object]:
    """Yield each batch of changes, and an empty one for every quiet tenth of a second."""
    try:
        yield from watchfiles.watch(
            *paths,
            watch_filter=None,
            step=_QUIET,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
    except OSError as error:
        if all(map(Path.exists, paths)):
            hint = "set WATCHFILES_FORCE_POLLING=1 in the environment, and serve again"
            raise Refusal.of(Code.CANNOT_SERVE, None, f"cannot watch: {error}", hint) from None


def _identities(paths: list[Path]) -> dict[Path, tuple[int, int]]:
    """Return, for each path that exists, what changes when another file takes its place."""
    found = {}
    for path in paths:
        with suppress(OSError):
            found[path] = path.stat().st_ino, path.stat().st_ctime_ns
    return found
