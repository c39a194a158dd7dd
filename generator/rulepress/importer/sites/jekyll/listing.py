"""Lists a Jekyll site's pages as just-the-docs did: in the menu, and at the end of each parent."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ....model.display import title_of
from ....util.html import is_outside_link
from ...imported_page import ImportedPage
from ..addresses import link_to
from ..menu import MenuItem
from ..values import as_mapping, as_words
from .documents import Document
from .parents import Family


@dataclass(frozen=True)
class Listing:
    family: Family
    targets: Mapping[Document, str]  # its own origin, or else where it sent its reader

    def menu(self, config: dict[str, Any]) -> Iterator[MenuItem]:
        """Yield the site's own pages, and then each collection as a group."""
        tops = self.family.children_of(None)
        yield from self._items([each for each in tops if not each.collection])
        named = as_mapping(as_mapping(config.get("just_the_docs")).get("collections"))
        for name in dict.fromkeys([*named, *(each.collection for each in tops if each.collection)]):
            settings, own = as_mapping(named.get(name)), [d for d in tops if d.collection == name]
            if name == "posts":
                own.sort(key=lambda post: post.words("date"), reverse=True)
            if settings.get("nav_exclude") is not True:
                title = as_words(settings.get("name")) or title_of(name)
                yield MenuItem(title, children=list(self._items(own)))

    def list_children(self, parent: Document, page: ImportedPage) -> list[str]:
        """End the parent's page with links to its children, and return their targets."""
        children = [each for each in self.family.children_of(parent) if each in self.targets]
        if not children or parent.values.get("has_toc") is False:
            return []
        has_text = any(line.strip() and line[0] != "#" for line in page.text.split("\n"))
        page.append("\n" + "---\n\n" * has_text + "".join(map(self._line, children)))
        return [self.targets[each] for each in children]

    def _line(self, child: Document) -> str:
        title = re.sub(r"[\[\]*_<{]", r"\\\g<0>", child.title or child.origin)
        summary = f" – {child.words('summary')}" if child.words("summary") else ""
        return f"- [{title}]({link_to(self.targets[child])}){summary}\n"

    def _items(self, documents: list[Document]) -> Iterator[MenuItem]:
        for document in (each for each in documents if each.values.get("nav_exclude") is not True):
            below = list(self._items(self.family.children_of(document)))
            target = self.targets.get(document, "")
            if target == document.origin:
                yield MenuItem(origin=target, children=below)
            else:
                url = target if is_outside_link(target) else ""
                yield MenuItem(document.title, url=url, children=below)
