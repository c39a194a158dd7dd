"""Lays Datasworn packages out as pages. They are read together, as one may link into another."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ....diagnostics import Report
from ....model.display import folded
from ...imported_page import ImportedPage
from ...markdown_text import escaped
from ...names import FileNames, claim, cleaned
from ...tables.ids import table_ids
from ...yaml_text import nested_yaml
from ..json.columns import title_for
from ..json.files import JsonFile
from ..lines import PageLine, by_line
from ..losses import Loss, Losses
from .credit import credit_blocks, credit_settings
from .entries import KINDS_OF_ENTRY, cells_of, entry_table
from .links import IdLinks
from .nodes import JsonObject
from .oracles import Oracle, OracleWriter
from .prose import BlockWriter, oracles_of

_SECTIONS = (
    *("moves", "assets", "oracles", "truths", "npcs", "atlas", "rarities", "delve_sites"),
    *("site_themes", "site_domains"),
)
_RULES = ("stats", "condition_meters", "impacts", "special_tracks")
_ID = re.compile(r'"_id"\s*:\s*"([^"\\]*)"')


@dataclass(eq=False)
class _Page:
    read: JsonFile
    name: str
    title: str
    node: JsonObject | None = None
    sections: list[JsonObject] = field(default_factory=list)  # shown on it, each under a heading
    below: list["_Page"] = field(default_factory=list)
    entries: list["_Page"] = field(default_factory=list)  # the rows of the table that it shows
    cells: dict[str, object] = field(default_factory=dict)
    oracles: list[Oracle] = field(default_factory=list)

    def walk(self) -> Iterator["_Page"]:
        yield self
        for page in self.below:
            yield from page.walk()


def read_packages(
    files: dict[str, JsonFile], names: FileNames, taken_names: set[str], report: Report
) -> list[ImportedPage]:
    """Return the pages of these files, which are given by the names of their first pages."""
    book = _Book(names)
    tops = [book.plan(read, name) for name, read in files.items()]
    pages = [page for top in tops for page in top.walk()]
    book.name_tables(pages, taken_names)
    written = [book.write(page, position) for position, page in enumerate(pages)]
    packages = [top.node for top in tops if top.node]
    written[0].book_settings = credit_settings(packages)
    for package in packages:
        losses = book.links.places[package][0]
        first = next(page for page in written if page.file is losses.file)
        first.visible_text = by_line(
            PageLine(book.links.place_of(node)[1], phrase)
            for node in package.walk()
            for phrase in node.phrases()
        )
        if unread := sorted({key for node in package.walk() for key in node.unread()}):
            message = f"a book has no place for these keys, which are left out: {', '.join(unread)}"
            hint = "most serve only programs; copy over any that readers need"
            losses.add(Loss(message, hint), 0)
        losses.warn(report)
    return written


class _Book:
    def __init__(self, names: FileNames) -> None:
        self.links, self._names = IdLinks(), names
        self._oracles = OracleWriter(self.links)
        self._prose = BlockWriter(self.links, self._oracles, {})
        self._list_ids: dict[_Page, str] = {}

    def plan(self, read: JsonFile, name: str) -> _Page:
        """Return a package's first page, with all the others below it."""
        package = JsonObject(read.value, posixpath.basename(name))
        top = _Page(read, name, package.name, package)
        if any(package.child("rules").children(key) for key in _RULES):
            self._add(top, "rules", "Rules", package.child("rules"))
        for key in filter(package.children, _SECTIONS):
            section = self._add(top, key, "NPCs" if key == "npcs" else title_for(key))
            for node in package.children(key):
                self._plan(section, node, key)
            if key in KINDS_OF_ENTRY:
                self._list_entries(section)
        losses = Losses(read.file)
        lines = {id[1]: read.file.line_index(id.start()) for id in _ID.finditer(read.file.text)}
        for node in package.walk():
            if node is package or node.id in lines:
                self.links.places[node] = losses, lines.get(node.id, 0)
        return top

    def _plan(self, above: _Page, node: JsonObject, kind: str) -> None:
        page = self._add(above, node.key or node.name, node.name, node)
        for each in node.children("contents"):
            if kind == "oracles":
                page.sections.append(each)
            else:
                self._plan(page, each, kind)
        for each in node.children("collections"):
            self._plan(page, each, kind)
        for each in (node, *page.sections):
            for oracle, id in oracles_of(each):
                page.oracles.append(oracle)
                self.links.add(oracle.node, page.name, id)
            abilities = each.children("abilities")
            moves = (move for ability in abilities for move in ability.children("moves"))
            for part in (each, *abilities, *moves, *each.children("variants")):
                self.links.add(part, page.name)

    def _add(self, above: _Page, stem: str, title: str, node: JsonObject | None = None) -> _Page:
        """Return a new page. One that has others below it is its folder's own."""
        path = posixpath.join(above.name.removesuffix("index"), cleaned(stem).replace("_", "-"))
        is_folder = node is None or _is_collection(node)
        name = f"{path}/index" if is_folder else re.sub("/index$", "/index-page", path)
        above.below.append(page := _Page(above.read, self._names.page(name), title, node))
        return page

    def _list_entries(self, section: _Page) -> None:
        taken: dict[str, int] = {}
        for page in section.walk():
            if page.node and not _is_collection(page.node):
                page.cells = cells_of(page.node)
                if folded(page.title) in taken and "category" in page.cells:
                    page.title += f" ({page.cells['category']})"
                page.title = claim(page.title, taken, folded, " ")
                section.entries.append(page)

    def name_tables(self, pages: list[_Page], taken_names: set[str]) -> None:
        lists = [page for page in pages if page.entries]
        choices = [[p.title, f"{p.read.value.get('_id', '')} {p.title}"] for p in lists]
        self._list_ids = dict(zip(lists, table_ids(choices, taken_names), strict=True))
        taken_names |= set(map(folded, self._list_ids.values()))
        self._prose.oracles = {each.node: each for page in pages for each in page.oracles}
        sound = [each for each in self._prose.oracles.values() if each.is_sound]
        for oracle, id in zip(sound, table_ids(list(map(_names, sound)), taken_names), strict=True):
            self.links.tables[oracle.node] = id
            taken_names.add(folded(id))
        for id, node in self.links.nodes.items():
            if node in self.links.tables and node.children("rows"):
                self.links.targets[id] = self.links.tables[node]

    def write(self, page: _Page, position: int) -> ImportedPage:
        tables: dict[str, object] = {
            self.links.tables[each.node]: self._oracles.definition(each)
            for each in page.oracles
            if each.node in self.links.tables
        }
        if page.entries:
            rows = [entry.cells for entry in page.entries]
            tables[self._list_ids[page]] = entry_table(page.title, "./", rows)
        text = "\n\n".join([f"# {escaped(page.title)}", *filter(None, self._blocks(page))]) + "\n"
        return replace(
            ImportedPage.generated(page.read.origin, page.name, page.read.file, text),
            front_matter=f"---\n{nested_yaml(page.cells)}---\n" if page.cells else "",
            position=position,
            definitions=nested_yaml({"tables": tables}) if tables else "",
            ids=dict.fromkeys(tables, "tables"),
        )

    def _blocks(self, page: _Page) -> Iterator[str]:
        node = page.node
        if node and node.key == "rules" and node.parent and not node.parent.parent:
            for key in filter(node.children, _RULES):
                yield f"## {title_for(key)}"
                for each in node.children(key):
                    for rule in (each, *each.children("contents")):
                        words = self.links.prose(rule, rule.text("description"))
                        yield f"**{escaped(rule.name)}** {words}"
        elif node and node.parent:
            yield from self._prose.blocks(node, 1)
        elif node:
            yield self.links.prose(node, node.text("description"))
        for section in page.sections:
            yield from (f"## {escaped(section.name)}", *self._prose.blocks(section, 2))
        if page.entries:
            yield f"![[{self._list_ids[page]}]]"
        elif page.below:
            yield "\n".join(f"- [[{each.name}|{escaped(each.title)}]]" for each in page.below)
        if node and not node.parent:
            yield from credit_blocks(node)


def _is_collection(node: JsonObject) -> bool:
    return "contents" in node.values or "collections" in node.values


def _names(oracle: Oracle) -> list[str]:
    """Return what a table's id may be made from: its title, after ever more of those above."""
    names, node = [oracle.title], oracle.node.parent
    while node:
        if above := node.text("name") or (not node.parent and node.id):
            names.append(f"{above} {names[-1]}")
        node = node.parent
    return names
