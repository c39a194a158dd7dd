"""Makes a cell that names another roll table roll it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...frontend.source.markdown import plain_text
from ...model.display import folded
from ...util.graphs import reached
from ..imported_page import ImportedPage
from .dice_roller import TableCall, calls_on, table_call, with_table_calls
from .moving import Candidate
from .targets import LINK, TableFinder, TableTarget, label_of

_MAY_NAME = re.compile(r"\[|\+|roll|table", re.IGNORECASE)
_TOLD = re.compile(
    r"\broll (?:again |once |(?P<twice>twice) )?(?:on|for) (?P<names>(?:"
    rf"{LINK}|[^.,;:()\[\]!?<])+)",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|when|unless|may|can|or|not|never|each|every)\b|n['’]t\b", re.I)
_AND = re.compile(rf"({LINK})|\s*(?:\+|&(?!\w)|\band\b)\s*")
_POINTED_LINK = re.compile(rf"[▶►⏵→] ?(?P<link>{LINK})\W*$")
_AROUND_NAME = re.compile(r"^[\s*_▶►⏵→]+|[\s*_.]+$")
_TABLE_WORDS = re.compile(r"^(?:on )?the |(?:[*_]* (?:sub-?)?tables?)?(?: below| above)?$", re.I)
_MOST_TIMES = 10


def roll_named_tables(tables: dict[str, Candidate], finder: TableFinder) -> dict[str, Candidate]:
    """Return the tables with a formula in each cell that names another, short of a cycle."""
    rolled_by: dict[str, set[str]] = defaultdict(set)
    return {id: _Cells(id, each, finder, rolled_by).rewritten() for id, each in tables.items()}


def link_table_calls(page: ImportedPage, finder: TableFinder) -> None:
    """Make a link of each of the dice roller's calls in prose that names a table."""
    edits = []
    for match in calls_on(page):
        call = table_call(match)
        if call and (target := finder.of_block(call, page)):
            edits.append(Edit(*match.span(), _link(call, target)))
    page.edit(edits)


def warn_of_calls_left(page: ImportedPage, finder: TableFinder, report: Report) -> None:
    for match in calls_on(page):
        if not (call := table_call(match)) or not finder.of_block(call, page):
            message = f"{match[0]} names no dice and no table in YAML, so it is left as typed"
            hint = "write the dice, or link to a table by its id"
            report.warning(Code.LOST_IN_IMPORT, page.place(match.start(), match[0]), message, hint)


def _link(call: TableCall, target: TableTarget) -> str:
    column = f" ({call.column})" if folded(call.column) in target.columns else ""
    times = "" if call.times in ("", "1") else f"{call.times} × "
    return f"{times}[[{target.id}]]{column}"


class _Cells:
    """The cells of one table. `rolled_by` holds the ids that each table so far rolls."""

    def __init__(
        self, id: str, candidate: Candidate, finder: TableFinder, rolled_by: dict[str, set[str]]
    ) -> None:
        self._id, self._candidate, self._finder, self._rolled_by = id, candidate, finder, rolled_by
        self._page = candidate.table.page

    def rewritten(self) -> Candidate:
        table, roll = self._candidate.table, self._candidate.roll
        grid = roll.results if roll else table.grid
        rows = [replace(row, cells=list(map(self._cell, row.cells))) for row in grid.rows]
        if rows == grid.rows:
            return self._candidate
        return self._candidate.with_cells(replace(grid, rows=rows))

    def _cell(self, cell: str) -> str:
        if "`dice" in cell:
            return with_table_calls(cell, self._called)
        if not self._candidate.roll or not _MAY_NAME.search(cell) or "{{" in cell:
            return cell
        if _TOLD.search(cell):
            return _TOLD.sub(self._told, cell)
        return self._only_names(cell) or _POINTED_LINK.sub(self._pointed, cell)

    def _called(self, call: TableCall) -> str:
        if not (target := self._finder.of_block(call, self._page)):
            return ""
        times = int(call.times or 1) if re.fullmatch("[0-9]{0,2}", call.times) else 0
        if self._candidate.roll and 0 < times <= _MOST_TIMES and self._may_roll([target]):
            return ", ".join([target.formula(call.column)] * times)
        return _link(call, target)

    def _told(self, told: re.Match[str]) -> str:
        """Return "Roll on Theme" with the roll after it, so that its words make sense with both."""
        words = told["names"].rstrip()
        sentence = re.split(r"[.!?] ", told.string[: told.start()])[-1] + words
        if _CONDITION.search(plain_text(sentence)):
            return told[0]
        targets, end = list[TableTarget](), 0
        for start, stop in _names(words):
            if not (target := self._target(words[start:stop], is_told=True)):
                break
            targets, end = [*targets, target], stop
        if not targets or not self._may_roll(targets):
            return told[0]
        rolls = ", ".join(each.formula() for each in targets * (2 if told["twice"] else 1))
        at = told.start("names") - told.start() + end
        return f"{told[0][:at]} ({rolls}){told[0][at:]}"

    def _only_names(self, cell: str) -> str:
        """Return a cell such as "Action + Theme" with its rolls. A lone word names no table."""
        if not re.search(r"\[|\+|\btable\W*$", cell, re.IGNORECASE):
            return ""
        places = list(_names(cell))
        found = [self._target(cell[slice(*each)], is_told=False) for each in places]
        targets = [target for target in found if target]
        if not targets or len(targets) < len(places) or not self._may_roll(targets):
            return ""
        pairs = zip(places, targets, strict=True)
        return Edit.applied(cell, [Edit(*at, _rolled(cell[slice(*at)], to)) for at, to in pairs])

    def _pointed(self, pointed: re.Match[str]) -> str:
        """Return a link after an arrow, at the end of a cell, as a roll of its table."""
        target = self._target(pointed["link"], is_told=False)
        if not target or _CONDITION.match(pointed.string) or not self._may_roll([target]):
            return pointed[0]
        return pointed[0].replace(pointed["link"], _rolled(pointed["link"], target))

    def _target(self, words: str, is_told: bool) -> TableTarget | None:
        whole = _AROUND_NAME.sub("", words)
        name = _AROUND_NAME.sub("", _TABLE_WORDS.sub("", whole))
        if re.fullmatch(LINK, name):
            return self._finder.of_link(name, self._page, is_told or name != whole)
        return self._finder.of_name(whole, self._page) or self._finder.of_name(name, self._page)

    def _may_roll(self, targets: list[TableTarget]) -> bool:
        """Return whether these can be rolled without a cycle, and if so note that they are."""
        ids = {target.id for target in targets}
        rolled = reached(ids - self._rolled_by[self._id], self._rolled_by.__getitem__)
        if self._id in rolled or not all(target.is_rollable for target in targets):
            return False
        self._rolled_by[self._id] |= ids
        return True


def _names(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each of the names starts and ends that `+` or "and" joins."""
    start = 0
    for joint in _AND.finditer(text):
        if not joint[1]:
            yield start, joint.start()
            start = joint.end()
    yield start, len(text)


def _rolled(words: str, target: TableTarget) -> str:
    """Return a name's roll. The page prints that as the table's title, so other words stay."""
    name = _AROUND_NAME.sub("", words)
    if folded(label_of(name)) == folded(target.title):
        return words.replace(name, target.formula())
    return f"{words} ({target.formula()})"
