"""Resolves a record: its fields, their defaults and their formulas."""

from dataclasses import replace

from ...diagnostics import Code, Refusal
from ...language import types
from ...language.builtins import throws_dice
from ...model import Column, Record
from ...model.signatures import record_signature
from ..source.nodes import Scalar
from ..source.shapes import FieldShape, RecordShape
from .certainty import asks_odds, without_odds
from .context import Context
from .prose import draft
from .registry import Resolution
from .tables.cells import read_cell
from .tables.columns import read_columns


def resolve_record(context: Context, id: Scalar, shape: RecordShape, state: Resolution) -> Record:
    if not shape.fields:
        hint = "list them under `fields`, each with its type: `name: text`"
        raise Refusal.of(Code.MISSING_KEY, id.span, f"`{id}` has no fields", hint)
    columns = read_columns(context, str(id), shape.fields, {})
    fields, defaults, averaged = tuple(columns.all.values()), {}, []
    for field, written in zip(fields, shape.fields.values(), strict=True):
        with context.report.catching():
            _check_field(id, field, written, is_first=field is fields[0])
            if written.default is not None:
                defaults[field.name] = read_cell(context, written.default, field).value
            if _is_averaged(context, field, written):
                averaged.append(field.name)
    weighed = (each.name for each in fields if each.formula and asks_odds(context, each.formula))
    record = Record(
        id=str(id),
        title="",
        fields=fields,
        defaults=defaults,
        weighed=tuple(weighed),
        averaged=tuple(averaged),
    )
    state.signature = record_signature(record)
    return record


def with_footnotes(context: Context, record: Record, shape: RecordShape) -> Record:
    pairs = zip(record.fields, shape.fields.values(), strict=True)
    fields = (replace(field, footnote=draft(context, each.footnote)) for field, each in pairs)
    return replace(record, fields=tuple(fields))


def _check_field(id: str, field: Column, written: FieldShape, is_first: bool) -> None:
    if is_first and field.hidden:
        message = f"`{id}` prints as its first field, so `{field.name}` cannot be hidden"
        hint = "move a field that readers may see to the top"
        raise Refusal.of(Code.CONFLICTING_KEYS, written.span, message, hint)
    if written.formula is None or not field.formula:
        return
    if written.default is not None:
        message = f"`{field.name}` has a `formula`, so its `default` would never be used"
        raise Refusal.of(Code.CONFLICTING_KEYS, written.default.span, message, "remove one of them")
    if throws_dice(without_odds(field.formula)):
        message = f"`{field.name}` rolls dice, but a field's formula must be certain"
        hint = "ask for its `mean(…)` or a `chance(…)`, or roll it in a rule that takes the record"
        raise Refusal.of(Code.CANNOT_ROLL_HERE, written.formula.span, message, hint)


def _is_averaged(context: Context, field: Column, written: FieldShape) -> bool:
    if written.average is None or not context.flag(written.average):
        return False
    if types.required(field.type) not in (types.DICE, types.UNKNOWN):
        message = f"only dice have an average, and `{field.name}` is {types.describe(field.type)}"
        raise Refusal.of(Code.WRONG_TYPE, written.average.span, message, "remove `average`")
    return True
