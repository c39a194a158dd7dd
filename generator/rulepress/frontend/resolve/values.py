"""Gives a written value the type of its place."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import assert_never

from ...diagnostics import Code, Hint, Refusal, Respelling, did_you_mean
from ...language import types
from ...language.types import Type
from ...model import Value
from ...runtime import RuleError, dice
from ...runtime.dice_values import Sum
from ...runtime.inputs import describe_bounds
from ...runtime.ranges import Range
from ..source import nodes
from ..source.nodes import Cell, Faulty, Mapping, Node, Scalar, Sequence, scalar, words
from ..source.spellings import usual_dice
from .denominations import read_amount
from .numbers import FRACTION_SIGN, number_in, place_of

FindRow = Callable[[str, Scalar], Value]

_DASHES = ("", "-", "–", "—", "−")
_PLAIN_INT = re.compile("[-+]?[0-9]{1,9}")  # as most are, and far quicker to read
_WITH_COMMA = re.compile("[-+−]?[0-9]+,[0-9]+")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def read_value(node: Node, type: Type, find_row: FindRow, unit: str = "") -> Value:
    """Return what `node` says as a value of `type`. Hints speak of the place's `unit`."""
    if isinstance(node, Faulty) or isinstance(type, types.UnknownType):
        raise Refusal
    if isinstance(type, types.OptionalType):
        return None if is_none(node, type.item) else read_value(node, type.item, find_row, unit)
    if isinstance(type, types.ListType):
        return tuple(read_value(item, type.item, find_row, unit) for item in items_of(node))
    if isinstance(type, types.TextType):
        return _text(words(node), type)
    text = scalar(node, types.describe(type))
    if text.strip() in _DASHES:
        hint = "fill it in, or put `optional` before its type"
        raise bad_value(text, f"this is empty, but must be {types.describe(type)}", hint)
    if denominations := types.denominations_in(type):
        return read_amount(text, type, denominations)
    match type:
        case types.IntType():
            return read_int(text, type, unit)
        case types.NumberType():
            return read_number(text, unit)
        case types.BoolType():
            return read_bool(text)
        case types.RowType(table):
            return find_row(table, text)
        case types.DiceType():
            try:
                return dice(str(usual_dice(text)))
            except RuleError as error:
                hint = "dice look like `d6`, `2d8+1` or `3d6*10`"
                raise bad_value(text, str(error), hint) from None
        case types.RecordType():  # which only `Context.value` can read
            hint = "name its fields: `{field: value}`"
            raise bad_value(text, f"this must be {types.describe(type)}", hint)
    assert_never(type)


def is_none(node: Node, item: Type) -> bool:
    if not isinstance(node, Scalar):
        return False
    if isinstance(item, types.TextType):
        return words(node).strip() in _DASHES
    return node.strip().lower() in (*_DASHES, "none", "null", "~")


def items_of(node: Node | None) -> list[Node]:
    """Return a list's items. One value is a list of one, and a sheet's cell is split at commas."""
    if isinstance(node, Sequence):
        return node
    if isinstance(node, Cell):
        if node.startswith("["):  # for items that hold commas, or are lists themselves
            with suppress(ValueError, RecursionError):
                return _listed(json.loads(node, parse_int=str, parse_float=str), node)
        found = re.finditer(r"[^,;\s](?:[^,;]*[^,;\s])?", node)
        return [Scalar(item[0], node.locate(*item.span())) for item in found]
    return [] if node is None or nodes.is_blank(node) else [node]


def _listed(items: list[object], cell: Cell) -> Sequence:
    inner = (_listed(e, cell) if isinstance(e, list) else Scalar(str(e), cell.span) for e in items)
    return Sequence.of(inner, cell.span)


def read_int(node: Node, type: types.IntType = types.INT, unit: str = "") -> int:
    text = scalar(node, "a whole number")
    number = int(text) if _PLAIN_INT.fullmatch(text) else number_in(text, whole=True)
    if number is None or number.denominator != 1:
        hint = "use the type `number` for fractions" if number else _number_hint(text, unit)
        raise bad_value(text, f"`{text}` is not a whole number", hint)
    if (type.low, type.high) != (None, None) and int(number) not in Range(type.low, type.high):
        message = f"this must be {describe_bounds(type.low, type.high)}, not {text}"
        raise bad_value(text, message, "change the number, or widen the range of its type")
    return int(number)


def read_number(text: Scalar, unit: str = "") -> Fraction:
    number = number_in(text)
    if number is None:
        raise bad_value(text, f"`{text}` is not a number", _number_hint(text, unit))
    return number


def read_bool(node: Node) -> bool:
    text = scalar(node, "true or false")
    if text.lower() not in _TRUTHS:
        raise bad_value(text, f"`{text}` is neither true nor false", "type `true` or `false`")
    return _TRUTHS[text.lower()]


def inferred_type(node: Node) -> Type:
    """Return the type of a value that has no declared one."""
    if isinstance(node, Mapping) or nodes.is_unquoted_link(node):
        return types.TEXT
    if isinstance(node, Sequence):
        common: Type | None = types.UNKNOWN
        for item in node:
            common = common and types.join(common, inferred_type(item))
        return types.ListType(types.TEXT if common in (None, types.UNKNOWN) else common)
    if isinstance(node, Faulty):
        return types.UNKNOWN
    if node.lower() in ("true", "false"):
        return types.BOOL
    if number_in(node) is not None or _WITH_COMMA.fullmatch(node):
        return types.NUMBER if "." in node or FRACTION_SIGN.search(node) else types.INT
    try:
        thrown = dice(str(node))
    except RuleError:
        return types.TEXT
    return types.TEXT if isinstance(thrown, Sum) and not thrown.parts else types.DICE


def bad_value(text: Scalar, message: str, hint: str) -> Refusal:
    if isinstance(text, Cell) and text.is_date:
        message, hint = date_message(text)
    return Refusal.of(Code.BAD_VALUE, text.span, place_of(text) + message, hint)


def date_message(cell: Scalar) -> tuple[str, str]:
    message = f"the spreadsheet has turned this cell into a date, `{cell}`"
    return message, "format the column as text and type it again"


def _text(text: Scalar, type: types.TextType) -> str:
    value = text.rstrip("\n")
    if type.choices and value not in type.choices:
        message = f"{place_of(text)}`{value}` is not one of the choices"
        raise Refusal.of(Code.UNKNOWN_CHOICE, text.span, message, did_you_mean(value, type.choices))
    return str(value)


def _number_hint(text: Scalar, unit: str) -> str:
    if _WITH_COMMA.fullmatch(text):
        return f"write decimals with a point, `{text.replace(',', '.')}`, and thousands as `1,125`"
    if match := re.fullmatch(r"([-+−]?[0-9][0-9,.]*) ?([^\W\d_d]\w*|d[^\W\d]+|%)\.?", text):
        return _unit_hint(text, match[1], match[2], unit)
    if re.search(r"[dD][0-9]", text):
        return "for dice, use the type `dice`"
    return "type digits, as in `12`, `-2` or `1,125`"


def _unit_hint(text: str, number: str, typed: str, unit: str) -> str:
    """Return what to type for a number with a unit, which may be dropped only if it is `unit`."""
    if not unit:
        return (
            f"a unit is said once, beside the type, as in `unit: {typed}`; "
            "convert each value to the type's unit, and type it as a bare number"
        )
    if typed == unit.rstrip("."):
        words = f"type only `{number}`; the unit is said once, beside the type: `unit: {unit}`"
        return Hint(words, Respelling(str(text), number, is_certain=True))
    return f"the `unit` here is `{unit}`: type how many {unit} make {number} {typed}"
