"""A project that an editor has open: its buffers, its latest check, and where its files are."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from ..diagnostics import SourceFile, Span
from ..editing.changes import path_of
from ..frontend.source.files import DecodedFile, Sources, detect_encoding
from ..project.analysis import Analysis
from ..project.folder import SOURCES
from ..project.workspace import Workspace
from .positions import BOM, EditorText


@dataclass(frozen=True)
class Buffer:
    uri: str  # as the editor spells it
    version: int
    text: EditorText


class OpenProject:
    """An open project. It names files as diagnostics do, such as `rules_src/knave/gear.yaml`."""

    def __init__(self, root: Path, codec: PositionCodec) -> None:
        self.root, self.workspace, self.sources = root, Workspace(root), Sources(root / SOURCES)
        self.buffers: dict[str, Buffer] = {}
        self.is_stale = True
        self._codec = codec
        self._analysis: Analysis | None = None
        self._is_spent = False  # the analysis cannot be used, not even as a stale one
        self._closed: dict[SourceFile, EditorText] = {}

    def edit(self, name: str, uri: str, version: int, text: str) -> None:
        path = path_of(self.sources, name)
        self.buffers[name] = Buffer(uri, version, EditorText(name, text, self._codec))
        self.workspace.edit(path, _content(path, text.removeprefix(BOM)))
        self.is_stale = True

    def close(self, name: str) -> None:
        self.buffers.pop(name, None)
        self.workspace.revert(path_of(self.sources, name))
        self.is_stale = True

    def analysis(self, *, may_be_stale: bool = False) -> Analysis:
        """Return the checked project. After a change it is checked again, unless `may_be_stale`."""
        if not self._analysis or self._is_spent or (self.is_stale and not may_be_stale):
            self.is_stale, self._is_spent, self._closed = False, False, {}
            self._analysis = Analysis(self.workspace, self._analysis)
        return self._analysis

    def forget_analysis(self) -> None:
        """Discard the last check, as is needed once the workspace has tried out a rename."""
        self._is_spent = True

    def uri_of(self, name: str) -> str:
        if name in self.buffers:
            return self.buffers[name].uri
        return from_fs_path(str(path_of(self.sources, name))) or ""

    def text_of(self, file: SourceFile) -> EditorText:
        """Return a file's text as the editor has it, or would have it once it is opened."""
        if file.name in self.buffers:
            return self.buffers[file.name].text
        if file not in self._closed:
            text = file.text
            if isinstance(file, DecodedFile):
                with suppress(OSError, ValueError):
                    text = path_of(self.sources, file.name).read_bytes().decode(file.encoding)
            self._closed[file] = EditorText(file.name, text.removeprefix(BOM), self._codec)
        return self._closed[file]

    def location_of(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(span.file.name), self.text_of(span.file).range_of(span))


def _content(path: Path, text: str) -> bytes:
    """Return a buffer's bytes. An unchanged one gives its file's, so that a bad encoding shows."""
    with suppress(OSError, ValueError):
        saved = path.read_bytes()
        if saved.decode(detect_encoding(saved) or "utf-8").removeprefix(BOM) == text:
            return saved
    return (BOM + text).encode(errors="replace")  # the mark overrules a table's `encoding`
