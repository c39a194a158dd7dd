"""Rulebooks as code: YAML and Markdown become a checked, versioned site and tested Python."""

from .api import load
from .diagnostics import Diagnostic, Refusal
from .runtime import Dice, Rolls, RuleError

__all__ = ["Diagnostic", "Dice", "Refusal", "Rolls", "RuleError", "load"]
