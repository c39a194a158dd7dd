"""Holds a table's ranges against the numbers that its dice can really show."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, islice, product

from ..book import Input, Table
from ..diagnostics import Code, Report, Span, listed
from ..formula import tree, types
from ..odds import TooCostlyError
from ..runtime.ranges import Range, read_ranges
from .context import Context
from .domains import domain_of
from .rows import PlacedRow

MAX_CASES = 20_000

# Stands for every number beyond those that were tried, in either direction.
_ENDLESS = 10**40
_MARGIN = 60


def check_roll_table(context: Context, table: Table, rows: list[PlacedRow], roll_at: Span) -> None:
    assert table.roll
    try:
        with context.running(roll_at, passing=TooCostlyError):
            numbers = _possible_rolls(context, table.roll, table.inputs, _edges(rows))
    except TooCostlyError as error:
        message = f"the rows of `{table.id}` were not checked for gaps: {error}"
        context.report.warning(Code.TOO_COSTLY, roll_at, message, "narrow its inputs or its dice")
        check_look_up(table, rows, context.report)
        return
    coverage = _Coverage(table.id, rows, numbers, context.report)
    coverage.report_overlaps("a roll of ")
    for gap in coverage.gaps():
        place, hint = coverage.mend(gap)
        message = f"no row of `{table.id}` covers a roll of {_named(gap)}"
        context.report.error(Code.TABLE_GAP, place, message, hint)
    coverage.report_unreachable(roll_at.text.strip())


def check_look_up(table: Table, rows: list[PlacedRow], report: Report) -> None:
    """With no dice to go by, only the numbers at and beside the ends of ranges need trying."""
    edges = _edges(rows)
    beside = {edge + step for edge in edges for step in (-1, 0, 1)}
    coverage = _Coverage(table.id, rows, sorted(beside), report)
    coverage.report_overlaps("", exact=False)
    for gap in coverage.gaps():
        if edges[0] < gap[0] < edges[-1] and not table.roll:
            between = Range(gap[0], gap[-1])
            message = f"no row of `{table.id}` covers {between}, so looking that up would fail"
            report.warning(
                Code.TABLE_GAP, coverage.mend(gap)[0], message, f"add a row for {between}"
            )


def _edges(rows: list[PlacedRow]) -> list[int]:
    ranges = (each for placed in rows for each in read_ranges(placed.row.key))
    return sorted({end for each in ranges for end in (each.low, each.high) if end is not None})


def _possible_rolls(
    context: Context, roll: tree.Expr, inputs: tuple[Input, ...], edges: list[int]
) -> list[int]:
    """Looks twice, the second time further into explosions and unbounded inputs."""
    used = [each for each in inputs if each.name in tree.free_locals(roll)]
    reach = _MARGIN + min(max(map(abs, edges), default=0), 500)
    unbounded = sum(not _is_bounded(each.type) for each in used)
    reach = reach if unbounded < 2 else round((MAX_CASES / 50) ** (1 / unbounded) / 2)
    near, is_all = _rolls_within(context, roll, used, reach, 0)
    if is_all and not unbounded:
        return sorted(near)
    far, _ = _rolls_within(context, roll, used, 2 * reach, 1)
    ends = [-_ENDLESS] * (min(far) < min(near)) + [_ENDLESS] * (max(far) > max(near))
    return sorted([*far, *ends])


def _rolls_within(
    context: Context, roll: tree.Expr, inputs: list[Input], reach: int, care: int
) -> tuple[set[int], bool]:
    domains = [domain_of(each.type, context.table, reach) for each in inputs]
    cases = list(islice(product(*domains), MAX_CASES + 1))
    if len(cases) > MAX_CASES or not cases:
        raise TooManyCasesError
    numbers, is_all = set[int](), True
    with context.registry.calculator.one_budget():
        for case in cases:
            env = context.env(dict(zip((each.name for each in inputs), case, strict=True)))
            odds = context.registry.calculator.weigh(roll, env, care)
            numbers.update(odds.weights)
            is_all &= not odds.cut_off
    if not numbers:
        raise TooManyCasesError
    return numbers, is_all


class TooManyCasesError(TooCostlyError):
    def __str__(self) -> str:
        return f"its inputs cannot be listed in {MAX_CASES:,} cases"


def _is_bounded(type: types.Type) -> bool:
    inner = types.required(type)
    return not isinstance(inner, types.IntType) or None not in (inner.low, inner.high)


class _Coverage:
    def __init__(self, id: str, rows: list[PlacedRow], numbers: list[int], report: Report) -> None:
        self._id, self._rows, self._numbers, self._report = id, rows, numbers, report
        self._owners: dict[int, PlacedRow] = {}
        self._clashes: dict[int, tuple[PlacedRow, list[int]]] = {}
        self._reached: set[int] = set()
        for at, placed in enumerate(rows):
            for number in self._hit_by(placed):
                self._reached.add(at)
                if (first := self._owners.setdefault(number, placed)) is not placed:
                    self._clashes.setdefault(at, (first, []))[1].append(number)

    def _hit_by(self, placed: PlacedRow) -> Iterable[int]:
        numbers = self._numbers
        for each in read_ranges(placed.row.key):
            start = 0 if each.low is None else bisect_left(numbers, each.low)
            yield from numbers[
                start : None if each.high is None else bisect_right(numbers, each.high)
            ]

    def gaps(self) -> list[list[int]]:
        runs = groupby(self._numbers, self._owners.__contains__)
        return [list(run) for is_covered, run in runs if not is_covered]

    def mend(self, gap: list[int]) -> tuple[Span, str]:
        """The row at which to point out a gap, and how to close it."""
        start, end = bisect_left(self._numbers, gap[0]), bisect_right(self._numbers, gap[-1])
        beside = [
            self._owners[n] for n in self._numbers[max(0, start - 1) : end + 1] if n in self._owners
        ]
        hint = f"add a row for {_as_range(gap)}"
        if labels := listed(dict.fromkeys(placed.row.label for placed in beside), "or"):
            hint = f"widen {labels}, or {hint}"
        # Each gap needs a place of its own: the row after it, else the end of the row before.
        span = (beside or self._rows)[-1].span
        is_last = end == len(self._numbers) and len(self.gaps()) > 1
        return Span(span.file, span.start, span.end + is_last), hint

    def report_overlaps(self, a_roll_of: str, exact: bool = True) -> None:
        for at, (first, numbers) in self._clashes.items():
            placed = self._rows[at]
            named = _named(numbers, "and") if exact else _as_range(numbers)
            message = (
                f"two rows of `{self._id}` cover {a_roll_of}{named}: "
                f"`{placed.row.label}`, and `{first.row.label}` on line {first.span.line}"
            )
            self._report.error(Code.TABLE_OVERLAP, placed.span, message, "narrow one of the two")

    def report_unreachable(self, roll: str) -> None:
        highest = [number for number in self._numbers if number != _ENDLESS][-1]
        for at, placed in enumerate(self._rows):
            is_beyond = highest != self._numbers[-1] and _edges([placed])[0] > highest
            if at not in self._reached and not is_beyond:
                message = f"`{roll}` never shows {placed.row.label}, so this row cannot come up"
                hint = f"it shows {_as_range(self._numbers)}: change the range or the roll"
                self._report.warning(Code.UNREACHABLE_ROW, placed.span, message, hint)


def _as_range(numbers: Sequence[int]) -> str:
    low, high = (None if abs(end) == _ENDLESS else end for end in (numbers[0], numbers[-1]))
    if low is None and high is None:
        return "very high or very low numbers"
    return str(Range(low, high))


def _named(numbers: list[int], joiner: str = "or") -> str:
    is_short = len(numbers) <= 6 and _ENDLESS not in map(abs, numbers)
    return listed(numbers, joiner, quote="") if is_short else _as_range(numbers)
