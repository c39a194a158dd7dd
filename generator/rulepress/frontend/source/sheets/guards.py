"""The apostrophe that keeps a CSV's text from becoming a formula, a date or a number."""

import re

_GUARD = "'"
_FORMULA = re.compile(r"[\s=+\-@＝＋－＠]|#[A-Z/0]+[!?]?$|(?i:true|false)$")
_COUNT = re.compile("0|[1-9][0-9]{0,9}")  # as a number, it is still shown and saved as typed
_MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    "|ene|abr|ago|dic|fév|avr|mai|jui|aoû|déc|mär|okt|dez"  # in Spanish, French and German
)
_DATE_WORD = re.compile(rf"(?i)(?:{_MONTHS})\w{{0,7}}|[ap]m?|[et年月日時分]")


def guarded(text: str) -> str:
    return _GUARD + text if _is_at_risk(text) else text


def unguarded(text: str) -> str:
    """Return the text without its guard, but with the author's own apostrophe, as in `'Tis`."""
    return text[1:] if text.startswith(_GUARD) and _is_at_risk(text) else text


def _is_at_risk(text: str) -> bool:
    bare = text.lstrip(_GUARD)
    if _COUNT.fullmatch(bare):
        return False
    words = re.findall(r"[^\W\d_]+", bare)
    is_numeric = re.search(r"\d", bare) and all(map(_DATE_WORD.fullmatch, words))
    return bool(is_numeric or _FORMULA.match(bare))
