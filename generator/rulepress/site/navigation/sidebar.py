"""The part of a book's contents that one page shows beside it.

A short book shows all of it. A long one shows the way to the page, and the nearest neighbours at
each step, so that a page does not grow with its book.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ...model import NavEntry, Target
from ...model.display import slug
from ...util.hashing import key_of
from ...util.numbering import Numbering

MOST_SHOWN = 40  # of a whole book, or else of one list
_NEIGHBOURS = 6  # on each side, in a longer list


@dataclass(eq=False)
class Branch:
    """A page, a group of pages, or a page that heads a group."""

    title: str
    page: str | None
    children: list[Branch] = field(default_factory=list)
    anchor: str = ""  # of a group, on the page of contents
    url: str = ""  # of a link to another site

    @cached_property
    def key(self) -> str:
        """Return all that is shown of it while it is folded."""
        return repr((self.title, self.page, bool(self.children), self.anchor, self.url))


@dataclass(frozen=True)
class Item:
    """A branch as one page's sidebar shows it."""

    title: str
    target: Target | None
    is_current: bool = False
    is_folded: bool = False
    below: Listing | None = None
    url: str = ""


@dataclass(frozen=True)
class Listing:
    """One level of a sidebar, which may show only some of its `count` items."""

    items: list[Item]
    count: int
    whole: Target | None  # where all of them are listed, if only some are here


@dataclass
class Sidebar:
    """One page's view of the navigation. A page that reads only this depends only on its `key`."""

    key: tuple[object, ...]
    navigation: Navigation = field(repr=False)


class Navigation:
    """A book's contents as a tree, from which each page's sidebar is cut."""

    def __init__(self, entries: Iterable[NavEntry], contents_page: str) -> None:
        self._contents_page = contents_page
        self._positions: dict[str, tuple[int, ...]] = {}  # to each page, by its place in each list
        self._items: dict[Branch, Item] = {}  # as they look from a page that is not under them
        self._list_keys: dict[tuple[Branch, range], str] = {}
        self._anchors: set[str] = set()
        self._numbering = Numbering(self._anchors)
        self.root = Branch("", None, self._branches(entries, ()))

    @property
    def is_long(self) -> bool:
        return len(self._positions) > MOST_SHOWN

    def seen_from(self, page: str) -> Listing:
        return self._listing(self.root, page, self._positions.get(page, ()))

    def sidebars(self) -> dict[str, Sidebar]:
        """Return each listed page's sidebar. The first page's is that of all the others."""
        all_shown = "" if self.is_long else repr(self.root)
        return {
            page: Sidebar((self._contents_page, all_shown, *self._keys_along(position)), self)
            for page, position in {"": (), **self._positions}.items()
        }

    def _keys_along(self, position: tuple[int, ...]) -> Iterator[tuple[str, int | None]]:
        """Yield the key of each list that is open on the way to a page, and the way on from it."""
        parent = self.root
        for here in (*position, None):
            listed, shown = parent.children, _shown(len(parent.children), here)
            if (parent, shown) not in self._list_keys:
                keys = [listed[at].key for at in shown]
                self._list_keys[parent, shown] = key_of(keys, len(listed)) if listed else ""
            yield self._list_keys[parent, shown], here
            parent = parent if here is None else listed[here]

    def _branches(self, entries: Iterable[NavEntry], position: tuple[int, ...]) -> list[Branch]:
        listed = (entry for entry in entries if entry.page != "")  # the book's title leads there
        return [self._branch(entry, (*position, at)) for at, entry in enumerate(listed)]

    def _branch(self, entry: NavEntry, position: tuple[int, ...]) -> Branch:
        branch, below = Branch(entry.title, entry.page, url=entry.url), entry.children
        if below and below[0].title == entry.title and below[0].page is not None:
            branch.page, below = below[0].page, below[1:]
        if branch.page is not None:
            self._positions.setdefault(branch.page, position)
        if below:
            branch.anchor = self._numbering.unclaimed(f"in--{slug(entry.title)}")
            self._anchors.add(branch.anchor)
            branch.children = self._branches(below, position)
        return branch

    def _listing(self, parent: Branch, page: str, position: tuple[int, ...]) -> Listing:
        count, here = len(parent.children), position[0] if position else None
        shown = _shown(count, here)
        full_list = self._in_contents(parent) if len(shown) < count else None
        items = [
            self._item(parent.children[at], page, position if at == here else ()) for at in shown
        ]
        return Listing(items, count, full_list)

    def _item(self, branch: Branch, page: str, position: tuple[int, ...]) -> Item:
        if position or branch.page == page or (branch.children and not self.is_long):
            return self._new_item(branch, page, position)
        if branch not in self._items:
            self._items[branch] = self._new_item(branch, page, position)
        return self._items[branch]

    def _new_item(self, branch: Branch, page: str, position: tuple[int, ...]) -> Item:
        target = None if branch.page is None else Target(branch.page)
        if branch.children and self.is_long and not position:
            return Item(branch.title, target or self._in_contents(branch), is_folded=True)
        below = self._listing(branch, page, position[1:]) if branch.children else None
        return Item(branch.title, target, branch.page == page, below=below, url=branch.url)

    def _in_contents(self, group: Branch) -> Target:
        return Target(self._contents_page, group.anchor)


def _shown(count: int, here: int | None) -> range:
    """Return the places that are shown of a list, in which the way to the page may be `here`."""
    if count <= MOST_SHOWN:
        return range(count)
    first = max(0, min((here or 0) - _NEIGHBOURS, count - 2 * _NEIGHBOURS - 1))
    return range(first, first + 2 * _NEIGHBOURS + 1)
