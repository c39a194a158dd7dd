"""Follows links in a checked book, and leaves the book's report as it is."""

from collections.abc import Callable
from copy import copy

from ..diagnostics import Report
from ..frontend.resolve.context import Context
from ..frontend.resolve.pages.links import Linker
from ..frontend.resolve.pages.outline import Outline

OtherBook = Callable[[str], Outline | None]  # by the name that a link gives it


class QuietLinker(Linker):
    """A linker of a copy of the outline, which has a report of its own for faults and uses."""

    def __init__(self, outline: Outline, other_book: OtherBook) -> None:
        self.outline = quiet = copy(outline)
        quiet.report, quiet.snippet_files = Report(), set()
        quiet.context = Context(outline.context.registry, quiet.report)
        super().__init__(quiet, lambda id: quiet if other_book(id) is outline else other_book(id))
