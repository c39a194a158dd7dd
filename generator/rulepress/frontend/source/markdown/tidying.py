"""Text as a book has it: without its author's comments, and without stray invisible characters."""

import re
from typing import TypeVar

from ....diagnostics import Text
from ....diagnostics.places import Edit
from ....language.spaces import ODD, ZERO_WIDTH, value_edits
from .blocks import Scanner
from .comments import comment_edits, may_have_comment

T = TypeVar("T", bound=Text)

_ODD = re.compile(f"[\u3000{ODD}]")
_GAP = f"[ \t\u3000{ODD}]"
_MARKER = r"(?:\#{1,6}|[-*+:]|[0-9]{1,9}[.)]|(?:!!!|\?\?\?\+?)(?:\W\w++(?=\W\"))?)"
_LAYOUT = re.compile(
    rf"""^(?={_GAP}*+[-=|:*_~`])(?:[-=|:*_~`]|{_GAP})++$     # a rule, or the line under a heading
      | ^(?:{_GAP}*+(?:>|{_MARKER}(?={_GAP})))++{_GAP}*+     # the markers that open a line
      | ^[{ZERO_WIDTH}]++(?=$|[|`~<\[])
      | (?<=[|}}])[{ODD}]++$                                 # after a table's row, or an anchor
    """,
    re.VERBOSE | re.MULTILINE,
)


def may_need_tidying(text: str) -> bool:
    """Return whether the text may hold a comment or a stray invisible character."""
    return may_have_comment(text) or _has_odd_space(text)


def tidy_prose(text: T) -> T:
    """Return Markdown without comments, and with plain spaces where they make its layout."""
    return without_comments(text.edited(marker_edits(text)))


def tidy_value(text: T) -> T:
    """Return a key, a cell or any other value without comments, and with plain spaces."""
    if not may_need_tidying(text):
        return text
    bare = tidy_prose(text)
    if len(bare) < len(text):
        bare = bare.edited([Edit(len(bare.rstrip()), len(bare), "")])
    return bare.edited(value_edits(bare))


def tidy_name(name: str) -> str:
    """Return a tidy value from a text that has no place in a file, such as a file's own name."""
    return str(tidy_value(Text.without_file(name))) if may_need_tidying(name) else name


def without_comments(text: T) -> T:
    """Return the text without its comments, even those that seemed code because of another."""
    while edits := comment_edits(text):
        text = text.edited(edits)
    return text


def marker_edits(text: str) -> list[Edit]:
    """Return the edits that put plain spaces around the markers."""
    # Telling code from prose takes a parse, which few texts need.
    is_spoilt = _has_odd_space(text) and _has_odd_space("".join(_LAYOUT.findall(text)))
    stretches = Scanner(text).matches(_LAYOUT) if is_spoilt else ()
    found = (odd for stretch in stretches for odd in _ODD.finditer(text, *stretch.span()))
    return [Edit(*odd.span(), " " if odd[0].isspace() else "") for odd in found]


def _has_odd_space(text: str) -> bool:
    return not text.isascii() and bool(_ODD.search(text))
