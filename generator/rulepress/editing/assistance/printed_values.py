"""Works out what each `{{ formula }}` of a file prints, for an editor to show beside it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...diagnostics import Refusal, Report, Span, Text
from ...frontend.source import markdown
from ...language.parser import parse
from .books import OpenBook
from .evaluation import printed_value, shortened
from .finding_cursor import cursor_at
from .formulas import formula_at

_MOST = 200  # more than a screen shows
_WIDEST = 40


def printed_values(book: OpenBook, shown: Span) -> Iterator[tuple[Span, str]]:
    """Yield each formula in a stretch of a file with its value, if that says anything new."""
    for mark in _marks_in(shown)[:_MOST]:
        cursor = cursor_at(shown.file, mark.start + len("{{"))
        with suppress(Refusal):
            if cursor and (formula := formula_at(book, cursor)):
                expr = formula.checked(parse(formula.text), keep_dice=True)
                value = printed_value(book, expr, formula.locals) if expr else None
                if value and value != "".join(formula.text.split()):
                    yield mark, shortened(value, _WIDEST)


def _marks_in(shown: Span) -> list[Span]:
    file = shown.file
    if file.name.lower().endswith(".md"):  # where code may hold braces
        marks = markdown.find_marks(Text.of(file), Report())
        places = [(m.start, m.end) for m in marks if isinstance(m, markdown.FormulaMark)]
    else:
        places = [each.span() for each in re.finditer(r"\{\{[^{}]*\}\}", file.text)]
    return [Span(file, start, end) for start, end in places if shown.start <= end <= shown.end]
