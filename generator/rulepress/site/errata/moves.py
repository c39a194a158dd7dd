"""Where the pages and anchors of one edition are in another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ...errata import Pairing
from ...model import Book, Target
from ...model.display import row_anchors, slug


@dataclass(frozen=True)
class Moves:
    """The pages and anchors that moved. Anything else is where it was, or is gone."""

    pages: Mapping[str, str] = field(default_factory=dict)
    anchors: Mapping[Target, Target] = field(default_factory=dict)

    @classmethod
    def of(cls, pairing: Pairing) -> Moves:
        pages = {was: path for was, path in pairing.pages.items() if was != path}
        homes = dict(_homes(pairing))
        for was, home in homes.items():  # a page that is gone leads to what it showed first
            if was.path not in pairing.new.page_at:
                pages.setdefault(was.path, home.path)
        paged = cls(pages)
        return cls(pages, {was: home for was, home in homes.items() if paged.follow(was) != home})

    @classmethod
    def from_json(cls, pages: dict[str, str], anchors: list[list[str]]) -> Moves:
        return cls(pages, {Target(a, b): Target(c, d) for a, b, c, d in anchors})

    def as_json(self) -> tuple[dict[str, str], list[list[str]]]:
        anchors = [[was.path, was.anchor, to.path, to.anchor] for was, to in self.anchors.items()]
        return dict(self.pages), anchors

    def follow(self, target: Target) -> Target:
        return self.anchors.get(target) or Target(self.page(target.path), target.anchor)

    def page(self, path: str) -> str:
        return self.pages.get(path, path)

    def then(self, later: Moves) -> Moves:
        """Return the moves that do these and then the `later` ones."""
        back = {path: was for was, path in self.pages.items()}
        starts = (Target(back.get(each.path, each.path), each.anchor) for each in later.anchors)
        return Moves(
            {path: later.page(self.page(path)) for path in (*self.pages, *later.pages)},
            {each: later.follow(self.follow(each)) for each in (*self.anchors, *starts)},
        )

    @cached_property
    def anchors_by_page(self) -> dict[str, dict[str, Target]]:
        by_page: dict[str, dict[str, Target]] = {}
        for was, target in self.anchors.items():
            by_page.setdefault(was.path, {})[was.anchor] = target
        return by_page


def former_pages(book: Book) -> Iterator[tuple[str, str]]:
    """Yield each address that a `formerly` keeps, with the page that it now leads to."""
    for page in book.pages:
        yield from ((former, page.path) for former in page.formerly)
    for table in (table for table in book.tables if not table.has_entries):
        for row in (row for row in table.rows if table.formerly or row.formerly):
            ids, keys = (table.id, *table.formerly), (row.key, *row.formerly)
            if row.page is not None:
                yield from ((f"{slug(id)}/{slug(key)}", row.page) for id in ids for key in keys)


def _homes(pairing: Pairing) -> Iterator[tuple[Target, Target]]:
    """Yield the old and the new place of each definition, and of each row that has moved."""
    old, new = pairing.old.homes, pairing.new.homes
    shown = {was: id for was, id in pairing.ids.items() if was in old and id in new}
    yield from ((old[was], new[id]) for was, id in shown.items())
    for was, table in (pair for pair in pairing.tables() if pair[0].id in shown):
        old_home, home = old[was.id], new[table.id]
        moved = {k: key for k, key in pairing.rows(was.id).items() if k != key or old_home != home}
        if moved:
            before, after = row_anchors(was, old_home.anchor), row_anchors(table, home.anchor)
            for old_key, key in moved.items():
                yield Target(old_home.path, before[old_key]), Target(home.path, after[key])
