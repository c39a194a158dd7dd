"""The markers of Markdown's blocks, such as `#` and `-`, which need plain spaces around them."""

import re

from ...diagnostics.places import Edit
from ...language.spaces import ODD, ZERO_WIDTH
from .scanner import Scanner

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
_MAY_SPOIL_LAYOUT = re.compile(rf"(?m)(?:^|[-#*+:>.)!?=|_~`}} ]){_ODD.pattern}")


def marker_edits(text: str) -> list[Edit]:
    """Return the edits that put plain spaces around the markers."""
    stretches = Scanner(text).matches(_LAYOUT) if _MAY_SPOIL_LAYOUT.search(text) else ()
    found = (odd for stretch in stretches for odd in _ODD.finditer(text, *stretch.span()))
    return [Edit(*odd.span(), " " if odd[0].isspace() else "") for odd in found]
