"""Finds what a link in the original meant."""

import os
import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ...frontend.resolve.addresses import address_of
from ...frontend.resolve.pages.anchors import anchor_on
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source.files import is_file
from ...model.display import folded, slug
from ..imported_page import ImportedPage
from ..names import FileNames, cleaned_path, linked_path
from ..originals import MARKDOWN, PAGES, Originals, whole_database

_PAGE_ENDING = re.compile(rf"(?:{'|'.join(map(re.escape, MARKDOWN))}|\.html?|/)$", re.IGNORECASE)
_FOLDER_PAGES = ("index.md", "README.md", "index.html", "index.htm")
_PRIVATE = "_private/"
_NOTION_ID = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class LinkTarget:
    page: DraftPage
    anchor: str | None  # None if the page has no such heading


class TargetFinder:
    """The pages and files that links can lead to, by exact path or by the book's looser lookup."""

    def __init__(
        self, originals: Originals, imported: list[ImportedPage], outline: Outline, names: FileNames
    ) -> None:
        self.outline = outline
        self.files: dict[str, Path] = {}  # to copy, by their paths in the book
        self.origin_of: dict[str, str] = {}  # of each file, by the name that it was first given
        self._root = originals.sources.root
        self._names = names
        self._file_names: dict[str, str] = {}
        self._by_base_name: dict[str, list[str]] = {}
        self._pieces: dict[str, list[DraftPage]] = {}  # what each original has become
        self._headings: dict[DraftPage, tuple[dict[str, LinkTarget], dict[str, DraftPage]]] = {}
        self._origins: dict[DraftPage, str] = {}
        self._by_other_name: dict[str, str] = {}  # by a Notion id, or a `slug` in front matter
        read = {each.origin for each in imported}
        for origin, path in originals.files.items():
            if not originals.is_page(origin) and origin not in read:
                self._add_file(origin, path)
        self._hidden_pages = {address_of(each.name) for each in imported if each.is_hidden}
        for each in imported:
            if page := outline.pages.get(address_of(each.name)):
                self._pieces.setdefault(each.origin, []).append(page)
                self._origins[page] = each.origin
            others = _NOTION_ID.findall(posixpath.basename(each.origin))
            others += [each.settings.get(key, "").strip("/") for key in ("slug", "permalink")]
            self._by_other_name |= dict.fromkeys(filter(None, others), each.origin)

    def file(self, path: str, seen_from: ImportedPage) -> str | None:
        """Return the book's name for an image or an attachment."""
        paths = _paths(path, seen_from)
        if exact := next((each for each in paths if each in self._file_names), None):
            return self._file_names[exact]
        if not posixpath.splitext(path)[1] or path.lower().endswith(PAGES):
            return None
        end = f"/{path.lstrip('./')}".casefold()
        namesakes = self._by_base_name.get(posixpath.basename(end), [])
        if found := [each for each in namesakes if f"/{each}".casefold().endswith(end)]:
            return self._file_names[max(found, key=lambda each: _nearness(each, seen_from.origin))]
        return self._image_nearby(path, paths[0]) if IMAGE.search(path) else None

    def keep_private(self, name: str) -> None:
        """Move a file to the folder from which only what a page links to is published."""
        if not name.startswith(_PRIVATE):
            origin = self.origin_of[name]
            self._file_names[origin] = _PRIVATE + name
            self.files[_PRIVATE + name] = self.files.pop(name)

    def is_hidden(self, path: str, seen_from: ImportedPage, is_wiki: bool) -> bool:
        """Return whether a link would lead from a published page to a hidden one."""
        if seen_from.is_hidden or not self._hidden_pages or not path:
            return False
        pages = self._pages(path, seen_from, is_wiki)
        return bool(pages) and pages[0].path in self._hidden_pages

    def section(
        self, path: str, heading: str, seen_from: ImportedPage, is_wiki: bool
    ) -> LinkTarget | None:
        """Return the page and the heading that a link means, or None if there is no such page."""
        if not (pages := self._pages(path, seen_from, is_wiki)):
            return None
        heading = heading.removeprefix("^")
        if not heading:
            return LinkTarget(pages[0], "")
        if len(pages) == 1:
            return LinkTarget(pages[0], anchor_on(pages[0], heading))
        names = (heading, heading.rpartition("#")[2])  # Obsidian's `Camp#Food` names `Food`
        found = (self._in_pieces(pages, name, is_wiki) for name in names)
        return next(filter(None, found), LinkTarget(pages[0], None))

    def notion_page(self, address: str) -> DraftPage | None:
        """Return the page behind a web address in Notion, if it came with the export."""
        origins = (self._by_other_name.get(id, "") for id in _NOTION_ID.findall(address))
        return next((self._pieces[each][0] for each in origins if each in self._pieces), None)

    def _in_pieces(self, pages: list[DraftPage], heading: str, is_wiki: bool) -> LinkTarget | None:
        """Return the section with this heading among the pages cut from one original."""
        if pages[0] not in self._headings:
            numbered, named = self._headings[pages[0]] = {}, {}
            seen = Counter[str]()
            for page in pages:
                for anchor, words in page.sections.items():
                    # An anchor such as `notes-1` counts the like headings of the whole original.
                    name = slug(words)
                    key = f"{name}-{seen[name]}" if seen[name] else name
                    numbered[key] = LinkTarget(page, anchor)
                    seen[name] += 1
                    named.setdefault(folded(words), page)
                    named.setdefault(folded(anchor), page)
        numbered, named = self._headings[pages[0]]
        if not is_wiki and heading in numbered:
            return numbered[heading]
        home = named.get(folded(heading))
        return LinkTarget(home, anchor_on(home, heading)) if home else None

    def _pages(self, path: str, seen_from: ImportedPage, is_wiki: bool) -> list[DraftPage]:
        """Return the page that a path means. An original that was cut up gives all its pages."""
        if not path:
            return self._pieces.get(seen_from.origin, [])
        stem = _PAGE_ENDING.sub("", path)
        for whole in [*_paths(path, seen_from), *_paths(stem, seen_from)]:
            inside = (posixpath.normpath(f"{whole}/{name}") for name in _FOLDER_PAGES)
            for origin in (whole, f"{whole}.md", whole_database(whole), *inside):
                if origin in self._pieces:
                    return self._pieces[origin]
        others = [stem.strip("/"), *_NOTION_ID.findall(posixpath.basename(stem))]
        if known := next((name for name in others if name in self._by_other_name), None):
            return self._pieces.get(self._by_other_name[known], [])
        if not (page := self._nearest_page(stem, seen_from, is_wiki)):
            return []
        pieces = self._pieces.get(self._origins.get(page, ""), [])
        return pieces if pieces[:1] == [page] else [page]

    def _nearest_page(self, stem: str, seen_from: ImportedPage, is_wiki: bool) -> DraftPage | None:
        """Return the nearest page that fits, as Obsidian does."""
        if not folded(stem):
            return None
        beside = self.outline.page_at(cleaned_path(_paths(stem, seen_from)[0]))
        if beside and beside.path and not is_wiki:
            return beside
        found = self.outline.find(cleaned_path(stem)) or self.outline.find(stem)
        pages = [each for each in found if isinstance(each, DraftPage)]
        return max(pages, key=lambda page: _nearness(page.name, seen_from.name), default=None)

    def _image_nearby(self, path: str, from_root: str) -> str | None:
        """Return an image that lies around a lone file, or beside the folder."""
        places = [self._root / from_root]
        if "/" not in path:
            places += [folder / path for folder in sorted(self._root.glob("*/"))]
        found = next((each for each in places if is_file(each) and not each.is_symlink()), None)
        return self._add_file(os.path.relpath(found, self._root), found) if found else None

    def _add_file(self, origin: str, path: Path) -> str:
        origin = Path(origin).as_posix()
        if origin not in self._file_names:
            self._file_names[origin] = self._names.file_for(origin.replace("../", ""))
            self.origin_of[self._file_names[origin]] = origin
            self._by_base_name.setdefault(posixpath.basename(origin).casefold(), []).append(origin)
            self.files[self._file_names[origin]] = path
        return self._file_names[origin]


def _paths(path: str, seen_from: ImportedPage) -> list[str]:
    """Return `path` as seen from the page's folder, and from the top."""
    return [linked_path(path, seen_from.origin), linked_path(path, "")]


def _nearness(path: str, to: str) -> tuple[int, int]:
    """Return a rank: most folders in common, then fewest folders."""
    folders = [each.split("/")[:-1] for each in (path, to)]
    return len(posixpath.commonprefix(folders)), -len(folders[0])
