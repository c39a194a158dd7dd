"""Moves tables into YAML. Each is tried on the book's own checks first, and stays if it fails."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, compress

from ...diagnostics import Code, Diagnostic, Refusal, Report, Span
from ...diagnostics.places import Edit
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.tables.row_keys import range_key
from ...frontend.source.nodes import Cell
from ...util.grouping import grouped
from ..imported_page import ImportedPage
from ..markdown_text import MARGIN, anchor, empty_line, line_above
from ..yaml_text import indented
from .definitions import TableYaml, can_move, data_table, roll_table
from .dice_roller import BLOCK_ID
from .finding import FoundTable
from .grids import PipeTable
from .ids import table_ids
from .notation import USUAL_DICE, extent, fitting_dice, limits
from .rolls import FoundRoll

_OUTCOME = "so it is kept as a plain table"
_OF_RANGES = (Code.TABLE_GAP, Code.TABLE_OVERLAP, Code.UNREACHABLE_ROW)
_TEXT_LINE = re.compile(rf"{MARGIN}[^\s>]")

# Resolves a book that has just these files.
Outliner = Callable[[dict[str, str]], Outline]


@dataclass(frozen=True)
class Candidate:
    """A table with the YAML that it becomes if it passes the book's checks."""

    table: FoundTable
    roll: FoundRoll | None
    definition: TableYaml

    def with_cells(self, grid: PipeTable) -> "Candidate":
        """Return the table with these in place of its results, or of all its cells."""
        ignored = Report()  # the columns have had their warnings
        if self.roll:
            roll = replace(self.roll, results=grid)
            return Candidate(self.table, roll, roll_table(self.table, roll, ignored))
        definition = data_table(replace(self.table, grid=grid), ignored)
        return replace(self, definition=definition or self.definition)


def valid_tables(
    tables: list[FoundTable], taken_names: set[str], outline_of: Outliner, report: Report
) -> tuple[dict[str, Candidate], dict[FoundTable, str]]:
    """Return the tables that can become YAML, by id, and why each of the others cannot."""
    # A table in YAML is compiled and published, whichever page shows it.
    public = (table for table in tables if not (table.page.is_hidden or table.obstacle))
    candidates = [each for table in public if (each := _candidate(table, report))]
    sound, unsure, first_faults = [], [], dict[FoundTable, Diagnostic]()
    for candidate, faults in _checked(candidates, outline_of):
        if faults:
            first_faults[candidate.table] = faults[0]
        if not faults and not (candidate.roll and _has_wrong_die(candidate.roll)):
            sound.append(candidate)
        elif candidate.roll and candidate.roll.is_certain:
            _warn(candidate, candidate.roll, faults, report)
        elif candidate.roll and (definition := data_table(candidate.table, report)):
            unsure.append(Candidate(candidate.table, None, definition))
    sound += [candidate for candidate, faults in _checked(unsure, outline_of) if not faults]
    movable = [c for c in sound if can_move(c.table.grid) and (not c.roll or all(c.roll.ranges))]
    ids = table_ids([each.table.names for each in movable], taken_names)
    moved = {each.table for each in movable}
    reasons = {t: _why_plain(t, first_faults.get(t)) for t in tables if t not in moved}
    return dict(zip(ids, movable, strict=True)), reasons


def _why_plain(table: FoundTable, fault: Diagnostic | None) -> str:
    grid, roll = table.grid, table.roll
    if table.page.is_hidden:
        return "its page is hidden"
    if table.obstacle:
        return table.obstacle
    if not can_move(grid):
        return "its header holds a link or a picture, or a cell has a footnote or a comment"
    if roll and not all(roll.ranges):
        return "some of its rows have no range"
    if roll and roll.is_certain and _unreadable_range(table, roll):
        return "one of its ranges cannot be read"
    if roll and roll.is_certain and (not fault or fault.code in _OF_RANGES):
        return "its ranges do not fit its dice"
    if fault:
        return _about(fault.message, "it")
    if not any(grid.header.cells):
        return "it has no header"
    if len(grid.rows) < 2:
        return "it has no second row"
    return "its first column does not name each row"


def move_tables(tables: dict[str, Candidate]) -> dict[ImportedPage, str]:
    """Embed each table where it stood, and return each page's YAML."""
    in_order = sorted(tables, key=lambda id: tables[id].table.start)
    by_page = grouped((tables[id].table.page, id) for id in in_order)
    for page, ids in by_page.items():
        page.edit([edit for id in ids for edit in _embedding(id, tables[id].table)])
    return {page: _yaml({id: tables[id] for id in ids}) for page, ids in by_page.items()}


def _embedding(id: str, table: FoundTable) -> Iterator[Edit]:
    """Yield the edits that embed a table, and make a place to link to of a block id below it."""
    margin = table.grid.margin
    gap = empty_line(margin) if line_above(table.page.text, table.start).strip(" \t>") else ""
    below = empty_line(margin) if _TEXT_LINE.match(table.page.text, table.end) else ""
    yield Edit(table.start, table.end, f"{gap}{margin}![[{id}]]\n{table.notes}{below}")
    if (block := BLOCK_ID.match(table.page.text, table.end)) and block["typed"]:
        yield Edit(block.start("typed") - 1, block.end("typed"), anchor(block["typed"]))


def _yaml(tables: dict[str, Candidate]) -> str:
    blocks = ("\n".join(indented(each.definition.lines(id))) for id, each in tables.items())
    return "tables:\n" + "\n\n".join(blocks) + "\n"


def _candidate(table: FoundTable, report: Report) -> Candidate | None:
    if roll := table.roll:
        fault = _unreadable_range(table, roll)
        if fault is None:
            return Candidate(table, roll, roll_table(table, roll, report))
        if roll.is_certain:
            report.warning(fault.code, fault.span, f"{fault.message}, {_OUTCOME}", *fault.hints)
            return None
    definition = data_table(table, report)
    return Candidate(table, None, definition) if definition else None


def _unreadable_range(table: FoundTable, roll: FoundRoll) -> Diagnostic | None:
    for row, written in zip(table.grid.rows, roll.ranges, strict=True):
        cell = Cell(written, table.page.file.top)
        cell.place = f"in the table “{table.title}”"
        try:
            if written:
                range_key(cell)
        except Refusal as refusal:
            (fault,) = refusal.diagnostics
            place = table.page.place(row.start, written)
            return Diagnostic.error(fault.code, place, fault.message, *fault.hints)
    return None


def _checked(
    candidates: list[Candidate], outline_of: Outliner
) -> list[tuple[Candidate, list[Diagnostic]]]:
    """Return each table with its faults in a trial book, where the ids are `t0`, `t1` and so on."""
    files = {f"t{n}.yaml": _yaml({f"t{n}": each}) for n, each in enumerate(candidates)}
    faults: dict[str, list[Diagnostic]] = {name: [] for name in files}
    for fault in outline_of(files).context.report:
        # Unsafe HTML is as unsafe in a plain table, and the finished book warns of it.
        if fault.span and fault.code is not Code.UNSAFE_HTML:
            faults[fault.span.file.name.rpartition("/")[2]].append(fault)
    return list(zip(candidates, faults.values(), strict=True))


def _has_wrong_die(roll: FoundRoll) -> bool:
    """Return whether the rows run past the die, as `4-8` does on a d6."""
    shown, (low, high) = limits(roll.dice), extent(roll.ranges)
    return shown is not None and (low < shown[0] or high > shown[1])


def _warn(candidate: Candidate, roll: FoundRoll, faults: list[Diagnostic], report: Report) -> None:
    """Report in the original what the checks found in its YAML."""
    table, (low, high) = candidate.table, extent(roll.ranges)
    shown, fitting = limits(roll.dice), fitting_dice(roll.ranges)
    if shown and (_has_wrong_die(roll) or (high < shown[1] and fitting in USUAL_DICE)):
        message = (
            f"the table “{table.title}” is rolled with {roll.dice}, which shows {shown[0]} to "
            f"{shown[1]}, but its rows run from {low} to {high}"
        )
        hint = f"correct the rows, or the die{f': {fitting} would fit' if fitting else ''}"
        place = table.page.place(table.grid.header.start, roll.dice)
        report.warning(Code.WRONG_DIE, place, f"{message}, {_OUTCOME}", hint)
        faults = [fault for fault in faults if _is_between(fault, low, high)]
    by_place = grouped(((each.code, _original(candidate, roll, each)), each) for each in faults)
    for (code, place), together in by_place.items():
        message = _about("; ".join(fault.message for fault in together), f"“{table.title}”")
        report.warning(code, place, f"{message}, {_OUTCOME}", *together[0].hints)


def _about(message: str, name: str) -> str:
    """Return a message of the trial book with the table's `name`, and without that book's lines."""
    return re.sub(r"`t\d+`", lambda _: name, re.sub(r" on line \d+", "", message))


def _is_between(fault: Diagnostic, low: int, high: int) -> bool:
    """Return whether it is a fault among the rows, which another die would not cure."""
    first_missing = re.search(r"a roll of (-?\d+)", fault.message)
    is_inner_gap = first_missing and low < int(first_missing[1]) < high
    return fault.code is Code.TABLE_OVERLAP or bool(is_inner_gap)


def _original(candidate: Candidate, roll: FoundRoll, fault: Diagnostic) -> Span:
    """Return the row of the original behind a line of YAML."""
    table, definition = candidate.table, candidate.definition
    rows = compress(table.grid.rows, roll.ranges)
    first_line = len(definition.head) + 4  # after `tables:`, the id and `rows:`
    starts = accumulate(map(len, definition.rows), initial=first_line)
    line = fault.span.line if fault.span else 0
    above = [row for row, start in zip(rows, starts, strict=False) if start <= line]
    row = above[-1] if above else table.grid.header
    return table.page.place(row.start, row.cells[0])
