"""Proves `always` over every input and every roll, or samples it where that cannot be done."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Literal

from ..backends.python.names import python_name
from ..diagnostics import Code, Proof, Refusal, plural
from ..evaluate import (
    FAILURES,
    Calculator,
    Case,
    Cases,
    Requirements,
    TooCostlyError,
    explain_failure,
    from_runtime,
)
from ..evaluate.cases import any_case
from ..ir.lowering import lower_question
from ..language.printer import formula_text
from ..model import Book, Promise, Rule
from ..model.display import as_yaml, as_yaml_mapping
from ..model.signatures import rule_signature
from ..runtime import Roller, Rolls
from ..runtime.errors import MAX_WORK, LimitError
from .roll_search import MAX_DICE, rolls_at_random, smallest_rolls

MAX_CASES = 200_000
SAMPLED_CASES = 400
_MOST_WORK = 10 * MAX_WORK  # in all the rolls of a sample


def prove(book: Book, rule: Rule, always: Promise) -> Proof:
    """Return how far the condition was checked, or refuse with its smallest counter-example."""
    return _Prover(book, rule, always).prove()


class _Prover:
    def __init__(self, book: Book, rule: Rule, always: Promise) -> None:
        self.book, self.rule, self.always = book, rule, always
        self.is_cut_off = False
        self.work = 0
        self._calculator = Calculator.of(book)
        self._formula = lower_question(rule, always.condition)
        self._allows = Requirements(rule, self._calculator).allow
        needed = self._calculator.needed(self._formula)
        self._cases = Cases([each for each in rule.inputs if each.name in needed], self._calculator)

    @cached_property
    def _other_inputs(self) -> Case:
        return any_case(self.rule.inputs, self._calculator)

    def prove(self) -> Proof:
        cases = self._cases
        if cases.unbounded:
            return self._sampled(f"`{cases.unbounded[0]}` is unbounded")
        if cases.count > MAX_CASES:
            return self._sampled(f"there are {cases.count:,} in all")
        allowed = list(filter(self._allows, cases))
        if cases.count and not allowed:
            message = f"`{self.rule.id}` refuses every input, so this promise cannot be tested"
            hint = "loosen its `requires`, or widen its inputs"
            raise Refusal.of(Code.ALWAYS_FAILED, self.always.span, message, hint)
        try:
            self._check_each(allowed)
        except TooCostlyError as error:
            return self._sampled(str(error))
        tried = plural(len(allowed), "case")
        if self.is_cut_off:
            return self._proof("sampled", f"{tried}; some rolls go on too long")
        return self._proof("proved", f"{tried}, every roll")

    def _sampled(self, why: str) -> Proof:
        sample = list(filter(self._allows, self._cases.sample(SAMPLED_CASES)))
        try:
            self._check_each(sample)
        except TooCostlyError:
            for tried, case in enumerate(sample):
                if self.work > _MOST_WORK:
                    return self._proof("sampled", f"{plural(tried, 'case')}; {why}")
                rolls = rolls_at_random(partial(self._breaks, case), MAX_DICE // len(sample))
                if rolls is not None:
                    raise self._counter_example(case, rolls) from None
        return self._proof("sampled", f"{plural(len(sample), 'case')}; {why}")

    def _proof(self, status: Literal["proved", "sampled"], extent: str) -> Proof:
        span, condition = self.always.span, formula_text(self.always.condition)
        file, line = (span.file.name, span.line) if span else (None, None)
        return Proof(self.rule.id, condition, file, line, status, extent)

    def _check_each(self, cases: Iterable[Case]) -> None:
        with self._calculator.one_budget():
            broken = next(filter(self._can_break, cases), None)
        if broken is not None:
            broken = self._simplest(broken)
            raise self._counter_example(broken, smallest_rolls(partial(self._breaks, broken)))

    def _simplest(self, case: Case) -> Case:
        with suppress(TooCostlyError), self._calculator.one_budget():
            while simpler := next(
                filter(self._can_break, filter(self._allows, self._cases.simpler(case))), None
            ):
                case = simpler
        return case

    def _can_break(self, case: Case) -> bool:
        try:
            odds = self._calculator.weigh(self._formula, self._env(case))
        except TooCostlyError:
            raise
        except LimitError:
            self.is_cut_off = True  # a sample's far numbers may ask for a million dice
            return False
        except FAILURES:
            return True
        self.is_cut_off |= not odds.is_complete or self._calculator.has_passed_max_depth
        return False in odds.weights

    def _breaks(self, case: Case, rng: Roller) -> bool:
        try:
            return not self._calculator.value(self._formula, self._env(case), rng)
        except LimitError:
            return False
        except FAILURES:
            return True
        finally:
            self.work += rng.work

    def _env(self, case: Case) -> dict[str, Any]:
        return self._calculator.env(self._other_inputs | case)

    def _counter_example(self, case: Case, rolls: list[int] | None) -> Refusal:
        given = f"given: {as_yaml_mapping(self._other_inputs | case)}"
        broken = f"`{self.rule.id}` does not always keep `{formula_text(self.always.condition)}`"
        hints = ["change the rule or the promise, or narrow the inputs"]
        if rolls is None:
            message = f"{broken}: {given}, some rare roll breaks it"
            return Refusal.of(Code.ALWAYS_FAILED, self.always.span, message, *hints)
        script = Rolls(rolls)
        inputs = {python_name(name): value for name, value in self._env(case).items()}
        try:
            result = self._calculator.compiled(self.rule.id)(**inputs, rng=script)
        except FAILURES as error:
            message = f"{broken}: {given}, rolls: {rolls}, {explain_failure(error)}"
        else:
            used = f"rolls: {rolls[: len(rolls) - len(script.unused)]}"
            message = f"{broken}: {given}, {used}, the result is {self._as_yaml(result)}"
            hints.append(f"as an example: - {{{given}, {used}, expect: {self._as_yaml(result)}}}")
        return Refusal.of(Code.ALWAYS_FAILED, self.always.span, message, *hints)

    def _as_yaml(self, result: Any) -> str:
        if self.rule.result:
            return as_yaml(from_runtime(result))
        fields = rule_signature(self.rule).fields
        values = {name: from_runtime(getattr(result, python_name(name))) for name in fields}
        return as_yaml_mapping(values)
