"""Answers questions about a checked book: a formula's value, its odds, and the inputs to try."""

from ..backends.odds import Distribution, TooCostlyError
from ..backends.python.program import FAILURES
from .answer import Odds
from .calculator import Calculator, explain_failure
from .cases import Case, Cases
from .requirements import Requirements
from .sides import explain_sides
from .values import from_runtime, to_runtime
