"""Finds the marks in prose: links, embeds, formulas and headings, each with its exact place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ....diagnostics import Code, Diagnostic, Report, Severity, Span, Text
from ....diagnostics.places import Edit
from . import html
from .emphasis import cjk_emphasis

# While prose is rendered, each mark is a number between these. Unicode keeps them out of all text.
HOLE, HOLE_END = "\ufdd0", "\ufdd1"

MAX_CHARACTERS = 2_000_000
MAX_LINES = 50_000


@dataclass(frozen=True)
class Found:
    """A mark, and the stretch of prose that it replaces."""

    start: int
    end: int


@dataclass(frozen=True)
class WikiLink(Found):
    target: Text
    label: Text | None
    embeds: bool


@dataclass(frozen=True)
class Formula(Found):
    source: Text


@dataclass(frozen=True)
class Destination(Found):
    """Where an ordinary link or an image leads."""

    address: Text


@dataclass(frozen=True)
class LostLink(Found):
    label: str


@dataclass(frozen=True)
class HeadingStart(Found):
    level: int


@dataclass(frozen=True)
class HeadingEnd(Found):
    anchor: str  # its own `{#anchor}`, if it has one
    tag: str = ""  # the HTML that stands for it, if it is more than letters, digits, `-` and `_`


@dataclass(frozen=True)
class HtmlAnchor(Found):
    name: str


# What a layout leaves where a page number was to go: "see page XX".
PAGE_NUMBER = re.compile(r"\b(?i:(?:pages?|pg)\s+|p[pg]?\.\s*)(?:XX+\b|xx+\b|\?\?+|\$\$)")

_INLINE = re.compile(
    r"""
      \\[!-/:-@\[-`{-~]
    | (?<!`)(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)  |  `+
    | <!--(?:(?!<!--).)*?-->
    | <(?P<verbatim>code|pre)\b(?:(?!<(?P=verbatim)\b).)*?</(?P=verbatim)>
    | (?P<embed>!)?\[\[(?!\[)(?P<wiki>(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+)\]\]
        (?!\([^()\s]*[.:/\#])  # `[[1]](notes.md)` is an ordinary link, and `[[goblin]](s)` is not
    | \{\{(?P<formula>(?:(?!\{\{).)*?)\}\}
    | (?P<unclosed>\{\{)
    | (?P<opener>\[)
    | (?P<closer>\])(?P<tail>\(\s*+
        (?:<(?P<angled>[^<>\n]*)>|(?P<bare>(?:[^()\n]|\([^()\n]*\)){0,2000}?))
        (?:\s++(?:"[^"]*"|'[^']*'))?\s*+\))?
    | (?P<lost>(?i:@missing\s+file)\b)
    | (?P<page_number>"""
    + PAGE_NUMBER.pattern
    + ") | (?P<tag>"
    + html.TAG
    + ")",
    re.VERBOSE | re.DOTALL,
)
# Skips to where `_INLINE` may match, many times faster than that can search.
_MAY_START_MARK = re.compile(r"[\\`<!\[\]{@pP](?:(?<![pP])|(?=(?i:age|[pg]?\.|g\s)))")
_NO_WIDTH = re.compile("[\u200b\u2060\ufeff]")
_LINK_START = re.compile(r"\[\[(?!\[)")
_SCRIPT = re.compile(r"<(script|style)\b(?:(?!<\1).)*?</\1>", re.DOTALL | re.IGNORECASE)
_REFERENCE = re.compile(r"\]:\s*(?:<([^<>\n]*)>|(\S+))")
_OWN_ANCHOR = re.compile(r"(?<!\s)\s*\{:? *#([^\s{}<>\"`]+)( +[.\w][^{}]*+)? *\}$")
_TIMES_SIGN = re.compile(
    rf"(?<=[\w)%{HOLE_END}])\*(?=[dD]?[0-9])|(?<=[0-9{HOLE_END}])\*(?=[\w({HOLE}])"
)
_MAY_HAVE_MARKS = re.compile(r"[\[<@\n]|\{\{|XX|xx|\?\?|\$\$")

# Code, HTML, definitions, call-outs, underlined headings, and marks that may span lines.
_NEEDS_BLOCKS = (*"`<@\t\0", "~~~", "]:", "XX", "xx", "??", "$$", "!!!")
_UNDERLINE = re.compile(r"\n(?<!\n\n)[ >]*[-=]+ *(?:\n|\Z)")
_MARKED_LINE = re.compile(r"(?m)^[^\n\[\]{}#]*+[\[\]{}#].*")
_HEADING_LINE = re.compile(r"(#{1,6}) +([^\s#](?:[^#]*[^\s#])?) *$")
_SELF_CONTAINED = re.compile(
    r"""
    (?: \#{1,6}\ +(?=[^\s\#][^\#]*$(?<!\s))           # a plain heading
      | (?![\s>*+\-\d.):~]*(?:\ {4}|\#)) )            # or neither indented code nor a heading
    (?: [^\[\]{}\\]++
      | \{\{[^\[\]{}\\]*\}\}                          # in which every bracket is closed
      | \[\[[^\[\]{}]*\]\](?!\()
      | \[[^\[\]{}\\]*\](?:\([^()\[\]{}]*\)|(?!\()) )*+
    """,
    re.VERBOSE,
)


def dialect() -> MarkdownIt:
    """The one Markdown that pages are both checked in and rendered from."""
    parser = MarkdownIt("commonmark", {"inline_definitions": True})
    parser.enable(["table", "strikethrough"])
    parser.inline.ruler.before("strikethrough", "times_sign", _times_sign)
    parser.inline.ruler.after("times_sign", "cjk_emphasis", cjk_emphasis)
    return parser.use(footnote_plugin).use(deflist_plugin).use(admon_plugin)


def _times_sign(state: StateInline, silent: bool) -> bool:
    """The asterisks of `2d6*10 or 1d4*100` are not emphasis."""
    if not _TIMES_SIGN.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def find_marks(text: Text, report: Report, *, inline: bool = False) -> list[Found]:
    """The marks outside code, in order. With `inline`, the text holds no blocks."""
    if is_too_long(text):
        message = f"a text may have at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines"
        report.error(Code.LIMIT, text.locate(0, 1), message, "split it into several pages")
        return []
    if inline:
        has_marks = _MAY_HAVE_MARKS.search(text)
        return list(_inline_marks(text, 0, len(text), report)) if has_marks else []
    marks = _marks_by_line(text, report) if reads_by_line(text) else _marks_by_block(text, report)
    return sorted(marks, key=lambda mark: (mark.start, not isinstance(mark, HeadingStart)))


def is_too_long(text: str) -> bool:
    """Return whether a text is past the limits on prose."""
    return len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES


def reads_by_line(text: str) -> bool:
    """Whether each line can be read on its own. Most pages can, which is far quicker."""
    if any(sign in text for sign in _NEEDS_BLOCKS) or _UNDERLINE.search(text):
        return False
    return all(map(_SELF_CONTAINED.fullmatch, _MARKED_LINE.findall(text)))


def _marks_by_line(text: Text, report: Report) -> list[Found]:
    marks: list[Found] = []
    for line in _MARKED_LINE.finditer(text):
        if heading := _HEADING_LINE.match(line[0]):
            marks += _heading(text, *line.span(), heading[2], f"h{len(heading[1])}")
        if _MAY_HAVE_MARKS.search(line[0]):
            marks += _inline_marks(text, *line.span(), report)
    return marks


def _marks_by_block(text: Text, report: Report) -> list[Found]:
    starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
    edges, skipped, marks = {0, len(text)}, set[int](), list[Found]()
    for token, following in pairwise([*block_parser().parse(text), None]):
        if not token or not token.map:
            continue
        start, end = (starts[min(line, len(starts) - 1)] for line in token.map)
        edges |= {start, end}
        if token.type in ("fence", "code_block", "definition"):
            skipped.add(start)
        if token.type == "definition" and (match := _REFERENCE.search(text, start, end)):
            marks += _destination(text, *match.span(match.lastindex or 0), report)
        if token.type == "heading_open" and following and following.content:
            marks += _heading(text, start, end, following.content, token.tag)
    for start, end in pairwise(sorted(edges)):
        if start not in skipped:
            marks += _inline_marks(text, start, end, report)
    return marks


def plain_text(markdown: str) -> str:
    """One line of Markdown without its emphasis, links and tags."""
    if not re.search(r"[*_`\[<&\\~]", markdown):
        return " ".join(markdown.split())
    tokens = _inline_parser().parseInline(markdown)[0].children or []
    words = (
        t.content if t.type in ("text", "code_inline") else " " * (t.tag == "br") for t in tokens
    )
    return " ".join("".join(words).split())


_inline_parser = cache(dialect)


@cache
def block_parser() -> MarkdownIt:
    # With `footnote_tail` on, a footnote that nothing refers to would be dropped.
    return dialect().disable(["inline", "footnote_tail"])


def _heading(text: Text, start: int, end: int, content: str, tag: str) -> list[Found]:
    lines = [line.strip() for line in content.split("\n")]
    hashes = re.compile(r"[\s>*+\d.)-]*#+\s").match(text, start, end)
    first = text.find(lines[0], hashes.end() if hashes else start, end)
    last = text.rfind(lines[-1], first, end if len(lines) > 1 else first + len(lines[0]))
    if min(first, last) < 0:
        return []
    last += len(lines[-1])
    own = _OWN_ANCHOR.search(text, first, last)
    ending = HeadingEnd(last, last, "")
    if own:
        is_plain = re.fullmatch(r"[\w-]+", own[1]) and not own[2]
        ending = HeadingEnd(own.start(), last, own[1], "" if is_plain else f'<a id="{own[1]}"></a>')
    return [HeadingStart(first, first, int(tag[1])), ending]


def _inline_marks(text: Text, start: int, end: int, report: Report) -> Iterator[Found]:
    openers: list[int] = []
    while near := _MAY_START_MARK.search(text, start, end):
        match = _INLINE.match(text, near.start(), end)
        start = (match or near).end()
        if not match:
            continue
        if match["wiki"] is not None:
            yield _wiki_link(text, match)
        elif match["formula"] is not None:
            yield Formula(*match.span(), text.part(*match.span("formula")))
        elif match["unclosed"]:
            _report_unclosed(text, match.start(), "}}", report)
        elif match["opener"]:
            openers.append(match.start())
        elif match["closer"]:
            opener = openers.pop() if openers else None
            found = _link_tail(text, opener, match, report) if match["tail"] else []
            yield from found
            if not found and not html.is_script(match["bare"] or ""):
                start = match.end("closer")
        elif match["lost"]:
            yield LostLink(*match.span(), "")
        elif match["page_number"]:
            report.extend([page_placeholder(text.locate(*match.span()))])
        elif match["tag"]:
            yield from _tag_marks(text, *match.span(), report)
            start = _past_script(text, *match.span(), end)
    for at in openers:
        if _LINK_START.match(text, at):
            _report_unclosed(text, at, "]]", report)


def page_placeholder(span: Span) -> Diagnostic:
    message, hint = "this page number was never filled in", "replace it with `[[its page]]`"
    return Diagnostic(Severity.WARNING, Code.PAGE_PLACEHOLDER, span, message, (hint,))


def _report_unclosed(text: Text, at: int, closing: str, report: Report) -> None:
    opening = text[at : at + 2]
    hint = f"close it with `{closing}`, or type `\\{opening}` to show it"
    message = f"this `{opening}` is never closed"
    report.error(Code.UNCLOSED_MARK, text.locate(at, at + 2), message, hint)


def _past_script(text: Text, tag_start: int, tag_end: int, limit: int) -> int:
    """Where prose goes on after a tag: the brackets in a script or a style are not marks."""
    script = _SCRIPT.match(text, tag_start, limit)
    return script.end() if script else tag_end


def _wiki_link(text: Text, match: re.Match[str]) -> WikiLink:
    start, end = match.span("wiki")
    bar = re.compile(r"\\?\|").search(text, start, end)  # in a table, the bar may be escaped
    label = text.part(bar.end(), end) if bar else None
    target = _visible(text.part(start, bar.start() if bar else end))
    return WikiLink(*match.span(), target, label or None, bool(match["embed"]))


def _visible(name: Text) -> Text:
    """Return a link's target without the zero-width spaces that were pasted into it."""
    return name.edited([Edit(*each.span(), "") for each in _NO_WIDTH.finditer(name)])


def _link_tail(text: Text, opener: int | None, match: re.Match[str], report: Report) -> list[Found]:
    group = "bare" if match["angled"] is None else "angled"
    if opener is None:
        return []
    if not match[group].strip():
        return [LostLink(opener, match.end(), text[opener + 1 : match.start()])]
    # `[1](see below)` is no link, but `[Camp](my camp.md)` is meant as one.
    if group == "bare" and " " in match[group] and not re.search(r"\.\w+$|#|@", match[group]):
        return []
    return _destination(text, *match.span(group), report)


def _destination(text: Text, start: int, end: int, report: Report) -> list[Found]:
    address = _visible(text.part(start, end))
    if html.is_script(address):
        _warn_unsafe("this link", text, start, end, report)
        return []
    # `C:\…` and `file:…` lead to the author's own disk, so they are checked, and fail.
    is_external = re.match(r"(?i)(?!file:)[a-z][a-z0-9+.-]+:|//", address)
    return [] if is_external or address == "#" else [Destination(start, end, address)]


def _tag_marks(text: Text, start: int, end: int, report: Report) -> Iterator[Found]:
    tag = re.split(r"[\s/>]", text[start:end].lstrip("</"), maxsplit=1)[0]
    if danger := html.danger_in(tag, text[start:end]):
        _warn_unsafe(danger, text, start, end, report)
    elif tag.lower() in html.ALLOWED_TAGS:
        for attribute in html.ATTRIBUTE.finditer(text, start, end):
            name, value = attribute[1].lower(), attribute.span(attribute.lastindex or 0)
            if name in ("href", "src") and value[0] < value[1]:
                yield from _destination(text, *value, report)
            elif name == "id" or (name, tag.lower()) == ("name", "a"):
                yield HtmlAnchor(value[0], value[0], text[slice(*value)])


def _warn_unsafe(what: str, text: Text, start: int, end: int, report: Report) -> None:
    message = f"{what} could run code in a reader's browser, so it is made harmless"
    hint = "remove it, or put it in backticks to show it as code"
    report.warning(Code.UNSAFE_HTML, text.locate(start, end), message, hint)
