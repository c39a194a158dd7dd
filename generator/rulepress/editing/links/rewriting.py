"""Turns the repairs of links into edits to their files, and writes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...diagnostics import Code, Refusal, Report, SourceFile
from ...diagnostics.places import Edit
from ...frontend.source.nodes import Scalar
from ...util.grouping import grouped
from ..changes import FileChange, Rewriter, write_changes
from ..changes.splicing import applied
from ..changes.values import Document, label_bar
from .mentions import LinkSyntax, Mention
from .suggestions import Suggestion, embedded_name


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
            document = Document(own[0].link.span.file)
            edits = repair_edits(document, own)
            _confirm_yaml(document, edits, own)
            write_changes([FileChange(path, document.file, edits)])
            written += own
    return written


def repair_edits(document: Document, repairs: list[Repair]) -> list[Edit]:
    """Return the edits to the one file in which these links stand, in order."""
    rewriter = Rewriter(document)
    for repair in repairs:
        for start, end, new in _passage_edits(repair):
            place = repair.link.passage.text.locate(start, end)
            rewriter.replace(rewriter.part_at(place), new)
    return rewriter.edits().get(document.file, [])


def _passage_edits(repair: Repair) -> list[Edit]:
    """Return the edits to the passage's text, which never touch a label."""
    link, suggestion = repair.link, repair.suggestion
    text, target = link.passage.text, suggestion.target
    if link.name is not None:
        name = embedded_name(link.name) if link.syntax is LinkSyntax.EMBED else link.name
        new = suggestion.address if link.syntax is LinkSyntax.ADDRESS else target
        return [Edit(link.name_start, link.name_start + len(name), new)]
    label_end = link.start + 1 + len(link.label)
    if link.syntax is LinkSyntax.EMPTY_IMAGE:
        return [Edit(label_end, link.end, f"]({suggestion.address})")]
    # Straight after `!` a link would be an embed, and straight before `(x.y)` a label.
    opening = " " * text.endswith("!", 0, link.start) + "[["
    closing = "]]" + " " * bool(re.match(r"\([^()\s]*[.:/#]", text[link.end : link.end + 200]))
    if not link.label.strip():
        return [Edit(link.start, link.end, f"{opening}{target}{closing}")]
    named = "" if link.label == target else target + label_bar(text, link.start)
    return [Edit(link.start, link.start + 1, opening + named), Edit(label_end, link.end, closing)]


def _confirm_yaml(document: Document, edits: list[Edit], repairs: list[Repair]) -> None:
    """Read the new YAML back, and refuse unless it differs by the links alone."""
    in_yaml = [each for each in repairs if isinstance(each.link.passage.text, Scalar)]
    if not in_yaml:
        return
    by_passage = grouped((r.link.passage, edit) for r in in_yaml for edit in _passage_edits(r))
    repaired = {each.text.span.start: applied(each.text, own) for each, own in by_passage.items()}
    meant = [(v.keys, repaired.get(v.text.span.start, v.text)) for v in document.yaml_values]
    after = Document(SourceFile(document.file.name, applied(document.file.text, edits)))
    if meant != [(each.keys, each.text) for each in after.yaml_values]:
        span = in_yaml[0].link.passage.text.span
        message = "a link cannot be written into this file without changing what else it says"
        raise Refusal.of(Code.CANNOT_WRITE, span, message, "put the value in quotes, and try again")
