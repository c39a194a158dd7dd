"""All the editions of one book, and the way from a page in one to the same page in another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from ...errata import Pairing
from ...model import Target
from ...releases import LATEST, Edition
from ...util.cache import Cache
from .edition import Errata
from .moves import Moves, former_pages

# The notice, on each edition's first page, for a reader whose page that edition lacks.
MISSING = Target("", "rp-missing")

# By the name of each translated edition, the originals of its predecessor and of itself.
Originals = Mapping[str, tuple[Edition, Edition]]


@dataclass(frozen=True)
class LatestPages:
    """Where an old edition's pages are under `latest`, which is all that it knows of newer ones."""

    history_path: str
    moved: Mapping[str, str | None]  # the new path of each page that moved, or None if it is gone
    # The newer releases in format 1. The first Rulepress listed them in every edition's history,
    # so their anchors must stay there.
    listed: tuple[str, ...] = ()

    def counterpart(self, path: str) -> str | None:
        return self.moved.get(path, path)


class History:
    """A book's editions. An address that is no `Target` starts at the book's folder."""

    def __init__(
        self,
        id: str,
        editions: Sequence[Edition],
        latest: Edition,
        cache: Cache,
        latest_pages: LatestPages | None,
        originals: Originals,
        download_kinds: Sequence[str],
    ) -> None:
        self.latest_pages = latest_pages  # if `editions` end at an old one
        self._id, self._cache = id, cache
        self._editions, self._latest = editions, latest
        self._places = {each.name: at for at, each in enumerate(editions)}
        self._moves: dict[tuple[int, int], Moves] = {}
        self.errata = {
            each.name: Errata(id, each, editions, cache, originals.get(each.name), download_kinds)
            for each in editions
        }
        self.releases = [self.errata[each.name] for each in reversed(editions) if each.version]

    def counterpart(self, edition: Edition, path: str, other: Edition) -> str | None:
        """Return the path in `other` of the page at `path`, if it has that page."""
        own, theirs = self.errata[edition.name], self.errata[other.name]
        generated = {own.path: theirs.path, own.history_path: theirs.history_path}
        if path in generated:
            return generated[path]
        found = self._moves_between(edition, other).page(path)
        return found if found in theirs.paths else None

    def versions_of(self, edition: Edition, path: str) -> list[dict[str, object]]:
        """Return the selector's links from a page. In an old edition, the first is to `latest`."""
        versions = [
            {"name": other.name, "marks": self._marks(other), **self._link(edition, path, other)}
            for other in reversed(self._editions)
        ]
        if not self.latest_pages:
            return versions
        link = _link_to(LATEST, self.latest_pages.counterpart(path), {})
        return [{"name": LATEST, "marks": [], **link}, *versions]

    def newer_than(self, edition: Edition) -> list[dict[str, object]]:
        """Return what a script adds to an old edition's selector, with each page that moved."""
        return [
            {
                "name": other.name,
                "marks": self._marks(other),
                "pages": {
                    address_of(Target(path)): self._link(edition, path, other)
                    for path in self._displaced(edition, other)
                },
            }
            for other in self._newer(edition)
        ]

    def latest_pages_of(self, edition: Edition) -> LatestPages:
        paths = self._displaced(edition, self._latest)
        found = {path: self.counterpart(edition, path, self._latest) for path in paths}
        moved = {path: other for path, other in found.items() if other != path}
        listed = tuple(each.name for each in self._newer(edition) if each.is_format_1)
        return LatestPages(self.errata[self._latest.name].history_path, moved, listed)

    def canonical(self, edition: Edition, path: str, latest: Edition) -> str:
        """Return the page's address under `latest`, or its own if it has no counterpart there."""
        if path == self.errata[edition.name].path:
            found = None
        elif self.latest_pages:
            found = self.latest_pages.counterpart(path)
        else:
            found = self.counterpart(edition, path, latest)
        name = edition.name if found is None else LATEST
        return f"{name}/{address_of(Target(path if found is None else found))}"

    def redirects(self, edition: Edition) -> dict[str, str]:
        """Return the pages that earlier addresses lead to in this edition."""
        pages = self.errata[edition.name].paths
        moved = [pair for each in self._moves_into(edition) for pair in each.pages.items()]
        known = (*moved, *former_pages(edition.book))
        return {was: path for was, path in known if was not in pages and path in pages}

    def departures(self, edition: Edition, path: str) -> dict[str, str]:
        """Return where the anchors that earlier editions had at `path` are in this one."""
        return {
            anchor: address_of(target)
            for each in self._moves_into(edition)
            for anchor, target in each.anchors_by_page.get(path, {}).items()
            if target.path in self.errata[edition.name].written
        }

    def moves_by_page(self, edition: Edition) -> dict[str, list[object]]:
        """Return what sets each page apart that is not at the same place in all editions."""
        found = defaultdict[str, list[object]](list)
        for path, moved in self.latest_pages.moved.items() if self.latest_pages else ():
            found[path].append(moved)
        for other in self._editions:
            for path in self._displaced(edition, other):
                anchors = self._moved_anchors(edition, path, other)
                found[path].append((other.name, self.counterpart(edition, path, other), anchors))
        for path in {path for each in self._moves_into(edition) for path in each.anchors_by_page}:
            found[path].append(self.departures(edition, path))
        return dict(sorted(found.items()))

    def _newer(self, edition: Edition) -> Sequence[Edition]:
        """Return the editions that come after this one, newest first."""
        return self._editions[: self._places[edition.name] : -1]

    def _link(self, edition: Edition, path: str, other: Edition) -> dict[str, object]:
        anchors = self._moved_anchors(edition, path, other)
        return _link_to(other.name, self.counterpart(edition, path, other), anchors)

    def _marks(self, edition: Edition) -> list[str]:
        """Return the labels that follow an edition's name in the selector."""
        is_latest = edition is self._latest and not self.latest_pages
        marks = {LATEST: is_latest, "withdrawn": edition.withdrawal}
        return [label for label, applies in marks.items() if applies]

    def _displaced(self, edition: Edition, other: Edition) -> list[str]:
        """Return the pages that may have moved in `other`, or lost an anchor, or be gone."""
        own, theirs = self.errata[edition.name], self.errata[other.name]
        moves = self._moves_between(edition, other)
        moved = {*moves.pages, *moves.anchors_by_page, own.path, own.history_path}
        return sorted((moved & own.paths) | (own.paths - theirs.paths))

    def _moved_anchors(self, edition: Edition, path: str, other: Edition) -> dict[str, Target]:
        moved = self._moves_between(edition, other).anchors_by_page.get(path, {})
        return {was: to for was, to in moved.items() if to.path in self.errata[other.name].written}

    def _moves_into(self, edition: Edition) -> list[Moves]:
        """Return the moves from each earlier edition to this one."""
        earlier = self._editions[: self._places[edition.name]]
        return [self._moves_between(each, edition) for each in earlier]

    def _moves_between(self, start: Edition, end: Edition) -> Moves:
        """Return the moves between two editions, found by way of each edition between them."""
        first, last = self._places[start.name], self._places[end.name]
        if (first, last) not in self._moves:
            if first == last:
                moves = Moves()
            elif abs(first - last) == 1:
                moves = self._moves_between_neighbours(start, end)
            else:
                middle = self._editions[last - 1 if first < last else last + 1]
                moves = self._moves_between(start, middle).then(self._moves_between(middle, end))
            self._moves[first, last] = moves
        return self._moves[first, last]

    def _moves_between_neighbours(self, start: Edition, end: Edition) -> Moves:
        def work_out() -> tuple[dict[str, str], list[list[str]]]:
            return Moves.of(Pairing(start.book, end.book)).as_json()

        name, key = f"moves {self._id} {start.name} {end.name}", (start.digest, end.digest)
        return Moves.from_json(*self._cache.recall(name, key, work_out))


def _link_to(name: str, path: str | None, anchors: Mapping[str, Target]) -> dict[str, object]:
    """Return a link into the edition `name`. `anchors` are the page's headings that moved."""
    return {
        "address": f"{name}/{address_of(MISSING if path is None else Target(path))}",
        "is_missing": path is None,
        "anchors": {anchor: f"{name}/{address_of(target)}" for anchor, target in anchors.items()},
    }


def address_of(target: Target) -> str:
    """Return the target's address from the edition's folder."""
    page = f"{quote(target.path)}/".lstrip("/")
    return f"{page}#{quote(target.anchor)}" if target.anchor else page
