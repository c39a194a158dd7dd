"""What a formula may name: the book's definitions, and the local names around it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

from ..diagnostics import Kind, Span, Symbol
from . import tree
from .denominations import Denominations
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
    band_words: tuple[str, ...] = ()  # if its second axis is a choice


@dataclass(frozen=True)
class RuleSignature:
    parameters: tuple[Parameter, ...]
    result: Type
    fields: Mapping[str, Type]


@dataclass(frozen=True)
class RecordSignature:
    parameters: tuple[Parameter, ...]
    fields: Mapping[str, Type]
    weighed: tuple[str, ...]  # the fields that ask for a `mean` or a `chance`


@dataclass(frozen=True)
class BookSignature:
    """A book that this one uses. Its definitions have ids such as `srd.spells`."""


Signature: TypeAlias = (
    ConstantSignature
    | TableSignature
    | RuleSignature
    | RecordSignature
    | Denominations
    | BookSignature
)


class Definitions(Protocol):
    def signature(self, id: str, used_at: Span) -> Signature | None:
        """Return what `id` names, if anything. Refuse if its definition is faulty."""

    def ids(self) -> Iterable[str]:
        """Return every id that a formula may use."""


def field_types(definitions: Definitions, id: str, used_at: Span) -> Mapping[str, Type]:
    """Return the type of each column of a table, or of each field of a record or a result."""
    signature = definitions.signature(id, used_at)
    assert isinstance(signature, TableSignature | RuleSignature | RecordSignature)
    return signature.fields


@dataclass(frozen=True)
class Scope:
    definitions: Definitions
    locals: Mapping[str, Type] = field(default_factory=dict)
    allows_odds: bool = True
    row_is_implied: bool = False  # in a column's formula, `row.cost` is `cost`
    not_none: frozenset[tree.Expr] = frozenset()
    symbols: Mapping[str, Symbol] = field(default_factory=dict)  # the locals that a book declares

    def table(self, id: str, used_at: Span) -> TableSignature:
        """Return the signature of what is known to be a table."""
        signature = self.definitions.signature(id, used_at)
        assert isinstance(signature, TableSignature)
        return signature

    def is_book(self, name: str, used_at: Span) -> bool:
        """Return whether the name is that of a used book, and no local hides it."""
        is_local = name in self.locals
        return not is_local and self.definitions.signature(name, used_at) == BookSignature()

    def with_locals(self, names: Mapping[str, Type]) -> Scope:
        still_true = (known for known in self.not_none if not tree.free_locals(known) & {*names})
        symbols = {name: each for name, each in self.symbols.items() if name not in names}
        locals = {**self.locals, **names}
        return replace(self, locals=locals, not_none=frozenset(still_true), symbols=symbols)

    def declaring(self, kind: Kind, owner: str, names: Mapping[str, Type]) -> Scope:
        """Return the scope with more locals, which are the inputs or columns of `owner`."""
        scope = self.with_locals(names)
        return replace(scope, symbols={**scope.symbols, **symbols_of(kind, owner, names)})


def symbols_of(kind: Kind, owner: str, names: Iterable[str]) -> dict[str, Symbol]:
    return {name: Symbol(kind, name, owner) for name in names}
