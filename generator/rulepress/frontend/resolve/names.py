"""Checks the names that a book gives: that a formula could use each, and that no id is taken."""

import re
from collections.abc import Iterable

from ...backends.python.names import python_name
from ...diagnostics import Code, Report
from ...language.denominations import Denominations
from ...language.lexer import is_word_character
from ...runtime.notation import TERM
from ..source.folder import WrittenBook, WrittenDefinition
from ..source.nodes import Faulty, Scalar
from .denominations import read_denominations


def check_name(name: Scalar, report: Report, taken: Iterable[str] = ()) -> None:
    """Report a name that no formula could use, or that is among `taken`."""
    if isinstance(name, Faulty):
        return
    suggestion, fault = re.sub(r"\W+", "_", name).strip("_"), ""
    if not name or not all(map(is_word_character, name)):
        fault, hint = "may hold only letters, digits and `_`", f"try `{suggestion or 'a_name'}`"
    elif re.fullmatch(TERM, name, re.IGNORECASE):
        fault, hint = "looks like dice", f"try `{name}_roll`"
    elif name.isdigit() or name.startswith("__"):
        fault, hint = "needs a letter at its start", f"try `n{suggestion}`"
    if fault:
        report.error(Code.BAD_ID, name.span, f"the name `{name}` {fault}", hint)
    elif name in taken:
        message = f"`{name}` already has a meaning here"
        report.error(Code.REPEATED_ID, name.span, message, "give this one another name")


def claim_id(id: Scalar, taken: dict[str, Scalar], report: Report) -> bool:
    """Add the id to those that are taken, and return whether it was free. Report any fault."""
    check_name(id, report)
    if (first := taken.setdefault(str(id), id)) is not id:
        _report_repeat(id, first, report)
    return first is id


def _report_repeat(id: Scalar, first: Scalar, report: Report) -> None:
    message = f"`{id}` is already defined, at {first.span}"
    hint = "rename one of them; `title` sets the name that readers see"
    report.error(Code.REPEATED_ID, id.span, message, hint)


def units_by_id(
    book: WrittenBook, definitions: dict[str, WrittenDefinition], report: Report
) -> dict[str, Denominations | None]:
    """Return what the book has under `units`, with None for an id whose fault is reported."""
    taken = {id: each.id for id, each in definitions.items() if each.section != "terms"}
    units: dict[str, Denominations | None] = {}
    for id, node in book.units:
        if claim_id(id, taken, report):
            units[str(id)] = None
            with report.catching():
                units[str(id)] = read_denominations(id, node, report)
    return units


def definitions_by_id(book: WrittenBook, report: Report) -> dict[str, WrittenDefinition]:
    """Return the definitions. Of two whose ids would be one name in Python, the first stays."""
    by_python_name: dict[str, WrittenDefinition] = {}
    for written in book.definitions:
        check_name(written.id, report)
        if not all(map(is_word_character, written.id)):
            book.note_unread(re.sub(r"\W", "_", written.id))  # as a formula would spell it
        first = by_python_name.setdefault(python_name(written.id), written)
        if first is not written:
            _report_repeat(written.id, first.id, report)
    return {str(written.id): written for written in by_python_name.values()}
