"""Resolves a table: where its rows come from, and that they are sound."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import prod

from ....diagnostics import Code, Kind, Refusal, Symbol, did_you_mean, listed
from ....language import types
from ....language.scope import TableSignature, symbols_of
from ....model import Column, RowRef, Table, Value
from ....model.display import title_of
from ....model.signatures import table_signature
from ....runtime.ranges import read_key
from ....util.numbering import Numbering
from ...source import nodes
from ...source.markdown.tidying import may_need_tidying
from ...source.nodes import Node, Scalar
from ...source.shapes import TableShape
from ..context import FAULTY, Context
from ..entries import entry_pages
from ..former_names import refuse_taken, with_inherited_names
from ..locals import Locals
from ..names import check_name
from ..registry import Resolution
from . import coverage
from .amendments import amended
from .axes import bands_of
from .columns import Columns, read_columns, with_sources
from .decks import as_deck, is_deck
from .dice import with_dice, with_rolls_again, with_weights
from .entry_rows import body_column, entry_rows, with_typed_fractions
from .row_keys import weight_in
from .rows import PlacedRow, RowMaker
from .written_rows import WrittenRow, is_json, yaml_rows

MAX_COMBINATIONS = 100_000

_SourceTables = dict[str, types.RowType]  # of a derived table, by their names under `from`
_NEEDS = {
    "where": "from",
    "from": "columns",
    "sheet": "source",
    "within": "source",
    "encoding": "source",
    "decimal": "source",
    "unused": "source",
    "without": "source",
    "inputs": "roll",
    "across": "roll",
    "lookup_only": "roll",
}


def resolve_table(context: Context, id: Scalar, shape: TableShape, state: Resolution) -> Table:
    """Return the table with its rows, and give `state` its signature as soon as that is known."""
    _check_keys(id, shape)
    is_dealt = is_deck(context, shape)
    sources = {str(n): _source_table(context, n, node) for n, node in shape.derived_from.items()}
    columns = read_columns(context, str(id), shape.columns, sources)
    table = with_dice(context, _without_rows(id, shape, columns, sources), shape)
    state.signature = table_signature(table, has_all_rows=False)

    entries = entry_pages(context, id)
    _check_paths(context, shape, has_entries=entries is not None)
    _warn_of_idle_keys(context, shape, has_entries=entries is not None)
    if entries is None:
        written_rows = _written_rows(context, id, shape, columns, sources)
    else:
        body = body_column(context, shape, columns)
        written_rows = entry_rows(context, shape, entries, columns, body)
        typed = with_typed_fractions(shape, table.columns, written_rows)
        table = replace(table, has_entries=True, body=body, columns=typed)

    is_weighted = shape.weights is not None or any(weight_in(row.range) for row in written_rows)
    input_symbols = symbols_of(Kind.INPUT, table.id, map(str, shape.inputs))
    maker = RowMaker(
        context,
        table.id,
        columns,
        shape.overrides,
        inputs=Locals(table.inputs, symbols=input_symbols),
        is_rolled=bool(table.roll) or is_weighted,
        body=table.body,
        has_word_bands=bool(table.across and table.across.by_words),
    )
    written_rows = amended(context, table, shape, maker, written_rows)
    rows = _number_look_alikes(context, maker.make_all(written_rows))
    has_all_rows = len(rows) == len(written_rows)
    former = ((str(name), name) for placed in rows for name in placed.formerly)
    refuse_taken(context, former, (placed.row.key for placed in rows))

    if is_weighted and rows:
        table, rows = with_weights(context, table, shape, rows)
    if isinstance(shape.weights, Scalar):
        context.report.use(columns.symbol(shape.weights), shape.weights.span)
    by_range = table.by_range or any(row.range is not None for row in written_rows)
    table = replace(table, rows=tuple(placed.row for placed in rows), by_range=by_range)
    if is_dealt:
        table = as_deck(table, shape)
    if sources and not by_range:
        table = with_inherited_names(context, table)
    if shape.again and has_all_rows:
        table = with_rolls_again(context, table, shape)

    state.signature = signature = table_signature(table, has_all_rows)
    # A wrong reference to one of its own rows must stop whatever would print that.
    own = context.registry.rows_awaited(table.id)
    context.map(lambda key: context.row_of(signature, table.id, key), own)
    if has_all_rows and shape.is_complete:
        maker.report_unused_overrides()
        with context.report.catching():
            _check_rows(context, id, shape, table, rows)
    return table


def _without_rows(id: Scalar, shape: TableShape, columns: Columns, sources: _SourceTables) -> Table:
    # A derived row remembers the rows it came from, so that an embed can pick by them.
    extra = (name for name in sources if name not in columns.all)
    hidden = [Column(name, title_of(name), sources[name], hidden=True) for name in extra]
    return Table(
        id=str(id),
        title="",
        columns=(*columns.all.values(), *hidden),
        rows=(),
        by_range=_is_by_range(shape),
        derived_from={name: type.table for name, type in sources.items()},
    )


def _number_look_alikes(context: Context, rows: list[PlacedRow]) -> list[PlacedRow]:
    """Return the rows, numbering each whose key only a comment or an odd space set apart."""
    firsts: dict[str, PlacedRow] = {}
    keys = Numbering(firsts)
    for at, placed in enumerate(rows):
        key = placed.row.key
        first = firsts.setdefault(key, placed)
        is_repeat = first is not placed and not placed.row.label
        if is_repeat and may_need_tidying(first.span.text + placed.span.text):
            numbered = keys.unclaimed(key)
            rows[at] = firsts[numbered] = replace(placed, row=replace(placed.row, key=numbered))
            message = f"two rows read as `{key}`, so formulas must call this one `{numbered}`"
            hint = "a comment or an invisible space is no part of a name: make the names differ"
            context.report.warning(Code.REPEATED_ROW, placed.span, message, hint)
    return rows


def _is_by_range(shape: TableShape) -> bool:
    return shape.roll is not None or not shape.columns or isinstance(shape.rows, nodes.Mapping)


def _check_keys(id: Scalar, shape: TableShape) -> None:
    if shape.amend:
        message = "`amend` changes another book's table, but this book extends none"
        hint = "name that book in book.yaml, as in `extends: knave@1.0.0`"
        raise Refusal.of(Code.MISSING_KEY, id.span, message, hint)
    given = {"from" if key == "derived_from" else key for key in shape.model_fields_set}
    origins = [key for key in ("rows", "source", "from") if key in given]
    if len(origins) > 1:
        message = f"`{id}` has {listed(origins)}, but its rows can come from only one"
        raise Refusal.of(Code.CONFLICTING_KEYS, id.span, message, "remove all but one")
    if not origins and not shape.is_complete:
        raise Refusal
    if not origins:
        hint = "add `rows`, a file as `source`, or tables to derive it `from`"
        raise Refusal.of(Code.MISSING_KEY, id.span, f"`{id}` has no rows", hint)
    for key, needed in _NEEDS.items():
        if key in given and needed not in given and shape.is_complete:
            message = f"`{id}` has `{key}`, which only goes with `{needed}`"
            hint = f"add `{needed}`, or remove `{key}`"
            raise Refusal.of(Code.MISSING_KEY, id.span, message, hint)


def _check_paths(context: Context, shape: TableShape, has_entries: bool) -> None:
    """Report a `within` or a `field` that the table's rows have no use for."""
    if is_json(shape) or not shape.is_complete:
        return
    if shape.within is not None:
        message = "`within` only goes with a JSON file as `source`"
        context.report.error(Code.CONFLICTING_KEYS, shape.within.span, message, "remove it")
    for column in () if has_entries else shape.columns.values():
        if column.field is not None:
            message = "`field` only goes with a JSON file or a folder as `source`"
            hint = "remove it; a sheet's header is matched to the column's name or `title`"
            context.report.error(Code.CONFLICTING_KEYS, column.field.span, message, hint)


def _warn_of_idle_keys(context: Context, shape: TableShape, has_entries: bool) -> None:
    if shape.without and not has_entries:
        message = "`without` only leaves out the pages of a folder, so these rows are still read"
        hint = "remove them from the file, or derive a table with `from` and `where`"
        context.report.warning(Code.CONFLICTING_KEYS, shape.without.span, message, hint)
    for name, column in shape.columns.items():
        if column.default is not None and column.formula is not None:
            message, hint = f"`{name}` has a `formula`, so its `default` is never used", "remove it"
            context.report.warning(Code.CONFLICTING_KEYS, column.default.span, message, hint)


def _source_table(context: Context, name: Scalar, node: Node) -> types.RowType:
    check_name(name, context.report)
    id, registry = nodes.scalar(node, "a table's id"), context.registry
    if not isinstance(registry.signature(id, id.span), TableSignature):
        hint = did_you_mean(id, [*registry.table_ids, *registry.used_books.ids()])
        raise Refusal.of(Code.UNKNOWN_NAME, id.span, f"no table is named `{id}`", hint)
    context.report.use(Symbol(Kind.DEFINITION, str(id)), id.span)
    return types.RowType(str(id))


def _written_rows(
    context: Context, id: Scalar, shape: TableShape, columns: Columns, sources: _SourceTables
) -> list[WrittenRow]:
    if shape.rows is not None:
        return yaml_rows(context, shape.rows, columns, _is_by_range(shape), bands_of(shape))
    if shape.source is not None:
        from .json_rows import json_rows  # these are slow to load, and many books have no such file
        from .sheet_rows import sheet_rows

        read = json_rows if is_json(shape) else sheet_rows
        return read(context, shape, context.registry.written[id].page.folder, columns)
    if shape.across:
        message = "a table with `across` lists its results under `rows`, or in a `source`"
        raise Refusal.of(Code.CONFLICTING_KEYS, shape.across.span, message, "write them there")
    for name in shape.columns:
        if name not in columns.formula_spans and not columns.may_omit(columns.all[name]):
            message = f"`{name}` needs a `formula`, since this table's rows are derived"
            hint = "or give it a `default`, or make it `optional`, and set it under `overrides`"
            raise Refusal.of(Code.MISSING_KEY, name.span, message, hint)
    is_rolled = shape.roll is not None
    return [
        WrittenRow(id.span, {}, Scalar(str(number), id.span) if is_rolled else None, sources=rows)
        for number, rows in enumerate(_combinations(context, id, shape, columns, sources), 1)
    ]


def _combinations(
    context: Context, id: Scalar, shape: TableShape, columns: Columns, sources: _SourceTables
) -> Iterator[dict[str, Value]]:
    node, scope = shape.where, with_sources(context.scope(), columns, sources)
    where = FAULTY if node is None else context.formula(node, scope, types.BOOL, "`where`")
    tables = [context.table(type.table) for type in sources.values()]
    if (count := prod(len(table.rows) for table in tables)) > MAX_COMBINATIONS:
        message = f"`{id}` combines {count:,} rows, and the limit is {MAX_COMBINATIONS:,}"
        raise Refusal.of(Code.LIMIT, id.span, message, "derive it from smaller tables")
    for rows in product(*([RowRef(table.id, row.key) for row in table.rows] for table in tables)):
        named: dict[str, Value] = dict(zip(sources, rows, strict=True))
        case = f" for {', '.join(row.key for row in rows)}"
        if node is None or context.certain(where, named, node.span, case):
            yield named


def _check_rows(
    context: Context, id: Scalar, shape: TableShape, table: Table, rows: list[PlacedRow]
) -> None:
    if not rows and table.by_range:
        raise Refusal.of(Code.MISSING_KEY, id.span, f"`{id}` has no rows", "add some under `rows`")
    if table.roll:
        coverage.check_roll_table(context, table, shape, rows)
    elif table.by_range:
        coverage.check_lookup_table(table, rows, context.report)
    firsts: dict[str, PlacedRow] = {}
    for placed in rows:
        first = firsts.setdefault(placed.row.key, placed)
        if first is not placed and not (table.by_range and read_key(placed.row.key)):
            span = first.span
            place = f"in {span.file.name}" if table.has_entries else f"on line {span.line}"
            where = "" if shape.derived_from else f"; the first is {place}"
            message = f"two rows of `{id}` are called `{placed.row.key}`{where}"
            hint = "a row is found by its first column, so make that different in each"
            context.report.error(Code.REPEATED_ROW, placed.span, message, hint)
