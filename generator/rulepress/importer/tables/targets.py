"""Finds the table that a cell means by a name, a link or a block id."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from ...frontend.source.markdown import plain_text
from ...model.display import folded
from ..imported_page import ImportedPage
from .dice_roller import BLOCK_ID, TableCall
from .finding import FoundTable
from .moving import Candidate

LINK = r"(?<!!)\[\[[^\[\]]+\]\]|(?<!!)\[[^\[\]]+\]\([^()\s]+\)"

_WIKI_LINK = re.compile(r"\[\[([^|#]*)#?([^|]*)\|?(.*)\]\]")
_OTHER_LINK = re.compile(r"\[.*\]\(([^#]*)#?(.*)\)")
_NEXT_HEADING = re.compile(r"^#+ ", re.MULTILINE)
_MOST_PROSE = 200  # characters beside a table, in a section that is about nothing else


@dataclass(frozen=True)
class TableTarget:
    id: str  # empty for a table that stays plain
    title: str
    is_rollable: bool  # with no input
    columns: dict[str, str] = field(default_factory=dict)  # ids by folded title

    def formula(self, column: str = "") -> str:
        id = self.columns.get(folded(column))
        return f"{{{{ {self.id}(){f'.{id}' if id else ''} }}}}"


class TableFinder:
    """The tables of a book, by what may name them. It reads the pages before any table is moved."""

    def __init__(
        self,
        found: Sequence[FoundTable],
        moved: dict[str, Candidate],
        pages: Sequence[ImportedPage],
        older: Iterable[TableTarget],
    ) -> None:
        self._pages: dict[str, list[ImportedPage]] = defaultdict(list)
        self._by_name: dict[tuple[ImportedPage | None, str], list[TableTarget]] = defaultdict(list)
        self._by_anchor: dict[tuple[ImportedPage, str], list[TableTarget]] = defaultdict(list)
        self._on_page: dict[ImportedPage, list[TableTarget]] = defaultdict(list)
        self._alone: set[str] = set()  # ids of the tables that are all that their section holds
        self._older = {folded(target.id): target for target in older}
        for page in pages:
            for path in {*_endings(page.name), *_endings(page.origin)}:
                self._pages[path].append(page)
        for target in self._older.values():
            self._by_name[None, folded(target.title)].append(target)
        targets = {each.table: _target(id, each) for id, each in moved.items()}
        for table in found:
            if not table.page.is_hidden:
                self._add(
                    table, targets.get(table) or TableTarget("", table.title, is_rollable=False)
                )

    def of_name(self, name: str, page: ImportedPage) -> TableTarget | None:
        """Return the one table with this title on the page, or else in the book."""
        key = folded(plain_text(name))
        return _only(self._by_name.get((page, key)) or self._by_name.get((None, key), []))

    def of_block(self, call: TableCall, page: ImportedPage) -> TableTarget | None:
        pages = self._pages.get(_path(call.page), []) if call.page else [page]
        near = [each for each in pages if each.origin == page.origin] or pages
        key = f"^{call.block}".casefold()
        return _only([target for each in near for target in self._by_anchor.get((each, key), [])])

    def of_link(self, link: str, page: ImportedPage, is_told: bool) -> TableTarget | None:
        """Return the table that a link leads to: its section's only matter, unless told to roll."""
        if wiki := _WIKI_LINK.fullmatch(link):
            path, anchor = wiki[1].rstrip("\\"), wiki[2].rstrip("\\")
            if not anchor and folded(path) in self._older:
                return self._older[folded(path)]
            pages = self._pages.get(_path(path), []) if path else [page]
        elif other := _OTHER_LINK.fullmatch(link):
            path, anchor = unquote(other[1]), unquote(other[2])
            whole = _path(posixpath.join("/", posixpath.dirname(page.name), path))
            named = (each for each in self._pages.get(whole, []) if _path(each.name) == whole)
            pages = list(named) if path else [page]
        if len(pages) != 1:
            return None
        if block := _only(self._by_anchor.get((pages[0], f"^{anchor.lstrip('^')}".casefold()), [])):
            return block
        there = (
            self._by_anchor.get((pages[0], folded(anchor))) if anchor else self._on_page[pages[0]]
        )
        target = _only(there or [])
        if not target or is_told:
            return target
        is_whole = anchor or folded(target.title) == folded(pages[0].title)
        return target if is_whole and target.id in self._alone else None

    def _add(self, table: FoundTable, target: TableTarget) -> None:
        page = table.page
        self._on_page[page].append(target)
        for name in {folded(table.title), folded(table.names[0])}:
            self._by_name[page, name].append(target)
            self._by_name[None, name].append(target)
        if block := BLOCK_ID.match(page.text, table.end):
            self._by_anchor[page, f"^{block['typed'] or block['anchor']}".casefold()].append(target)
        if table.heading:
            self._by_anchor[page, folded(table.heading.words)].append(target)
        below = _NEXT_HEADING.search(page.text, table.end, table.end + 2 * _MOST_PROSE)
        start, end = (
            table.heading.end if table.heading else 0,
            below.start() if below else len(page.text),
        )
        if table.start - start + end - table.end <= _MOST_PROSE:
            self._alone.add(target.id)


def label_of(name: str) -> str:
    """Return the words that a name or a link shows."""
    wiki = _WIKI_LINK.fullmatch(name)
    return plain_text(wiki[3] or wiki[2] or wiki[1] if wiki else name)


def _target(id: str, candidate: Candidate) -> TableTarget:
    table, roll = candidate.table, candidate.roll
    if not roll:
        return TableTarget(id, table.title, is_rollable=False)
    columns = {folded(title): id for title, id in candidate.definition.columns.items()}
    return TableTarget(id, table.title, "inputs" not in roll.keys, columns)


def _only(targets: list[TableTarget]) -> TableTarget | None:
    return targets[0] if len(targets) == 1 and targets[0].id else None


def _path(name: str) -> str:
    path = posixpath.normpath(name.strip()).strip("/").removesuffix(".md").removesuffix("/index")
    return "/".join(map(folded, path.split("/")))


def _endings(name: str) -> list[str]:
    parts = _path(name).split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]
