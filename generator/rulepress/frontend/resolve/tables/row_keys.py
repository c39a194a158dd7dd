"""The keys of rows: a first cell, a range, a range for each of several rolls, or a weight."""

import re

from ....diagnostics import Code, Refusal
from ....model import Value, as_printed
from ....runtime import RuleError, text
from ....runtime.ranges import read_ranges, write_ranges
from ...source.nodes import Cell, Faulty, Scalar
from ...source.spellings import usual_ranges
from ..numbers import place_of
from ..values import date_message

_NEVER = ("-", "–", "—", "never")
_WEIGHT = re.compile(r"0*([1-9][0-9]{0,5}) ?[x×]|[x×] ?0*([1-9][0-9]{0,5})")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d+[./]\d+[./]\d*|\d+[-. ]+[^\W\d]{3}\.?(-\d+)?|[^\W\d]{3}[- ]\d+"
)


def key_text(value: Value) -> str:
    if isinstance(value := as_printed(value), tuple):
        return ", ".join(map(key_text, value))
    return text(getattr(value, "key", value))


def weight_in(written: str | None) -> int | None:
    """Return the 3 of `3x`."""
    match = _WEIGHT.fullmatch(written or "")
    return int(match[1] or match[2]) if match else None


def range_key(written: Scalar, band: Scalar | None = None, is_word: bool = False) -> str | None:
    """Return the key in its standard spelling, or None for a row that cannot be rolled."""
    if written.lower() in _NEVER and band is None:
        return None
    if weight_in(written):
        return str(written)  # until the weights are added up
    if band is not None:
        rolls = standard_ranges(written)
        return f'{rolls} × "{band}"' if is_word else f"{rolls} × {standard_ranges(band)}"
    if " / " not in written:
        return standard_ranges(written)
    parts = (Scalar(part.strip(), written.span) for part in written.split("/"))
    return " / ".join("-" if part in _NEVER else standard_ranges(part) for part in parts)


def standard_ranges(written: Scalar) -> str:
    if isinstance(written, Faulty):
        raise Refusal
    try:
        return write_ranges(read_ranges(usual_ranges(written)))
    except RuleError as error:
        message, hint = str(error), "a range looks like `7`, `3-5`, `13+` or `2 or less`"
    if isinstance(written, Cell) and _DATE.fullmatch(written):
        message, hint = date_message(written)
    elif not re.search("[0-9]", written):
        hint += "; for rows that go by name, list each as `- [name, …]`"
    raise Refusal.of(Code.BAD_RANGE, written.span, place_of(written) + message, hint)
