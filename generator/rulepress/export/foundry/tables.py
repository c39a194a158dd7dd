"""Roll tables as Foundry's documents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from markupsafe import Markup

from ...language.printer import formula_text
from ...model import Column, InlineValue, Link, Mark, Prose, Row, Table
from ...model.display import show
from ...runtime.ranges import Range, read_key
from ..identity import lasting_id, row_id
from ..rolled_cells import Rolled, called, with_rolls
from .dice import foundry_formula
from .documents import Document, document, html_of
from .links import TABLES, Links, enriched, inline_roll
from .variants import Variant

_OPEN_END = 999  # how far a range such as `13+` goes on, since Foundry needs both ends
_LONGEST_NAME = 120


class TableWriter:
    def __init__(self, links: Links) -> None:
        self._job = links.job
        self._links = links
        self._renderer = links.job.renderer(links.address_in_result)

    def document(self, variant: Variant) -> Document:
        table, given = variant.table, variant.given
        self._warn_of_rows(table)
        notes = [*(each.footnote for each in table.shown_columns), *table.footnotes]
        if home := self._job.book.homes.get(table.id):
            notes.append(Prose((Link(home, Prose((InlineValue(table.title),))),)))
        renderer = self._job.renderer(self._links.address)
        shown, assumed = self._job.book.lexicon.shown, (e for e in table.inputs if e.name in given)
        description = html_of(
            "table_description",
            Markup(renderer.text(table.text)),
            [(each.title, show(shown(given[each.name]))) for each in assumed],
            [Markup(renderer.line(note)) for note in notes if note],
        )
        return document(
            TABLES,
            [variant.id],
            name=variant.name,
            description=enriched(description),
            formula=variant.formula,
            replacement=not table.deck,
            displayRoll=True,
            results=list(self._results(variant)),
        )

    def _results(self, variant: Variant) -> Iterator[Document]:
        """Yield a result for each range, so that the row `1, 8` gives two."""
        seen: Counter[str] = Counter()
        for row, rolls in variant.results:
            id = lasting_id(row_id(variant.table, row), seen[row.key])
            seen[row.key] += 1
            low, high = _ends(rolls)
            yield document(
                f"{TABLES}.results",
                [variant.id, id],
                **self._content(variant.table, row),
                range=[low, high],
                weight=1 if None in (rolls.low, rolls.high) else high - low + 1,
                drawn=False,
            )

    def _content(self, table: Table, row: Row) -> Document:
        columns = table.shown_columns or [table.columns[0]]
        printed = self._renderer.cell(table, row, columns[0])
        words = Markup(printed.replace("<br>", " ")).striptags()
        name = words if len(words) <= _LONGEST_NAME else _cut_short(words)
        if len(columns) == 1 and (inner := self._nested_table(row, columns[0])):
            return {"type": "document", "name": name, "description": "", "documentUuid": inner}
        first, *others = (Markup(self._cell(table, row, column)) for column in columns)
        labels, cells = self._job.labels, table.cells(row)
        description = html_of(
            "result_description",
            "" if first.unescape() == name else first,
            [
                (column.with_group(labels.title(column.name, column.title)), cell)
                for column, cell in zip(columns[1:], others, strict=True)
                if cells[column.name] not in (None, "", ())
            ],
            row.again and labels(f"again_{row.again.repeats}", times=row.again.times),
        )
        return {"type": "text", "name": name, "description": enriched(description)}

    def _nested_table(self, row: Row, column: Column) -> str | None:
        """Return the table that the cell does nothing but roll. Foundry then draws from that."""
        lexicon = self._job.book.lexicon
        match with_rolls(row, column.name, lexicon).parts if column.name in row.rolled else ():
            case (Rolled(formula),) if (id := called(formula)) in self._links.roll_tables:
                if formula_text(formula) == f"{id}()":
                    return self._links.table(self._links.roll_tables[str(id)])
        return None

    def _cell(self, table: Table, row: Row, column: Column) -> str:
        if column.name in row.rolled:
            prose = with_rolls(row, column.name, self._job.book.lexicon)
            parts = (self._rollable(table, part) for part in prose.parts)
            row = replace(row, prose={column.name: Prose(tuple(parts))})
        return self._renderer.cell(table, row, column)

    def _rollable(self, table: Table, part: str | Mark) -> str | Mark:
        if not isinstance(part, Rolled):
            return part
        if formula := foundry_formula(part.formula, self._job.book, {}):
            return InlineValue(inline_roll(formula), part.format)
        self._job.warn(
            f"Foundry will show, and not roll, `{formula_text(part.formula)}` in `{table.id}`",
            "it rolls plain dice, and another table if that is all that the row holds",
        )
        return part.printed

    def _warn_of_rows(self, table: Table) -> None:
        if any(row.again for row in table.rows):
            message = f"Foundry will not roll again by itself on `{table.id}`"
            self._job.warn(message, "the result tells the player to")
        if not table.deck and not all(read_key(row.key) for row in table.rows):
            message = f"Foundry's `{table.id}` lacks the rows that have no range"
            self._job.warn(message, "they are in the journal")


def _ends(rolls: Range) -> tuple[int, int]:
    low = min(0, rolls.high or 0) - _OPEN_END if rolls.low is None else rolls.low
    high = max(_OPEN_END, low * 100) if rolls.high is None else rolls.high
    return low, high


def _cut_short(words: str) -> str:
    """Return the words cut to a name's length, at a space if the script has any."""
    short = shorten(words, _LONGEST_NAME, placeholder="…")
    return short if short != "…" else words[: _LONGEST_NAME - 1] + "…"
