"""Exact distributions of dice, formulas, rules and tables."""

from .budget import TooCostlyError
from .calculator import Calculator
from .distribution import Distribution

__all__ = ["Calculator", "Distribution", "TooCostlyError"]
