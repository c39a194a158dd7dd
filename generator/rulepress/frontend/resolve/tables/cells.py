"""The cells of a row and the fields of a record, which are read and worked out alike."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ....diagnostics import Code, Refusal, Span, did_you_mean
from ....evaluate import from_runtime
from ....language import types
from ....model import Column, Prose, Value
from ....model.patterns import BLANK
from ....runtime.inputs import describe_bounds
from ....runtime.ranges import Range
from ....util.memo import once, recorded
from ...source.markdown.finder import is_only_words
from ...source.nodes import Node, Scalar
from ..context import Context
from ..draft_marks import printed
from ..drafted import DraftedText, TextPiece, texts_in
from ..locals import NO_LOCALS, Locals
from ..prose import cell_prose, draft_cell
from ..registry import Registry
from ..values import items_of


class DraftCell(NamedTuple):
    value: Value
    prose: Prose | None = None  # only for a text that holds marks


def read_cell(
    context: Context, node: Node, column: Column, locals: Locals = NO_LOCALS, rolls: bool = False
) -> DraftCell:
    """Return a written cell. Its text may use `locals`, and hold dice if its table `rolls`."""
    value = context.value(node, column.type, column.format.unit)
    if isinstance(value, int):
        return DraftCell(value)
    if isinstance(node, Scalar) and value and types.required(column.type) == types.TEXT:
        if is_only_words(node.as_typed) and not context.translator:
            if any(word in node for word in _pattern_words(context.registry)):
                context.keep_for_patterns(lambda: texts_in(node))
            return DraftCell(value)
        prose = draft_cell(context, node, locals, rolls)
        if not all(isinstance(part, str) for part in prose.parts):
            return DraftCell(printed(context, prose), prose)
    elif types.innermost(column.type) == types.TEXT:
        context.keep_for_patterns(lambda: texts_in(node))
    return DraftCell(value)


def compute_cell(
    context: Context, column: Column, known: Mapping[str, Value], span: Span, case: str
) -> DraftCell:
    """Return what the column's formula, at `span`, gives. `case` is added to any message."""
    assert column.formula
    value = from_runtime(context.certain(column.formula, known, span, case))
    match types.required(column.type), value:
        case types.IntType(low, high), int(number) if number not in Range(low, high):
            message = f"this must be {describe_bounds(low, high)}, but is {number}{case}"
            raise Refusal.of(Code.BAD_VALUE, span, message, "keep it in range with `clamp`")
        case types.TextType(choices), str(word) if choices and word not in choices:
            message = f"`{word}`{case} is not one of the choices"
            raise Refusal.of(Code.UNKNOWN_CHOICE, span, message, did_you_mean(word, choices))
    if isinstance(value, str):
        row = case.removeprefix(" for ")
        context.keep_for_patterns(lambda: [DraftedText([TextPiece.computed(span, [value])], row)])
    prose = cell_prose(context, column.formula, known, span)
    return DraftCell(value, prose if prose and prose.parts != (value,) else None)


@recorded
@once
def _pattern_words(registry: Registry) -> list[str]:
    """Return words or signs, one of which stands in each phrase that is to be proofread."""
    shapes = (shape for _, shape in registry.book.patterns if shape and shape.always is not None)
    return [_surest_word(each) for shape in shapes for each in items_of(shape.match)]


def _surest_word(wording: Node) -> str:
    """Return the longest word or sign of a pattern's wording that is spelt in only one way."""
    text = BLANK.sub(" ", wording) if isinstance(wording, str) else ""
    return max(re.findall(r"[^\W_]+|[(),.:;+%]", text), key=len, default="")
