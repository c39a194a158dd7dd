"""Numbers as editors and spreadsheets write them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from ...diagnostics import Code, Refusal
from ...language.parser import MAX_DIGITS
from ..source.nodes import Cell, Node, Scalar

SET_DECIMAL = 'say which is the decimal mark: add `decimal: "."` or `decimal: ","` to the table'

_GLYPHS = {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8"}
FRACTION_SIGN = re.compile(f"[/{''.join(_GLYPHS)}]")
_PLAIN_FORMS = str.maketrans("−–‒－＋．０１２３４５６７８９", "----+.0123456789")
_SPELT_OUT = str.maketrans(_GLYPHS)
_SPACERS = "[ \u00a0\u202f\u2009'’]"
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?/ ?(0*[1-9][0-9]*)")
_EXPONENT = "E[-+][0-9]{2}"  # as a spreadsheet writes one, so that `5e3` and `1E2` stay text


def number_in(text: Scalar, whole: bool = False) -> Fraction | None:
    """Return the number that `text` spells, if any. Refuse one that can be read in two ways."""
    if text.isascii() and text.isdigit() and len(text) <= MAX_DIGITS:  # most are, and it is quick
        return Fraction(int(text))
    mark = text.decimal if isinstance(text, Cell) else "."
    if mark or (whole and "," in text):
        return number_with_mark(text, mark or ".")
    numbers = set(_by_mark(text).values())
    if len(numbers) < 2:
        return next(iter(numbers), None)
    message = f"`{text}` may have a decimal mark or a thousands separator"
    raise Refusal.of(Code.BAD_VALUE, text.span, f"{place_of(text)}{message}", SET_DECIMAL)


def decimal_mark(numbers: Iterable[Cell], whole_numbers: Iterable[Cell]) -> str | None:
    """Return the decimal mark that a spreadsheet's cells imply, if they agree on one."""
    with_commas = (_by_mark(cell) for cell in whole_numbers if "," in cell)
    marks = {"." for found in with_commas if "." in found and found["."] != found.get(",")}
    for cell in numbers:
        if not cell.isdigit() and not cell.decimal and len(found := _by_mark(cell)) == 1:
            marks.update(found)
    return marks.pop() if len(marks) == 1 else None


def readings(cell: Cell) -> dict[str, Fraction]:
    """Return the number that an unsettled cell is with each decimal mark, if it may be either."""
    found = {} if cell.decimal or cell.isdigit() else _by_mark(cell)
    return found if len(set(found.values())) > 1 else {}


def place_of(node: Node) -> str:
    """Return how a message about a sheet's cell begins, which is nothing for any other node."""
    return f"{node.place}: " if isinstance(node, Cell) else ""


def _by_mark(text: str) -> dict[str, Fraction]:
    """Return the number that the text is under each decimal mark with which it is one."""
    return {mark: number for mark in ".," if (number := number_with_mark(text, mark)) is not None}


def number_with_mark(text: str, mark: str) -> Fraction | None:
    """Return the number that the text spells with this decimal mark, if any."""
    digits = text.translate(_PLAIN_FORMS).translate(_SPELT_OUT)
    sign = -1 if digits.startswith("-") else 1
    digits = digits[digits.startswith(("-", "+")) :].strip()
    if sum(map(str.isdigit, digits)) > MAX_DIGITS:
        return None
    if fraction := _FRACTION.fullmatch(" ".join(digits.split())):
        return sign * (int(fraction[1] or 0) + Fraction(int(fraction[2]), int(fraction[3])))
    separator = rf"(?:{'[.]' if mark == ',' else ','}|{_SPACERS})"
    whole = rf"[1-9][0-9]{{0,2}}(?:{separator}[0-9]{{3}})+|[0-9]*"
    match = re.fullmatch(rf"({whole})(?:[{mark}]([0-9]+))?({_EXPONENT})?", digits)
    if not match or not (match[1] or match[2]):
        return None
    units = re.sub("[^0-9]", "", match[1])
    return sign * Fraction(f"{units or 0}.{match[2] or 0}{match[3] or ''}")
