"""Translates cells and printed values as they are shown. Formulas go on reading the originals."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ...diagnostics import Span
from ...model import Column, InlineValue, Mark, Prose, RecordValue, Value, fields_of, with_records
from ...model.lexicon import has_words
from ..source.markdown.paragraphs import one_line
from .context import Context
from .translator import Message, Translated, Translator

T = TypeVar("T")


@dataclass(frozen=True)
class CellDraft(Prose):
    """The draft of a cell that holds marks, which a translation drafts `again`."""

    again: Callable[[Context], Prose] = field(kw_only=True, compare=False, repr=False)


def cell_draft(prose: Prose, again: Callable[[Context], Prose]) -> Prose:
    has_marks = not all(isinstance(part, str) for part in prose.parts)
    return CellDraft(prose.parts, again=again) if has_marks else prose


def translated_cell(context: Context, prose: Prose, span: Span, note: str) -> Prose:
    """Return a cell's prose in the context's language. `span` is the place of its row."""
    assert context.translator
    match prose:
        case CellDraft(again=again):
            return again(context)
        case Prose((str(text),)):
            return Prose((context.translator.computed(text, span, note),))
    return prose


def prose_of(column: Column, cell: Value, prose: Prose | None) -> Prose | None:
    """Return a cell as prose, if it is a text that readers see and that has words."""
    if column.hidden:
        return None
    is_text = isinstance(cell, str) and has_words(cell) and not column.format.unit
    return prose or (Prose((str(cell),)) if is_text else None)


def with_translated_records(context: Context, root: T, span: Span) -> T:
    """Return any part of a book with a translation as the prose of each of its records' texts."""

    def translated(record: RecordValue) -> RecordValue:
        if record.type.is_result:
            return record
        prose, definition = dict(record.prose), context.registry.runnable(record.type.id)
        for each in fields_of(definition):
            if original := prose_of(each, record.fields[each.name], prose.get(each.name)):
                note = f"{each.title} in the record `{record.type.id}`"
                prose[each.name] = translated_cell(context, original, span, note)
        return replace(record, prose=prose)

    return with_records(root, translated)


def translated_value(context: Context, mark: InlineValue, span: Span) -> tuple[str | Mark, ...]:
    """Return the prose for a printed value, with each text in it translated."""
    translator, traces = context.translator, list[str]()
    assert translator
    mark = replace(mark, value=_translated(translator, mark.value, span, traces))
    if mark.cell and not translator.is_tracing:  # a tap finds its record among the shown ones
        owner = with_translated_records(context, mark.cell.owner, span)
        mark = replace(mark, cell=replace(mark.cell, owner=owner))
    return (*filter(None, traces), mark)


def _translated(translator: Translator, value: Value, span: Span, traces: list[str]) -> Value:
    if isinstance(value, tuple):
        return tuple(_translated(translator, each, span, traces) for each in value)
    if not isinstance(value, str) or not has_words(value):
        return value
    for sentence in () if translator.find(value) else translator.sentences:
        if (values := sentence.values_in(value)) is not None:
            shown = [str(_translated(translator, each, span, traces)) for each in values]
            return Translated(sentence.filled(shown))
    traces.append(translator.trace(Message(one_line(value), "Text that a formula prints", span)))
    return Translated(translator.find(value) or value)
