"""Takes the pages that say `draft_only: true` out of a book that is about to be released."""

from ...diagnostics import Report
from ..source.files import path_in_book
from ..source.folder import WrittenBook, WrittenPage
from ..source.nodes import Scalar, is_blank
from .addresses import address_of, path_starts, without_ending
from .values import read_bool


def draft_only_pages(book: WrittenBook, report: Report) -> list[WrittenPage]:
    pages = []
    for page in (*book.pages.values(), *book.pageless):
        if (flag := page.settings.get("draft_only")) is not None and not is_blank(flag):
            with report.catching():
                if read_bool(flag):
                    pages.append(page)
    return pages


def leave_out(book: WrittenBook, pages: list[WrittenPage]) -> None:
    """Hide the pages, so that their own files stay private too, and drop what they define."""
    for page in pages:
        page.settings["hidden"] = page.settings["draft_only"]
        book.left_out.update(path_starts(address_of(page.name)))
    book.definitions = [each for each in book.definitions if each.page not in pages]
    names = {page.name for page in pages}
    book.patterns = [each for each in book.patterns if _page_name(each[0]) not in names]


def _page_name(id: Scalar) -> str:
    return without_ending(path_in_book(id.span.file.name))
