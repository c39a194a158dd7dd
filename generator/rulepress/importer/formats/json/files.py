"""Parses a JSON file, with its numbers kept as they were written."""

import json
import re
from dataclasses import dataclass
from typing import Any

from ....diagnostics import Code, Refusal, Report, SourceFile, Span
from ...originals import Originals

MAX_DEPTH = 40
MAX_VALUES = 400_000

Json = Any


class Number(str):
    """A number's digits, which a float would round."""


@dataclass(frozen=True)
class JsonFile:
    origin: str
    file: SourceFile
    value: Json


def read_json(originals: Originals, origin: str, report: Report) -> JsonFile:
    """Return the file's value. A file with a value on each line gives a list."""
    file = originals.sources.read_foreign_text(originals.files[origin], originals.encoding, report)
    _check_limits(file)

    def as_object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        found: dict[str, Json] = {}
        for key, value in pairs:
            if key in found and found[key] != value:
                message = f"an object has `{key}` twice, and only the last value is kept"
                at = max(0, file.text.find(json.dumps(key, ensure_ascii=False)))
                report.warning(Code.LOST_IN_IMPORT, file.line_at(at), message, "rename one of them")
            found[key] = value
        return found

    decoder = json.JSONDecoder(
        object_pairs_hook=as_object,
        parse_int=Number,
        parse_float=Number,
        parse_constant=str,
        strict=False,
    )
    values, at = [], 0
    try:
        while start := re.compile(r"\S").search(file.text, at):
            value, at = decoder.raw_decode(file.text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        message = f"this is not JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}"
        hint = "JSON has double quotes, no comments, and no comma after a last item"
        place = Span(file, error.pos, min(error.pos + 1, len(file.text)))
        raise Refusal.of(Code.UNREADABLE_FILE, place, message, hint) from None
    return JsonFile(origin, file, values[0] if len(values) == 1 else values)


def _check_limits(file: SourceFile) -> None:
    depth = count = 0
    for mark in re.finditer(r'"(?:[^"\\]++|\\.?)*+"?|[\[\]{},]', file.text):
        sign = mark[0][0]
        depth += (sign in "[{") - (sign in "]}")
        count += sign in "[{,"
        if depth > MAX_DEPTH or count > MAX_VALUES:
            message = f"JSON may have at most {MAX_VALUES:,} values, nested {MAX_DEPTH} deep"
            place = Span(file, *mark.span())
            raise Refusal.of(Code.LIMIT, place, message, "split the file, or flatten it")
