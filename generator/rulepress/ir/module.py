"""The definitions of the lowered form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from ..language.types import Type
from .nodes import Expr, Role


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    default: Expr | None = None  # None if it is required
    formerly: tuple[str, ...] = ()


@dataclass(frozen=True)
class Function:
    """A rule, what makes a record, or a table's roll. It checks its inputs and works out `body`."""

    id: str
    role: Role
    doc: str
    parameters: tuple[Parameter, ...]
    type: Type
    body: Expr
    fields: Mapping[str, Type] = field(default_factory=dict)  # of the record that it alone makes
    max_depth: int | None = None
    # Each name of now, by each name that it once had.
    former_fields: Mapping[str, str] = field(default_factory=dict)
    former_outcomes: Mapping[str, str] = field(default_factory=dict)

    @property
    def former_inputs(self) -> dict[str, str]:
        return {old: each.name for each in self.parameters for old in each.formerly}


@dataclass(frozen=True)
class Constant:
    id: str
    doc: str
    type: Type
    value: Expr


@dataclass(frozen=True)
class Row:
    key: str
    cells: tuple[Expr, ...]
    formerly: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    doc: str
    columns: Mapping[str, Type]
    rows: tuple[Row, ...]
    by_range: bool
    functions: Mapping[Role, Function]
    joined_columns: tuple[str, ...]  # in which a row that rolls again gathers the others' text
    copies: tuple[int, ...] | None = None  # of each row, in a deck

    former_columns: Mapping[str, str] = field(default_factory=dict)  # each name, by its old ones


Definition: TypeAlias = Constant | Table | Function


@dataclass(frozen=True)
class Module:
    """A book's definitions. A cell may hold a record and a constant a row, hence their order."""

    id: str
    title: str
    ids: tuple[str, ...]  # every id of the book, in its order, which no generated name may take
    records: tuple[Function, ...]
    tables: tuple[Table, ...]
    constants: tuple[Constant, ...]
    rules: tuple[Function, ...]
    former_ids: Mapping[str, str]  # each definition's id, by each id that it once had
    notices: str = ""  # the book's credit and licence

    @property
    def description(self) -> str:
        return f"The rules of {self.title}.\n\n{self.notices}".strip()

    @property
    def definitions(self) -> tuple[Definition, ...]:
        return (*self.records, *self.tables, *self.constants, *self.rules)
