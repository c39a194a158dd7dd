"""The ways in which a table is rolled. Each becomes a table of its own in Foundry."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, repeat
from math import lcm
from typing import assert_never

from ...diagnostics import listed
from ...evaluate import FAILURES, Calculator
from ...evaluate.cases import any_case
from ...frontend.source.spellings import usual_ranges
from ...language import tree, types
from ...model import WHICH_DICE, Input, Row, RowRef, Table, Value
from ...model.display import as_yaml_mapping
from ...runtime import term
from ...runtime.errors import MAX_SIDES
from ...runtime.ranges import Range, band_word, read_key, read_ranges
from ..identity import definition_id, lasting_id
from ..job import ExportJob
from .dice import foundry_formula

Results = list[tuple[Row, Range]]


@dataclass(frozen=True)
class Variant:
    id: str
    name: str
    table: Table
    formula: str
    results: Results
    given: Mapping[str, Value]  # the inputs that the formula takes for granted


def variants_of(job: ExportJob, table: Table) -> list[Variant]:
    """Return a variant for each of the table's dice and bands that Foundry can roll."""
    variants: list[Variant] = []
    title, own_id = table.title or table.id, definition_id(table)
    if table.deck and any(table.copies):
        # Foundry sets a whole result aside once it is drawn, so each copy must be one.
        cards = chain(*map(repeat, table.rows, table.copies))
        dealt = [(row, Range(side, side)) for side, row in enumerate(cards, 1)]
        return [Variant(own_id, title, table, f"1d{len(dealt)}", dealt, {})]
    for way, roll, results in _ways(table):
        given = _assumed_inputs(job, table, roll)
        if found := _as_rolled(job, table, roll, given, results):
            # The first keeps the table's own id, so that a table can gain other dice.
            id = lasting_id(own_id, way) if variants else own_id
            variants.append(Variant(id, f"{title} ({way})" if way else title, table, *found, given))
    return variants


def _ways(table: Table) -> Iterator[tuple[str, tree.Expr, Results]]:
    """Yield the name, the roll and the results for each of the table's dice and bands."""
    if table.roll is None:
        return
    covered = [(row, *each) for row in table.rows for each in read_key(row.key)]
    for place, (name, roll) in enumerate((table.rolls or {"": table.roll}).items()):
        if not table.across:
            yield name, roll, [(row, rolls) for row, rolls, second in covered if place in second]
            continue
        for band in table.across.bands:
            if table.across.by_words:
                results = [(row, rolls) for row, rolls, _ in covered if band_word(row.key) == band]
            else:
                first = read_ranges(usual_ranges(band))[0]
                results = [(row, rolls) for row, rolls, second in covered if second == first]
            yield f"{name} {table.across.title} {band}".strip(), roll, results


def _assumed_inputs(job: ExportJob, table: Table, roll: tree.Expr) -> dict[str, Value]:
    needed = tree.free_locals(roll) - {WHICH_DICE}
    given = {each.name: _usual_value(job, each) for each in table.inputs if each.name in needed}
    if given:
        job.warn(
            f"a Foundry table takes no inputs, so `{table.id}` is rolled with "
            + as_yaml_mapping(given),
            f"give {listed(given)} another `default`, or edit the table's formula in Foundry",
        )
    return given


def _as_rolled(
    job: ExportJob, table: Table, roll: tree.Expr, given: Mapping[str, Value], results: Results
) -> tuple[str, Results] | None:
    """Return the formula and the results that Foundry gets, if it can roll the table."""
    if formula := foundry_formula(roll, job.book, given):
        return formula, results
    hint = "roll it with dice, arithmetic, `min` and `max` alone"
    if on_die := _on_one_die(job, roll, given, results):
        lack = f"Foundry cannot say the roll of `{table.id}`"
        job.warn(f"{lack}, so it gets one die with the same odds", hint)
        return f"1d{on_die[-1][1].high}", on_die
    job.warn(f"Foundry cannot roll `{table.id}`, so it is only in the journal", hint)
    return None


def _usual_value(job: ExportJob, input: Input) -> Value:
    """Return its default, or else the plainest value of its type."""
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
        case types.RecordType():
            return any_case([input], Calculator.of(job.book))[input.name]
        case types.OptionalType() | types.UnknownType():
            return None
    assert_never(input.type)


def _on_one_die(
    job: ExportJob, roll: tree.Expr, given: Mapping[str, Value], results: Results
) -> Results:
    """Return each result with its share of a die, or nothing if none gives the exact odds."""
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
    on_die, used = [], 0
    for (row, _), share in zip(results, shares, strict=True):
        if faces := int(share * sides):
            on_die.append((row, Range(used + 1, used + faces)))
            used += faces
    return on_die
