"""Values, prose and names as a reader sees them."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import assert_never

from ..language import types
from ..language.denominations import Denominations
from ..runtime import rounded, text
from ..util.numbering import Numbering
from ..util.text_cache import text_cache
from . import (
    Address,
    Blank,
    BlockTag,
    InlineValue,
    Link,
    Prose,
    RecordValue,
    RowRef,
    Table,
    Value,
    ValueFormat,
    as_printed,
)
from .definitions import title_of as title_of
from .labels import ENGLISH, Labels
from .plurals import category_of, counts_like_english

NONE_SIGN = "—"
_MOST_DECIMALS = 6
_PLAIN = ValueFormat()


def show(value: Value, format: ValueFormat = _PLAIN, labels: Labels = ENGLISH) -> str:
    """Return a value as a reader sees it: translated, with thousands separators and its unit."""
    if isinstance(value, str | tuple | RowRef | RecordValue) and labels.lexicon:
        value = labels.lexicon.shown(value)
    return show_as_it_is(value, format, labels)


def show_as_it_is(value: Value, format: ValueFormat, labels: Labels) -> str:
    """Return what `show` does, for a value whose texts are in the reader's language already."""
    if value is None:
        return NONE_SIGN
    if isinstance(value, bool):
        return labels("yes" if value else "no")
    if isinstance(value, tuple):
        return ", ".join(show_as_it_is(item, format, labels) for item in value) or NONE_SIGN
    if isinstance(value, RowRef):
        return value.key
    if isinstance(value, RecordValue):
        return show_as_it_is(as_printed(value), format, labels)
    if format.denominations and (amount := _amount(value, format.denominations, format, labels)):
        return amount
    unit = spaced(_unit(value, format))
    if type(value) is int and 0 <= value < 100 and format.style == "plain":  # the commonest, by far
        return f"{value}{unit}"
    if isinstance(value, int | Fraction):
        return _number(Fraction(value), format, labels) + unit
    return str(value) + unit


def spaced(unit: str) -> str:
    """Return the unit as it follows a number."""
    return unit if unit in ("", "%", "°") else f" {unit}"


def percent(chance: Fraction, labels: Labels = ENGLISH) -> str:
    """Return a chance to at most one decimal, and as 0% or 100% only when it is exactly so."""
    tenths = rounded(chance * 1000)
    bound = ""
    if tenths == 0 and chance > 0:
        bound, tenths = "<", 1
    elif tenths == 1000 and chance < 1:
        bound, tenths = ">", 999
    return bound + labels("percent", number=_number(Fraction(tenths, 10), _PLAIN, labels))


def as_yaml(value: Value) -> str:
    """Return a value as an editor would type it in YAML."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(as_yaml, value))}]"
    if isinstance(value, RecordValue):
        return as_yaml_mapping(value.fields)
    typed = value.key if isinstance(value, RowRef) else text(value)
    needs_quotes = not typed or re.search(r"""[,:#\[\]{}"']|^[\s!&*%@`|>]|\s$|^- """, typed)
    return "'{}'".format(typed.replace("'", "''")) if needs_quotes else typed


def as_yaml_mapping(values: Mapping[str, Value]) -> str:
    return f"{{{', '.join(f'{name}: {as_yaml(value)}' for name, value in values.items())}}}"


def spell_type(type: types.Type) -> str:
    """Return a type as an editor writes it."""
    match type:
        case types.IntType() if type.denominations:
            return type.denominations.id
        case types.IntType(None, None):
            return "int"
        case types.IntType(low, high):
            return "..".join("" if end is None else str(end) for end in (low, high))
        case types.TextType(choices):
            return f"[{', '.join(choices)}]" if choices else "text"
        case types.NumberType() | types.BoolType() | types.DiceType() | types.UnknownType():
            return {types.NUMBER: "number", types.BOOL: "bool", types.DICE: "dice"}.get(type, "any")
        case types.RowType(id) | types.RecordType(id):
            return id
        case types.ListType(item):
            return f"list of {spell_type(item)}"
        case types.OptionalType(item):
            return f"optional {spell_type(item)}"
    assert_never(type)


def plain(prose: Prose) -> str:
    """Return prose with its marks written out, and its Markdown left as typed."""
    pieces = []
    for part in prose.parts:
        match part:
            case str():
                pieces.append(part)
            case Link(_, label):
                pieces.append(plain(label))
            case InlineValue(value, format):
                pieces.append(show(value, format))
            case Address(target):
                pieces.append(target.path)
            case Blank() | BlockTag():
                pieces.append(str(part))
    return "".join(pieces).strip()


@text_cache
def slug(words: str) -> str:
    """Return the words in lower case and joined by `-`, with letters of any script kept."""
    lower = unicodedata.normalize("NFC", words).lower()
    # `\w` misses the accents and vowel signs that many scripts write as characters of their own.
    kept = re.sub(r"[^\w\s-]", lambda c: c[0] * (unicodedata.category(c[0])[0] in "MN"), lower)
    return re.sub(r"[\s-]+", "-", kept).strip("-")


def row_anchors(table: Table, anchor: str) -> dict[str, str]:
    """Return each row's anchor by its key. It holds a `--`, which no heading's anchor does."""
    taken: dict[str, str] = {}
    numbering = Numbering(taken)
    for row in table.rows:
        taken[numbering.unclaimed(f"{anchor}--{slug(row.key) or 'row'}")] = row.key
    return {key: name for name, key in taken.items()}


@text_cache
def folded(words: str) -> str:
    """Return what is left to compare when case and punctuation do not count."""
    return re.sub("[-_]", "", slug(words)).casefold() or words.strip()


def _amount(value: Value, of: Denominations, format: ValueFormat, labels: Labels) -> str | None:
    """Return a number from the largest unit down, or `2d6*100` of the smallest as `2d6 gp`."""
    if not isinstance(value, int | Fraction):
        product = re.fullmatch(r"(\w+|\([^()]*\))\*([0-9]+)", str(value))
        if not product or not (times := int(product[2])):
            return None
        name, worth = next(each for each in of.worths if times % each[1] == 0)
        dice = product[1].strip("()") if times == worth else f"{product[1]}*{times // worth}"
        return f"{dice} {name}"
    if format.style == "rounded":
        value = Fraction(rounded(Fraction(value) * 100), 100)
    each = ValueFormat(style="fraction") if format.style == "fraction" else _PLAIN
    sign = "+" if format.style == "signed" and value >= 0 else ""
    return sign + of.spell(value, lambda count: _number(count, each, labels))


def _unit(value: Value, format: ValueFormat) -> str:
    if not format.plural:
        return format.unit
    if not isinstance(value, int | Fraction):
        return format.plural
    if format.style == "rounded" and not counts_like_english(format.language):
        value = Fraction(rounded(Fraction(value) * 100), 100)
    return format.unit_for(category_of(value, format.language))


def _number(number: Fraction, format: ValueFormat, labels: Labels) -> str:
    if format.style == "percent":
        return percent(number, labels)
    if format.style == "rounded":
        number = Fraction(rounded(number * 100), 100)
    sign = "-" if number < 0 else "+" if format.style == "signed" else ""
    size = abs(number)
    if 10**_MOST_DECIMALS % size.denominator or (format.style == "fraction" and size % 1):
        return f"{sign}{size}"
    return sign + labels.number(text(size))
