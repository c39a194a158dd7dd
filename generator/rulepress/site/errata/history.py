"""All the editions of one book, and the way from a page in one to the same page in another."""

from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import quote

from ...errata import Pairing
from ...model import Target
from ...releases import LATEST, Edition
from ...util.cache import Cache
from .edition import Errata
from .moves import Moves, former_pages

# The notice, on each edition's first page, for a reader whose page that edition lacks.
MISSING = Target("", "rp-missing")


class History:
    """All of a book's editions. An address that is no `Target` starts at the book's folder."""

    def __init__(self, id: str, editions: Sequence[Edition], cache: Cache) -> None:
        self._id, self._cache = id, cache
        self._editions = editions
        self._places = {each.name: at for at, each in enumerate(editions)}
        self._moves: dict[tuple[int, int], Moves] = {}
        self.errata = {each.name: Errata(id, each, editions, cache) for each in editions}
        self.releases = [self.errata[each.name] for each in reversed(editions) if each.version]

    def counterpart(self, edition: Edition, path: str, other: Edition) -> str | None:
        """Return the path in `other` of the page at `path`, if it has that page."""
        own, theirs = self.errata[edition.name], self.errata[other.name]
        generated = {own.path: theirs.path, own.history_path: theirs.history_path}
        if path in generated:
            return generated[path]
        found = self._between(edition, other).page(path)
        return found if found in theirs.paths else None

    def versions_of(self, edition: Edition, path: str) -> list[dict[str, object]]:
        """Return the selector's links from a page. `anchors` are its headings that moved."""
        versions: list[dict[str, object]] = []
        for other in reversed(self._editions):
            found = self.counterpart(edition, path, other)
            landing = MISSING if found is None else Target(found)
            versions.append(
                {
                    "name": other.name,
                    "address": f"{other.name}/{address_of(landing)}",
                    "is_missing": found is None,
                    "is_withdrawn": bool(other.withdrawal),
                    "anchors": {
                        anchor: f"{other.name}/{address_of(target)}"
                        for anchor, target in self._moved_anchors(edition, path, other).items()
                    },
                }
            )
        return versions

    def canonical(self, edition: Edition, path: str, latest: Edition) -> str:
        """Return the page's address under `latest`, or its own if it has no counterpart there."""
        is_own = path == self.errata[edition.name].path
        found = None if is_own else self.counterpart(edition, path, latest)
        name = edition.name if found is None else LATEST
        return f"{name}/{address_of(Target(path if found is None else found))}"

    def redirects(self, edition: Edition) -> dict[str, str]:
        """Return the pages that earlier addresses lead to in this edition."""
        pages = self.errata[edition.name].paths
        moved = [pair for each in self._into(edition) for pair in each.pages.items()]
        known = (*moved, *former_pages(edition.book))
        return {was: path for was, path in known if was not in pages and path in pages}

    def departures(self, edition: Edition, path: str) -> dict[str, str]:
        """Return where the anchors that earlier editions had at `path` are in this one."""
        return {
            anchor: address_of(target)
            for each in self._into(edition)
            for anchor, target in each.anchors_by_page.get(path, {}).items()
            if target.path in self.errata[edition.name].written
        }

    def moves_by_page(self, edition: Edition) -> dict[str, list[object]]:
        """Return what sets each page apart that is not at the same place in all editions."""
        own, found = self.errata[edition.name], defaultdict[str, list[object]](list)
        for other in self._editions:
            moves = self._between(edition, other)
            moved = {*moves.pages, *moves.anchors_by_page, own.path, own.history_path}
            for path in moved | (own.paths - self.errata[other.name].paths):
                anchors = self._moved_anchors(edition, path, other)
                found[path].append((other.name, self.counterpart(edition, path, other), anchors))
        for path in {path for each in self._into(edition) for path in each.anchors_by_page}:
            found[path].append(self.departures(edition, path))
        return dict(sorted(found.items()))

    def _moved_anchors(self, edition: Edition, path: str, other: Edition) -> dict[str, Target]:
        moved = self._between(edition, other).anchors_by_page.get(path, {})
        return {was: to for was, to in moved.items() if to.path in self.errata[other.name].written}

    def _into(self, edition: Edition) -> list[Moves]:
        earlier = self._editions[: self._places[edition.name]]
        return [self._between(each, edition) for each in earlier]

    def _between(self, start: Edition, end: Edition) -> Moves:
        """Return the moves between two editions, found by way of each edition between them."""
        first, last = self._places[start.name], self._places[end.name]
        if (first, last) not in self._moves:
            if abs(first - last) <= 1:
                moves = Moves() if first == last else self._step(start, end)
            else:
                middle = self._editions[last - 1 if first < last else last + 1]
                moves = self._between(start, middle).then(self._between(middle, end))
            self._moves[first, last] = moves
        return self._moves[first, last]

    def _step(self, start: Edition, end: Edition) -> Moves:
        def work_out() -> tuple[dict[str, str], list[list[str]]]:
            return Moves.of(Pairing(start.book, end.book)).as_json()

        name, key = f"moves {self._id} {start.name} {end.name}", (start.digest, end.digest)
        return Moves.from_json(*self._cache.recall(name, key, work_out))


def address_of(target: Target) -> str:
    """Return the target's address from the edition's folder."""
    page = f"{quote(target.path)}/".lstrip("/")
    return f"{page}#{quote(target.anchor)}" if target.anchor else page
