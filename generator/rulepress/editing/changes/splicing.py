"""Changes stretches of a file, and keeps every other byte: its BOM, line ends and accents."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable

from ...diagnostics import Code, Refusal, SourceFile, Span
from ...diagnostics.places import Edit
from ...frontend.source.files import DecodedFile

_BOM = "\ufeff"


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Return the edits by their places. Insertions at one place keep the order that they have."""
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


def applied(text: str, edits: Iterable[Edit]) -> str:
    return Edit.applied(text, in_order(edits))


def spliced(content: bytes, file: SourceFile, edits: Iterable[Edit]) -> bytes:
    """Return a file's bytes after edits that count in `file.text`, which was tidied on reading."""
    encoding = _exact_encoding(file, content)
    whole = content.decode(encoding, errors="replace")
    raw = whole.removeprefix(_BOM)
    lines = re.split(r"\r\n?|\n", raw)
    if _composed("\n".join(lines)) != file.text:
        message = "this file was changed after it was read, so it is left alone"
        raise Refusal.of(Code.CANNOT_WRITE, file.top, message, "run the command again")
    starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", raw))]

    def in_raw(offset: int) -> int:
        place = Span(file, offset, offset)
        return starts[place.line - 1] + raw_column(lines[place.line - 1], place.column - 1)

    line_end = raw[len(lines[0]) : starts[1]] if lines[1:] else "\n"
    in_place = (Edit(in_raw(at), in_raw(to), new.replace("\n", line_end)) for at, to, new in edits)
    changed = applied(raw, in_place)
    try:
        return (_BOM * whole.startswith(_BOM) + changed).encode(encoding)
    except UnicodeEncodeError as error:
        message = f"this file's encoding has no `{error.object[error.start]}`, which it needs"
        hint = "save the file again, choosing UTF-8 as its encoding"
        raise Refusal.of(Code.CANNOT_WRITE, file.top, message, hint) from None


def _exact_encoding(file: SourceFile, content: bytes) -> str:
    """Return the encoding that `file` was read in, with the byte order that UTF-16 leaves open."""
    assert isinstance(file, DecodedFile)
    if file.encoding != "utf_16":
        return file.encoding
    return "utf-16-be" if content.startswith(_BOM.encode("utf-16-be")) else "utf-16-le"


def raw_column(line: str, column: int) -> int:
    """Convert a column that counts composed accents into one that counts in the saved line."""
    if unicodedata.is_normalized("NFC", line):
        return column
    return bisect_right(range(len(line) + 1), column, key=lambda at: len(_composed(line[:at]))) - 1


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
