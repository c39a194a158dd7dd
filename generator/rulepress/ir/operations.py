"""The operations behind operators and tables. Those of functions stand with each built-in."""

from functools import cache

from ..language import types
from ..language.operations import Growth, Operation
from ..language.precedence import BINARY, Precedence, Printed, infix
from ..language.types import DICE, INT, NUMBER, TEXT, ListType, Type


def _prefix(operator: str) -> Printed:
    return Printed(f"{operator}{{0:ATOM}}", Precedence.SIGN)


def _test(template: str) -> Printed:
    return Printed(template, Precedence.COMPARE)


ROLL = Operation("roll", "{0:ATOM}.roll(rng)", "{0:ATOM}.roll(rng)", throws_dice=True)
MEASURE = Operation("measure", "rt.measured", "rt.measured", counts_work=True, reads_lists=False)
REFUSE = Operation("refuse", "rt.refuse", "rt.refuse")

# Conversions
PRESENT = Operation("present", "rt.present", "rt.present")
AS_NUMBER = Operation("as number", "$Fraction", "{0:ATOM}")
AS_DICE = Operation("as dice", "rt.as_dice", "rt.asDice")
DIVISOR = Operation("divisor", "rt.divisor", "{0:ATOM}")  # JavaScript's division refuses 0 itself

# Lists and tables
ITEM = Operation("item", "rt.item", "rt.item", reads_lists=False)
PLACE = Operation("place", "rt.place_of", "rt.placeOf", reads_lists=False)
ROWS = Operation("rows", "{0}.rows", "{0}.rows")
LOOK_UP = Operation("look up", "{0}[{1}]", "{0}.get({1})", reads_lists=False)
KEY = Operation("key", "rt.key", "rt.key")
JOIN_ROWS = Operation("join rows", "rt.joined", "rt.joined", reads_lists=False)
NOTE_ROW = Operation("note row", "{0:ATOM}", "rt.noted({0}, rng)")  # for a page's working
ENTER_PART = Operation("enter part", "{1:ATOM}", "(rng.enter({0}), {1})", reads_lists=False)

_UNARY = {
    "not": Operation("not", Printed("not {0:COMPARE}", Precedence.NOT), _prefix("!")),
    "-": Operation("negate", _prefix("-"), "rt.negate"),
    "is none": Operation(
        "is none", _test("{0:SUM} is None"), _test("{0:SUM} === null"), reads_lists=False
    ),
    "is not none": Operation(
        "is not none", _test("{0:SUM} is not None"), _test("{0:SUM} !== null"), reads_lists=False
    ),
}
_NEGATE_DICE = Operation("negate", _prefix("-"), 'rt.combine("-", 0, {0})')

# JavaScript's own operators round large and fractional numbers, truncate `%` and give -0.
_JAVASCRIPT_ARITHMETIC = {
    "+": "rt.add",
    "-": "rt.subtract",
    "*": "rt.multiply",
    "/": "rt.divide",
    "//": "rt.floorDivide",
    "%": "rt.modulo",
}


def unary(operator: str, type: Type) -> Operation:
    """Return the operation of `not`, `-` or a test for none that gives this type."""
    return _NEGATE_DICE if type == DICE else _UNARY[operator]


@cache
def arithmetic(operator: str, type: Type, left: Type, right: Type) -> Operation:
    """Return the operation that gives `type` from a `left` and a `right`."""
    has_fraction = NUMBER in (left, right)
    python: str | Printed = infix(operator, BINARY[operator])
    javascript: str | Printed = _JAVASCRIPT_ARITHMETIC[operator]
    if type == TEXT:
        javascript = python
    elif type == DICE:
        javascript = f'rt.combine("{operator}", {{all}})'
    elif isinstance(type, ListType):
        javascript = "[...{0:ATOM}, ...{1:ATOM}]"
    elif operator == "/" and not has_fraction:
        python = "$Fraction"
    grows = has_fraction or type in (TEXT, DICE) or (type == INT and operator == "*")
    growth = Growth.UNLESS_ONE_IS_SMALL if grows else Growth.NEVER
    return Operation(operator, python, javascript, grows=growth)


@cache
def comparison(operator: str, left: Type, right: Type) -> Operation:
    """Return the operation that compares a `left` with a `right`."""
    negation = "!" * (operator in ("!=", "not in"))
    if operator in ("in", "not in"):
        javascript = Printed(negation + "rt.isIn({all})", Precedence.SIGN)
    elif all(
        isinstance(types.required(side), types.IntType | types.TextType | types.BoolType)
        for side in (left, right)
    ):
        javascript = infix({"==": "===", "!=": "!=="}.get(operator, operator), Precedence.COMPARE)
    elif operator in ("==", "!="):
        javascript = Printed(negation + "rt.equal({all})", Precedence.SIGN)
    else:
        javascript = _test(f"rt.compare({{all}}) {operator} 0")
    return Operation(operator, infix(operator, Precedence.COMPARE), javascript)
