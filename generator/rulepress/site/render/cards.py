"""A row as its card lays it out."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from ...language import types
from ...model import Anchor, Book, Card, Column, Page, Prose, RecordValue, Row, Table, Value
from ...model.display import show, slug

_Kind: TypeAlias = Literal["figures", "lines", "records", "body"]
_EMPTY = (None, "", ())
_LONGEST_PHRASE = 40  # letters in a record's text that still needs its label


@dataclass(frozen=True)
class CardPart:
    """Neighbouring cells that are set alike. With a `record`, the columns are its fields."""

    kind: _Kind
    columns: list[Column]
    record: RecordValue | None = None


@dataclass(frozen=True)
class RecordLine:
    """A record as running text: its name, its labelled fields, and then its sentences."""

    name: Column | None
    labelled: list[Column]
    sentences: list[Column]


@dataclass(frozen=True)
class CardView:
    """One row where a page shows it as a card. book/card.html knows it as `card`."""

    book: Book
    table: Table
    row: Row
    level: int  # of the heading that names it
    is_named: bool  # False if the heading above it does that
    is_listed: bool  # it stands in its table, where no entry's prose follows it

    @property
    def name_column(self) -> Column | None:
        """Return the first column that is shown, by which a reader knows the row."""
        return next(iter(self.table.shown_columns), None)

    @property
    def body(self) -> Prose:
        """Return the entry's prose, as its table holds it."""
        name = self.table.body
        return self.row.prose.get(name) or Prose((str(self.table.cells(self.row)[name]),))

    def parts(self) -> list[CardPart]:
        """Return the default card, which has every cell that is shown and not empty."""
        cells = self.table.cells(self.row)
        shown = [column for column in self.table.columns if self._shows(column, cells[column.name])]
        parts: list[CardPart] = []
        for kind, run in groupby(shown, lambda column: self._kind(column, cells[column.name])):
            columns = list(run)
            if kind == "records":
                parts += (self._of_records(column, cells[column.name]) for column in columns)
            elif kind == "figures" and columns[1:]:
                parts.append(CardPart(kind, columns))
            elif kind != "body" and parts and parts[-1].kind == "lines":
                parts[-1].columns.extend(columns)
            else:
                parts.append(CardPart("body" if kind == "body" else "lines", columns))
        return parts

    def records_in(self, value: Value) -> list[RecordValue]:
        """Return the records that a cell or a field holds, alone or in a list."""
        items = value if isinstance(value, tuple) else (value,)
        return [item for item in items if isinstance(item, RecordValue)]

    def line_of(self, record: RecordValue) -> RecordLine:
        fields = self._fields(record)
        name = fields[0] if fields and _is_text(fields[0]) else None
        rest = [field for field in fields if field is not name]
        sentences = [each for each in rest if _is_sentence(record.fields[each.name])]
        return RecordLine(name, [each for each in rest if each not in sentences], sentences)

    def _shows(self, column: Column, cell: Value) -> bool:
        if column.hidden or column is self.name_column or cell in _EMPTY:
            return False
        return self.is_listed or column.name != self.table.body

    def _kind(self, column: Column, cell: Value) -> _Kind:
        if column.name == self.table.body:
            return "body"
        if isinstance(cell, RecordValue):
            return "records" if all(map(_is_figure, self._fields(cell))) else "lines"
        return "records" if self.records_in(cell) else "figures" if _is_figure(column) else "lines"

    def _of_records(self, column: Column, cell: Value) -> CardPart:
        """Return a record of figures side by side, or a list of records under its title."""
        if isinstance(cell, RecordValue):
            return CardPart("figures", self._fields(cell), cell)
        return CardPart("records", [column])

    def _fields(self, record: RecordValue) -> list[Column]:
        fields = self.book.fields_of(record.type.id)
        return [f for f in fields if not f.hidden and record.fields[f.name] not in _EMPTY]


def headed_cards(book: Book, page: Page) -> set[Card]:
    """Return the cards on their entry's own page, and those under a heading that names them."""
    cards, heading = set[Card](), ""
    for part in page.prose.walk():
        if isinstance(part, Anchor):
            heading = part.name
        elif isinstance(part, Card):
            table = book.table(part.table)
            row = table.by_key[part.key]
            name = re.escape(slug(show(table.name_of(row))))
            if row.page == page.path or re.fullmatch(rf"{name}(?:-[0-9]+)?", heading):
                cards.add(part)
            heading = ""
    return cards


def _is_figure(column: Column) -> bool:
    type = types.required(column.type)
    return types.is_numeric(type) or type == types.DICE


def _is_text(column: Column) -> bool:
    return isinstance(types.required(column.type), types.TextType | types.RowType)


def _is_sentence(value: Value) -> bool:
    return isinstance(value, str) and (len(value) > _LONGEST_PHRASE or value[-1] in ".!?。")
