"""The menu of just-the-docs, in which each page names its parent by that page's title."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ....diagnostics import did_you_mean
from ....model.display import title_of
from ....util.grouping import grouped
from ....util.html import is_outside_link
from ...imported_page import ImportedPage
from ..addresses import link_to
from ..menu import MenuItem
from ..values import Lose, as_mapping, as_words, place_of
from .documents import SitePage


class PageTree:
    """The published pages of a site, each under its parent and in the menu's order."""

    def __init__(self, documents: list[SitePage], ignores_case: bool, lose: Lose) -> None:
        self._ignores_case = ignores_case
        self._by_title = grouped((document.title, document) for document in documents)
        self._parent_of: dict[SitePage, SitePage] = {}
        self._children = defaultdict[SitePage | None, list[SitePage]](list)
        for document in documents:
            title = document.words("parent")
            if parent := self._parent(document) if title else None:
                self._parent_of[document] = parent
            elif title:
                message = f"no page above this one is called `{title}`, so it is at the menu's top"
                hint = did_you_mean(title, self._by_title, "move it under `nav` in book.yaml")
                lose(place_of(document.file, "parent"), message, hint)
            self._children[self._parent_of.get(document)].append(document)

    def children_of(self, parent: SitePage | None) -> list[SitePage]:
        ordered = sorted(self._children[parent], key=self._order)
        is_reversed = parent and parent.words("child_nav_order") in ("desc", "reversed")
        return ordered[::-1] if is_reversed else ordered

    def _parent(self, child: SitePage) -> SitePage | None:
        """Return the page that fits best: by `grand_parent`, collection, and nearness."""

        def fit(parent: SitePage) -> tuple[object, ...]:
            above = child.words("grand_parent") or child.words("ancestor")
            folders = [posixpath.splitext(each.origin)[0].split("/") for each in (parent, child)]
            return (
                parent.words("parent") == above,
                bool(above) and parent.words("grand_parent") == above,
                parent.collection == child.collection,
                parent.values.get("has_children") is True,
                len(posixpath.commonprefix(folders)),
            )

        namesakes = self._by_title.get(child.words("parent"), [])
        return max((p for p in namesakes if child not in self._ancestry(p)), key=fit, default=None)

    def _ancestry(self, document: SitePage | None) -> Iterator[SitePage]:
        """Yield a page and those above it."""
        while document:
            yield document
            document = self._parent_of.get(document)

    def _order(self, document: SitePage) -> tuple[bool, bool, float, str]:
        """Return a sort key: `nav_order` before titles, and numbers before words."""
        stated = document.values.get("nav_order")
        value = document.values.get("title", document.title) if stated is None else stated
        if isinstance(value, int | float):
            return stated is None, False, value, document.title
        return stated is None, True, 0, str(value).lower() if self._ignores_case else str(value)


@dataclass(frozen=True)
class PageListing:
    """The two places that list the pages: the menu, and the end of each parent's page."""

    tree: PageTree
    targets: Mapping[SitePage, str]  # its own origin, or else where it sent its reader

    def menu(self, config: dict[str, Any]) -> Iterator[MenuItem]:
        """Yield the site's own pages, and then each collection as a group."""
        tops = self.tree.children_of(None)
        yield from self._items([each for each in tops if not each.collection])
        named = as_mapping(as_mapping(config.get("just_the_docs")).get("collections"))
        for name in dict.fromkeys([*named, *(each.collection for each in tops if each.collection)]):
            settings, own = as_mapping(named.get(name)), [d for d in tops if d.collection == name]
            if name == "posts":
                own.sort(key=lambda post: post.words("date"), reverse=True)
            if settings.get("nav_exclude") is not True:
                title = as_words(settings.get("name")) or title_of(name)
                yield MenuItem(title, children=list(self._items(own)))

    def list_children(self, parent: SitePage, page: ImportedPage) -> list[str]:
        """End the parent's page with links to its children, and return their targets."""
        children = [each for each in self.tree.children_of(parent) if each in self.targets]
        if not children or parent.values.get("has_toc") is False:
            return []
        has_text = any(line.strip() and line[0] != "#" for line in page.text.split("\n"))
        page.append(("\n---\n\n" if has_text else "\n") + "".join(map(self._line, children)))
        return [self.targets[each] for each in children]

    def _line(self, child: SitePage) -> str:
        title = re.sub(r"[\[\]*_<{]", r"\\\g<0>", child.title or child.origin)
        summary = f" – {child.words('summary')}" if child.words("summary") else ""
        return f"- [{title}]({link_to(self.targets[child])}){summary}\n"

    def _items(self, documents: list[SitePage]) -> Iterator[MenuItem]:
        for document in (each for each in documents if each.values.get("nav_exclude") is not True):
            below = list(self._items(self.tree.children_of(document)))
            target = self.targets.get(document, "")
            if target == document.origin:
                yield MenuItem(origin=target, children=below)
            else:
                url = target if is_outside_link(target) else ""
                yield MenuItem(document.title, url=url, children=below)
