"""Rulebooks as code: YAML and Markdown become a checked, versioned site and tested Python."""

from .api import load, odds_of
from .diagnostics import Diagnostic, Refusal
from .odds import Odds
from .runtime import Dice, Rolls, RuleError

__all__ = ["Diagnostic", "Dice", "Odds", "Refusal", "Rolls", "RuleError", "load", "odds_of"]
