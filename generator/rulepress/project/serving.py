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
from ..site.settings import TEMPLATES
from ..util.cache import state_of
from ..util.files import TEMPORARY, writing
from .build_options import BuildOptions
from .building import build
from .driver import Project
from .folder import ProjectFolder
from .run import Run

HOST = "127.0.0.1"


def refresh(project: ProjectFolder, preview: Preview, url: str, book: str | None = None) -> Run:
    """Build the project into the preview, and return the run. A fault is shown, not raised."""
    run = Run()
    with run.catching_everything():
        options = BuildOptions(book, preview.folder, preview_url=url, cache=preview.cache)
        build(ProjectFolder(project.root, run, project.settings_file), options)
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
            server.set_app(reloader := LiveReload(server.get_app()))
            Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
            try:
                for _ in _edits(watched(project)):
                    with reloader.building():
                        tell(refresh(project, preview, server.url, book), server.url)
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
