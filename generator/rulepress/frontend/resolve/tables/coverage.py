"""Holds a table's ranges against the numbers that its dice can really show."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ....diagnostics import Code, Report, Span, listed
from ....evaluate import TooCostlyError
from ....language import tree, types
from ....language.printer import formula_text
from ....model import Table
from ....runtime.ranges import Range, read_key, read_ranges
from ...source import nodes
from ...source.shapes import TableShape
from ...source.spellings import usual_ranges
from ..context import FAULTY, Context
from ..values import items_of
from .chances import ENDLESS, possible_rolls, within
from .dice import bands_of
from .row_keys import standard_ranges
from .rows import PlacedRow


@dataclass(frozen=True, eq=False)
class _Entry:
    """A row, or a band of a second axis."""

    label: str
    ranges: tuple[Range, ...]
    span: Span


@dataclass(frozen=True)
class _Axis:
    """What the entries are called, and what a number on the axis is."""

    entry: str = "row"
    number: str = "a roll of "


def check_roll_table(
    context: Context, table: Table, shape: TableShape, rows: list[PlacedRow]
) -> None:
    rolls = table.rolls or {"": table.roll or FAULTY}
    if FAULTY in rolls.values() or any(each.type == types.UNKNOWN for each in table.inputs):
        return
    if not _lanes_fit(table, rows, context.report):
        return
    rows = rows[:: len(table.across.bands)] if table.across else rows
    place = shape.span if shape.roll is None else shape.roll.span
    excused = [] if shape.lookup_only is None else items_of(shape.lookup_only)
    reached = {standard_ranges(nodes.scalar(each, "a range")) for each in excused}
    shown = []
    for lane, (name, roll) in enumerate(rolls.items()):
        entries = _entries(rows, None if table.across else lane)
        axis = _Axis(number=f"a {name} roll of " if name else "a roll of ")
        if (coverage := _checked(context, table, roll, entries, axis, place)) is None:
            return
        reached |= {entry.label for entry in coverage.reached()}
        shown.append(f"`{formula_text(roll)}` shows {_as_range(coverage.numbers)}")
    for placed in rows:
        row = placed.row
        if read_key(row.key) and not reached & {row.label, row.key}:
            message = f"no roll is {row.label}, so this row cannot come up: {' and '.join(shown)}"
            hint = f"change the range or the roll; if it is meant, add `lookup_only: [{row.label}]`"
            context.report.warning(Code.UNREACHABLE_ROW, placed.span, message, hint)
    if table.across and table.across.formula is not FAULTY:
        bands = [
            _Entry(band, read_ranges(usual_ranges(band)), band.span) for band in bands_of(shape)
        ]
        axis = _Axis("band", f"{table.across.title} ")
        coverage = _checked(context, table, table.across.formula, bands, axis, place)
        for band in [each for each in bands if coverage and each not in coverage.reached()]:
            message = f"{table.across.title} is never {band.label}, so this band cannot come up"
            context.report.warning(Code.UNREACHABLE_ROW, band.span, message, "change its range")


def check_look_up(table: Table, rows: list[PlacedRow], report: Report) -> None:
    """With no dice to go by, only the numbers at and beside the ends of ranges need trying."""
    if not _lanes_fit(table, rows, report):
        return
    entries = _entries(rows, 0)
    edges = _edges(entries)
    coverage = _Coverage(entries, sorted({edge + step for edge in edges for step in (-1, 0, 1)}))
    for entry, first, numbers in coverage.overlaps:
        _report_overlap(table, entry, first, _as_range(numbers), _Axis(number=""), report)
    for gap in coverage.gaps:
        if edges[0] < gap[0] < edges[-1]:
            between = _as_range(gap)
            message = f"no row of `{table.id}` covers {between}, so looking that up would fail"
            report.warning(
                Code.TABLE_GAP, coverage.beside(gap)[-1].span, message, f"add a row for {between}"
            )


def _checked(
    context: Context, table: Table, roll: tree.Expr, entries: list[_Entry], axis: _Axis, place: Span
) -> _Coverage | None:
    """Reports the gaps and overlaps on one axis. None if its numbers could not be listed."""
    report = context.report
    try:
        with context.running(place, passing=TooCostlyError):
            numbers = possible_rolls(
                context, roll, table.inputs, max(map(abs, _edges(entries)), default=0)
            )
    except TooCostlyError as error:
        message = f"the {axis.entry}s of `{table.id}` were not checked: {error}"
        report.warning(Code.TOO_COSTLY, place, message, "narrow its inputs or its dice")
        return None
    coverage = _Coverage(entries, _with_next_beyond(numbers, _edges(entries)))
    for entry, first, shared in coverage.overlaps:
        _report_overlap(table, entry, first, _named(shared, "and"), axis, report)
    for gap in coverage.gaps:
        beside = coverage.beside(gap)
        hint = f"add a {axis.entry} for {_as_range(gap)}"
        if beside:
            hint = f"widen {listed((each.label for each in beside), 'or')}, or {hint}"
        # A report holds one fault of a kind at one place, and an entry may have a gap on each side.
        at = beside[-1].span if beside else place
        is_shared = gap[-1] == coverage.numbers[-1] and len(coverage.gaps) > 1
        message = f"no {axis.entry} of `{table.id}` covers {axis.number}{_named(gap, 'or')}"
        report.error(Code.TABLE_GAP, Span(at.file, at.start, at.end + is_shared), message, hint)
    return coverage


class _Coverage:
    def __init__(self, entries: list[_Entry], numbers: list[int]) -> None:
        self.numbers = numbers
        self._entries = entries
        self._owners: dict[int, _Entry] = {}
        self.overlaps: list[tuple[_Entry, _Entry, list[int]]] = []
        for entry in entries:
            shared = [
                n for n in self._hits(entry) if self._owners.setdefault(n, entry) is not entry
            ]
            if shared:
                self.overlaps.append((entry, self._owners[shared[0]], shared))
        runs = groupby(numbers, self._owners.__contains__)
        self.gaps = [list(run) for is_covered, run in runs if not is_covered]

    def reached(self) -> list[_Entry]:
        """Where the numbers have no end, so may an entry beyond those that were tried."""
        tried = [number for number in self.numbers if abs(number) != ENDLESS]
        below = [Range(None, tried[0])] * (self.numbers[0] == -ENDLESS)
        beyond = below + [Range(tried[-1], None)] * (self.numbers[-1] == ENDLESS)
        return [
            entry
            for entry in self._entries
            if self._hits(entry) or any(edge in span for span in beyond for edge in _edges([entry]))
        ]

    def beside(self, gap: list[int]) -> list[_Entry]:
        start, end = bisect_left(self.numbers, gap[0]), bisect_right(self.numbers, gap[-1])
        around = self.numbers[max(0, start - 1) : start] + self.numbers[end : end + 1]
        return list(dict.fromkeys(self._owners[number] for number in around))

    def _hits(self, entry: _Entry) -> list[int]:
        return [number for each in entry.ranges for number in within(self.numbers, each)]


def _with_next_beyond(numbers: list[int], edges: list[int]) -> list[int]:
    """Where the numbers have no end, a gap starts straight after the outermost range."""
    below = [edges[0] - 1] if edges and numbers[0] == -ENDLESS and edges[0] <= numbers[1] else []
    above = [edges[-1] + 1] if edges and numbers[-1] == ENDLESS and edges[-1] >= numbers[-2] else []
    return sorted({*numbers, *below, *above})


def _entries(rows: list[PlacedRow], lane: int | None) -> list[_Entry]:
    def ranges(key: str) -> tuple[Range, ...]:
        return tuple({rolls: 0 for rolls, band in read_key(key) if lane is None or lane in band})

    return [_Entry(placed.row.label, ranges(placed.row.key), placed.span) for placed in rows]


def _lanes_fit(table: Table, rows: list[PlacedRow], report: Report) -> bool:
    """A row has one range, or one for each of the table's rolls."""
    for placed in rows:
        given = placed.row.key.count(" / ") + 1
        if read_key(placed.row.key) and given not in (1, len(table.rolls)):
            message = (
                f"this row has {given} ranges, but the table has {len(table.rolls) or 1} rolls"
            )
            hint = "give one range for each name under `roll`, with `-` where it cannot come up"
            report.error(Code.BAD_RANGE, placed.span, message, hint)
            return False
    return True


def _report_overlap(
    table: Table, entry: _Entry, first: _Entry, numbers: str, axis: _Axis, report: Report
) -> None:
    message = (
        f"two {axis.entry}s of `{table.id}` cover {axis.number}{numbers}: "
        f"`{entry.label}`, and `{first.label}` on line {first.span.line}"
    )
    report.error(Code.TABLE_OVERLAP, entry.span, message, "narrow one of the two")


def _edges(entries: list[_Entry]) -> list[int]:
    ranges = (each for entry in entries for each in entry.ranges)
    return sorted({end for each in ranges for end in (each.low, each.high) if end is not None})


def _as_range(numbers: Sequence[int]) -> str:
    low, high = (None if abs(end) == ENDLESS else end for end in (numbers[0], numbers[-1]))
    return "any number" if low is None and high is None else str(Range(low, high))


def _named(numbers: list[int], joiner: str) -> str:
    is_short = len(numbers) <= 6 and ENDLESS not in map(abs, numbers)
    return listed(numbers, joiner, quote="") if is_short else _as_range(numbers)
