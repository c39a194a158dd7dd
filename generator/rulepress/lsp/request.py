"""What every request about a file needs: its text, its book, and its project as last checked."""

from dataclasses import dataclass
from typing import Self

from lsprotocol import types

from ..diagnostics import Span
from ..editing.assistance.books import OpenBook
from ..editing.assistance.cursor import Cursor
from ..editing.assistance.finding_cursor import cursor_at
from ..editing.changes import path_of
from ..project.analysis import Analysis
from .positions import EditorText
from .projects import OpenProject


@dataclass(frozen=True)
class Request:
    project: OpenProject
    analysis: Analysis
    book: OpenBook
    text: EditorText
    capabilities: types.ClientCapabilities

    @classmethod
    def about(
        cls, project: OpenProject, name: str, can: types.ClientCapabilities, *, may_be_stale: bool
    ) -> Self | None:
        """Return the request about the file of this name, or None if that is in no book."""
        analysis = project.analysis(may_be_stale=may_be_stale)
        if not (book := analysis.book_holding(name)):
            return None
        if name in project.buffers:
            text = project.buffers[name].text
        else:
            text = project.text_of(project.sources.read_text(path_of(project.sources, name)))
        return cls(project, analysis, book, text, can)

    def cursor(self, position: types.Position) -> Cursor | None:
        return cursor_at(self.text.file, self.text.offset_at(position))

    def span(self, range: types.Range) -> Span:
        return Span(self.text.file, *map(self.text.offset_at, (range.start, range.end)))
