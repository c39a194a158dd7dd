"""PyYAML's parser, and where it gives up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import yaml

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Stop:
    """Why and where the parser gave up, and where the thing that it was reading starts."""

    problem: str
    at: int
    context: int

    @classmethod
    def of(cls, error: yaml.YAMLError, text: str) -> Self:
        if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
            return cls(str(error), 0, 0)
        at = min(error.problem_mark.index, len(text))
        context = error.context_mark.index if error.context_mark else at
        return cls(f"{error.context}: {error.problem}", at, context)


def events(text: str) -> Iterator[Any]:
    return iter(yaml.parse(text, _Loader))


def reach(text: str, limit: int) -> int:
    """Return how far the text can be parsed, up to `limit`, which stands for its end too."""
    try:
        next((event for event in events(text) if event.start_mark.index > limit), None)
    except yaml.YAMLError as error:
        return min(Stop.of(error, text).at, limit)
    return limit
