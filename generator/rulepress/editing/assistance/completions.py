"""Chooses what to offer at a cursor."""

from .books import OpenBook
from .completion_items import CompletionList
from .cursor import Cursor
from .data_completions import complete_data
from .formula_completions import complete_formula
from .formulas import formula_at
from .link_completions import complete_link
from .links import link_at

# The signs after which an editor asks by itself, each with what must stand before the cursor.
_IN_FORMULAS = {".": ".", "[": "[", "(": "(", '"': '"', "'": "'", " ": "{{ "}
_IN_LINKS = {"[": "[[", "(": "](", "#": "#", ":": ":"}
TRIGGERS = sorted({*_IN_FORMULAS, *_IN_LINKS})


def completions_at(book: OpenBook, cursor: Cursor, trigger: str = "") -> CompletionList | None:
    """Return what may be typed at the cursor.

    `trigger` is the sign, if any, that made the editor ask. Plain punctuation gets no answer.
    """

    def is_wanted(openings: dict[str, str]) -> bool:
        typed = cursor.text[: cursor.at]
        return not trigger or (trigger in openings and typed.endswith(openings[trigger]))

    if formula := formula_at(book, cursor):
        return complete_formula(formula, cursor) if is_wanted(_IN_FORMULAS) else None
    if link := link_at(cursor):
        return complete_link(book, link) if is_wanted(_IN_LINKS) else None
    return None if trigger else complete_data(book, cursor)
