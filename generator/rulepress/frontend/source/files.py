"""The reading and decoding of a book's files, and of none outside `rules_src`."""

import codecs
import math
import os
import posixpath
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...diagnostics import Code, Refusal, Report, SourceFile, Span, did_you_mean
from ...util.memo import NO_MEMO, Memo, recorded
from .provider import FileProvider

MAX_FILE_BYTES = 20_000_000
MAX_OTHER_FILE_BYTES = 200_000_000

UNICODE = ("utf_8", "utf_16")
WESTERN = "cp1252"
CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f]")  # which some exporters leave in text

_COMMON = (
    *(f"windows-{number}" for number in range(1250, 1259)),
    *("gbk", "big5", "shift-jis", "euc-kr", "windows-874", "koi8-r", "macintosh", "utf-8"),
)
# Programs save in the wider code page under the narrower one's name, so browsers read it so too.
_WIDER = {"iso8859-1": WESTERN, "gb2312": "gbk", "shift_jis": "cp932", "euc_kr": "cp949"}
# Python has these, but they name no code page that is the same on every machine.
_NOT_FOR_FILES = ("mbcs", "oem", "idna", "punycode", "utf-7", "unicode-escape")
_SAVE_AGAIN = "save the file again, choosing UTF-8 as its encoding"
_NAME_IT = "or name its encoding: `encoding: windows-1251` in a table, `--encoding` on import"


@dataclass(frozen=True, eq=False)
class DecodedFile(SourceFile):
    """A file's text, with the encoding in which an edit must be written back."""

    encoding: str = "utf_8"


@dataclass(frozen=True)
class Sources:
    """A project's `rules_src` folder."""

    root: Path
    provider: FileProvider = field(default_factory=FileProvider, compare=False, repr=False)
    memo: Memo = field(default_factory=lambda: NO_MEMO, compare=False, repr=False)
    # Those that were listed in a folder inside this one, and are no links.
    plain_files: set[Path] = field(default_factory=set, compare=False, repr=False)
    _inside: dict[Path, bool] = field(default_factory=dict, compare=False, repr=False)

    subject_name = "files"

    def __reduce__(self) -> tuple[object, ...]:
        return Sources, (self.root,)  # a worker reads only releases, and the memo holds functions

    def name_of(self, path: Path) -> str:
        """Return the path as messages give it: from the project, with forward slashes."""
        name = "/".join(path.parts[len(self.root.parent.parts) :])  # `relative_to` is slow
        printable = name.encode(errors="surrogateescape").decode(errors="replace")
        return unicodedata.normalize("NFC", printable)

    def top_of(self, path: Path) -> Span:
        """Return the place for a message about a whole file."""
        return SourceFile(self.name_of(path)).top

    def confine(self, path: Path, used_at: Span | None = None) -> None:
        """Refuse a path that leads out of the folder."""
        if path in self.plain_files:
            return
        if not self._is_inside(path.parent if self._is_where_it_seems(path) else path):
            span = used_at or self.top_of(path)
            message = f"`{path.name}` lies outside {self.root.name}, where a book may not read"
            raise Refusal.of(Code.OUTSIDE_SOURCES, span, message, "copy the file into the book")

    def read_bytes(self, path: Path, is_source: bool = True) -> bytes:
        if is_source:
            return self._source_bytes(path)
        self.confine(path)
        return self._read(path, is_source)

    @recorded
    def _source_bytes(self, path: Path) -> bytes:
        self.confine(path)
        stamp = self.memo.is_on and self.provider.stamp(path)
        return self.memo.recall(("bytes", path), stamp, lambda: self._read(path, is_source=True))

    def _read(self, path: Path, is_source: bool) -> bytes:
        try:
            most = MAX_FILE_BYTES if is_source else MAX_OTHER_FILE_BYTES
            if self.provider.size(path) > most:
                kind = "source file" if is_source else "file"
                message = f"a {kind} may have at most {most:,} bytes"
                raise Refusal.of(Code.LIMIT, self.top_of(path), message, "split it into several")
            return self.provider.read(path)
        except OSError as error:
            raise self._unreadable(path, error) from None

    @recorded
    def is_file(self, path: Path) -> bool:
        return self.provider.is_file(path)

    @recorded
    def is_folder(self, path: Path) -> bool:
        return self.provider.is_folder(path)

    def list_folder(self, folder: Path) -> list[Path]:
        return [folder / name for name in in_listed_order(self.names_in(folder))]

    def names_in(self, folder: Path) -> dict[str, bool]:
        """Return each name in a folder, and whether it is surely a plain file."""
        try:
            return self.provider.names_in(folder)
        except OSError as error:
            raise self._unreadable(folder, error) from None

    def read_text(self, path: Path) -> SourceFile:
        """Return a page's or a YAML file's text, with `\\n` for every line end."""
        content = self.read_bytes(path)
        found = detect_encoding(content)
        return self._decoded(path, content, found if found in UNICODE else "utf-8", _SAVE_AGAIN)

    def read_foreign_text(self, path: Path, encoding: str | None, report: Report) -> SourceFile:
        """Return the text of a file that another program saved, such as a sheet.

        `encoding` names its code page, should it not be Unicode.
        """
        content, named = self.read_bytes(path), encoding and check_encoding(encoding)
        found = detect_encoding(content)
        if named and (found not in UNICODE or content.isascii()):
            hint = f"name the encoding that it was saved in, or {_SAVE_AGAIN}"
            return self._decoded(path, content, named, hint)
        guess = found or WESTERN
        file = DecodedFile(self.name_of(path), _normalized(content.decode(guess, "replace")), guess)
        if "\0" in file.text.strip("\0"):
            message = "this file looks like UTF-16, but lacks the mark that would say so"
            hint = "or name its encoding: `encoding: utf-16-le` in a table, `--encoding` on import"
            report.warning(Code.GUESSED_ENCODING, file.top, message, _SAVE_AGAIN, hint)
        elif guess == WESTERN:
            word = re.search(r"[A-Za-z]{0,20}[^\0-\x7f]\w{0,20}", file.text)
            assert word
            message = "this file is not UTF-8, so its encoding was guessed to be Windows-1252"
            hint = f"if `{word[0]}` is right, that is `windows-1252`"
            place = Span(file, *word.span())
            report.warning(Code.GUESSED_ENCODING, place, message, _SAVE_AGAIN, _NAME_IT, hint)
        return file

    def _decoded(self, path: Path, content: bytes, encoding: str, *hints: str) -> SourceFile:
        name = self.name_of(path)
        try:
            return DecodedFile(name, _normalized(content.decode(encoding)), encoding)
        except UnicodeDecodeError as error:
            shown = SourceFile(name, _normalized(content.decode(encoding, "replace")))
            at = len(_normalized(content[: error.start].decode(encoding, "replace")))
            message = f"this is not {encoding.upper().replace('_', '-')} text"
            place = Span(shown, at, at + 1)
            raise Refusal.of(Code.UNREADABLE_FILE, place, message, *hints) from None

    def _is_where_it_seems(self, path: Path) -> bool:
        with suppress(OSError):
            return path.name != ".." and path != self.root and not path.is_symlink()
        return False

    def _is_inside(self, path: Path) -> bool:
        if path not in self._inside:
            # Unlike `Path.resolve`, this does not raise on a link that leads to itself.
            self._inside[path] = Path(os.path.realpath(path)).is_relative_to(self.root.resolve())
        return self._inside[path]

    def _unreadable(self, path: Path, error: OSError) -> Refusal:
        place, message = self.top_of(path), f"cannot read this: {error.strerror}"
        return Refusal.of(Code.UNREADABLE_FILE, place, message, "check its permissions")


def in_listed_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (name.casefold(), name))


def is_file(path: Path) -> bool:
    """Return whether there is such a file, even for a name that no file could have."""
    try:
        return path.is_file()
    except OSError:
        return False


def check_encoding(name: str, place: Span | None = None) -> str:
    """Return Python's name for the encoding called `name`, or refuse at `place`."""
    with suppress(LookupError, ValueError):
        found = codecs.lookup(name.strip().lower().replace("windows-", "cp")).name
        if not found.endswith(_NOT_FOR_FILES) and "a".encode(found):
            return _WIDER.get(found, found)
    hint = did_you_mean(name, _COMMON, "common ones are {}")
    raise Refusal.of(Code.BAD_VALUE, place, f"no encoding is called `{name}`", hint)


def detect_encoding(content: bytes) -> str | None:
    """Return the first of UTF-8, UTF-16 and Windows-1252 in which all of `content` is text."""
    with suppress(UnicodeDecodeError):
        content.decode()
        return "utf_8"
    from charset_normalizer import from_bytes  # slow to import, and few files need it

    candidates = [*UNICODE, WESTERN]
    # Its opinion of the wording is not asked, as it takes `£5;€3` for noise.
    matches = from_bytes(
        content,
        cp_isolation=candidates,
        steps=1,
        chunk_size=8,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return min((match.encoding for match in matches), key=candidates.index, default=None)


def _normalized(text: str) -> str:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", lines)


def book_of(name: str) -> str:
    """Return the id of the book that holds a file: `knave` for `rules_src/knave/a/b.md`."""
    return name.split("/")[1]


def path_in_book(name: str) -> str:
    """Return a file's path from its book's folder: `a/b.md` for `rules_src/knave/a/b.md`."""
    return name.split("/", 2)[-1]


def folder_of(span: Span) -> str:
    """Return the folder that holds a place, counted from its book's."""
    return posixpath.dirname(path_in_book(span.file.name))
