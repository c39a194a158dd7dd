"""A rule's odds for each combination of some of its inputs, asked for from the command line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from ..diagnostics import Code, Refusal, Report, Text, did_you_mean, listed
from ..evaluate import FAILURES, Calculator, Case, Distribution, Odds, Requirements
from ..evaluate.cases import any_case, is_finite, values_of
from ..frontend.resolve.always import question_locals, with_result_fields
from ..frontend.resolve.context import refusal_for
from ..frontend.resolve.values import read_value
from ..frontend.source.nodes import Cell, Scalar
from ..ir import nodes as ir
from ..ir.lowering import RESULT, lower_question
from ..language import tree, types
from ..language.checker import check
from ..language.parser import parse
from ..language.scope import Scope
from ..model import Book, Input, RowRef, Rule, Value
from ..model.display import as_yaml_mapping
from ..model.signatures import BookDefinitions, table_signature
from ..runtime import RuleError

MAX_CASES = 10_000

_RANGE = re.compile(r"([-+]?[0-9]{1,9})\.\.([-+]?[0-9]{1,9})")


@dataclass(frozen=True)
class OddsGrid:
    """The odds of each case. `given` has the inputs under `over`, and those that are fixed."""

    over: list[str]
    type: types.Type
    cases: list[tuple[Case, Odds]]


def odds_grid(
    book: Book, id: str, over: str, given: Sequence[str], of: str | None, report: Report
) -> OddsGrid:
    """Return the grid. Cases that the rule does not take are left out, unless all would be."""
    rule, calculator = _rule(book, id), Calculator.of(book)
    reader = _InputReader(book, rule, calculator)
    fixed = dict(map(reader.fixed, given))
    varied = dict(reader.varied(each) for each in re.split(r"[,;]", over) if each.strip())
    question = _question(book, rule, of, report)
    formula = lower_question(rule, question)
    open_ended = calculator.needed(formula) - {*fixed, *varied}
    if missing := [each.name for each in rule.inputs if each.required and each.name in open_ended]:
        hint = f"add it to `--over`, or fix it with `--given {missing[0]}=…`"
        raise Refusal.of(Code.BAD_CALL, None, f"`{rule.id}` also needs {listed(missing)}", hint)
    if (count := prod(map(len, varied.values()))) > MAX_CASES:
        message = f"these inputs make {count:,} cases, and the limit is {MAX_CASES:,}"
        raise Refusal.of(Code.LIMIT, None, message, "narrow one, as in `--over level=1..5`")
    cases = (fixed | dict(zip(varied, each, strict=True)) for each in product(*varied.values()))
    with calculator.one_budget():
        weighed = _weighed(cases, rule, formula, calculator)
    answers = [(case, Odds.of(odds, question.type, book)) for case, odds in weighed]
    return OddsGrid(list(varied), question.type, answers)


def _weighed(
    cases: Iterable[Case], rule: Rule, formula: ir.Expr, calculator: Calculator
) -> list[tuple[Case, Distribution]]:
    """Return each case that the rule takes, with its odds."""
    others, weighed, refused = any_case(rule.inputs, calculator), [], list[Refusal]()
    requirements = Requirements(rule, calculator)
    for case in cases:
        env, about = calculator.env(others | case), f" for {as_yaml_mapping(case)}"
        try:
            calculator.check_inputs(rule.id, env)
            if not requirements.allow(others | case):
                calculator.next_odds(formula, env)  # raises the requirement's own words
        except RuleError as error:
            refused.append(refusal_for(error, None, about))
            continue
        try:
            weighed.append((case, calculator.next_odds(formula, env)))
        except FAILURES as error:
            raise refusal_for(error, None, about) from None
    if refused and not weighed:
        raise refused[0]
    return weighed


def _rule(book: Book, id: str) -> Rule:
    if not isinstance(rule := book.definitions.get(id.strip()), Rule):
        message = f"`--over`, `--given` and `--of` go with a rule's id, and `{id}` is none"
        hint = did_you_mean(id, [each.id for each in book.rules], "the rules are {}")
        raise Refusal.of(Code.UNKNOWN_NAME, None, message, hint)
    return rule


def _question(book: Book, rule: Rule, of: str | None, report: Report) -> tree.Expr:
    """Return what is asked of each case: `of`, or else the outcome or the result."""
    if of is None and rule.gives and not rule.outcomes:
        message, hint = f"`{rule.id}` has several results", f"add `--of {rule.gives[0].name}`"
        raise Refusal.of(Code.BAD_CALL, None, message, hint)
    text = Text.without_file(of or RESULT + ".outcome" * bool(rule.outcomes), "<--of>")
    scope = Scope(BookDefinitions(book), question_locals(rule), allows_odds=False)
    return with_result_fields(rule, check(parse(text), scope, report), text.span)


@dataclass(frozen=True)
class _InputReader:
    book: Book
    rule: Rule
    calculator: Calculator

    def fixed(self, typed: str) -> tuple[str, Value]:
        """Return the input and the value in `name=value`."""
        name, equals, value = typed.partition("=")
        if not equals:
            message, hint = f"`{typed}` has no value", f"write `--given {typed}=…`"
            raise Refusal.of(Code.BAD_CALL, None, message, hint)
        input, text = self._input(name), Text.without_file(value.strip(), "<--given>")
        return input.name, read_value(
            Cell(text, text.span), input.type, self._row, input.format.unit
        )

    def varied(self, typed: str) -> tuple[str, Sequence[Value]]:
        """Return the input in `name` or `name=1..5`, with each value that it is to take."""
        name, equals, values = typed.partition("=")
        input, ends = self._input(name), _RANGE.fullmatch(values.strip())
        if ends and int(ends[1]) <= int(ends[2]) and types.is_numeric(types.required(input.type)):
            return input.name, range(int(ends[1]), int(ends[2]) + 1)
        if equals or not is_finite(input.type):
            message = f"`{typed}` does not say which values to try"
            hint = f"give numbers a range, as in `{input.name}=0..10`, or fix it with `--given`"
            raise Refusal.of(Code.BAD_CALL, None, message, hint)
        return input.name, values_of(input.type, self.calculator)

    def _input(self, name: str) -> Input:
        inputs = {each.name: each for each in self.rule.inputs}
        if (found := inputs.get(name.strip())) is None:
            message = f"`{self.rule.id}` has no input `{name}`"
            hint = did_you_mean(name, inputs, "its inputs are {}")
            raise Refusal.of(Code.UNKNOWN_NAME, None, message, hint)
        return found

    def _row(self, table: str, key: Scalar) -> Value:
        signature = table_signature(self.book.table(table))
        if (found := signature.find(int(key) if key.isdecimal() else str(key))) is None:
            hint = did_you_mean(key, signature.keys, "its rows are {}")
            raise Refusal.of(Code.UNKNOWN_ROW, key.span, f"`{table}` has no row for `{key}`", hint)
        return RowRef(table, found.key)
