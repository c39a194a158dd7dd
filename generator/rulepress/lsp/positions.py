"""Converts between offsets in a file as Rulepress reads it and positions as an editor counts."""

import re
import unicodedata
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from ..diagnostics import SourceFile, Span
from ..editing.changes.splicing import raw_column

BOM = "\ufeff"

# Unlike `str.splitlines`, the protocol ends no line at a form feed or at U+2028.
_LINE_END = re.compile(r"\r\n?|\n")


class EditorText:
    """A file's text as an editor holds it: with its own line ends and accents, and maybe a BOM."""

    def __init__(self, name: str, text: str, codec: PositionCodec) -> None:
        self._name, self._text, self._codec = name, text, codec
        self._lines = _LINE_END.split(text.removeprefix(BOM))

    @cached_property
    def file(self) -> SourceFile:
        """Return the text as Rulepress reads it."""
        return SourceFile(self._name, unicodedata.normalize("NFC", "\n".join(self._lines)))

    def offset_at(self, position: types.Position) -> int:
        """Return the offset in `file`. A position beyond the end of a line stands for that end."""
        if position.line >= len(self._lines):
            return len(self.file.text)
        line, units = self._lines[position.line], position.character - self._indent(position.line)
        column = 0
        while column < len(line) and units > 0:
            units -= self._codec.client_num_units(line[column])
            column += 1
        before = unicodedata.normalize("NFC", line[:column])
        return self.file.line_starts[position.line] + len(before)

    def range_of(self, span: Span) -> types.Range:
        return types.Range(
            self._position(span), self._position(Span(span.file, span.end, span.end))
        )

    def edit(self, span: Span, new: str) -> types.TextEdit:
        """Return the edit that puts `new` at a place, with the line ends that the file has."""
        line_end = found[0] if (found := _LINE_END.search(self._text)) else "\n"
        return types.TextEdit(self.range_of(span), new.replace("\n", line_end))

    def _position(self, span: Span) -> types.Position:
        number = min(span.line, len(self._lines)) - 1
        line = self._lines[number]
        before = line[: raw_column(line, span.column - 1)]
        return types.Position(number, self._indent(number) + self._codec.client_num_units(before))

    def _indent(self, line: int) -> int:
        """Return how many units stand before a line's first character."""
        return self._codec.client_num_units(BOM) if not line and self._text[:1] == BOM else 0
