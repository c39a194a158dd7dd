"""Writes one table's definition in YAML."""

import re
from dataclasses import dataclass, field
from itertools import compress

from ...diagnostics import Code, Report
from ...frontend.source.markdown import HOLE, plain_text
from ...model.display import title_of
from ..yaml_text import declaration, indented, key_value, row_lines
from .coins import reprinted
from .columns import TypedColumn, infer_column, is_empty, odd_one_out, settled_decimal
from .finding import FoundTable
from .grids import PipeTable
from .ids import column_ids
from .rolls import FoundRoll

_HOLDS_MORE_THAN_WORDS = re.compile(r"\[\[|\]\(|<(?:a|img)\b")
_HAS_NOTE = re.compile(rf"\[\^[^\]\s]+\]|\^\[|<!--{HOLE}")  # a footnote, or a comment's stub


@dataclass(frozen=True)
class TableYaml:
    head: list[str]
    rows: list[list[str]]  # the lines of each
    columns: dict[str, str] = field(default_factory=dict)  # a roll table's ids, by title

    def lines(self, id: str) -> list[str]:
        rows = [line for row in self.rows for line in row]
        return [f"{id}:", *indented([*self.head, "rows:", *indented(rows)])]


def can_move(grid: PipeTable) -> bool:
    """Return whether YAML can hold the table: its header is only words, and it has no note."""
    cells = [cell for row in (grid.header, *grid.rows) for cell in row.cells]
    has_rich_header = any(map(_HOLDS_MORE_THAN_WORDS.search, grid.header.cells))
    return not has_rich_header and not any(map(_HAS_NOTE.search, cells))


def roll_table(table: FoundTable, roll: FoundRoll, report: Report) -> TableYaml:
    """Return a roll table's YAML, without the rows that have no range."""
    note = {"text": roll.note} if roll.note else {}
    head = [key_value(*pair) for pair in ({"title": table.title} | note | roll.keys).items()]
    columns = _columns(table, roll.results, "Result", report)
    ranges = list(filter(None, roll.ranges))
    if roll.bands:
        cells = [row.cells for row in compress(roll.results.rows, roll.ranges)]
        return TableYaml(head, row_lines(ranges, [], cells))
    rows = list(compress(_rows(columns), roll.ranges))
    ids = column_ids([column.title for column in columns])
    if [(column.title, column.type) for column in columns] != [("Result", "text")]:
        head += _column_lines(ids, columns)
    titles = (column.title for column in columns)
    return TableYaml(head, row_lines(ranges, ids, rows), dict(zip(titles, ids, strict=True)))


def data_table(table: FoundTable, report: Report) -> TableYaml | None:
    """Return a table's YAML, unless it is only layout or its rows have no names."""
    grid, is_sheet = table.grid, table.page.is_sheet
    places = range(len(grid.header.cells))
    if len(grid.rows) < (1 if is_sheet else 2) or not any(grid.header.cells):
        return None
    may_be_key = places if is_sheet else [0]
    key = next((at for at in may_be_key if _names_rows(grid, at)), None)
    if key is None:
        if is_sheet:
            message = "no column tells every row from the others, so this is kept as a plain table"
            hint = "add a first column that gives each row a name of its own"
            report.warning(Code.REPEATED_ROW, table.page.place(grid.header.start), message, hint)
        return None
    grid = grid.with_columns([key, *(at for at in places if at != key)])
    columns = _columns(table, grid, "Name", report)
    ids = column_ids([column.title for column in columns])
    head = [key_value("title", table.title), *_column_lines(ids, columns)]
    return TableYaml(head, row_lines(None, ids, _rows(columns)))


def _rows(columns: list[TypedColumn]) -> list[list[str]]:
    return [list(row) for row in zip(*(column.cells for column in columns), strict=True)]


def _names_rows(grid: PipeTable, at: int) -> bool:
    cells = grid.column(at)
    return len({*cells}) == len(cells) and not any(map(is_empty, cells))


def _columns(
    table: FoundTable, grid: PipeTable, first_title: str, report: Report
) -> list[TypedColumn]:
    decimal = table.page.decimal or settled_decimal([c for row in grid.rows for c in row.cells])
    columns, letters, coins = [], table.page.die_letters, table.page.coins
    for at, header in enumerate(grid.header.cells):
        title = plain_text(header) or ("Notes" if at else first_title)
        if at and not header and not any(grid.column(at)):
            continue
        column = infer_column(title, grid.column(at), decimal, not at, letters, coins)
        _warn_of_other_coins(table, column, header, report)
        if at and table.page.is_sheet and column.type.endswith("text"):
            _warn_of_odd_cell(table, grid, at, report)
        if column.doubt:
            cause = column.doubt.diagnostics[0].message.removeprefix(": ")
            message = f"{cause}, so `{column.title}` is kept as text"
            hint = "write its cells as `1125` or `1.125`, and give the column the type `number`"
            place = table.page.place(grid.header.start, header)
            report.warning(Code.BAD_VALUE, place, message, hint)
        columns.append(column)
    return columns


def _warn_of_other_coins(
    table: FoundTable, column: TypedColumn, header: str, report: Report
) -> None:
    coins = table.page.coins
    if not coins or column.type.removeprefix("optional ") != coins.id:
        return
    if change := reprinted([cell for cell in column.cells if not is_empty(cell)], coins):
        message = f"prices print from the largest coin down, so `{change[0]}` reads `{change[1]}`"
        hint = f"to keep them as typed, give `{column.title}` the type `text`"
        place = table.page.place(table.grid.header.start, header)
        report.warning(Code.LOST_IN_IMPORT, place, message, hint)


def _warn_of_odd_cell(table: FoundTable, grid: PipeTable, at: int, report: Report) -> None:
    if (odd := odd_one_out(grid.column(at))) is not None:
        row = grid.rows[odd]
        message = f"`{row.cells[at]}` is no number, so its whole column is kept as text"
        hint = "to reckon with the column, make that cell a number or leave it empty"
        place = table.page.place(row.start, row.cells[at])
        report.warning(Code.DOUBTFUL_VALUE, place, message, hint)


def _column_lines(ids: list[str], columns: list[TypedColumn]) -> list[str]:
    lines = []
    for id, column in zip(ids, columns, strict=True):
        title = title_of(id) if column.title == id else column.title
        lines.append(key_value(id, declaration(id, title, column.type, column.format)))
    return ["columns:", *indented(lines)]
