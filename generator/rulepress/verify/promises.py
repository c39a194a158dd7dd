"""Proves `always` over every input and every roll, or samples it where that cannot be done."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal

from ..book import Book, Promise, Rule
from ..codegen.names import python_name
from ..codegen.program import FAILURES, Program, explain_failure, from_runtime
from ..diagnostics import Code, Proof, Refusal, plural
from ..display import spell, spell_all
from ..formula.printer import formula_text
from ..odds import Case, Cases, TooCostlyError
from ..odds.cases import any_case
from ..odds.readings import Reading
from ..runtime import Roller, Rolls
from ..runtime.errors import MAX_WORK, LimitError
from ..signatures import rule_signature
from .witness import MAX_DICE, rolls_at_random, smallest_rolls

MAX_CASES = 200_000
SAMPLED_CASES = 400
_MOST_WORK = 10 * MAX_WORK  # in all the rolls of a sample


def prove(book: Book, rule: Rule, promise: Promise) -> Proof:
    """Refuses with the smallest counter-example, if there is one."""
    return _Prover(book, rule, promise).prove()


@dataclass
class _Prover:
    book: Book
    rule: Rule
    promise: Promise
    is_cut_off: bool = False
    work: int = 0

    @cached_property
    def _reading(self) -> Reading:
        return Reading.of(Program.of(self.book), self.rule, self.promise.condition)

    @cached_property
    def _cases(self) -> Cases:
        """Of the inputs on which the promise depends."""
        needed = [each for each in self.rule.inputs if each.name in self._reading.needed]
        return Cases(needed, self.book.table)

    @cached_property
    def _other_inputs(self) -> Case:
        return any_case(self.rule.inputs, self.book.table)

    def prove(self) -> Proof:
        cases = self._cases
        if cases.unbounded:
            return self._sampled(f"`{cases.unbounded[0]}` is unbounded")
        if cases.count > MAX_CASES:
            return self._sampled(f"there are {cases.count:,} in all")
        try:
            self._weigh_each(cases)
        except TooCostlyError as error:
            return self._sampled(str(error))
        if self.is_cut_off:
            return self._proof(
                "sampled", f"{plural(cases.count, 'case')}; some rolls go on too long"
            )
        return self._proof("proved", f"{plural(cases.count, 'case')}, every roll")

    def _sampled(self, why: str) -> Proof:
        sample = self._cases.sample(SAMPLED_CASES)
        try:
            self._weigh_each(sample)
        except TooCostlyError:
            for tried, case in enumerate(sample):
                if self.work > _MOST_WORK:
                    return self._proof("sampled", f"{plural(tried, 'case')}; {why}")
                rolls = rolls_at_random(partial(self._breaks, case), MAX_DICE // len(sample))
                if rolls is not None:
                    raise self._counter_example(case, rolls) from None
        return self._proof("sampled", f"{plural(len(sample), 'case')}; {why}")

    def _proof(self, status: Literal["proved", "sampled"], extent: str) -> Proof:
        span, condition = self.promise.span, formula_text(self.promise.condition)
        file, line = (span.file.name, span.line) if span else (None, None)
        return Proof(self.rule.id, condition, file, line, status, extent)

    def _weigh_each(self, cases: Iterable[Case]) -> None:
        with self._reading.calculator.one_budget():
            broken = next(filter(self._can_break, cases), None)
        if broken is not None:
            broken = self._simplest(broken)
            raise self._counter_example(broken, smallest_rolls(partial(self._breaks, broken)))

    def _simplest(self, case: Case) -> Case:
        with suppress(TooCostlyError), self._reading.calculator.one_budget():
            while simpler := next(filter(self._can_break, self._cases.simpler(case)), None):
                case = simpler
        return case

    def _can_break(self, case: Case) -> bool:
        try:
            odds = self._reading.calculator.weigh(self._reading.formula, self._env(case))
        except TooCostlyError:
            raise
        except LimitError:
            self.is_cut_off = True  # a sample's far numbers may ask for a million dice
            return False
        except FAILURES:
            return True
        self.is_cut_off |= sum(odds.weights.values()) < odds.total
        return False in odds.weights

    def _breaks(self, case: Case, rng: Roller) -> bool:
        try:
            return not self._reading.calculator.value(self._reading.formula, self._env(case), rng)
        except LimitError:
            return False
        except FAILURES:
            return True
        finally:
            self.work += rng.work

    def _env(self, case: Case) -> dict[str, Any]:
        return self._reading.calculator.program.env(self._other_inputs | case)

    def _counter_example(self, case: Case, rolls: list[int] | None) -> Refusal:
        given = f"given: {spell_all(self._other_inputs | case)}"
        broken = f"`{self.rule.id}` does not always keep `{formula_text(self.promise.condition)}`"
        hints = ["change the rule or the promise, or narrow the inputs"]
        if rolls is None:
            message = f"{broken}: {given}, some rare roll breaks it"
            return Refusal.of(Code.ALWAYS_FAILED, self.promise.span, message, *hints)
        script = Rolls(rolls)
        inputs = {python_name(name): value for name, value in self._env(case).items()}
        try:
            result = self._reading.calculator.program.compiled(self.rule.id)(**inputs, rng=script)
        except FAILURES as error:
            message = f"{broken}: {given}, rolls: {rolls}, {explain_failure(error)}"
        else:
            used = f"rolls: {rolls[: len(rolls) - len(script.unused)]}"
            message = f"{broken}: {given}, {used}, the result is {self._spelt(result)}"
            hints.append(f"as an example: - {{{given}, {used}, expect: {self._spelt(result)}}}")
        return Refusal.of(Code.ALWAYS_FAILED, self.promise.span, message, *hints)

    def _spelt(self, result: Any) -> str:
        if self.rule.result:
            return spell(from_runtime(result))
        fields = rule_signature(self.rule).fields
        values = {name: from_runtime(getattr(result, python_name(name))) for name in fields}
        return spell_all(values)
