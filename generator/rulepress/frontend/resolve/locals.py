"""The names that a text may use beside the book's own, such as `row` or a rule's facts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...diagnostics import Symbol
from ...language import tree, types
from ...language.scope import Scope
from ...model import RowRef, Slot, Value
from .context import Context


@dataclass(frozen=True)
class Locals:
    """The local names that prose may use. One without a value is known only at a roll."""

    slots: tuple[Slot, ...] = ()
    values: Mapping[str, Value] = field(default_factory=dict)
    not_none: frozenset[tree.Expr] = frozenset()  # what a card's conditions have shown to be there
    row_is_implied: bool = False  # the slots are the cells of a row that is still being made
    implied_row: RowRef | None = None  # that row, once its key is known
    has_blanks: bool = False  # it is a generator's card, which each roll fills in
    symbols: Mapping[str, Symbol] = field(default_factory=dict)  # the slots that a book declares

    @property
    def types(self) -> dict[str, types.Type]:
        return {slot.name: slot.type for slot in self.slots}

    @property
    def row(self) -> str:
        """Return the key of the row that the prose is about, if there is one."""
        row = self.values.get("row")
        return row.key if isinstance(row, RowRef) else ""

    def with_slot(self, slot: Slot) -> "Locals":
        return replace(self, slots=(*self.slots, slot))

    def scope(self, context: Context) -> Scope:
        scope = replace(context.scope(self.types), symbols=self.symbols)
        return replace(scope, not_none=self.not_none, row_is_implied=self.row_is_implied)


NO_LOCALS = Locals()
