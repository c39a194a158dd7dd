"""Reads `accept` in book.yaml: the warnings that a book lives with, by code and place."""

from ...diagnostics import AcceptedWarning, Code, Report, Span, did_you_mean
from ..source import nodes
from ..source.folder import WrittenBook
from ..source.nodes import Node
from .values import items_of

_SAY_WHERE = "give an id or a file after the colon, or `.` for the whole book"
_ALWAYS_ERRORS = """
    json-syntax needs-quotes split-by-comma cut-by-comment tab-indent wrong-shape bad-id
    repeated-id unknown-type row-length unknown-row bad-range table-overlap outcome-order cycle
    bad-pattern formula-syntax bad-dice unknown-name unknown-choice wrong-type cannot-roll-here
    odds-in-rule formula-failed bad-block address-clash example-failed bad-rolls
"""
ALWAYS_ERRORS = frozenset(map(Code, _ALWAYS_ERRORS.split()))


def accepted_warnings(book: WrittenBook, report: Report) -> list[AcceptedWarning]:
    """Return what the book accepts, and warn of a code or a place that does not exist."""
    if not book.shape or not book.shape.accept:
        return []
    accepted, ids = [], _ids(book)
    for code, places in book.shape.accept.items():
        if str(code) not in list(Code):
            hint = did_you_mean(code, list(Code), "copy the code from the warning's first line")
            report.warning(Code.UNKNOWN_KEY, code.span, f"no warning has the code `{code}`", hint)
        elif Code(code) in ALWAYS_ERRORS:
            message = f"`{code}` is an error, and only a warning can be accepted"
            report.warning(Code.BAD_VALUE, code.span, message, "remove this, and mend the error")
        elif not items_of(places):
            message, hint = f"this does not say where `{code}` is accepted", _SAY_WHERE
            report.warning(Code.BAD_VALUE, code.span, message, hint)
        else:
            for place in items_of(places):
                with report.catching():
                    accepted += _at(book, ids, Code(code), place, report)
    return accepted


def _at(
    book: WrittenBook, ids: dict[str, Span], code: Code, node: Node, report: Report
) -> list[AcceptedWarning]:
    """Return the stretches that a place stands for: what has that id, or else files."""
    place = nodes.scalar(node, "an id, a file or a folder")
    if span := ids.get(place):
        return [AcceptedWarning(code, span.file.name, range(span.start, span.end + 1))]
    folder = book.sources.name_of(book.folder)
    path = place.replace("\\", "/").removeprefix(f"{folder}/").removeprefix("./").rstrip("/")
    if files := _files_at(book, path) if path else []:
        return [AcceptedWarning(code, f"{folder}/{name}") for name in files]
    known = [*ids, *book.pages, *book.files]
    hint = did_you_mean(place, known, "give an id, or a path from the book's folder, with no line")
    report.warning(Code.BAD_VALUE, place.span, f"the book has nothing named `{place}`", hint)
    return []


def _ids(book: WrittenBook) -> dict[str, Span]:
    """Return the lines of each definition, pattern and set of units, by its id."""
    shapes = [*((each.id, each.shape) for each in book.definitions), *book.patterns]
    spans = {str(id): id.span.to(node.span) for id, node in book.units}
    return spans | {str(id): id.span.to((shape or id).span) for id, shape in shapes}


def _files_at(book: WrittenBook, path: str) -> list[str]:
    """Return the file at this path, those of the page of this name, or those in this folder."""
    return [
        name
        for name in (*book.source_files, *book.files)
        if path in (name, name.rpartition(".")[0], ".") or name.startswith(f"{path}/")
    ]
