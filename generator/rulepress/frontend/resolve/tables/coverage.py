"""Finds the gaps, the overlaps and the unreachable rows among a table's or a move's ranges."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ....diagnostics import Code, Report, Span, listed
from ....evaluate import TooCostlyError
from ....evaluate.calculator import Formula
from ....language import types
from ....language.printer import formula_text
from ....model import Outcome, Rule, Table
from ....runtime.ranges import Range, read_key, read_ranges
from ...source import nodes
from ...source.shapes import TableShape
from ...source.spellings import usual_ranges
from ..context import FAULTY, Context
from ..values import items_of
from .axes import bands_of
from .chances import ENDLESS, possible_rolls, within
from .row_keys import standard_ranges
from .rows import PlacedRow


@dataclass(frozen=True, eq=False)
class _Item:
    """A row, a band of a second axis, or an outcome."""

    label: str
    ranges: tuple[Range, ...]
    span: Span


@dataclass(frozen=True)
class _Axis:
    """What the items are called, and what a number on the axis is."""

    noun: str = "row"
    number: str = "a roll of "
    has_rest: bool = False  # whether something takes the numbers that no item covers


def check_roll_table(
    context: Context, table: Table, shape: TableShape, rows: list[PlacedRow]
) -> None:
    """Report the rolls that no row or two rows cover, and the rows that no roll reaches."""
    rolls = table.rolls or {"": table.roll or FAULTY}
    if FAULTY in rolls.values() or any(each.type == types.UNKNOWN for each in table.inputs):
        return
    if not _has_range_per_roll(table, rows, context.report):
        return
    rows = rows[:: len(table.across.bands)] if table.across else rows
    place = shape.span if shape.roll is None else shape.roll.span
    unrolled = items_of(shape.lookup_only)
    reached = {standard_ranges(nodes.scalar(each, "a range")) for each in unrolled}
    shown = []
    for which, (name, roll) in enumerate(rolls.items()):
        items = _row_items(rows, None if table.across else which)
        axis = _Axis(number=f"a {name} roll of " if name else "a roll of ")
        if (coverage := _check_axis(context, table, roll, items, axis, place)) is None:
            return
        reached |= {item.label for item in coverage.reached()}
        shown.append(f"`{formula_text(roll)}` shows {_as_range(coverage.numbers)}")
    for placed in rows:
        row = placed.row
        if read_key(row.key) and not reached & {row.label, row.key}:
            message = f"no roll is {row.label}, so this row cannot come up: {' and '.join(shown)}"
            hint = f"change the range or the roll; if it is meant, add `lookup_only: [{row.label}]`"
            context.report.warning(Code.UNREACHABLE_ROW, placed.span, message, hint)
    if table.across and not table.across.by_words and table.across.formula is not FAULTY:
        bands = [_Item(b, read_ranges(usual_ranges(b)), b.span) for b in bands_of(shape)]
        axis = _Axis("band", f"{table.across.title} ")
        coverage = _check_axis(context, table, table.across.formula, bands, axis, place)
        for band in [each for each in bands if coverage and each not in coverage.reached()]:
            message = f"{table.across.title} is never {band.label}, so this band cannot come up"
            context.report.warning(Code.UNREACHABLE_ROW, band.span, message, "change its range")


def check_outcome_ranges(
    context: Context, rule: Rule, total: Formula, ranged: list[tuple[Outcome, Span]], place: Span
) -> None:
    """Report the totals that no outcome or two outcomes cover."""
    items = [_Item(each.range_label, read_ranges(each.range), span) for each, span in ranged]
    axis = _Axis("outcome", "a total of ", has_rest=not rule.outcomes[-1].range)
    # If every whole number is covered exactly once, the dice need not be worked out.
    anywhere = _Coverage(items, _around(_edges(items)))
    if anywhere.overlaps or (anywhere.gaps and not axis.has_rest):
        _check_axis(context, rule, total, items, axis, place)


def check_lookup_table(table: Table, rows: list[PlacedRow], report: Report) -> None:
    """Report gaps and overlaps in a table with no dice, by trying the numbers at each edge."""
    if not _has_range_per_roll(table, rows, report):
        return
    items = _row_items(rows, 0)
    edges = _edges(items)
    coverage = _Coverage(items, _around(edges))
    for item, first, numbers in coverage.overlaps:
        _report_overlap(table, item, first, _as_range(numbers), _Axis(number=""), report)
    for gap in coverage.gaps:
        if edges[0] < gap[0] < edges[-1]:
            between = _as_range(gap)
            message = f"no row of `{table.id}` covers {between}, so looking that up would fail"
            place = coverage.beside(gap)[-1].span
            report.warning(Code.TABLE_GAP, place, message, f"add a row for {between}")


def _check_axis(
    context: Context,
    owner: Table | Rule,
    roll: Formula,
    items: list[_Item],
    axis: _Axis,
    place: Span,
) -> _Coverage | None:
    """Report one axis's gaps and overlaps, and return its coverage unless that is too costly."""
    report, edges = context.report, _edges(items)
    try:
        with context.running(place, passing=TooCostlyError):
            numbers = possible_rolls(context, roll, owner.inputs, max(map(abs, edges), default=0))
    except TooCostlyError as error:
        message = f"the {axis.noun}s of `{owner.id}` were not checked: {error}"
        report.warning(Code.TOO_COSTLY, place, message, "narrow its inputs or its dice")
        return None
    if not numbers:
        return None
    coverage = _Coverage(items, _with_next_beyond(numbers, edges))
    for item, first, shared in coverage.overlaps:
        _report_overlap(owner, item, first, _named(shared, "and"), axis, report)
    for gap in [] if axis.has_rest else coverage.gaps:
        beside = coverage.beside(gap)
        hint = f"add {'an' if axis.noun[0] in 'aeiou' else 'a'} {axis.noun} for {_as_range(gap)}"
        if beside:
            hint = f"widen {listed((each.label for each in beside), 'or')}, or {hint}"
        at = beside[-1].span if beside else place
        # The last item may have a gap on each side. A report keeps both only at different places.
        if gap[-1] == coverage.numbers[-1] and len(coverage.gaps) > 1:
            at = Span(at.file, at.start, at.end + 1)
        message = f"no {axis.noun} of `{owner.id}` covers {axis.number}{_named(gap, 'or')}"
        report.error(Code.TABLE_GAP, at, message, hint)
    return coverage


class _Coverage:
    """Which of the sorted `numbers` no item covers (`gaps`), and which two do (`overlaps`)."""

    def __init__(self, items: list[_Item], numbers: list[int]) -> None:
        self.numbers = numbers
        self._items = items
        self._owners: dict[int, _Item] = {}
        self.overlaps: list[tuple[_Item, _Item, list[int]]] = []
        for item in items:
            hits = self._hits(item)
            if shared := [n for n in hits if self._owners.setdefault(n, item) is not item]:
                self.overlaps.append((item, self._owners[shared[0]], shared))
        runs = groupby(numbers, self._owners.__contains__)
        self.gaps = [list(run) for is_covered, run in runs if not is_covered]

    def reached(self) -> list[_Item]:
        """Return the items that a number hits, or that a roll with no limit may yet reach."""
        tried = [number for number in self.numbers if abs(number) != ENDLESS]
        below = [Range(None, tried[0])] if self.numbers[0] == -ENDLESS else []
        beyond = below + ([Range(tried[-1], None)] if self.numbers[-1] == ENDLESS else [])
        return [
            item
            for item in self._items
            if self._hits(item) or any(edge in span for span in beyond for edge in _edges([item]))
        ]

    def beside(self, gap: list[int]) -> list[_Item]:
        start, end = bisect_left(self.numbers, gap[0]), bisect_right(self.numbers, gap[-1])
        around = self.numbers[max(0, start - 1) : start] + self.numbers[end : end + 1]
        return list(dict.fromkeys(self._owners[number] for number in around))

    def _hits(self, item: _Item) -> list[int]:
        return [number for each in item.ranges for number in within(self.numbers, each)]


def _with_next_beyond(numbers: list[int], edges: list[int]) -> list[int]:
    """Return the numbers with, at an endless end, the first one past the outermost range."""
    below = [edges[0] - 1] if edges and numbers[0] == -ENDLESS and edges[0] <= numbers[1] else []
    above = [edges[-1] + 1] if edges and numbers[-1] == ENDLESS and edges[-1] >= numbers[-2] else []
    return sorted({*numbers, *below, *above})


def _row_items(rows: list[PlacedRow], which: int | None) -> list[_Item]:
    def ranges(key: str) -> tuple[Range, ...]:
        return tuple({rolls: 0 for rolls, band in read_key(key) if which is None or which in band})

    return [_Item(placed.row.label, ranges(placed.row.key), placed.span) for placed in rows]


def _has_range_per_roll(table: Table, rows: list[PlacedRow], report: Report) -> bool:
    """Return whether each row has one range, or one for each roll. Report the first without."""
    for placed in rows:
        given = placed.row.key.partition(" × ")[0].count(" / ") + 1
        if read_key(placed.row.key) and given not in (1, len(table.rolls)):
            wanted = len(table.rolls) or 1
            message = f"this row has {given} ranges, but the table has {wanted} rolls"
            hint = "give one range for each name under `roll`, with `-` where it cannot come up"
            report.error(Code.BAD_RANGE, placed.span, message, hint)
            return False
    return True


def _report_overlap(
    owner: Table | Rule, item: _Item, first: _Item, numbers: str, axis: _Axis, report: Report
) -> None:
    message = (
        f"two {axis.noun}s of `{owner.id}` cover {axis.number}{numbers}: "
        f"`{item.label}`, and `{first.label}` on line {first.span.line}"
    )
    report.error(Code.TABLE_OVERLAP, item.span, message, "narrow one of the two")


def _edges(items: list[_Item]) -> list[int]:
    ranges = (each for item in items for each in item.ranges)
    return sorted({end for each in ranges for end in (each.low, each.high) if end is not None})


def _around(edges: list[int]) -> list[int]:
    return sorted({edge + step for edge in edges for step in (-1, 0, 1)})


def _as_range(numbers: Sequence[int]) -> str:
    low, high = (None if abs(end) == ENDLESS else end for end in (numbers[0], numbers[-1]))
    return "any number" if low is None and high is None else str(Range(low, high))


def _named(numbers: list[int], joiner: str) -> str:
    is_short = len(numbers) <= 6 and ENDLESS not in map(abs, numbers)
    return listed(numbers, joiner, quote="") if is_short else _as_range(numbers)
