"""What a project's books mean, in a form that can be compared across a rename."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from ...diagnostics import Code, Diagnostic, Form, Kind, Refusal, Span, Symbol, Use
from ...frontend.resolve.pages.outline import Outline
from ...model import Constant, Embed, InlineValue, Prose, RecordValue, RowRef, Table, Value
from ...model.display import folded
from ..uses import UseIndex
from .new_names import NameChange, NewNames

_NOTHING_CHANGED = "nothing was changed: choose another name, or change this place by hand first"
# A rename may add or remove these, with `formerly` and `field`. A wrong one is an error anyway.
_NOT_COMPARED = (Form.OVERRIDE, Form.JSON_VALUE, Form.FRAGMENT, Form.DECLARATION)
# A link's path in a cell changes when its file moves. Where it leads is compared among the uses.
_PATH = re.compile(r"""\]\((?:[^()]|\([^()]*\))*\)|\b(?:href|src)=(["']).*?\1|\]: +\S+""")


class _Computed(NamedTuple):
    span: Span | None
    value: Value


@dataclass(frozen=True)
class Meaning:
    """What each name stands for, what each value comes to, and which faults there are."""

    uses: dict[str, list[Use]]  # by file
    declared: set[Symbol]
    values: dict[Symbol, _Computed]
    faults: list[Diagnostic]

    @classmethod
    def of(cls, index: UseIndex, faults: Iterable[Diagnostic]) -> "Meaning":
        uses = {file: list(filter(_is_compared, own)) for file, own in index.by_file.items()}
        values = {k: v for outline in index.outlines.values() for k, v in _values_in(outline)}
        return cls(uses, set(index.declared()), values, list(faults))

    def confirm(self, after: "Meaning", names: NewNames, moves: Mapping[str, str]) -> None:
        """Refuse unless the renamed books differ from these by the new names alone."""
        old, new = names.names[names.symbol]
        lead = f"if `{old}` were `{new}`"
        for span, difference in self._differences(after, names, moves):
            raise Refusal.of(Code.CANNOT_RENAME, span, f"{lead}, {difference}", _NOTHING_CHANGED)

    def _differences(
        self, after: "Meaning", names: NewNames, moves: Mapping[str, str]
    ) -> Iterator[tuple[Span | None, str]]:
        def kind_of(fault: Diagnostic, moved: Mapping[str, str]) -> object:
            file = fault.span.file.name if fault.span else ""
            return fault.severity, fault.code, moved.get(file, file)

        known = Counter(kind_of(each, moves) for each in self.faults)
        added = Counter(kind_of(each, {}) for each in after.faults) - known
        said = {each.message for each in self.faults}
        new = [each for each in after.faults if kind_of(each, {}) in added]
        for fault in sorted(new, key=lambda each: (each.severity, each.message in said)):
            yield fault.span, f"this would be at fault: {fault.message}"
        for file in {*self.uses, *after.uses.keys() - moves.values()}:
            later = after.uses.get(moves.get(file, file), [])
            yield from _other_meanings(self.uses.get(file, []), later, names.after)
        for symbol in self.declared:
            if names.after(symbol) not in after.declared:
                yield names.index.declaration(symbol), f"the book would lose `{symbol}`"
        changes = [*names.names.values(), *names.titles.values()]
        for symbol, (span, value) in self.values.items():
            now = after.values.get(names.after(symbol))
            if now is None or not _is_same(value, now.value, changes):
                yield span, f"`{symbol}` would not say what it says now"
        for symbol in after.values.keys() - map(names.after, self.values):
            yield after.values[symbol].span, f"the book would gain `{symbol}`"


def _is_compared(use: Use) -> bool:
    is_anchor = use.form is Form.SECTION and use.symbol.kind is Kind.DEFINITION
    return use.form not in _NOT_COMPARED and not is_anchor


def _other_meanings(
    before: list[Use], after: list[Use], renamed: Callable[[Symbol], Symbol]
) -> Iterator[tuple[Span, str]]:
    """Yield the places in a file where a name would stand for something else."""
    for old, new in zip_longest(_in_order(before, renamed), _in_order(after)):
        if old and new and renamed(old.symbol) == new.symbol:
            continue
        if new and len(after) > len(before):
            yield new.span, f"this would come to mean `{new.symbol}`"
        elif new and len(after) == len(before):
            yield old.span, f"this would mean `{new.symbol}`, and no longer `{old.symbol}`"
        else:
            yield old.span, f"this would no longer mean `{old.symbol}`"


def _in_order(
    uses: list[Use], renamed: Callable[[Symbol], Symbol] = lambda same: same
) -> list[Use]:
    return sorted(uses, key=lambda use: (use.span.start, use.span.end, renamed(use.symbol)))


def _values_in(outline: Outline) -> Iterator[tuple[Symbol, _Computed]]:
    book = outline.book.id
    for id, definition in outline.definitions.items():
        value = definition.value if isinstance(definition, Constant) else None
        place = outline.context.registry.written[id].id.span
        yield outline.symbol_of(definition), _Computed(place, (value, _printed(definition.text)))
        for row in definition.rows if isinstance(definition, Table) else ():
            cells = (row.cells, _printed(row.card))
            yield Symbol(Kind.ROW, row.key, id, book), _Computed(row.span, cells)
    for page in outline.pages.values():
        if not page.path and not page.written:
            continue  # the table of contents, which stands in for an index page
        top = page.written.span if page.written else None
        yield outline.symbol_of(page), _Computed(top, _printed(page.prose))


def _printed(prose: Prose) -> Value:
    """Return the numbers that prose prints, and how many things each `where` in it picks."""
    values: list[Value] = []
    for part in prose.walk():
        if isinstance(part, InlineValue) and not isinstance(part.value, str):
            values.append(part.value)
        elif isinstance(part, Embed) and part.picked:
            values.append(len(part.ids if part.rows is None else part.rows))
    return tuple(values)


def _is_same(before: Value, after: Value, changes: list[NameChange]) -> bool:
    """Return whether two values are equal, but for texts that hold an old name and its new one."""
    match before, after:
        case _ if before == after:
            return True
        case RowRef(_, one), RowRef(_, other):
            return _is_same(one, other, changes)
        case RecordValue(_, ones), RecordValue(_, others):
            return _is_same(tuple(ones.values()), tuple(others.values()), changes)
        case tuple(ones), tuple(others):
            pairs = zip(ones, others, strict=False)
            return len(ones) == len(others) and all(_is_same(*pair, changes) for pair in pairs)
        case str(one), str(other) if _PATH.sub("", one) == _PATH.sub("", other):
            return True
        case str() | int(), str() | int():
            return any(_holds(before, old) and _holds(after, new) for old, new in changes)
    return False


def _holds(value: str | int, name: str) -> bool:
    if isinstance(value, int):
        return str(value) == name
    return folded(name.rpartition("/")[2]) in folded(value)
