"""What a formula may name: the book's definitions, and the local names around it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

from ..diagnostics import Span
from . import tree
from .types import Type


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    required: bool


@dataclass(frozen=True)
class ConstantSignature:
    type: Type


@dataclass(frozen=True)
class FoundRow:
    key: str
    empty_cells: frozenset[str] = frozenset()


@dataclass(frozen=True)
class TableSignature:
    fields: Mapping[str, Type]
    key_types: tuple[Type, ...]  # the usual one first
    keys: Collection[str]
    find: Callable[[object], FoundRow | None]
    parameters: tuple[Parameter, ...] | None  # None when the table has no `roll`


@dataclass(frozen=True)
class RuleSignature:
    parameters: tuple[Parameter, ...]
    result: Type
    fields: Mapping[str, Type]


Signature: TypeAlias = ConstantSignature | TableSignature | RuleSignature


class Definitions(Protocol):
    def signature(self, id: str, used_at: Span) -> Signature | None:
        """What `id` names, if anything. Refuses when its definition is faulty."""

    def ids(self) -> Iterable[str]:
        """Every id that a formula may use."""


@dataclass(frozen=True)
class Scope:
    definitions: Definitions
    locals: Mapping[str, Type] = field(default_factory=dict)
    allows_odds: bool = True
    row_is_implied: bool = False  # in a column's formula, `row.cost` is `cost`
    not_none: frozenset[tree.Expr] = frozenset()

    def with_locals(self, names: Mapping[str, Type]) -> Scope:
        still_true = (known for known in self.not_none if not tree.free_locals(known) & {*names})
        return replace(self, locals={**self.locals, **names}, not_none=frozenset(still_true))

    def assuming(self, condition: tree.Expr, holds: bool) -> Scope:
        """The scope of a branch that is reached only when `condition` is `holds`."""
        return replace(self, not_none=self.not_none | _shown_present(condition, holds))


def _shown_present(condition: tree.Expr, holds: bool) -> set[tree.Expr]:
    match condition:
        case tree.Unary(_, "not", operand):
            return _shown_present(operand, not holds)
        case tree.Unary(_, operator, operand) if operator == (
            "is not none" if holds else "is none"
        ):
            # A value that is rolled anew may be none the next time.
            return set() if any(map(tree.throws_dice, tree.walk(operand))) else {operand}
        case tree.Binary(_, operator, left, right) if operator == ("and" if holds else "or"):
            return _shown_present(left, holds) | _shown_present(right, holds)
    return set()
