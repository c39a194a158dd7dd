"""Where a cursor stands in a file, which may be half typed and need not parse."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from ...diagnostics import SourceFile, Span, Text
from ...diagnostics.places import Edit
from ..changes.values import CELL_QUOTE, escaped, is_plain_cell, yaml_text

KeyPath: TypeAlias = tuple[str | int, ...]

_ESCAPES = {"'": r"'(?=')", '"': r'\\(?=["\\])', CELL_QUOTE: r'"(?=")'}


@dataclass(frozen=True)
class Cursor:
    """A place in a YAML key or value, in a sheet's cell, or in a paragraph of Markdown."""

    text: Text  # all of that, without its quotes and escapes
    at: int  # counted in `text`
    path: KeyPath | None = None  # the keys and list places that lead to it; None outside YAML
    quote: str = ""  # that `text` stands in, which is `CELL_QUOTE` in a sheet
    may_be_key: bool = False
    is_key: bool = False  # its colon is typed already
    delimiter: str = ""  # of a sheet; empty in any other file
    column: int = 0  # of that sheet, counted from 0
    rows_above: tuple[list[str], ...] = ()  # the first few, among which its headings are

    @property
    def file(self) -> SourceFile:
        return self.text.span.file

    @property
    def is_in_markdown(self) -> bool:
        """Return whether the file is Markdown, whose front matter is YAML all the same."""
        return self.file.name.lower().endswith(".md")

    @property
    def offset(self) -> int:
        return self._in_file(self.at)

    @property
    def keys(self) -> tuple[str, ...]:
        """Return the path without its places in lists."""
        return tuple(step for step in self.path or () if isinstance(step, str))

    def place(self, start: int, end: int) -> Span:
        """Return where a stretch of the text stands in the file, with its escapes."""
        return Span(self.file, self._in_file(start), self._in_file(end))

    def _in_file(self, at: int) -> int:
        return self.text.locate(at - 1, at).end if at else self.text.span.start

    def escaped(self, words: str) -> str:
        """Return the words as they must be typed inside the text."""
        return escaped(words, self.quote)

    def as_value(self, words: str) -> str:
        """Return the words as they must be typed in place of the whole text."""
        if self.quote or words.isalpha():
            return self.escaped(words)
        if not self.delimiter:
            return yaml_text(words)
        return words if is_plain_cell(words, self.delimiter) else f'"{escaped(words, CELL_QUOTE)}"'


def unescaped(span: Span, offset: int, quote: str = "") -> tuple[Text, int]:
    """Return what a place inside these quotes says, and where an offset of the file is in that."""
    typed = Text(span.text, span)
    escapes = re.finditer(f"(?s){_ESCAPES[quote]}.", typed) if quote else ()
    edits = [Edit(each.start(), each.start() + 1, "") for each in escapes]
    at = offset - span.start
    return typed.edited(edits), at - sum(edit.start < at for edit in edits)
