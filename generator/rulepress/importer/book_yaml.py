"""Writes book.yaml: the title, and the pages in the order that the original gave them."""

import posixpath
import re
from itertools import groupby
from urllib.parse import unquote

from ..frontend.resolve.addresses import folders_above
from ..model.display import title_of
from ..util.grouping import grouped
from .imported_page import ImportedPage
from .names import NOTION_ID, cleaned
from .yaml_text import indented, key_value, scalar

_ORDER_KEYS = ("order", "nav_order", "sidebar_position", "position")
_GROUP_KEYS = ("section", "group")
_LISTS_THE_PAGES = ("summary.md", "_sidebar.md")  # mdBook, GitBook and Docsify
_ANY_FIRST_PAGE = ("home", "index", "readme", "contents", "introduction", "welcome")
_LAST = float("inf")


def book_yaml(name: str, pages: list[ImportedPage]) -> str:
    """Return the file's text. `name` is the original's, and the title unless a page gives one."""
    index = next((page for page in pages if page.name.lower() == "index"), None)
    title = index.stated_title if index and _names_book(index) else cleaned(name)
    settings = {"title": title_of(title) if title.islower() else title}
    origins = {page.origin for page in pages}
    for page in pages:  # one brew among other pages does not speak for them all
        if page.is_finished or page is index or len(origins) == 1:
            settings |= page.book_settings
    lines = [key_value(*setting) for setting in settings.items()]
    nav = _NavWriter([page for page in pages if page is not index], _ranks(pages)).of("")
    return "\n".join([*lines, *(["nav:", *indented(nav)] if nav else []), ""])


def _names_book(index: ImportedPage) -> bool:
    """Return whether the first page's title is the book's, and neither a slogan nor "Home"."""
    title = index.stated_title
    if not title or title.lower() in _ANY_FIRST_PAGE:
        return False
    is_slogan = re.search(r"\w{4}[.!?] .*[.!?]$", title)
    return "title" in index.settings or not is_slogan


class _NavWriter:
    def __init__(self, pages: list[ImportedPage], ranks: dict[str, float]) -> None:
        self._pages = {page.name.removesuffix("/index"): page for page in pages}
        self._ranks = ranks
        # All the pages below each folder.
        self._inside = grouped((f, name) for name in self._pages for f in folders_above(name))

    def of(self, folder: str) -> list[str]:
        """Return a folder's lines, or none if nothing in it has a stated place."""
        prefix = f"{folder}/" if folder else ""
        inside = self._inside.get(folder, [])
        if not any(self._pages[name].name in self._ranks for name in inside):
            return []
        paths = {prefix + name.removeprefix(prefix).partition("/")[0] for name in inside}
        lines = []
        for group, run in groupby(sorted(paths, key=self._order), self._group):
            entries = [line for path in run for line in self._item(path)]
            lines += [f"- {scalar(group)}:", *indented(indented(entries))] if group else entries
        return lines

    def _item(self, path: str) -> list[str]:
        page, below = self._pages.get(path), self.of(path)
        own = [f"- {scalar(path)}"]
        if not below:
            return own
        title = page.title if page else posixpath.basename(path)
        return [f"- {scalar(title)}:", *indented(indented(own + below if page else below))]

    def _order(self, path: str) -> tuple[float, str]:
        own = [self._pages[path]] if path in self._pages else []
        pages = own or [self._pages[name] for name in self._inside[path]]
        # A number in front matter counts within its folder, and so says nothing of the folder.
        ranked = (page for page in pages if own or _stated_order(page) is None)
        rank = min((self._ranks.get(page.name, _LAST) for page in ranked), default=_LAST)
        return rank, re.sub("[0-9]+", lambda number: number[0].zfill(12), path.casefold())

    def _group(self, path: str) -> str:
        settings = self._pages[path].settings if path in self._pages else {}
        return next((settings[key] for key in _GROUP_KEYS if key in settings), "")


def _ranks(pages: list[ImportedPage]) -> dict[str, float]:
    """Return each page's rank, by front matter, place in one file, or a list of pages."""
    ranks: dict[str, float] = {}
    for page in pages:
        folder, name = posixpath.dirname(page.name), posixpath.basename(page.origin)
        is_contents = name.lower() in _LISTS_THE_PAGES
        if is_contents or NOTION_ID.search(name):  # a Notion page lists its own subpages
            for address in re.findall(r"\]\(([^()\s#]+)\.md", page.text):
                listed = posixpath.normpath(posixpath.join(folder, unquote(address)))
                if is_contents or posixpath.dirname(listed) == page.name.removesuffix("index"):
                    ranks.setdefault(listed, len(ranks))
    for page in pages:
        stated = _stated_order(page) if page.position is None else page.position
        if stated is not None:
            ranks[page.name] = stated
    return ranks


def _stated_order(page: ImportedPage) -> float | None:
    values = (page.settings.get(key, "") for key in _ORDER_KEYS)
    return next((float(each) for each in values if re.fullmatch(r"-?\d+(\.\d+)?", each)), None)
