"""Rewrites what other tools' Markdown spells differently, so that it shows as it did there."""

import re
import textwrap
from collections import Counter

from markdown_it.common.utils import normalizeReference, unescapeAll

from ...diagnostics import Code, Report, Text
from ...diagnostics.places import Edit
from ...frontend.source.markdown import FormulaMark, block_parser, find_marks, lines_in
from ...frontend.source.markdown.tidying import marker_edits
from ...language.spaces import ODD
from ..imported_page import ImportedPage, as_value
from ..markdown_text import MARGIN, anchor

_ATTRIBUTES = re.compile(
    rf"^({MARGIN}#+ .*?) *\\?\{{:? *(?:(#[^\s{{}}]+?)|\.[\w-]+|-)"
    rf"(?: +(?:\.|[\w-]+=)[^{{}}\n]*?)? *\\?\}} *$",
    re.MULTILINE,
)
_ODD_HEADING = re.compile(rf"^#+ .*[{ODD}].*", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==(?<![=\w]==)(?=[^\s=])([^\n=]+)(?<=\S)==(?![=\w])")
_TASK = re.compile(rf"^({MARGIN}(?:[-*+]|\d+[.)]) +)\[([ xX])\](?= |$)", re.MULTILINE)
_BLOCK_ID = re.compile(r"\^(?<![^ \n]\^)([a-zA-Z0-9-]{3,})[ \t]*$", re.MULTILINE)
_HTML_TABLE = re.compile(r"^<table\b(?:(?!\n<table\b).)*?</table>", re.DOTALL | re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^([^\]\s]+)\]:", re.MULTILINE)
_REFERENCE = re.compile(
    r"(?<![\\\[\]])\[((?:[^\[\]\n]|\[[^\[\]\n]*\](?:\([^()\n]*\))?)*)\]"
    r"(?:\[([^\[\]\n]*)\]|(?![(\]]))"
)


def rewrite_dialects(page: ImportedPage) -> None:
    """Rewrite headings, highlights, tasks, block ids, HTML tables, footnotes and references."""
    page.substitute(_ATTRIBUTES, lambda m: f"{m[1]} {{{unescapeAll(m[2])}}}" if m[2] else m[1])
    page.substitute(_HIGHLIGHT, lambda match: f"<mark>{match[1]}</mark>")
    page.substitute(_TASK, lambda match: match[1] + ("☐" if match[2] == " " else "☑"))
    page.substitute(_BLOCK_ID, lambda match: anchor(match[1]))
    page.substitute(_HTML_TABLE, _without_code_blocks)
    _show_uncited_notes(page)
    inline_references(page)


def repair_margins(page: ImportedPage) -> None:
    """Take away the unseen characters that would unmake a heading, a list or a table."""
    page.edit(marker_edits(page.text))
    page.substitute(_ODD_HEADING, lambda heading: as_value(heading[0]))


def keep_line_breaks(page: ImportedPage) -> None:
    """Make each line's end in a paragraph a break."""
    starts = page.line_starts
    paragraphs = (t.map for t in page.blocks if t.type == "paragraph_open" and t.map)
    ends = (starts[line] - 1 for first, last in paragraphs for line in range(first + 1, last))
    page.edit(Edit(at, at, "  ") for at in ends if not page.text.endswith(("  ", "\\"), 0, at))


def escape_marks(page: ImportedPage) -> None:
    """Escape each `{{` and unclosed `[[`, which were text in the original."""
    while "{{" in page.text or "[[" in page.text:
        faults = Report()
        marks = find_marks(Text.without_file(page.text), faults)
        starts = [mark.start for mark in marks if isinstance(mark, FormulaMark)]
        starts += [f.span.start for f in faults if f.span and f.code is Code.UNCLOSED_MARK]
        if not starts:
            return
        page.edit(Edit(at, at, "\\") for at in starts)


def _without_code_blocks(table: re.Match[str]) -> str:
    """Return the table without the indents that would make code of its rows."""
    if not re.search(r"\n\s*\n", table[0]):
        return table[0]
    return "\n".join(map(textwrap.dedent, table[0].split("\n")))


def _show_uncited_notes(page: ImportedPage) -> None:
    """Make text of each footnote that nothing refers to, which a page would leave out."""
    uses = Counter(re.findall(r"\[\^([^\]\s]+)\]", page.text))
    page.substitute(_FOOTNOTE, lambda note: note[0] if uses[note[1]] > 1 else f"\n\\{note[0]}")


def inline_references(page: ImportedPage) -> None:
    """Put each `[label][name]`'s address beside it, so that it can move to another file."""
    if "]:" not in _FOOTNOTE.sub("", page.text):
        return
    found: dict[str, dict[str, dict[str, str]]] = {"references": {}}
    blocks = block_parser().parse(page.text, found)
    definitions = {b.meta["id"]: page.extent_of(b) for b in blocks if b.type == "definition"}
    lines = lines_in(blocks, "definition")
    edits, cited = [], set[str]()
    for match in _REFERENCE.finditer(page.text):
        name = normalizeReference(match[2] or match[1])
        is_definition = page.line_of(match.start()) in lines
        if name in definitions and not is_definition and page.masked[match.start()] != "\0":
            link = found["references"][name]
            title = ' "{}"'.format(link["title"].replace('"', "&quot;")) if link["title"] else ""
            edits.append(Edit(*match.span(), f"[{match[1]}]({link['href']}{title})"))
            cited.add(name)
    page.edit([*edits, *(Edit(*definitions[name], "") for name in cited)])
