"""Everything in a book that a link can name, and how a name finds it."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeAlias

from ....diagnostics import Kind, SourceFile, Symbol, closest
from ....diagnostics.similarity import Spellings
from ....model import Definition, Row, Table, Target
from ....model.display import folded, slug
from ....util.grouping import grouped
from ....util.hashing import key_of
from ....util.memo import once, recorded
from ....util.numbering import Numbering
from ...source.folder import WrittenPage
from ..addresses import folded_path, folders_above, path_ends, without_ending
from ..context import Context
from .anchors import PageIndex, RowIndex
from .drafts import DraftPage, aliases_of, is_showable

Linkable: TypeAlias = "DraftPage | Definition"


@dataclass(frozen=True)
class Asset:
    """A file of the book that is no page, such as a picture, a sheet or a snippet."""

    name: str
    address: str
    path: Path


@dataclass
class Outline:
    """A book whose links are not yet resolved, indexed by every name that a link may use."""

    context: Context
    definitions: dict[str, Definition]
    pages: dict[str, DraftPage]
    homes: dict[str, Target] = field(default_factory=dict)
    snippet_files: set[SourceFile] = field(default_factory=set)  # that are embedded
    # The numbers of each snippet's embedded sections, with None for the whole of it.
    snippet_sections: dict[Asset, set[int | None]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.book, self.report = self.context.book, self.context.report
        self.memo, self.subject_name = self.context.registry.memo, (self.book.id, "outline")
        self.memo.consult(self)
        self.assets = _assets(self.book.files)
        # These are first asked for once the pages are laid out, and then no longer change.
        self.page_index = cache(lambda page: PageIndex(page, self.definitions))
        self.section_spellings = cache(self._section_spellings)
        self.row_index = cache(self._row_index)
        self._by_id: dict[str, list[str]] = {}
        self._by_path: dict[str, list[DraftPage]] = {}
        self._by_path_end: dict[str, list[DraftPage]] = {}
        self._by_title: dict[str, list[DraftPage | str]] = {}
        self._showable = {id: each for id, each in self.definitions.items() if is_showable(each)}
        for id, definition in self._showable.items():
            shape = self.context.registry.written[id].shape
            self._by_id.setdefault(folded(id), []).append(id)
            aliases = aliases_of(self.context, shape.aliases if shape else None)
            self._add_titles(id, [definition.title, *aliases])
        for page in self.pages.values():
            for path in {folded_path(page.name), folded_path(page.path)} - {""}:
                self._by_path.setdefault(path, []).append(page)
                for end in path_ends(path)[1:]:
                    self._by_path_end.setdefault(end, []).append(page)
            self._add_titles(page, [page.title, *page.aliases])
        self._add_former_names()

    def has_words(self, id: str) -> bool:
        """Return whether there is anything to show, which a record without notes has not."""
        return id in self._showable

    def find(self, name: str) -> list[Linkable]:
        """Return what has this id, or else this path, end of a path, or title or alias."""
        if name in self._showable:
            return [self.definitions[name]]
        ids = None if "/" in name or name.lower().endswith(".md") else self._by_id.get(folded(name))
        path = folded_path(without_ending(name))
        found = ids or self._by_path.get(path) or self._by_path_end.get(path)
        named = found or self._by_title.get(folded(name))
        if not named and name in self.definitions:  # a record that has nothing to show
            named = [name]
        return self._distinct(named or ())

    def find_definitions(self, name: str) -> list[Definition]:
        """Return the definitions with this id, or else with this title or alias."""
        found = [name] if name in self._showable else self._by_id.get(folded(name))
        named = found or self._by_title.get(folded(name), [])
        ids = (each for each in named if isinstance(each, str))
        return [self.definitions[id] for id in dict.fromkeys(ids)]

    def find_pages(self, name: str) -> list[DraftPage]:
        """Return the pages with this path, or else this end of a path, or title or alias."""
        path = folded_path(without_ending(name))
        found = self._by_path.get(path) or self._by_path_end.get(path)
        named = found or self._by_title.get(folded(name), [])
        return list(dict.fromkeys(each for each in named if isinstance(each, DraftPage)))

    def page_at(self, path: str) -> DraftPage | None:
        """Return the page at a path from the book's folder."""
        if path in ("", "."):
            return self.pages[""]
        pages = self._by_path.get(folded_path(without_ending(path)), [])
        return min(pages, key=lambda page: page.name != without_ending(path), default=None)

    def symbol_of(self, named: "Linkable | Asset") -> Symbol:
        if isinstance(named, Asset):
            return Symbol(Kind.FILE, self.book.sources.name_of(named.path))
        if isinstance(named, DraftPage):
            return Symbol(Kind.PAGE, named.name, book=self.book.id)
        return Symbol(Kind.DEFINITION, named.id, book=self.book.id)

    def page_of(self, id: str) -> DraftPage | None:
        return self.pages[self.homes[id].path] if id in self.homes else None

    def row_target(self, table: Table, row: Row) -> Target | None:
        """Return where a link to the row leads, if any page shows it."""
        if not table.has_entries and (home := self.homes.get(table.id)):
            return replace(home, anchor=self.row_index(table.id).anchors[row.key])
        return None if row.page is None else Target(row.page)

    def find_assets(self, name: str) -> list[Asset]:
        if name in self.assets:
            return [self.assets[name]]
        return self._assets_by_path_end.get(name.casefold(), [])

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
    def digest(self) -> str:
        """Return a digest of all that a link can tell before its `#`. Lay the pages out first."""
        pages = [
            (p.path, p.name, p.title, p.aliases, p.formerly, p.is_listed)
            for p in self.pages.values()
        ]
        written = [
            (p.name, p.is_complete, p.has_slip, p.markdown_file.name if p.front_matter else "")
            for p in self.book.pages.values()
        ]
        definitions = [
            (type(each), id, each.title, each.formerly, id in self._showable)
            for id, each in self.definitions.items()
        ]
        titles = {
            name: [o for o in own if isinstance(o, str)] for name, own in self._by_title.items()
        }
        return key_of(pages, written, definitions, titles, self.homes, self.assets)

    def record_inside(self, named: DraftPage | Table) -> None:
        """Record that a link depends on what it can name after its `#`, in this page or table."""
        if self.memo.running and isinstance(named, Table):
            self._rows_of(named.id)
        elif self.memo.running and isinstance(named, DraftPage):
            self._sections_of(named.path)

    @recorded
    @once
    def _sections_of(self, path: str) -> str:
        page = self.pages.get(path)
        return key_of(page and (page.sections, page.anchors, [*map(self._rows_of, page.anchors)]))

    @recorded
    @once
    def _rows_of(self, id: str) -> str:
        if not isinstance(table := self.definitions.get(id), Table):
            return ""
        rows = [(r.key, r.label, str(r.cells[0]), r.formerly, r.page) for r in table.rows]
        return key_of(table.by_range, table.has_entries, rows)

    @cached_property
    def pages_by_file(self) -> dict[str, DraftPage]:
        """Return the pages by their Markdown files. An entry's cells are shown on other pages."""
        pages = ((page, page.written) for page in self.pages.values() if page.written)
        return {own.markdown_file.name: page for page, own in pages if own.front_matter}

    @cached_property
    def asset_at(self) -> dict[str, Asset]:
        return {each.address: each for each in self.assets.values()}

    @cached_property
    def embed_spellings(self) -> Spellings:
        files = (name.removesuffix(".md") for name in self.assets)
        return Spellings([*(page.name for page in self.pages.values()), *files, *self.definitions])

    @cached_property
    def page_spellings(self) -> Spellings:
        return Spellings(page.name for page in self.pages.values())

    @cached_property
    def _link_spellings(self) -> Spellings:
        return Spellings(self._by_spelling)

    @cached_property
    def _file_spellings(self) -> Spellings:
        return Spellings(map(posixpath.basename, self.assets))

    @cached_property
    def hidden_pages(self) -> dict[str, WrittenPage]:
        """Return the pages that are written but not shown, by their folded file names."""
        shown = {page.written for page in self.pages.values()}
        hidden = (page for page in self.book.pages.values() if page not in shown)
        return {folded(posixpath.basename(page.name)): page for page in hidden}

    @cached_property
    def folders(self) -> set[str]:
        """Return the address of each folder that holds a page, however deep."""
        return {folder for path in self.pages for folder in folders_above(path)} - {""}

    def link_name(self, named: Linkable) -> str:
        """Return the shortest name to put between `[[ ]]` that finds only this."""
        if isinstance(named, Definition):
            return named.id
        candidates = [named.name.rpartition("/")[2], named.name]
        usable = (name for name in candidates if not any(mark in name for mark in "#|[]"))
        unique = (name for name in usable if self.leads_to(name) is named)
        return next(unique, f"{named.path or 'index'}.md")

    def leads_to(self, name: str) -> DraftPage | None:
        """Return the page that a link by this name opens, if it opens just one."""
        match self.find(name):
            case [DraftPage() as page]:
                return page
            case [definition] if isinstance(definition, Definition):
                return self.page_of(definition.id)
        return None

    @cached_property
    def _assets_by_path_end(self) -> dict[str, list[Asset]]:
        assets = self.assets.values()
        return grouped((end, each) for each in assets for end in path_ends(each.name.casefold()))

    @cached_property
    def _by_spelling(self) -> dict[str, Linkable]:
        named: dict[str, Linkable] = {}
        for page in self.pages.values():
            names = [page.title, *page.aliases, page.name.rpartition("/")[2], page.name]
            named |= dict.fromkeys(names, page)
        for id in self.homes:
            named |= dict.fromkeys([self.definitions[id].title, id], self.definitions[id])
        # Of two spellings that differ only in case, the later stands for both.
        return {name: named[name] for name in {each.casefold(): each for each in named}.values()}

    def _row_index(self, id: str) -> RowIndex:
        table, home = self.definitions[id], self.homes.get(id)
        assert isinstance(table, Table)
        return RowIndex(table, home.anchor if home else "")

    def _section_spellings(self, page: DraftPage, table_id: str | None) -> Spellings:
        table = self.definitions.get(table_id or "")
        keys = table.by_key if isinstance(table, Table) else ()
        return Spellings([*keys, *page.sections.values()])

    def _add_former_names(self) -> None:
        """Index each former name, unless it finds something else now."""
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

    def _distinct(self, found: Iterable[DraftPage | str]) -> list[Linkable]:
        """Return what was found, counting a definition and its home page as one."""
        named = [self.definitions[each] if isinstance(each, str) else each for each in found]
        pages = list(dict.fromkeys(each for each in named if isinstance(each, DraftPage)))
        paths = {page.path for page in pages}
        definitions = [each for each in named if isinstance(each, Definition)]
        shown = [each for each in definitions if each.id in self.homes]
        elsewhere = [each for each in shown if self.homes[each.id].path not in paths]
        return [*pages, *elsewhere] or [*definitions]


def _assets(files: dict[str, Path]) -> dict[str, Asset]:
    """Return the files by name. Their folders are addressed as those of pages are."""
    assets: dict[str, Asset] = {}
    taken: set[str] = set()
    numbering = Numbering(taken)
    for name, path in files.items():
        folders = [slug(folder) or "page" for folder in name.split("/")[:-1]]
        ending = Path(name).suffix  # comes first, so that a number goes after the stem
        key = numbering.unclaimed("/".join([ending, *folders, Path(name).stem]))
        taken.add(key)
        assets[name] = Asset(name, key.partition("/")[2] + ending, path)
    return assets
