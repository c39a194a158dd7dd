"""Reads `extends`, and joins a hack to the parent that it names."""

from collections.abc import Callable

from ....diagnostics import Code, Report
from ...source.folder import WrittenBook
from ...source.written_form import Parent
from ..pins import Pin


def with_parent(own: WrittenBook, find: Callable[[Pin], Parent], report: Report) -> WrittenBook:
    """Return the whole of a book, or nothing of a hack whose parent `find` refuses."""
    if not own.shape or own.shape.extends is None:
        _refuse_without(own, report)
        return own
    from .merging import merged  # which few books need

    with report.catching():
        return merged(own, find(Pin.read(own.shape.extends)), report)
    return WrittenBook(own.id, own.folder, own.sources, is_lost=True)


def _refuse_without(book: WrittenBook, report: Report) -> None:
    if book.shape and book.shape.without is not None and book.shape.is_complete:
        message = "`without` drops parts of another book, but this one extends none"
        hint = "name that book, as in `extends: knave@1.0.0`"
        report.error(Code.MISSING_KEY, book.shape.without.span, message, hint)
