"""Keeps code working that was written before an input or an outcome was renamed."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")


def former_inputs(names: Mapping[str, str]) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Return a decorator by which a function takes each input under its earlier names too."""

    def decorated(function: Callable[_P, _T]) -> Callable[_P, _T]:
        @wraps(function)
        def renaming(*arguments: _P.args, **given: _P.kwargs) -> _T:
            for old in names.keys() & given.keys():
                if names[old] in given:
                    raise TypeError(f"`{names[old]}` is given twice, once as `{old}`")
                given[names[old]] = given.pop(old)
            return function(*arguments, **given)

        vars(renaming)["former_inputs"] = names
        return renaming

    return decorated


class _RenamedOutcome(str):
    """An outcome's name, which is also equal to each name that the outcome had before."""

    formerly: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        return str(self) == other or other in self.formerly

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def former_outcomes(result: Any, names: Mapping[str, str]) -> None:
    """Make a new result's outcome equal to its earlier names. `names` leads from those to it."""
    if formerly := tuple(old for old, new in names.items() if new == str(result.outcome)):
        outcome = vars(result)["outcome"] = _RenamedOutcome(result.outcome)
        outcome.formerly = formerly
