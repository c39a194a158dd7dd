"""What a table's dice can show, the chance of each row, and the averages of dice cells."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from ....backends.odds.distribution import exact_near
from ....diagnostics import Code, Refusal, Span
from ....evaluate import Case, Cases, Distribution, TooCostlyError
from ....evaluate.cases import any_case, is_finite
from ....language import tree, types
from ....model import WHICH_DICE, Column, Input, RowChances, Table, Value
from ....runtime.ranges import Range, read_key
from ..context import Context

MAX_CASES = 20_000

# Stands for every number beyond those that were tried, in either direction.
ENDLESS = 10**40

_MOST_CHANCE_COLUMNS = 6


class TooManyCasesError(TooCostlyError):
    def __str__(self) -> str:
        return f"its inputs cannot be listed in {MAX_CASES:,} cases"


def possible_rolls(
    context: Context, roll: tree.Expr, inputs: Sequence[Input], edge: int
) -> list[int]:
    """Looks twice, the second time further into explosions and unbounded inputs.

    `edge` is the largest number that the table mentions, past which an input need not be followed.
    """
    used = _used(inputs, roll)
    unbounded = [each for each in used if not is_finite(each.type)]
    if any(not isinstance(types.required(each.type), types.IntType) for each in unbounded):
        raise TooManyCasesError
    # Several unbounded inputs multiply their cases, so each is followed less far.
    reach = 60 + min(edge, 500) if len(unbounded) < 2 else round(400 ** (1 / len(unbounded)) / 2)
    near = _weighed(context, roll, Cases(used, context.table, reach), care=0)
    numbers = {number for _, odds in near for number in odds.weights}
    if not unbounded and not any(odds.cut_off for _, odds in near):
        return sorted(numbers)
    far = _weighed(context, roll, Cases(used, context.table, 2 * reach), care=1)
    more = {number for _, odds in far for number in odds.weights}
    if not numbers:
        raise TooManyCasesError
    ends = [-ENDLESS] * (min(more) < min(numbers)) + [ENDLESS] * (max(more) > max(numbers))
    return sorted([*more, *ends])


def within(numbers: list[int], span: Range) -> list[int]:
    """Those of the sorted `numbers` that lie in the range."""
    start = 0 if span.low is None else bisect_left(numbers, span.low)
    return numbers[start : None if span.high is None else bisect_right(numbers, span.high)]


def row_chances(context: Context, table: Table, place: Span) -> tuple[RowChances, ...]:
    """A column of chances for each case of the inputs, if they are few; else one for them all."""
    assert table.roll
    context.registry.runnable(table.id)
    roll, calculator = table.roll, context.registry.calculator
    used = _used(table.inputs, roll)
    is_many = Cases(used, context.table).count > _MOST_CHANCE_COLUMNS

    def is_held(each: Input) -> bool:
        """An unbounded input is held at one value, as is one with a default among too many."""
        has_default = not each.required and each.name != WHICH_DICE
        return not is_finite(each.type) or (is_many and has_default)

    def column(case: Case, odds: Distribution) -> RowChances:
        closer = calculator.refined(
            roll, context.env(case), odds, lambda each: all(_by_row(table, each, case))
        )
        return RowChances(case, _by_row(table, closer, case))

    fixed = any_case(list(filter(is_held, used)), context.table)
    free = Cases([each for each in used if each.name not in fixed], context.table)
    try:
        with context.running(place, passing=TooCostlyError), calculator.one_budget():
            weighed = _weighed(context, roll, free, care=0, fixed=fixed)
            columns = [column(case, odds) for case, odds in weighed]
    except TooCostlyError:
        return ()  # checking the rows has warned of it
    if len(columns) <= _MOST_CHANCE_COLUMNS:
        return tuple(columns)
    by_row = list(zip(*(column.rows for column in columns), strict=True))
    return (RowChances(fixed, tuple(map(min, by_row)), tuple(map(max, by_row))),)


def means_of(
    context: Context, table: Table, column: Column, place: Span
) -> tuple[Fraction | None, ...]:
    if types.required(column.type) not in (types.DICE, types.UNKNOWN):
        message = f"`{column.name}` holds no dice, so it has no average to show"
        hint = "remove `average`, or make its type `dice`"
        raise Refusal.of(Code.WRONG_TYPE, place, message, hint)
    context.registry.runnable(table.id)
    total = tree.Roll(types.INT, tree.Local(types.DICE, column.name))
    mean = tree.Odds(types.NUMBER, "mean", total)
    cells = [table.cells(row)[column.name] for row in table.rows]
    try:
        return tuple(
            None if cell is None else context.certain(mean, {column.name: cell}, place)
            for cell in cells
        )
    except Refusal as refusal:
        context.excuse_cost(refusal, "the averages are left out")
        return ()


def _used(inputs: Sequence[Input], roll: tree.Expr) -> list[Input]:
    return [each for each in inputs if each.name in tree.free_locals(roll)]


def _weighed(
    context: Context, roll: tree.Expr, cases: Cases, care: int, fixed: Case | None = None
) -> list[tuple[Case, Distribution]]:
    if not 0 < cases.count <= MAX_CASES:
        raise TooManyCasesError
    calculator = context.registry.calculator
    with calculator.one_budget():
        every = ({**(fixed or {}), **case} for case in cases)
        return [(case, calculator.weigh(roll, context.env(case), care)) for case in every]


def _by_row(table: Table, odds: Distribution, case: Case) -> tuple[Fraction, ...]:
    """On a table with two axes, each row has the chance of its range, whatever the band."""
    numbers, cut_off = sorted(odds.weights), odds.cut_off
    lanes: dict[Value, int] = {name: at for at, name in enumerate(table.rolls)}
    lane = lanes.get(case.get(WHICH_DICE), 0)
    chances = []
    for row in table.rows:
        spans = {rolls for rolls, band in read_key(row.key) if table.across or lane in band}
        weight = sum(odds.weights[number] for span in spans for number in within(numbers, span))
        counted = Fraction(weight, odds.total)
        chances.append(exact_near(counted, counted, counted + cut_off))
    return tuple(chances)
