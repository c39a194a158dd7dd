"""Each example is one test. A failure says what was given, rolled, expected and found."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from types import ModuleType
from typing import Any

from ..backends.python.names import ModuleNames, python_name
from ..backends.python.package import load_module
from ..diagnostics import Code, Refusal, Span
from ..evaluate import FAILURES, Calculator, explain_failure, from_runtime, to_runtime
from ..ir.lowering import lower_book
from ..language import tree, types
from ..model import Book, Example, Expectation, Rule, as_printed, is_same
from ..model.display import as_yaml, as_yaml_mapping
from ..runtime import Rolls
from ..runtime.errors import RollsError

_ROUNDING = Fraction(1, 200)  # to a whole per cent


@dataclass
class ExampleRunner:
    book: Book

    @cached_property
    def _module(self) -> ModuleType:
        return load_module(lower_book(self.book))

    @cached_property
    def _calculator(self) -> Calculator:
        return Calculator.of(self.book)

    @cached_property
    def _names(self) -> ModuleNames:
        return ModuleNames([*self.book.definitions, *self.book.former_ids])

    def _compiled(self, name: str | types.RecordType) -> Any:
        return getattr(self._module, self._names.of_global(name))

    def check_result(self, rule: Rule, example: Example) -> None:
        failure = partial(_failure, rule, example)
        given = {python_name(n): to_runtime(v, self._compiled) for n, v in example.given.items()}
        rolls, rolls_at = Rolls(example.rolls), example.rolls_span or example.span
        try:
            result = self._compiled(rule.id)(**given, rng=rolls)
        except RollsError as error:
            hint = "list one number for each die, in the order in which the rule rolls them"
            raise failure(Code.BAD_ROLLS, rolls_at, str(error), hint) from None
        except FAILURES as error:
            hint = "guard against this case in the rule, or narrow its inputs"
            raise failure(Code.EXAMPLE_FAILED, example.span, explain_failure(error), hint) from None
        found = [(each, from_runtime(_field(result, each.path))) for each in example.expect]
        if wrong := [(each, actual) for each, actual in found if not is_same(actual, each.value)]:
            faults = (
                f"expected {_named(e)}{as_yaml(e.value)}, actual {as_yaml(a)}" for e, a in wrong
            )
            hint = "change whichever is wrong: the rule, the data that it uses, or this example"
            raise failure(Code.EXAMPLE_FAILED, wrong[0][0].span, "; ".join(faults), hint)
        if rolls.unused:
            fault = f"the rule left the rolls {rolls.unused} unused"
            hint = "an example lists exactly the dice that are rolled: remove these"
            raise failure(Code.BAD_ROLLS, rolls_at, fault, hint)

    def check_odds(self, rule: Rule, example: Example) -> None:
        failure = partial(_failure, rule, example)
        call = rule.call(example.given)
        asked = tree.Field(types.TEXT, call, "outcome") if rule.outcomes else call
        try:
            odds = self._calculator.odds(asked, {})
        except FAILURES as error:
            hint = "state odds only for inputs with which every roll can be worked out"
            raise failure(Code.EXAMPLE_FAILED, example.span, explain_failure(error), hint) from None
        chances = odds.map(lambda value: as_printed(from_runtime(value)))
        found = [(each, chances.chance(each.value)) for each in example.odds]
        if wrong := [(e, a) for e, a in found if not 0 <= e.chance - a <= odds.cut_off]:
            faults = (
                f"expected {as_yaml(e.value)} with chance {e.chance}, actual {a}" for e, a in wrong
            )
            hint = "change whichever is wrong: the rule, or these odds"
            if all(abs(each.chance - actual) < _ROUNDING for each, actual in wrong):
                hint = f"odds are exact, so write `{wrong[0][1]}` in place of a rounded figure"
            raise failure(Code.EXAMPLE_FAILED, wrong[0][0].span, "; ".join(faults), hint)


def _field(result: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        result = None if result is None else getattr(result, python_name(name))
    return result


def _named(expectation: Expectation) -> str:
    return f"{'.'.join(expectation.path)} " if expectation.path else ""


def _failure(
    rule: Rule, example: Example, code: Code, span: Span | None, fault: str, hint: str
) -> Refusal:
    rolls = "" if example.odds else f", rolls {list(example.rolls)}"
    case = f"given {as_yaml_mapping(example.given)}{rolls}"
    return Refusal.of(code, span, f"an example of `{rule.id}` fails: {fault} ({case})", hint)
