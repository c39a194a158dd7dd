"""Reads a rule's examples, typing each value by the rule's own inputs and result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...diagnostics import Code, Kind, Refusal, Symbol, did_you_mean, listed
from ...evaluate import FAILURES
from ...language import types
from ...language.scope import field_types
from ...language.types import Type
from ...model import Chance, Example, Expectation, Rule, Value
from ...runtime import Rolls
from ..source import nodes
from ..source.nodes import Node, Scalar
from ..source.shapes import ExampleShape
from .context import Context
from .locals import Locals
from .numbers import number_in
from .prose import draft
from .values import bad_value, items_of, read_int, read_number


def read_example(context: Context, rule: Rule, facts: Locals, node: Node) -> Example:
    shape = ExampleShape.read(node, context.report)
    if shape.expect is None and not shape.odds and shape.is_complete:
        hint = "add `expect` with the result, or `odds` with the chance of each"
        context.report.error(Code.MISSING_KEY, node.span, "this example expects nothing", hint)
    if shape.odds and (extra := shape.expect if shape.rolls is None else shape.rolls) is not None:
        message = "`odds` weigh every roll, so they cannot go with `rolls` or `expect`"
        context.report.error(Code.CONFLICTING_KEYS, extra.span, message, "make two examples")
    rolls = items_of(shape.rolls)
    expect = [] if shape.expect is None else _expectations(context, shape.expect, rule.type, ())
    example = Example(
        given=_given(context, rule, shape),
        rolls=context.attempt(lambda: tuple(100 if r == "00" else read_int(r) for r in rolls), ()),
        expect=tuple(expect),
        odds=tuple(_chances(context, shape, rule)),
        text=draft(context, shape.text, facts),
        span=node.span,
        rolls_span=None if shape.rolls is None else shape.rolls.span,
    )
    is_playable = all(each.name in example.given for each in rule.inputs if each.required)
    return replace(example, dice=_dice_of(context, rule, example)) if is_playable else example


class _NamingRolls(Rolls):
    def __init__(self, rolls: Sequence[int]) -> None:
        super().__init__(rolls)
        self.dice: list[str] = []

    def face(self, die: str, faces: Sequence[int]) -> int:
        self.dice.append(die)
        return super().face(die, faces)


def _dice_of(context: Context, rule: Rule, example: Example) -> tuple[str, ...]:
    """Return the die behind each of an example's rolls. If it fails, its test will say why."""
    if not example.rolls:
        return ()
    rolls = _NamingRolls(example.rolls)
    with suppress(Refusal, *FAILURES):
        context.calculator.value(rule.call(example.given), {}, rolls)
    return tuple(rolls.dice)


def _given(context: Context, rule: Rule, shape: ExampleShape) -> dict[str, Value]:
    inputs = {each.name: each for each in rule.inputs}
    unknown = [name for name in shape.given if name not in inputs]
    for name in shape.given:
        context.report.use(Symbol(Kind.INPUT, str(name), rule.id), name.span)
    for name in unknown:
        message = f"`{rule.id}` has no input `{name}`"
        context.report.error(Code.UNKNOWN_KEY, name.span, message, did_you_mean(name, inputs))
    missing = [name for name, each in inputs.items() if each.required and name not in shape.given]
    if missing and not unknown and shape.is_complete:
        hint = f"add it under `given`: `{missing[0]}: …`"
        message = f"this example lacks {listed(missing)}"
        context.report.error(Code.MISSING_KEY, shape.span, message, hint)
    written = {str(name): node for name, node in shape.given.items()}
    given = {}
    for each in rule.inputs:
        with context.report.catching():
            if each.name in written:
                given[each.name] = _value(context, written[each.name], each.type, each.format.unit)
    return given


def _expectations(
    context: Context, node: Node, type: Type, path: tuple[str, ...]
) -> Iterator[Expectation]:
    with context.report.catching():
        fields = _fields(context, types.required(type), node)
        if isinstance(node, nodes.Mapping) and fields:
            for name, value in node.items():
                if name in fields:
                    context.report.use(Symbol(Kind.COLUMN, str(name), _owner(type)), name.span)
                    yield from _expectations(context, value, fields[name], (*path, str(name)))
                else:
                    message, hint = f"the result has no `{name}`", did_you_mean(name, fields)
                    context.report.error(Code.UNKNOWN_KEY, name.span, message, hint)
            if not node:
                hint = f"name what to check, such as `{next(iter(fields))}`"
                context.report.error(Code.MISSING_KEY, node.span, "this expects nothing", hint)
        elif isinstance(node, Scalar) and (printed := _printed_field(type, fields)):
            yield from _expectations(context, node, fields[printed], (*path, printed))
        else:
            yield Expectation(path, _value(context, node, _expected(type, node)), node.span)


def _printed_field(type: Type, fields: Mapping[str, Type]) -> str | None:
    """Return the field that a lone value stands for: a result's outcome, or a record's first."""
    if not isinstance(type, types.RecordType):
        return None
    return next((name for name in fields if name == "outcome" or not type.is_result), None)


def _chances(context: Context, shape: ExampleShape, rule: Rule) -> Iterator[Chance]:
    for value, chance in shape.odds.items():
        with context.report.catching():
            fields = _fields(context, rule.type, value)
            name = _printed_field(rule.type, fields)
            type = fields[name] if name else rule.type
            if types.record_in(type):
                message = f"odds are of single values, and this rule gives {types.describe(type)}"
                hint = "add a rule that gives the one value to weigh, and state its odds"
                raise Refusal.of(Code.BAD_VALUE, value.span, message, hint)
            fraction = _chance(nodes.scalar(chance, "a chance"))
            yield Chance(_value(context, value, _expected(type, value)), fraction, chance.span)


def _chance(text: Scalar) -> Fraction:
    is_percent = text.endswith("%")
    chance = read_number(Scalar(text.rstrip("% "), text.span)) / (100 if is_percent else 1)
    if not 0 <= chance <= 1:
        raise bad_value(text, f"`{text}` is not a chance", "write it as `1/20`, `0.05` or `5%`")
    return chance


def _fields(context: Context, type: Type, node: Node) -> dict[str, Type]:
    has_fields = isinstance(type, types.RecordType | types.RowType)
    return dict(field_types(context.registry, _owner(type), node.span)) if has_fields else {}


def _owner(type: Type) -> str:
    """Return the id of the definition that gives a row or a record its fields."""
    owner = types.required(type)
    assert isinstance(owner, types.RecordType | types.RowType)
    return owner.table if isinstance(owner, types.RowType) else owner.id


def _value(context: Context, node: Node, type: Type, unit: str = "") -> Value:
    says_none = isinstance(node, Scalar) and node == "none" and not node.style
    is_optional = isinstance(type, types.OptionalType)
    return None if says_none and is_optional else context.value(node, type, unit)


def _expected(type: Type, node: Node) -> Type:
    """Return the type of an expected value. An amount may be the number that formulas see."""
    is_bare = isinstance(node, Scalar) and number_in(node) is not None
    denominations = None if is_bare else types.denominations_in(type)
    return types.with_denominations(_unbounded(type), denominations)


def _unbounded(type: Type) -> Type:
    """Return the type without its bounds, since expecting a number beyond them is no typo."""
    is_int = isinstance(types.innermost(type), types.IntType)
    return types.with_innermost(type, types.INT) if is_int else type
