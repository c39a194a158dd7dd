"""Works out the bars of a draft's charts, which checking leaves empty since they can be slow."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from ..diagnostics import Code, Refusal, Report
from ..evaluate import FAILURES, Calculator, Distribution, TooCostlyError, from_runtime
from ..frontend.resolve.charts import declared_series, refuse_too_many_series
from ..frontend.resolve.context import refusal_for
from ..ir import nodes as ir
from ..ir.lowering import lower_question
from ..language import types
from ..model import Book, Chart, ChartQuestion, Prose, Rule, Value, as_printed, parts_of, with_prose
from ..model.tables import first_column
from ..releases import same_book
from ..util.cache import Cache
from ..util.graphs import reached
from ..util.hashing import key_of


def with_bars(book: Book, cache: Cache, report: Report) -> Book:
    """Return the book with its charts worked out, less any that fail or would cost too much."""
    weigher = _Weigher(book, cache)

    def weighed(rule: Rule) -> Iterable[Chart]:
        for number, chart in enumerate(rule.charts):
            with report.catching():
                yield from filter(None, [weigher.chart(rule, number, chart, report)])

    waiting = (rule for rule in book.rules if any(chart.question for chart in rule.charts))
    return _with_rules(book, [replace(rule, charts=tuple(weighed(rule))) for rule in waiting])


def same_but_for_bars(one: Book, other: Book) -> bool:
    """Return whether the books are the same, for a draft whose charts are not worked out."""
    return same_book(_without_bars(one), _without_bars(other))


def _without_bars(book: Book) -> Book:
    def emptied(rule: Rule) -> Rule:
        charts = (replace(each, series=(), bars=(), question=None) for each in rule.charts)
        return replace(rule, charts=tuple(charts))

    return _with_rules(book, [emptied(rule) for rule in book.rules if rule.charts])


def _with_rules(book: Book, rules: list[Rule]) -> Book:
    changed = {rule.id: rule for rule in rules}
    return replace(book, definitions={**book.definitions, **changed}) if changed else book


class _Weigher:
    def __init__(self, book: Book, cache: Cache) -> None:
        self._book = book
        self._cache = cache
        self._calculator = Calculator.of(book)
        self._read: dict[str, tuple[str, set[str]]] = {}

    def chart(self, rule: Rule, number: int, chart: Chart, report: Report) -> Chart | None:
        """Return the chart with its bars, or warn and return None if they would cost too much."""
        if not (question := chart.question):
            return chart
        name = f"chart {number} of {self._book.id}/{rule.id}"
        key = self._cache.folder and self._key(rule, question)
        noted = self._cache.get(name)
        if not noted or noted["key"] != key:
            noted = {"key": key, **self._weigh(rule, question)}
            # JSON would not give a list, a record or dice back as they are.
            if all(isinstance(each, str | bool | None) for each in noted.get("series", ())):
                self._cache.put(name, noted)
        if "warning" in noted:
            report.warning(Code.TOO_COSTLY, question.span, *noted["warning"])
            return None
        bars = tuple(tuple(Fraction(int(n, 16), int(d, 16)) for n, d in b) for b in noted["bars"])
        return replace(chart, series=tuple(noted["series"]), bars=bars, question=None)

    def _weigh(self, rule: Rule, question: ChartQuestion) -> dict[str, Any]:
        """Return the `series` and the `bars`, or else a `warning`, as the cache holds them."""
        formula = lower_question(replace(rule, requirements=()), question.formula)
        try:
            with self._calculator.one_budget():  # under which the bars share their states
                bars = [self._odds(formula, case) for case in question.cases]
        except FAILURES as error:
            refusal = error if isinstance(error, Refusal) else refusal_for(error, question.span)
            if not isinstance(error, TooCostlyError):
                raise refusal from None
            (costly,) = refusal.diagnostics
            return {"warning": [f"{costly.message}, so the chart is left out", *costly.hints]}
        series = _series(question, bars)
        figures = ([*map(odds.estimate, series)] or [odds.mean()] for odds in bars)
        return {
            "series": list(map(partial(first_column, table=self._book.table), series)),
            # Python limits the length of a decimal number, but not of a hexadecimal one.
            "bars": [[list(map(hex, each.as_integer_ratio())) for each in bar] for bar in figures],
        }

    def _odds(self, formula: ir.Expr, case: Mapping[str, Value]) -> Distribution:
        calculator, series = self._calculator, declared_series(formula.type)
        env = calculator.env(case)
        odds = calculator.odds(formula, env)
        closer = calculator.refined(formula, env, odds, lambda each: each.has_all(series))
        return closer.map(lambda value: as_printed(from_runtime(value)))

    def _key(self, rule: Rule, question: ChartQuestion) -> str:
        """Return a key of the question, and of every definition that its answer may read."""
        ids = reached([rule.id, *self._ids_in(question)], lambda id: self._workings(id)[1])
        return key_of(question, [(id, self._workings(id)[0]) for id in sorted(ids)])

    def _workings(self, id: str) -> tuple[str, set[str]]:
        """Return a digest of a definition without its prose, and the ids that it names."""
        if id not in self._read:
            bare = with_prose(self._book.definitions[id], lambda _: Prose())
            if isinstance(bare, Rule):
                bare = replace(bare, examples=(), promises=(), charts=())
            self._read[id] = bare.digest, self._ids_in(bare)
        return self._read[id]

    def _ids_in(self, part: object) -> set[str]:
        """Return the ids that it names. A text that merely spells one counts too."""
        return self._book.definitions.keys() & (e for e in parts_of(part) if isinstance(e, str))


def _series(question: ChartQuestion, bars: list[Distribution]) -> tuple[Value, ...]:
    """Return the values that get a colour each. A number has none, and is shown by its mean."""
    if types.is_numeric(question.formula.type):
        return ()
    seen = tuple(dict.fromkeys(value for odds in bars for value in odds.weights))
    series = declared_series(question.formula.type) or seen
    refuse_too_many_series(series, question.span)
    return series
