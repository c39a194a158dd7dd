"""Keeps up with an editor's files, and gives all work on the books to one thread, in order."""

import asyncio
import logging
import os
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ..diagnostics import Refusal
from ..frontend.source.files import Sources
from ..project.analysis import is_source
from ..project.folder import SOURCES
from .diagnostics import FaultPublisher, reason_for
from .folders import project_holding, projects_around, watch
from .projects import OpenProject
from .request import Request

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Declined(JsonRpcException):
    """A request that is not answered, for a reason that is no fault of the server."""


@dataclass(frozen=True)
class _Served:
    project: OpenProject
    publisher: FaultPublisher
    stop_watching: threading.Event


class Server(LanguageServer):
    """The event loop only queues work, so that it hears of each keystroke during a check."""

    def __init__(self) -> None:
        # pygls would apply a partial change to the wrong line after a form feed or a U+2028.
        super().__init__(
            "rulepress", metadata.version("rulepress"), types.TextDocumentSyncKind.Full
        )
        self._worker = ThreadPoolExecutor(1)
        self._changes = 0  # how many the event loop has heard of
        self._edits: Counter[str] = Counter()  # of each file, by its address
        self._served: dict[str, _Served] = {}  # by real path; only the worker touches it
        self._wanted: set[str] = set()  # those in the editor's folders
        self.was_shut_down = False
        self.feature(types.SHUTDOWN)(lambda _: setattr(self, "was_shut_down", True))
        for method in (types.INITIALIZED, types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS):
            self.feature(method)(partial(Server._folders_changed, self))
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE):
            self.feature(method)(partial(Server._edited, self))
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(partial(Server._closed, self))
        for method in (types.TEXT_DOCUMENT_DID_SAVE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES):
            self.feature(method)(lambda _: self._change(self._outdate_all))

    def answer(
        self,
        method: str,
        handler: Callable[[Request, Any], object],
        options: object = None,
        *,
        may_lag: bool = False,
    ) -> None:
        """Have the worker answer a request about a file.

        If the file has been edited again by then, the request is refused, so that it costs no
        check. One that `may_lag` is answered from the last check instead.
        """

        async def queue(params: Any) -> object:
            uri = params.text_document.uri
            edits = self._edits[uri]

            def work() -> object:
                is_outdated = edits != self._edits[uri]
                if is_outdated and not may_lag:
                    raise Declined("the file has changed", types.LSPErrorCodes.ContentModified)
                if not (found := self.source_at(uri)):
                    return None
                request = Request.about(*found, self.client_capabilities, may_be_stale=is_outdated)
                return request and handler(request, params)

            return await self.in_worker(work)

        self.feature(method, options)(queue)

    async def in_worker(self, work: Callable[[], T]) -> T:
        """Return what `work` gives once all earlier changes are made."""
        try:
            return await asyncio.wrap_future(self._worker.submit(work))
        except Refusal as refusal:
            raise Declined(reason_for(refusal), types.LSPErrorCodes.RequestFailed) from None

    def warn(self, words: str) -> None:
        params = types.ShowMessageParams(types.MessageType.Warning, words)
        self._loop.call_soon_threadsafe(self.window_show_message, params)

    @property
    def projects(self) -> list[OpenProject]:
        return [each.project for each in self._served.values()]

    def _folders_changed(self, _: object) -> None:
        uris = [each.uri for each in self.workspace.folders.values()] or [self.workspace.root_uri]
        self._change(partial(self._serve_folders, list(filter(None, map(path_at, uris)))))

    def _edited(
        self, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
    ) -> None:
        uri, version = params.text_document.uri, params.text_document.version
        text = self.workspace.get_text_document(uri).source
        self._edits[uri] += 1

        def edit() -> None:
            if found := self.source_at(uri):
                found[0].edit(found[1], uri, version, text)

        self._change(edit)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        def close() -> None:
            if found := self.source_at(params.text_document.uri):
                found[0].close(found[1])
                self._drop_unwanted()

        self._change(close)

    def _change(self, apply: Callable[[], None]) -> None:
        """Queue a change, and a check that is skipped if another change has followed by then."""
        self._loop = asyncio.get_running_loop()
        self._changes += 1
        for work in (apply, partial(self._publish, self._changes)):
            self._worker.submit(_logging_failure, work)

    def source_at(self, uri: str) -> tuple[OpenProject, str] | None:
        """Return the project of a source file, and the file's name in it."""
        path = path_at(uri)
        if not path or not (root := project_holding(path)):
            return None
        name = Sources(root / SOURCES).name_of(path)
        return (self._serve(root), name) if is_source(name) else None

    def _serve(self, root: Path) -> OpenProject:
        if (real := os.path.realpath(root)) not in self._served:
            project = OpenProject(root, self.workspace.position_codec)
            outdate = partial(setattr, project, "is_stale", True)
            changed = partial(self._loop.call_soon_threadsafe, self._change, outdate)
            stop_watching = watch(Path(real), changed)
            self._served[real] = _Served(project, FaultPublisher(project), stop_watching)
        return self._served[real].project

    def _serve_folders(self, folders: list[Path]) -> None:
        roots = [root for folder in folders for root in projects_around(folder)]
        self._wanted = {os.path.realpath(self._serve(root).root) for root in roots}
        self._drop_unwanted()

    def _drop_unwanted(self) -> None:
        for real, served in list(self._served.items()):
            if real not in self._wanted and not served.project.buffers:
                served.stop_watching.set()
                self._send(self._served.pop(real).publisher.withdrawal())

    def _outdate_all(self) -> None:
        for project in self.projects:
            project.is_stale = True

    def _publish(self, changes: int) -> None:
        for served in self._served.values():
            if changes == self._changes:
                served.project.analysis()
            if changes == self._changes:  # or else its places are out of date already
                self._send(served.publisher.news())

    def _send(self, messages: list[types.PublishDiagnosticsParams]) -> None:
        for message in messages:
            self._loop.call_soon_threadsafe(self.text_document_publish_diagnostics, message)


def path_at(uri: str | None) -> Path | None:
    path = to_fs_path(uri) if uri else None
    return Path(os.path.normpath(path)) if path else None


def _logging_failure(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        logger.exception("Rulepress itself failed; please report this")
