"""Rows, and the tables that hold them."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any, ClassVar, Generic, TypeVar, cast

from .draws import Deck, check_draw
from .errors import MAX_TRIES, NO_OTHER_ROW, LimitError, MissingRowError, RuleError
from .functions import text
from .ranges import Range, band_word, read_key
from .rollers import Rng, Roller, roller, spend


@dataclass(frozen=True, eq=False)
class Row:
    """One row. Its own attributes start with `_`, so that a column may have any name."""

    _table: ClassVar[str]
    _first_column: ClassVar[str]
    _joined_columns: ClassVar[tuple[str, ...]] = ()
    _key: str

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        # A record may name this very row. Only texts differ between two rolls of one row.
        return hash(tuple(cell for cell in vars(self).values() if isinstance(cell, str)))

    def __str__(self) -> str:
        return text(getattr(self, self._first_column))


R = TypeVar("R", bound=Row)


def key(row: Row) -> str:
    """Return what a row is found by: its first cell, or its range."""
    return row._key


def until(roll: Callable[[], R], stands: Callable[[R], bool]) -> R:
    """Return the first row that `roll` gives and that `stands`."""
    for _ in range(MAX_TRIES):
        if stands(row := roll()):
            return row
    raise RuleError(NO_OTHER_ROW)


def joined(row: R, drawn: Sequence[R]) -> R:
    """Return a "roll twice" row, with the text of the rows that came up in place of its own."""
    cells: dict[str, Any] = {"_drawn_key": [key(each) for each in drawn]}
    for column in row._joined_columns:
        texts = filter(None, (getattr(each, column) for each in drawn))
        cells[column] = "; ".join(texts) or getattr(row, column)
    return replace(row, **cells)


class Table(Generic[R]):
    """Rows found by their first cell. `formerly` has the key of each row by an earlier name.

    Only a deck has `copies`, a number for each row.
    """

    def __init__(
        self,
        name: str,
        rows: list[R],
        formerly: dict[str, str] | None = None,
        copies: Sequence[int] | None = None,
    ) -> None:
        self.name = name
        self.rows = rows
        self.cards = None if copies is None else [*chain(*map(repeat, rows, copies))]
        self._by_key = {key(row): row for row in rows}
        self._by_key |= {old: self._by_key[new] for old, new in (formerly or {}).items()}

    def __getitem__(self, wanted: object) -> R:
        """Return the row with this key. A row of this table stands for itself."""
        if isinstance(wanted, Row) and wanted._table == self.name:
            return self._own(wanted)
        row = None if isinstance(wanted, Row) or wanted is None else self._find(wanted)
        if row is None:
            raise MissingRowError(f"`{self.name}` has no row for `{text(wanted)}`")
        return row

    def __contains__(self, wanted: object) -> bool:
        return wanted in self.rows if isinstance(wanted, Row) else self._find(wanted) is not None

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<table {self.name}: {len(self)} rows>"

    def deck(self, rng: Rng = None) -> Deck[R]:
        """Return a full deck of these cards, which knows nothing of any other."""
        if self.cards is None:
            raise RuleError(f"`{self.name}` is not a deck")
        return Deck(self.cards, rng, self._fill)

    def _find(self, wanted: object) -> R | None:
        return self._by_key.get(text(wanted))

    def _draw(self, given: dict[str, Any], count: int, rng: Rng) -> list[R]:
        """Return so many cards, or different rows by the table's dice, thrown again on a repeat."""
        rng = roller(rng)
        if self.cards is not None:
            spend(len(self.cards), rng)
            return self.deck(rng).draw(count)
        check_draw(count, len(self.rows))
        taken: set[str] = set()
        return [
            self._fill(self._another(taken, given, rng), **given, rng=rng) for _ in range(count)
        ]

    def _another(self, taken: set[str], given: dict[str, Any], rng: Roller) -> R:
        for _ in range(MAX_TRIES):
            mark = rng.mark()
            if key(row := self._lookup(**given, rng=rng)) not in taken:
                taken.add(key(row))
                return row
            rng.repeated(mark)
        tried = f"no other came up in {MAX_TRIES:,} rolls"
        raise LimitError(f"cannot draw more than {len(taken)} from `{self.name}`: {tried}")

    # The halves of a roll. A table whose rows roll again, or whose cells roll, has its own.
    def _lookup(self, *arguments: Any, **given: Any) -> R:
        return cast(Callable[..., R], self)(*arguments, **given)

    def _fill(self, *arguments: Any, **given: Any) -> R:
        return cast(R, arguments[0])

    def _own(self, row: Row) -> R:
        # A rolled row is kept as it is, since its text may differ from the printed row's.
        printed = self[key(row)]
        return row if isinstance(row, type(printed)) else printed


class RangeTable(Table[R]):
    """Rows found by a number in their range (a pair, with two axes), or by their first cell."""

    def __init__(
        self,
        name: str,
        rows: list[R],
        formerly: dict[str, str] | None = None,
        copies: Sequence[int] | None = None,
    ) -> None:
        super().__init__(name, rows, formerly, copies)
        covered = [(rolls, band, row) for row in rows for rolls, band in read_key(key(row))]
        # The numbers are cut into stretches wherever a range starts or has just ended.
        starts = {rolls.low for rolls, _, _ in covered if rolls.low is not None}
        starts |= {rolls.high + 1 for rolls, _, _ in covered if rolls.high is not None}
        self._starts = sorted(starts)
        self._stretches: list[list[tuple[Range, R]]] = [[] for _ in range(len(starts) + 1)]
        for rolls, band, row in covered:
            first = 0 if rolls.low is None else bisect(self._starts, rolls.low)
            last = len(starts) if rolls.high is None else bisect(self._starts, rolls.high)
            for stretch in self._stretches[first : last + 1]:
                stretch.append((band, row))

    def _find(self, wanted: object) -> R | None:
        match wanted:
            case bool():
                return None
            case int(roll):
                return self._covering(roll, 0)
            case [int(roll), int(second) | str(second)]:
                return self._covering(roll, second)
        by_first_cell = (row for row in self.rows if str(row) == wanted)
        return super()._find(wanted) or next(by_first_cell, None)

    def _covering(self, roll: int, second: int | str) -> R | None:
        for band, row in self._stretches[bisect(self._starts, roll)]:
            if second == band_word(key(row)) if isinstance(second, str) else second in band:
                return row
        return None
