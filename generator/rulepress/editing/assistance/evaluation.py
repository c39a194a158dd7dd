"""Works out the value or the odds of a formula, and words them as Markdown."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, groupby
from math import ceil
from typing import Any

from ...diagnostics import Refusal, Text
from ...evaluate import FAILURES, Odds, TooCostlyError, from_runtime
from ...frontend.resolve.context import NeedsDice
from ...frontend.resolve.formats import format_of
from ...frontend.resolve.locals import NO_LOCALS, Locals
from ...language import tree, types
from ...model import Book, RecordValue, ValueFormat
from ...model.display import percent, show
from .books import OpenBook

_MOST_LINES = 20
_BAR_WIDTH = 20
_LABEL_WIDTH = 32
_RARE = Fraction(1, 500)
_NOWHERE = Text.without_file("").span


def as_text(words: str, most: int = 300) -> str:
    """Return the words on one line of Markdown, which shows them as they are."""
    return re.sub(r"[\\`*_\[\]<>&#|~]", r"\\\g<0>", shortened(words, most))


def as_code(words: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    padding = " " * (len(fence) - 1)  # keeps a backtick in the words apart from the fence
    return f"{fence}{padding}{shortened(words, 120)}{padding}{fence}"


def shortened(words: str, most: int) -> str:
    line = " ".join(words.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def printed_value(book: OpenBook, expr: tree.Expr, locals: Locals) -> str | None:
    """Return a formula's value as a page prints it, or None unless it is certain."""
    context = book.context
    with suppress(Refusal, NeedsDice):
        if book.can_work_out(expr, locals):
            value = from_runtime(context.evaluate(expr, locals.values, _NOWHERE))
            return show(context.first_column(value), _format(book, expr, locals))
    return None


def odds_in_words(book: OpenBook, expr: tree.Expr, locals: Locals = NO_LOCALS) -> str:
    """Return the exact odds as a chart, or nothing if the formula is certain or faulty."""
    if not book.can_work_out(expr, locals):
        return ""
    try:
        weighed = book.calculator.odds(expr, book.calculator.env(locals.values))
    except TooCostlyError:
        return "Its odds take too long to work out here. `rulepress odds` tries for longer."
    except (Refusal, *FAILURES):
        return ""
    odds = Odds.of(weighed, expr.type, _book_with(book, expr.type))
    if len(odds.chances) < 2:
        return ""
    if expr.type == types.BOOL:
        return f"True **{as_text(percent(odds.chances[True]))}** of the time."
    format = _format(book, expr, locals)
    if odds.mean is None:
        return _chart([*_named_lines(book, odds, format)], adds_up=False)
    least, *_, most = (show(each, format) for each in odds.chances)
    reach = f"From {least} up" if odds.cut_off else f"From {least} to {most}"
    mean = show(odds.mean, replace(format, style="rounded"))
    chart = _chart([*_number_lines(odds, format)])
    return f"{as_text(reach)}, and **{as_text(mean)}** on average.\n\n{chart}"


def _book_with(book: OpenBook, type: types.Type) -> Book:
    """Return a book with the table or the rule that puts the values of a type in order."""
    match types.innermost(type):
        case types.RowType(id) | types.RecordType(id) if definition := book.definition(id):
            return Book(id=book.id, title="", definitions={id: definition})
    return Book(id=book.id, title="", definitions=book.definitions)


def _format(book: OpenBook, expr: tree.Expr, locals: Locals) -> ValueFormat:
    return format_of(expr, book.context.registry, locals.slots)


def _number_lines(odds: Odds, format: ValueFormat) -> Iterator[tuple[str, Fraction]]:
    """Yield each value with its chance. If there are many, neighbours share a line."""
    values = list(odds.chances)
    below = list(accumulate(odds.chances.values()))
    is_long = len(values) > _MOST_LINES or odds.cut_off
    # The rare values at either end join the line of `first` or `last`.
    first = next(at for at, p in enumerate(below) if p >= _RARE or not is_long)
    last = next((at for at, p in enumerate(below) if is_long and 1 - p < _RARE), len(values) - 1)
    reach = Fraction(values[last] - values[first])
    width = ceil((reach + 1) / _MOST_LINES) if reach >= _MOST_LINES else reach / (_MOST_LINES - 1)

    def line_of(at: int) -> int:
        at = min(max(at, first), last)
        return at if last - first < _MOST_LINES else int((values[at] - values[first]) // width)

    bare = ValueFormat(denominations=format.denominations)
    for _, run in groupby(range(len(values)), line_of):
        places = list(run)
        ends = dict.fromkeys(show(values[at], bare) for at in (places[0], places[-1]))
        is_open = odds.cut_off and places[-1] == len(values) - 1
        label = f"{next(iter(ends))} or more" if is_open else " to ".join(ends)
        yield label, sum((odds.chances[values[at]] for at in places), Fraction(0))


def _named_lines(book: OpenBook, odds: Odds, format: ValueFormat) -> Iterator[tuple[str, Fraction]]:
    """Yield the likeliest values in their own order. A rule's results go by their outcome."""
    chances: dict[str, Fraction] = {}
    for value, chance in odds.chances.items():
        label = _label(book, value, format)
        chances[label] = chances.get(label, 0) + chance
    is_long = len(chances) > _MOST_LINES
    shown = set(sorted(chances, key=lambda each: -chances[each])[: _MOST_LINES - is_long])
    yield from (each for each in chances.items() if each[0] in shown)
    if others := [chance for label, chance in chances.items() if label not in shown]:
        yield f"{len(others):,} others", sum(others, Fraction(0))


def _label(book: OpenBook, computed: Any, format: ValueFormat) -> str:
    value, first_column = from_runtime(computed), book.context.first_column
    if not (isinstance(value, RecordValue) and value.type.is_result):
        return show(first_column(value), format)
    fields = (f"{name} {show(first_column(each))}" for name, each in value.fields.items())
    return str(value.fields.get("outcome") or ", ".join(fields))


def _chart(lines: list[tuple[str, Fraction]], adds_up: bool = True) -> str:
    """Return a block of bars. With `adds_up`, each also has the chance of that much or more."""
    labels = [shortened(label, _LABEL_WIDTH).replace("```", "'''") for label, _ in lines]
    width, likeliest, left = max(map(len, labels)), max(p for _, p in lines), Fraction(1)
    rows = [f"{'':{width}}  chance" + "  at least" * adds_up]
    for label, (_, chance) in zip(labels, lines, strict=True):
        at_least = f"  {percent(left):>8}" * adds_up
        bar = "█" * round(_BAR_WIDTH * chance / likeliest)
        rows.append(f"{label:>{width}}  {percent(chance):>6}{at_least}  {bar}".rstrip())
        left -= chance
    return "\n".join(["```text", *rows, "```"])
