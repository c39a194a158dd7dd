"""What a table's dice can show, the chance of each row, and the averages of dice cells."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from ....backends.odds.distribution import exact_near
from ....diagnostics import Code, Refusal, Span
from ....evaluate import Case, Cases, Distribution, TooCostlyError
from ....evaluate.calculator import Formula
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
    context: Context, roll: Formula, inputs: Sequence[Input], edge: int
) -> list[int]:
    """Return the numbers that `roll` can show, in order, with `ENDLESS` at an end that is open.

    An end is open if a second look, further into explosions and unbounded inputs, moves it.
    `edge` is the largest number that the table mentions, past which an input need not be followed.
    A roll that gives none shows no number.
    """
    calculator = context.calculator
    read = tree.free_locals(roll) if isinstance(roll, tree.Node) else calculator.needed(roll)
    used = [each for each in inputs if each.name in read]
    unbounded = [each for each in used if not is_finite(each.type)]
    if any(not isinstance(types.required(each.type), types.IntType) for each in unbounded):
        raise TooManyCasesError
    # Several unbounded inputs multiply their cases, so each is followed less far.
    reach = 60 + min(edge, 500) if len(unbounded) < 2 else round(400 ** (1 / len(unbounded)) / 2)
    near = _odds_by_case(context, roll, Cases(used, calculator, reach), care=0)
    numbers = {number for _, odds in near for number in odds.weights} - {None}
    if not unbounded and not any(odds.cut_off for _, odds in near):
        return sorted(numbers)
    far = _odds_by_case(context, roll, Cases(used, calculator, 2 * reach), care=1)
    more = {number for _, odds in far for number in odds.weights} - {None}
    if not numbers:
        raise TooManyCasesError
    below = [-ENDLESS] if min(more) < min(numbers) else []
    above = [ENDLESS] if max(more) > max(numbers) else []
    return sorted([*below, *more, *above])


def within(numbers: list[int], span: Range) -> list[int]:
    """Return those of the sorted `numbers` that lie in the range."""
    start = 0 if span.low is None else bisect_left(numbers, span.low)
    return numbers[start : None if span.high is None else bisect_right(numbers, span.high)]


def row_chances(context: Context, table: Table, place: Span) -> tuple[RowChances, ...]:
    """Return a column of chances for each case of the inputs, or one for all if they are many."""
    assert table.roll
    context.registry.runnable(table.id)
    roll, calculator = table.roll, context.calculator
    used = [each for each in table.inputs if each.name in tree.free_locals(roll)]
    is_many = Cases(used, calculator).count > _MOST_CHANCE_COLUMNS

    def is_held(each: Input) -> bool:
        """Return whether an input is unbounded, or has a default and is one of too many."""
        has_default = not each.required and each.name != WHICH_DICE
        return not is_finite(each.type) or (is_many and has_default)

    def column(case: Case, odds: Distribution) -> RowChances:
        env = context.env(case)
        closer = calculator.refined(roll, env, odds, lambda each: all(_by_row(table, each, case)))
        return RowChances(case, _by_row(table, closer, case))

    fixed = any_case(list(filter(is_held, used)), calculator)
    free = Cases([each for each in used if each.name not in fixed], calculator)
    try:
        with context.running(place, passing=TooCostlyError), calculator.one_budget():
            by_case = _odds_by_case(context, roll, free, care=0, fixed=fixed)
            columns = [column(case, odds) for case, odds in by_case]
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
        context.warn_if_too_costly(refusal, "the averages are left out")
        return ()


def _odds_by_case(
    context: Context, roll: Formula, cases: Cases, care: int, fixed: Case | None = None
) -> list[tuple[Case, Distribution]]:
    if not 0 < cases.count <= MAX_CASES:
        raise TooManyCasesError
    with context.calculator.one_budget():
        every = ({**(fixed or {}), **case} for case in cases)
        return [(case, context.calculator.weigh(roll, context.env(case), care)) for case in every]


def _by_row(table: Table, odds: Distribution, case: Case) -> tuple[Fraction, ...]:
    """Return each row's chance. With two axes it is that of its range, whatever the band."""

    @cache  # most rows are as likely as some other
    def chance_of(weight: int) -> Fraction:
        counted = Fraction(weight, odds.total)
        return exact_near(counted, counted, counted + cut_off)

    numbers, cut_off = sorted(odds.weights), odds.cut_off
    positions: dict[Value, int] = {name: at for at, name in enumerate(table.rolls)}
    which = positions.get(case.get(WHICH_DICE), 0)
    chances = []
    for row in table.rows:
        spans = {rolls for rolls, band in read_key(row.key) if table.across or which in band}
        weight = sum(odds.weights[number] for span in spans for number in within(numbers, span))
        chances.append(chance_of(weight))
    return tuple(chances)
