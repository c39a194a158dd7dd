"""The keys of a roll table's rows: a range, a range for each of its dice, a weight, or none."""

import re

from ....diagnostics import Code, Refusal
from ....runtime import RuleError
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


def weight_in(written: str | None) -> int | None:
    """The 3 of `3x`."""
    match = _WEIGHT.fullmatch(written or "")
    return int(match[1] or match[2]) if match else None


def range_key(written: Scalar, band: Scalar | None = None) -> str | None:
    """The key in its standard spelling. None for a row that cannot be rolled."""
    if written.lower() in _NEVER and band is None:
        return None
    if weight_in(written):
        return str(written)  # until the weights are added up
    if band is not None:
        return f"{standard_ranges(written)} × {standard_ranges(band)}"
    if " / " not in written:
        return standard_ranges(written)
    lanes = (Scalar(lane.strip(), written.span) for lane in written.split("/"))
    return " / ".join("-" if lane in _NEVER else standard_ranges(lane) for lane in lanes)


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
