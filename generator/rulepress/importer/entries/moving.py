"""Moves each shape's values out of the prose: into front matter, or into the rows of a table."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...diagnostics import Code, Report, Span
from ...diagnostics.places import Edit
from ...frontend.resolve.addresses import title_from_path
from ...frontend.source.front_matter import PAGE_KEYS
from ...model.display import folded, title_of
from ...util.grouping import grouped
from ..front_matter_keys import other_lines, replace_lines, settings_of
from ..imported_page import ImportedPage
from ..markdown_text import empty_line
from ..tables.ids import claim_table_id
from ..yaml_text import indented, key_value
from .cards import EntryShape, shape_of
from .columns import EntryColumn, commonest
from .groups import FEWEST, StatBlock, common_folder, groups_in
from .pieces import PieceForm
from .sections import sections_of
from .titles import Titles

_FITS_IN_A_LINK = re.compile(r"[^\[\]|#^{}]+")
_TITLE = re.compile(r"\A\s*#.*")
_BLANK_ABOVE = re.compile(r"\n[ \t>]*\n\Z")
_BLANK_BELOW = re.compile(r"(?:[ \t>]*(?:\n|\Z))+")


@dataclass(frozen=True)
class EntryTable:
    """A new table. `page` is the name of the page whose YAML file is to hold its `lines`."""

    id: str
    page: str
    lines: list[str]
    card: str
    names: list[str]
    place: Span  # of its first entry in the original

    @property
    def card_file(self) -> str:
        return posixpath.join(posixpath.dirname(self.page), f"_{self.id}.md")


def move_entries(
    chosen: Sequence[ImportedPage],
    pages: Sequence[ImportedPage],
    taken_names: set[str],
    report: Report,
) -> list[EntryTable]:
    """Edit those of the `chosen` pages that hold entries, and return their tables.

    No table gets an id among the folded `taken_names`, to which its own is then added.
    """
    shown = [page for page in pages if not page.is_hidden]
    mover = _Mover(shown, taken_names, Titles(shown), report)
    readable = (page for page in chosen if not (page.is_hidden or page.is_sheet or page.is_entry))
    sections = [each for page in readable for each in sections_of(page)]
    tables = [table for group in groups_in(sections) for table in mover.tables_for(group)]
    for page, edits in mover.edits.items():
        page.edit(edits)
    return tables


class _Mover:
    def __init__(
        self, pages: list[ImportedPage], taken_names: set[str], titles: Titles, report: Report
    ) -> None:
        self.edits: dict[ImportedPage, list[Edit]] = defaultdict(list)
        self._pages = {page.name: page for page in pages}
        self._taken_names = taken_names
        self._titles = titles
        self._report = report

    def tables_for(self, group: list[StatBlock]) -> Iterator[EntryTable]:
        """Yield a table of the entries that are pages, and one for each folder's sections."""
        whole = self._whole_pages(group)
        if whole and (shape := shape_of(whole, self._titles.of)):
            yield self._table_of_pages(whole, shape)
        moved = {block.section for block in whole}
        left = (b for b in group if b.section not in moved and _FITS_IN_A_LINK.fullmatch(b.name))
        for blocks in grouped((posixpath.dirname(b.page.name), b) for b in left).values():
            if len(blocks) >= FEWEST and (shape := shape_of(blocks, self._titles.of)):
                yield self._table_of_sections(blocks, shape)

    def _whole_pages(self, group: list[StatBlock]) -> list[StatBlock]:
        """Return the entries that are pages, if they fill most of a folder."""
        on_page = Counter(block.page for block in group)
        free = (block for block in group if not block.page.is_entry)
        alone = [block for block in free if on_page[block.page] == 1 or not block.named.level]
        if 2 * sum(block.named.level == 0 for block in alone) <= len(alone):
            return []
        named = (each for each in alone if folded(each.name) in folded(each.section.top.words))
        pages = (replace(block, named=block.section.top) for block in named)
        whole = [*{folded(b.name): b for b in pages if not _is_index(b.page.name)}.values()]
        folder = common_folder(whole) if len(whole) >= FEWEST else ""
        return whole if folder and 2 * len(whole) > len(self._inside(folder)) else []

    def _inside(self, folder: str) -> list[str]:
        """Return the names of the pages that a table with this `source` would take for rows."""
        return [
            name for name in self._pages if name.startswith(f"{folder}/") and not _is_index(name)
        ]

    def _table_of_pages(self, blocks: list[StatBlock], shape: EntryShape) -> EntryTable:
        folder = common_folder(blocks)
        title = title_from_path(posixpath.basename(folder))
        id, page = self._id_and_page(title, folder)
        read = {folded(each) for column in shape.columns for each in (column.id, column.title)}
        unused: dict[str, None] = {}
        for at, block in enumerate(blocks):
            kept = _other_front_matter(block, {*read, "name"})
            replace_lines(block.page, kept)
            unused |= dict.fromkeys(key for key in settings_of(block.page) if key not in PAGE_KEYS)
            replace_lines(block.page, [*kept, *_cell_lines(shape.columns, at)])
            self.edits[block.page].append(_card_in_place(block, id, is_page=True))
            block.page.is_entry = True
        names = {block.page.name for block in blocks}
        others = [name[len(folder) + 1 :] for name in self._inside(folder) if name not in names]
        source = posixpath.relpath(f"/{folder}", f"/{posixpath.dirname(page)}")
        keys = {"source": f"{source}/", "without": others, "unused": [*unused]}
        return self._table(id, page, title, blocks, shape, keys, [])

    def _table_of_sections(self, blocks: list[StatBlock], shape: EntryShape) -> EntryTable:
        main, count = Counter(block.page for block in blocks).most_common(1)[0]
        folder, is_one_page = posixpath.dirname(main.name), 2 * count > len(blocks)
        parent = commonest(block.named.parent or block.named for block in blocks)
        if is_one_page:
            is_part = _is_index(main.name) or (parent.level > 0 and main.is_entry)
            title = parent.words if is_part else main.title
        else:
            title = title_from_path(posixpath.basename(folder)) if folder else "Entries"
        id, page = self._id_and_page(title, folder, main if is_one_page else None)
        rows = []
        for at, block in enumerate(blocks):
            replace_lines(block.page, _other_front_matter(block, set()))
            self.edits[block.page].append(_card_in_place(block, id, is_page=False))
            rows += [f"- {key_value('name', _linked_name(block))}"]
            rows += indented(_cell_lines(shape.columns, at))
        return self._table(id, page, title, blocks, shape, {}, ["rows:", *indented(rows)])

    def _id_and_page(
        self, title: str, folder: str, page: ImportedPage | None = None
    ) -> tuple[str, str]:
        """Return a new table's id, and the name of the page that is to list its rows."""
        is_linked = folded(posixpath.basename(folder)) in self._taken_names
        id = claim_table_id([title], self._taken_names)
        indexes = (
            name for name in self._pages if _is_index(name) and posixpath.dirname(name) == folder
        )
        own = folder if folder in self._pages else next(indexes, "") if folder else ""
        # A new page at the folder's own address would take over the links to a namesake.
        new = posixpath.join(folder, id) if is_linked or not folder else folder
        return id, page.name if page else own or new

    def _table(
        self,
        id: str,
        page: str,
        title: str,
        blocks: list[StatBlock],
        shape: EntryShape,
        origin: Mapping[str, object],
        rows: list[str],
    ) -> EntryTable:
        _warn_of_oddities(blocks, shape, self._report)
        keys = {"title": "" if title == title_of(id) else title, **origin}
        keys |= {"card": f"_{id}.md", "filters": shape.filters}
        columns = ["name: text", *(key_value(each.id, each.definition()) for each in shape.columns)]
        lines = [key_value(key, value) for key, value in keys.items() if value]
        lines = [f"{id}:", *indented([*lines, "columns:", *indented(columns), *rows])]
        names = [block.name for block in blocks]
        return EntryTable(id, page, lines, shape.card, names, blocks[0].place_of(""))


def _card_in_place(block: StatBlock, id: str, is_page: bool) -> Edit:
    """Return the edit that puts the card where the stat block stood, or leaves that unsaid."""
    text, (start, end, margin) = block.page.text, block.extent()
    is_parted = not start or bool(_BLANK_ABOVE.search(text, max(0, start - 80), start))
    blank = _BLANK_BELOW.match(text, end)
    is_at_top = not _TITLE.sub("", text[:start]).strip()
    if is_page and (is_at_top or not _FITS_IN_A_LINK.fullmatch(block.name)):
        return Edit(start, blank.end() if blank and is_parted else end, "")
    above = "" if is_parted else empty_line(margin)
    below = "" if blank else empty_line(margin)
    return Edit(start, end, f"{above}{margin}![[{id}#{block.name}]]\n{below}")


def _warn_of_oddities(blocks: list[StatBlock], shape: EntryShape, report: Report) -> None:
    for at, value, column in shape.odd:
        kind = "dice" if column.type == "dice" else "a number like the others"
        message = f"“{column.title}” of “{blocks[at].name}” is not {kind}, so it is kept as text"
        hint = f"formulas and filters find its `{column.id}` empty; fill that in if you can"
        report.warning(Code.DOUBTFUL_VALUE, blocks[at].place_of(value), message, hint)
    for block in blocks:
        for typed, usual in block.respelt:
            message = f"“{typed}” is read as “{usual}”, which other entries have"
            hint = "if it means something else, give it a column of its own"
            report.warning(Code.DOUBTFUL_VALUE, block.place_of(typed), message, hint)


def _is_index(name: str) -> bool:
    return posixpath.basename(name).lower() == "index"


def _linked_name(block: StatBlock) -> str:
    """Return a row's name, as a link to the heading or the page that it has."""
    page = block.page.name
    if not block.named.has_heading or not _FITS_IN_A_LINK.fullmatch(page):
        return block.name
    return f"[[{page}.md{'#' if block.named.level else '|'}{block.name}]]"


def _other_front_matter(block: StatBlock, read: set[str]) -> list[str]:
    moved = {folded(piece.label) for piece in block.pieces if piece.form is PieceForm.SETTING}
    return other_lines(block.page, moved, read)


def _cell_lines(columns: list[EntryColumn], at: int) -> list[str]:
    """Return an entry's cells as YAML."""
    lines = []
    for column in (each for each in columns if at in each.cells):
        cell = column.cells[at]
        if column.type.startswith("list"):
            lines.append(key_value(column.id, cell.splitlines()))
        elif "\n" in cell:
            lines += [f"{column.id}: |-", *indented(cell.split("\n"))]
        else:
            lines.append(key_value(column.id, cell))
    return lines
