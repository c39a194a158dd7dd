"""The cache keys that change whenever an edition, or one of its pages, would look different."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ..model import Card, CellRef, Embed, InlineValue, Target, parts_of
from ..model.taps import find_cell
from ..util.cache import NO_CACHE
from ..util.hashing import key_of
from .books import Addresses
from .staging import StagedEdition


@dataclass
class CacheKeys:
    stage: StagedEdition
    settings_key: str  # the key of all that is not in a book: the theme, mkdocs.yml and the engine

    @cached_property
    def edition(self) -> str:
        """Return the key of the whole edition, without reading a release."""
        edition, site_book = self.stage.edition, self.stage.site_book
        # Its history tells of all that a release has besides its book.
        releases = [replace(each, content=str, files={}) for each in site_book.editions]  # type: ignore[arg-type]
        own = replace(site_book, editions=(), cache=NO_CACHE), edition.digest, releases
        return key_of(self.settings_key, own, self._moves, self._links_out)

    @cached_property
    def frame(self) -> str:
        """Return the key of what all pages share."""
        stage, book = self.stage, self.stage.edition.book
        names = stage.meta("")["versions"]
        shared = (
            stage.config,
            stage.paths,
            stage.meta("")["credits"],
            [*book.files],
            book.extensions,
        )
        return key_of(self.settings_key, names, shared, book.language, self._links_out, self._taps)

    @cached_property
    def _taps(self) -> object:
        """Return the key of the patterns that roll, since any page may hold their phrases."""
        book = self.stage.edition.book
        patterns = [replace(each, promises=()) for each in book.patterns.values() if each.roll]
        return patterns, self._keys_from(self._ids_in(tuple(patterns)))

    def page(self, path: str) -> str:
        """Return the key of one page's own content, without rendering it where that is possible."""
        stage, page = self.stage, self.stage.edition.book.page_at.get(path)
        moves = self._moves.get(path)
        if page is None:
            return key_of(stage.page(path).html, moves)
        ids = [id for part in page.prose.walk() if isinstance(part, Embed) for id in part.ids]
        cells = [
            self._cell(p.cell) for p in page.prose.walk() if isinstance(p, InlineValue) and p.cell
        ]
        cards = [part for part in page.prose.walk() if isinstance(part, Card)]
        if stage.theme.overrides_book_templates:
            return key_of(
                page.digest, cells, stage.meta(path), (ids or cards) and stage.page(path).html
            )
        return key_of(page.digest, moves, cells, self._keys_from(ids), list(map(self._card, cards)))

    def _card(self, card: Card) -> object:
        """Return the key of one card, which the other rows of its table leave alone."""
        table = self.stage.edition.book.table(card.table)
        row = table.by_key[card.key]
        mark = self.stage.errata.mark(table, row)
        return row, self._headers[card.table], self._keys_from(self._ids_in(row)), mark

    def _cell(self, cell: CellRef) -> object:
        """Return the key of a cell that prose prints, whose roll may read the rest of its row."""
        found = find_cell(self.stage.edition.book, cell)
        is_shown = self.stage.guide.roll_tags.is_shown(cell.owner)
        return found, is_shown, self._keys_from(self._ids_in(found and found[1:]))

    def _keys_from(self, ids: Iterable[str]) -> list[str]:
        return [self._definitions[id] for id in self._reached(ids)]

    def _ids_in(self, part: object) -> set[str]:
        definitions = self.stage.edition.book.definitions
        return {each for each in parts_of(part) if isinstance(each, str) and each in definitions}

    @cached_property
    def _headers(self) -> dict[str, str]:
        """Return the key of each table without its rows."""
        book = self.stage.edition.book
        bare = (replace(table, rows=(), chances=()) for table in book.tables)
        return {
            t.id: key_of(t, book.homes.get(t.id), self._keys_from(self._ids_in(t.columns) - {t.id}))
            for t in bare
        }

    def _reached(self, ids: Iterable[str]) -> list[str]:
        """Return these ids and all that they name. A text that merely spells an id counts too."""
        reached, waiting = set[str](), {*ids}
        while waiting:
            reached |= waiting
            waiting = {named for id in waiting for named in self._named[id]} - reached
        return sorted(reached)

    @cached_property
    def _definitions(self) -> dict[str, str]:
        book, referrers = self.stage.edition.book, self.stage.guide.referrers
        marks = self.stage.errata.marks
        return {
            id: key_of(each.digest, book.homes.get(id), referrers.get(id), marks.get(id))
            for id, each in book.definitions.items()
        }

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        definitions = self.stage.edition.book.definitions
        return {id: self._ids_in(each) for id, each in definitions.items()}

    @cached_property
    def _moves(self) -> dict[str, list[object]]:
        return self.stage.site_book.history.moves_by_page(self.stage.edition)

    @cached_property
    def _links_out(self) -> list[tuple[list[str], str | None]]:
        addresses = Addresses(self.stage.books, self.stage.edition, "")
        targets = self.stage.errata.summary.links_out
        return [(each, addresses.of(Target(each[0], each[1], each[2]))) for each in targets]
