"""Gives one label's values their types: `15 (leather armor)` is a number with a note."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ...frontend.source.spellings import usual_dice
from ...language import types
from ..tables.columns import is_empty, type_of
from .columns import Cells, EntryColumn, EntryColumns, commonest, when
from .settings import LIST_SEPARATOR

_SIGN = "[-+−–]"
_DICE = re.compile(
    rf"[0-9]{{0,3}}[^\W\d_][0-9]{{1,3}}(?: ?{_SIGN} ?(?:[0-9]{{0,3}}[^\W\d_])?[0-9]{{1,4}})*+(?!\w)"
)
# `1.500` is left out, since it may be either of two numbers.
_NUMBER = re.compile(
    rf"""(?x) {_SIGN}? (?: [1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+ | [1-9]/[1-9][0-9]? | [½⅓⅔¼¾⅛]
                         | (?:0|[1-9][0-9]{{0,8}})(?:[.,][0-9]{{1,2}})? )
        (?![0-9]|[.,/:][0-9]|\ ?[-+−–×x]\ ?[0-9]|[^\W\d_][0-9])"""
)
_UNIT = re.compile(r" ?[^\W\d_]{1,12}(?:\.(?!$)|(?<=\b\w\w)\.|(?<=\b\w{3})\.)?|['’′\"%*]+|")
_INNER = re.compile(r" ?([(\[])([^()\[\]]+)([)\]])(?![(\[\]])")
_JOINER = re.compile(r"[,;:]? *")
_TYPED = 0.8  # the share of values that must fit a type


@dataclass(frozen=True)
class Quantity:
    """A value that starts with a number or with dice. `unit` keeps the space before it."""

    figure: str
    is_dice: bool
    unit: str
    rest: str


@dataclass
class LabelValues:
    """The card's text for one label's value, and the columns of which any holds it."""

    text: str
    main: list[EntryColumn]
    odd: Cells = field(default_factory=dict)


def read_values(columns: EntryColumns, title: str, values: Cells, letters: str) -> LabelValues:
    """Add the columns that hold a label's values. `letters` are those that stand for `d`."""
    cells = {at: value for at, value in values.items() if not is_empty(value)}
    if any(value.endswith(LIST_SEPARATOR) for value in cells.values()):
        column = columns.add(title, "list of text", cells)
    elif quantities := _quantities(cells, letters):
        return _typed(columns, title, cells, quantities, letters)
    else:
        is_bool = cells and {value.lower() for value in cells.values()} <= {"true", "false"}
        column = columns.add(title, "bool" if is_bool else "text", cells)
    return LabelValues(column.value, [column])


def add_quantities(
    columns: EntryColumns, title: str, quantities: dict[int, Quantity]
) -> tuple[EntryColumn, str]:
    """Add a column of numbers or dice, and return it with the card's text for its value."""
    figures = {at: each.figure for at, each in quantities.items()}
    units = Counter(each.unit for each in quantities.values() if each.unit)
    format: dict[str, str] = {}
    if any(each.is_dice for each in quantities.values()):
        type = "dice"
    else:
        type = "int" if all(re.fullmatch(r"[-+]?\d+", f) for f in figures.values()) else "number"
        if any(figure[0] == "+" for figure in figures.values()):
            format["signed"] = "true"
        elif any(re.search("[/½⅓⅔¼¾⅛]", figure) for figure in figures.values()):
            format["fractions"] = "true"
    if units and all(unit[0] == " " for unit in units):
        one, *many = sorted((unit.strip() for unit in units), key=len)
        is_plural = many and many[-1].rstrip(".") != one.rstrip(".")
        usual = commonest(units.elements()).strip()
        format |= {"unit": one, "plural": many[-1]} if is_plural else {"unit": usual}
        units.clear()
    column = columns.add(title, type, figures, **format)
    return column, column.value + (_endings(column, quantities) if units else "")


def quantity_in(value: str, letters: str = "") -> Quantity | None:
    """Return the number or the dice that a value starts with, if it does."""
    if dice := _DICE.match(value):
        usual = usual_dice(dice[0], letters)
        if type_of(usual) == types.DICE:
            return Quantity(re.sub("[−–]", "-", usual), True, "", value[dice.end() :])
    if not (number := _NUMBER.match(value)) or not (unit := _UNIT.match(value, number.end())):
        return None
    figure = re.sub(",(?=[0-9]{3})", "", number[0]).replace(",", ".")
    return Quantity(re.sub("[−–]", "-", figure), False, unit[0], value[unit.end() :])


def _quantities(cells: Cells, letters: str) -> dict[int, Quantity]:
    """Return the values that fit the label's type, or nothing if that is text."""
    found = {at: each for at, value in cells.items() if (each := quantity_in(value, letters))}
    if 2 * sum(each.is_dice for each in found.values()) > len(found):
        found = {at: each for at, each in found.items() if not _DICE.search(each.rest)}
        fitting = {at: _without_unit(each) for at, each in found.items() if _is_whole(each)}
    else:
        fitting = _in_one_unit({at: each for at, each in found.items() if not each.is_dice})
    others = Counter(
        _stem(found[at].unit) if at in found else cells[at] for at in cells if at not in fitting
    )
    # What many entries say in place of a number, such as "Touch", is no slip.
    is_vocabulary = any(count > max(2, len(cells) / 20) for count in others.values())
    is_typed = len(fitting) >= _TYPED * len(cells) or (others.total() == 1 and len(fitting) > 2)
    return fitting if is_typed and not is_vocabulary else {}


def _in_one_unit(quantities: dict[int, Quantity]) -> dict[int, Quantity]:
    """Return those that have the commonest unit. Where that is none, a word starts a note."""
    if not quantities or _are_ordinals(list(quantities.values())):
        return quantities
    stem = commonest(_stem(each.unit) for each in quantities.values())
    if not stem:
        noted = {at: each for at, each in quantities.items() if not each.unit[:1].isalpha()}
        return {at: _without_unit(each) for at, each in noted.items()}
    return {at: each for at, each in quantities.items() if _stem(each.unit) == stem}


def _are_ordinals(quantities: list[Quantity]) -> bool:
    """Return whether each number always has the same letters right after it, as `1st` has."""
    endings = {(each.figure, each.unit) for each in quantities}
    is_steady = len(endings) == len({figure for figure, _ in endings})
    is_unit = any(len({f for f, u in endings if u == unit}) > 1 for _, unit in endings)
    is_attached = all(unit.isalpha() and len(unit) < 4 for _, unit in endings)
    return (
        is_steady and is_attached and (is_unit or len(endings) < 5) and _end_like_ordinals(endings)
    )


def _end_like_ordinals(endings: set[tuple[str, str]]) -> bool:
    """Return whether the numbers from 4 to 20 share one ending, unlike those of mixed coins."""
    is_small = all(figure.isdigit() and int(figure) <= 20 for figure, _ in endings)
    return is_small and len({unit for figure, unit in endings if int(figure) > 3}) < 2


def _stem(unit: str) -> str:
    return unit.strip().casefold().removesuffix(".").removesuffix("s")


def _without_unit(quantity: Quantity) -> Quantity:
    return Quantity(quantity.figure, quantity.is_dice, "", quantity.unit + quantity.rest)


def _is_whole(quantity: Quantity) -> bool:
    return quantity.is_dice or quantity.figure.isdigit()


def _endings(column: EntryColumn, quantities: dict[int, Quantity]) -> str:
    """Return the card's text for the letters after a number, which may depend on it."""
    by_figure = {each.figure: each.unit for each in quantities.values()}
    usual = commonest(by_figure[figure] for figure in sorted(by_figure, reverse=True))
    others = sorted((figure, unit) for figure, unit in by_figure.items() if unit != usual)
    if not others or not _are_ordinals(list(quantities.values())):
        return usual
    branches = "{% elif ".join(f"row.{column.id} == {figure} %}}{unit}" for figure, unit in others)
    return f"{{% if {branches}{{% else %}}{usual}{{% endif %}}"


def _typed(
    columns: EntryColumns, title: str, cells: Cells, quantities: dict[int, Quantity], letters: str
) -> LabelValues:
    """Add columns for the quantities, for what follows them, and for the other values."""
    column, text = add_quantities(columns, title, quantities)
    rests = {at: each.rest for at, each in quantities.items() if each.rest.strip()}
    text += _bracketed(columns, column.title, rests, letters)
    if more := {at: rest for at, rest in rests.items() if rest.strip(",;:. ")}:
        joiners = {at: _JOINER.match(rest) for at, rest in more.items()}
        words = {at: more[at][joiner.end() :] for at, joiner in joiners.items() if joiner}
        before = commonest(joiner[0] for joiner in joiners.values() if joiner)
        text += columns.add_text(f"{column.title} more", words, before)
    if not (odd := {at: value for at, value in cells.items() if at not in quantities}):
        return LabelValues(text, [column])
    as_text = columns.add(f"{column.title} text", "text", odd)
    return LabelValues(when(column.is_filled, text, as_text.value), [column, as_text], odd)


def _bracketed(columns: EntryColumns, title: str, rests: Cells, letters: str) -> str:
    """Add the columns for what follows in brackets, and take that out of `rests`."""
    found = {at: match for at, rest in rests.items() if (match := _INNER.match(rest))}
    if not found:
        return ""
    opening, closing = commonest((match[1], match[3]) for match in found.values())
    inner = {at: match[2] for at, match in found.items() if match[1] == opening}
    rests.update({at: rests[at][found[at].end() :] for at in inner})
    quantities = {at: each for at, each in _quantities(inner, letters).items() if not each.rest}
    text = ""
    if len(quantities) >= max(2, _TYPED * len(inner)):
        first = next(iter(quantities.values()))
        noun = "dice" if first.is_dice else first.unit.strip() or "2"
        noun = "bonus" if any(each.figure[0] in "+-" for each in quantities.values()) else noun
        column, value = add_quantities(columns, f"{title} {noun}", quantities)
        text = column.printed(f" {opening}", value.removeprefix(column.value) + closing)
        inner = {at: words for at, words in inner.items() if at not in quantities}
    return text + columns.add_text(f"{title} note", inner, f" {opening}", closing)
