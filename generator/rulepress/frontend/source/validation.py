"""The check of nodes against a shape, with pydantic's errors reworded for an editor."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails

from ...diagnostics import Code, Refusal, Report, Span, closest, listed, suggesting
from ...diagnostics.similarity import is_one_slip
from .nodes import Faulty, Mapping, Node, Scalar, Sequence, is_blank

_SHORTEST_SURE_KEY = 6
# For the sets of keys that a name or a list seems enough for.
_EXAMPLES = {"`accept`": "table-gap: [beans]", "`from`": "weapon: weapons"}
_OTHER_WORDS = {
    "name": "title",
    "description": "text",
    "dice": "roll",
    "die": "roll",
    "formula": "result",
    "if": "when",
    "condition": "when",
    "tests": "examples",
    "columns": "fields",
}


@dataclass
class _Reading:
    report: Report
    dropped_keys: int = 0


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    noun: ClassVar[str]
    short_form: ClassVar[str | None] = None  # the key that a lone value stands for

    _span: Span
    _is_complete: bool

    @property
    def span(self) -> Span:
        return self._span

    @property
    def is_complete(self) -> bool:
        """Return whether no unknown key was dropped. If one was, a missing key is no new fault."""
        return self._is_complete

    @classmethod
    def read(cls, node: Node, report: Report) -> Self:
        reading = _Reading(report)
        try:
            return cls.model_validate(node, context=reading)
        except ValidationError as error:
            for details in error.errors():
                if details["type"] != "missing" or not reading.dropped_keys:
                    _report_error(details, node, cls.noun, report)
            raise Refusal from None

    @model_validator(mode="wrap")
    @classmethod
    def _from_node(cls, node: Any, validate: Callable[[Any], Self], info: ValidationInfo) -> Self:
        reading: _Reading = info.context  # type: ignore[assignment]
        dropped_before = reading.dropped_keys
        reading.dropped_keys += isinstance(node, Faulty)  # it may have been several
        if isinstance(node, Mapping):
            shape = validate(cls._known_keys(node, reading))
        elif cls.short_form:
            shape = validate({cls.short_form: node})
        else:
            shape = validate({} if is_blank(node) else node)
        shape._span, shape._is_complete = node.span, reading.dropped_keys == dropped_before
        return shape

    @classmethod
    def _known_keys(cls, node: Mapping, reading: _Reading) -> dict[str, Node]:
        """Return the values by key. A misspelt key is reported, then read as it was meant."""
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        free = [name for name in fields if name not in node]
        kept: dict[str, Node] = {}
        for key, value in _without_unindented(node, fields, reading):
            name = str(key) if key in fields else cls._meant_key(key, free, fields, reading)
            if name and not (is_blank(value) and fields[name].default in ({}, [])):
                kept[name] = value
        return kept

    @classmethod
    def _meant_key(
        cls, key: Scalar, free: list[str], known: Iterable[str], reading: _Reading
    ) -> str | None:
        meant = closest(_OTHER_WORDS.get(key, key), free, 0.7) or closest(key, free, 0.7)
        hint = _hint_for(key, known)
        if meant:
            is_certain = [name for name in known if _is_slip_for(name, key)] == meant[:1]
            hint = suggesting(key, meant[0], is_certain=is_certain)
        if not isinstance(key, Faulty):
            reading.report.error(Code.UNKNOWN_KEY, key.span, f"{cls.noun} has no key `{key}`", hint)
        reading.dropped_keys += not meant
        return meant[0] if meant else None


def _is_slip_for(name: str, typed: str) -> bool:
    """Return whether they differ only in case, or by one slip in a name that is not short."""
    typed = re.sub("[- ]", "_", typed.lower())
    return typed == name or (len(name) >= _SHORTEST_SURE_KEY and is_one_slip(typed, name))


def _hint_for(key: str, known: Iterable[str]) -> str:
    if key in ("add", "change", "remove") and "amend" in known:
        return "to change the rows that a hack inherits, put it under `amend`"
    if key == "amend":
        return "only a table can be amended; a hack writes anything else out whole"
    return f"its keys are {listed(known)}"


def report_unindented(key: Scalar, owner: str, report: Report) -> None:
    message = f"`{key}` is not indented, so it does not belong to `{owner}`"
    hint = f"indent it, and all that goes with it, two spaces further than `{owner}`"
    report.error(Code.UNKNOWN_KEY, key.span, message, hint)


def _without_unindented(
    node: Mapping, known: Container[str], reading: _Reading
) -> list[tuple[Scalar, Node]]:
    """Return the pairs, less each empty key and the unknown ones that were meant to be under it."""
    pairs: list[tuple[Scalar, Node]] = []
    for is_known, group in groupby(node.items(), lambda pair: pair[0] in known):
        run = list(group)
        if not is_known and pairs and is_blank(pairs[-1][1]):
            owner, _ = pairs.pop()
            report_unindented(run[0][0], owner, reading.report)
            reading.dropped_keys += 1
        else:
            pairs += run
    return pairs


def _report_error(details: ErrorDetails, root: Node, noun: str, report: Report) -> None:
    node, place, name = root, root.span, noun
    for step in details["loc"]:
        if isinstance(node, Sequence) and isinstance(step, int):
            node = node[step]
            place = node.span
        elif isinstance(node, Mapping) and (keys := [key for key in node if key == step]):
            node, place, name = node[keys[0]], keys[0].span, f"`{step}`"
    if isinstance(node, Faulty):
        return
    if details["type"] == "missing":
        key = details["loc"][-1]
        report.error(Code.MISSING_KEY, place, f"{name} needs a `{key}`", f"add `{key}: …`")
    elif details["type"] == "list_type":
        hint = "start each item on its own line with `- `"
        report.error(Code.WRONG_SHAPE, node.span, f"{name} should be a list", hint)
    else:
        hint = "write one `key: value` to a line, with a space after the colon and no `-` before it"
        if example := _EXAMPLES.get(name):
            hint += f", as in `{example}`"
        report.error(Code.WRONG_SHAPE, node.span, f"{name} should be a set of keys", hint)
