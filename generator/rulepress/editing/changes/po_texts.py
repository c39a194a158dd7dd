"""Changes the texts of a PO file's entries, and keeps how its lines are wrapped."""

import re
from difflib import SequenceMatcher

from ...diagnostics import Span
from ...diagnostics.places import Edit
from .values import escaped

_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_WORD = re.compile(r"\w+|\W")


def po_edits(strings: Span, old: str, new: str) -> list[Edit]:
    """Return the file's edits by which the quoted lines that say `old` come to say `new`."""
    letters = [
        letter.span()
        for string in _STRING.finditer(strings.file.text, strings.start, strings.end)
        for letter in re.compile(r"\\.|.").finditer(strings.file.text, *string.span(1))
    ]
    if len(letters) != len(old) or not old:  # it has an escape that stands for nothing
        return [Edit(strings.start, strings.end, f'"{_escaped(new)}"')]
    edits, at = [], 0
    before, after = _WORD.findall(old), _WORD.findall(new)
    for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        length = sum(map(len, before[i:j]))
        if tag != "equal":
            start = letters[at][0] if length or not at else letters[at - 1][1]
            end = letters[at + length - 1][1] if length else start
            edits.append(Edit(start, end, _escaped("".join(after[k:m]))))
        at += length
    return edits


def _escaped(text: str) -> str:
    return escaped(text, '"').replace("\n", "\\n")
