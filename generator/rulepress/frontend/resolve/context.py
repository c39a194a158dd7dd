"""What resolving any part of a book needs: formulas checked and worked out, and values read."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from ...diagnostics import Code, Refusal, Report, Span, Text, did_you_mean
from ...diagnostics.uses import Kind, Symbol
from ...evaluate import FAILURES, Calculator, TooCostlyError, explain_failure, to_runtime
from ...evaluate.values import Compiled
from ...language import syntax, tree
from ...language.checker import check
from ...language.parser import parse
from ...language.scope import Scope, TableSignature
from ...language.types import (
    UNKNOWN,
    RecordType,
    TextType,
    Type,
    innermost,
    required,
    with_denominations,
)
from ...model import RecordValue, RowRef, Slot, Step, Table, Value
from ...model.tables import first_column
from ...runtime import Roller
from ...runtime.errors import LimitError, RequirementError
from ..source import nodes
from ..source.folder import WrittenBook, WrittenPage, read_markdown
from ..source.front_matter import FrontMatter
from ..source.nodes import Node, Scalar
from .drafted import DraftedText
from .draws import warn_of_overdrawing
from .formats import format_of, sure_format_of, warn_of_mixed_units
from .formula_needs import Needs, ids_behind
from .named_files import find_file
from .numbers import number_in, place_of
from .registry import Registry, RowToConfirm
from .translator import Translator
from .values import items_of, read_bool, read_value

S = TypeVar("S")
T = TypeVar("T")

FAULTY = tree.Literal(UNKNOWN, None)

_COMPOUND = tuple, RowRef, RecordValue  # which compiled code holds in another way
_LINK_TO_ROW = re.compile(r"\[\[(?:[^\[\]|#]*#)?([^\[\]|#]+)(?:\|[^\[\]]*)?\]\]")


class NeedsDice(Exception):
    """A formula rolled where there is nobody to roll."""


class _NoDice(Roller):
    def face(self, die: str, faces: Sequence[int]) -> int:
        raise NeedsDice


@dataclass(frozen=True)
class Context:
    """A book's definitions, and the report that takes the faults of the part at hand."""

    registry: Registry
    report: Report
    slots: Collection[Slot] = ()  # the local names of the formulas at hand, for their units

    def with_slots(self, slots: Iterable[Slot]) -> "Context":
        return Context(self.registry, self.report, (*self.slots, *slots))

    def with_steps(self, steps: Iterable[Step]) -> "Context":
        """Return the context in which each step has its formula's unit, if that is sure."""
        slots = list(self.slots)
        for step in steps:
            format = sure_format_of(step.formula, self.registry, slots)
            slots.append(Slot(step.name, "", step.type, format))
        return Context(self.registry, self.report, slots)

    @property
    def book(self) -> WrittenBook:
        return self.registry.book

    @property
    def calculator(self) -> Calculator:
        return self.registry.calculator

    @property
    def translator(self) -> Translator | None:
        return self.registry.translator

    def recall(
        self,
        key: tuple[Hashable, ...],
        inputs: object,
        work: Callable[[], T],
        is_small: bool = False,
    ) -> T:
        """Return what `work` gives, which an earlier check may have done with the same inputs.

        Besides those, it may read the book's settings and ask the registry. It reports here.
        """
        registry = self.registry
        key, inputs = (registry.book.id, *key), (registry.settings, inputs)
        return registry.memo.recall(key, inputs, work, self.report, is_small)

    def stable(self, key: tuple[Hashable, ...], value: T) -> T:
        """Return the value as an earlier check had it, so that many inputs can share it cheaply."""
        return self.registry.memo.stable((self.book.id, *key), value)

    def attempt(self, work: Callable[[], T], otherwise: T) -> T:
        """Return the result of `work`, or `otherwise` once its refusal is reported."""
        with self.report.catching():
            return work()
        return otherwise

    def map(self, work: Callable[[S], T], items: Iterable[S]) -> list[T]:
        """Return `work` of each item. One that is refused is reported and left out."""
        results = []
        for item in items:
            try:  # far quicker than `catching`, and every part of every page comes through here
                results.append(work(item))
            except Refusal as refusal:
                self.report.record(refusal)
        return results

    def scope(self, locals: Mapping[str, Type] | None = None, *, allows_odds: bool = True) -> Scope:
        return Scope(self.registry, locals or {}, allows_odds)

    def formula(
        self,
        node: Node | Text,
        scope: Scope,
        wanted: Type | None = None,
        subject: str = "this",
        *,
        keep_dice: bool = False,
    ) -> tree.Expr:
        """Return the formula's typed tree, or FAULTY once its faults are reported."""
        with self.report.catching():
            written = parse_node(node)
            expr = check(written, scope, self.report, wanted, subject=subject, keep_dice=keep_dice)
            warn_of_mixed_units(expr, self.registry, self.slots, written.span, self.report)
            if "draw" in written.span.text:  # which spares all other formulas a walk
                warn_of_overdrawing(expr, self.registry, written.span, self.report)
            if not (self.registry.units or self.registry.used_books):
                return expr
            # A rule's steps and results have no format, so their types say that they are amounts.
            denominations = format_of(expr, self.registry, self.slots).denominations
            return _with_type(expr, with_denominations(expr.type, denominations))
        return FAULTY

    def evaluate(
        self, expr: tree.Expr, values: Mapping[str, Value], span: Span, case: str = ""
    ) -> Any:
        """Return a formula's value, or raise NeedsDice. `case` is added to a failure's message."""
        if expr is FAULTY:
            raise Refusal
        # A card does little but this, for every row, and its table then need not be compiled.
        match expr:
            case tree.Unary(_, "is none" | "is not none" as test, tree.Field() as field):
                if found := self._plain_cell(field, values):
                    return (found[0] is None) == (test == "is none")
            case tree.Convert(type, tree.Field() as field) if type == required(field.type):
                if found := self._plain_cell(field, values):
                    return found[0]
            case tree.Field() if found := self._plain_cell(expr, values):
                return found[0]
        if (needs := self.registry.needs.get(id(expr))) is None:
            needs = self.registry.needs[id(expr)] = Needs.of(expr)
        cells = {name: self._plain_cell(each, values) for name, each in needs.cells.items()}
        if is_plain := all(cells.values()):
            expr, values = needs.plain, {**values, **{n: cell[0] for n, cell in cells.items()}}
        # The calculator asks for a definition only once, but each use of it must be recorded.
        for each in needs.ids if is_plain else ids_behind(expr):
            self.registry.known(each)
        with self.running(span, case):
            return self.calculator.value(expr, self.env(values), _NoDice())

    def _plain_cell(self, field: tree.Field, values: Mapping[str, Value]) -> list[Value]:
        """Return the cell that is read, if compiled code would hold it alike, or else nothing."""
        row = values.get(field.owner.name) if isinstance(field.owner, tree.Local) else None
        cells = self.registry.cells(row) if isinstance(row, RowRef) else None
        if not cells or field.name not in cells.places:
            return []
        cell = cells.values[cells.places[field.name]]
        return [] if isinstance(cell, _COMPOUND) else [cell]

    def certain(
        self, expr: tree.Expr, values: Mapping[str, Value], span: Span, case: str = ""
    ) -> Any:
        """Return a formula's value, and refuse one that rolls dice."""
        try:
            return self.evaluate(expr, values, span, case)
        except NeedsDice:
            message = "this rolls dice, but a book can only print what is certain"
            hint = "ask for its `mean(…)` or a `chance(…)`, or give a column the type `dice`"
            for_cells = "a cell may roll dice only if its table has a `roll`"
            raise Refusal.of(Code.CANNOT_ROLL_HERE, span, message, hint, for_cells) from None

    def env(self, values: Mapping[str, Value]) -> Mapping[str, Any]:
        return _Env(values, self.calculator.compiled)

    @contextmanager
    def running(
        self, span: Span, case: str = "", passing: type[Exception] = Refusal
    ) -> Iterator[None]:
        """Turn a failure of compiled code into a diagnostic at `span`, unless it is `passing`."""
        try:
            yield
        except (Refusal, passing):
            raise
        except FAILURES as error:
            raise refusal_for(error, span, case) from None

    def warn_if_too_costly(self, refusal: Refusal, outcome: str) -> None:
        """Report odds that cost too much as a warning, and raise any other refusal again."""
        if [each.code for each in refusal.diagnostics] != [Code.TOO_COSTLY]:
            raise refusal
        (costly,) = refusal.diagnostics
        message = f"{costly.message}, so {outcome}"
        self.report.warning(costly.code, costly.span, message, *costly.hints)

    def value(self, node: Node, type: Type, unit: str = "") -> Value:
        """Return what the node says as a value of this type, or refuse. Hints name the `unit`."""
        if isinstance(word := innermost(type), RecordType):
            return self.registry.read_records(self.registry, self.report, node, type)
        if isinstance(word, TextType) and word.outcomes_of:
            for item in (each for each in items_of(node) if each in word.choices):
                self.report.use(Symbol(Kind.OUTCOME, str(item), word.outcomes_of), item.span)
        return read_value(node, type, self._find_row, unit)

    def keep_for_patterns(self, texts: Callable[[], Iterable[DraftedText]]) -> None:
        """Keep these texts to be proofread. They are made only if some pattern would read them."""
        for text in texts() if self.registry.proofreads else ():
            self.report.note(text)

    def words(self, node: Node | None, otherwise: str = "") -> str:
        """Return the node as one line of plain text, such as a title."""
        if node is None:
            return otherwise
        return self.attempt(lambda: " ".join(nodes.words(node).split()), "") or otherwise

    def flag(self, node: Node | None) -> bool:
        if node is None or nodes.is_blank(node):
            return False
        return self.attempt(lambda: read_bool(node), False)

    def is_hidden(self, page: WrittenPage | FrontMatter) -> bool:
        return self.flag(page.settings.get("hidden"))

    def table(self, id: str) -> Table:
        table = self.registry.runnable(id)
        assert isinstance(table, Table)
        return table

    def first_column(self, value: Value) -> Value:
        return first_column(value, self.table)

    def file(self, name: Scalar, folder: Path) -> Path:
        """Return the file that a YAML file in `folder` names, which is then not published."""
        return find_file(self.registry, name, folder, self.report)

    def markdown(self, path: Path, user: str = "") -> tuple[Text, FrontMatter]:
        """Return a card, a template or a snippet, which is the same for `user` until it changes."""

        def read() -> tuple[Text, FrontMatter]:
            return read_markdown(self.book.sources.read_text(path), self.report)

        return self.recall(("markdown", path, user), (), read)

    def _find_row(self, table: str, key: Scalar) -> Value:
        if link := _LINK_TO_ROW.fullmatch(key):  # as Obsidian writes a reference in front matter
            key = Scalar(link[1], key.locate(*link.span(1)))
        # A record's default may name a row of a table that holds such records.
        may_wait = self.registry.is_resolving_record and number_in(key) is None
        if may_wait or self.registry.is_in_progress(table):
            self.report.note(RowToConfirm(table, key, not may_wait))
            return RowRef(table, str(key))
        return self.confirm_row(table, key)

    def confirm_row(self, table: str, key: Scalar) -> RowRef:
        signature = self.registry.signature(table, key.span)
        assert isinstance(signature, TableSignature)
        return self.row_of(signature, table, key)

    def row_of(self, signature: TableSignature, table: str, key: Scalar) -> RowRef:
        """Return the row with this key, or refuse if the table has none."""
        found = signature.find(str(key))
        if found is None and (number := number_in(key)) is not None:
            found = signature.find(int(number) if number.denominator == 1 else number)
        if found is None:
            message = f"{place_of(key)}`{table}` has no row for `{key}`"
            hint = did_you_mean(key, signature.keys, "its rows are {}")
            raise Refusal.of(Code.UNKNOWN_ROW, key.span, message, hint)
        self.report.use(Symbol(Kind.ROW, found.key, table), key.span)
        return RowRef(table, found.key)


@dataclass
class _Env(Mapping[str, Any]):
    """Converts a value only when a formula reads it, so a row may name a table in progress."""

    _values: Mapping[str, Value]
    _compiled: Compiled

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            raise Refusal  # its own fault is reported
        return to_runtime(self._values[name], self._compiled)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def _with_type(expr: tree.Expr, type: Type) -> tree.Expr:
    return expr if isinstance(expr, tree.Record) else replace(expr, type=type)


def parse_node(node: Node | Text) -> syntax.Expr:
    """Return the syntax tree of a formula. A YAML list is a list of formulas."""
    if _is_comprehension(node):
        return parse(Text(node.span.text, node.span))
    if isinstance(node, nodes.Sequence):
        return syntax.List(node.span, tuple(map(parse_node, node)))
    return parse(nodes.scalar(node, "a formula") if isinstance(node, Node) else node)


def _is_comprehension(node: Node | Text) -> bool:
    """Return whether YAML has taken `[f for f in faces]` for a list of one item."""
    if not isinstance(node, nodes.Sequence) or len(node) != 1:
        return False
    item = node[0]
    if not isinstance(item, Scalar) or item.style or not node.span.text.startswith("["):
        return False
    clauses = re.finditer(r"\sfor\s", item)
    return any(item.count("(", 0, at.start()) == item.count(")", 0, at.start()) for at in clauses)


def refusal_for(error: Exception, span: Span | None, case: str = "") -> Refusal:
    """Return the refusal for an error that compiled code raised."""
    if isinstance(error, TooCostlyError):
        return Refusal.of(Code.TOO_COSTLY, span, str(error), error.hint)
    if isinstance(error, RequirementError):
        message, hint = f"these inputs are refused{case}: {error}", "see the rule's `requires`"
        return Refusal.of(Code.FORMULA_FAILED, span, message, hint)
    message = f"this cannot be worked out{case}: {explain_failure(error)}"
    if isinstance(error, LimitError):
        return Refusal.of(Code.LIMIT, span, message, "make it roll or repeat less")
    hint = "check the values that go in, or guard against them with `… if … else …`"
    return Refusal.of(Code.FORMULA_FAILED, span, message, hint)
