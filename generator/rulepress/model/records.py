"""Records: the types that a book makes from named fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter

from ..language import tree
from ..language.types import OptionalType, RecordType
from .definitions import BaseDefinition, Input
from .tables import Column
from .values import Value


@dataclass(frozen=True, kw_only=True)
class Record(BaseDefinition):
    fields: tuple[Column, ...]
    defaults: Mapping[str, Value] = field(default_factory=dict)
    weighed: tuple[str, ...] = ()  # the fields that ask for a `mean` or a `chance`
    averaged: tuple[str, ...] = ()  # the fields whose dice are printed with their mean

    @property
    def type(self) -> RecordType:
        return RecordType(self.id)

    @cached_property
    def hidden_fields(self) -> frozenset[str]:
        return frozenset(each.name for each in self.fields if each.hidden)

    @cached_property
    def inputs(self) -> tuple[Input, ...]:
        """Return the fields that have no formula, which a value or a call gives."""
        return tuple(self._input(each) for each in self.fields if not each.formula)

    @cached_property
    def computed(self) -> tuple[Column, ...]:
        """Return the fields that have a formula, each after those that it reads."""
        by_name = {each.name: each for each in self.fields}
        reads = {f.name: sorted(tree.free_locals(f.formula)) for f in self.fields if f.formula}
        order = TopologicalSorter(reads).static_order()
        return tuple(by_name[name] for name in order if name in reads)

    def _input(self, field: Column) -> Input:
        is_required = field.name not in self.defaults and not isinstance(field.type, OptionalType)
        default = self.defaults.get(field.name)
        slot = field.name, field.title, field.type, field.format
        return Input(*slot, is_required, default, field.formerly)
