"""Exact distributions of dice, formulas, rules and tables."""

from .answer import Odds
from .budget import TooCostlyError
from .calculator import Calculator
from .cases import Case, Cases
from .distribution import Distribution

__all__ = ["Calculator", "Case", "Cases", "Distribution", "Odds", "TooCostlyError"]
