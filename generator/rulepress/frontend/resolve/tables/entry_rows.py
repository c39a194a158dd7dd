"""Gathers a table's rows from a folder of pages, whose front matter holds the cells."""

import posixpath
import re
from dataclasses import replace
from functools import partial

from ....diagnostics import Code, Refusal, Report, Text
from ....diagnostics.places import Edit
from ....language import types
from ....model import Column
from ...source import markdown, nodes
from ...source.folder import WrittenPage
from ...source.markdown.tidying import tidy_prose
from ...source.nodes import Scalar
from ...source.shapes import TableShape
from ..addresses import address_of, title_from_path
from ..context import Context
from ..draft_marks import printed
from ..entries import is_title
from ..former_names import FORMERLY, former_names
from ..locals import NO_LOCALS
from ..mkdocs_prose import prepared
from ..numbers import FRACTION_SIGN
from ..prose import Drafter
from .columns import Columns
from .entry_cells import BODY, CellFinder, FoundCells
from .written_rows import WrittenRow


def entry_rows(
    context: Context, shape: TableShape, pages: list[WrittenPage], columns: Columns, body: str
) -> list[WrittenRow]:
    """Return a row for each page, with its range if the table has a `roll`."""
    assert shape.source is not None
    if shape.across:
        message = "a table with `across` cannot take its rows from a folder"
        raise Refusal.of(Code.CONFLICTING_KEYS, shape.across.span, message, "list them as `rows`")
    if shape.page is not None:
        message = "this table's rows are pages already, so it needs no `page`"
        raise Refusal.of(Code.CONFLICTING_KEYS, shape.page.span, message, "call it `card`")
    if not pages:
        message, hint = "this folder has no entries", "add a Markdown page for each row"
        context.report.warning(Code.EMPTY_ROW, shape.source.span, message, hint)
    finder = CellFinder(context, shape, columns, body)
    shared = context.stable(("entries", columns.owner), (shape, columns, body))

    def read(page: WrittenPage) -> tuple[FoundCells, WrittenRow]:
        found = finder.find(page)
        return found, _row(context, found, columns, body)

    both = [
        context.recall(("entry", columns.owner, page.name), (shared, page), partial(read, page))
        for page in pages
    ]
    entries = [found for found, _ in both]
    rows = [
        replace(row, cells=found.cells | lacking) if lacking else row
        for (found, row), lacking in zip(both, finder.report_keys(entries), strict=True)
    ]
    if shape.roll is None:
        return rows
    ranges = _ranges(context, entries, rows)
    return [replace(row, range=range) for row, range in zip(rows, ranges, strict=True)]


def body_column(context: Context, shape: TableShape, columns: Columns) -> str:
    """Return the name of the column that holds each entry's prose, if there is one."""
    fields = {name: context.words(each.field) for name, each in shape.columns.items()}
    for name, path in fields.items():
        if path.startswith("$") and path != BODY:
            hint = f"`field: {BODY}` gives an entry's prose"
            raise Refusal.of(Code.UNKNOWN_KEY, name.span, f"an entry has no `{path}`", hint)
    names = [name for name, path in fields.items() if path == BODY]
    for name in names:
        column = columns.all[name]
        is_text = types.required(column.type) in (types.TEXT, types.UNKNOWN)
        if name != names[0] or column is columns.first or column.formula or not is_text:
            message = f"`{name}` cannot hold an entry's prose"
            hint = f"`{BODY}` goes with one column of type `text`, which is not the first"
            raise Refusal.of(Code.WRONG_TYPE, name.span, message, hint)
    return str(names[0]) if names else ""


def with_typed_fractions(
    shape: TableShape, columns: tuple[Column, ...], rows: list[WrittenRow]
) -> tuple[Column, ...]:
    """Return the columns, of which one whose entries say `1/4` and never `0.25` prints so too."""
    unstated = {name for name, each in shape.columns.items() if each.fractions is None}

    def as_typed(column: Column) -> Column:
        is_number = types.required(column.type) == types.NUMBER and column.format.style == "plain"
        if not is_number or column.name not in unstated:
            return column
        cells = " ".join(str(row.cells.get(column.name, "")) for row in rows if row.cells)
        has_fractions = FRACTION_SIGN.search(cells) and "." not in cells
        format = replace(column.format, style="fraction")
        return replace(column, format=format) if has_fractions else column

    return tuple(map(as_typed, columns))


def _row(context: Context, found: FoundCells, columns: Columns, body_name: str) -> WrittenRow:
    page, cells, first = found.page, found.cells, columns.first
    prose = page.prose[0]
    assert isinstance(prose, Text)
    needs_title = first.name not in cells and not first.formula
    heading = body = None
    if needs_title or body_name:
        heading, body = _split_heading(prepared(context, prose), page)
    if needs_title:
        cells[first.name] = _title(context, page, heading)
    span = cells[first.name].span if first.name in cells else prose.span.file.top
    if FORMERLY not in columns.all:
        cells[FORMERLY] = _former_keys(context, page)
    return WrittenRow(span, cells, page=address_of(page.name), body=body if body_name else None)


def _title(context: Context, page: WrittenPage, heading: Text | None) -> Scalar:
    if (title := page.settings.get("title")) and (words := context.words(title)):
        return Scalar(words, title.span)
    if heading:
        draft = Drafter(context, NO_LOCALS).draft(heading, inline=True)
        return Scalar(markdown.plain_text(printed(context, draft)), heading.span)
    return Scalar(title_from_path(posixpath.basename(page.name)), page.markdown_file.top)


def _ranges(context: Context, entries: list[FoundCells], rows: list[WrittenRow]) -> list[Scalar]:
    """Return the range that each entry gives, or its number if none gives one."""
    if all(each.range is None for each in entries):
        return [Scalar(str(number), row.span) for number, row in enumerate(rows, 1)]

    def range_of(entry: FoundCells) -> Scalar:
        top = entry.page.markdown_file.top
        with context.report.catching():
            if entry.range is not None:
                return nodes.scalar(entry.range, "a range")
            message = "other entries say which rolls pick them, but this one does not"
            raise Refusal.of(Code.MISSING_KEY, top, message, "add a line such as `roll: 1-3`")
        return nodes.Faulty("", top)

    return list(map(range_of, entries))


def _split_heading(prose: Text, page: WrittenPage) -> tuple[Text | None, Text]:
    """Return the words of the heading that names a page, if one does, and the rest of its prose."""
    prose = tidy_prose(prose)
    marks = markdown.find_marks(prose, Report())
    start = next((mark for mark in marks if isinstance(mark, markdown.HeadingStart)), None)
    end = next((mark for mark in marks if isinstance(mark, markdown.HeadingEnd)), None)
    if not (start and end and is_title(start.level, prose[start.start : end.start], page)):
        return None, prose.part(0, len(prose))
    line_end = markdown.HEADING_END.search(prose, end.end)
    lines = prose.rfind("\n", 0, start.start) + 1, line_end.end() if line_end else len(prose)
    rest = prose.edited([Edit(*lines, "")])
    return prose.part(start.start, end.start), rest.part(0, len(rest))


def _former_keys(context: Context, page: WrittenPage) -> nodes.Sequence:
    """Return a page's `formerly` as names of its row, which are those that are no paths."""
    names = former_names(context, page.settings.get(FORMERLY))
    keys = (name for name in names if not re.search(r"(?i)/|\.md$", name))
    return nodes.Sequence.of(keys, page.span)
