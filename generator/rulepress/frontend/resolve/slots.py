"""Reads types, and the things that have one: inputs, facts and constants."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ...diagnostics import (
    Code,
    Hint,
    Kind,
    Refusal,
    Respelling,
    Span,
    Symbol,
    Text,
    closest,
    did_you_mean,
    suggesting,
)
from ...evaluate import from_runtime
from ...language import types
from ...language.denominations import Denominations
from ...language.scope import ConstantSignature
from ...language.types import Type
from ...model import Constant, Fact, Input, Record, Rule, Table, Value, ValueFormat
from ...model.display import title_of
from ..source import nodes
from ..source.nodes import Node, Scalar
from ..source.shapes import ConstantShape, FactShape, InputShape, TypedShape
from .context import Context
from .drafted import texts_in
from .formats import format_of, unsigned
from .former_names import former_part_names
from .names import check_name
from .registry import Resolution
from .unit_words import with_unit
from .values import inferred_type

_OTHER_WORDS = {
    "integer": "int",
    "string": "text",
    "str": "text",
    "float": "number",
    "decimal": "number",
    "list": "list of text",
}
_BOUNDS = re.compile(r"([-+−]?[0-9]{1,15})? *\.\. *([-+−]?[0-9]{1,15})?")


def read_type(context: Context, node: Node) -> Type:
    """Return the type, or the unknown type once its fault is reported."""
    with context.report.catching():
        if isinstance(node, nodes.Sequence):
            return _choices([nodes.words(item) for item in node], node)
        return _parse_type(context, nodes.scalar(node, "a type"), 0)
    return types.UNKNOWN


def read_format(
    context: Context, shape: TypedShape, type: Type, inferred: ValueFormat | None = None
) -> ValueFormat:
    """Return the `inferred` format, with what the shape states in its place."""
    format = inferred or ValueFormat()
    if shape.type is not None:  # whoever states the type states the sign too
        format = unsigned(format)
    if shape.type is not None and (denominations := types.denominations_in(type)):
        format = ValueFormat.of_amounts(denominations)
        if shape.unit is not None:
            message = f"`{denominations.id}` has units of its own, so it takes no `unit`"
            context.report.error(Code.CONFLICTING_KEYS, shape.unit.span, message, "remove this")
    elif shape.unit is not None:
        format = with_unit(context, format, shape.unit, shape.plural)
    elif shape.plural:
        message, hint = "`plural` has no effect without a `unit`", "add the singular as `unit`"
        context.report.warning(Code.MISSING_KEY, shape.plural.span, message, hint)
    is_signed, has_fractions = context.flag(shape.signed), context.flag(shape.fractions)
    if is_signed and has_fractions and shape.fractions:
        message = "a `signed` number is printed with decimals, so `fractions` has no effect"
        context.report.warning(Code.CONFLICTING_KEYS, shape.fractions.span, message, "remove one")
    if shape.signed is None and shape.fractions is None:
        return format
    return replace(
        format, style="signed" if is_signed else "fraction" if has_fractions else "plain"
    )


def read_inputs(
    context: Context, shapes: Mapping[Scalar, InputShape], *also_taken: str
) -> tuple[Input, ...]:
    former = former_part_names(context, shapes, also_taken)
    inputs = (_read_input(context, name, shape) for name, shape in shapes.items())
    return tuple(replace(each, formerly=former[each.name]) for each in inputs)


def read_facts(context: Context, shapes: Mapping[Scalar, FactShape]) -> tuple[Fact, ...]:
    facts = []
    for name, shape in shapes.items():
        check_name(name, context.report)
        type, value = _typed_value(context, shape, shape.value)
        title = context.words(shape.title, title_of(name))
        facts.append(Fact(str(name), title, type, read_format(context, shape, type), value))
    return tuple(facts)


def resolve_constant(
    context: Context, id: Scalar, shape: ConstantShape, state: Resolution
) -> Constant:
    formula = None
    if shape.value is not None and shape.formula is None:
        type, value = _typed_value(context, shape, shape.value)
        format = read_format(context, shape, type)
    elif shape.formula is not None and shape.value is None:
        wanted = None if shape.type is None else read_type(context, shape.type)
        formula = context.formula(shape.formula, context.scope(), wanted, keep_dice=True)
        value = from_runtime(context.certain(formula, {}, shape.formula.span))
        type = wanted or formula.type
        format = read_format(context, shape, type, format_of(formula, context.registry))
        type = types.with_denominations(type, format.denominations)
    elif shape.is_complete:
        code = Code.MISSING_KEY if shape.value is None else Code.CONFLICTING_KEYS
        message = f"`{id}` needs either a `value` or a `formula`"
        raise Refusal.of(code, id.span, message, f"write `{id}: 10`")
    else:
        raise Refusal
    state.signature = ConstantSignature(type)
    return Constant(id=str(id), title="", type=type, value=value, format=format, formula=formula)


def refuse_result(type: Type, span: Span) -> None:
    if (record := types.record_in(type)) and record.is_result:
        message = f"this is {types.describe(type)}, which has several values"
        raise Refusal.of(Code.WRONG_TYPE, span, message, "pick one, such as `.outcome`")


def _typed_value(context: Context, shape: TypedShape, node: Node) -> tuple[Type, Value]:
    type = inferred_type(node) if shape.type is None else read_type(context, shape.type)
    with context.report.catching():
        if shape.type is None and nodes.is_blank(node) and not nodes.words(node):
            hint = 'give it one, or type `""` for an empty text'
            raise Refusal.of(Code.BAD_VALUE, node.span, "a value is missing here", hint)
        value = context.value(node, type, context.words(shape.unit))
        if types.innermost(type) == types.TEXT:
            context.keep_for_patterns(lambda: texts_in(node))
        return type, value
    return types.UNKNOWN, None


def _read_input(context: Context, name: Scalar, shape: InputShape) -> Input:
    check_name(name, context.report)
    type, default = read_type(context, shape.type), None
    if shape.default is not None:
        with context.report.catching():
            default = context.value(shape.default, type, context.words(shape.unit))
    required = shape.default is None and not isinstance(type, types.OptionalType)
    title = context.words(shape.title, title_of(name))
    return Input(str(name), title, type, read_format(context, shape, type), required, default)


def _parse_type(context: Context, text: Text, depth: int) -> Type:
    if depth < 5 and (match := re.match(r"(optional|list\s+of)\s+", text)):
        item = _parse_type(context, text.part(match.end(), len(text)), depth + 1)
        return types.optional(item) if match[1] == "optional" else types.ListType(item)
    if text.startswith("[") and text.endswith("]"):
        return _choices([word.strip(" \"'") for word in text[1:-1].split(",")], text)
    if text != ".." and (match := _BOUNDS.fullmatch(text)):
        low, high = (None if end is None else int(end.replace("−", "-")) for end in match.groups())
        if low is not None and high is not None and low > high:
            message = f"the range `{text}` runs backwards"
            hint: str = Hint(f"write `{high}..{low}`", Respelling(str(text), f"{high}..{low}"))
            raise Refusal.of(Code.UNKNOWN_TYPE, text.span, message, hint)
        return types.IntType(low, high)
    if "." in text and context.registry.used_books and (type := _borrowed_type(context, text)):
        return type
    tables = context.registry.table_ids
    if text not in types.BY_WORD and (
        text in context.registry.written or text in context.registry.units
    ):
        context.report.use(Symbol(Kind.DEFINITION, str(text)), text.locate(0, len(text)))
    if text in types.BY_WORD or text in tables:
        return types.BY_WORD.get(text) or types.RowType(str(text))
    if text in (units := context.registry.units):
        if not units[text]:
            raise Refusal  # its own fault is reported
        return types.IntType(denominations=units[text])
    records = context.registry.record_types
    if text in records:
        return _record_type(context, records[text], text.span)
    if context.book.may_have_lost(text):
        raise Refusal
    if (written := context.registry.written.get(text)) and written.section == "rules":
        hint = "only a rule with `gives` or `outcomes` makes one; name the type of its `result`"
        raise Refusal.of(Code.UNKNOWN_TYPE, text.span, f"the rule `{text}` is not a type", hint)
    message = f"`{text}` is not a type" if text else "a type is missing here"
    ids = [*tables, *records, *units, *context.registry.used_books.ids()]
    raise Refusal.of(Code.UNKNOWN_TYPE, text.span, message, _type_hint(text, ids))


def _borrowed_type(context: Context, id: Text) -> Type | None:
    """Return the type that a table, a record, a rule or the units of a used book make."""
    context.report.use(Symbol(Kind.DEFINITION, str(id)), id.locate(0, len(id)))
    if isinstance(signature := context.registry.signature(id, id.span), Denominations):
        return types.IntType(denominations=signature)
    match definition := context.registry.used_books.definition(id):
        case Table():
            return types.RowType(definition.id)
        case Record() | Rule(result=None):
            return definition.type
    return None


def _record_type(context: Context, type: types.RecordType, span: Span) -> Type:
    """Return the type, unless it is faulty or would contain itself."""
    if type.is_result and type.id == next(reversed(context.registry.in_progress), None):
        message = f"`{type.id}` cannot take its own result"
        hint = "put the fields under `records`, and let the rule take and give that record"
        raise Refusal.of(Code.CYCLE, span, message, hint)
    context.registry.signature(type.id, span)
    return type


def _type_hint(text: str, ids: list[str]) -> str:
    first, _, rest = text.partition(" ")
    if match := re.fullmatch(r"(-?[0-9]+) *(?:[-–]|to|\.\.\.) *(-?[0-9]+)", text):
        return suggesting(text, f"{match[1]}..{match[2]}", is_certain=True)
    if rest and closest(first, ["optional"]):
        return suggesting(text, f"optional {rest}")
    if text == "money" and not closest(text, ids):
        return "first give the coins their worth: `units: {money: {cp: 1, sp: 10, gp: 100}}`"
    known = [*types.BY_WORD, *ids, "list of text"]
    all_types = "a type is int, number, text, bool, dice, `2..10`, `[a, b]`, a table or a record"
    if meant := _OTHER_WORDS.get(text.lower()):
        return suggesting(text, meant)
    return did_you_mean(text, known, all_types)


def _choices(words: list[Scalar] | list[str], node: Node | Text) -> Type:
    if not words or not all(words) or len(set(words)) < len(words):
        message = "the choices must be different words"
        raise Refusal.of(Code.UNKNOWN_TYPE, node.span, message, "list them as `[plain, advantage]`")
    return types.TextType(tuple(map(str, words)))
