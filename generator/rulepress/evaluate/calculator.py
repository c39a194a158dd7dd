"""Answers questions about a book's formulas: their value, and their odds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any, Self, TypeAlias

from ..backends.odds import MAX_CUT_OFF, Budget, Distribution, Plan, Planner
from ..backends.python.names import python_name
from ..backends.python.program import FAILURES, Compiled, Env, Program
from ..ir import nodes as ir
from ..ir.lowering import lower_definition, lower_formula
from ..ir.operations import ROLL
from ..language import tree
from ..language.types import RecordType
from ..model import Book, Column, Definition, RecordValue, Table, Value, fields_of
from ..runtime import Rng, Rolls, RuleError, measured, roller
from ..runtime.dice_values import Dice, DiceTerm, Sum
from .values import from_runtime, remember_records, to_runtime

Formula: TypeAlias = tree.Expr | ir.Expr

# How much of each exploding throw may go uncounted. The second is for formulas with very many.
_TOLERANCES = (Fraction(1, 10**8), Fraction(1, 10**14))
# These follow, on a small budget of their own, for an answer that a page prints.
_FINER_TOLERANCES = (Fraction(1, 10**30), Fraction(1, 10**120), Fraction(1, 10**500))
_STEPS_TO_REFINE = 1_000_000


def explain_failure(error: Exception) -> str:
    """Return what went wrong, for one of the FAILURES of compiled code."""
    return "its rules call each other too deeply" if type(error) is RecursionError else str(error)


class Calculator:
    """Runs and weighs formulas. `definition` is asked for an id only when a formula needs it."""

    def __init__(
        self,
        ids: Iterable[str],
        definition: Callable[[str], Definition],
        explain: bool = False,
        functions: Iterable[ir.Function] = (),
        budget: Budget | None = None,
    ) -> None:
        """Start with nothing compiled. A lowered formula may also call any of the `functions`."""
        own = {each.id: each for each in functions}
        self._definition = definition
        program = self._program = Program(
            [*ids, *own] if own else ids,
            lambda id: own.get(id) or lower_definition(definition(id)),
            explain,
            self._measure,
            lambda id, compiled: None if id in own else remember_records(definition(id), compiled),
        )
        self.compiled = program.compiled
        self._budget = budget or Budget()
        self._asking = False
        self._binders: dict[str, Callable[..., object]] = {}
        self._spare_budget = Budget(_STEPS_TO_REFINE)
        self._planners = [
            *(Planner(program, self._budget, t) for t in _TOLERANCES),
            *(Planner(program, self._spare_budget, t) for t in _FINER_TOLERANCES),
        ]
        # By the formula's identity, as hashing a tree is slow. Holding it keeps its id its own.
        self._functions: dict[int, tuple[Formula, Compiled]] = {}
        self._plans: dict[tuple[int, int], tuple[Formula, Plan]] = {}

    @classmethod
    def of(cls, book: Book, explain: bool = False, functions: Iterable[ir.Function] = ()) -> Self:
        """Return a calculator. With `explain`, rules tell the roller the value of each step."""
        return cls(book.definitions, book.definitions.__getitem__, explain, functions)

    def env(self, values: Mapping[str, Value]) -> dict[str, Any]:
        """Return the values as compiled code holds them."""
        return {name: to_runtime(value, self.compiled) for name, value in values.items()}

    def table(self, id: str) -> Table:
        table = self._definition(id)
        assert isinstance(table, Table)
        return table

    def given_fields(self, type: RecordType) -> list[Column]:
        """Return the fields from which a record or a result is made: those without a formula."""
        return [each for each in fields_of(self._definition(type.id)) if not each.formula]

    def record(self, type: RecordType, given: Mapping[str, Value]) -> RecordValue:
        """Return the record with these fields and what follows from them, or raise an error."""
        if type.is_result:
            if [*given] != [each.name for each in self.given_fields(type)]:
                raise RuleError(f"the result of `{type.id}` has other fields")
            return RecordValue(type, given)
        fields = {python_name(name): value for name, value in self.env(given).items()}
        made = from_runtime(self.compiled(type.id)(**fields, rng=Rolls([])))
        assert isinstance(made, RecordValue)
        return made

    def check_inputs(self, rule: str, env: Env) -> None:
        """Raise RuleError unless the rule takes these values."""
        if rule not in self._binders:
            self._binders[rule] = self._program.binder(self._program.function(rule, "rule"))
        self._binders[rule](**{python_name(name): value for name, value in env.items()})

    def needed(self, expr: Formula) -> frozenset[str]:
        """Return the locals on which the formula's odds depend."""
        return self._plan(expr, 0).needed

    def value(self, expr: Formula, env: Env, rng: Rng = None) -> Any:
        """Return the formula's value, worked out once with dice from `rng`."""
        if id(expr) not in self._functions:
            self._functions[id(expr)] = expr, self._program.compile(_lowered(expr))
        rng = roller(rng)
        value = self._functions[id(expr)][1].run(env, rng=rng)
        # An exact chance may have any number of digits, and is only ever shown rounded.
        return value if isinstance(value, Fraction) else measured(value, rng)

    def odds(self, expr: Formula, env: Env) -> Distribution:
        """Return the exact distribution, with at most MAX_CUT_OFF of it left uncounted."""
        for care in range(len(_TOLERANCES)):
            odds = self.weigh(expr, env, care)
            if odds.is_complete or odds.cut_off <= MAX_CUT_OFF:
                return odds
        raise RuleError(
            f"a `max_depth` cuts off {float(odds.cut_off):.2g} of the rolls, "
            "and odds may leave out at most one in a million: raise it"
        )

    def next_odds(self, expr: Formula, env: Env) -> Distribution:
        """Return `odds` on a full budget. Under `one_budget`, earlier cases' states are shared."""
        self._budget.top_up()
        self._spare_budget.top_up()
        return self.odds(expr, env)

    def refined(
        self,
        expr: Formula,
        env: Env,
        odds: Distribution,
        is_settled: Callable[[Distribution], bool] = lambda odds: True,
    ) -> Distribution:
        """Return `odds` with explosions followed further, and on until they are settled.

        The closest odds that the spare budget pays for are kept.
        """
        with suppress(*FAILURES), self.one_budget():
            for care in range(len(_TOLERANCES), len(self._planners)) if odds.cut_off else ():
                earlier, odds = odds, self.weigh(expr, env, care)
                if is_settled(odds) or odds.cut_off == earlier.cut_off:
                    break
        return odds

    def weigh(self, expr: Formula, env: Env, care: int = 0) -> Distribution:
        """Return the distribution, whatever is cut off. More `care` follows explosions further."""
        with self.one_budget():
            return self._plan(expr, care)(env)

    @property
    def has_passed_max_depth(self) -> bool:
        """Return whether the last question counted rare rolls that a `max_depth` would stop."""
        return self._budget.has_passed_max_depth

    def _plan(self, expr: Formula, care: int) -> Plan:
        if (id(expr), care) not in self._plans:
            self._plans[id(expr), care] = expr, self._planners[care].plan(_lowered(expr))
        return self._plans[id(expr), care][1]

    @contextmanager
    def one_budget(self) -> Iterator[None]:
        """Make all the questions asked in the block share one budget."""
        was_asking, self._asking = self._asking, True
        if not was_asking:
            self._budget.renew()
            self._spare_budget.renew()
        try:
            yield
        finally:
            self._asking = was_asking
            if not was_asking:  # or a long fight's states would be held until the next question
                self._budget.known.clear()

    def _measure(self, question: ir.Odds, env: Env) -> Fraction:
        match question.measure, question.subject:
            case "mean", ir.Apply(_, operation, (ir.Local(_, name),)) if operation is ROLL:
                if (mean := _plain_mean(env[name])) is not None:
                    return mean
        subject, odds = question.subject, self.odds(question.subject, env)
        if question.measure == "mean":
            return self.refined(subject, env, odds).mean()
        closer = self.refined(subject, env, odds, lambda each: each.has_all([True, False]))
        return closer.estimate(True)


def _plain_mean(dice: Dice) -> Fraction | None:
    """Return the mean of dice that are only added up, as a stat block's are, with no weighing."""
    if isinstance(dice, Sum):
        means = [(sign, _plain_mean(part)) for sign, part in dice.parts]
        known = [sign * mean for sign, mean in means if mean is not None]
        return sum(known, Fraction(dice.bonus)) if len(known) == len(means) else None
    if isinstance(dice, DiceTerm) and not dice.modifiers and isinstance(dice.die.faces, range):
        return Fraction(dice.count * (dice.die.faces[0] + dice.die.faces[-1]), 2)
    return None


def _lowered(expr: Formula) -> ir.Expr:
    return lower_formula(expr) if isinstance(expr, tree.Node) else expr
