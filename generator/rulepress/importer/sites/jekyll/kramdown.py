"""Rewrites what kramdown reads and CommonMark does not."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from markdown_it.token import Token

from ....diagnostics import Span
from ....diagnostics.places import Edit
from ....frontend.source.markdown import html, lines_in
from ....model.display import slug
from ...imported_page import Comment, ImportedPage
from ...markdown_text import MARGIN, anchor, divider, empty_line, pipe_row
from ...reading.html_boxes import open_html_boxes
from ..values import Lose

_LIST = r"""\{:(?![:/])(?P<list>(?:[^{}\n"]|"[^"\n]*")*)\}"""
_OWN_LINE = re.compile(rf"(?m)^(?P<margin>{MARGIN})(?:{_LIST} *)+$\n?")
_IN_A_LINE = re.compile(rf"(?P<picture>!\[[^\]\n]*\]\([^\n]*?\))? ?{_LIST}")
_INSTRUCTION = re.compile(r"\{::(?:options|nomarkdown)[^{}\n]*\}|\{:/(?:nomarkdown)?\}|(?m:^\^ *$)")
_NO_TOC = r"\{:[^{}\n]*\.(?:no_toc|text-delta)[^{}\n]*\} *\n"
_CONTENTS = re.compile(
    rf"""^(?P<fold><details[^<>]*>\s*<summary[^<>]*>[^<>]*</summary>\s*(?:{_NO_TOC}\s*)?)?
        (?:\#\#+\ .*\n{_NO_TOC}\s*)?
        \ *(?:[-*+]|\d+\.)\ .*\n\ *\{{:\ *toc\b[^{{}}\n]*\}}\ *\n
        (?(fold)\s*</details>\ *\n?)""",
    re.VERBOSE | re.MULTILINE,
)
_ABBREVIATION = re.compile(r"(?m)^\*\[([^\]\n]+)\]: *(.*)\n?")
_ROWS = re.compile(r"(?m)(?:\A|(?<=\n\n))(?:\|.*\n)+")
_DIVIDER = re.compile(r"(?m)^\|[ |:+]*[-=][-=|:+ ]*\n")
_USUAL_CALLOUTS = "note tip hint info important warning caution danger highlight new example"
_OF_THE_CONTENTS = {".no_toc", ".text-delta"}  # a page has a list of contents of its own
_VOID = ("br", "hr", "img", "col", "wbr", "input")
_BLOCKS = ("paragraph_open", "blockquote_open", "heading_open", "html_block")


@dataclass
class Kramdown:
    callouts: Mapping[str, str]  # the title of each class that makes a box
    opens_every_box: bool  # so that Markdown counts in HTML that does not ask for it
    dropped: dict[str, list[Span]] = field(default_factory=dict)  # where each attribute stood

    def rewrite(self, page: ImportedPage) -> None:
        for contents in _CONTENTS.finditer(page.text):
            page.note_unprinted(*contents.span())
        page.substitute(_CONTENTS, lambda _: "")
        asks_for_all = bool(re.search(r'\{::options[^{}]*parse_block_html="true"', page.text))
        page.substitute(_INSTRUCTION, lambda _: "")
        open_html_boxes(page, self.opens_every_box or asks_for_all)
        _end_html_blocks(page)
        if "{:" in page.text:
            self._rewrite_blocks(page)
            page.substitute(_IN_A_LINE, lambda found: self._rewritten_span(page, found))
        page.substitute(_ROWS, _with_header)
        self._spell_out(page)

    def report(self, lose: Lose) -> None:
        """Warn once of each kind of attribute that was left out."""
        for attributes, places in self.dropped.items():
            more = f", here and in {len(places) - 1:,} more" if places[1:] else ""
            message = f"a book has a look of its own, so `{attributes}` is left out{more}"
            lose(places[0], message, "the words are kept; for a box, write `!!! note`")

    def _rewrite_blocks(self, page: ImportedPage) -> None:
        """Take out each line of attributes, and then apply it to the block that it touched."""
        lines = [m for m in _OWN_LINE.finditer(page.text) if page.masked[m.end("margin")] != "\0"]
        wanted: list[tuple[int, bool, str, Span]] = []  # each with its line once all are gone
        edits, gone = list[Edit](), 0
        for found in lines:
            above = page.text[max(0, found.start() - 200) : found.start()]
            follows = bool(re.search(r"[^\s>][^\n]*\n\Z", above))
            follows &= not (edits and edits[-1].end == found.start() and not wanted[-1][1])
            attributes = " ".join(re.findall(_LIST, found[0]))
            number, place = page.line_of(found.start()) - gone, page.place(found.start(), "{:")
            wanted.append((number, follows, attributes, place))
            # The line ended its block, so an empty one must do that now.
            stays = follows and bool(page.text[found.end() : found.end() + 1].strip())
            stays &= not re.match(r" *(?:[-*+]|\d+\.) ", page.text[found.end() : found.end() + 20])
            edits.append(Edit(*found.span(), empty_line(found["margin"]) if stays else ""))
            gone += not stays
        page.edit(edits)
        blocks = [token for token in page.blocks if token.type in _BLOCKS and token.map]
        firsts = {token.map[0]: token for token in blocks[::-1] if token.map}
        lasts = {token.map[1]: token for token in blocks[::-1] if token.map}
        changes = (
            self._applied(page, (lasts if follows else firsts).get(number), number, words, place)
            for number, follows, words, place in wanted
        )
        page.edit([edit for each in changes for edit in each])

    def _applied(
        self, page: ImportedPage, block: Token | None, number: int, attributes: str, place: Span
    ) -> Iterator[Edit]:
        starts = page.line_starts
        first, last = block.map if block and block.map else (number, number)
        start, end = starts[min(first, len(starts) - 1)], starts[min(last, len(starts) - 1)]
        words, text = _words_of(attributes), page.text[start:end]
        id = next((word for word in words if re.fullmatch(r"#[\w:.-]+", word)), "")
        box = next((word for word in words if self._is_callout(word)), "") if block else ""
        if block and {word for word in words if word.startswith(".d-")} == {".d-none"}:
            page.comments.append(Comment(page.lines[first], text))  # which no reader saw
            page.comments.sort()
            yield Edit(start, end, "")
        elif block and block.type == "heading_open" and text.startswith("#"):
            box = ""
            yield Edit(end - 1, end - 1, f" {{{id}}}" if id else "")
        elif block and box:
            above = f"{anchor(id[1:])}\n\n" if id else ""
            yield Edit(start, end, above + self._box(box[1:], text, block.type))
        elif id:
            yield Edit(end, end, f"\n{anchor(id[1:])}\n\n")
        self._note([word for word in words if word not in (id, box)], place)

    def _is_callout(self, word: str) -> bool:
        kind = word[1:].removesuffix("-title")
        is_usual = re.sub("^(?:notice|alert|prompt|callout)-+", "", kind) in _USUAL_CALLOUTS.split()
        return word.startswith(".") and (kind in self.callouts or is_usual or kind == "notice")

    def _box(self, name: str, text: str, kind_of_block: str) -> str:
        margin = text[: len(text) - len(text.lstrip(" "))]
        lines = [line.removeprefix(margin) for line in text.rstrip("\n").split("\n")]
        if kind_of_block == "blockquote_open":
            lines = [re.sub("^ *> ?", "", line) for line in lines]
        kind = name.removesuffix("-title")
        title = lines.pop(0).strip() if name != kind and lines[1:] else self.callouts.get(kind, "")
        body = "".join(f"{margin}    {line}\n" if line.strip() else "\n" for line in lines)
        return f'{margin}!!! {slug(kind.rpartition("-")[2]) or "note"} "{title}"\n{body}'

    def _rewritten_span(self, page: ImportedPage, found: re.Match[str]) -> str:
        words = _words_of(found["list"])
        sizes = [w for w in words if found["picture"] and re.search(r"\b(?:width|height)\b", w)]
        ids = [word for word in words if re.fullmatch(r"#[\w:.-]+", word)]
        others = [word for word in words if word not in (*sizes, *ids)]
        self._note(others, page.place(found.start("list"), "{:"))
        is_heading = page.text.startswith("#", page.text.rfind("\n", 0, found.start()) + 1)
        if ids and is_heading and page.text.startswith("\n", found.end()):
            return f"{found['picture'] or ''} {{{ids[0]}}}"
        kept = f"{{: {' '.join(sizes)}}}" if sizes else ""  # for the step that sizes pictures
        return (found["picture"] or "") + kept + "".join(anchor(id[1:]) for id in ids)

    def _note(self, words: list[str], place: Span) -> None:
        if lost := [word for word in words if word not in _OF_THE_CONTENTS]:
            self.dropped.setdefault(" ".join(lost), []).append(place)

    def _spell_out(self, page: ImportedPage) -> None:
        """Move each abbreviation's meaning to its first use in a paragraph."""
        found = page.matches(_ABBREVIATION)
        if not found:
            return
        prose = lines_in(page.blocks, "paragraph_open") - {page.line_of(m.start()) for m in found}
        edits = []
        for definition in found:
            word = rf"(?<![\w/#\"=.-]){re.escape(definition[1])}(?![\w/\"=-])"
            uses = (m for m in re.finditer(word, page.masked) if page.line_of(m.start()) in prose)
            if use := next(uses, None):
                tag = f'<abbr title="{escape(definition[2])}">{use[0]}</abbr>'
                edits += [Edit(*use.span(), tag), Edit(*definition.span(), "")]
            else:
                edits.append(Edit(*definition.span(), f"\n{definition[1]}: {definition[2]}\n"))
        page.edit(edits)


def _words_of(attributes: str) -> list[str]:
    return re.findall(r"""[\w-]+=(?:"[^"]*"|'[^']*'|\S*)|[.#]?[^\s.#]+""", attributes)


def _with_header(rows: re.Match[str]) -> str:
    """Return a table with one dividing line, under its first row. kramdown needs none."""
    lines = rows[0].splitlines(keepends=True)
    cells = [line for line in lines if not _DIVIDER.fullmatch(line)]
    has_plain_divider = lines[1:] and _DIVIDER.fullmatch(lines[1]) and "+" not in lines[1]
    if has_plain_divider and len(cells) == len(lines) - 1:
        return rows[0]
    if not cells or (width := len(re.findall(r"(?<!\\)\|(?! *$)", cells[0].rstrip()))) < 2:
        return rows[0]
    after_first = lines[lines.index(cells[0]) + 1 :][:1]
    has_header = after_first and _DIVIDER.fullmatch(after_first[0])
    header = cells.pop(0) if has_header else pipe_row([""] * width) + "\n"
    return f"{header}{divider(width)}\n{''.join(cells)}"


def _end_html_blocks(page: ImportedPage) -> None:
    """Put an empty line where HTML is closed, as kramdown reads Markdown again from there."""
    edits, starts = [], page.line_starts
    tokens = page.blocks if "<" in page.text else []
    for first, last in (t.map for t in tokens if t.type == "html_block" and t.map and not t.level):
        depth = 0
        for number in range(first, last - 1):
            line, below = (page.text[starts[n] : starts[n + 1]] for n in (number, number + 1))
            for tag in re.finditer(html.TAG, line):
                is_whole = tag[1].lower() in _VOID or tag[0].endswith("/>")
                depth += 0 if is_whole else -1 if tag[0].startswith("</") else 1
            is_closed = depth <= 0 and re.fullmatch(r"\s*<.*>\s*", line)
            if is_closed and not below.lstrip().startswith("<"):
                edits.append(Edit(starts[number + 1], starts[number + 1], "\n"))
    page.edit(edits)
