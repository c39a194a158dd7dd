"""The steps from a tree of HTML to a page of Markdown."""

from collections.abc import Collection

from ....diagnostics import Code, Refusal
from ....frontend.source.sheets.workbooks import MAX_CELLS
from ...imported_page import ImportedPage
from ..headings import give_title, link_to_headings, list_contents, tidy_headings
from ..lines import set_lines
from ..losses import Losses
from .blocks import blocks_in
from .cleaning import keep_anchors, mark_footnotes, take_active
from .inline import escaped
from .tables import TooManyCells
from .tree import Element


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
    try:
        set_lines(page, blocks_in(content))
    except TooManyCells as table:
        place = page.file.line_at(page.file.line_starts[table.args[0]])
        message = f"a table may have at most {MAX_CELLS:,} cells"
        raise Refusal.of(Code.LIMIT, place, message, "split it, or merge fewer cells") from None
    tidy_headings(page)
    list_contents(page, losses)
    if page.text.strip():
        give_title(page, escaped(title))
    link_to_headings(page, linked_from_outside)
