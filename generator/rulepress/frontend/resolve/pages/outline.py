"""Everything in a book that a link can name, and how a name finds it."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TypeAlias

from ....diagnostics import closest
from ....diagnostics.similarity import Spellings
from ....model import Definition, Table, Target
from ....model.display import folded, slug
from ....util.numbering import Numbering
from ..context import Context
from .anchors import PageIndex, RowIndex
from .drafts import DraftPage, aliases_of

Named: TypeAlias = "DraftPage | Definition"


@dataclass(frozen=True)
class Asset:
    name: str
    address: str
    path: Path


@dataclass
class Outline:
    context: Context
    definitions: dict[str, Definition]
    pages: dict[str, DraftPage]
    homes: dict[str, Target] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.assets = _assets(self.context.registry.book.files)
        # These are first asked for once the pages are laid out, and then no longer change.
        self.page_index = cache(lambda page: PageIndex(page, self.definitions))
        self.section_spellings = cache(self._section_spellings)
        self._row_indexes: dict[str, RowIndex] = {}
        self._by_id: dict[str, list[str]] = {}
        self._by_path: dict[str, list[Named | str]] = {}
        self._by_path_end: dict[str, list[Named | str]] = {}
        self._by_title: dict[str, list[Named | str]] = {}
        for id, definition in self.definitions.items():
            shape = self.context.registry.written[id].shape
            self._by_id.setdefault(folded(id), []).append(id)
            self._add_titles(
                id, [definition.title, *aliases_of(self.context, shape.aliases if shape else None)]
            )
        for page in self.pages.values():
            for path in {folded_path(page.name), folded_path(page.path)} - {""}:
                self._by_path.setdefault(path, []).append(page)
                parts = path.split("/")
                for start in range(1, len(parts)):
                    self._by_path_end.setdefault("/".join(parts[start:]), []).append(page)
            self._add_titles(page, [page.title, *page.aliases])
        self._add_former_names()

    def find(self, name: str) -> list[Named]:
        """What the first step that matches finds: id, path, end of a path, then title or alias."""
        if name in self.definitions:
            return [self.definitions[name]]
        ids = None if "/" in name or name.lower().endswith(".md") else self._by_id.get(folded(name))
        path = folded_path(without_ending(name))
        found = ids or self._by_path.get(path) or self._by_path_end.get(path)
        return self._distinct(found or self._by_title.get(folded(name), []))

    def find_definitions(self, name: str) -> list[Definition]:
        """As `find`, where only a definition will do."""
        found = [name] if name in self.definitions else self._by_id.get(folded(name))
        ids = (
            each for each in found or self._by_title.get(folded(name), []) if isinstance(each, str)
        )
        return [self.definitions[id] for id in dict.fromkeys(ids)]

    def page_at(self, path: str) -> DraftPage | None:
        """The page at a path from the book's folder."""
        if path in ("", "."):
            return self.pages[""]
        found = self._by_path.get(folded_path(without_ending(path)), [])
        pages = [page for page in found if isinstance(page, DraftPage)]
        return next(
            (p for p in pages if p.name == without_ending(path)), pages[0] if pages else None
        )

    def page_of(self, id: str) -> DraftPage | None:
        return self.pages[self.homes[id].path] if id in self.homes else None

    def find_assets(self, name: str) -> list[Asset]:
        if name in self.assets:
            return [self.assets[name]]
        return self._assets_by_path_end.get(name.casefold(), [])

    def row_index(self, table: Table) -> RowIndex:
        """Return the index of a table's rows at its home."""
        if table.id not in self._row_indexes:
            home = self.homes.get(table.id)
            self._row_indexes[table.id] = RowIndex(table, home.anchor if home else "")
        return self._row_indexes[table.id]

    def suggestions(self, name: str) -> list[str]:
        """Return the link targets that are spelt much like `name`, best first."""
        stem, known = without_ending(name), self._link_spellings
        close = closest(stem, known) or closest(stem.rpartition("/")[2], known)
        return list(dict.fromkeys(self.link_name(self._by_spelling[each]) for each in close))

    def closest_file(self, name: str) -> Asset | None:
        """Return the file whose own name is most like `name`, if any is close."""
        close = closest(name, self._file_spellings)
        return self._assets_by_path_end[close[0].casefold()][-1] if close else None

    @cached_property
    def embed_spellings(self) -> Spellings:
        return Spellings([*self.definitions, *self.assets])

    @cached_property
    def page_spellings(self) -> Spellings:
        return Spellings(page.name for page in self.pages.values())

    @cached_property
    def hidden_page_names(self) -> set[str]:
        """Return the folded file names of the pages that are written but not shown."""
        shown = {page.written for page in self.pages.values()}
        hidden = (page for page in self.context.registry.book.pages.values() if page not in shown)
        return {folded(posixpath.basename(page.name)) for page in hidden}

    @cached_property
    def folders(self) -> set[str]:
        """Return the address of each folder that holds a page, however deep."""
        return {folder for path in self.pages for folder in folders_above(path)} - {""}

    def link_name(self, named: Named) -> str:
        """The shortest thing to put between `[[ ]]` that finds only this."""
        if isinstance(named, Definition):
            return named.id
        candidates = [named.name.rpartition("/")[2], named.name]
        usable = (name for name in candidates if not any(mark in name for mark in "#|[]"))
        return next(
            (name for name in usable if self.leads_to(name) is named), f"{named.path or 'index'}.md"
        )

    def leads_to(self, name: str) -> DraftPage | None:
        """The page that a link by this name opens, if it opens just one."""
        match self.find(name):
            case [DraftPage() as page]:
                return page
            case [definition] if isinstance(definition, Definition):
                return self.page_of(definition.id)
        return None

    @cached_property
    def _assets_by_path_end(self) -> dict[str, list[Asset]]:
        assets: dict[str, list[Asset]] = defaultdict(list)
        for asset in self.assets.values():
            parts = asset.name.casefold().split("/")
            for start in range(len(parts)):
                assets["/".join(parts[start:])].append(asset)
        return assets

    @cached_property
    def _by_spelling(self) -> dict[str, Named]:
        named: dict[str, Named] = {}
        for page in self.pages.values():
            names = [page.title, *page.aliases, page.name.rpartition("/")[2], page.name]
            named |= dict.fromkeys(names, page)
        for id in self.homes:
            named |= dict.fromkeys([self.definitions[id].title, id], self.definitions[id])
        # Of two spellings that differ only in case, the later stands for both.
        return {name: named[name] for name in {each.casefold(): each for each in named}.values()}

    @cached_property
    def _link_spellings(self) -> Spellings:
        return Spellings(self._by_spelling)

    @cached_property
    def _file_spellings(self) -> Spellings:
        return Spellings(map(posixpath.basename, self.assets))

    def _section_spellings(self, page: DraftPage, table_id: str | None) -> Spellings:
        table = self.definitions.get(table_id or "")
        keys = table.by_key if isinstance(table, Table) else ()
        return Spellings([*keys, *page.sections.values()])

    def _add_former_names(self) -> None:
        """An old name finds what it used to, unless it finds something else now."""
        for id, definition in self.definitions.items():
            for name in definition.formerly:
                if not self.find(name):
                    self._by_id[folded(name)] = [id]
        for page in self.pages.values():
            for path in map(folded_path, page.formerly):
                self._by_path.setdefault(path, [page])
                self._by_path_end.setdefault(path.rpartition("/")[2], [page])

    def _add_titles(self, owner: DraftPage | str, titles: Iterable[str]) -> None:
        for title in {folded(title) for title in titles if title}:
            self._by_title.setdefault(title, []).append(owner)

    def _distinct(self, found: Iterable[Named | str]) -> list[Named]:
        """A definition and the page that it is at home on count as one."""
        named = [self.definitions[each] if isinstance(each, str) else each for each in found]
        pages = list(dict.fromkeys(each for each in named if isinstance(each, DraftPage)))
        paths = {page.path for page in pages}
        definitions = [each for each in named if isinstance(each, Definition)]
        shown = [each for each in definitions if each.id in self.homes]
        elsewhere = [each for each in shown if self.homes[each.id].path not in paths]
        return [*pages, *elsewhere] or [*definitions]


def without_ending(name: str) -> str:
    stem, _, ending = name.rpartition(".")
    return stem if ending.lower() in ("md", "yaml", "yml") else name


def folders_above(path: str) -> list[str]:
    """Return the folders that hold a page, from the book's own, which is empty, inwards."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(len(parts))]


def folded_path(path: str) -> str:
    return "/".join(folded(part) for part in path.split("/") if part)


def _assets(files: dict[str, Path]) -> dict[str, Asset]:
    """A file keeps its name, and its folders are spelt as in its pages' addresses."""
    assets: dict[str, Asset] = {}
    stems_by_ending: dict[str, tuple[set[str], Numbering]] = {}
    for name, path in files.items():
        folders = [slug(folder) or "page" for folder in name.split("/")[:-1]]
        fresh: set[str] = set()
        taken, numbering = stems_by_ending.setdefault(Path(name).suffix, (fresh, Numbering(fresh)))
        stem = numbering.unclaimed("/".join([*folders, Path(name).stem]))
        taken.add(stem)
        assets[name] = Asset(name, stem + Path(name).suffix, path)
    return assets
