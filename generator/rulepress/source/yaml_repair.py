"""Explains a YAML syntax error in an editor's words, and finds what to blank out to read on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from ..diagnostics import Code, Diagnostic, Severity, SourceFile, Span, Text
from .nodes import quote_hint

Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_BEFORE_VALUE = re.compile(r"""\s*(?:- +)*(?:(?:"[^"]*"|'[^']*'|[^\s"'\[{#*@`][^:]*): +)?""")
_INDENT_HINT = "line up keys that belong together, and indent what belongs to a key by two spaces"


@dataclass(frozen=True)
class Repair:
    diagnostic: Diagnostic
    blanked: tuple[int, int] | None = None  # None when the rest cannot be read


def explain(error: yaml.YAMLError, text: str, source: Text) -> Repair:
    """`text` is `source` with earlier faults blanked out."""
    at, context = _offsets(error, text)
    lines = SourceFile("", text)
    if tab := re.match(r"(?m)[ ]*(?:- *)?\t", text[lines.line_at(at).start :]):
        start = lines.line_at(at).start + tab.end() - 1
        hint = "type spaces in place of every tab that starts a line; two for each level"
        return _fault(
            Code.TAB_INDENT, source.locate(start, start + 1), "YAML forbids tabs here", hint
        )
    for start, end in _suspects(lines, at, context):
        trap = _trap(text[start:end], source.locate(start, end))
        if trap and _reads_past(blanked(text, start, end), max(at, end)):
            return Repair(trap, (start, end))
    problem = str(getattr(error, "problem", None) or getattr(error, "reason", "it is malformed"))
    if "':'" in problem:
        message = "this line is neither `key: value` nor part of the text above it"
        hint = "put `: ` after a key, with its space; indent further lines of a text"
        return _fault(Code.YAML_SYNTAX, source.locate(context, context + 1), message, hint)
    if "mapping values" in problem:
        message = "YAML cannot tell where this `:` belongs"
        hints = [_INDENT_HINT, "for text with a colon, use quotes, or start it with `|` on its own"]
        hints.append("a key above it may lack its `: `")
        return _fault(Code.YAML_SYNTAX, source.locate(at, at + 1), message, *hints)
    if "quoted" in str(getattr(error, "context", "")) and "escape" not in problem:
        span = source.locate(context, context + 1)
        return _fault(Code.YAML_SYNTAX, span, "this quote is never closed", "add the closing quote")
    if text[context : context + 1] in ("[", "{"):
        message = f"YAML finds no end to this `{text[context]}`"
        hint = "close it, and put commas between its items"
        return _fault(Code.YAML_SYNTAX, source.locate(context, context + 1), message, hint)
    span = source.locate(at, min(at + 1, len(text)))
    if "control" in problem or "special" in problem:
        return _fault(Code.YAML_SYNTAX, span, "here is an invisible control character", "retype it")
    message = "this line does not line up with those above it" if "expected" in problem else problem
    return _fault(Code.YAML_SYNTAX, span, message, _INDENT_HINT)


def blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "x" * (end - start) + text[end:]


def _offsets(error: yaml.YAMLError, text: str) -> tuple[int, int]:
    """Where the parser gave up, and where the thing that it was reading starts."""
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        at = min(error.problem_mark.index, len(text))
        return at, error.context_mark.index if error.context_mark else at
    unreadable = yaml.reader.Reader.NON_PRINTABLE.search(text)
    return (unreadable.start(),) * 2 if unreadable else (0, 0)


def _suspects(lines: SourceFile, at: int, context: int) -> Iterator[tuple[int, int]]:
    """Stretches of text that may have wanted quotes, the likeliest first."""
    before = len(lines.text[: lines.line_at(at).start].rstrip())
    for offset in dict.fromkeys([at, context, before]):
        line = lines.line_at(offset)
        prefix = _BEFORE_VALUE.match(line.text)
        start, end = (
            line.start + (prefix.end() if prefix else 0),
            line.start + len(line.text.rstrip()),
        )
        if lines.text[start : start + 1] in ("[", "{"):
            separators = re.compile(r"[\[{,] *|: +").finditer(lines.text, start, min(offset, end))
            for separator in [*separators][::-1][:8]:
                yield separator.end(), _item_end(lines.text, separator.end(), end)
        yield start, end


def _item_end(text: str, start: int, limit: int) -> int:
    depth = 0
    for at in range(start, limit):
        if depth == 0 and text[at] in ",]}":
            return start + len(text[start:at].rstrip())
        depth += (text[at] in "([{") - (text[at] in ")]}")
    return limit


def _trap(value: str, span: Span) -> Diagnostic | None:
    hint = quote_hint(value)
    if not value or (value[0] in "[{" and _item_end(value, 1, len(value)) == len(value)):
        return None
    if value == "-":
        message, hint = "YAML reads a lone `-` as the start of a list", f"{hint}, or leave it empty"
    elif value.startswith(("{{", "[[")):
        message = f"YAML has its own meaning for `{value[:2]}` at the start of a value"
    elif value[0] in "[{":
        if sum(map(value.count, "[{")) != sum(map(value.count, "]}")) or value[-1] in "]}":
            return None
        message = f"YAML takes this value to end where its `{value[0]}` is closed"
    elif value[0] in "\"'":
        if value[0] not in value[1:]:
            return None
        if "\\" in value and value[-1] == value[0] == '"':
            message, hint = "a `\\` inside double quotes is an escape", quote_hint(value[1:-1])
        else:
            message = "YAML takes this value to end at its second quote"
    elif value[0] in "*&!@`%|>," or value.startswith(("- ", "? ")):
        message = f"YAML has its own meaning for `{value[0]}` at the start of a value"
    elif re.search(r":( |$)", value):
        message = "YAML reads the colon in this text as the end of a key"
    elif re.search(r"[\[\]{}]", value):
        message = "inside `[ ]` or `{ }`, YAML reads these brackets as its own"
    else:
        return None
    return Diagnostic(Severity.ERROR, Code.NEEDS_QUOTES, span, message, (hint,))


def _reads_past(text: str, offset: int) -> bool:
    try:
        for event in yaml.parse(text, Loader):
            if event.start_mark and event.start_mark.index > offset + 1000:
                break
    except yaml.YAMLError as error:
        return _offsets(error, text)[0] > offset + 1
    return True


def _fault(code: Code, span: Span, message: str, *hints: str) -> Repair:
    return Repair(Diagnostic(Severity.ERROR, code, span, message, hints))
