"""The steps from a tree of HTML to a page of Markdown."""

import re
from collections.abc import Collection

from ....diagnostics import Code, Refusal
from ....frontend.source.sheets.workbooks import MAX_CELLS
from ...imported_page import ImportedPage
from ...markdown_text import escaped
from ...reading.pasted import rewrite_tabbed_tables
from ..headings import give_title, link_to_headings, list_contents, tidy_headings
from ..lines import by_line, set_lines
from ..losses import Losses
from .blocks import blocks_in, visible_lines
from .cleaning import keep_anchors, mark_footnotes, take_active
from .tables import TooManyCells
from .tree import Element

_TYPED_BULLET = re.compile(r"^[•·▪◦][ \t\xa0]+", re.MULTILINE)
_TABBED_ROW = r"(?![0-9]+\\[.)]\t|[-#>| ])[^\t\n]+\t.+\n"
_TABBED_PARAGRAPHS = re.compile(rf"^(?:{_TABBED_ROW}\n){{2,}}{_TABBED_ROW}", re.MULTILINE)


def write_page(
    page: ImportedPage,
    content: Element,
    title: str,
    losses: Losses,
    linked_from_outside: Collection[str] = (),
) -> None:
    """Make `content`, from which all that is private has been taken, the page's text."""
    take_active(content, losses)
    mark_footnotes(content)
    keep_anchors(content, linked_from_outside)
    page.visible_text = by_line(visible_lines(content))
    try:
        set_lines(page, blocks_in(content))
    except TooManyCells as table:
        place = page.file.line(table.args[0])
        message = f"a table may have at most {MAX_CELLS:,} cells"
        raise Refusal.of(Code.LIMIT, place, message, "split it, or merge fewer cells") from None
    tidy_headings(page)
    list_contents(page, losses)
    _read_tabs(page)
    if page.text.strip():
        give_title(page, escaped(title))
    link_to_headings(page, linked_from_outside)


def _read_tabs(page: ImportedPage) -> None:
    """Make lists and tables of the paragraphs that were laid out by hand."""

    def joined(rows: re.Match[str]) -> str:
        are_alike = len({row.count("\t") for row in rows[0].split("\n\n")}) == 1
        return rows[0].replace("\n\n", "\n") if are_alike else rows[0]

    page.substitute(_TYPED_BULLET, lambda _: "- ")
    page.substitute(_TABBED_PARAGRAPHS, joined)
    rewrite_tabbed_tables(page)
