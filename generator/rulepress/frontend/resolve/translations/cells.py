"""Gives each text cell and field its translation as its prose. Its value stays the original."""

from dataclasses import replace
from functools import partial

from ....diagnostics import Span
from ....model import Definition, Prose, RecordValue, Row, Table
from ....model.display import show
from ....model.lexicon import Sentence
from ..context import Context
from ..draft_marks import DraftRoll, printed_part, rolled_formula
from ..translated_cells import prose_of, translated_cell, with_translated_records
from .quoted import words_around


def with_translated_cells(context: Context, definition: Definition) -> Definition:
    """Return the definition with prose for each text in it, but for those that are hidden."""
    written, settings = context.registry.written.get(definition.id), context.book.shape
    assert settings
    place = written.id.span if written else settings.span  # which names the used books
    if not isinstance(definition, Table):
        return with_translated_records(context, definition, place)
    rows = tuple(map(partial(_row, context, definition, place), definition.rows))
    return replace(with_translated_records(context, replace(definition, rows=()), place), rows=rows)


def _row(context: Context, table: Table, place: Span, row: Row) -> Row:
    prose, span, name = dict(row.prose), row.span or place, show(table.name_of(row))
    cells = list(row.cells)
    for at, column in enumerate(table.columns):
        if column.hidden:
            continue
        if isinstance(cells[at], tuple | RecordValue):
            cells[at] = with_translated_records(context, cells[at], span)
        if original := prose_of(column, cells[at], row.prose.get(column.name)):
            about = "" if name == cells[at] else f" of “{name[:40]}”"
            note = f"{column.title}{about} in the table “{table.title}”"
            prose[column.name] = translated_cell(context, original, span, note)
            if column.name in row.rolled:
                _note_rolled(context, original, prose[column.name])
    return replace(row, cells=tuple(cells), prose=prose)


def _note_rolled(context: Context, original: Prose, translated: Prose) -> None:
    """Tell the translator how the cell reads once it is rolled. The dice keep their order."""
    assert context.translator

    def pieces(prose: Prose) -> list[str | DraftRoll]:
        return [p if isinstance(p, DraftRoll) else printed_part(context, p) for p in prose.parts]

    rolls = dict(enumerate(p.rolled for p in original.parts if isinstance(p, DraftRoll)))
    parts: list[str | int] = []
    for piece in pieces(translated):
        if isinstance(piece, str):
            parts.append(piece)
        elif (number := next((n for n in rolls if rolls[n] == piece.rolled), None)) is not None:
            del rolls[number]
            parts.append(number)
    sentence = Sentence(words_around(pieces(original)), tuple(p for p in parts if p != ""))
    context.translator.rolled[rolled_formula(context, original)] = sentence
