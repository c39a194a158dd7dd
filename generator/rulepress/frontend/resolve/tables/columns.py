"""A table's columns, and the formulas that fill some of them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ....diagnostics import Code, Kind, Refusal, Report, Span, Symbol
from ....language import syntax, tree, types
from ....language.checker import check
from ....language.choices import possible_words
from ....language.scope import Scope
from ....language.types import Type
from ....model import Column
from ....model.display import title_of
from ...source.nodes import Node, Scalar
from ...source.shapes import ColumnShape
from ..context import FAULTY, Context, parse_node
from ..formats import format_of
from ..former_names import former_part_names
from ..names import check_name
from ..slots import read_format, read_type

_DEFAULT_COLUMN = Column("result", "Result", types.TEXT)


@dataclass
class Columns:
    """A table's columns or a record's fields, with what is needed to fill in their cells."""

    owner: str  # the id of the table or the record
    all: dict[str, Column] = field(default_factory=dict)
    defaults: dict[str, Node] = field(default_factory=dict)
    formula_spans: dict[str, Span] = field(default_factory=dict)  # in the order to work them out

    @property
    def first(self) -> Column:
        return next(iter(self.all.values()))

    @property
    def written(self) -> list[Column]:
        """Return the columns whose cells a row gives."""
        return [column for name, column in self.all.items() if name not in self.formula_spans]

    def symbol(self, name: str) -> Symbol:
        return _symbol(str(name), self.owner)

    def may_omit(self, column: Column) -> bool:
        may_be_optional = column.type == types.UNKNOWN  # its type has a fault of its own
        is_optional = isinstance(column.type, types.OptionalType)
        return is_optional or may_be_optional or column.name in self.defaults


@lru_cache(maxsize=1024)  # so that the uses in all rows share one
def _symbol(name: str, owner: str) -> Symbol:
    return Symbol(Kind.COLUMN, name, owner)


def takes_words(column: Column) -> bool:
    return isinstance(types.innermost(column.type), types.TextType)


def read_columns(
    context: Context, owner: str, shapes: Mapping[Scalar, ColumnShape], sources: Mapping[str, Type]
) -> Columns:
    """Return a table's columns. `sources` are the rows that a derived table's formulas see."""
    if not shapes:
        return Columns(owner, {_DEFAULT_COLUMN.name: _DEFAULT_COLUMN})
    columns, former = Columns(owner), former_part_names(context, shapes, sources)
    for name, shape in shapes.items():
        check_name(name, context.report)
        type = types.UNKNOWN if shape.type is None else read_type(context, shape.type)
        if shape.type is None and shape.formula is None and shape.is_complete:
            message = f"the {_noun(shape)} `{name}` needs a `type`"
            context.report.error(Code.MISSING_KEY, name.span, message, "add `type: text`, say")
        title, hidden = context.words(shape.title, title_of(name)), context.flag(shape.hidden)
        format = read_format(context, shape, type)
        columns.all[str(name)] = Column(
            str(name), title, type, format, hidden=hidden, formerly=former[name]
        )
        if shape.default is not None:
            columns.defaults[str(name)] = shape.default
    formulas = _Formulas(context, {str(n): shape for n, shape in shapes.items()}, sources, columns)
    for column in shapes:
        formulas.check(str(column), [])
    return columns


@dataclass
class _Formulas:
    context: Context
    shapes: dict[str, ColumnShape]
    sources: Mapping[str, Type]
    columns: Columns

    def check(self, name: str, waiting: list[str]) -> None:
        """Check a column's formula, after those of the columns that it reads."""
        shape, column = self.shapes[name], self.columns.all[name]
        if shape.formula is None or name in self.columns.formula_spans:
            return
        formula: tree.Expr = FAULTY
        path = [*waiting, name]
        with self.context.report.catching():
            for other in self._columns_read(name, shape.formula):
                if other in path:
                    raise _cycle([*path[path.index(other) :], other], shape)
                self.check(other, path)
            formula = self._typed(column, shape, shape.formula)
        implied = format_of(formula, self.context.registry, self.columns.all.values())
        type = formula.type if shape.type is None else column.type
        format = read_format(self.context, shape, type, implied)
        type = types.with_denominations(type, format.denominations)
        self.columns.all[name] = replace(column, type=type, format=format, formula=formula)
        self.columns.formula_spans[name] = shape.formula.span

    def _columns_read(self, name: str, formula: Node) -> Iterator[str]:
        """Yield the columns that it reads. The caller checks each before it asks for the next."""
        parsed = parse_node(formula)
        mentioned = syntax.values_read(parsed) - {*self.sources}
        # In its own formula, a column's name means the book's definition of that name.
        if name in self.context.registry.written:
            mentioned.discard(name)
        yield from (other for other in self.shapes if other in mentioned)
        for word in syntax.words_picking_cells(parsed):
            with suppress(Refusal):  # its faults are reported with the whole formula's
                named = possible_words(check(word, self._scope(name), Report()))
                yield from (other for other in self.shapes if other in named)

    def _scope(self, own: str) -> Scope:
        cells = {name: each.type for name, each in self.columns.all.items() if name != own}
        scope = self.context.scope().declaring(Kind.COLUMN, self.columns.owner, cells)
        return replace(with_sources(scope, self.columns, self.sources), row_is_implied=True)

    def _typed(self, column: Column, shape: ColumnShape, node: Node) -> tree.Expr:
        scope = self._scope(column.name)
        wanted = None if shape.type is None else column.type
        context = self.context.with_slots(c for c in self.columns.all.values() if c is not column)
        return context.formula(node, scope, wanted, f"`{column.name}`", keep_dice=True)


def with_sources(scope: Scope, columns: Columns, sources: Mapping[str, Type]) -> Scope:
    """Return the scope with the names under `from`. Each is a hidden column, unless one has it."""
    kept = {name: type for name, type in sources.items() if name not in columns.all}
    return scope.with_locals(sources).declaring(Kind.COLUMN, columns.owner, kept)


def _noun(shape: ColumnShape) -> str:
    return shape.noun.removeprefix("a ")


def _cycle(path: list[str], shape: ColumnShape) -> Refusal:
    assert shape.formula is not None
    steps = " → ".join(f"`{name}`" for name in path)
    message = f"the {_noun(shape)} `{path[0]}` depends on itself: {steps}"
    hint = "remove the `formula` of one of them, and write its values"
    return Refusal.of(Code.CYCLE, shape.formula.span, message, hint)
