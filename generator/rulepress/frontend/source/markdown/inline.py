"""The marks inside one block, found by markdown-it's inline parser with some rules of ours."""

import re
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers, rules_inline

from ....diagnostics import Code, Diagnostic, Report, Span, Text
from ....diagnostics.places import Edit
from ....util.html import is_script
from . import html
from .marks import Destination, FormulaMark, FoundMark, HtmlAnchor, LostLink, WikiLink

# What a layout leaves where a page number was to go: "see page XX".
PAGE_NUMBER = re.compile(r"\b(?i:(?:pages?|pg)\s+|p[pg]?\.\s*)(?:XX+\b|xx+\b|\?\?+|\$\$)")

_MAY_HAVE_MARKS = re.compile(r"[\[<@]|\{\{|XX|xx|\?\?|\$\$")
_END_OF_TEXT = re.compile(r"[\\`<!\[\]{@pP](?:(?<![pP])|(?=(?i:age|[pg]?\.|g\s)))")
_WIKI_LINK = r"""(?x)
    (?P<embed>!)?\[\[(?!\[)(?P<inside>(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+)\]\]
    (?!\([^()\s]*[.:/\#])  # `[[1]](notes.md)` is an ordinary link, and `[[goblin]](s)` is not"""
_WIKI_OPENING = re.compile(r"\[\[(?!\[)")
_BAR = re.compile(r"\\?\|")  # in a table, it may be escaped
_ADDRESS = re.compile(
    r"""\s*+(?:<(?P<angled>[^<>\n]*)>|(?P<bare>(?:[^()\n]|\([^()\n]*\)){0,2000}?))
        (?=(?:\s++(?:"[^"]*"|'[^']*'))?\s*+\))  # up to the title, or the end of the link""",
    re.VERBOSE,
)
_NO_WIDTH = re.compile("[\u200b\u2060\ufeff]")


class _State(rules_inline.StateInline):
    """The parser's state in a stretch of `text`, whose first character is at `offset`."""

    def __init__(self, text: Text, start: int, end: int, report: Report) -> None:
        super().__init__(text[start:end], _parser(), {}, [])
        self.text, self.offset, self.report = text, start, report
        self.marks: list[FoundMark] = []

    def match(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        """Return the match at a position of the parser, with its places in the whole text."""
        return pattern.match(self.text, self.offset + at, self.offset + self.posMax)


_Action = Callable[[_State, re.Match[str]], None]


def inline_marks(text: Text, start: int, end: int, report: Report) -> list[FoundMark]:
    """Return the marks in a stretch of text that holds no blocks."""
    if not _MAY_HAVE_MARKS.search(text, start, end):
        return []
    state = _State(text, start, end, report)
    state.md.inline.tokenize(state)
    return state.marks


def destination(text: Text, start: int, end: int, report: Report) -> list[FoundMark]:
    """Return the mark of an address that leads into the book, or no mark for any other."""
    address = _visible(text.part(start, end))
    if is_script(address):
        _warn_unsafe("this link", text.locate(start, end), report)
        return []
    # `C:\…` and `file:…` lead to the author's own disk, so they are checked, and fail.
    is_external = re.match(r"(?i)(?!file:)[a-z][a-z0-9+.-]+:|//", address)
    return [] if is_external or address == "#" else [Destination(start, end, address)]


def page_placeholder(span: Span) -> Diagnostic:
    """Return the warning for a "see page XX"."""
    message, hint = "this page number was never filled in", "replace it with `[[its page]]`"
    return Diagnostic.warning(Code.PAGE_PLACEHOLDER, span, message, hint)


@cache
def _parser() -> MarkdownIt:
    """Return a parser with the rules that make a mark or hide one. The first that fits wins."""
    rules: dict[str, Any] = {
        "plain_text": _plain_text,
        "wiki_link": _rule(_WIKI_LINK, _add_wiki_link),
        "formula": _rule(r"(?s)\{\{((?:(?!\{\{).)*?)\}\}", _add_formula),
        "unclosed_formula": _rule(r"\{\{", _report_unclosed),
        "unclosed_wiki_link": _unclosed_wiki_link,
        "ordinary_link": _link,
        "lost_link": _rule(r"(?i)@missing\s+file\b", _add_lost_link),
        "page_number": _rule(PAGE_NUMBER.pattern, _report_page_number),
        "verbatim": _rule(r"(?s)<(code|pre)\b(?:(?!<\1\b).)*?</\1>", None),
        "script": _rule(rf"(?is)(?=({html.TAG}))<(script|style)\b(?:(?!<\3).)*?</\3>", _add_tag),
        "tag": _rule(f"({html.TAG})", _add_tag),  # as a browser reads it, which CommonMark may not
    }
    parser = MarkdownIt("commonmark")
    parser.inline.ruler.enableOnly(["escape", "backticks", "autolink", "html_inline"])
    for name, rule in rules.items():
        parser.inline.ruler.before("escape", name, rule)
    parser.helpers = SimpleNamespace(  # type: ignore[assignment]
        # A link's label may hold an image or a `[[link]]`, which the parser takes for a link.
        parseLinkLabel=lambda state, start, *_: helpers.parseLinkLabel(state, start),
        parseLinkDestination=_parse_address,
        parseLinkTitle=helpers.parseLinkTitle,
    )
    return parser


def _rule(pattern: str, action: _Action | None) -> Callable[[_State, bool], bool]:
    """Return an inline rule that reads what matches `pattern`, and hands it to `action`."""
    compiled = re.compile(pattern)

    def read(state: _State, silent: bool) -> bool:
        if match := state.match(compiled, state.pos):
            state.pos = match.end() - state.offset
            if action and not silent:
                action(state, match)
        return bool(match)

    return read


def _plain_text(state: _State, silent: bool) -> bool:
    """Skip to where another rule may fit, and return whether there was anything to skip."""
    start, end = state.pos, _END_OF_TEXT.search(state.src, state.pos, state.posMax)
    state.pos = end.start() if end else state.posMax
    return state.pos > start


def _link(state: _State, silent: bool) -> bool:
    """Read a link or an image with markdown-it's rule, and return whether there is one."""
    opener = state.pos
    if not rules_inline.link(state, silent):
        return False
    if not silent:
        text, offset, closer = state.text, state.offset, helpers.parseLinkLabel(state, opener)
        match = state.match(_ADDRESS, closer + len("]("))
        assert match and match.lastgroup
        address, span = match[match.lastgroup], match.span(match.lastgroup)
        if not address.strip():
            label = state.src[opener + 1 : closer]
            state.marks.append(LostLink(offset + opener, offset + state.pos, label))
        elif marks := destination(text, *span, state.report):
            state.marks += marks
        elif not is_script(address):
            state.pos = closer + 1  # the title of a link to another site may hold a formula
    return True


def _parse_address(source: str, start: int, limit: int) -> SimpleNamespace:
    """Return where a link's address ends. Unlike CommonMark's, it may have spaces in it."""
    match = _ADDRESS.match(source, start, limit)
    # `[1](see below)` is no link, but `[Camp](my camp.md)` is meant as one.
    bare = (match and match["bare"]) or ""
    is_prose = " " in bare and not re.search(r"\.\w+$|#|@", bare) and not is_script(bare)
    return SimpleNamespace(ok=bool(match) and not is_prose, pos=match and match.end(), str="")


def _unclosed_wiki_link(state: _State, silent: bool) -> bool:
    """Report a `[[` whose first bracket has no partner, and leave it to the other rules."""
    match = None if silent else state.match(_WIKI_OPENING, state.pos)
    if match and helpers.parseLinkLabel(state, state.pos) < 0:
        _report_unclosed(state, match)
    return False


def _add_wiki_link(state: _State, match: re.Match[str]) -> None:
    text, (start, end) = state.text, match.span("inside")
    bar = _BAR.search(text, start, end)
    label = text.part(bar.end(), end) if bar else None
    target = _visible(text.part(start, bar.start() if bar else end))
    state.marks.append(WikiLink(*match.span(), target, label or None, bool(match["embed"])))


def _add_formula(state: _State, match: re.Match[str]) -> None:
    state.marks.append(FormulaMark(*match.span(), state.text.part(*match.span(1))))


def _add_lost_link(state: _State, match: re.Match[str]) -> None:
    state.marks.append(LostLink(*match.span(), ""))


def _add_tag(state: _State, match: re.Match[str]) -> None:
    """Add the addresses and the anchor in an HTML tag, or warn that it could run code."""
    text, tag = state.text, match[2].lower()
    if danger := html.danger_in(match[2], match[1]):
        _warn_unsafe(danger, text.locate(*match.span(1)), state.report)
    elif tag in html.ALLOWED_TAGS:
        for attribute in html.ATTRIBUTE.finditer(text, *match.span(1)):
            name, (start, end) = attribute[1].lower(), attribute.span(attribute.lastindex or 0)
            if name in ("href", "src") and start < end:
                state.marks += destination(text, start, end, state.report)
            elif name == "id" or (name, tag) == ("name", "a"):
                state.marks.append(HtmlAnchor(start, start, text[start:end]))


def _report_page_number(state: _State, match: re.Match[str]) -> None:
    state.report.extend([page_placeholder(state.text.locate(*match.span()))])


def _report_unclosed(state: _State, opening: re.Match[str]) -> None:
    closing = "]]" if opening[0] == "[[" else "}}"
    hint = f"close it with `{closing}`, or type `\\{opening[0]}` to show it"
    message = f"this `{opening[0]}` is never closed"
    state.report.error(Code.UNCLOSED_MARK, state.text.locate(*opening.span()), message, hint)


def _warn_unsafe(what: str, span: Span, report: Report) -> None:
    message = f"{what} could run code in a reader's browser, so it is made harmless"
    hint = "remove it, or put it in backticks to show it as code"
    report.warning(Code.UNSAFE_HTML, span, message, hint)


def _visible(name: Text) -> Text:
    """Return a link's target without the zero-width spaces that were pasted into it."""
    return name.edited([Edit(*each.span(), "") for each in _NO_WIDTH.finditer(name)])
