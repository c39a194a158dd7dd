"""Reads `accept` in book.yaml: the warnings that a book lives with, by code and place."""

from ...diagnostics import AcceptedWarning, Code, Report, did_you_mean
from ..source import nodes
from ..source.folder import WrittenBook
from ..source.nodes import Node, Scalar

_SAY_WHERE = "give an id or a file after the colon, or `.` for the whole book"


def accepted_warnings(book: WrittenBook, report: Report) -> list[AcceptedWarning]:
    """Return what the book accepts, and warn of a code or a place that does not exist."""
    accepted = []
    for code, places in book.shape.accept.items() if book.shape else ():
        if str(code) not in list(Code):
            hint = did_you_mean(code, list(Code), "copy the code from the warning's first line")
            report.warning(Code.UNKNOWN_KEY, code.span, f"no warning has the code `{code}`", hint)
            continue
        if nodes.is_blank(places) or places == []:
            message, hint = f"this does not say where `{code}` is accepted", _SAY_WHERE
            report.warning(Code.BAD_VALUE, code.span, message, hint)
            continue
        for place in places if isinstance(places, nodes.Sequence) else [places]:
            with report.catching():
                accepted += _at(book, Code(code), place, report)
    return accepted


def _at(book: WrittenBook, code: Code, node: Node, report: Report) -> list[AcceptedWarning]:
    """Return the stretches that a place stands for: a definition, or else files."""
    place = nodes.scalar(node, "an id, a file or a folder")
    for each in book.definitions:
        if each.id == place:
            first, last = each.id.span, (each.shape or each.id).span
            return [AcceptedWarning(code, first.file.name, range(first.start, last.end + 1))]
    folder = book.sources.name_of(book.folder)
    path = place.replace("\\", "/").removeprefix(f"{folder}/").removeprefix("./").rstrip("/")
    if files := _files_at(book, path) if path else []:
        return [AcceptedWarning(code, f"{folder}/{name}") for name in files]
    _warn_of_unknown_place(book, place, report)
    return []


def _files_at(book: WrittenBook, path: str) -> list[str]:
    """Return the file at this path, those of the page of this name, or those in this folder."""
    pages = (f"{name}{ending}" for name in book.pages for ending in (".md", ".yaml", ".yml"))
    return [
        name
        for name in ("book.yaml", "book.yml", *pages, *book.files)
        if path in (name, name.rpartition(".")[0], ".") or name.startswith(f"{path}/")
    ]


def _warn_of_unknown_place(book: WrittenBook, place: Scalar, report: Report) -> None:
    known = [*(each.id for each in book.definitions), *book.pages, *book.files]
    hint = did_you_mean(place, known, "give an id, or a path from the book's folder, with no line")
    report.warning(Code.BAD_VALUE, place.span, f"the book has nothing named `{place}`", hint)
