"""Places in files, and text that remembers its place."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A file's text. `name` is relative to the project, with forward slashes."""

    name: str
    text: str = ""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_index(self, offset: int) -> int:
        """Return the number of the line that holds `offset`, counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def line(self, index: int) -> Span:
        """Return a line without its end, counted from 0. Past the last line, return that one."""
        start = self.line_starts[min(index, len(self.line_starts) - 1)]
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)

    def line_at(self, offset: int) -> Span:
        """Return the whole line that holds `offset`, without its end."""
        return self.line(self.line_index(offset))

    @property
    def top(self) -> Span:
        """Return the place of a fault that concerns the whole file."""
        return self.line_at(0)


# Never changed, but not frozen either: that would take three times as long to make each of them.
@dataclass(slots=True, unsafe_hash=True)
class Span:
    file: SourceFile
    start: int
    end: int

    def __reduce__(self) -> tuple[object, ...]:
        return Span, (self.file, self.start, self.end)

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    def to(self, other: Span) -> Span:
        return Span(self.file, self.start, other.end)

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}"


class Edit(NamedTuple):
    """A stretch of a text, and what is to stand in its place."""

    start: int
    end: int
    new: str

    @staticmethod
    def applied(text: str, edits: Sequence[Edit]) -> str:
        """Return the text after the edits, which are in order and do not overlap."""
        pieces, at = [], 0
        for edit in edits:
            pieces += [text[at : edit.start], edit.new]
            at = edit.end
        return "".join([*pieces, text[at:]])


class Text(str):
    """Text as it was read, able to say where any part of it stands in its file."""

    span: Span
    _unedited: Text | None = None
    _shifts: list[tuple[int, int]]  # from each offset on, how much further it was before the edits

    def __new__(cls, value: str, span: Span) -> Self:
        text = super().__new__(cls, value)
        text.span = span
        return text

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)  # another process has no use for its place

    @classmethod
    def of(cls, file: SourceFile) -> Text:
        return cls(file.text, Span(file, 0, len(file.text)))

    @classmethod
    def without_file(cls, value: str, name: str = "") -> Text:
        """Return a text that stands in no file. Messages call its place `name`."""
        return cls.of(SourceFile(name, value))

    def locate(self, start: int, end: int) -> Span:
        """Return the place of `self[start:end]`."""
        if self._unedited is None:
            return self._place(start, end)
        first = self._before_edits(start)
        last = self._before_edits(end - 1) + 1 if end > start else first
        return self._unedited.locate(first, last)

    @property
    def as_typed(self) -> Text:
        """Return the text as it was before any edit."""
        return self if self._unedited is None else self._unedited.as_typed

    def edited(self, edits: Sequence[Edit]) -> Self:
        """Return the text after the edits, with all that is left still knowing its place."""
        if not edits:
            return self
        text = str.__new__(type(self), Edit.applied(self, edits))
        vars(text).update(vars(self), _unedited=self, _shifts=[(0, 0)])
        for edit in edits:
            shift = text._shifts[-1][1] + edit.end - edit.start - len(edit.new)
            text._shifts.append((edit.end - shift, shift))
        return text

    def _before_edits(self, offset: int) -> int:
        number = bisect_right(self._shifts, offset, key=lambda shift: shift[0]) - 1
        return min(offset + self._shifts[number][1], len(self._unedited or ""))

    def _place(self, start: int, end: int) -> Span:
        return Span(self.span.file, self.span.start + start, self.span.start + end)

    def part(self, start: int, end: int) -> Text:
        """Return `self[start:end]` without the spaces around it, still knowing its place."""
        cut = self[start:end]
        start += len(cut) - len(cut.lstrip())
        return _Part(self, start, cut.strip())


class _Part(Text):
    _source: Text
    _offset: int

    def __new__(cls, source: Text, offset: int, value: str) -> Self:
        part = super().__new__(cls, value, source.locate(offset, offset + len(value)))
        part._source, part._offset = source, offset
        return part

    def _place(self, start: int, end: int) -> Span:
        return self._source.locate(self._offset + start, self._offset + end)
