"""Reads the values of records, which are written as rows are: by position or by name."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...diagnostics import Code, Kind, Refusal, Span, Symbol, closest, did_you_mean, listed, plural
from ...language import tree, types
from ...language.types import RecordType, Type
from ...model import Column, Record, RecordValue, Value, fields_of, is_same
from ...model.display import as_yaml, show
from ..source import nodes
from ..source.nodes import Cell, Faulty, Mapping, Node, Scalar, Sequence
from ..source.yaml.reader import read_yaml
from .context import Context
from .numbers import place_of
from .tables.cells import DraftCell, compute_cell, read_cell
from .values import is_none


def read_records(context: Context, node: Node, type: Type) -> Value:
    """Return a record, or a list or an optional of them. Report every fault before refusing."""
    if isinstance(node, Faulty):
        raise Refusal
    if isinstance(type, types.OptionalType):
        return None if is_none(node, type.item) else read_records(context, node, type.item)
    if isinstance(node, Cell) and node.startswith(("[", "{")):
        with context.report.all_or_nothing():
            node = read_yaml(node, context.report)
    record = types.record_in(type)
    assert record
    reader = _RecordReader(context, record)
    if not isinstance(type, types.ListType):
        return reader.read(node)
    items = _items(node)
    if type.item == record:
        reader.refuse_lone_record(node, items)
    with context.report.all_or_nothing():
        return tuple(context.map(lambda item: read_records(context, item, type.item), items))


def _items(node: Node) -> list[Node]:
    """Return a list's records. In a sheet's cell, a semicolon or a new line parts them."""
    if isinstance(node, Cell):
        return [] if is_none(node, types.UNKNOWN) else list(_split(node, ";\n"))
    return node if isinstance(node, Sequence) else [] if nodes.is_blank(node) else [node]


def _split(cell: Cell, separators: str, keeps_empty: bool = False) -> Iterator[Cell]:
    for found in re.finditer(f"(?:^|(?<=[{separators}]))[^{separators}]*", cell):
        text = cell.part(*found.span())
        if text or keeps_empty:
            part = Cell(text, text.span)
            part.place, part.decimal = cell.place, cell.decimal
            yield part


def _refuse_comma_in_number(cell: Cell) -> None:
    """Refuse `Sword, 1,125`, whose second comma is typed unlike those that part its fields."""
    if ", " in cell and (number := re.search(r"[0-9]+,[0-9]+", cell)):
        message = f"{place_of(cell)}`{number[0]}` may be one number or two fields"
        hint = "put a space after the comma, or type the number as `1125` or `1.5`"
        raise Refusal.of(Code.SPLIT_BY_COMMA, cell.locate(*number.span()), message, hint)


class _RecordReader:
    def __init__(self, context: Context, type: RecordType) -> None:
        self._context, self._type, self._id = context, type, type.id
        definition = context.registry.runnable(type.id)
        self._shapes = {str(n): each for n, each in context.registry.field_shapes(type.id).items()}
        self._default_values = definition.defaults if isinstance(definition, Record) else {}
        self._computed = definition.computed if isinstance(definition, Record) else ()
        self._fields = {each.name: _typed(each) for each in fields_of(definition)}
        # The names of the fields that a value gives, which are those without a formula.
        self._written = [name for name, each in self._fields.items() if not each.formula]
        self._defaults = {n: s.default for n, s in self._shapes.items() if s.default is not None}
        self._needed = [
            name
            for name in self._written
            if name not in self._default_values
            and not isinstance(self._fields[name].type, types.OptionalType)
        ]

    def refuse_lone_record(self, node: Node, items: list[Node]) -> None:
        """Refuse one record by position that stands where a list of them is wanted."""
        could_be_names = self._needed in ([], self._written[:1])
        is_flat = isinstance(node, Sequence) and items[1:] and isinstance(items[0], Scalar)
        if is_flat and not could_be_names and not any(isinstance(i, Faulty) for i in items):
            message = f"this is one `{self._id}`, but a list of them is wanted"
            typed = " ".join(node.span.text.split())
            listing = f"`[{typed}]`" if typed.startswith("[") else f"`[{self._by_position}]`"
            hint = f"the outer brackets are the list, so each needs its own: {listing}"
            raise Refusal.of(Code.WRONG_SHAPE, node.span, message, hint)

    def read(self, node: Node) -> RecordValue:
        report, cells = self._context.report, dict[str, DraftCell]()
        with report.all_or_nothing():
            given = self._by_name(node) if isinstance(node, Mapping) else self._in_order(node)
            self._refuse_missing(node, given)
            for name in self._written:
                with report.catching():
                    cells[name] = self._cell(self._fields[name], given.get(name))
        for field in self._computed:
            cells[field.name] = self._compute(field, cells, node.span)
            if field.name in given:
                self._confirm(field, given[field.name], cells[field.name].value)
        prose = {name: cell.prose for name, cell in cells.items() if cell.prose}
        return RecordValue(self._type, {name: cells[name].value for name in self._fields}, prose)

    @property
    def _by_position(self) -> str:
        return f"[{', '.join(self._written)}]"

    def _by_name(self, node: Mapping) -> dict[str, Node]:
        """Return the nodes by field. A misspelt field is reported, then read as the one meant."""
        given, is_lost = dict[str, Node](), False
        for name, value in node.items():
            meant = [str(name)]
            if isinstance(name, Faulty):
                raise Refusal
            if name not in self._fields:
                meant = closest(name, free := [each for each in self._written if each not in node])
                hint = did_you_mean(name, free) if meant else f"it has {listed(self._written)}"
                message = f"`{self._id}` has no field `{name}`"
                self._context.report.error(Code.UNKNOWN_KEY, name.span, message, hint)
            elif name.span != node.span:  # the keys that are made for JSON stand nowhere
                self._context.report.use(Symbol(Kind.COLUMN, str(name), self._id), name.span)
            given |= dict.fromkeys(meant[:1], value)
            is_lost |= not meant
        if is_lost:
            raise Refusal
        return given

    def _in_order(self, node: Node) -> dict[str, Node]:
        values: list[Node] = node if isinstance(node, Sequence) else [node]
        if isinstance(node, Cell) and self._written[1:]:
            _refuse_comma_in_number(node)
            values = list(_split(node, ",", keeps_empty=True))
        if isinstance(node, Scalar) and is_none(node, types.TEXT):
            message = f"{place_of(node)}this is empty, but must be {types.describe(self._type)}"
            hint = f"write `{self._by_position}`, or put `optional` before its type"
            raise Refusal.of(Code.BAD_VALUE, node.span, message, hint)
        if self._is_several(values):
            message = f"this is a list, but one `{self._id}` is wanted"
            hint = f"write `{self._by_position}`, or make the type `list of {self._id}`"
            raise Refusal.of(Code.WRONG_SHAPE, node.span, message, hint)
        if len(values) > len(self._written):
            if any(isinstance(value, Faulty) for value in values):
                raise Refusal
            found, wanted = plural(len(values), "value"), listed(self._written)
            message = f"{place_of(node)}this has {found}, but `{self._id}` takes {wanted}"
            in_brackets = ", and the whole in square brackets" if isinstance(node, Cell) else ""
            hints = [f"if a value holds a comma, put it in quotes{in_brackets}"]
            hints += [f"`{each.name}` is worked out by its formula" for each in self._computed[:1]]
            raise Refusal.of(Code.ROW_LENGTH, node.span, message, *hints)
        return dict(zip(self._written, values, strict=False))

    def _is_several(self, values: list[Node]) -> bool:
        """Return whether each value looks like a record, though the first field holds none."""
        first = types.required(self._fields[self._written[0]].type) if self._written else None
        is_plain = not isinstance(first, types.ListType | RecordType)
        are_records = (not isinstance(v, Scalar) and v.span.text[:2] != "[[" for v in values)
        return is_plain and bool(values) and all(are_records)

    def _refuse_missing(self, node: Node, given: dict[str, Node]) -> None:
        if missing := [name for name in self._needed if name not in given]:
            if any(isinstance(value, Faulty) for value in given.values()):
                raise Refusal
            message = f"{place_of(node)}this `{self._id}` lacks {listed(missing)}"
            by_name = f"add `{missing[0]}: …`"
            how = by_name if isinstance(node, Mapping) else f"write `{self._by_position}`"
            hint = f"{how}; a field may be left out if it is `optional` or has a `default`"
            raise Refusal.of(Code.ROW_LENGTH, node.span, message, hint)

    def _cell(self, field: Column, node: Node | None) -> DraftCell:
        if node is None or node == "":
            if field.name in self._default_values and not self._shapes:  # of a used book
                return DraftCell(self._default_values[field.name])
            node = self._defaults.get(field.name, node)
        is_null = isinstance(node, Scalar) and node in ("null", "~") and not node.style
        if node is None or (is_null and isinstance(field.type, types.OptionalType)):
            return DraftCell(None)
        return read_cell(self._context, node, field)

    def _compute(self, field: Column, cells: dict[str, DraftCell], at: Span) -> DraftCell:
        """Return what a formula gives. It is remembered, since many attacks have the same dice."""
        shape, remembered = self._shapes.get(field.name), self._context.registry.computed_fields
        place = shape.formula.span if shape and shape.formula is not None else at
        assert field.formula
        known = {name: cells[name].value for name in sorted(tree.free_locals(field.formula))}
        key = (self._id, field.name, *known.values())
        # A text is worked out each time, since each place that shows it is proofread.
        if key not in remembered or isinstance(remembered[key][0], str):
            first = next((cell.value for cell in cells.values()), None)
            case = f" for {show(first)} ({at})"
            remembered[key] = compute_cell(self._context, field, known, place, case)
        return DraftCell(*remembered[key])

    def _confirm(self, field: Column, node: Node, computed: Value) -> None:
        """Refuse a value that is written for a field with a formula, unless the two agree."""
        if not is_same(read_cell(self._context, node, field).value, computed):
            message = f"`{field.name}` has a formula, which gives {as_yaml(computed)}"
            hint = "leave it out, or correct whichever is wrong"
            raise Refusal.of(Code.BAD_VALUE, node.span, message, hint)


def _typed(field: Column) -> Column:
    """Return the field. One that a rule only ever leaves empty has no type, and takes text."""
    if types.innermost(field.type) != types.UNKNOWN:
        return field
    return replace(field, type=types.with_innermost(field.type, types.TEXT))
