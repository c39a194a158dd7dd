"""The books of a site with their editions, and the addresses between them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import quote

from ..model import Target
from ..model.display import row_anchors, slug
from ..releases import DRAFT, LATEST, Edition, latest_of
from ..util.cache import NO_CACHE, Cache
from .colours import css_colours
from .errata import Chronicle


@dataclass(frozen=True)
class Shelved:
    """One book's editions: its releases from oldest to newest, then any draft."""

    id: str
    editions: tuple[Edition, ...]
    entrance: str = LATEST  # the edition that the shelf leads to
    cache: Cache = NO_CACHE

    @property
    def address(self) -> str:
        return slug(self.id) or "book"

    @cached_property
    def latest(self) -> Edition:
        version = latest_of([each.version for each in self.editions if each.version])
        return next(each for each in self.editions if each.version == version)

    @cached_property
    def chronicle(self) -> Chronicle:
        return Chronicle(self.id, self.editions, self.cache)

    def holds(self, edition: Edition, target: Target) -> bool:
        """Return whether the edition has the target. A table may be older than the row named."""
        book, (table_anchor, is_row, _) = edition.book, target.anchor.partition("--")
        if is_row and edition.name not in self._row_anchors:
            homes = ((each, book.homes[each.id]) for each in book.tables if each.id in book.homes)
            found = {home: {*row_anchors(table, home.anchor).values()} for table, home in homes}
            self._row_anchors[edition.name] = found
        home = Target(target.path, table_anchor)
        rows = self._row_anchors[edition.name].get(home) if is_row else None
        return book.has(target) if rows is None else target.anchor in rows

    @cached_property
    def _row_anchors(self) -> dict[str, dict[Target, set[str]]]:
        return {}  # by edition, then by the table's home

    def folders_of(self, edition: Edition) -> list[str]:
        names = [edition.name, LATEST] if edition is self.latest else [edition.name]
        return [f"{self.address}/{name}" for name in names]

    def opening_at(self, draft: Edition) -> "Shelved":
        """For a preview, which shows the sources even while they match the newest release."""
        releases = self.without_draft().editions
        return self if draft.version else replace(self, editions=(*releases, draft), entrance=DRAFT)

    def without_draft(self) -> "Shelved":
        return replace(self, editions=tuple(each for each in self.editions if each.version))

    def summary(self) -> dict[str, object]:
        """Return what the shelf's page and the sitemap tell of the book."""
        book = self.latest.book
        return {
            "address": self.address,
            "title": book.title,
            "description": book.description,
            "colours": css_colours(book.appearance),
            "logo": book.appearance.logo,
            "cover": book.appearance.cover,
            "latest": self.latest.name,
            "entrance": self.entrance,
            "versions": [each.name for each in reversed(self.editions)],
            "indexed": self._indexed_addresses(),
        }

    def _indexed_addresses(self) -> list[str]:
        """Return the canonical addresses of the newest release's pages. A draft is not indexed."""
        latest, chronicle = self.latest, self.chronicle
        paths = sorted(chronicle.errata[latest.name].paths) if latest.version else []
        return [f"{quote(self.address)}/{chronicle.canonical(latest, p, latest)}" for p in paths]

    def versions_json(self) -> list[dict[str, object]]:
        return [
            {"version": e.name, "title": e.name, "aliases": [LATEST] * (e is self.latest)}
            for e in reversed(self.editions)
        ]


@dataclass(frozen=True)
class Addresses:
    """Relative addresses from one page, so that the site works under any path."""

    shelf: Mapping[str, Shelved]
    edition: Edition
    page: str

    def of(self, target: Target) -> str | None:
        """None if the target lay in another book, and no edition of that has it any more."""
        if target.book:
            edition = self._linked_edition(target)
            if edition is None:
                return None
            path = f"{self.shelf[target.book].address}/{edition.name}/{target.path}"
            relative = "../" * (2 + len([part for part in self.page.split("/") if part])) + path
        else:
            relative = _way(self.page, target.path)
        anchor = f"#{quote(target.anchor)}" if target.anchor else ""
        if relative == "." and anchor:
            return anchor
        return quote(relative.rstrip("/")) + "/" * (not target.is_file) + anchor

    def _linked_edition(self, target: Target) -> Edition | None:
        """A release keeps to the other book as it was then; a draft takes its newest text."""
        editions = self.shelf[target.book].editions if target.book in self.shelf else ()
        pinned = self.edition.linked_versions.get(target.book)
        if self.edition.version:
            start = next((at for at, each in enumerate(editions) if each.name == pinned), 0)
            candidates = editions[start:]
        else:
            candidates = editions[::-1]
        return next(
            (each for each in candidates if self.shelf[target.book].holds(each, target)), None
        )


def _way(start: str, end: str) -> str:
    """As `posixpath.relpath`, which is several times slower."""
    up, down = ([part for part in path.split("/") if part] for path in (start, end))
    while up and down and up[0] == down[0]:
        del up[0], down[0]
    return "/".join([".."] * len(up) + down) or "."
