"""Finds the faults of a YAML file that lie beyond those that a check reports.

The reader starts again after each fault that stops the parser, so it gives up after a few dozen.
Here the rest of the file is read in short pieces, each under the keys that lead to it.
"""

from collections.abc import Iterable, Iterator

from ..diagnostics import Code, Diagnostic, Report, SourceFile, Span, Text
from ..frontend.source.yaml.lines import Line, Lines
from ..frontend.source.yaml.reader import read_yaml
from ..util.grouping import grouped
from .changes.values import YAML_ENDINGS

_SYNTAX_FAULTS = (Code.YAML_SYNTAX, Code.NEEDS_QUOTES)
_MANY_FAULTS = 20  # a file that shows fewer was read to its end
_LINES_IN_PIECE = 10


def with_hidden_faults(reported: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Return a check's faults, and then those that are further down in its YAML files."""
    faults = list(reported)
    places = (each.span for each in faults if each.span and each.code in _SYNTAX_FAULTS)
    for name, own in grouped((place.file.name, place) for place in places).items():
        if len(own) >= _MANY_FAULTS and name.lower().endswith(YAML_ENDINGS):
            faults += _faults_after(own[-1])
    return faults


def _faults_after(last: Span) -> Iterator[Diagnostic]:
    for piece in (each for each in _pieces(last.file) if each.span.end > last.start):
        with (report := Report()).catching():
            read_yaml(piece, report)
        for fault in report:
            if not fault.span or fault.code not in _SYNTAX_FAULTS:
                continue
            if fault.span.start > last.start:
                yield fault
            if fault.code is Code.YAML_SYNTAX and fault.span.text.startswith(tuple("\"'[{")):
                return  # what is left open here may hold the next piece


def _pieces(file: SourceFile) -> Iterator[Text]:
    """Yield the file in pieces, each with the lines that it is indented under put before it.

    Those lines take the places just above the piece, so that its own have their true places.
    """
    start, opening, count = 0, "", 0
    for line, parents in _lines_with_parents(file.text):
        count += 1
        is_in_value = line.is_bare or any(each.has_value for each in parents)
        if count > _LINES_IN_PIECE and not is_in_value:
            end = file.line_at(line.start).start
            yield Text(opening + file.text[start:end], Span(file, start - len(opening), end))
            opening = "".join(f"{file.line_at(each.start).text}\n" for each in parents)
            start, count = end, 0
    yield Text(opening + file.text[start:], Span(file, start - len(opening), len(file.text)))


def _lines_with_parents(text: str) -> Iterator[tuple[Line, list[Line]]]:
    parents: list[Line] = []
    for line in Lines(text):
        parents = [each for each in parents if _holds(each, line)]
        yield line, parents
        parents = [*parents, line]


def _holds(outer: Line, line: Line) -> bool:
    """Return whether a line belongs under another. A key's items need not be indented."""
    is_own_item = line.is_item and not outer.is_item and line.indent == outer.indent
    return line.indent > outer.indent or is_own_item
