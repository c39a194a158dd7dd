"""Finds an entry's cells in its front matter, and reports keys that are lacking or left over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ....diagnostics import Code, Form, Hint, Refusal, Respelling, Span, closest, listed
from ....model.display import folded
from ...source import nodes
from ...source.folder import WrittenPage
from ...source.front_matter import PAGE_KEYS
from ...source.nodes import Faulty, Mapping, Node, Scalar, Sequence
from ...source.shapes import TableShape
from ...source.sheets.grids import RANGE_HEADINGS
from ..context import Context
from ..values import items_of
from .columns import Columns

BODY = "$body"  # the `field` of a column that holds an entry's prose

_FEW = 3  # if more entries lack a key and none has it, its column is at fault
_NO_ENTRY = "if this page is no entry, list it under the table's `without`"


@dataclass
class FoundCells:
    page: WrittenPage
    cells: dict[str, Node] = field(default_factory=dict)
    range: Node | None = None  # of the rolls that pick it
    unread: dict[str, Scalar] = field(default_factory=dict)  # keys, by their dotted paths


@dataclass(frozen=True)
class CellFinder:
    """The finder of one table's cells. Keys are compared without their case and punctuation."""

    context: Context
    shape: TableShape
    columns: Columns
    body: str  # the column that holds the prose

    def __post_init__(self) -> None:
        _ = self._fields, self._unused  # whose faults are the table's, and not its first entry's

    @cached_property
    def _fields(self) -> dict[str, str]:
        """Return the `field` of each column that has one, less that of the prose."""
        fields = {str(n): self.context.words(each.field) for n, each in self.shape.columns.items()}
        return {name: path for name, path in fields.items() if path not in ("", BODY)}

    @cached_property
    def _by_key(self) -> dict[str, str]:
        """Return each column's name by the folded keys that mean it: its field, name or title."""
        columns = [each for each in self.columns.all.values() if each.name != self.body]
        others = {*map(folded, PAGE_KEYS), *self._unused, *self._nested}
        named = {each.title: each.name for each in columns if folded(each.title) not in others}
        for name in (each.name for each in columns):
            if name not in self._fields or folded(name) not in self._nested:
                named[name] = name
        named |= {path: name for name, path in self._fields.items()}
        return {folded(key): name for key, name in named.items()}

    @cached_property
    def _nested(self) -> dict[str, dict[str, list[str]]]:
        """Return the rest of each dotted `field`, by its folded first key and its column."""
        nested: dict[str, dict[str, list[str]]] = {}
        for name, path in self._fields.items():
            first, *rest = path.split(".")
            if rest:
                nested.setdefault(folded(first), {})[name] = rest
        return nested

    @cached_property
    def _unused(self) -> set[str]:
        return {folded(self.context.words(key)) for key in items_of(self.shape.unused)}

    @cached_property
    def _keys(self) -> dict[str, str]:
        """Return the key that an entry should use for each column that it fills."""
        names = (each.name for each in self.columns.written if each.name != self.body)
        return {name: self._fields.get(name, name) for name in names}

    def find(self, page: WrittenPage) -> FoundCells:
        assert page.front_matter
        found, given = FoundCells(page), dict[str, tuple[str, Span]]()
        for key, value in page.front_matter.values.items():
            name, paths = self._by_key.get(folded(key)), self._nested.get(folded(key), {})
            if name:
                self._take(found, given, name, (key, key.span), value)
            if name and folded(key) != folded(self._fields.get(name, "")):
                self.context.report.use(self.columns.symbol(name), key.span, Form.HEADER)
            for column, path in paths.items():
                if (inner := self._at_path(value, path)) is not None:
                    self._take(found, given, column, (self._fields[column], key.span), inner)
            if name or key in PAGE_KEYS or folded(key) in self._unused:
                continue
            if paths:
                found.unread |= _unread(value, key, list(paths.values()))
            elif self.shape.roll is not None and key.lower() in RANGE_HEADINGS:
                found.range = value
            else:
                found.unread[key] = key
        return found

    def _at_path(self, value: Node, path: list[str]) -> Node | None:
        with self.context.report.catching():
            return _follow(value, path)
        return Faulty("", value.span)

    def _take(
        self,
        found: FoundCells,
        given: dict[str, tuple[str, Span]],
        name: str,
        key: tuple[str, Span],
        value: Node,
    ) -> None:
        assert found.page.front_matter
        report, (typed, place) = self.context.report, key
        if name in self.columns.formula_spans:
            message = f"`{name}` has a `formula`, so this value is not used"
            hint = "remove it, or set it under the table's `overrides`"
            report.warning(Code.UNUSED_COLUMN, place, message, hint)
        elif (first := given.setdefault(name, key)) is not key:
            message = f"`{first[0]}` and `{typed}` both give the cell `{name}`"
            report.error(Code.REPEATED_KEY, place, message, "remove one of them")
        elif name != self.columns.first.name or not nodes.is_blank(value):
            found.cells[name] = value
            report.extend(found.page.front_matter.faults_in(value))

    def report_keys(self, entries: list[FoundCells]) -> Iterator[dict[str, Node]]:
        """Report the keys that no column reads, and yield each entry's lacking cells as faulty."""
        needed = [name for name in self._keys if not self.columns.may_omit(self.columns.all[name])]
        given = {name for entry in entries for name in entry.cells}
        unheard_of = [name for name in needed if name not in given] if entries[_FEW:] else []
        for name in unheard_of:
            self._report_column(name, entries[0])
        misspelt = {key for name in unheard_of for key in self._slips_for(name, entries[0])}
        for entry in entries:
            missing = [name for name in needed if name not in entry.cells]
            lacking = [self._keys[name] for name in missing if name not in unheard_of]
            for path, key in entry.unread.items():
                if folded(path) not in self._unused and path not in misspelt:
                    self._report_unread(path, key, lacking)
            if lacking and entry.page.is_complete:
                self._report_lacking(entry.page, lacking)
            yield {name: Faulty("", entry.page.markdown_file.top) for name in missing}

    def _slips_for(self, name: str, entry: FoundCells) -> list[str]:
        return closest(self._keys[name], entry.unread)[:1]

    def _report_column(self, name: str, first: FoundCells) -> None:
        place = next((each.span for each in self.shape.columns if each == name), self.shape.span)
        hints = [f"did you mean `{key}`?" for key in self._slips_for(name, first)]
        hints.append("add it to each, or give the column a `default`, or make its type `optional`")
        message = f"no entry has `{self._keys[name]}` in its front matter"
        self.context.report.error(Code.MISSING_KEY, place, message, *hints)

    def _report_unread(self, path: str, key: Scalar, lacking: list[str]) -> None:
        """Report a key. One that is a slip for a key in `lacking` accounts for that."""
        report, keys = self.context.report, list(self._keys.values())
        above = path[: -len(key)]  # which nested keys share, and so must not make them look alike
        beside = {k[len(above) :]: k for k in keys if k.lower().startswith(above.lower())}
        meant = [beside[each] for each in closest(key, beside)] or closest(path, PAGE_KEYS)
        hints = [f"an entry gives {listed(keys)}"]
        if meant:
            fix = Respelling(str(key), meant[0].rpartition(".")[2])
            hints = [Hint(f"did you mean `{meant[0]}`?", fix)]
        message = f"`{path}` is not a column of this entry's table"
        if meant and meant[0] in lacking:
            lacking.remove(meant[0])
            message += f", and `{meant[0]}` is lacking"
            report.error(Code.UNKNOWN_KEY, key.span, message, *hints)
            return
        if not meant or "." in path:
            hints.append(f"to keep it, add `unused: [{path}]` to the table")
        report.warning(Code.UNKNOWN_KEY, key.span, f"{message}, so it is left out", *hints)

    def _report_lacking(self, page: WrittenPage, keys: list[str]) -> None:
        assert page.front_matter
        file = page.markdown_file
        message, place = f"this entry lacks {listed(keys)}", file.top
        line = rf"(?im)^[ \t]*(?:{'|'.join(re.escape(key.partition('.')[0]) for key in keys)}):"
        if page.front_matter.end:
            first, *inner = keys[0].split(".")
            typed = first + "".join(f": {{{key}" for key in inner) + ": …" + "}" * len(inner)
            hints = [f"add `{typed}` here, or put `optional` before the column's type", _NO_ENTRY]
        elif stray := re.search(line, file.text):
            message = "these cells are not read, since they are not fenced as front matter"
            hints = ["put `---` on the file's very first line, and again under the last cell"]
            hints.append("start the first cell straight under that line, with no indent")
            place = file.line_at(stray.start())
        else:
            start = f"start the file with three lines such as `---`, `{keys[0]}: …` and `---`"
            hints = [start, _NO_ENTRY]
        self.context.report.error(Code.MISSING_KEY, place, message, *hints)


def _follow(node: Node, path: list[str]) -> Node | None:
    """Return what stands at the path, if anything does. A path through a list gives a list."""
    if not path or isinstance(node, Faulty):
        return node
    key, *rest = path
    if isinstance(node, Mapping):
        named = [name for name in node if folded(name) == folded(key)]
        if named[1:]:
            message = f"`{named[0]}` and `{named[1]}` are the same key"
            raise Refusal.of(Code.REPEATED_KEY, named[1].span, message, "remove one of them")
        return _follow(node[named[0]], rest) if named else None
    if isinstance(node, Scalar):
        if node.is_blank:
            return None
        message = f"this is one value, so it has no `{key}`"
        raise Refusal.of(Code.WRONG_SHAPE, node.span, message, f"write `{{{key}: …}}`")
    if key.isdecimal():
        items = (item for at, item in enumerate(node) if str(at) == key)
        return next((_follow(item, rest) for item in items), None)
    gathered = Sequence.of([], node.span)
    for item in node:
        found = _follow(item, path)
        if isinstance(found, Sequence):
            gathered += found
        else:  # a blank, which only a list of optional values takes
            place = Span(item.span.file, item.span.start, item.span.start)
            gathered.append(Scalar("", place) if found is None else found)
    return gathered


def _unread(node: Node, above: str, paths: list[list[str]]) -> Iterator[tuple[str, Scalar]]:
    """Yield the dotted path and the key of each nested value that none of `paths` reaches."""
    if not all(paths):
        return
    if isinstance(node, Mapping):
        for key, value in node.items():
            inner = [path[1:] for path in paths if folded(path[0]) == folded(key)]
            dotted = f"{above}.{key}"
            yield from _unread(value, dotted, inner) if inner else [(dotted, key)]
    elif isinstance(node, Sequence):
        for item in node:
            yield from _unread(item, above, [p[1:] if p[0].isdecimal() else p for p in paths])
