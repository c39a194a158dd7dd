"""What a book's model tells the search about its pages, which their HTML does not."""

from dataclasses import dataclass
from functools import cached_property

from ...frontend.resolve.pages.aliases import Aliases
from ...model import Book, Card, NavEntry, Page, Table, Target


@dataclass(frozen=True)
class SearchContext:
    book: Book
    aliases: Aliases

    @cached_property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """Return the titles that each page stands under in the navigation, by its path."""
        groups: dict[str, tuple[str, ...]] = {}

        def visit(entries: tuple[NavEntry, ...], above: tuple[str, ...]) -> None:
            for entry in entries:
                if entry.page is not None:
                    groups.setdefault(entry.page, above)
                visit(entry.children, (*above, entry.title))

        visit(self.book.nav, ())
        return groups

    @cached_property
    def table_by_row_page(self) -> dict[str, Table]:
        """Return the table that each page is a row of. An entry's own beats one derived from it."""
        tables = sorted(self.book.tables, key=lambda t: (t.has_entries, not t.derived_from))
        return {row.page: table for table in tables for row in table.rows if row.page is not None}

    @cached_property
    def entry_keys(self) -> set[str]:
        return {row.key for table in self.book.tables if table.has_entries for row in table.rows}

    def copied_anchors(self, page: Page) -> set[str]:
        """Return the page's anchors of definitions that have their home on another page."""
        homes, here = self.book.homes, Target(page.path)
        return {page.anchors[id] for id in page.anchors if homes.get(id, here).path != page.path}

    def copied_cards(self, page: Page) -> set[str]:
        """Return the keys of the rows that the page embeds, and that have a home of their own."""

        def is_copy(card: Card) -> bool:
            table = self.book.table(card.table)
            has_home = table.has_entries or table.id in self.book.homes
            return has_home and table.by_key[card.key].page != page.path

        return {part.key for part in page.prose.walk() if isinstance(part, Card) and is_copy(part)}

    def tables_by_anchor(self, page: Page) -> dict[str, Table]:
        shown = ((anchor, self.book.definitions.get(id)) for id, anchor in page.anchors.items())
        return {anchor: each for anchor, each in shown if isinstance(each, Table)}
