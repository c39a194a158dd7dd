"""Everything in a book that a link can name, and how a name finds it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from ...book import Definition, Target
from ...diagnostics import closest
from ...display import folded, slug, unclaimed
from ..context import Context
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
        end = f"/{name}".casefold()
        return [each for each in self.assets.values() if f"/{each.name}".casefold().endswith(end)]

    def suggestions(self, name: str) -> list[str]:
        """Link targets that are spelt much like `name`, best first."""
        spellings: dict[str, Named] = {}
        for page in self.pages.values():
            spellings |= dict.fromkeys(
                [page.title, *page.aliases, page.name.rpartition("/")[2]], page
            )
            spellings[page.name] = page
        for id in self.homes:
            spellings |= dict.fromkeys([self.definitions[id].title, id], self.definitions[id])
        stem = without_ending(name)
        close = closest(stem, spellings) or closest(stem.rpartition("/")[2], spellings)
        return list(dict.fromkeys(self.link_name(spellings[each]) for each in close))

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
            case [Definition(id=id)]:
                return self.page_of(id)
        return None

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


def folded_path(path: str) -> str:
    return "/".join(folded(part) for part in path.split("/") if part)


def _assets(files: dict[str, Path]) -> dict[str, Asset]:
    """A file keeps its name, and its folders are spelt as in its pages' addresses."""
    assets: dict[str, Asset] = {}
    stems_by_ending: dict[str, set[str]] = {}
    for name, path in files.items():
        folders = [slug(folder) or "page" for folder in name.split("/")[:-1]]
        taken = stems_by_ending.setdefault(Path(name).suffix, set())
        stem = unclaimed("/".join([*folders, Path(name).stem]), taken)
        taken.add(stem)
        assets[name] = Asset(name, stem + Path(name).suffix, path)
    return assets
