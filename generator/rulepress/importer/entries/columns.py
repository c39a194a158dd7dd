"""The columns of a table of entries, and the bits of a card that print them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from ...frontend.source.front_matter import PAGE_KEYS
from ...model.display import folded
from ..names import claim
from ..tables.ids import column_ids
from ..yaml_text import declaration

T = TypeVar("T", bound=Hashable)
Cells: TypeAlias = dict[int, str]  # by the entry's place, for those that have one

_RESERVED = ("name", "row", "hide", "draft", "private", "publish", "published")
_LONGEST_CHOICE = 30
_MOST_CHOICES = 24


@dataclass(frozen=True, eq=False)
class EntryColumn:
    id: str
    title: str
    type: str
    cells: Cells
    is_optional: bool
    format: dict[str, str] = field(default_factory=dict)

    @property
    def is_typed(self) -> bool:
        return self.type in ("int", "number", "dice")

    @property
    def value(self) -> str:
        return f"{{{{ row.{self.id} }}}}"

    @property
    def is_filled(self) -> str:
        """Return the formula that says whether a row has this cell."""
        return f"row.{self.id} is not none"

    def printed(self, before: str = "", after: str = "") -> str:
        """Return the card's text for the cell between two others, or nothing where it is empty."""
        text = before + self.value + after
        return when(self.is_filled, text) if self.is_optional else text

    def definition(self) -> object:
        """Return what stands for it under `columns`."""
        type = f"optional {self.type}" if self.is_optional else self.type
        return declaration(self.id, self.title, type, self.format)


class EntryColumns(list[EntryColumn]):
    """The columns so far of a table with so many `rows`. No two share an id or a title."""

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self._ids = dict.fromkeys(map(folded, [*_RESERVED, *PAGE_KEYS]), 1)
        self._titles = {"name": 1}

    def add(self, title: str, type: str, cells: Cells, **format: str) -> EntryColumn:
        title = claim(title[:1].upper() + title[1:], self._titles, folded, " ")
        id = claim(column_ids([title])[0], self._ids, folded, "_")
        self.append(EntryColumn(id, title, type, cells, len(cells) < self.rows, format))
        return self[-1]

    def add_text(self, title: str, cells: Cells, before: str = "", after: str = "") -> str:
        """Add a column of text unless it would be empty, and return the card's text for it."""
        return self.add(title, "text", cells).printed(before, after) if cells else ""


def when(condition: str, text: str, otherwise: str = "") -> str:
    """Return a card's block that prints the text if the condition holds."""
    rest = f"{{% else %}}{otherwise}" if otherwise else ""
    return f"{{% if {condition} %}}{text}{rest}{{% endif %}}"


def commonest(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def are_choices(values: Iterable[str]) -> bool:
    """Return whether a few short words make up nearly all of the values."""
    counts = Counter(map(str.casefold, values))
    usual = counts.most_common(_MOST_CHOICES)
    repeated = sum(n for words, n in usual if n > 1 and len(words) <= _LONGEST_CHOICE)
    return len(counts) > 1 and repeated >= 0.6 * counts.total()
