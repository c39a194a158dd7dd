"""Explanations of faults in the layout of YAML: indents, colons and brackets."""

import re
from dataclasses import dataclass

from ....diagnostics import Code, Diagnostic, Hint, Rewrite, Span, Text
from ..nodes import COLON_IN_TEXT, cut_by_comment
from .indents import slipped_line
from .lines import Line, Lines
from .parser import Stop
from .quotes import PROSE_KEYS

KEY_BEFORE_BRACE = re.compile(r"(?:- +)?(\w+)(?: +|:)(?=\{\w)")
OUT_OF_LINE = "this line does not line up with those around it"

_INDENT_HINT = "line up keys that belong together, and indent what belongs to a key by two spaces"
_BLOCK_HINT = "put a lone `|` after the key, and the text on the indented lines below it"


def no_colon_before_brace(line: Span) -> Diagnostic:
    meant = KEY_BEFORE_BRACE.sub(r"\1: ", line.text, count=1)
    hint = Hint(f"type `{meant}`", Rewrite.of(line, meant, not line.text.startswith("-")))
    return Diagnostic.error(Code.YAML_SYNTAX, line, "this key needs a `: ` before its `{`", hint)


@dataclass(frozen=True)
class Explainer:
    """An explainer of one stop. `lines` are those of `source`, with earlier faults blanked out."""

    source: Text
    lines: Lines
    stop: Stop

    def certain_fault(self) -> Diagnostic | None:
        """Return a fault that quotes would only hide, if there is one."""
        return self._open_bracket() or self._missing_colon()

    def likely_fault(self) -> Diagnostic:
        stop, lines = self.stop, self.lines
        number = lines.number_at(stop.at)
        if "flow" in stop.problem:
            return self._between_items()
        if "quoted" in stop.problem and "escape" not in stop.problem:
            return self._at(stop.context, "this quote is never closed", "add the closing quote")
        if "':'" in stop.problem:
            return self._no_key(lines[lines.number_at(stop.context)])
        if "mapping values" in stop.problem:
            return self._stray_colon(number)
        if stop.at > lines[number].start:
            hint = "remove it, or put the whole value in quotes"
            return self._at(stop.at, "YAML did not expect this here", hint)
        return self._out_of_line(number)

    def _missing_colon(self) -> Diagnostic | None:
        lines = self.lines
        number = lines.number_at(self.stop.at)
        line, parent = lines[number], lines[max(0, lines.parent_of(number))]
        if KEY_BEFORE_BRACE.match(lines.text, line.start, line.end):
            return no_colon_before_brace(self.source.locate(line.start, line.end))
        if "flow" not in self.stop.problem and parent.is_bare and parent.value.isidentifier():
            key = self.source.locate(parent.value_start, parent.end)
            hint = Hint(f"type `{parent.value}:`", Rewrite.of(key, f"{parent.value}:"))
            return self._on(parent, f"`{parent.value}` needs a `:` after it", hint)
        return None

    def _open_bracket(self) -> Diagnostic | None:
        """Return the fault, if a bracket is still open where its key's value has plainly ended."""
        lines, stop = self.lines, self.stop
        if "flow" not in stop.problem:
            return None
        first, last = lines.number_at(stop.context), lines.number_at(stop.at)
        below = (line for line in lines[first + 1 : last + 1] if not line.is_bare)
        key_column = lines[first].indent + 2 * bool(lines[first].is_item and lines[first].key)
        if stop.at < lines[-1].end and all(line.indent > key_column for line in below):
            return None
        start = min(stop.context, lines[first].end - 1)
        if comment := re.compile(r" (#.*)[\]}]").search(lines.text, start, lines[first].end):
            return cut_by_comment(self.source.locate(*comment.span(1)), "put its text in quotes")
        hint = "close it, and put commas between its items"
        return self._at(start, f"YAML finds no end to this `{lines.text[start]}`", hint)

    def _between_items(self) -> Diagnostic:
        if self.lines.text.startswith(",", self.stop.at):
            hint = 'remove it, or type `""` for an empty cell'
            return self._at(self.stop.at, "there is nothing before this comma", hint)
        hint = "put commas between items, and close each `[` with `]` and each `{` with `}`"
        return self._at(self.stop.at, "a comma or a closing bracket is missing before this", hint)

    def _stray_colon(self, number: int) -> Diagnostic:
        """Return the fault of a `key: value` that YAML joined to the line above, or of that."""
        lines, line = self.lines, self.lines[number]
        owner = next((n for n in range(number - 1, -1, -1) if not lines[n].is_bare), -1)
        is_prose = owner >= 0 and lines[owner].key in PROSE_KEYS
        if not is_prose and owner + 1 < number and (owner < 0 or not lines[owner].has_value):
            return self._no_key(lines[owner + 1])
        looks_like_key = re.fullmatch(r"[a-z_]+" if is_prose else r"\w+|[-+−\d].*", line.key)
        if looks_like_key and owner + 1 == number:
            return self._out_of_line(number)
        span = self.source.locate(self.stop.at, self.stop.at + 1)
        hint = f"put the whole text in quotes, or {_BLOCK_HINT}"
        return Diagnostic.error(Code.NEEDS_QUOTES, span, COLON_IN_TEXT, hint)

    def _out_of_line(self, number: int) -> Diagnostic:
        """Return the fault of a slipped line, and correct that line in `lines`."""
        lines = self.lines
        line, above = lines[number], lines[max(0, number - 1)]
        parent = lines.parent_of(number)
        first = lines[parent + 1]
        follows_its_list = line.is_item and above.is_item
        if first.indent == line.indent and first.is_item != line.is_item and not follows_its_list:
            item, other = (first, line) if first.is_item else (line, first)
            odd_one = item if item.key and other.key not in ("", item.key) else other
            hint = "start either all of them with `- `, or none"
            return self._on(odd_one, "this line and those around it mix keys with items", hint)
        slipped, meant = slipped_line(lines, number, [number, number - 1, parent + 1, parent])
        lines[slipped] = meant
        hints = [_INDENT_HINT]
        if above.key in PROSE_KEYS and line.indent > above.indent:
            hints.append(f"if it is more of the text, {_BLOCK_HINT}")
        return self._on(meant, OUT_OF_LINE, *hints)

    def _no_key(self, line: Line) -> Diagnostic:
        if match := re.fullmatch(r"([\w +–-]+?)( *[:：=]\s*)(.*)", line.value):
            joint = self.source.locate(*(line.value_start + at for at in match.span(2)))
            is_certain = match[1].isidentifier() and match[2].strip() != "="
            fix = Rewrite.of(joint, ": ", is_certain, "Put a colon and a space after the key")
            hint: str = Hint(f"type `{match[1]}: {match[3]}`, with a colon and a plain space", fix)
        elif re.match(r"[-–—•*](?![0-9])", line.value):
            hint = f"start an item with a hyphen and a space: `- {line.value[1:].strip()}`"
        else:
            hint = "put `: ` after a key; if this goes on from the text above, indent it further"
        return self._on(line, "this line is neither `key: value` nor an item of a list", hint)

    def _on(self, line: Line, message: str, *hints: str) -> Diagnostic:
        span = self.source.locate(line.start, line.end)
        return Diagnostic.error(Code.YAML_SYNTAX, span, message, *hints)

    def _at(self, offset: int, message: str, hint: str) -> Diagnostic:
        span = self.source.locate(offset, min(offset + 1, len(self.source)))
        return Diagnostic.error(Code.YAML_SYNTAX, span, message, hint)
