"""Lifts private comments out of a page, and puts them back once all else is done.

While they are out, no comment can reach an id, a title, a key or a file's name.
"""

import re
from collections.abc import Iterator

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ..imported_page import Comment, ImportedPage
from ..markdown_text import MARGIN

# How each kind opens, and how it closes.
_KINDS = {
    "%%": "%%",  # Obsidian
    # A browser also takes `--!>` for the end, but Markdown reads on to a `-->`.
    "<!--(?!-? ?-?-?>)": r"-->|--!>(?!(?:(?!<!--).)*?-->)",
    r"\{\{-? */\*": r"\*/ *-?\}\}",  # Hugo
    r"\{\{[<%] *comment *[>%]\}\}": r"\{\{[<%] */comment *[>%]\}\}",
    r"\{ */\*": r"\*/ *\}",  # MDX
    r"\{%-? *comment\b[^%\n]*%\}": r"\{%-? *endcomment *-?%\}",  # Liquid
    r"\{%-?\s*#": r"-?%\}",
    r"\{#-?(?=(?:[^{}]|\{[{%]|[%}]\})*?#\})": r"-?#\}",  # Jinja and Nunjucks
    r"\{::comment\}": r"\{:/(?:comment)?\}",  # kramdown
    r"\{>>": r"<<\}",  # CriticMarkup
    r"(?i:#\+begin_comment)": r"(?i:#\+end_comment)",  # Logseq
    r"""\[(?://|(?i:comment))\]: *(?:#|<>)(?= *[("'])""": r"""(?<=[)"']) *(?=\n|\Z)""",
    r"\[(?=[^\[\]\n]* [^\[\]\n]*\]: *(?:#|<>) *\n)": r"\]: *(?:#|<>)",  # unused link definitions
}
_CLOSERS = [re.compile(closer, re.DOTALL) for closer in _KINDS.values()]
_OPENER_OR_CODE = re.compile(
    "|".join(f"({opener})" for opener in _KINDS)
    + rf"|^{MARGIN}(?:[-*+] +|\d+[.)] +)?(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+)(?P<callout>ad-)?"
    + r"|\\[!-~]|(?P<ticks>`++)[^\n]*?(?<!`)(?P=ticks)(?!`)|`+",
    re.MULTILINE,
)
_MAY_HAVE_ONE = re.compile(r"%%|<!--|\{[-{ ]*(?:/\*|[<%#>]|::)|#\+|\]: *(?:#|<>)")
_MOST_WORDS = 4


def lift_comments(page: ImportedPage, report: Report) -> None:
    """Move the page's comments from its text to its `comments`."""
    text, edits, starts = page.text, list[Edit](), page.line_starts
    for start, end, words, is_closed in _comments_in(text):
        line = page.line_of(start)
        before = text[max(starts[line], edits[-1].end if edits else 0) : start]
        lead = " ".join(re.findall(r"[^\s|>#*]+", before)[-_MOST_WORDS:])
        words = f"After “{lead}”: {words.strip()}" if lead else words
        page.comments.append(Comment(page.lines[line], words))
        edits.append(_removal(text, starts[line], start, end))
        if not is_closed:
            message = "this comment is never closed, so all that follows it is kept private"
            hint = "close it in the original, or move what readers should see out of the comment"
            report.warning(Code.LOST_IN_IMPORT, page.place(start), message, hint)
    page.edit(edits)


def with_comments(page: ImportedPage) -> str:
    """Return the page's text with each of its comments below the block that it stood in."""
    if not page.comments:
        return page.text
    starts, pieces = page.line_starts, []
    left = sorted(page.comments, key=lambda comment: comment.line)[::-1]
    tops = [token.map[0] for token in page.blocks if token.level == 0 and token.map]
    done = 0
    for line in tops:
        while left and left[-1].line < page.lines[line]:
            pieces += [page.text[done : starts[line]].rstrip("\n"), _as_html(left.pop())]
            done = starts[line]
    pieces += [page.text[done:].rstrip("\n"), *map(_as_html, reversed(left))]
    return "\n\n".join(filter(None, pieces))


def _comments_in(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Yield each comment's start, end and words, and whether it is closed."""
    if not _MAY_HAVE_ONE.search(text):
        return
    # Some tools need a percent sign doubled: `50%% off`.
    are_percentages = not re.search(r"(?<![0-9])%%|%%[^\W\d]", text)
    first_kind = 2 if are_percentages else 1  # a kind's number is that of its opener's group
    at, callout_ends = 0, set[int]()
    while found := _OPENER_OR_CODE.search(text, at):
        at = found.end()
        if found["fence"] and found.start() not in callout_ends:
            fence = rf"^{MARGIN}{found['fence']}+[ \t]*$"
            end = re.compile(fence, re.MULTILINE).search(text, at)
            if end and found["callout"]:
                callout_ends.add(end.start())
            elif end:
                at = end.end()
        elif first_kind <= (kind := found.lastindex or 0) <= len(_CLOSERS):
            closer = _CLOSERS[kind - 1].search(text, at)
            inner_end, at = closer.span() if closer else (len(text), len(text))
            yield found.start(), at, text[found.end() : inner_end], bool(closer)


def _removal(text: str, line_start: int, start: int, end: int) -> Edit:
    """Return the edit that leaves no empty line and no doubled space in a comment's place."""
    before, after = text[line_start:start], re.compile(r"[ \t]*(\n?)").match(text, end)
    assert after
    if after[1] and re.fullmatch(MARGIN, before):
        return Edit(line_start, after.end(), "")
    is_spaced = not before or before.endswith((" ", ">"))
    return Edit(start, after.start(1) if is_spaced else end, "\n" if end == len(text) else "")


def _as_html(comment: Comment) -> str:
    words = re.sub("(--!?)>", r"\1&gt;", comment.words.strip()).replace("<!--", "&lt;!--")
    return f"<!-- {words} -->"
