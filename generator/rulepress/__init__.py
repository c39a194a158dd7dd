"""Rulebooks as code: YAML and Markdown become a checked, versioned site and tested Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from .diagnostics import Diagnostic, Refusal

if TYPE_CHECKING:
    from .api import load, odds_of
    from .evaluate import Odds
    from .runtime import Dice, Rolls, RuleError

__all__ = ["Diagnostic", "Dice", "Odds", "Refusal", "Rolls", "RuleError", "load", "odds_of"]

# Each is loaded when it is first used, since every command and every run of pytest starts here.
_MODULES = {
    "load": "api",
    "odds_of": "api",
    "Odds": "evaluate",
    **dict.fromkeys(["Dice", "Rolls", "RuleError"], "runtime"),
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
