"""No-break and zero-width spaces, which come with pasted text and which its author cannot see."""

import re
from collections.abc import Iterator

from ..diagnostics.places import Edit

NO_BREAK = "\xa0\u2000-\u200a\u202f\u205f"  # with the other widths of space that typesetters use
ZERO_WIDTH = "\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
ODD = NO_BREAK + ZERO_WIDTH

_ODD = re.compile(f"[{ODD}]")
_NEEDS_JOINERS = "\u0590-\u1cff\u2190-\u2bff\ufb1d-\ufdcf\ufe0f\ufe70-\ufefc\U00010000-\U0010ffff"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]")
_DIRECTION = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_WANTED = re.compile(
    rf"""(?<=\S)[{NO_BREAK}](?=[:;?»›%‰€]|!(?!=)) | (?<=[«‹])[{NO_BREAK}]  # French punctuation
      | (?<=[{_NEEDS_JOINERS}])[\u200c\u200d] | \u200d(?=[{_NEEDS_JOINERS}])  # other scripts""",
    re.VERBOSE,
)
_KEEPS_ITS_SPACES = re.compile(
    rf"""(?:[^\W\d_]|[\s)\]*])[.!?…。！？][\s"'»”’)*_{ODD}]*+\Z | \n.  # a sentence, or lines
      | \.[a-zA-Z]{{2,5}}\Z | \]\( | !\[\[                          # a file, or a link to one
      | (?<!\{{)\{{\w+\}}                                           # a label with a blank""",
    re.VERBOSE,
)
_EDGES = re.compile(
    rf"\A[ {NO_BREAK}\u200b\u2060\ufeff]++|(?<![ {ODD}])[ {NO_BREAK}\u200b\u2060\ufeff]++(?=\n*\Z)"
)


def value_edits(text: str) -> list[Edit]:
    """Return the edits that give a name or a number plain spaces. A sentence keeps its own."""
    if not _ODD.search(text) or text.isspace():
        return []
    edges = [Edit(*edge.span(), "") for edge in _EDGES.finditer(text) if edge[0].strip(" ")]
    inner = () if _KEEPS_ITS_SPACES.search(text) else _plain_spaces(text)
    outside = {at for edge in edges for at in range(edge.start, edge.end)}
    return sorted([*edges, *(edit for edit in inner if edit.start not in outside)])


def _plain_spaces(text: str) -> Iterator[Edit]:
    """Yield an edit for each odd space in a text, unless its language needs it."""
    is_right_to_left = _RIGHT_TO_LEFT.search(text)
    for odd in _ODD.finditer(text):
        is_wanted = _WANTED.match(text, odd.start())
        if not is_wanted and not (is_right_to_left and _DIRECTION.match(odd[0])):
            yield Edit(*odd.span(), " " if odd[0].isspace() else "")
