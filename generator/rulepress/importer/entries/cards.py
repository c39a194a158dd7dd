"""Works out a shape's columns, and the card that prints each entry as it was written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from .columns import Cells, EntryColumn, EntryColumns, are_choices, commonest, when
from .groups import StatBlock
from .kinds import KindReader
from .pieces import TABLE_FORMS, Piece, PieceForm
from .values import LabelValues, read_values

_MOST_LABELS = 60
_MOST_FILTERS = 6
# The order in which columns are taken as filters. Other numbers rank 1, and other words 2.
_RANKS = {PieceForm.KIND: 0, PieceForm.CELL: 3, PieceForm.FIGURE: 3}
_RULE = "---\n\n"


@dataclass
class _Label:
    """One label across all the entries: its usual piece, and how the card prints it."""

    usual: Piece
    values: Cells
    read: LabelValues

    @property
    def text(self) -> str:
        return self.usual.before + self.read.text + self.usual.after

    @property
    def condition(self) -> str:
        return " or ".join(column.is_filled for column in self.read.main)


@dataclass
class EntryShape:
    columns: EntryColumns
    card: str = ""
    filters: list[str] = field(default_factory=list)
    odd: list[tuple[int, str, EntryColumn]] = field(default_factory=list)  # entry, value, column


def shape_of(blocks: list[StatBlock], title_for: Callable[[set[str]], str]) -> EntryShape | None:
    """Return the columns and the card, or None if the blocks are only prose that looks alike.

    `title_for` names a column that has no label, given the words that it holds.
    """
    pieces: dict[str, dict[int, Piece]] = defaultdict(dict)
    for at, block in enumerate(blocks):
        for piece in block.pieces:
            pieces[piece.key][at] = piece
    if len(pieces) > _MOST_LABELS:
        return None
    shape, letters = EntryShape(EntryColumns(len(blocks))), blocks[0].page.die_letters
    order = _usual_order([tuple(piece.key for piece in block.pieces) for block in blocks])
    labels = [_read_label(shape.columns, pieces[key], letters, title_for) for key in order]
    if not _is_data(labels, len(blocks)):
        return None
    # Front matter beside a stat block mostly repeats it, and no reader saw it.
    in_prose = [label for label in labels if label.usual.form is not PieceForm.SETTING]
    card = "".join(_paragraphs(in_prose if in_prose[1:] else labels, len(blocks)))
    card = card.replace(_RULE * 2, _RULE).removeprefix(_RULE).removesuffix(_RULE)
    shape.card = card.strip() + "\n"
    shape.filters = _filters(labels, len(blocks))
    odd = ((label.read.odd.items(), label.read.main[0]) for label in labels)
    shape.odd = [(at, value, column) for values, column in odd for at, value in values]
    return shape


def _usual_order(orders: list[tuple[str, ...]]) -> list[str]:
    """Return the keys in the order that the fewest entries disagree with."""
    precedes = Counter[tuple[str, str]]()
    for order, count in Counter(orders).items():
        precedes.update(dict.fromkeys(combinations(order, 2), count))
    usual: list[str] = []
    for key, _ in Counter(key for order in orders for key in order).most_common():
        costs = [
            sum(precedes[key, each] for each in usual[:at])
            + sum(precedes[each, key] for each in usual[at:])
            for at in range(len(usual) + 1)
        ]
        usual.insert(costs.index(min(costs)), key)
    return usual


def _read_label(
    columns: EntryColumns,
    pieces: dict[int, Piece],
    letters: str,
    title_for: Callable[[set[str]], str],
) -> _Label:
    forms = ((p.form, p.label, "", p.before, p.after, p.separator) for p in pieces.values())
    usual, values = Piece(*commonest(forms)), {at: each.value for at, each in pieces.items()}
    first = len(columns)
    if usual.form is PieceForm.KIND:
        text = KindReader(columns, title_for).read(values)
        main = [each for each in columns[first:] if not each.title.endswith(" note")]
        return _Label(usual, values, LabelValues(text, main))
    if usual.form is PieceForm.TEXT:
        column = columns.add("Other" if usual.separator else "Notes", "text", values)
        return _Label(usual, values, LabelValues(column.value, [column]))
    return _Label(usual, values, read_values(columns, usual.label, values, letters))


def _is_data(labels: list[_Label], count: int) -> bool:
    """Return whether most entries have a number, or else words that sort them into kinds."""
    usual = [label for label in labels if 2 * len(label.values) > count]
    columns = [column for label in usual for column in label.read.main]
    if len(usual) > 1 and any(column.is_typed for column in columns):
        return True
    choices = [column for column in columns if _are_choices(column, count)]
    has_kind = any(label.usual.form is PieceForm.KIND for label in usual)
    return bool(choices) and (len(usual) > 2 or (has_kind and count >= 8))


def _are_choices(column: EntryColumn, count: int) -> bool:
    values = (item for cell in column.cells.values() for item in cell.splitlines())
    return not column.is_typed and 2 * len(column.cells) > count and are_choices(values)


def _filters(labels: list[_Label], count: int) -> list[str]:
    """Return the columns that sort the entries best: their kinds, their numbers, other choices."""
    ranked: list[tuple[float, EntryColumn]] = []
    for label in labels:
        for column in label.read.main:
            values = {*column.cells.values()}
            is_number = column.type in ("int", "number") and 2 * len(column.cells) > count
            if len(values) > 1 and (is_number or _are_choices(column, count)):
                rank = _RANKS.get(label.usual.form, 1 if is_number else 2)
                ranked.append((rank + len(values) / (count + 1), column))
    best = [column for _, column in sorted(ranked, key=lambda pair: pair[0])[:_MOST_FILTERS]]
    return [column.id for _, column in ranked if column in best]


def _paragraphs(labels: list[_Label], count: int) -> Iterator[str]:
    """Yield the card's text for each line of the stat block."""
    for line in _lines(labels):
        if line[0].usual.form is PieceForm.CELL:
            text = _RULE + _table(line) + _RULE
        elif line[0].usual.form is PieceForm.FIGURE:
            text = _RULE + "".join(label.text for label in line) + "\n\n" + _RULE
        else:
            text = _line(line) + "\n\n" + (_RULE if line[0].usual.form is PieceForm.KIND else "")
        if len({at for label in line for at in label.values}) < count:
            text = when(" or ".join(label.condition for label in line), f"\n{text}") + "\n"
        yield text


def _lines(labels: Iterable[_Label]) -> list[list[_Label]]:
    lines: list[list[_Label]] = []
    for label in labels:
        forms = {label.usual.form, lines[-1][0].usual.form} if lines else set()
        if lines and label.usual.separator and (len(forms) == 1 or not forms & TABLE_FORMS):
            lines[-1].append(label)
        else:
            lines.append([label])
    return lines


def _line(labels: list[_Label]) -> str:
    """Return a line in which each separator comes and goes with a value that may be missing."""
    steadiest = max(range(len(labels)), key=lambda at: len(labels[at].values))
    present = len({at for label in labels for at in label.values})
    texts = []
    for at, label in enumerate(labels):
        before = label.usual.separator if at > steadiest else ""
        after = labels[at + 1].usual.separator if at < steadiest else ""
        text = before + label.text + after
        texts.append(text if len(label.values) == present else when(label.condition, text))
    return "".join(texts)


def _table(labels: list[_Label]) -> str:
    rows = [[each.usual.label for each in labels], [":-:"] * len(labels), [e.text for e in labels]]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"
