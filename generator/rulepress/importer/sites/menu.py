"""An old site's menu, and how book.yaml spells it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ..imported_page import ImportedPage
from ..yaml_text import indented, key_value, scalar


@dataclass(eq=False)
class MenuItem:
    """A page by its origin, a link to another site, or a group. Any may have items below it."""

    title: str = ""  # if it is not the page's own
    origin: str = ""
    url: str = ""
    children: list[MenuItem] = field(default_factory=list)

    def walk(self) -> Iterator[MenuItem]:
        yield self
        for child in self.children:
            yield from child.walk()


def nav_lines(items: Iterable[MenuItem], pages: Mapping[str, ImportedPage]) -> list[str]:
    """Return the lines under `nav`. `pages` are the published ones, by origin."""
    lines = []
    for item in items:
        page, below = pages.get(item.origin), nav_lines(item.children, pages)
        title = item.title or (page.title if page else "")
        if page and title == page.title:
            own = [f"- {scalar(nav_name(page))}"]
        else:
            target = nav_name(page) if page else item.url
            own = [f"- {key_value(title, target) if title else scalar(target)}"] if target else []
        lines += [f"- {scalar(title)}:", *indented(indented(own + below))] if below else own
    return lines


def nav_name(page: ImportedPage) -> str:
    return page.name.removesuffix("/index")
