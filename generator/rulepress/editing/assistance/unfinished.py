"""Resolves the definition at a cursor, even if it has no result or no rows yet."""

from contextlib import suppress

from ...diagnostics import Refusal, Report, SourceFile, Text
from ...frontend.resolve.context import Context
from ...frontend.resolve.registry import Resolution
from ...frontend.resolve.rules import resolve_rule
from ...frontend.resolve.slots import read_inputs
from ...frontend.resolve.tables.columns import read_columns
from ...frontend.source.nodes import Mapping, Scalar
from ...frontend.source.shapes import SECTIONS, DefinitionShape, RuleShape, TableShape
from ...frontend.source.yaml.reader import read_yaml
from ...language.types import RowType
from ...model import Definition, Rule, Table, Term
from .books import OpenBook
from .cursor import Cursor


def definition_at(book: OpenBook, cursor: Cursor) -> Definition | None:
    """Return the definition whose YAML holds the cursor."""
    if len(cursor.keys) < 2 or cursor.keys[0] not in SECTIONS:
        return None
    id = cursor.keys[1]
    known, context = book.definitions.get(id), book.context
    if known is book.outline.definitions.get(id) and not isinstance(known, Term | None):
        return known
    with suppress(Refusal):
        written = context.registry.written.get(id)
        match written.shape if written and written.shape else _without_line(cursor):
            case RuleShape() as shape:
                return _rule(context, Scalar(id, shape.span), shape)
            case TableShape() as shape:
                table = _table(context, id, shape)
                return known if isinstance(known, Table) and known.places == table.places else table
    return known


def _without_line(cursor: Cursor) -> DefinitionShape | None:
    """Return the definition as it reads without the cursor's line, which is likely the slip."""
    line, text = cursor.file.line_at(cursor.offset), cursor.file.text
    rest = SourceFile(cursor.file.name, text[: line.start] + text[line.end :])
    node = read_yaml(Text.of(rest), Report())
    for key in cursor.keys[:2]:
        if not isinstance(node, Mapping) or key not in node:
            return None
        node = node[Scalar(key, line)]
    return SECTIONS[cursor.keys[0]].read(node, Report())


def _rule(context: Context, id: Scalar, shape: RuleShape) -> Rule:
    """Return the rule with its facts, inputs and steps."""
    stand_in = {"result": Scalar("none", shape.span), "gives": {}, "outcomes": {}}
    with suppress(Refusal):
        return resolve_rule(context, id, shape, Resolution())
    return resolve_rule(context, id, shape.model_copy(update=stand_in), Resolution())


def _table(context: Context, id: str, shape: TableShape) -> Table:
    """Return the table with its columns and inputs, and no rows."""
    tables = {str(name): context.words(node) for name, node in shape.derived_from.items()}
    tables = {name: each for name, each in tables.items() if each in context.registry.table_ids}
    sources = {name: RowType(each) for name, each in tables.items()}
    columns = tuple(read_columns(context, id, shape.columns, sources).all.values())
    inputs = read_inputs(context, shape.inputs)
    return Table(id=id, title="", columns=columns, rows=(), inputs=inputs, derived_from=tables)
