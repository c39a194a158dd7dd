"""Finds what each chart of a rule shows, since a release holds its bars but not its `of`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...evaluate import FAILURES, Calculator, from_runtime
from ...evaluate.cases import any_case
from ...ir.lowering import RESULT, lower_question
from ...language import tree, types
from ...model import Book, Chart, RowRef, Rule, as_printed

_NEAR = Fraction(1, 10**6)  # since dice that explode are weighed only so far


def questions_of(rule: Rule, book: Book, calculator: Calculator) -> list[tuple[Chart, str]]:
    """Return each chart with its `of`, or none of them unless every one can be told."""
    found = [(chart, next(_fitting(rule, chart, book, calculator), None)) for chart in rule.charts]
    told = [(chart, of) for chart, of in found if of is not None]
    return told if len(told) == len(found) else []


def _fitting(rule: Rule, chart: Chart, book: Book, calculator: Calculator) -> Iterator[str]:
    """Yield each name whose odds are the chart's bars, with an empty one for the result."""
    if rule.outcomes and chart.series == tuple(each.name for each in rule.outcomes):
        yield ""
    result = tree.Local(rule.type, RESULT)
    questions: dict[str, tree.Expr] = {"": result} if rule.result else {}
    questions |= {f"{RESULT}.{s.name}": tree.Field(s.type, result, s.name) for s in rule.gives}
    questions |= {step.name: tree.Local(step.type, step.name) for step in rule.lets}
    for of, question in questions.items():
        if types.is_numeric(question.type) != bool(chart.series):
            with suppress(*FAILURES, LookupError, StopIteration, ValueError):
                if _gives_bars(rule, chart, question, book, calculator):
                    yield of


def _gives_bars(
    rule: Rule, chart: Chart, question: tree.Expr, book: Book, calculator: Calculator
) -> bool:
    formula = lower_question(replace(rule, requirements=()), question)
    held = {**any_case(rule.inputs, calculator), **chart.given}
    type = types.required(next(each.type for each in rule.inputs if each.name == chart.over))
    for value, bar in zip(chart.values, chart.bars, strict=True):
        if isinstance(type, types.RowType) and value is not None:
            value = RowRef(type.table, book.table(type.table).row_for(str(value)).key)
        odds = calculator.odds(formula, calculator.env(held | {chart.over: value}))
        printed = odds.map(lambda each: as_printed(from_runtime(each)))
        figures = [*map(printed.estimate, chart.series)] or [printed.mean()]
        if any(abs(found - kept) > _NEAR for found, kept in zip(figures, bar, strict=True)):
            return False
    return True
