"""Writes back constants, records, tables, rules, terms and patterns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, assert_never

from ...evaluate import Calculator
from ...frontend.source.trees import LIST, mapping_tree
from ...frontend.source.written_form import Tree
from ...language import types
from ...model import (
    TOTAL,
    Book,
    Chart,
    Column,
    Constant,
    Definition,
    Example,
    Expectation,
    Fact,
    Input,
    Outcome,
    Pattern,
    Promise,
    Prose,
    Record,
    Rule,
    Slot,
    Table,
    Term,
    Value,
)
from ...runtime import text
from .charts import questions_of
from .prose import ProseWriter
from .tables import RowWriter, declared_columns
from .values import (
    format_keys,
    formula_tree,
    formulas_tree,
    keys_tree,
    quoted,
    stated_type,
    type_tree,
)

Keys = dict[str, Any]


class DefinitionWriter:
    def __init__(self, book: Book, prose: ProseWriter) -> None:
        self._book, self._prose = book, prose
        self._calculator = Calculator.of(book)

    def definition(self, definition: Definition) -> tuple[str, Tree]:
        """Return its section and its keys."""
        match definition:
            case Constant():
                section, keys = "constants", self._constant(definition)
            case Record():
                section, keys = "records", self._record(definition)
            case Table():
                section, keys = "tables", self._table(definition)
            case Rule():
                section, keys = "rules", self._rule(definition)
            case Term():
                section, keys = "terms", {"autolink": definition.autolink}
            case _:
                assert_never(definition)
        keys |= {"title": quoted(definition.title), "text": self._prose.tree(definition.text)}
        return section, keys_tree(**keys, formerly=_list(definition.formerly))

    def pattern(self, pattern: Pattern) -> Tree:
        return keys_tree(
            title=quoted(pattern.title),
            match=_list(map(quoted, pattern.wordings)),
            inputs=self._inputs(pattern.inputs),
            roll=formula_tree(pattern.roll),
            always=_promises(pattern.promises),
        )

    def _constant(self, constant: Constant) -> Keys:
        formula = constant.formula
        return format_keys(constant.format, bool(formula)) | {
            "type": stated_type(constant.type, formula),
            "formula": formula_tree(formula),
            "value": None if formula else self._value(constant.value, constant.type),
        }

    def _record(self, record: Record) -> Keys:
        def field(each: Column) -> Tree:
            default = each.name in record.defaults and self._value(
                record.defaults[each.name], each.type
            )
            keys = self._column(each) | {"average": each.name in record.averaged}
            return keys_tree(**keys, default=default)

        return {"fields": mapping_tree((each.name, field(each)) for each in record.fields)}

    def _table(self, table: Table) -> Keys:
        rows = RowWriter(self._book, self._prose, self._calculator, table)

        def column(each: Column) -> Tree:
            keys = self._column(each) | {"field": each.name == table.body and "$body"}
            group = each.group and quoted(each.group)
            return keys_tree(**keys, group=group, default=rows.default_of(each))

        across = table.across and keys_tree(
            title=quoted(table.across.title),
            by=formula_tree(table.across.formula),
            bands=_list(map(quoted, table.across.bands)),
        )
        keys = {
            "columns": mapping_tree((each.name, column(each)) for each in declared_columns(table)),
            "roll": formulas_tree(table.rolls) or formula_tree(table.roll),
            "inputs": self._inputs(table.inputs[:-1] if table.rolls else table.inputs),
            "across": across,
            "chances": "false" if table.roll and not table.chances else None,
            "footnotes": self._texts(table.footnotes),
            "filters": _list(table.filters),
            "layout": table.layout,
            "always": _promises(table.promises),
            "autolink": table.autolink,
            "each_column": table.each_column,
            "deck": table.deck,
        }
        return keys | rows.keys()

    def _rule(self, rule: Rule) -> Keys:
        lets = {s.name: s.formula for s in rule.lets if not (rule.by and s.name == TOTAL)}
        requirements = (
            keys_tree(that=formula_tree(each.condition), text=quoted(each.text))
            for each in rule.requirements
        )
        outcomes = [(quoted(each.name), self._outcome(each)) for each in rule.outcomes]
        return {
            "facts": rule.facts and mapping_tree((f.name, self._fact(f)) for f in rule.facts),
            "inputs": self._inputs(rule.inputs),
            "requires": _list(requirements),
            "let": formulas_tree(lets),
            "by": formula_tree(rule.by),
            "options": self._texts(rule.options),
            "result": formula_tree(rule.result),
            "gives": formulas_tree({step.name: step.formula for step in rule.gives}),
            "outcomes": outcomes and mapping_tree(outcomes),
            "max_depth": rule.max_depth and str(rule.max_depth),
            "examples": _list(self._example(rule, each) for each in rule.examples),
            "always": _promises(rule.promises),
            "chart": _list(
                self._chart(rule, chart, of)
                for chart, of in questions_of(rule, self._book, self._calculator)
            ),
            "card": rule.card and self._prose.file(rule.card),
        }

    def _outcome(self, outcome: Outcome) -> Tree:
        return keys_tree(
            title=quoted(outcome.title),
            when=None if outcome.range else formula_tree(outcome.when),
            range=outcome.range and quoted(outcome.range_label or outcome.range),
            text=self._prose.tree(outcome.text),
            choose=str(outcome.choose or ""),
            gives=formulas_tree(outcome.gives),
        )

    def _example(self, rule: Rule, example: Example) -> Tree:
        odds = [(self._expected(each.value), text(each.chance)) for each in example.odds]
        return keys_tree(
            text=self._prose.tree(example.text),
            given=self._given(rule, example.given),
            rolls=_list(map(str, example.rolls)),
            expect=self._expectations(example.expect, 0) if example.expect else None,
            odds=mapping_tree(odds) if odds else None,
        )

    def _expectations(self, expected: Sequence[Expectation], depth: int) -> Tree:
        if len(expected[0].path) == depth:
            return self._expected(expected[0].value)
        names = dict.fromkeys(each.path[depth] for each in expected)
        return mapping_tree(
            (name, self._expectations([e for e in expected if e.path[depth] == name], depth + 1))
            for name in names
        )

    def _expected(self, value: Value) -> Tree:
        return self._value(value, types.UNKNOWN)

    def _chart(self, rule: Rule, chart: Chart, of: str) -> Tree:
        type = next(each.type for each in rule.inputs if each.name == chart.over)
        # Naming the table lets the chart follow its rows.
        is_table = isinstance(type, types.RowType) and chart.values == tuple(
            self._book.table(type.table).by_key
        )
        return keys_tree(
            title=chart.title and quoted(chart.title),
            over=chart.over,
            values=None if is_table else _list(self._value(each, type) for each in chart.values),
            given=self._given(rule, chart.given),
            of=of,
        )

    def _given(self, rule: Rule, given: Mapping[str, Value]) -> Tree:
        declared = {each.name: each.type for each in rule.inputs}
        return mapping_tree((name, self._value(v, declared[name])) for name, v in given.items())

    def _column(self, column: Column) -> Keys:
        return _slot(column, bool(column.formula)) | {
            "type": stated_type(column.type, column.formula),
            "formula": formula_tree(column.formula),
            "footnote": self._prose.tree(column.footnote),
            "average": bool(column.means),
            "roll": formula_tree(column.roll),
            "hidden": column.hidden,
        }

    def _fact(self, fact: Fact) -> Tree:
        return keys_tree(**_slot(fact), value=self._value(fact.value, fact.type))

    def _inputs(self, inputs: Sequence[Input]) -> Tree | None:
        def input(each: Input) -> Tree:
            default = each.default is not None and self._value(each.default, each.type)
            return keys_tree(**_slot(each), default=default)

        return mapping_tree((each.name, input(each)) for each in inputs) if inputs else None

    def _value(self, value: Value, type: types.Type) -> Tree:
        return self._prose.value(value, type) or quoted("")

    def _texts(self, texts: Iterable[Prose]) -> Tree | None:
        return _list(map(self._prose.tree, texts))


def _slot(slot: Slot, is_computed: bool = False) -> Keys:
    keys = format_keys(slot.format, is_computed)
    return keys | {"type": type_tree(slot.type), "title": quoted(slot.title)}


def _promises(promises: Iterable[Promise]) -> Tree | None:
    return _list(filter(None, (formula_tree(each.condition) for each in promises)))


def _list(items: Iterable[Tree]) -> Tree | None:
    listed = (LIST, *items)
    return listed if listed[1:] else None
