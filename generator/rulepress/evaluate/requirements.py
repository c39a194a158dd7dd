"""Tells the inputs that a rule takes from those that its `requires` refuses."""

from ..backends.python.program import FAILURES
from ..ir.lowering import lower_requirements
from ..model import Rule
from ..runtime import Rolls
from .calculator import Calculator
from .cases import Case


class Requirements:
    """The requirements of one rule. `needed` names the inputs that they read."""

    def __init__(self, rule: Rule, calculator: Calculator) -> None:
        self._calculator = calculator
        self._condition = lower_requirements(rule) if rule.requirements else None
        self.needed = self._condition.free_locals if self._condition else frozenset()

    def allow(self, case: Case) -> bool:
        """Return false if one refuses the case. One that fails is left for the rule to report."""
        if not self._condition:
            return True
        env = self._calculator.env({name: case[name] for name in self.needed})
        try:
            return bool(self._calculator.value(self._condition, env, Rolls([])))
        except FAILURES:
            return True
