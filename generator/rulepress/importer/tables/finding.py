"""Finds a page's tables as their author saw them, each with its title."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...frontend.source.markdown import plain_text
from ...model.display import folded
from ..imported_page import ImportedPage, PageHeading, as_value
from ..markdown_text import MARGIN, empty_line
from .grids import PipeTable, WrittenTable
from .instructions import Instructions
from .layouts import rearranged
from .notation import DICE, ROLL_WORDS, extent, has_spans, is_range, names_dice
from .rolls import FoundRoll, find_roll

_CAPTION = re.compile(
    r"(\*\*|__)[^*_\[<]{1,80}(?<![.!?])\1:?|[*_]*Table\b[^\[<.]{0,4}[-:.–—][^\[<]{1,80}"
)
_SAYS_NOTHING = re.compile(r"\W*|roll|results?|name", re.IGNORECASE)
_NEEDLESS_ESCAPE = re.compile(r"`[^`]*`|(?<!\])\\([-+.,:;=#%()/?'\"]|!(?!\[))|\\.")
_CAPTION_START = re.compile(r"^Table\b[\s\d.:–—-]*")
_DICE_IN_TITLE = re.compile(
    rf"[(\[]?(?:\broll (?:an? )?)?{DICE.pattern}[)\]]?(?=\W*$)|^{DICE.pattern}", re.IGNORECASE
)
_PARAGRAPH_END = re.compile(rf"\n{MARGIN}\n")
_LAST_NOTE = re.compile(rf"(?:{MARGIN}\n)*+((?:{MARGIN}+[^#|\n].*\n)++)\s*+(?:#|\Z)")
_OF_SEVERAL = re.compile(r"\b(?:each|both|these|tables|lists)\b", re.IGNORECASE)
_LABEL = re.compile(r"(?:[!?+]{3,4} \w+ )?\W*((?:[^\W\d][\w'’-]*+[ ?]*+){1,5})\W*")
_ANCHOR = re.compile(r'<a (?:id|name)="[^"]+"></a>')
_REACH = 2000  # characters above a table, in which to look for its caption and its lead-in
_MOST_PARAGRAPHS = 3  # above a table, that may say how to roll it


@dataclass(frozen=True, eq=False)
class FoundTable:
    page: ImportedPage
    grid: PipeTable
    title: str
    names: list[str]  # what its id may be made from, shortest first
    roll: FoundRoll | None
    start: int  # of the text that it replaces, with its caption
    end: int
    heading: PageHeading | None  # the one above it, if it is the first table there
    notes: str  # Markdown from its foot, which is to stay on the page
    obstacle: str  # why it cannot become data, if its form is the reason


def find_tables(page: ImportedPage, written: list[WrittenTable]) -> list[FoundTable]:
    """Return what the page makes of its `written` tables, less the lists that are just lists."""
    tables, introduction = list[FoundTable](), list[str]()
    for each, above in _under_headings(page, sorted(written, key=lambda each: each.start)):
        previous, section = tables[-1].end if tables else 0, above[-1].end if above else 0
        if each.start < previous:
            continue
        is_first = previous <= section
        start, caption = _caption(page, each, previous)
        paragraphs = _paragraphs(page.text[max(previous, section, start - _REACH) : start])
        introduction = paragraphs if paragraphs or is_first else introduction
        shared = [] if paragraphs else list(filter(_OF_SEVERAL.search, introduction))
        instructions = _instructions(page, each, paragraphs or shared, caption, above)
        if each.is_list and not _may_be_rolled(each.grid, instructions):
            continue
        read = (_as_table if each.is_list else _rearranged)(_with_anchors_below(each), instructions)
        if read.caption not in ("", caption):  # its own title wins, and the other stays above it
            start, caption = each.start, read.caption
        heading = (above[-1].words if above else "") or page.title
        title = caption or ("" if is_first else _subject(read, instructions)) or heading
        roll = None if read.obstacle else find_roll(read.grid, instructions)
        names, own = _names(page, title, above), above[-1] if above and is_first else None
        found = FoundTable(
            page, read.grid, title, names, roll, start, each.end, own, read.notes, read.obstacle
        )
        tables.append(found)
    return tables


def _instructions(
    page: ImportedPage,
    table: WrittenTable,
    paragraphs: list[str],
    caption: str,
    above: list[PageHeading],
) -> Instructions:
    note = _LAST_NOTE.match(page.text, table.end)
    nearby = [*paragraphs[:-1], table.notes, note[1] if note else ""]
    titles = [caption, *(heading.markdown for heading in reversed(above))]
    lead_in = "".join(paragraphs[-1:])
    return Instructions(lead_in, [*filter(None, nearby)], [*filter(None, titles)], page.die_letters)


def _under_headings(
    page: ImportedPage, tables: list[WrittenTable]
) -> Iterator[tuple[WrittenTable, list[PageHeading]]]:
    """Yield each table with the last heading above it, after those that this comes under."""
    headings = _without_subtitles(page.headings)[::-1] if tables else []
    above: list[PageHeading] = []
    for table in tables:
        while headings and headings[-1].end <= table.start:
            above = [*(each for each in above if each.level < headings[-1].level), headings.pop()]
        yield table, above


def _without_subtitles(headings: list[PageHeading]) -> list[PageHeading]:
    """Return the headings, less those like `Type: Undead` right below another."""
    ends = {heading.end for heading in headings}
    return [each for each in headings if not (each.start in ends and ": " in each.markdown)]


def _caption(page: ImportedPage, table: WrittenTable, previous: int) -> tuple[int, str]:
    """Return where a table starts, with the caption above it if it has one, and those words."""
    if table.caption:
        return table.start, table.caption
    top = max(previous, table.start - _REACH)
    before = page.text[top : table.start].rstrip(" \t\n>")
    *earlier, line = (line.strip(" \t>") for line in before.rsplit("\n", 2))
    if not _CAPTION.fullmatch(line) or "".join(earlier[-1:]) or not _without_dice(plain_text(line)):
        return table.start, ""
    return top + before.rfind("\n") + 1, plain_text(line).rstrip(":")


def _paragraphs(text: str) -> list[str]:
    """Return the last few paragraphs of a text, without the marks of a quotation."""
    paragraphs = (re.sub(f"(?m)^{MARGIN}", "", each) for each in _PARAGRAPH_END.split(text))
    return [each for each in paragraphs if each.strip()][-_MOST_PARAGRAPHS:]


def _may_be_rolled(grid: PipeTable, instructions: Instructions) -> bool:
    """Return whether a list looks like a roll table: by its ranges, or by the dice above it."""
    ranges = grid.column(0)
    is_counted = extent(ranges)[0] == 1 and (has_spans(ranges) or instructions.named_dice)
    return bool(is_counted or instructions.dice_for(ranges))


def _with_anchors_below(written: WrittenTable) -> WrittenTable:
    """Move the places that links lead to out of the cells, where a book would not find them."""
    grid = written.grid
    cells = " ".join(cell for row in grid.rows for cell in row.cells)
    if not (anchors := "".join(_ANCHOR.findall(cells))):
        return written
    rows = [replace(r, cells=[_ANCHOR.sub("", c).strip() for c in r.cells]) for r in grid.rows]
    notes = f"{written.notes}{empty_line(grid.margin)}{grid.margin}{anchors}\n"
    return replace(written, grid=replace(grid, rows=rows), notes=notes)


def _as_table(written: WrittenTable, instructions: Instructions) -> WrittenTable:
    """Return a list with its dice for a header, or else with the reason that it has none."""
    grid = written.grid
    ranges = grid.column(0)
    if not has_spans(ranges) and instructions.are_steps(grid.column(1)):
        return replace(written, obstacle="it reads as a list of steps")
    if dice := instructions.dice_for(ranges):
        return replace(written, grid=replace(grid, header=replace(grid.header, cells=[dice, ""])))
    if not (named := instructions.named_dice):
        return replace(written, obstacle="nothing above the list says what to roll")
    low, high = extent(ranges)
    obstacle = f"the list runs from {low} to {high}, which does not fit {named[0]}"
    return replace(written, obstacle=obstacle)


def _rearranged(written: WrittenTable, instructions: Instructions) -> WrittenTable:
    tidied = _tidied(written.grid)
    grid, title = rearranged(tidied, instructions)
    if title and written.caption:
        title = f"{written.caption}: {title}"
    return replace(written, grid=grid, caption=title or written.caption)


def _subject(table: WrittenTable, instructions: Instructions) -> str:
    """Return what a table is about: a column's title, or a list's label such as `Names (d6)`."""
    subjects = [
        plain_text(c) for c in table.grid.header.cells if not (names_dice(c) or is_range(c))
    ]
    if table.is_list:
        label = _LABEL.fullmatch(_without_dice(instructions.lead.rstrip('"')))
        subjects = [label[1].strip()] if label and not ROLL_WORDS.search(label[1]) else []
    return next((each for each in subjects if not _SAYS_NOTHING.fullmatch(_without_dice(each))), "")


def _without_dice(title: str) -> str:
    return _DICE_IN_TITLE.sub("", title).strip(" :,.-–—")


def _names(page: ImportedPage, title: str, above: list[PageHeading]) -> list[str]:
    *folders, _ = page.name.split("/")
    title = _without_dice(_CAPTION_START.sub("", title)) or title
    headings = (_without_dice(each.words) for each in above if each.level > 1)
    around = [*folders, page.title, *headings]
    nearest_first = [each for each in reversed(around) if folded(each) not in folded(title)]
    return [title, *(f"{each} {title}" for each in nearest_first)]


def _tidied(grid: PipeTable) -> PipeTable:
    """Return the table without empty rows, and with its side-by-side halves stacked."""
    headers = grid.header.cells
    repeats = (n for n in range(2, len(headers)) if headers == headers[:n] * (len(headers) // n))
    width = next(repeats, len(headers)) if any(headers) else len(headers)
    parts = [grid.with_columns(range(at, at + width)) for at in range(0, len(headers), width)]
    header, *rows = (
        replace(row, cells=list(map(_unescaped, row.cells)))
        for row in (parts[0].header, *(row for part in parts for row in part.rows))
    )
    return PipeTable(header, [row for row in rows if any(row.cells)], grid.margin)


def _unescaped(cell: str) -> str:
    """Return a cell without the escapes and unseen characters that an exporter added."""
    plain = as_value(cell.replace("&nbsp;", "\u00a0")).strip()
    return _NEEDLESS_ESCAPE.sub(lambda match: match[1] or match[0], plain)
