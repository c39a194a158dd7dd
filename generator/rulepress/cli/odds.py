"""What `odds` prints: a grid of cases, or just one, for a terminal, as CSV or as JSON."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..frontend.source.sheets.guards import guarded
from ..language import types
from ..model import Book, Value
from ..model.display import as_yaml, percent
from ..project.odds_grid import OddsGrid
from ..project.questions import Question, odds_of
from .bars import bars, label_of, mean_text, odds_as_json, right_aligned, shortened
from .output import OddsFormat, Reply
from .values import as_csv, plain_json

_MOST_COLUMNS = 12  # of chances, in a terminal


def answer_odds(reply: Reply, question: Question, format: OddsFormat) -> None:
    """Put the odds of one formula in the reply."""
    odds = odds_of(question)
    if format is OddsFormat.JSON:
        reply.data = odds_as_json(odds, question.type, question.book)
    else:
        answer_grid(reply, OddsGrid([], question.type, [({}, odds)]), question.book, format)


def answer_grid(reply: Reply, grid: OddsGrid, book: Book, format: OddsFormat) -> None:
    """Put the grid in the reply. A terminal gets bars if no input is varied."""
    reply.data = _as_json(grid, book) if format is OddsFormat.JSON else {}
    if format is OddsFormat.CSV:
        reply.lines = _as_csv(grid)
    elif format is not OddsFormat.JSON:
        reply.lines = _as_lines(grid) if grid.over else bars(grid.cases[0][1], grid.type)


def _as_json(grid: OddsGrid, book: Book) -> dict[str, object]:
    cases = [
        {"given": {name: plain_json(value) for name, value in case.items()}}
        | odds_as_json(odds, grid.type, book)
        for case, odds in grid.cases
    ]
    return {"cases": cases}


def _as_lines(grid: OddsGrid) -> list[str]:
    """Return a line for each case: the mean and the range of a number, or each value's chance."""
    is_numeric, values = types.is_numeric(grid.type), _values(grid)
    shown = [] if is_numeric else values[:_MOST_COLUMNS]
    columns = _columns(grid, shown, lambda mean: mean_text(mean, grid.type), percent)
    for heading, end in (("lowest", min), ("highest", max)) if is_numeric else ():
        cells = (
            label_of(end(odds.chances), grid.type) + ("+" if end is max and odds.cut_off else "")
            for _, odds in grid.cases
        )
        columns.append([heading, *cells])
    aligned = (right_aligned(list(map(shortened, column))) for column in columns)
    lines = ["  ".join(row) for row in zip(*aligned, strict=True)]
    left = 0 if is_numeric else len(values) - len(shown)
    return lines + [f"{left:,} more values are not shown; --format csv has them all."] * bool(left)


def _as_csv(grid: OddsGrid) -> list[str]:
    """Return the lines of a sheet with a column for each value, and with chances as decimals."""
    if types.is_numeric(grid.type):
        grid = replace(grid, type=types.NUMBER)  # a sheet can add up numbers, but not amounts
    columns = _columns(grid, _values(grid), _decimal, _decimal, guarded)
    return [as_csv(zip(*columns, strict=True))]


def _columns(
    grid: OddsGrid,
    values: list[Any],
    mean: Callable[[Fraction], str],
    chance: Callable[[Fraction], str],
    safe: Callable[[str], str] = str,
) -> list[list[str]]:
    """Return the columns under their headings: the inputs, any mean, and each value's chance."""

    def cell(value: Any, text: str) -> str:
        return text if isinstance(value, int | Fraction) else safe(text)

    columns = [
        [name, *(cell(case[name], _typed(case[name])) for case, _ in grid.cases)]
        for name in grid.over
    ]
    if types.is_numeric(grid.type):
        columns.append(["mean", *(mean(odds.mean or Fraction(0)) for _, odds in grid.cases)])
    for value in values:
        chances = (chance(odds.chances.get(value, Fraction(0))) for _, odds in grid.cases)
        columns.append([cell(value, label_of(value, grid.type)), *chances])
    return columns


def _values(grid: OddsGrid) -> list[Any]:
    """Return every value that any case gives, numbers from low to high."""
    seen = dict.fromkeys(value for _, odds in grid.cases for value in odds.chances)
    choices = grid.type.choices if isinstance(grid.type, types.TextType) else ()
    return sorted(seen) if types.is_numeric(grid.type) else list(choices or seen)


def _decimal(number: Fraction) -> str:
    return f"{float(number):.6f}".rstrip("0").rstrip(".")


def _typed(value: Value) -> str:
    """Return an input's value as it would be typed after `--given`."""
    plain = plain_json(value)
    return plain if isinstance(plain, str) else as_yaml(value)
