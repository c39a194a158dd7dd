"""Changes stretches of a file, and keeps every other byte: its BOM, line ends and accents."""

import codecs
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...diagnostics import Code, Refusal, SourceFile, Span
from ...files import replace_file, writing

_MARKED_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    new: str


def applied(text: str, edits: Iterable[Edit]) -> str:
    pieces, at = [], 0
    for edit in sorted(edits, key=lambda each: (each.start, each.end)):
        pieces += [text[at : edit.start], edit.new]
        at = edit.end
    return "".join([*pieces, text[at:]])


def splice_file(path: Path, file: SourceFile, edits: list[Edit]) -> None:
    """The edits count in `file.text`, whose line ends and accents were tidied when it was read."""
    with writing(path):
        content = path.read_bytes()
    mark, encoding = _encoding_of(content)
    raw = content[len(mark) :].decode(encoding, errors="surrogateescape")
    lines = re.split(r"\r\n?|\n", raw)
    if _composed(re.sub("[\udc80-\udcff]", "\ufffd", "\n".join(lines))) != file.text:
        message = "this file was changed after it was read, so it is left alone"
        raise Refusal.of(Code.CANNOT_WRITE, file.top, message, "run the command again")
    starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", raw))]

    def in_raw(offset: int) -> int:
        place = Span(file, offset, offset)
        return starts[place.line - 1] + _raw_column(lines[place.line - 1], place.column - 1)

    changed = applied(raw, (Edit(in_raw(each.start), in_raw(each.end), each.new) for each in edits))
    try:
        replace_file(path, mark + changed.encode(encoding, errors="surrogateescape"))
    except UnicodeEncodeError as error:
        message = f"this file's encoding has no `{changed[error.start]}`, which a link needs"
        hint = "save the file again, choosing UTF-8 as its encoding"
        raise Refusal.of(Code.CANNOT_WRITE, file.top, message, hint) from None


def _encoding_of(content: bytes) -> tuple[bytes, str]:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if content.startswith(mark):
            return mark, encoding
    try:
        content.decode()
    except UnicodeDecodeError:
        return b"", "cp1252"  # as a spreadsheet may be
    return b"", "utf-8"


def _raw_column(line: str, column: int) -> int:
    if unicodedata.is_normalized("NFC", line):
        return column
    return bisect_right(range(len(line) + 1), column, key=lambda at: len(_composed(line[:at]))) - 1


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
