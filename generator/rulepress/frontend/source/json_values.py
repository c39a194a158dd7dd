"""The values in a JSON file, each with its place. Only what is asked for is taken apart."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, islice
from typing import Literal

from ...diagnostics import Code, Hint, Refusal, Rewrite, SourceFile, Span
from ...diagnostics.places import Edit
from ...util.grouping import grouped
from .files import CONTROLS
from .markdown.tidying import tidy_value
from .nodes import Scalar

JSON_ENDING = ".json"
MAX_DEPTH = 100

Kind = Literal["object", "list", "text", "null", "plain"]  # `plain` is a number, true or false

_KINDS: dict[str, Kind] = {"{": "object", "[": "list", '"': "text", "n": "null"}
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_ALL_BUT_BRACKETS = re.compile(rf'(?:{_STRING}|[^"\[\]{{}}]++)++', re.DOTALL)
_TO_NEXT_BRACKET = re.compile(rf'(?:{_STRING}|[^"\[\]{{}}]++)*+(.)', re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])", re.DOTALL)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_SMALL_EXPONENT = re.compile(r"-?[0-9.]+[eE][-+]?0*[0-9]{1,2}")
_MARGIN = re.compile(r"\A\s+|(?<!\s)\s++\Z")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")

# It only finds where values end, so it keeps nothing and converts no number.
_skip = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len).raw_decode


@dataclass(frozen=True)
class JsonValue:
    """A value in a file that is known to be well-formed."""

    span: Span

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.span.file.text[self.span.start], "plain")

    def items(self) -> Iterator[JsonValue]:
        """Yield a list's items, or an object's keys and values in turn."""
        file, at = self.span.file, self.span.start + 1
        while (start := _past(_BETWEEN_VALUES, file.text, at)) < self.span.end - 1:
            _, at = _skip(file.text, start)
            yield JsonValue(Span(file, start, at))

    def members(self) -> Iterator[tuple[JsonValue, JsonValue]]:
        """Yield an object's keys with their values, repeats included."""
        items = self.items()
        return zip(items, items, strict=True)

    @cached_property
    def fields(self) -> dict[str, list[JsonValue]]:
        """Return an object's values by key. A key that is repeated has several."""
        return grouped((key.name, value) for key, value in self.members())

    @property
    def name(self) -> str:
        """Return a key's text."""
        written = self.span.text
        return _decoded(written) if "\\" in written else written[1:-1]

    def scalar(self) -> Scalar:
        """Return a text, a number, true or false as it would be typed in YAML. Null is blank."""
        written = self.span.text
        if self.kind == "text":
            text = Scalar(self.name, self.span)
            text.style = '"'
            if _HALF_CHARACTER.search(text):
                message = "this text holds half of a character, such as an emoji that was cut off"
                raise Refusal.of(Code.BAD_VALUE, self.span, message, "remove the lone `\\ud…`")
            margins = [Edit(*each.span(), "") for each in _MARGIN.finditer(text)]
            return tidy_value(text.edited(margins))
        if written in ("NaN", "Infinity", "-Infinity"):
            message = f"`{written}` is no value in JSON"
            raise Refusal.of(Code.BAD_VALUE, self.span, message, "for an empty cell, write `null`")
        if _SMALL_EXPONENT.fullmatch(written):
            written = format(Decimal(written), "f")
        return Scalar("" if self.kind == "null" else written, self.span)


def read_json(file: SourceFile) -> JsonValue:
    """Return the file's one value, or refuse at the first place where it is not JSON."""
    _check_depth(file)
    start = _past(re.compile(r"\s*"), file.text, 0)
    try:
        _, end = _skip(file.text, start)
    except json.JSONDecodeError as error:
        raise _syntax_error(file, error.pos, error.msg) from None
    if extra := re.compile(r"\S").search(file.text, end):
        raise _syntax_error(file, extra.start(), "Extra data")
    return JsonValue(Span(file, start, end))


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _decoded(written: str) -> str:
    """Return a string's text, normalised as a file's own is."""
    lines = re.sub(r"\r\n?", "\n", json.loads(written))
    return unicodedata.normalize("NFC", CONTROLS.sub("", lines))


def _check_depth(file: SourceFile) -> None:
    steps = map(_STEPS.__getitem__, _ALL_BUT_BRACKETS.sub("", file.text))
    too_deep = (at for at, depth in enumerate(accumulate(steps)) if depth > MAX_DEPTH)
    if (at := next(too_deep, None)) is not None:
        bracket = next(islice(_TO_NEXT_BRACKET.finditer(file.text), at, None))
        message = f"JSON may nest at most {MAX_DEPTH} levels deep"
        raise Refusal.of(Code.LIMIT, Span(file, *bracket.span(1)), message, "flatten it")


def _without_comma(file: SourceFile, at: int) -> Rewrite:
    """Return the fix for a comma too many. If it follows a last item, the others that do go too."""
    found = _STRING_OR_LAST_COMMA.finditer(file.text, at)
    edits = [Edit(*each.span(), "") for each in found if each[0] == ","]
    if not edits or edits[0].start != at:  # between two commas, a value may be missing
        return Rewrite.of(Span(file, at, at + 1), "")
    blanked = Edit.applied(file.text, [each._replace(new=" ") for each in edits])
    try:
        json.loads(blanked, parse_int=len)
    except json.JSONDecodeError as error:  # past another fault, texts cannot be told from the rest
        edits = [edits[0], *(each for each in edits[1:] if each.start < error.pos)]
    title = "Remove each `,` that follows a last item" if edits[1:] else "Remove `,`"
    return Rewrite(title, file, tuple(edits), is_certain=True)


def _syntax_error(file: SourceFile, at: int, complaint: str) -> Refusal:
    """Return the refusal for the decoder's complaint, placed where the slip was made."""
    text = file.text
    last = len(text[:at].rstrip()) - 1  # what was read before the decoder stopped
    previous, found = text[max(last, 0) : last + 1], text[at : at + 2]
    if not text.strip():
        message, hint = "this file is empty", 'list the rows in it: `[{"name": "Torch"}]`'
    elif complaint.startswith(("Unterminated string", "Invalid control")):
        message = "this text is not closed, or holds a line break or a tab"
        hint = 'close it with `"`; inside it, write a line break as `\\n` and a tab as `\\t`'
    elif complaint.startswith("Invalid \\"):
        message, hint = "JSON has no such escape", "write a backslash as `\\\\`"
    elif not found:
        at, message = last, "the file ends before every `{` and `[` is closed"
        hint = "close them; if the file was cut short, save or download it again"
    elif found in ("//", "/*") or found[0] == "#":
        message, hint = "JSON has no comments", "remove it"
    elif complaint.startswith("Illegal trailing") or (previous == "," and found[0] in "]},"):
        at = at if complaint.startswith("Illegal trailing") else last
        message = "JSON allows a comma only between two values"
        hint = Hint("remove this one", _without_comma(file, at))
    elif found == "``":
        message, hint = "this line is Markdown, not JSON", "remove the lines of backticks"
    elif found[0] in "'“”„‘’":
        message, hint = f"JSON does not take `{found[0]}` for a quote", 'use the straight `"`'
    elif complaint == "Extra data":
        message = "the JSON has ended before this"
        hint = "put the rows between `[` and `]`, with a comma after each but the last"
    elif "','" in complaint and found[0] in "]}":
        message, hint = f"this `{found[0]}` does not match what is open", "check the brackets"
    elif "','" in complaint:
        at, message = last, "a comma or a closing bracket must follow this"
        hint = 'add it; inside a text, write a quote as `\\"`'
    elif "':'" in complaint:
        at, message, hint = last, "a colon must follow this key", 'write `"key": value`'
    else:
        message = "this is not JSON"
        hint = 'put keys and texts between `"`; all else is a number, `true`, `false` or `null`'
    return Refusal.of(Code.JSON_SYNTAX, Span(file, at, at + 1), message, hint)
