"""Reads the labelled values in a small table, such as a line of ability scores."""

import re
from dataclasses import replace

from .pieces import Piece, PieceForm, is_label

_FIGURE = re.compile(r"(?P<label>[*_]*[^\W\d_]{2,16}[*_:]* +)?(?P<value>[-+−–]?[0-9].{0,11})")
_MOST_ROWS = 20
_MOST_FIGURE_ROWS = 8


def table_pieces(lines: list[str]) -> list[Piece]:
    """Return a table's values, given its lines without the divider, or nothing if it has none."""
    if len(lines) > _MOST_ROWS:
        return []
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip("|"))] for line in lines]
    if any(len(row) != len(rows[0]) for row in rows):
        return []
    filled = [row for row in rows if any(row)]
    return _under_labels(filled) or _beside_labels(filled) or _in_a_matrix(rows)


def _label(cell: str) -> str:
    """Return the cell's words if they may be a label, or else nothing."""
    words = cell.strip("*_: ")
    return words if is_label(words) else ""


def _under_labels(rows: list[list[str]]) -> list[Piece]:
    """Read one row of values under a row of labels."""
    if len(rows) != 2 or not all(map(_label, rows[0])) or _label(rows[1][0]):
        return []
    return [
        Piece(PieceForm.CELL, _label(a), b, separator=" | ") for a, b in zip(*rows, strict=True)
    ]


def _beside_labels(rows: list[list[str]]) -> list[Piece]:
    """Read rows in which each label is followed by its value."""
    pairs = [pair for row in rows for pair in zip(row[::2], row[1::2], strict=False) if any(pair)]
    if not rows or len(rows[0]) % 2 or not all(_label(label) for label, _ in pairs):
        return []
    return [Piece(PieceForm.MARKED, _label(a), value, f"**{_label(a)}** ") for a, value in pairs]


def _in_a_matrix(rows: list[list[str]]) -> list[Piece]:
    """Read figures that are named by a label to their left, and by their column's heading."""
    if not 1 < len(rows) <= _MOST_FIGURE_ROWS:
        return []
    pieces: list[Piece] = []
    text = f"| {' | '.join(rows[0])} |\n|{' :-: |' * len(rows[0])}"
    for row in rows[1:]:
        label, text = "", f"{text}\n|"
        for heading, cell in zip(rows[0], row, strict=True):
            if not (figure := _FIGURE.fullmatch(cell)):
                if cell and not _label(cell):
                    return []
                label, text = _label(cell), f"{text} {cell} |"
                continue
            if not (label := _label(figure["label"] or "") or label):
                return []
            title = f"{label} {_label(heading)}".strip()
            before = f"{text} {figure['label'] or ''}"
            pieces.append(Piece(PieceForm.FIGURE, title, figure["value"], before, separator="|"))
            text = " |"
    return [*pieces[:-1], *(replace(last, after=text) for last in pieces[-1:])]
