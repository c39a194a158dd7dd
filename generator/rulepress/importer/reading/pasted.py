"""Text that was copied from a web page: tabs between cells, and no marks on its headings."""

import re

from ...diagnostics.places import Edit
from ..imported_page import ImportedPage
from ..markdown_text import divider, pipe_row
from ..tables.lists import find_lists
from ..tables.notation import is_range
from .dialects import keep_line_breaks

_TABBED_LINES = re.compile(r"^(?:[^\n\t]*\t.*\n){2,}", re.MULTILINE)
_LIST_ITEM = re.compile(r"\s*(?:[-*+•>]|#+|\d+[.)])\s")
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣][ \t]*", re.MULTILINE)
# A few words on their own, with no stop, that lead into a sentence, a table or a rule.
_HEADING = re.compile(
    r"(?:\A|(?<=\n\n))[^\W\d_][^\n\t|]{0,60}(?<![.,:;!?\s])"
    r"(?= *\n(?:\s*(?:\||.*\w.*\w[.!?:]$(?<=.{30})|.{80})|\n+---))",
    re.MULTILINE,
)


def rewrite_pasted_text(page: ImportedPage) -> None:
    _frame_roll_tables(page)
    rewrite_tabbed_tables(page)
    page.substitute(_BULLET, lambda match: f"{match[1]}- ")
    if not page.headings:
        starts = [match.start() for match in _HEADING.finditer(page.masked)]
        page.edit(Edit(at, at, "# " if at == starts[0] else "## ") for at in starts)
    keep_line_breaks(page)


def rewrite_tabbed_tables(page: ImportedPage) -> None:
    if "\t" in page.text:  # a wrapped line would cut such a table in two
        _frame_roll_tables(page)
    edits: list[Edit] = []
    for match in _TABBED_LINES.finditer(page.text):
        lines = match[0].splitlines()
        is_code = "\0" in page.masked[match.end() - len(lines[-1]) - 1] and lines[-1][0] != "\t"
        if not is_code and _is_table(lines):
            edits += _as_pipe_table(match[0].split("\n")[:-1], match.start())
    page.edit(edits)


def _frame_roll_tables(page: ImportedPage) -> None:
    """Make a pipe table of the numbered lines under each line such as `d6 Result`."""
    edits = []
    for table in find_lists(page):
        header, margin = table.grid.header, table.grid.margin
        if not table.is_list and not table.obstacle:
            lines = f"{margin}{pipe_row(header.cells)}\n{margin}{divider(len(header.cells))}\n"
            edits.append(Edit(header.start, header.end, lines))
            edits += (
                Edit(row.start, row.end, f"{margin}{pipe_row(row.cells)}\n")
                for row in table.grid.rows
            )
    page.edit(edits)


def _is_table(lines: list[str]) -> bool:
    """Return whether tabs part the lines into cells, and do not just indent them."""
    rows = [line for line in lines if "\t" in line.strip() and not line.lstrip().startswith("|")]
    is_list = all(_LIST_ITEM.match(line) for line in rows)
    return 2 * len(rows) > len(lines) and not is_list and not all(r[0] == "\t" for r in rows)


def _as_pipe_table(lines: list[str], start: int) -> list[Edit]:
    rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
    width = max(map(len, rows))
    piped = [pipe_row(row + [""] * (width - len(row))) for row in rows]
    if all(row[0].endswith(":") for row in rows) or is_range(rows[0][0]):  # it has no header
        piped[0] = "\n".join([pipe_row([""] * width), divider(width), piped[0]])
    else:
        piped[0] += f"\n{divider(width)}"
    edits = []
    for line, new in zip(lines, piped, strict=True):
        edits.append(Edit(start, start + len(line), new))
        start += len(line) + 1
    return edits
