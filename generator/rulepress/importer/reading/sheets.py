"""Lays a spreadsheet out as a page of tables, with its title rows and notes around them."""

import re
from collections.abc import Iterator

from ...diagnostics import Code, Report, plural
from ...frontend.resolve.tables.sheet_layout import SheetLayout
from ...frontend.resolve.tables.total_rows import report_total_rows
from ...frontend.source.nodes import Cell, Scalar
from ...frontend.source.sheets.grids import Grid, read_grid, report_doubts, sheets_in
from ...model.display import title_of
from ..imported_page import Comment, ImportedPage, warn_of_hidden
from ..markdown_text import divider, pipe_row
from ..names import FileNames, cleaned
from ..originals import Originals
from ..tables.columns import is_empty
from ..tables.notation import is_range, names_dice, ranges_in
from .comments import lift_comments

_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")
_NOTION_RELATION = re.compile(r"([^,\s][^,]*?) \((\S*[0-9a-f]{32}(?:\.md|\?pvs=\d+)?)\)")


def read_sheets(
    originals: Originals, origin: str, name: str, names: FileNames, report: Report
) -> list[ImportedPage]:
    """Return a page for each sheet that is not empty."""
    sources, path = originals.sources, originals.files[origin]
    folder = f"{name}/" if len(originals.files) > 1 else ""
    top = sources.top_of(path)
    is_visible = sheets_in(sources, path)
    sheets: list[Scalar | None] = [Scalar(sheet, top) for sheet in is_visible] or [None]
    encoding = originals.encoding
    grids = {each: read_grid(sources, path, top, each, encoding, report) for each in sheets}
    filled = [(sheet, shown) for sheet, grid in grids.items() if (shown := _as_shown(grid))]
    pages = []
    for position, (sheet, grid) in enumerate(filled):
        stem = name.rpartition("/")[2]
        title = title_of(stem) if stem.islower() else stem
        if sheet and (filled[1:] or not re.fullmatch(r"\D+ ?1", sheet)):  # not "Sheet1"
            title = str(sheet)
        cells = [cell for row in grids[sheet] for cell in row]
        report_doubts([cell for cell in cells if not _is_hidden(cell)], report)
        placed = [(f"# {title}", grid[0]), *_lines(grid, report), ("", grid[-1])]
        page = ImportedPage(
            origin,
            names.page(folder + cleaned(title)) if filled[1:] else name,
            grid[0][0].span.file,
            "\n".join(line for line, _ in placed),
            [row[0].span.line - 1 for _, row in placed],
            position=position if filled[1:] else None,
            decimal=_decimal_of(grid),
            is_sheet=True,
        )
        if sheet and not is_visible[sheet]:
            page.is_hidden = True
            warn_of_hidden(page, f"the sheet `{sheet}`", report)
        lift_comments(page, report)
        _keep_hidden_cells(page, list(filter(_is_hidden, cells)), report)
        pages.append(page)
    return pages


def _as_shown(grid: Grid) -> Grid:
    """Return the rows as they were seen, without a code fence that was pasted around them."""

    def shown(cell: Cell) -> Cell:
        if _is_hidden(cell):
            return cell.with_text("")
        return cell.with_text(cell.shown) if cell.shown else cell

    rows = (list(map(shown, row)) for row in grid)
    return [row for row in rows if not re.fullmatch(r"(```\w*)?", "".join(row))]


def _is_hidden(cell: Cell) -> bool:
    return bool(cell and cell.hidden_with)


def _keep_hidden_cells(page: ImportedPage, cells: list[Cell], report: Report) -> None:
    """Put the cells of hidden rows and columns in a comment, with a warning."""
    if cells:
        lines = ["Hidden in the workbook:", *(f"{cell.place}: {cell}" for cell in cells)]
        page.comments.append(Comment(page.lines[-1], "\n".join(lines)))
        message = f"the workbook hides {plural(len(cells), 'cell')}, which only a comment now holds"
        hint = "to publish them, show their rows and columns or clear the filter, and import again"
        report.warning(Code.LOST_IN_IMPORT, cells[0].span, message, hint)


def _decimal_of(grid: Grid) -> str | None:
    """Return a workbook's decimal point, unless a number typed as text casts doubt on it."""
    cells = [cell for row in grid for cell in row]
    is_doubtful = any(re.match(r"[-+]?[0-9]+[.,][0-9]", cell) for cell in cells if not cell.decimal)
    return "." if any(cell.decimal for cell in cells) and not is_doubtful else None


def _lines(grid: Grid, report: Report) -> Iterator[tuple[str, list[Cell]]]:
    """Yield lines of Markdown, each with the row that it comes from."""
    is_list = all(map(_is_lone, grid))
    for block in [grid] if is_list else _blocks(grid):
        start = 0 if is_list else _header_at(block)
        for row in block[:start]:
            words = _markdown(" · ".join(filter(None, row)))
            is_caption = start < len(block) and row is block[start - 1] and ":" not in words
            yield from [("", row), (f"**{words}**" if is_caption else _as_text(words), row)]
        if block[start:]:
            yield from _table(block[start:], report)


def _header_at(block: Grid) -> int:
    """Return the header's index, below titles and words that span several columns."""
    filled = [sum(map(bool, row)) for row in block]
    at = next((at for at, count in enumerate(filled) if count > 1), len(block))
    if not block[at + 2 :] or not _is_header(block[at + 1]):
        return at
    is_over_dice = names_dice(block[at + 1][0]) and is_range(block[at + 2][0])
    is_sparser = filled[at] < filled[at + 1] and (is_over_dice or not _is_header(block[at + 2]))
    return at + 1 if is_sparser or 2 * filled[at] <= filled[at + 1] else at


def _table(rows: Grid, report: Report) -> Iterator[tuple[str, list[Cell]]]:
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    header, *body = [[_markdown("".join(row[at : at + 1])) for at in used] for row in rows]
    if _lacks_header(rows, report):
        header, body = [""] * len(used), [header, *body]
    elif body[1:] and _holds_units(body[0], body[1:]):
        units = zip(header, body.pop(0), strict=True)
        header = [
            title if is_empty(unit) else f"{title} ({unit.strip('()[]')})" for title, unit in units
        ]
    below = rows[len(rows) - len(body) :]
    titles = rows[0] if any(header) else []
    range_at = used[0] if names_dice(header[0]) else None
    report_total_rows(report, SheetLayout(titles, below, len(used), {}, {}, range_at))
    yield from [("", rows[0]), (pipe_row(header), rows[0]), (divider(len(used)), rows[0])]
    yield from zip(map(pipe_row, body), below, strict=True)


def _lacks_header(rows: Grid, report: Report) -> bool:
    """Return whether the first row is a row like the others, with a warning if that is a guess."""
    first = [cell for cell in rows[0] if cell]
    if is_range(first[0]) and not _is_header(rows[0]):
        return True
    amounts = [at for at, cell in enumerate(rows[0]) if is_range(cell) or _NUMBER.fullmatch(cell)]
    starts = [ranges[0].low or 0 for cell in first if (ranges := ranges_in(cell))]
    # Levels, years and a second die's ranges count upwards from column to column.
    are_labels = len(starts) == len(first) - 1 > 1 and starts == sorted({*starts})
    is_like_next = rows[1:] and all("".join(rows[1][at : at + 1])[:1].isdigit() for at in amounts)
    if not amounts or are_labels or not is_like_next or names_dice(first[0]):
        return False
    message = "this row holds numbers, so the table seems to have no header, and is kept plain"
    hint = "add a first row that names each column in words"
    report.warning(Code.DOUBTFUL_VALUE, rows[0][amounts[0]].span, message, hint)
    return True


def _holds_units(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row has no name, and only such cells as `kg` above columns of numbers."""
    units = [at for at, cell in enumerate(row) if not is_empty(cell)]
    fit = (re.fullmatch(r"\D{1,8}", row[at]) and below[0][at][:1].isdigit() for at in units)
    return not row[0] and bool(below[0][0]) and all(fit)


def _blocks(grid: Grid) -> Iterator[Grid]:
    """Yield each table. After an empty row, a new header or a closing note ends one."""
    start = 0
    for at in range(1, len(grid)):
        if _row_number(grid[at]) > _row_number(grid[at - 1]) + 1 and _starts_table(grid, at):
            yield grid[start:at]
            start = at
    yield grid[start:]


def _starts_table(grid: Grid, at: int) -> bool:
    wide = next((grid[n] for n in range(at, len(grid)) if not _is_lone(grid[n])), None)
    if wide is None or names_dice(next(filter(None, wide))):
        return True
    return _is_header(wide) and (wide is not grid[at] or not _is_header(grid[at - 1]))


def _is_header(row: list[Cell]) -> bool:
    return not any(cell[:1].isdigit() and not names_dice(cell) for cell in row)


def _is_lone(row: list[Cell]) -> bool:
    return sum(map(bool, row)) == 1


def _row_number(row: list[Cell]) -> int:
    return int(re.sub(r"\D", "", row[0].place))


def _markdown(cell: str) -> str:
    linked = _NOTION_RELATION.sub(r"[\1](\2)", cell) if " (" in cell else cell
    return re.sub(r"\s*\n\s*", "<br>", linked.strip())


def _as_text(line: str) -> str:
    return re.sub("^(?=[#>*+-])", r"\\", line)
