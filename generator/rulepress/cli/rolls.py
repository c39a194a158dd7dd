"""What `roll` prints: one roll with its working, a generator's card, or many of either."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from .. import runtime
from ..backends.python.names import python_name
from ..diagnostics import Code, Refusal
from ..evaluate.cards import printable
from ..frontend.source.sheets.guards import guarded
from ..language import types
from ..language.types import Type
from ..model import Book
from ..project.questions import Question, RollTrace, roll_many
from .output import Reply, RollFormat
from .values import as_csv, as_json, as_lines, fields_in, trace_lines, with_units

_HUGE = 10**300  # which no floating-point number could go far beyond
_MOST_LEVELS = 3  # since a rule's result may hold another of its own

_Cell = tuple[str, Any, Type]  # a column's name, and its value with the type of that


def answer_rolls(
    reply: Reply,
    question: Question,
    rolls: str | None,
    seed: int | None,
    times: int | None,
    format: RollFormat,
) -> None:
    """Roll the formula once, or so many `times`, and put what came up in the reply."""
    is_data, is_one = format in (RollFormat.JSON, RollFormat.CSV), times is None
    script = None if rolls is None else _numbers(rolls)
    count = 1 if times is None else times
    traces = roll_many(question, script, seed, count, with_cards=not is_data)
    if format is RollFormat.JSON:
        reply.data = _as_json(traces, question, is_one)
    else:
        reply.lines, reply.data = _as_lines(traces, question, is_one, format), {}


def _numbers(text: str) -> list[int]:
    """Return the dice that were typed after `--rolls`."""
    words = text.replace("−", "-").replace(",", " ").split()
    if not all(re.fullmatch("[-+]?[0-9]{1,18}", word) for word in words):
        hint = "give whole numbers with commas between them: `--rolls 3,4`"
        raise Refusal.of(Code.BAD_ROLLS, None, f"`{text}` is not a list of rolls", hint)
    return [100 if word == "00" else int(word) for word in words]


def _as_json(traces: list[RollTrace], question: Question, is_one: bool) -> dict[str, object]:
    values = [as_json(each.value, question.type, question.book) for each in traces]
    if is_one:
        return {"value": values[0], "rolls": traces[0].rolls}
    return {"values": values, "rolls": [each.rolls for each in traces]}


def _as_lines(
    traces: list[RollTrace], question: Question, is_one: bool, format: RollFormat
) -> list[str]:
    """Return a sheet, the cards, a table in Markdown, or else each value. One has its working."""
    type, book = question.type, question.book
    if format is RollFormat.CSV:
        return [_as_csv([list(_cells(each.value, type, book)) for each in traces])]
    if question.generator:
        return ["\n\n---\n\n".join(each.card for each in traces)]
    if format is RollFormat.MARKDOWN:
        return _as_table([list(_cells(each.value, type, book)) for each in traces])
    if is_one:
        return [*trace_lines(traces[0]), *as_lines(traces[0].value, type, book)]
    values = [as_lines(each.value, type, book) for each in traces]
    gap = "\n\n" if any(lines[1:] for lines in values) else "\n"
    return [gap.join("\n".join(lines) for lines in values)]


def _cells(value: Any, type: Type, book: Book, path: tuple[str, ...] = ()) -> Iterator[_Cell]:
    """Yield a cell for each field. A record or a result within it is spread over columns too."""
    inner = types.required(type)
    is_spread = not path or (isinstance(inner, types.RecordType) and len(path) < _MOST_LEVELS)
    fields = fields_in(inner, book) if is_spread else {}
    if not fields:
        yield ".".join(path) or "value", value, type
    for name, of in fields.items():
        field = None if value is None else getattr(value, python_name(name))
        yield from _cells(field, of, book, (*path, name))


def _as_csv(rows: list[list[_Cell]]) -> str:
    body = ([_csv_cell(value, type) for _, value, type in row] for row in rows)
    return as_csv([[guarded(name) for name, _, _ in rows[0]], *body])


def _csv_cell(value: Any, type: Type) -> str:
    """Return a number as one that a spreadsheet can add up, and all else as text that it keeps."""
    if isinstance(value, bool):
        return runtime.text(value)
    if isinstance(value, int | Fraction):
        exact = runtime.text(value)
        return repr(float(value)) if "/" in exact and -_HUGE < value < _HUGE else exact
    return guarded(_words(value, type))


def _as_table(rows: list[list[_Cell]]) -> list[str]:
    def line(cells: list[str]) -> str:
        safe = (re.sub("[|<]", r"\\\g<0>", " ".join(cell.split())) for cell in cells)
        return f"| {' | '.join(safe)} |"

    names = [name for name, _, _ in rows[0]]
    body = (line([_words(value, type) for _, value, type in row]) for row in rows)
    return [line(names), line(["---"] * len(names)), *body]


def _words(value: Any, type: Type) -> str:
    if isinstance(value, list):
        return "; ".join(_words(item, type) for item in value)
    if value is None or isinstance(value, runtime.Row | runtime.Record):
        return "" if value is None else runtime.text(printable(value))
    return with_units(value, type) if types.denominations_in(type) else runtime.text(value)
