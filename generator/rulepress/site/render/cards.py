"""A row as its card lays it out."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from ...language import types
from ...model import Book, Column, Prose, Row, Table, Value

_Kind: TypeAlias = Literal["figures", "lines", "body"]


@dataclass(frozen=True)
class CardPart:
    """Neighbouring cells that are set alike: figures side by side, or each on a line."""

    kind: _Kind
    columns: list[Column]


@dataclass(frozen=True)
class CardView:
    book: Book
    table: Table
    row: Row
    level: int | None  # of its name. On an entry's own page, the page's heading names it
    is_listed: bool  # it stands in its table, where no entry's prose follows it

    @property
    def name_column(self) -> Column | None:
        """Return the first column that is shown, by which a reader knows the row."""
        return next((column for column in self.table.columns if not column.hidden), None)

    @property
    def body(self) -> Prose:
        """Return the entry's prose, as its table holds it."""
        name = self.table.body
        return self.row.prose.get(name) or Prose((str(self.table.cells(self.row)[name]),))

    def parts(self) -> list[CardPart]:
        """Return the default card, which has every cell that is shown and not empty."""
        cells = zip(self.table.columns, self.row.cells, strict=True)
        shown = [column for column, cell in cells if self._shows(column, cell)]
        kinds: dict[str, _Kind] = {}
        for kind, run in groupby(shown, self._kind):
            names = [column.name for column in run]
            kinds |= dict.fromkeys(names, "lines" if kind == "figures" and not names[1:] else kind)
        return [CardPart(kind, list(run)) for kind, run in groupby(shown, lambda c: kinds[c.name])]

    def _shows(self, column: Column, cell: Value) -> bool:
        if column.hidden or column is self.name_column or cell in (None, "", ()):
            return False
        return self.is_listed or column.name != self.table.body

    def _kind(self, column: Column) -> _Kind:
        type = types.required(column.type)
        if column.name == self.table.body:
            return "body"
        return "figures" if types.is_numeric(type) or type == types.DICE else "lines"
