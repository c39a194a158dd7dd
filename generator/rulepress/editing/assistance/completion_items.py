"""The items in a list of completions, and those that a type or a table allows."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from ...diagnostics import Span, listed
from ...language import types
from ...model import Constant, Definition, Record, Row, Rule, Slot, Table, Term
from ...model.display import show
from ...runtime.inputs import describe_bounds
from .books import OpenBook

_CELLS_SHOWN = 3


class NameKind(Enum):
    """What a name stands for, by which an editor chooses its icon."""

    BOOK = auto()
    CHOICE = auto()
    COLUMN = auto()
    CONSTANT = auto()
    FILE = auto()
    FUNCTION = auto()
    HEADING = auto()
    KEY = auto()
    KEYWORD = auto()
    LOCAL = auto()
    PAGE = auto()
    RECORD = auto()
    ROW = auto()
    RULE = auto()
    TABLE = auto()
    TERM = auto()


DEFINITION_KINDS: dict[type[Definition], NameKind] = {
    Constant: NameKind.CONSTANT,
    Record: NameKind.RECORD,
    Rule: NameKind.RULE,
    Table: NameKind.TABLE,
    Term: NameKind.TERM,
}


class Completion(NamedTuple):
    label: str
    kind: NameKind
    detail: str = ""
    typed: str = ""  # what goes into the file, if that is not the label
    also: str = ""  # other words by which it may be looked for


class CompletionList(NamedTuple):
    """Completions, the likeliest first, each of which replaces `span`."""

    span: Span
    items: list[Completion]


def choices_of(book: OpenBook, type: types.Type) -> Iterator[Completion]:
    """Yield the choices of a type, or the keys of the rows that it can name."""
    match types.innermost(type):
        case types.TextType(choices):
            yield from (Completion(word, NameKind.CHOICE) for word in choices)
        case types.RowType(id) if table := book.table(id):
            yield from rows_of(table)


def rows_of(table: Table) -> Iterator[Completion]:
    """Yield the name of each row. One that is keyed by a range goes by its first cell."""
    named: dict[str, Row] = {}
    for row in table.rows:
        name = row.cells[0] if table.by_range else row.key
        if isinstance(name, str) and name and "\n" not in name:
            named.setdefault(name, row)
    for name, row in named.items():
        cells = zip(table.columns[1:], row.cells[1:], strict=True)
        shown = (show(cell, column.format)[:40] for column, cell in cells if cell is not None)
        detail = [row.key] * table.by_range + [*islice(shown, _CELLS_SHOWN)]
        yield Completion(name, NameKind.ROW, " · ".join(detail))


def slot_completion(slot: Slot, kind: NameKind) -> Completion:
    return Completion(slot.name, kind, type_words(slot.type))


def type_words(type: types.Type) -> str:
    """Return a type in an editor's words, with its choices or its bounds."""
    match type:
        case types.TextType(choices) if choices:
            return listed(choices, "or", quote="")
        case types.IntType(low, high) if (low, high) != (None, None):
            return f"{types.describe(type)}, {describe_bounds(low, high)}"
    return types.describe(type).replace("`", "")
