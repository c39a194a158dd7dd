"""Finds runs of numbered lines: a list, or a table that was pasted without its frame."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ...frontend.source.spellings import usual_dice
from ..imported_page import ImportedPage
from ..markdown_text import MARGIN, line_above
from .grids import PipeRow, PipeTable, WrittenTable
from .notation import DICE, extent, follows, has_spans, limits, with_ten

_NUMBER = "[0-9]{1,4}"
_RANGE = (
    rf"{_NUMBER}(?:[-–—]{_NUMBER}| (?:[-–—]|to) {_NUMBER}(?=[*_]*[.):\t]| [A-Z])|\+|[-–](?=[*_]*:)"
    rf"| or (?:more|less|higher|lower)|(?:, ?[0-9]{{1,2}})+)?"
)
_ITEM = re.compile(
    rf"^(?P<margin>{MARGIN}+)(?P<bullet>[-*+] +)?(?P<open>\*\*|__|\*|_)?\(?(?P<range>{_RANGE})"
    r"(?P<mark>\\?[.):])?(?P<close>(?P=open))?(?P<dash>[:.]| +[-–—=](?= ))?"
    r"(?:[ \t\xa0]+|$)(?P<text>.*)\n",
    re.MULTILINE,
)
_LINE = re.compile(rf"(?P<margin>{MARGIN})(?P<text>.*)\n")
_GAP = re.compile(rf"(?:{MARGIN}\n)*")
_OPENS_BLOCK = re.compile(
    r"[-*+] |#+ |[0-9]+[.)] |[|^]|```|~~~|!!!|\?\?\?|!\[\[|<(?:/|div|table|a id)|[-=*_]{3}"
)
_ENDS_SENTENCE = re.compile(r"[.!?…。][\"'”’)*_]*$")
_HEADER = re.compile(
    rf"(?:Roll )?\(?(?P<dice>{DICE.pattern})\)?(?P<titles>\s[^.:!?]*)?", re.IGNORECASE
)
_CELL = re.compile(r"\S+(?:[ \xa0]\S+)*")
_MOST_TITLE_WORDS = 8


@dataclass
class _Item:
    first: re.Match[str]
    end: int
    wrapped: list[str] = field(default_factory=list)  # its later lines, with their indents
    has_blocks: bool = False

    @property
    def text(self) -> str:
        """Return its words on one line. Emphasis that began before its number begins here."""
        emphasis = "" if self.first["close"] else self.first["open"] or ""
        return _joined([emphasis + self.first["text"], *self.wrapped])

    @property
    def last_line(self) -> str:
        return (self.wrapped[-1] if self.wrapped else self.first["text"]).strip()


def find_lists(page: ImportedPage) -> Iterator[WrittenTable]:
    """Yield each run of numbered lines. One under a line such as `d6 Result` is a table."""
    text, at = page.text, 0
    while first := _ITEM.search(text, at):
        header = _header_above(text, first, page.die_letters) if _is_bare(first) else None
        shown = limits(header[1]["dice"]) if header else None
        items = _items(text, first, shown[1] if shown else None)
        at = items[-1].end
        if items[1:] and "\0" not in (page.masked[each.first.start("range")] for each in items):
            yield _pasted(items, *header) if header else _listed(items)


def _is_bare(item: re.Match[str]) -> bool:
    return not any(item.group("bullet", "open", "mark", "dash"))


def _header_above(
    text: str, first: re.Match[str], letters: str
) -> tuple[int, re.Match[str]] | None:
    """Return where a line of dice and titles starts above the first row, and its parts."""
    start = first.start()
    for _ in range(2):
        line = line_above(text, start) if start else ""
        start -= len(line) + 1
        if words := line.strip(" \t>"):
            header = _HEADER.fullmatch(usual_dice(words, letters))
            return (start, header) if header and len(words.split()) <= _MOST_TITLE_WORDS else None
    return None


def _items(text: str, first: re.Match[str], most: int | None) -> list[_Item]:
    """Return the items from `first` on. `most` is the last number, if the dice are known."""
    items = [_Item(first, first.end())]
    while (gap := _GAP.match(text, items[-1].end)) and (line := _LINE.match(text, gap.end())):
        last, item = items[-1], _ITEM.match(text, gap.end())
        is_indented = len(line["margin"].expandtabs()) > len(first["margin"].expandtabs()) + 1
        if item and (_is_bare(first) or not is_indented) and _is_next(item, items, most):
            items.append(_Item(item, item.end()))
        elif is_indented and (gap[0] or _OPENS_BLOCK.match(line["text"])):
            last.end, last.has_blocks = line.end(), True
        elif (
            not gap[0]
            and not _OPENS_BLOCK.match(line["text"])
            and (is_indented or _is_wrapped(text, line, items, most))
        ):
            last.wrapped.append(line[0].rstrip("\n").removeprefix(first["margin"]))
            last.end = line.end()
        else:
            break
    return items


def _is_next(item: re.Match[str], items: list[_Item], most: int | None) -> bool:
    """Return whether a numbered line is a row of this run, and not a wrapped line or a new run."""
    first = items[0].first
    if _is_bare(item) != _is_bare(first) or bool(item["bullet"]) != bool(first["bullet"]):
        return False
    if len(item["margin"]) + 1 < len(first["margin"]) and not _is_bare(first):
        return False
    if not _is_bare(first):
        return item["range"] != first["range"] or item["range"] == items[-1].first["range"]
    (number, _), (_, last) = extent([item["range"]]), extent([items[-1].first["range"]])
    if item["text"][:1].islower() and first["text"][:1].isupper():
        return follows(number, last) and bool(_ENDS_SENTENCE.search(items[-1].last_line))
    is_ten = (last, item["range"]) == (9, "0")
    return is_ten or (number <= most and last < most if most else follows(number, last))


def _is_wrapped(text: str, line: re.Match[str], items: list[_Item], most: int | None) -> bool:
    """Return whether a line carries on the last item, and is not the prose below the run."""
    so_far = items[-1].last_line
    if not so_far or (line["text"][:1].islower() and not DICE.match(line["text"])):
        return True
    below = line
    for _ in range(20):  # a line between two rows can only belong to the first
        if not (found := _LINE.match(text, below.end())) or not found["text"].strip():
            break
        if (item := _ITEM.match(text, found.start())) and _is_next(item, items, most):
            return item["range"] != items[0].first["range"]
        below = found
    are_sentences = items[1:] and all(
        _ENDS_SENTENCE.search(each.last_line) for each in items[-4:-1]
    )
    return so_far.endswith(",") or bool(are_sentences and not _ENDS_SENTENCE.search(so_far))


def _joined(lines: list[str]) -> str:
    """Return wrapped lines as one. A break that was typed after a sentence stays one."""
    pieces = [lines[0].strip()]
    for above, line in pairwise(lines):
        pieces[-1] = pieces[-1].removesuffix("\\").rstrip()
        is_break = above.endswith(("  ", "\\")) and pieces[-1].endswith((".", "!", "?", "*"))
        is_split_word = re.search(r"\w-$", pieces[-1]) or not pieces[-1]
        pieces += ["<br>" if is_break else "" if is_split_word else " ", line.strip(" >")]
    return "".join(pieces)


def _listed(items: list[_Item]) -> WrittenTable:
    first, ranges = items[0].first, with_ten([item.first["range"] for item in items])
    if {*ranges} == {"1"} and first["mark"] and not first["bullet"]:  # Markdown counts these
        ranges = [str(number) for number in range(1, len(items) + 1)]
    rows = [
        PipeRow([range, item.text], item.first.start(), item.end)
        for range, item in zip(ranges, items, strict=True)
    ]
    grid = PipeTable(PipeRow(["", ""], first.start(), first.start()), rows, first["margin"])
    are_amounts = first["bullet"] and not any(first.group("open", "mark", "dash"))
    obstacle = _obstacle(items) or (
        "its numbers may be amounts" if are_amounts and not has_spans(ranges) else ""
    )
    return WrittenTable(grid, first.start(), items[-1].end, is_list=True, obstacle=obstacle)


def _obstacle(items: list[_Item]) -> str:
    has_blocks = any(item.has_blocks for item in items)
    return "an item holds a list or a second paragraph" if has_blocks else ""


def _pasted(items: list[_Item], start: int, header: re.Match[str]) -> WrittenTable:
    """Return a table whose columns are parted by tabs or wide gaps, or else are one."""
    titles = _CELL.findall(header["titles"] or "")
    cells = [_cells(item, len(titles)) for item in items]
    if not titles or any(len(each) != len(titles) for each in cells):
        titles, cells = [" ".join(titles)], [[" ".join(item.text.split())] for item in items]
    ends = [*(item.first.start() for item in items[1:]), items[-1].end]
    rows = [
        PipeRow([item.first["range"], *own], item.first.start(), end)
        for item, own, end in zip(items, cells, ends, strict=True)
    ]
    first = header.string[: header.start("titles")] if header["titles"] else header[0]
    margin = min((item.first["margin"] for item in items), key=len)
    grid = PipeTable(PipeRow([first, *titles], start, rows[0].start), rows, margin)
    return WrittenTable(grid, start, items[-1].end, obstacle=_obstacle(items))


def _cells(item: _Item, width: int) -> list[str]:
    """Return a row's cells. An indented piece of a wrapped line joins the cell above it."""
    if "\t" in item.text:
        return [cell.strip() for cell in item.text.split("\t")]
    first = list(_CELL.finditer(item.first[0], item.first.start("text") - item.first.start()))
    if len(first) != width or not first:
        return _CELL.findall(item.text)
    cells = [[cell[0]] for cell in first]
    for piece in (piece for line in item.wrapped for piece in _CELL.finditer(line)):
        indent = len(item.first["margin"]) + piece.start()
        above = [at for at, cell in enumerate(first) if cell.start() <= indent + 1]
        cells[above[-1] if above else -1].append(piece[0])
    return list(map(_joined, cells))
