"""Gathers edits to values all over a project, and turns them into edits to its files."""

from collections import defaultdict
from typing import NamedTuple

from ...diagnostics import SourceFile, Span
from ...diagnostics.places import Edit
from .splicing import in_order
from .values import Document, WrittenValue


class ValuePart(NamedTuple):
    """Some characters of a value, as they are read: without the file's quotes and escapes."""

    value: WrittenValue
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.value.text[self.start : self.end]


class Rewriter:
    def __init__(self, *documents: Document) -> None:
        """Start with no edit. Each of these documents need not be read again."""
        self._documents = {each.file.name: each for each in documents}
        self._in_values: dict[WrittenValue, set[Edit]] = defaultdict(set)
        self._in_files: dict[str, list[Edit]] = defaultdict(list)

    def document(self, file: SourceFile) -> Document:
        if file.name not in self._documents:
            self._documents[file.name] = Document(file)
        return self._documents[file.name]

    def part_at(self, span: Span) -> ValuePart:
        value = self.document(span.file).value_at(span)
        return ValuePart(value, *value.range_of(span))

    def replace(self, part: ValuePart, new: str) -> None:
        """Put words in place of a part. They get the quotes and escapes that its file needs."""
        if new != part.text:
            self._in_values[part.value].add(Edit(part.start, part.end, new))

    def splice(self, file: SourceFile, start: int, end: int, new: str = "") -> None:
        """Put text into the file just as it is. An edit inside what it replaces is dropped."""
        self.document(file)
        self._in_files[file.name].append(Edit(start, end, new))

    def edits(self) -> dict[SourceFile, list[Edit]]:
        """Return each file's edits, in order."""
        by_name: dict[str, list[Edit]] = defaultdict(list)
        for value, edits in self._in_values.items():
            by_name[value.text.span.file.name] += value.in_file(sorted(edits))
        for name, spliced in self._in_files.items():
            cuts = [each for each in spliced if each.start < each.end]
            kept = (e for e in by_name[name] if not any(_holds(cut, e) for cut in cuts))
            by_name[name] = [*kept, *spliced]
        return {
            self._documents[name].file: in_order(edits) for name, edits in sorted(by_name.items())
        }


def _holds(outer: Edit, inner: Edit) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
