"""Reads a book's files, and none outside `rules_src`."""

import codecs
import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..diagnostics import Code, Refusal, SourceFile, Span

MAX_FILE_BYTES = 20_000_000
MAX_OTHER_FILE_BYTES = 200_000_000


@dataclass(frozen=True)
class Sources:
    """A project's `rules_src` folder."""

    root: Path
    _held: dict[Path, bool] = field(default_factory=dict, compare=False, repr=False)

    def name_of(self, path: Path) -> str:
        """The path as messages give it: from the project, with forward slashes."""
        name = path.relative_to(self.root.parent).as_posix()
        return unicodedata.normalize(
            "NFC", name.encode(errors="surrogateescape").decode(errors="replace")
        )

    def confine(self, path: Path, used_at: Span | None = None) -> None:
        if not self._holds(path.parent if self._is_where_it_seems(path) else path):
            span = used_at or SourceFile(self.name_of(path)).top
            message = f"`{path.name}` lies outside {self.root.name}, where a book may not read"
            raise Refusal.of(Code.OUTSIDE_SOURCES, span, message, "copy the file into the book")

    def read_bytes(self, path: Path, is_source: bool = True) -> bytes:
        self.confine(path)
        try:
            most = MAX_FILE_BYTES if is_source else MAX_OTHER_FILE_BYTES
            if path.stat().st_size > most:
                message = f"a {'source ' * is_source}file may have at most {most:,} bytes"
                place = SourceFile(self.name_of(path)).top
                raise Refusal.of(Code.LIMIT, place, message, "split it into several")
            return path.read_bytes()
        except OSError as error:
            raise self._unreadable(path, error) from None

    def list_folder(self, folder: Path) -> list[Path]:
        try:
            return sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
        except OSError as error:
            raise self._unreadable(folder, error) from None

    def read_text(self, path: Path, fallback: str | None = None) -> SourceFile:
        """The text, with `\\n` for every line end. `fallback` is tried after UTF-8."""
        content, name = self.read_bytes(path), self.name_of(path)
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
        except UnicodeDecodeError as error:
            if not fallback:
                shown = SourceFile(name, _tidy(content.decode(errors="replace")))
                at = len(_tidy(content[: error.start].decode(errors="replace")))
                hint = "save the file again, choosing UTF-8 as its encoding"
                raise Refusal.of(
                    Code.UNREADABLE_FILE, Span(shown, at, at + 1), "this is not UTF-8 text", hint
                ) from None
            text = content.decode(fallback, errors="replace")
        return SourceFile(name, _tidy(text))

    def _is_where_it_seems(self, path: Path) -> bool:
        with suppress(OSError):
            return path.name != ".." and path != self.root and not path.is_symlink()
        return False

    def _holds(self, path: Path) -> bool:
        if path not in self._held:
            # Unlike `Path.resolve`, this does not raise on a link that leads to itself.
            self._held[path] = Path(os.path.realpath(path)).is_relative_to(self.root.resolve())
        return self._held[path]

    def _unreadable(self, path: Path, error: OSError) -> Refusal:
        place, message = SourceFile(self.name_of(path)).top, f"cannot read this: {error.strerror}"
        return Refusal.of(Code.UNREADABLE_FILE, place, message, "check its permissions")


def is_file(path: Path) -> bool:
    """False too for a name that no file could have."""
    try:
        return path.is_file()
    except OSError:
        return False


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
