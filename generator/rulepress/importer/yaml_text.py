"""Writes YAML as an editor would: few quotes, short rows on one line, columns lined up."""

import re
from collections.abc import Mapping

from ..model.display import title_of

_WIDTH = 100
_LONGEST_FLOW = 88  # characters of a nested value on one line
_NEEDS_QUOTES = re.compile(r"""^$|^[\s!&*%@`|>'"#,\[\]{}]|^[-?:](?:\s|$)|:(?:\s|$)|\s#|\s$""")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def scalar(text: str, in_brackets: bool = False) -> str:
    """Return a text as YAML, with quotes only if it needs them."""
    text = _UNPRINTABLE.sub(" ", text)
    is_unbalanced = any(text.count(a) != text.count(b) for a, b in ("()", "“”"))
    would_split = in_brackets and (re.search(r"[,?\[\]{}]|^:", text) or is_unbalanced)
    if not (would_split or _NEEDS_QUOTES.search(text)):
        return text
    return "'{}'".format(text.replace("'", "''")) if re.search(r'["\\]', text) else f'"{text}"'


def flow(value: object) -> str:
    """Return a value on one line, as in `{a: [1, 2]}`."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    return scalar(str(value), in_brackets=True)


def key_value(key: str, value: object) -> str:
    return f"{scalar(key)}: {scalar(value) if isinstance(value, str) else flow(value)}"


def declaration(id: str, title: str, type: str, settings: Mapping[str, object]) -> object:
    """Return what stands for a column under `columns`, which is its type alone if that says all."""
    more = {**({} if title == title_of(id) else {"title": title}), **settings}
    return {"type": type, **more} if more else type


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def row_lines(ranges: list[str] | None, names: list[str], rows: list[list[str]]) -> list[list[str]]:
    """Return the lines of each row. Rows too long for a line name their cells."""
    leads = [f"{scalar(each)}:" for each in ranges] if ranges else ["-"] * len(rows)
    if len(rows[0]) == 1:
        return [[f"{lead} {scalar(row[0])}"] for lead, row in zip(leads, rows, strict=True)]
    cells = [[lead, *_bracketed(row)] for lead, row in zip(leads, rows, strict=True)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if sum(widths) + len(widths) + 6 <= _WIDTH:
        return [[" ".join(map(str.ljust, row, widths)).rstrip()] for row in cells]
    lines = [" ".join(row) for row in cells]
    if not names or 4 * sum(len(line) + 6 > _WIDTH for line in lines) <= len(lines):
        return [[line] for line in lines]
    named = [list(map(key_value, names, row)) for row in rows]
    return [
        [lead, *indented(row)] if ranges else [f"- {row[0]}", *indented(row[1:])]
        for lead, row in zip(leads, named, strict=True)
    ]


def _bracketed(row: list[str]) -> list[str]:
    cells = [f"{flow(cell)}," for cell in row]
    cells[0] = f"[{cells[0]}"
    cells[-1] = f"{cells[-1][:-1]}]"
    return cells


def nested_yaml(value: Mapping[str, object]) -> str:
    """Return nested values as YAML: on one line where they fit, and otherwise as blocks."""
    return "".join(f"{line}\n" for line in _block(value))


def _block(value: Mapping[str, object] | list[object]) -> list[str]:
    if isinstance(value, Mapping):
        return [line for key, each in value.items() for line in _entry(f"{scalar(key)}:", each)]
    return [line for each in value for line in _entry("-", each)]


def _entry(lead: str, value: object) -> list[str]:
    if not isinstance(value, Mapping | list):
        text = str(value)
        if "\n" not in text:
            return [f"{lead} {scalar(text)}"]
        return [f"{lead} |-", *indented([" ".join(line.splitlines()) for line in text.split("\n")])]
    is_section = lead in ("tables:", "records:", "columns:", "fields:", "rows:")
    if not value or not (is_section or _is_tall(value) or len(flow(value)) > _LONGEST_FLOW):
        return [f"{lead} {flow(value)}"]
    first, *others = _block(value)
    return [f"- {first}", *indented(others)] if lead == "-" else [lead, *indented([first, *others])]


def _is_tall(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_is_tall, value.values()))
    return any(map(_is_tall, value)) if isinstance(value, list) else "\n" in str(value)
