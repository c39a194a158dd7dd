"""Constants and terms, and what they share with tables and rules."""

import re
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from ..language.tree import Expr
from ..language.types import Type
from ..util.hashing import key_of
from .prose import Prose
from .values import Value, ValueFormat


@dataclass(frozen=True)
class Slot:
    """A named, typed value: a column, an input or a fact."""

    name: str
    title: str
    type: Type
    format: ValueFormat = ValueFormat()

    look = property(attrgetter("format"))  # a project's own templates may use this name


@dataclass(frozen=True)
class Input(Slot):
    required: bool = True
    default: Value = None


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


def title_of(name: str) -> str:
    """Return `Critical Success` for `critical_success`."""
    words = (word[:1].upper() + word[1:] for word in re.split(r"[_\s-]+", name))
    return " ".join(words).strip() or name
