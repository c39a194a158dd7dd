"""Keys that change whenever an edition, or one of its pages, would be drawn differently."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..model import Embed, Target, parts_of
from ..util.hashing import key_of
from .addresses import Addresses
from .staging import Stage


@dataclass
class Keys:
    stage: Stage
    setting: str  # the key of all that is not in a book: the theme, mkdocs.yml and the engine

    @cached_property
    def edition(self) -> str:
        """Found without reading a release."""
        edition, shelved = self.stage.edition, self.stage.shelved
        releases = [each.seal for each in shelved.editions]  # which its history tells of
        return key_of(
            self.setting, shelved.id, edition.digest, releases, self._exceptions, self._links_out
        )

    @cached_property
    def frame(self) -> str:
        """Of what every page shows."""
        stage, book = self.stage, self.stage.edition.book
        names = [each.name for each in stage.shelved.editions]
        shared = stage.config, stage.paths, stage.meta("")["credits"], [*book.files]
        return key_of(self.setting, names, shared, book.language, self._links_out)

    def page(self, path: str) -> str:
        """Within one frame. A page is drawn for this only if it might show anything at all."""
        stage, page = self.stage, self.stage.edition.book.page_at.get(path)
        exceptions = self._exceptions.get(path)
        if page is None:
            return key_of(stage.page(path).html, exceptions)
        ids = [id for part in page.prose.parts if isinstance(part, Embed) for id in part.ids]
        if stage.theme.draws_books_its_own_way:
            return key_of(page.digest, stage.meta(path), ids and stage.page(path).html)
        return key_of(page.digest, exceptions, [self._definitions[id] for id in self._reached(ids)])

    def _reached(self, ids: Iterable[str]) -> list[str]:
        """These definitions, and all that they name. A text that merely spells an id counts too."""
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
        return {
            id: {part for part in parts_of(each) if isinstance(part, str) and part in definitions}
            for id, each in definitions.items()
        }

    @cached_property
    def _exceptions(self) -> dict[str, list[object]]:
        return self.stage.shelved.chronicle.exceptions(self.stage.edition)

    @cached_property
    def _links_out(self) -> list[tuple[list[str], str | None]]:
        addresses = Addresses(self.stage.shelf, self.stage.edition, "")
        targets = self.stage.errata.abstract.links_out
        return [(each, addresses.of(Target(each[0], each[1], each[2]))) for each in targets]
