"""What a workbook's number format, such as `+0%;-0%`, makes of a number."""

import operator
import re
from decimal import Decimal

_LITERAL = r'"[^"]*"|[\\_*].|\[[^\]]*\]'
_SECTION = re.compile(rf"((?:{_LITERAL}|[^;])*+);", re.DOTALL)
_TOKEN = re.compile(rf"(?P<digits>(?i:general)|\.?[#0?][#0?,.]*)|{_LITERAL}|.", re.DOTALL)
_CONDITION = re.compile(r"\[(<>|[<>]=?|=) *(-?[0-9]+(?:\.[0-9]+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_NUMBER_AND_UNIT = re.compile(r'[#0,.]+[\\ ]*"[^"]+"')


def formatted(number: Decimal, pattern: str) -> str:
    """Return the number with the signs and words that `pattern` adds, or "" if it adds none.

    No digit is rounded away.
    """
    section, has_own_sign = _section_for(number, pattern)
    tokens = list(_TOKEN.finditer(section))
    places = [at for at, token in enumerate(tokens) if token["digits"]]
    texts = [_literal(token[0]) for token in tokens]
    if not places or (not number and set(tokens[places[0]][0]) == {"?"}):
        return " ".join("".join(t for at, t in enumerate(texts) if at not in places).split())
    if places[1:]:  # a fraction, an exponent or a telephone number
        return ""
    at = places[0]
    before, after = "".join(texts[:at]).lstrip(), "".join(texts[at + 1 :]).rstrip()
    if before.startswith("(") and after.endswith(")") and number < 0:  # an accountant's minus
        before, after, has_own_sign = before[1:], after[:-1], False
    if not (before or after):
        return ""
    size = abs(number) / 1000 ** (len(tokens[at][0]) - len(tokens[at][0].rstrip(",")))
    if any(token[0] == "%" for token in tokens):
        size, after = size * 100, after.replace(" %", "%")
    elif _NUMBER_AND_UNIT.fullmatch(pattern):
        after = f" {after.strip()}"
    digits = _laid_out(size, tokens[at][0] if before or "[$" in section else "")
    if number < 0 and not (has_own_sign and _marks_a_loss(before + after)):
        before = "-" + before.removeprefix("+")
    return before + digits + after


def _section_for(number: Decimal, pattern: str) -> tuple[str, bool]:
    """Return the part of `pattern` that applies, and whether it is for negative numbers alone."""
    sections = _SECTION.findall(f"{pattern};")[:3] or [""]
    sections = [each for each in sections if "@" not in each] or [""]
    if _CONDITION.search(pattern):
        for section in sections:
            condition = _CONDITION.search(section)
            if not condition or _COMPARISONS[condition[1]](number, Decimal(condition[2])):
                return section, bool(condition) and "-" in _CONDITION.sub("", section)
        return "", False
    if number < 0 and sections[1:]:
        return sections[1], True
    return sections[2 if not number and sections[2:] else 0], False


def _marks_a_loss(words: str) -> bool:
    """Return whether these words can stand for a minus, as `−` or `below` can and `€` cannot."""
    return bool(re.search(r"[-−–▼]|[^\W\d]{4}", words))


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency, then its country
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):  # a colour, a condition or padding
        return ""
    return token[1:] if token.startswith("\\") else token.strip('"')


def _laid_out(size: Decimal, digits: str) -> str:
    """Return `size` with the grouping and at least the decimals that `digits` asks for."""
    integer, _, decimals = digits.rstrip(",").partition(".")
    needed = len(f"{size.normalize():f}".partition(".")[2])
    grouping = "," if "," in integer else ""
    return f"{size:{grouping}.{max(needed, decimals.count('0'))}f}"
