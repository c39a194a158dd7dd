"""A book as HTML for use outside the site, where its scripts and styles are missing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import rulepress_theme

from ...model import Book, Column, Page, Prose, Row, Table, Target
from ...model.labels import Labels
from ...releases import Edition
from ...util.html import parse_html
from ..books import Addresses, SiteBook
from ..navigation.guide import Guide
from ..theme import Theme
from .pages import PageRenderer


@dataclass(frozen=True)
class _GivenAddresses(Addresses):
    given: Callable[[Target], str | None]

    def of(self, target: Target) -> str | None:
        return self.given(target)


class Standalone:
    def __init__(
        self, edition: Edition, labels: Labels, address_of: Callable[[Target], str | None]
    ) -> None:
        alone = {edition.book.id: SiteBook(edition.book.id, (edition,))}
        self._addresses = _GivenAddresses(alone, edition, "", address_of)
        self._guide = Guide(edition.book, labels, has_scripts=False)

    def page(self, page: Page) -> str:
        return self._plain(_unfolded(self._renderer(page).content()))

    def text(self, prose: Prose) -> str:
        return self._plain(_unfolded(self._pageless.text(prose, 2)))

    def line(self, prose: Prose) -> str:
        return self._plain(self._pageless.line(prose))

    def cell(self, table: Table, row: Row, column: Column) -> str:
        return self._plain(str(self._pageless.cell(table, row, column)))

    def _plain(self, html: str) -> str:
        return plain_html(self._guide.book, html)

    @cached_property
    def _pageless(self) -> PageRenderer:
        """Return the renderer of what stands on no page."""
        return self._renderer(Page("", "", Prose()))

    def _renderer(self, page: Page) -> PageRenderer:
        return PageRenderer(_theme(), self._addresses, page, self._guide)


def plain_html(book: Book, html: str) -> str:
    """Return a book's HTML without the tabs, icons and maths that only the site can draw."""
    if book.extensions is None:
        return html
    from .python_markdown import without_material  # slow to load

    return without_material(html)


def _unfolded(html: str) -> str:
    """Return the HTML with its folded call-outs open."""
    root = parse_html(html)
    for fold in root.find_all("details"):
        if fold.start.startswith('<details class="admonition') and "open" not in fold.attributes:
            fold.start = fold.start.removesuffix(">") + " open>"
    return root.html


@cache
def _theme() -> Theme:
    return Theme(Path(rulepress_theme.__file__).parent / "exports" / "standalone")
