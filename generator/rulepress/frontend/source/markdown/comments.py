"""An author's comments, which are dropped as a text is read so that no published file has one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ....diagnostics import Code, Report, Text
from ....diagnostics.places import Edit
from .blocks import Scanner
from .parser import HOLE, block_parser

_SIGN_OF_ONE = re.compile(r"<!--(?!-->)|\]:[ \t]*[#<]")
_EMPTY = "<!---->"
_OPENING = re.compile(
    rf"""<!--(?!-->)(?!(?<=["']<!--)["'])                    # but not the text "<!--"
      | ^(?P<margin>[ \t>]*+(?:[-*+]\ ++)?)                  # `[//]: # (a note)`
        (?P<label>\[(?!\^)[^\[\]]++\]):[ \t]*+(?:\#|<{HOLE}?>)(?!\S)
        (?:[ \t]*+\n?[ \t]*+(?:\([^()]*+\)|"[^"]*+"|'[^']*+')[ \t]*+$|.*+)
    """,
    re.VERBOSE | re.MULTILINE,
)
_CLOSING = re.compile("--!?>")
_CLOSING_OR_NEXT = re.compile("--!?>|<!--")
_MARGIN = re.compile(r"[ \t>*+\-\d.):]*")
_SPACES = re.compile(r"[ \t]*")
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\n|\Z))+")
_NEEDS_NO_SPACE = re.compile(r"""[*_~"'.,;:!?]*+(?:\s|\Z)|["']?[\])]""")
_LOOK_ALIKE = re.compile(r"%%(?<![\d%]%%)(?:(?s:.*?)%%)?|<! ?[–—]|<! --|< !--")


@dataclass(frozen=True)
class _Comment:
    start: int
    end: int
    is_closed: bool = True


def may_have_comment(text: str) -> bool:
    return ("<!--" in text or "]:" in text) and bool(_SIGN_OF_ONE.search(text))


def comment_edits(text: str) -> list[Edit]:
    """Return the edits that take the comments out of a text, and leave its blocks as they are."""
    cuts: list[Edit] = []
    emptied: list[Edit] = []
    for comment in _comments(text):
        cuts.append(_cut(text, comment, cuts[-1].end if cuts else 0))
        is_block = _MARGIN.fullmatch(text, text.rfind("\n", 0, comment.start) + 1, comment.start)
        emptied.append(Edit(comment.start, comment.end, _EMPTY) if is_block else cuts[-1])
    # A comment may be all that parts two lists, and then an empty one must stay.
    return cuts if cuts == emptied or _blocks(text, cuts) == _blocks(text, emptied) else emptied


def comment_spans(text: str) -> list[tuple[int, int]]:
    """Return where each comment starts and ends."""
    return [(comment.start, comment.end) for comment in _comments(text)]


def warn_of_comments(text: Text, report: Report) -> None:
    """Report each comment that is never closed."""
    comments = _comments(text) if "<!--" in text else ()
    for comment in [each for each in comments if not each.is_closed]:
        message = "this comment is never closed, so what follows it is left out"
        hint = "close it with `-->`, or put it in backticks to show it"
        place = text.locate(comment.start, comment.start + len("<!--"))
        report.warning(Code.UNCLOSED_MARK, place, message, hint)


def warn_of_look_alikes(text: Text, report: Report) -> None:
    """Report what is meant as a comment but is published, such as Obsidian's `%% … %%`."""
    is_suspect = ("%%" in text or "<" in text) and _LOOK_ALIKE.search(text)
    for match in Scanner(text).matches(_LOOK_ALIKE) if is_suspect else ():
        message = "this is no comment here, so its words are published"
        hint = "write a comment as `<!-- … -->`, or put this in backticks to show it"
        report.warning(Code.UNCLOSED_MARK, text.locate(*match.span()), message, hint)


def _comments(text: str) -> Iterator[_Comment]:
    if not may_have_comment(text):
        return
    scanner, at = Scanner(text), 0
    links = set(re.findall(r"\[[^\[\]]++\](?![:(])", text.casefold()))
    while opening := scanner.search(_OPENING, at):
        at = opening.end()
        if not opening["label"]:
            yield (comment := _html_comment(text, opening.start(), scanner))
            at = comment.end
        elif opening["label"].casefold() not in links - {"[//]", "[comment]"}:
            at = (_OPENING.match(text, opening.start()) or opening).end()  # past blank lines too
            yield _Comment(opening.end("margin"), at)


def _html_comment(text: str, start: int, scanner: Scanner) -> _Comment:
    """Return the comment that opens at `start`, which may run on past the end of its block."""
    block = scanner.block_at(start)
    end, is_html = block.end, block.kind == "html_block"
    closing = _CLOSING.search(text, start + 2, len(text) if is_html else end)
    closing = closing or (None if is_html else _CLOSING_OR_NEXT.search(text, end))
    if closing and closing[0] != "<!--":
        return _Comment(start, closing.end())
    return _Comment(start, start + len(text[start : None if is_html else end].rstrip()), False)


def _cut(text: str, comment: _Comment, earliest: int) -> Edit:
    """Return the edit that takes out a comment, with the space that it would leave over."""
    start, end = comment.start, comment.end
    while start > earliest and text[start - 1] in " \t":
        start -= 1
    starts_line = start == 0 or text[start - 1] == "\n"
    if starts_line and (blank := _BLANK_LINES.match(text, end)):
        is_parted = start == earliest or text[max(0, start - 2) : start].isspace()
        return Edit(start, blank.end(), "" if is_parted else "\n")
    if starts_line and (spaces := _SPACES.match(text, end)):
        return Edit(comment.start, spaces.end(), "")
    return Edit(start if _NEEDS_NO_SPACE.match(text, end) else comment.start, end, "")


def _blocks(text: str, edits: list[Edit]) -> list[tuple[str, bool]]:
    """Return the kinds of the blocks that a text has after the edits."""
    tokens = block_parser().parse(Edit.applied(text, edits)) if "\n" in text.strip() else []
    return [(each.type, each.hidden) for each in tokens if each.content.strip() != _EMPTY]
