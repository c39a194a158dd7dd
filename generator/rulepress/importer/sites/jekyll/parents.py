"""The menu of just-the-docs, in which each page names its parent by that page's title."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from ....diagnostics import did_you_mean
from ..values import Lose, place_of
from .documents import Document


class Family:
    """The published pages of a site, each under its parent and in the menu's order."""

    def __init__(self, documents: list[Document], ignores_case: bool, lose: Lose) -> None:
        self._ignores_case = ignores_case
        self._by_title = defaultdict[str, list[Document]](list)
        self.parent_of: dict[Document, Document] = {}
        self._children = defaultdict[Document | None, list[Document]](list)
        for document in documents:
            self._by_title[document.title].append(document)
        for document in documents:
            title = document.words("parent")
            if parent := self._parent(document) if title else None:
                self.parent_of[document] = parent
            elif title:
                message = f"no page above this one is called `{title}`, so it is at the menu's top"
                hint = did_you_mean(title, self._by_title, "move it under `nav` in book.yaml")
                lose(place_of(document.file, "parent"), message, hint)
            self._children[self.parent_of.get(document)].append(document)

    def children_of(self, parent: Document | None) -> list[Document]:
        ordered = sorted(self._children[parent], key=self._order)
        is_reversed = parent and parent.words("child_nav_order") in ("desc", "reversed")
        return ordered[::-1] if is_reversed else ordered

    def _parent(self, child: Document) -> Document | None:
        """Return the page that fits best: by `grand_parent`, collection, and nearness."""

        def fit(parent: Document) -> tuple[object, ...]:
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
        return max((p for p in namesakes if child not in self._line(p)), key=fit, default=None)

    def _line(self, document: Document | None) -> Iterator[Document]:
        """Yield a page and those above it."""
        while document:
            yield document
            document = self.parent_of.get(document)

    def _order(self, document: Document) -> tuple[bool, bool, float, str]:
        """Return a sort key: `nav_order` before titles, and numbers before words."""
        stated = document.values.get("nav_order")
        value = document.values.get("title", document.title) if stated is None else stated
        if isinstance(value, int | float):
            return stated is None, False, value, document.title
        return stated is None, True, 0, str(value).lower() if self._ignores_case else str(value)
