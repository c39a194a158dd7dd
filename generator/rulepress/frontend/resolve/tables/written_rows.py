"""Gathers a table's rows as written, each cell under its column."""

import re
from dataclasses import dataclass, field

from ....diagnostics import Code, Refusal, Span, Text, closest, did_you_mean, listed, plural
from ....language import types
from ....model import Column, Value
from ...source.json_values import JSON_ENDING
from ...source.nodes import Cell, Faulty, Mapping, Node, Scalar, Sequence, is_blank
from ...source.shapes import TableShape
from ...source.spellings import usual_dice, usual_ranges
from ..context import Context
from ..former_names import FORMERLY
from .columns import Columns


@dataclass
class WrittenRow:
    span: Span
    cells: dict[str, Node] | None  # None if they could not be told apart
    range: Scalar | None = None
    band: Scalar | None = None  # on a table's second axis
    sources: dict[str, Value] = field(default_factory=dict)  # the rows it is derived from
    # A sheet's heading and cell for each column that a formula fills in their place.
    overruled: dict[str, tuple[Cell, Cell]] = field(default_factory=dict)
    page: str | None = None  # an entry's address
    body: Text | None = None  # an entry's prose, if a column holds that
    amended: dict[str, Node] = field(default_factory=dict)  # the cells that a hack changes


def is_json(shape: TableShape) -> bool:
    """Return whether the table's `source` is a JSON file."""
    return isinstance(shape.source, Scalar) and shape.source.lower().endswith(JSON_ENDING)


def yaml_rows(
    context: Context, node: Node, columns: Columns, numbered: bool, bands: list[Scalar]
) -> list[WrittenRow]:
    if isinstance(node, Faulty):
        raise Refusal
    if isinstance(node, Scalar):
        hint = "list them, each after `- `, or key them by range: `1-3: Rain`"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, "`rows` should be a list of rows", hint)
    if numbered and isinstance(node, Sequence) and node and all(map(_is_keyed_by_range, node)):
        message = "rows that have their own ranges are not a list"
        hint = "remove the `- ` before each of them"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, message, hint)
    if isinstance(node, Mapping):
        keyed: list[tuple[Scalar | None, Node]] = list(node.pairs)
    else:
        numbers = enumerate(node, 1)
        keyed = [(Scalar(str(n), row.span) if numbered else None, row) for n, row in numbers]
        if numbered and any(isinstance(row, Faulty) for row in node):  # it may have been several
            keyed = [(Faulty("", row.span), row) for row in node]
    rows = []
    for range, row in keyed:
        if range is not None and is_blank(row) and _is_one_text(columns):
            hint = 'fill it in, or type `""` if it is meant to be blank'
            context.report.warning(Code.EMPTY_ROW, range.span, "this row says nothing", hint)
        for band, cells in _by_band(context, row, bands) if bands else [(None, row)]:
            written = WrittenRow((row if range is None else range).span, None, range, band)
            with context.report.catching():
                written.cells = _cells(context, cells, columns)
            rows.append(written)
    return rows


def _is_one_text(columns: Columns) -> bool:
    is_needed = [each.type == types.TEXT and not columns.may_omit(each) for each in columns.written]
    return is_needed == [True]


def _is_keyed_by_range(row: Node) -> bool:
    return isinstance(row, Mapping) and len(row) == 1 and all(map(looks_like_range, row))


def _by_band(context: Context, row: Node, bands: list[Scalar]) -> list[tuple[Scalar | None, Node]]:
    results: list[Node] = list(row) if isinstance(row, Sequence) else [row]
    if len(results) != len(bands):
        if not any(isinstance(result, Faulty) for result in results):
            found, wanted = plural(len(results), "result"), plural(len(bands), "band")
            message = f"this row has {found} for {wanted}"
            hint = f"list one for each of {listed(bands)}; put one with a comma in quotes"
            context.report.error(Code.ROW_LENGTH, row.span, message, hint)
        results = [Faulty("", row.span)] * len(bands)
    return list(zip(bands, results, strict=True))


def named_cells(
    context: Context, columns: Columns, row: dict[Scalar, Node], known: list[str]
) -> dict[str, Node]:
    """Return the cells by column. A misspelt column is reported, then read as the one meant."""
    cells: dict[str, Node] = {}
    lost = False
    for name, cell in row.items():
        meant = [str(name)]
        if name not in (*known, FORMERLY):
            meant = closest(name, free := [each for each in known if each not in row])
            hint = did_you_mean(name, free) if meant else f"a row gives {listed(known)}"
            context.report.error(Code.UNKNOWN_KEY, name.span, f"a row has no cell `{name}`", hint)
        elif name in known:
            context.report.use(columns.symbol(name), name.span)
        cells |= dict.fromkeys(meant[:1], cell)
        lost |= not meant
    if lost:
        raise Refusal
    return cells


def _cells(context: Context, row: Node, columns: Columns) -> dict[str, Node]:
    written = columns.written
    names = [column.name for column in written]
    if isinstance(row, Faulty):
        raise Refusal
    if _is_only_record(row, written):
        cells: dict[str, Node] = {names[0]: row}
    elif isinstance(row, Mapping) and (
        len(names) > 1 or names[:1] == list(row) or row.span.text[0] == "{"
    ):
        cells = named_cells(context, columns, row, names)
    elif isinstance(row, Sequence) and not _is_one_cell(row, written):
        if len(row) > len(names) and not any(isinstance(cell, Faulty) for cell in row):
            found = plural(len(row), "cell")
            message = f"this row has {found}, but the table takes {listed(names)}"
            hint = "if a cell holds a comma, put that cell in quotes"
            raise Refusal.of(Code.ROW_LENGTH, row.span, message, hint)
        cells = dict(zip(names, row, strict=False))
    else:
        cells = dict.fromkeys(names[:1], row)
    missing = [c.name for c in written if c.name not in cells and not columns.may_omit(c)]
    if missing and any(isinstance(cell, Faulty) for cell in cells.values()):
        raise Refusal
    if missing:
        hint = f"a row is `[{', '.join(names)}]`; a cell may be left out if its type is `optional`"
        raise Refusal.of(Code.ROW_LENGTH, row.span, f"this row lacks {listed(missing)}", hint)
    return cells


def _is_only_record(row: Node, written: list[Column]) -> bool:
    """Return whether the row is written as its one cell, which holds a record or a list of them."""
    if len(written) != 1 or not types.record_in(written[0].type):
        return False
    if isinstance(row, Mapping):
        return written[0].name not in row
    holds_list = isinstance(types.required(written[0].type), types.ListType)
    return holds_list or len(row) != 1 or isinstance(row, Scalar)


def _is_one_cell(row: Sequence, written: list[Column]) -> bool:
    if len(written) != 1 or types.record_in(written[0].type):
        return False
    if row.span.text.strip() == "-":  # a lone dash, which YAML took for a list
        return True
    holds_list = isinstance(types.required(written[0].type), types.ListType)
    return holds_list != row.span.text.startswith("[[")


def looks_like_range(cell: str) -> bool:
    """Return whether a cell starts as a range does, and not as dice do."""
    usual = usual_ranges(usual_dice(cell))
    return bool(re.match(r"[-+−≤<]?[0-9]+(?![0-9]*[dD][0-9%F])", usual))
