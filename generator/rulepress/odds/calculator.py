"""Answers questions about a book's formulas: their value, and their odds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any

from ..codegen.program import FAILURES, Env, Program
from ..formula import tree
from ..runtime import Rng, RuleError, measured, roller
from .budget import Budget
from .calls import DEPTHS, Weigh
from .distribution import Distribution, frozen
from .plans import Planner

MAX_CUT_OFF = Fraction(1, 10**6)

# How much of each exploding throw may go uncounted. The second is for formulas with very many.
_TOLERANCES = (Fraction(1, 10**8), Fraction(1, 10**14))
# These follow, on a small budget of their own, for an answer that a page prints.
_FINER_TOLERANCES = (Fraction(1, 10**30), Fraction(1, 10**120), Fraction(1, 10**500))
_STEPS_TO_REFINE = 1_000_000


class Calculator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._budget = Budget()
        self._asking = False
        self._spare_budget = Budget(_STEPS_TO_REFINE)
        self._planners = [
            *(Planner(program, self._measure, self._budget, t) for t in _TOLERANCES),
            *(Planner(program, self._measure, self._spare_budget, t) for t in _FINER_TOLERANCES),
        ]
        # By the formula's identity, as hashing a tree is slow. Holding it keeps its id its own.
        self._functions: dict[int, tuple[tree.Expr, Callable[..., Any]]] = {}
        self._plans: dict[tuple[int, int], tuple[tree.Expr, Weigh, set[str]]] = {}

    def value(self, expr: tree.Expr, env: Env, rng: Rng = None) -> Any:
        """Works the formula out once, with dice from `rng`."""
        if id(expr) not in self._functions:
            self._functions[id(expr)] = expr, self.program.function(expr, self._measure)
        rng = roller(rng)
        value = self._functions[id(expr)][1](env, rng=rng)
        # An exact chance may have any number of digits, and is only ever shown rounded.
        return value if isinstance(value, Fraction) else measured(value, rng)

    def odds(self, expr: tree.Expr, env: Env) -> Distribution:
        """The exact distribution, with at most MAX_CUT_OFF of it left uncounted."""
        for care in range(len(_TOLERANCES)):
            odds = self.weigh(expr, env, care)
            if odds.cut_off <= MAX_CUT_OFF:
                return odds
        raise RuleError(
            f"a `max_depth` cuts off {float(odds.cut_off):.2g} of the rolls, "
            "and odds may leave out at most one in a million: raise it"
        )

    def refined(
        self,
        expr: tree.Expr,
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

    def weigh(self, expr: tree.Expr, env: Env, care: int = 0) -> Distribution:
        """The distribution, whatever is cut off. With `care` 1, explosions are followed further."""
        if (id(expr), care) not in self._plans:
            self._plans[id(expr), care] = (
                expr,
                self._planners[care].plan(expr),
                tree.free_locals(expr),
            )
        _, plan, needed = self._plans[id(expr), care]
        with self.one_budget():
            return plan({**{name: frozen(env[name]) for name in needed}, DEPTHS: ()})

    @contextmanager
    def one_budget(self) -> Iterator[None]:
        """Makes all the questions asked in the block share one budget."""
        was_asking, self._asking = self._asking, True
        if not was_asking:
            self._budget.renew()
            self._spare_budget.renew()
        try:
            yield
        finally:
            self._asking = was_asking

    def _measure(self, question: tree.Odds, env: Env) -> Fraction:
        subject, odds = question.subject, self.odds(question.subject, env)
        if question.measure == "mean":
            return self.refined(subject, env, odds).mean()
        closer = self.refined(subject, env, odds, lambda each: each.has_all([True, False]))
        return closer.estimate(True)
