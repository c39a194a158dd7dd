"""The search for text that needed quotes, when that is why YAML cannot be parsed."""

import re
from collections.abc import Iterator

from ....diagnostics import Code, Diagnostic, Hint, Span
from ..nodes import COLON_IN_TEXT, CUT_OFF, LONE_DASH, opens_as_markdown, own_meaning, quote_hint
from .lines import Line, Lines

PROSE_KEYS = ("text", "description", "credit", "license", "footnote")

_COMMENT = re.compile(r"\s+#")
_KEY = re.compile(r"(?:[a-z_]\w*|[-+–−\d ]+):")
_SEPARATOR = re.compile(r"[\[{,] *|: +")
_LONG_TEXT = re.compile(r"""("[^"]*+"|'[^']*+')(?= *$)""", re.MULTILINE)
_MOST_SUSPECTS = 8


def suspects(lines: Lines, at: int, context: int) -> Iterator[tuple[int, int]]:
    """Yield stretches that may need quotes, the likeliest first. The parser stopped `at`."""
    number = lines.number_at(at)
    # A quote that is left open runs on to the next one, which may be many lines below.
    open_quotes = list(_open_quotes(lines, number))
    above = lines[max(0, number - 1)].end
    for offset in dict.fromkeys([*open_quotes[-_MOST_SUSPECTS:], at, context, above]):
        line = lines[lines.number_at(offset)]
        if line.value.startswith(("[", "{")):
            yield from _items_before(lines.text, line, offset)
        if line.is_bare and (colon := line.value.find(": ")) > 0:
            yield line.start, line.start + colon
        if line.key.startswith(("<", ">", "|", "%", "!", "&")):
            yield line.start, line.start + len(line.key)
        yield line.value_start, line.end


def fault_in(value: str, span: Span, line: Line) -> Diagnostic | None:
    """Return the fault in `value`, if YAML would not read it as the text that it seems to be."""
    is_whole = value == line.value and not line.is_bare
    if value.startswith(('"', "'")):
        return _fault_in_quoted(value, span, is_whole)
    if not value or not (message := _misreading(value)):
        return None
    if value == "-":
        hint = f"{quote_hint(value)}, or leave it empty"
        return Diagnostic.error(Code.NEEDS_QUOTES, span, message, hint)
    if message == COLON_IN_TEXT:  # which may be a key that lacks its own line, or its comma
        is_certain = is_whole and (line.key in PROSE_KEYS or not _KEY.match(value))
    else:
        is_certain = opens_as_markdown(value) or (value[0].isalnum() and "[[" in value)
    return Diagnostic.error(Code.NEEDS_QUOTES, span, message, _quoting(span, is_certain))


def _quoting(span: Span, is_certain: bool) -> Hint:
    """Return the hint for a value up to its comment, which quotes would make part of the book."""
    comment = _COMMENT.search(span.text)
    if comment and not CUT_OFF.match(span.text, comment.start()):
        span, comment = Span(span.file, span.start, span.start + comment.start()), None
    return quote_hint(span.text, span, is_certain and not comment)


def _open_quotes(lines: Lines, before: int) -> Iterator[int]:
    """Yield the end of each line with an open quote, unless its text goes on in indented lines."""
    after_text = 0
    for number, line in enumerate(lines[:before]):
        if number < after_text or not _has_open_quote(line):
            continue
        text = _LONG_TEXT.match(lines.text, line.value_start)
        following = range(number + 1, lines.number_at(text.end()) + 1 if text else 0)
        # Without a key before it, the text may go on in line with its own start.
        least = line.indent if line.is_bare else line.indent + 1
        if following and all(lines[each].indent >= least for each in following):
            after_text = following.stop
        else:
            yield line.end


def _has_open_quote(line: Line) -> bool:
    return bool(line.value.count('"') % 2 or (line.value[:1] == "'" and line.value[-1] != "'"))


def _fault_in_quoted(value: str, span: Span, is_whole: bool) -> Diagnostic | None:
    quote, inner = value[0], value[1:-1]
    if quote not in value[1:]:
        hint = f"add the closing quote, or {quote_hint(value)}"
        return Diagnostic.error(Code.YAML_SYNTAX, span, "this quote is never closed", hint)
    if value[-1] == quote and quote not in inner:
        if quote == "'" or "\\" not in inner:
            return None
        message, meant = "a `\\` inside double quotes is an escape", inner
    else:
        has_apostrophe = value[-1] == quote == "'" and inner.count("'") % 2
        message = "YAML takes this value to end at its second quote"
        meant = inner if has_apostrophe else value
    # An escape, a key or a comment may be meant.
    is_certain = is_whole and not re.search(r"\\|[\"']:|\s#", value)
    meant = span.text if meant == value else span.text[1:-1]  # with what the repair blanked out
    return Diagnostic.error(Code.NEEDS_QUOTES, span, message, quote_hint(meant, span, is_certain))


def _misreading(value: str) -> str | None:
    if value == "-":
        return LONE_DASH
    if value[0] in "[{":
        return _misread_brackets(value)
    if value[0] in "*&!@`%|>," or value.startswith(("- ", "? ")):
        return own_meaning(value[0])
    if re.search(r":( |$)", value):
        return COLON_IN_TEXT
    if re.search(r"[\[\]{}]", value):
        return "inside `[ ]` or `{ }`, YAML reads these brackets as its own"
    return None


def _misread_brackets(value: str) -> str | None:
    """Return a message if text follows the closing bracket, as in `[[camp]] is safe`."""
    depth = 0
    for at, character in enumerate(value):
        depth += (character in "[{") - (character in "]}")
        if depth == 0 and re.match(r" *[^\s\]}#]", value[at + 1 :]):
            if value.startswith(("{{", "[[")):
                return own_meaning(value[:2])
            return f"YAML takes this value to end where its `{value[0]}` is closed"
    return None


def _items_before(text: str, line: Line, offset: int) -> Iterator[tuple[int, int]]:
    separators = _SEPARATOR.finditer(text, line.value_start, min(offset, line.end))
    for separator in [*separators][::-1][:_MOST_SUSPECTS]:
        yield separator.end(), _item_end(text, separator.end(), line.end)


def _item_end(text: str, start: int, limit: int) -> int:
    depth = 0
    for at in range(start, limit):
        if depth == 0 and text[at] in ",]}":
            return start + len(text[start:at].rstrip())
        depth += (text[at] in "([{") - (text[at] in ")]}")
    return limit
