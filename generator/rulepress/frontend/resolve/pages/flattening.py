"""Writes excerpts into the Markdown around them, for readers of prose that know no excerpts."""

import re
from collections.abc import Callable
from itertools import count

from ....model import Excerpt, Prose
from ...source.markdown.blocks import margin_end
from .holes import HOLES, HoledText
from .sections import Sections

_FOOTNOTE = re.compile(r"\[\^(?=[^\s\[\]]+\])")


def flattened(prose: Prose, is_wanted: Callable[[Excerpt], bool]) -> Prose:
    """Return the prose with the wanted excerpts as if they had been typed in it."""
    if not any(isinstance(part, Excerpt) and is_wanted(part) for part in prose.parts):
        return prose
    holed, numbers = HoledText(prose), count(1)
    levels = {section.start: section.level for section in Sections(prose).all}
    lines, level = [], 1
    for at, line in enumerate(holed.text.split("\n")):
        level = levels.get(at, level)
        margin = re.sub(r"[^\s>]", " ", line[: margin_end(line, 0, len(line))])
        pieces = HOLES.split(line)
        for place in range(1, len(pieces), 2):
            mark = holed.marks[int(pieces[place])]
            if isinstance(mark, Excerpt) and is_wanted(mark):
                inner = Sections(flattened(mark.prose, is_wanted)).with_headings_below(level)
                text = _FOOTNOTE.sub(f"[^{next(numbers)}:", holed.text_of(inner))
                pieces[place] = _placed(text, margin, line)
            else:
                pieces[place] = holed.hole_for(mark)
        lines.append("".join(pieces))
    return holed.prose_of("\n".join(lines))


def _placed(text: str, margin: str, line: str) -> str:
    """Return the text as blocks of their own inside the list or quotation that `line` is in."""
    if line.lstrip().startswith("|"):  # a table's row is one line
        return " ".join(text.split()).replace("|", "\\|")
    is_alone = HOLES.fullmatch(line[len(margin) :].strip())
    opens_item = line[: len(margin)] != margin
    after = "\n" if is_alone else "\n\n"
    before = "" if is_alone and opens_item else after
    return f"{before}{text}{after}".replace("\n", f"\n{margin}")
