"""Gathers a table's rows from a folder of pages, whose front matter holds the cells."""

import posixpath
import re
from dataclasses import dataclass, replace
from functools import cached_property

from ....diagnostics import Code, Refusal, Report, Span, Text, closest, listed
from ....diagnostics.places import Edit
from ....language import types
from ....model import Column
from ....model.display import folded
from ...source import markdown, nodes
from ...source.folder import WrittenPage
from ...source.front_matter import PAGE_KEYS
from ...source.markdown.tidying import tidy_prose
from ...source.nodes import Node, Scalar
from ...source.shapes import TableShape
from ..addresses import address_of, title_from_path
from ..context import Context
from ..entries import is_title
from ..former_names import FORMERLY, former_names
from ..mkdocs_prose import prepared
from ..prose import NO_LOCALS, Drafter, printed
from ..values import items_of
from .columns import Columns
from .written_rows import WrittenRow

BODY = "$body"  # the `field` of a column that holds an entry's prose


def entry_rows(
    context: Context, shape: TableShape, pages: list[WrittenPage], columns: Columns, body: str
) -> list[WrittenRow]:
    """Return a row for each page. If the table has a `roll`, they are numbered in order."""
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
    reader = _EntryReader(context, shape, columns, body)
    rows = [reader.row(page) for page in pages]
    for number, row in enumerate(rows, 1):
        row.range = None if shape.roll is None else Scalar(str(number), row.span)
    return rows


def body_column(context: Context, shape: TableShape, columns: Columns) -> str:
    """Return the name of the column that holds each entry's prose, if there is one."""
    names = [name for name, each in shape.columns.items() if context.words(each.field) == BODY]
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
        has_fractions = re.search("[/½⅓⅔¼¾⅛]", cells) and "." not in cells
        format = replace(column.format, style="fraction")
        return replace(column, format=format) if has_fractions else column

    return tuple(map(as_typed, columns))


@dataclass(frozen=True)
class _EntryReader:
    context: Context
    shape: TableShape
    columns: Columns
    _body: str

    @cached_property
    def _by_key(self) -> dict[str, str]:
        """Return each column's name by the folded keys that mean it: its field, name or title."""
        columns = [each for each in self.columns.all.values() if each.name != self._body]
        fields = {self.context.words(each.field): n for n, each in self.shape.columns.items()}
        others = {*map(folded, PAGE_KEYS), *self._unused}
        named = {each.title: each.name for each in columns if folded(each.title) not in others}
        named |= {each.name: each.name for each in columns}
        named |= {field: str(name) for field, name in fields.items() if field not in ("", BODY)}
        return {folded(key): name for key, name in named.items()}

    @cached_property
    def _unused(self) -> set[str]:
        return {folded(self.context.words(key)) for key in items_of(self.shape.unused)}

    def row(self, page: WrittenPage) -> WrittenRow:
        """Return the row that a page holds. Each cell that it lacks is reported."""
        assert page.front_matter
        prose = page.prose[0]
        assert isinstance(prose, Text)
        cells, first = self._cells(page), self.columns.first
        needs_title = first.name not in cells and not first.formula
        heading = body = None
        if needs_title or self._body:
            heading, body = _split_heading(prepared(self.context, prose), page)
        if needs_title:
            cells[first.name] = self._title(page, heading)
        span = cells[first.name].span if first.name in cells else prose.span.file.top
        row = WrittenRow(span, cells, page=address_of(page.name), body=body if self._body else None)
        self._report_missing(page, cells)
        if FORMERLY not in self.columns.all:
            cells[FORMERLY] = _former_keys(self.context, page)
        return row

    def _cells(self, page: WrittenPage) -> dict[str, Node]:
        assert page.front_matter
        report, cells, keys = self.context.report, dict[str, Node](), dict[str, Scalar]()
        for key, value in page.front_matter.values.items():
            name = self._by_key.get(folded(key))
            if name is None:
                self._warn_of_unknown(key, page)
            elif name in self.columns.formula_spans:
                message = f"`{name}` has a `formula`, so this value is not used"
                hint = "remove it, or set it under the table's `overrides`"
                report.warning(Code.UNUSED_COLUMN, key.span, message, hint)
            elif (first := keys.setdefault(name, key)) is not key:
                message = f"`{first}` and `{key}` both give the cell `{name}`"
                report.error(Code.REPEATED_KEY, key.span, message, "remove one of them")
            elif name != self.columns.first.name or not nodes.is_blank(value):
                cells[name] = value
                report.extend(page.front_matter.faults_in(value))
        return cells

    def _warn_of_unknown(self, key: Scalar, page: WrittenPage) -> None:
        if key in PAGE_KEYS or folded(key) in self._unused:
            return
        names = [column.name for column in self.columns.written if column.name != self._body]
        meant = closest(key, names) or closest(key, PAGE_KEYS)
        hints = [f"did you mean `{meant[0]}`?" if meant else f"an entry gives {listed(names)}"]
        hints += [] if meant else [f"to keep it, add `unused: [{key}]` to the table"]
        message = f"`{key}` is not a column of this entry's table, so it is left out"
        self.context.report.warning(Code.UNKNOWN_KEY, key.span, message, *hints)

    def _title(self, page: WrittenPage, heading: Text | None) -> Scalar:
        if (title := page.settings.get("title")) and (words := self.context.words(title)):
            return Scalar(words, title.span)
        if heading:
            draft = Drafter(self.context, NO_LOCALS).draft(heading, inline=True)
            return Scalar(markdown.plain_text(printed(self.context, draft)), heading.span)
        top = page.prose[0].span.file.top
        return Scalar(title_from_path(posixpath.basename(page.name)), Span(top.file, 0, top.end))

    def _report_missing(self, page: WrittenPage, cells: dict[str, Node]) -> None:
        assert page.front_matter
        needed = (each for each in self.columns.written if not self.columns.may_omit(each))
        missing = [each.name for each in needed if each.name not in (*cells, self._body)]
        top = page.prose[0].span.file.top
        if missing and page.is_complete:
            if page.front_matter.end:
                hint = f"add `{missing[0]}: …` here, or put `optional` before the column's type"
            else:
                hint = f"start the file with three lines such as `---`, `{missing[0]}: …` and `---`"
            other = "if this page is no entry, list it under the table's `without`"
            message = f"this entry lacks {listed(missing)}"
            self.context.report.error(Code.MISSING_KEY, top, message, hint, other)
        cells |= dict.fromkeys(missing, nodes.Faulty("", top))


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
    keys = nodes.Sequence(name for name in names if not re.search(r"(?i)/|\.md$", name))
    keys.span = page.span
    return keys
