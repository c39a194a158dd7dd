"""Finds what the cursor is in, by indents and brackets alone: a parser stops at the first slip."""

import re
from dataclasses import dataclass, replace

from ...diagnostics import SourceFile, Span
from ...frontend.source.sheets.grids import DELIMITED_ENDINGS, delimiter_of
from ..changes.values import CELL_QUOTE, YAML_ENDINGS
from .cursor import Cursor, KeyPath, unescaped

_HEADER_WITHIN = 30  # rows
_QUOTED = r""""(?:[^"\\]|\\.)*+"?|'(?:[^']|'')*+'?"""
_KEY = re.compile(rf"""({_QUOTED}|[^\s#\[{{"'|>](?:(?! #)[^\[{{])*?) *:(?: +|$)(?:&\S+ *)?""")
_DASH = re.compile(r"-(?: +|$)")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)(?:^(?:---|\.\.\.)[ \t]*$|\n\n|\Z)", re.S | re.M)
_CLOSED_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_IN_BRACKETS = re.compile(
    rf"""\s+ | \#.* | (?P<open>\[|\{{(?!\{{)) | (?P<close>[\]}}]) | (?P<comma>,)
      | (?P<colon>:(?!\S)) | (?P<quoted>{_QUOTED}) | (?P<plain>)""",
    re.VERBOSE,
)


@dataclass
class _Level:
    """A key or a list's item that is open: at an indent, or after a bracket."""

    step: str | int | None  # None between `{` or `,` and the next colon
    indent: int = 0


def cursor_at(file: SourceFile, offset: int) -> Cursor | None:
    """Return the cursor at an offset, or None where nothing is read, as in a YAML comment."""
    name, text = file.name.lower(), file.text
    if name.endswith(YAML_ENDINGS):
        return _in_yaml(file, 0, offset)
    if name.endswith(DELIMITED_ENDINGS):
        return _in_sheet(file, offset)
    if not name.endswith(".md"):  # a JSON file or a translation, whose texts are on one line each
        return Cursor(*unescaped(file.line_at(offset), offset, '"'), quote='"')
    front = _CLOSED_FRONT_MATTER.match(text) or _FRONT_MATTER.match(text)
    if front and front.start(1) <= offset < front.end(1) + (front.end(1) == front.end()):
        return _in_yaml(file, front.start(1), offset)
    start, end = text.rfind("\n\n", 0, offset) + 1, text.find("\n\n", offset)
    return Cursor(*unescaped(Span(file, start, len(text) if end < 0 else end), offset))


def _in_yaml(file: SourceFile, start: int, offset: int) -> Cursor | None:
    """Follow the keys and dashes of each line from `start` down to the offset's own."""
    levels: list[_Level] = []
    value: int | None = None  # where the last value starts, if deeper lines may continue it
    end, may_be_key = file.line_at(offset).end, False
    for line in file.text[start:end].split("\n"):
        at, is_last = start, start + len(line) == end
        start += len(line) + 1
        column = min(len(line) - len(line.lstrip()), offset - at)
        if value is not None and levels and column > levels[-1].indent:
            may_be_key = False
            continue
        if line[column : column + 1] in ("", "#") and not is_last:
            continue
        while (dash := _DASH.match(line, column)) and at + column < offset:
            _open_item(levels, column)
            column = min(dash.end(), offset - at)
        levels = [each for each in levels if each.indent < column]
        key = _KEY.match(line, column)
        if key and offset <= at + key.end(1):
            text, cursor = unescaped(Span(file, at + column, at + key.end(1)), offset)
            return Cursor(text, cursor, _path(levels), may_be_key=True, is_key=True)
        if key:
            levels.append(_Level(key[1].strip("\"'"), column))
            column = min(key.end(), offset - at)
        rest, may_be_key = line[column:], not key
        is_stray = not key and rest[:1] not in "[{\"'|>" and not line.lstrip().startswith("-")
        value = at + column if is_last or (rest[:1] not in ("", "#") and not is_stray) else None
    assert value is not None
    return _in_value(Span(file, value, end), offset, _path(levels), may_be_key)


def _open_item(levels: list[_Level], indent: int) -> None:
    while levels and levels[-1].indent > indent:
        levels.pop()
    if levels and levels[-1].indent == indent and isinstance(levels[-1].step, int):
        levels[-1].step += 1
    else:
        levels.append(_Level(0, indent))


def _path(levels: list[_Level]) -> KeyPath:
    return tuple(each.step for each in levels if each.step is not None)


def _in_value(span: Span, offset: int, path: KeyPath, may_be_key: bool) -> Cursor | None:
    typed, file = span.text, span.file
    is_link = typed.startswith("[[") and path[-1:] == ("text",)  # which lacks its quotes
    if re.match(r"\[|\{(?!\{)", typed) and not is_link and offset > span.start:
        return _in_brackets(span, offset, path)
    if quoted := re.match(_QUOTED, typed, re.DOTALL):
        return _in_quotes(Span(file, span.start, span.start + quoted.end()), offset, path)
    if typed[:1] in ("|", ">"):
        start = file.line_at(span.start).end + 1
        if offset < start:
            return None
        return Cursor(*unescaped(Span(file, start, span.end), offset), path)
    comment = re.search(r"(?:^|\s)#.*\Z", typed)
    end = span.start + comment.start() if comment else span.end
    if comment and offset > span.start + typed.index("#", comment.start()):
        return None
    text, at = unescaped(Span(file, span.start, max(end, offset)), offset)
    return Cursor(text, at, path, may_be_key=may_be_key and bool(re.fullmatch(r"\w*\s*", text)))


def _in_quotes(span: Span, offset: int, path: KeyPath) -> Cursor | None:
    quote = span.text[0]
    inside = re.match(r'"((?:[^"\\]|\\.)*)' if quote == '"' else r"'((?:[^']|'')*)", span.text)
    start, end = span.start + 1, span.start + (inside.end() if inside else 1)
    if not start <= offset <= end:
        return None
    return Cursor(*unescaped(Span(span.file, start, end), offset, quote), path, quote)


def _in_brackets(span: Span, offset: int, path: KeyPath) -> Cursor | None:
    file, at, last = span.file, span.start, ""
    levels: list[_Level] = []
    while at <= offset and (token := _IN_BRACKETS.match(file.text, at, span.end)):
        kind, end = token.lastgroup, token.end()
        is_word = kind in ("plain", "quoted")
        if kind == "plain":
            end = _end_of_plain(file.text, at, span.end)
        if (is_word and offset <= end) or at == offset or (token[0].isspace() and offset < end):
            if not levels:
                return None
            here = (*path, *_path(levels))
            if kind == "quoted":
                return _in_quotes(Span(file, at, end), offset, here)
            place = Span(file, at, end) if is_word else Span(file, offset, offset)
            is_key = file.text.startswith(":", place.end)
            may_be_key = levels[-1].step is None
            return Cursor(*unescaped(place, offset), here, "", may_be_key, may_be_key and is_key)
        if kind == "open":
            levels.append(_Level(0 if token[0] == "[" else None))
        elif not levels:
            return None
        elif kind == "close":
            levels.pop()
        elif kind == "comma":
            levels[-1].step = levels[-1].step + 1 if isinstance(levels[-1].step, int) else None
        elif kind == "colon" and levels[-1].step is None:
            levels[-1].step = last
        elif is_word:
            last = file.text[at:end].strip().strip("\"'")
        at = end
    return None


def _end_of_plain(text: str, start: int, end: int) -> int:
    """Return where a value without quotes ends. Unlike YAML, let it hold brackets of its own."""
    depth = 0
    for sign in re.compile(r"[()\[\]{},\n]|:(?!\S)").finditer(text, start, end):
        if sign[0] == "\n" or (not depth and sign[0] in "]},:"):
            return sign.start()
        depth = max(0, depth + (sign[0] in "([{") - (sign[0] in ")]}"))
    return end


def _in_sheet(file: SourceFile, offset: int) -> Cursor | None:
    delimiter = delimiter_of(file)
    ends = re.escape(delimiter) + "\n"
    cells = re.compile(rf' *+(?:"((?:[^"]|"")*+)"?[^{ends}]*+|([^{ends}]*+))([{ends}]?)')
    above: list[list[str]] = []
    row: list[str] = []
    for cell in cells.finditer(file.text):
        group, quote = (2, "") if cell[1] is None else (1, CELL_QUOTE)
        if offset <= cell.start(3):
            start, end = cell.span(group)
            if quote and not start <= offset <= end:
                return None
            text, at = unescaped(Span(file, min(start, offset), end), offset, quote)
            cursor = Cursor(text, at, quote=quote, delimiter=delimiter)
            return replace(cursor, column=len(row), rows_above=tuple(above))
        row.append(cell[group])
        if cell[3] == "\n":
            above += [row] if any(row) and len(above) < _HEADER_WITHIN else []
            row = []
    return None
