"""Infers a column's type and unit from its cells."""

import re
from dataclasses import dataclass, field, replace

from markdown_it.common.utils import unescapeAll

from ...diagnostics import Refusal
from ...frontend.resolve.numbers import decimal_mark, number_in
from ...frontend.resolve.values import inferred_type, is_none
from ...frontend.source.nodes import Cell, Scalar
from ...frontend.source.spellings import narrowed, usual_dice
from ...language import types
from ...language.denominations import Denominations
from ...model.display import NONE_SIGN
from ...runtime import text
from .coins import are_prices
from .ids import NOWHERE

_WORD = r"(?!(?:st|nd|rd|th)$)[^\W\d_]{1,12}\.?"
_FIGURE = r"[-+−–]?[0-9](?:[0-9.,'’\s]*[0-9])?(?:E[-+][0-9]{2})?"
_AMOUNT = re.compile(rf"({_FIGURE})\s?({_WORD}|[%°€£$¥]|)")
_THROW = re.compile(rf"(.*?[0-9%F)])(?: ({_WORD}))?")
# Only what is surely a measure: "Damage (average)" names none.
_MEASURE = r"[^\W\d_]{1,2}\.?|[%°€£$¥]|lbs\.?|feet|miles|met(?:er|re)s|hours|days"
_UNIT_IN_HEADER = re.compile(rf"(.+?) *[(\[](?:in )?({_MEASURE})[)\]]")
_LABELS = re.compile(r"\b(?:year|id|code|version|page)\b", re.IGNORECASE)  # digits, but no amount


@dataclass(frozen=True)
class TypedColumn:
    title: str
    type: str
    cells: list[str]  # as YAML will hold them; an empty one is a dash
    format: dict[str, str] = field(default_factory=dict)
    doubt: Refusal | None = None  # why cells that may be numbers are left as text


def is_empty(cell: str) -> bool:
    return is_none(Scalar(cell, NOWHERE), types.TEXT)


def type_of(cell: str) -> types.Type:
    """Return the type that a book gives this cell when its column states none."""
    return inferred_type(Scalar(cell, NOWHERE))


def settled_decimal(cells: list[str]) -> str | None:
    """Return the decimal mark of these cells' numbers, if they leave no doubt of it."""
    amounts = filter(None, (_AMOUNT.fullmatch(cell) for cell in cells if not _may_be_list(cell)))
    return decimal_mark([Cell(amount[1], NOWHERE) for amount in amounts], [])


def infer_column(
    title: str,
    cells: list[str],
    decimal: str | None,
    is_first: bool,
    die_letters: str,
    coins: Denominations | None = None,
) -> TypedColumn:
    """Return the column with its type. A first column's "Yes" and "No" stay words."""
    filled = [cell for cell in cells if not is_empty(cell)]
    column = TypedColumn(title, "text", filled)
    bare = replace(column, cells=[narrowed(unescapeAll(cell)) for cell in filled])
    try:
        typed = _numbers(bare, decimal) or _dice(bare, die_letters)
        if not typed and coins and not is_first and are_prices(bare.cells, coins):
            typed = replace(bare, type=coins.id)
        column = typed or (None if is_first else _booleans(bare)) or column
    except Refusal as doubt:
        column = replace(column, doubt=doubt)
    values = iter(column.cells)
    type = f"optional {column.type}" if len(filled) < len(cells) else column.type
    written = [NONE_SIGN if is_empty(cell) else next(values) for cell in cells]
    return replace(column, type=type, cells=written)


def odd_one_out(cells: list[str]) -> int | None:
    """Return the place of the one cell that keeps the others from being a column of numbers."""
    filled = [at for at, cell in enumerate(cells) if not is_empty(cell)]
    odd = [at for at in filled if not _AMOUNT.fullmatch(cells[at])]
    return odd[0] if len(odd) == 1 and len(filled) > 2 else None


def _numbers(column: TypedColumn, decimal: str | None) -> TypedColumn | None:
    amounts, format = _without_unit(column.cells, _AMOUNT)
    if not amounts or any(re.match(r"\D?0[0-9]", amount) for amount in amounts):
        return None
    if _LABELS.search(column.title) and any(len(amount) > 3 for amount in amounts):
        return None
    own = settled_decimal(column.cells)
    if _are_section_numbers(amounts) or (own != "," and any(map(_may_be_list, column.cells))):
        return None
    # Another column's `0,5` is too little to make 1.25 of this one's `1,250`.
    is_doubtful = decimal == "," and not own and any("," in amount for amount in amounts)
    cells = [Cell(amount, NOWHERE) for amount in amounts]
    for cell in cells:
        cell.decimal = None if is_doubtful else decimal or own
    read = [number_in(cell, whole=not is_doubtful) for cell in cells]
    numbers = [number for number in read if number is not None]
    if len(numbers) < len(read):
        return None
    values = list(map(text, numbers))
    if any(amount.startswith("+") for amount in amounts):
        if any(amount[0].isdigit() and amount != "0" for amount in amounts):
            return None
        format["signed"] = "true"
        values = [f"+{value}".replace("+-", "-") for value in values]
    title = column.title
    if "unit" not in format and (named := _UNIT_IN_HEADER.fullmatch(title)):
        title, format["unit"] = named.groups()
    is_whole = all(number.denominator == 1 for number in numbers)
    return TypedColumn(title, "int" if is_whole else "number", values, format)


def _may_be_list(cell: str) -> bool:
    """Return whether a cell may name two faces of a die, as `3,4` does."""
    pair = re.fullmatch("([1-9][0-9]?),([0-9]{1,2})", cell)
    return bool(pair and int(pair[1]) + 1 == int(pair[2]))


def _are_section_numbers(amounts: list[str]) -> bool:
    """Return whether they count upwards through a `4.10`, beside a `4.1` or a `4.9`."""
    pairs = [found.groups() for each in amounts if (found := re.fullmatch(r"(\d+)\.(\d\d?)", each))]
    ends, numbers = {end for _, end in pairs}, [tuple(map(int, pair)) for pair in pairs]
    has_both = any(re.fullmatch("[1-9]0", end) for end in ends) and any(len(e) == 1 for e in ends)
    return has_both and (numbers == sorted(numbers) or any((n, f"{e}0") in pairs for n, e in pairs))


def _dice(column: TypedColumn, letters: str) -> TypedColumn | None:
    throws, format = _without_unit([usual_dice(cell, letters) for cell in column.cells], _THROW)
    kinds = {types.INT if t.isdigit() else type_of(t) for t in throws}
    are_throws = all(re.search(r"^\d+$|[dD]", throw) for throw in throws)
    is_dice = are_throws and kinds - {types.INT} == {types.DICE}
    return TypedColumn(column.title, "dice", throws, format) if is_dice else None


def _booleans(column: TypedColumn) -> TypedColumn | None:
    words = [cell.lower() for cell in column.cells]
    is_bool = {*words} <= {"yes", "no"} or {*words} <= {"true", "false"}
    return TypedColumn(column.title, "bool", words) if words and is_bool else None


def _without_unit(cells: list[str], form: re.Pattern[str]) -> tuple[list[str], dict[str, str]]:
    """Return the amounts and their unit, if every cell has this form and the same unit."""
    found = [match for cell in cells if (match := form.fullmatch(cell))]
    ones = {match[2] or "" for match in found if match[1] == "1"}
    others = {match[2] or "" for match in found if match[1] != "1" and match[0] != "0"}
    if len(found) < len(cells) or len(ones) > 1 or len(others) > 1:
        return [], {}
    unit, plural = "".join(ones or others), "".join(others or ones)
    if plural not in (unit, f"{unit}s", f"{unit}es") or (plural and not unit):
        return [], {}
    format = {"unit": unit, "plural": "" if plural == unit else plural}
    return [match[1] for match in found], {key: word for key, word in format.items() if word}
