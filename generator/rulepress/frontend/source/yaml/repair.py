"""The repair of what stops the YAML parser: it is reported, and blanked out.

Every repair keeps the length of the text, so a place in it is the same place in the file.
"""

import re

import yaml

from ....diagnostics import Code, Diagnostic, Hint, Refusal, Report, Rewrite, Text
from ....diagnostics.places import Edit
from . import quotes
from .indents import slipped_line
from .lines import Lines
from .parser import Stop, reach
from .pasted import with_plain_layout
from .syntax import OUT_OF_LINE, Explainer

_SOFT_BREAKS = re.compile("[\x85\u2028\u2029]")  # YAML ends a line at these, and no editor does
_ODD_INDENT = re.compile(r"^ *(\u3000)[ \u3000]*(?=- |[^:\n]+:\s)", re.MULTILINE)
_TAB_INDENT = re.compile(r"^[ -]*(\t)[ \t]*", re.MULTILINE)
_SPACE_INDENT = re.compile(r"^ +[^\s#]", re.MULTILINE)
_IDLE_TABS = re.compile(r"^ *\t[ \t]*(?=$|#)", re.MULTILINE)  # their width makes no difference
_MERGE_MARK = re.compile(r"^<{7} .*", re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LOOK_AHEAD = 1000  # the parser finds some faults only after it has read on
_TAB_HINT = "type spaces in place of every tab that starts a line; two for each level"


class Repairer:
    def __init__(self, source: Text, report: Report) -> None:
        self.text = with_plain_layout(_SOFT_BREAKS.sub(" ", source))
        self.faulty: set[int] = set()  # where the values start that were blanked out
        self._source = source
        self._report = report
        self._after_drop: int | None = None
        self._blank_all(
            yaml.reader.Reader.NON_PRINTABLE, "here is an invisible control character", "retype it"
        )
        self._blank_all(_FENCE, "this line is Markdown, not YAML", "remove it, and its partner")
        if odd := _ODD_INDENT.search(self.text):
            message = "this line is indented with a kind of space that YAML takes for a letter"
            words = "replace these wide spaces with plain ones, all through the file"
            hint = Hint(words, self._with_spaces(_ODD_INDENT))
            report.error(Code.YAML_SYNTAX, source.locate(*odd.span(1)), message, hint)
            self.text = _ODD_INDENT.sub(_spaces, self.text)

    def repair(self, error: yaml.YAMLError) -> None:
        """Report the error and change `text` so that the parser gets further, or else refuse."""
        stop, lines = Stop.of(error, self.text), Lines(self.text)
        if merge := _MERGE_MARK.search(self.text):
            span, hint = self._source.locate(*merge.span()), "keep one side, and remove the marks"
            raise Refusal.of(Code.YAML_SYNTAX, span, "here is an unfinished merge", hint)
        if _IDLE_TABS.search(self.text) or not lines:
            self.text = _IDLE_TABS.sub(_spaces, self.text) if lines else ""
        elif not self._repair_tabs(stop, lines):
            explainer = Explainer(self._source, lines, stop)
            fault = explainer.certain_fault()
            if fault or not self._repair_quotes(stop, lines):
                self._repair_layout(fault or explainer.likely_fault(), lines)

    def _repair_layout(self, fault: Diagnostic, lines: Lines) -> None:
        assert fault.span
        number = lines.number_at(fault.span.start - self._source.span.start)
        # The line after a dropped definition may be out of line only for want of it.
        if lines[number].start != self._after_drop or fault.message != OUT_OF_LINE:
            self._report.extend([fault])
        self._drop_definition(lines, number)

    def _repair_tabs(self, stop: Stop, lines: Lines) -> bool:
        tab = _TAB_INDENT.match(self.text, self.text.rfind("\n", 0, stop.at) + 1)
        if not tab:
            return False
        number = lines.number_at(tab.end())
        span, is_mixed = self._source.locate(*tab.span(1)), _SPACE_INDENT.search(self.text)
        hint = _TAB_HINT if is_mixed else Hint(_TAB_HINT, self._with_spaces(_TAB_INDENT))
        self._report.error(Code.TAB_INDENT, span, "YAML forbids tabs here", hint)
        if is_mixed:
            _, lines[number] = slipped_line(lines, number, [number])
            self._drop_definition(lines, number)
        else:
            self.text = _TAB_INDENT.sub(lambda tabs: tabs[0].replace("\t", " "), self.text)
        return True

    def _repair_quotes(self, stop: Stop, lines: Lines) -> bool:
        for start, end in quotes.suspects(lines, stop.at, stop.context):
            span, line = self._source.locate(start, end), lines[lines.number_at(start)]
            fault = quotes.fault_in(self.text[start:end], span, line)
            if not fault:
                continue
            repaired = self.text[:start] + "x" * (end - start) + self.text[end:]
            beyond = max(stop.at, end) + 2
            if reach(repaired, beyond + _LOOK_AHEAD) >= beyond:
                self._report.extend([fault])
                self.text = repaired
                self.faulty.add(start)
                return True
        return False

    def _with_spaces(self, indents: re.Pattern[str]) -> Rewrite:
        """Return the fix that puts two plain spaces for each tab or wide space in an indent."""
        spans = (self._source.locate(*each.span()) for each in indents.finditer(self.text))
        edits = (Edit(s.start, s.end, s.text.replace("\u3000", "  ").expandtabs(2)) for s in spans)
        return Rewrite("Indent with spaces", self._source.span.file, tuple(edits), is_certain=True)

    def _drop_definition(self, lines: Lines, number: int) -> None:
        start, end = lines.definition_around(number)
        self._after_drop = next((line.start for line in lines if line.start > end), None)
        self.text = self.text[:start] + re.sub(".", " ", self.text[start:end]) + self.text[end:]

    def _blank_all(self, pattern: re.Pattern[str], message: str, hint: str) -> None:
        if first := pattern.search(self.text):
            self._report.error(Code.YAML_SYNTAX, self._source.locate(*first.span()), message, hint)
            self.text = pattern.sub(_spaces, self.text)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])
