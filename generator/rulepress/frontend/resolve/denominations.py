"""Reads what a book declares under `units`, and the amounts that are typed in them."""

from fractions import Fraction

from ...diagnostics import Code, Refusal, Report
from ...language import types
from ...language.denominations import NAME, AmountError, Denominations
from ..source import nodes
from ..source.nodes import Cell, Faulty, Node, Scalar
from .numbers import number_in, place_of

_TYPE_WORDS = (*types.BY_WORD, "optional", "list")
_MOST_UNITS = 20


def read_denominations(id: Scalar, node: Node, report: Report) -> Denominations:
    """Return the units of one id, or report every fault in them and refuse."""
    usage = f"give each unit its worth in the smallest: `{id}: {{cp: 1, sp: 10, gp: 100}}`"
    if isinstance(node, Faulty):
        raise Refusal
    if id in _TYPE_WORDS:
        raise Refusal.of(Code.REPEATED_ID, id.span, f"`{id}` is already a type", "rename it")
    if not isinstance(node, nodes.Mapping) or not node:
        raise Refusal.of(Code.WRONG_SHAPE, id.span, f"`{id}` must name its units", usage)
    if len(node) > _MOST_UNITS:
        message = f"`{id}` may have at most {_MOST_UNITS} units"
        raise Refusal.of(Code.LIMIT, id.span, message, "keep those that the book prints")
    worths = []
    with report.all_or_nothing():
        for name, worth in node.items():
            with report.catching():
                worths.append((" ".join(name.split()), _worth(name, worth, usage)))
    if all(worth != 1 for _, worth in worths):
        raise Refusal.of(Code.BAD_VALUE, id.span, f"no unit of `{id}` is worth 1", usage)
    return Denominations(str(id), tuple(sorted(worths, key=lambda each: -each[1])))


def _worth(name: Scalar, node: Node, usage: str) -> int:
    if isinstance(name, Faulty) or isinstance(node, Faulty):
        raise Refusal
    if not NAME.fullmatch(name):
        message = f"`{name}` cannot name a unit, since it could be part of a number"
        raise Refusal.of(Code.BAD_ID, name.span, message, usage)
    worth = number_in(nodes.scalar(node, "a whole number"))
    if worth is None or worth.denominator != 1 or worth < 1:
        message = f"the worth of `{name}` must be a whole number, 1 or more"
        raise Refusal.of(Code.BAD_VALUE, node.span, message, usage)
    return int(worth)


def read_amount(text: Scalar, type: types.Type, denominations: Denominations) -> int | Fraction:
    """Return an amount such as `1 gp 5 sp`, whose numbers are written as a cell's are."""

    def number(digits: str) -> Fraction | None:
        part = text.with_text(digits) if isinstance(text, Cell) else Scalar(digits, text.span)
        whole = number_in(part, whole=True)
        return number_in(part) if whole is None else whole

    read = denominations.read if type == types.NUMBER else denominations.read_whole
    try:
        return read(text, number)
    except AmountError as error:
        message, hint = error.args
        raise Refusal.of(Code.BAD_VALUE, text.span, place_of(text) + message, hint) from None
