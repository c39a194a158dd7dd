"""Draws a book as HTML for use outside the site, where its scripts and styles are missing."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import rulepress_theme

from ...model import Column, Page, Prose, Row, Table, Target
from ...model.labels import Labels
from ...releases import Edition
from ..addresses import Addresses, Shelved
from ..theme import Theme
from .guide import Guide
from .pages import PageDrawer


@dataclass(frozen=True)
class _GivenAddresses(Addresses):
    given: Callable[[Target], str | None]

    def of(self, target: Target) -> str | None:
        return self.given(target)


class Standalone:
    def __init__(
        self, edition: Edition, labels: Labels, address_of: Callable[[Target], str | None]
    ) -> None:
        alone = {edition.book.id: Shelved(edition.book.id, (edition,))}
        self._addresses = _GivenAddresses(alone, edition, "", address_of)
        self._guide = Guide(edition.book, labels)

    def page(self, page: Page) -> str:
        return _unfolded(self._drawer(page).draw())

    def text(self, prose: Prose) -> str:
        return _unfolded(self._apart.text(prose, 2))

    def line(self, prose: Prose) -> str:
        return self._apart.line(prose)

    def cell(self, table: Table, row: Row, column: Column) -> str:
        return str(self._apart.cell(table, row, column))

    @cached_property
    def _apart(self) -> PageDrawer:
        """For what stands on no page."""
        return self._drawer(Page("", "", Prose()))

    def _drawer(self, page: Page) -> PageDrawer:
        return PageDrawer(_theme(), self._addresses, page, self._guide)


def _unfolded(html: str) -> str:
    """Return the HTML with its folded call-outs open."""
    return re.sub(r'<details (class="admonition[^"]*")>', r"<details \1 open>", html)


@cache
def _theme() -> Theme:
    return Theme(Path(rulepress_theme.__file__).parent / "exports" / "standalone")
