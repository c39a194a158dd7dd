"""Constants and terms, and what they share with tables and rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Protocol

from ..language.tree import Expr
from ..language.types import Type
from ..util.hashing import key_of
from .prose import Prose
from .values import Value, ValueFormat


@dataclass(frozen=True)
class Slot:
    """A named, typed value: a column, a record's field, an input or a fact."""

    name: str
    title: str
    type: Type
    format: ValueFormat = ValueFormat()

    look = property(attrgetter("format"))  # a project's own templates may use this name


@dataclass(frozen=True)
class Input(Slot):
    required: bool = True
    default: Value = None
    formerly: tuple[str, ...] = ()  # its earlier names


@dataclass(frozen=True, kw_only=True)
class BaseDefinition:
    id: str
    title: str
    text: Prose = Prose()
    formerly: tuple[str, ...] = ()  # its earlier ids

    @cached_property
    def digest(self) -> str:
        return key_of(self)


@dataclass(frozen=True, kw_only=True)
class Term(BaseDefinition):
    autolink: bool = False


@dataclass(frozen=True, kw_only=True)
class Constant(BaseDefinition):
    type: Type
    value: Value
    format: ValueFormat = ValueFormat()
    formula: Expr | None = None  # that the value was worked out from

    look = Slot.look


class _Renamable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def formerly(self) -> tuple[str, ...]: ...


def by_former_name(parts: Iterable[_Renamable]) -> dict[str, str]:
    """Return the name of each column, input or outcome, by each name that it once had."""
    return {old: each.name for each in parts for old in each.formerly}


def title_of(name: str) -> str:
    """Return `Critical Success` for `critical_success`."""
    words = (word[:1].upper() + word[1:] for word in re.split(r"[_\s-]+", name))
    return " ".join(words).strip() or name
