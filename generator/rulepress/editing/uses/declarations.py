"""Finds the keys under which a book's YAML declares its definitions and their parts."""

from collections.abc import Iterable, Iterator

from ...diagnostics import Form, Kind, Symbol, Use
from ...frontend.resolve.pages.outline import Outline
from ...frontend.source.nodes import Scalar
from ...frontend.source.shapes import PatternShape, RecordShape, RuleShape, TableShape
from ...frontend.source.validation import Shape
from ...model import Definition, Record, Rule, Table


def declarations_in(outline: Outline) -> Iterator[Use]:
    """Yield all but those of rows, which are recorded as their cells are read."""
    book = outline.book
    shapes: list[tuple[Scalar, Shape | None]] = [(each.id, each.shape) for each in book.definitions]
    shapes += [*book.patterns, *((id, None) for id, _ in book.units)]
    for id, shape in shapes:
        yield Use(Symbol(Kind.DEFINITION, str(id)), id.span, Form.DECLARATION)
        for kind, names in _parts_of(shape):
            for name in names:
                yield Use(Symbol(kind, str(name), str(id)), name.span, Form.DECLARATION)


def part_names(definition: Definition | None, kind: Kind) -> list[str]:
    """Return the names of a checked definition's parts of one kind, such as a release has them."""
    match definition, kind:
        case Table(rows=rows, by_range=False), Kind.ROW:
            return [row.key for row in rows]
        case (Table(columns=slots) | Record(fields=slots), Kind.COLUMN):
            return [each.name for each in slots]
        case (Table(inputs=inputs) | Rule(inputs=inputs), Kind.INPUT):
            return [each.name for each in inputs]
        case Rule(gives=fields), Kind.COLUMN:
            return [each.name for each in fields]
        case Rule(outcomes=outcomes), Kind.OUTCOME:
            return [each.name for each in outcomes]
    return []


def _parts_of(shape: Shape | None) -> Iterator[tuple[Kind, Iterable[Scalar]]]:
    if isinstance(shape, TableShape | RuleShape | PatternShape):
        yield Kind.INPUT, shape.inputs
    match shape:
        case TableShape():
            yield Kind.COLUMN, shape.columns
            yield Kind.COLUMN, (name for name in shape.derived_from if name not in shape.columns)
        case RecordShape():
            yield Kind.COLUMN, shape.fields
        case RuleShape():
            yield Kind.COLUMN, shape.gives
            yield Kind.STEP, shape.let
            yield Kind.OUTCOME, shape.outcomes
