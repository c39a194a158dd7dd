"""The ways in which a table is rolled. Each becomes a table of its own in Foundry."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import lcm

from ...diagnostics import listed
from ...evaluate import FAILURES, Calculator
from ...frontend.source.spellings import usual_ranges
from ...language import tree, types
from ...model import WHICH_DICE, Input, Row, RowRef, Table, Value
from ...model.display import spell_all
from ...runtime import term
from ...runtime.errors import MAX_SIDES
from ...runtime.ranges import Range, read_key, read_ranges
from ..job import Job
from .dice import foundry_formula


@dataclass(frozen=True)
class Draw:
    variant: str  # which of the table's dice or bands, if it has several
    formula: str
    results: list[tuple[Row, Range]]
    given: Mapping[str, Value]  # the inputs that the formula has taken for granted


def draws_of(job: Job, table: Table) -> list[Draw]:
    return [draw for way in _ways(table) if (draw := _draw(job, table, *way))]


def _ways(table: Table) -> Iterator[tuple[str, tree.Expr, list[tuple[Row, Range]]]]:
    if table.roll is None:
        return
    covered = [(row, *each) for row in table.rows for each in read_key(row.key)]
    for lane, (name, roll) in enumerate((table.rolls or {"": table.roll}).items()):
        if not table.across:
            yield name, roll, [(row, rolls) for row, rolls, second in covered if lane in second]
            continue
        for band in table.across.bands:
            first = read_ranges(usual_ranges(band))[0]
            results = [(row, rolls) for row, rolls, second in covered if second == first]
            yield f"{name} {table.across.title} {band}".strip(), roll, results


def _draw(
    job: Job, table: Table, variant: str, roll: tree.Expr, results: list[tuple[Row, Range]]
) -> Draw | None:
    needed = tree.free_locals(roll) - {WHICH_DICE}
    inputs = [each for each in table.inputs if each.name in needed]
    given = {each.name: _usual_value(job, each) for each in inputs}
    if given:
        job.warn(
            f"a Foundry table takes no inputs, so `{table.id}` is rolled with {spell_all(given)}",
            f"give {listed(given)} another `default`, or edit the table's formula in Foundry",
        )
    if formula := foundry_formula(roll, job.book, given):
        return Draw(variant, formula, results, given)
    hint = "roll it with dice, arithmetic, `min` and `max` alone"
    if weighed := _on_one_die(job, roll, given, results):
        job.warn(
            f"Foundry cannot say the roll of `{table.id}`, so it gets one die with the same odds",
            hint,
        )
        return Draw(variant, f"1d{weighed[-1][1].high}", weighed, given)
    job.warn(f"Foundry cannot roll `{table.id}`, so it is only in the journal", hint)
    return None


def _usual_value(job: Job, input: Input) -> Value:
    """Its default, or else the plainest value of its type."""
    if not input.required:
        return input.default
    match input.type:
        case types.IntType(low, high):
            return low if low and low > 0 else high if high and high < 0 else 0
        case types.NumberType():
            return 0
        case types.BoolType():
            return False
        case types.TextType(choices):
            return (*choices, "")[0]
        case types.DiceType():
            return term("d6")
        case types.RowType(id):
            return next((RowRef(id, row.key) for row in job.book.table(id).rows), None)
        case types.ListType():
            return ()
    return None


def _on_one_die(
    job: Job, roll: tree.Expr, given: Mapping[str, Value], results: list[tuple[Row, Range]]
) -> list[tuple[Row, Range]]:
    """Each result with its share of a die's faces. Empty if no die gives the exact odds."""
    calculator = Calculator.of(job.book)
    try:
        odds = calculator.odds(roll, calculator.env(given))
    except FAILURES:
        return []
    chances = odds.chances()
    shares = [sum(p for total, p in chances.items() if total in rolls) for _, rolls in results]
    sides = lcm(*(share.denominator for share in shares))
    if odds.cut_off or sides > MAX_SIDES:
        return []
    weighed, used = [], 0
    for (row, _), share in zip(results, shares, strict=True):
        if faces := int(share * sides):
            weighed.append((row, Range(used + 1, used + faces)))
            used += faces
    return weighed
