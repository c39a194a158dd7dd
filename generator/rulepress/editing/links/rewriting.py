"""Spells a repair as its place demands: in Markdown, a table's cell, a YAML value or a CSV line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...diagnostics import Code, Refusal, Report, SourceFile, Text
from ...diagnostics.places import Edit
from ...frontend.source.markdown import dialect, lines_in
from ...frontend.source.nodes import Faulty, Scalar
from ...frontend.source.sheets.grids import delimiter_of
from ...util.grouping import grouped
from ..changes import FileChange, write_changes
from ..changes.splicing import applied
from ..changes.values import escaped_in_yaml
from .mentions import Form, Mention
from .passages import Notation, Passage, scalars_in
from .suggestions import Suggestion, embedded_name

_UNFIT_FOR_PLAIN_YAML = re.compile(r"\A[\[!#]|:\s|\s#")
_UNFIT_IN_BRACKETS = re.compile(r"[\[\]{},]")


@dataclass(frozen=True)
class Repair:
    link: Mention
    suggestion: Suggestion


def write_repairs(repairs: Iterable[Repair], report: Report) -> list[Repair]:
    """Write and return the repairs. A file gets all of its own, or none and an error."""
    by_file = grouped((path, each) for each in repairs if (path := each.link.passage.path))
    written: list[Repair] = []
    for path, own in by_file.items():
        with report.catching():
            file = own[0].link.span.file
            _confirm_yaml(file, edits := repair_edits(own), _by_passage(own))
            write_changes([FileChange(path, file, edits)])
            written += own
    return written


def repair_edits(repairs: list[Repair]) -> list[Edit]:
    """Return the edits to the one file in which these links stand."""
    passages = _by_passage(repairs).items()
    return [edit for passage, own in passages for edit in _in_file(passage, own)]


def _by_passage(repairs: list[Repair]) -> dict[Passage, list[Edit]]:
    edits: dict[Passage, list[Edit]] = defaultdict(list)
    for repair in repairs:
        edits[repair.link.passage] += _link_edits(repair.link, repair.suggestion)
    return edits


def _link_edits(link: Mention, suggestion: Suggestion) -> list[Edit]:
    """Return the edits to the passage's text, which never touch a label."""
    text, target = link.passage.text, suggestion.target
    if link.name is not None:
        name = embedded_name(link.name) if link.form is Form.EMBED else link.name
        new = suggestion.address if link.form is Form.ADDRESS else target
        return [Edit(link.name_start, link.name_start + len(name), new)]
    label_end = link.start + 1 + len(link.label)
    if link.form is Form.EMPTY_IMAGE:
        return [Edit(label_end, link.end, f"]({suggestion.address})")]
    # Straight after `!` a link would be an embed, and straight before `(x.y)` a label.
    opening = " " * text.endswith("!", 0, link.start) + "[["
    closing = "]]" + " " * bool(re.match(r"\([^()\s]*[.:/#]", text[link.end : link.end + 200]))
    if not link.label.strip():
        return [Edit(link.start, link.end, f"{opening}{target}{closing}")]
    bar = "\\|" if text.count("\n", 0, link.start) in _table_lines(text) else "|"
    named = "" if link.label == target else target + bar
    return [Edit(link.start, link.start + 1, opening + named), Edit(label_end, link.end, closing)]


@lru_cache(maxsize=1)
def _table_lines(markdown: str) -> set[int]:
    return lines_in(dialect().parse(markdown), "table_open")


def _in_file(passage: Passage, edits: list[Edit]) -> Iterator[Edit]:
    text = passage.text
    if passage.notation is Notation.DELIMITED:
        edits = list(_in_cells(text, edits))
    quote = text.style if isinstance(text, Scalar) else ""
    if isinstance(text, Scalar) and _needs_quotes(passage, applied(text, edits)):
        quote = "'" if re.search(r'["\\]', applied(text, edits)) else '"'
        edits = [*edits, *_doubled_quotes(text, edits, quote)]
        yield Edit(text.span.start, text.span.start, quote)
        yield Edit(text.span.end, text.span.end, quote)
    for edit in edits:
        span = text.locate(edit.start, edit.end)
        yield Edit(span.start, span.end, escaped_in_yaml(edit.new, quote))


def _needs_quotes(passage: Passage, value: str) -> bool:
    text = passage.text
    if not isinstance(text, Scalar) or text.style:
        return False
    in_brackets = passage.notation is Notation.YAML_IN_BRACKETS and _UNFIT_IN_BRACKETS.search(value)
    return bool(isinstance(text, Faulty) or in_brackets or _UNFIT_FOR_PLAIN_YAML.search(value))


def _doubled_quotes(text: str, edits: list[Edit], quote: str) -> Iterator[Edit]:
    """Yield edits that write each kept quote again, which escapes it."""
    for match in re.finditer(quote, text):
        if not any(edit.start <= match.start() < edit.end for edit in edits):
            yield Edit(*match.span(), quote)


def _in_cells(line: Text, edits: list[Edit]) -> Iterator[Edit]:
    """Yield the edits, with quotes for a cell that would now hold the delimiter."""
    delimiter = delimiter_of(line.span.file)
    for cell in re.finditer(rf' *"(?:[^"]|"")*"?|[^{re.escape(delimiter)}]+', line):
        own = [edit for edit in edits if cell.start() <= edit.start < cell.end()]
        is_quoted = cell[0].lstrip().startswith('"')
        if is_quoted or any(delimiter in edit.new for edit in own):
            own = [Edit(each.start, each.end, each.new.replace('"', '""')) for each in own]
            if not is_quoted:
                kept = (cell.start() + quote.end() for quote in re.finditer('"', cell[0]))
                own += [Edit(at, at, '"') for at in (*kept, *cell.span())]
        yield from own


def _confirm_yaml(file: SourceFile, edits: list[Edit], changes: dict[Passage, list[Edit]]) -> None:
    """Read the new text back, and refuse unless it differs by the links alone."""
    changes = {each: own for each, own in changes.items() if isinstance(each.text, Scalar)}
    if not changes:
        return
    meant = {each.text.span.start: applied(each.text, own) for each, own in changes.items()}
    before = [(keys, meant.get(text.span.start, text)) for text, keys, _ in scalars_in(file)]
    after = scalars_in(SourceFile(file.name, applied(file.text, edits)))
    if before != [(keys, text) for text, keys, _ in after]:
        span = next(iter(changes)).text.span
        message = "a link cannot be written into this file without changing what else it says"
        raise Refusal.of(Code.CANNOT_WRITE, span, message, "put the value in quotes, and try again")
