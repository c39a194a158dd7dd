"""A table as a page lays it out."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import groupby

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ...language.printer import formula_text
from ...model import Column, Row, Table, Value, ValueFormat
from ...model.display import NONE_SIGN, percent, row_anchors
from ...model.labels import Labels
from .lists import ShowValue, is_numeric, key_columns, list_data
from .sorting import sort_value

_NOTE_SIGNS = "*†‡§"
_LONGEST_HEADING = 18
_LONGEST_NAME = 32
_MOST_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class TableLine:
    """One printed line: a row, or on a table with two axes, a row for each band."""

    ranges: list[str]
    rows: list[tuple[int, Row]]  # each with its place in the table
    chances: list[str]


@dataclass(frozen=True)
class TableView:
    """A table where one page shows it. book/table.html knows it as `view`."""

    table: Table
    keys: tuple[str, ...] | None  # of the rows to show, if not all
    anchor: str
    labels: Labels
    is_printed: bool = False  # in the PDF

    @cached_property
    def columns(self) -> list[Column]:
        shown = self.table.shown_columns
        if self.is_shortened:
            return shown[:1]
        if self._repeats_entries and self.table.layout == "cards":
            return [*shown[:1], *key_columns(self.table)]
        return [c for c in shown if not (self._repeats_entries and c.name == self.table.body)]

    @property
    def has_cards(self) -> bool:
        """Return whether it is shown as cards. A printed book sums its entries up in a grid."""
        return self.table.layout == "cards" and not self._repeats_entries

    @property
    def _repeats_entries(self) -> bool:
        """Return whether the PDF prints each row a second time, on its entry's own page."""
        return self.is_printed and self.table.has_entries and self.keys is None

    @cached_property
    def rows(self) -> list[Row]:
        wanted = {*(self.table.by_key if self.keys is None else self.keys)}
        return [row for row in self.table.rows if row.key in wanted]

    @property
    def is_list(self) -> bool:
        """Return whether scripts need more than the grid's cells in order to filter and sort it."""
        table = self.table
        is_asked_for = bool(table.filters) or table.has_entries or table.layout == "cards"
        return is_asked_for and not table.across and (self.keys is None or len(self.rows) > 1)

    @property
    def is_long(self) -> bool:
        """Return whether it is a list whose rows are shown as the reader scrolls to them."""
        return self.is_list and len(self.rows) > _MOST_ROWS_AT_ONCE

    @property
    def is_shortened(self) -> bool:
        """Return whether a row is written as only a link to its page. Scripts add its key cells."""
        return self.is_long and self.table.has_entries

    def list_data(self, line: Callable[[str], Markup], value: ShowValue) -> Markup:
        """Return the JSON that scripts filter by, given the page's ways to show text and values."""

        def show(item: Value, format: ValueFormat) -> Markup:
            if isinstance(item, str) and not format.unit:
                return line(self.labels.lexicon.text(item))
            return value(item, format)

        data = list_data(self.table, self.rows, self.is_long, self.labels, show)
        return htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False)

    @cached_property
    def anchors(self) -> dict[str, str]:
        return row_anchors(self.table, self.anchor) if self.anchor and not self.is_shortened else {}

    @cached_property
    def signs(self) -> dict[str, str]:
        """Return the mark of each column that has a footnote."""
        noted = [column.name for column in self.columns if column.footnote]
        return {name: _NOTE_SIGNS[at % 4] * (1 + at // 4) for at, name in enumerate(noted)}

    @cached_property
    def range_headings(self) -> list[str]:
        """Return one heading for each column of ranges. A look-up's is empty."""
        table = self.table
        if not table.rolls:
            return [formula_text(table.roll) if table.roll else ""] if table.by_range else []
        shown = self.labels.lexicon.text
        named = [f"{formula_text(roll)} ({shown(name)})" for name, roll in table.rolls.items()]
        return named if any(" / " in row.key for row in table.rows) else [", ".join(named)]

    def group_of(self, column: Column) -> str:
        """Return the heading above a column's own. Bands that are words stand under their axis."""
        across = self.table.across
        return column.group or (across.title if across and across.by_words else "")

    @cached_property
    def groups(self) -> list[tuple[str, int]]:
        """Return each cell of the upper line of headings with its width, if there is that line."""
        titles = [self.group_of(column) for column in self.columns] * self._rows_per_line
        if self.is_shortened or not any(titles):
            return []
        titles = [""] * len(self.range_headings) + titles + [""] * len(self.table.chances)
        cells: list[tuple[str, int]] = []
        for title, run in groupby(titles):
            width = len(list(run))
            cells += [(title, width)] if title else [("", 1)] * width
        return cells

    @property
    def is_roll_long(self) -> bool:
        """Return whether the roll is too long for a heading, and so stands above the table."""
        return any(len(heading) > _LONGEST_HEADING for heading in self.range_headings)

    @property
    def has_short_names(self) -> bool:
        """Return whether the first column can keep each row on one line, given a wide screen."""
        rows = self.table.rows
        return not self.table.by_range and all(len(row.key) <= _LONGEST_NAME for row in rows)

    @property
    def is_even(self) -> bool:
        """Return whether every row is always as likely as every other."""
        chances = [row for each in self.table.chances for row in each.rows + each.most]
        return bool(chances) and chances.count(chances[0]) == len(chances)

    def lines(self) -> list[TableLine]:
        width = self._rows_per_line
        placed = list(enumerate(self.table.rows))
        groups = [placed[start : start + width] for start in range(0, len(placed), width)]
        wanted = {row.key for row in self.rows}
        chance = cache(self._chance)  # most rows are as likely as some other
        ends = [(each.rows, each.most or each.rows) for each in self.table.chances]
        return [
            TableLine(
                self._ranges(rows[0][1]),
                rows,
                [chance(least[rows[0][0]], most[rows[0][0]]) for least, most in ends],
            )
            for rows in groups
            if any(row.key in wanted for _, row in rows)
        ]

    def cells(self, row: Row) -> list[tuple[Column, bool, bool, str]]:
        """Return each shown column, whether it is the first, whether numeric, and a sort key."""
        return [
            (column, not at, is_number, sort_value(row.cells[place], column.type))
            for at, (column, place, is_number) in enumerate(self._placed_columns)
        ]

    @cached_property
    def _placed_columns(self) -> list[tuple[Column, int, bool]]:
        return [(each, self.table.places[each.name], is_numeric(each)) for each in self.columns]

    @property
    def _rows_per_line(self) -> int:
        return len(self.table.across.bands) if self.table.across else 1

    def _ranges(self, row: Row) -> list[str]:
        lanes = [lane.strip() for lane in row.label.split("/")]
        labels = [NONE_SIGN if lane.lower() in ("-", "never") else lane for lane in lanes]
        return (labels * len(self.range_headings))[: len(self.range_headings)]

    def _chance(self, least: Fraction, most: Fraction) -> str:
        low, high = percent(least, self.labels), percent(most, self.labels)
        return low if least == most else self.labels("range", least=low, most=high)
