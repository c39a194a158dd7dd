"""Records the rows and outcomes that a formula names by its literals, as in `weapons["Axe"]`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ..diagnostics import Form, Kind, Report, Span, Symbol
from ..runtime import text
from . import tree, types


@dataclass(frozen=True)
class LiteralUses:
    """Reads a typed tree, since only there is it known what a literal is a key of."""

    report: Report
    symbols: Mapping[str, Symbol]
    literals: Mapping[int, tuple[tree.Expr, Span]]  # by the `id` of each that was typed
    formula: Span

    def record(self, root: tree.Expr) -> None:
        for node in tree.walk(root):
            match node:
                case tree.Lookup(_, table, key):
                    self._record_literals(key, Kind.ROW, table)
                    self._record_passed_on(key)
                case tree.Compare(_, _, operands):
                    for left, right in pairwise(operands):
                        self._record_compared(left, right)
                        self._record_compared(right, left)
                case tree.Call(_, _, _, arguments):
                    for argument in arguments:
                        self._record_passed_on(argument)

    def _record_compared(self, known: tree.Expr, other: tree.Expr) -> None:
        while isinstance(known, tree.Convert):
            known = known.value
        if rule := _outcomes_of(known):
            self._record_literals(other, Kind.OUTCOME, rule)
            if _outcomes_of(other) != rule and not all(map(_is_literal, _alternatives(other))):
                self._record_passed_on(known)
        elif isinstance(known, tree.Lookup) and _is_literal(known.key):
            return  # such as the `"Axe"` of `weapon == "Axe"`
        elif isinstance(row := types.innermost(known.type), types.RowType):
            self._record_literals(other, Kind.ROW, row.table)
        elif column := self._column(known):
            self._record_literals(other, Kind.CELL, str(column))

    def _column(self, expr: tree.Expr) -> Symbol | None:
        match expr:
            case tree.Field(_, tree.Node(types.RowType(table)), name):
                return Symbol(Kind.COLUMN, name, table)
            case tree.Local(_, name) if name in self.symbols:
                return self.symbols[name] if self.symbols[name].kind is Kind.COLUMN else None
        return None

    def _record_literals(self, expr: tree.Expr, kind: Kind, owner: str) -> None:
        if kind is Kind.ROW and expr.type == types.ListType(types.UNKNOWN):
            return  # a roll and a band, which name a row only together
        for each in _alternatives(expr):
            if isinstance(each, tree.Literal) and (typed := self.literals.get(id(each))):
                self.report.use(Symbol(kind, text(each.value), owner), typed[1], Form.LITERAL)

    def _record_passed_on(self, expr: tree.Expr) -> None:
        """Record an outcome that goes where its word is matched with some other word."""
        type = types.innermost(expr.type)
        if isinstance(type, types.TextType) and type.outcomes_of:
            for word in type.choices:
                outcome = Symbol(Kind.OUTCOME, word, type.outcomes_of)
                self.report.use(outcome, self.formula, Form.INDIRECT)


def _outcomes_of(expr: tree.Expr) -> str:
    type = types.innermost(expr.type)
    return type.outcomes_of if isinstance(type, types.TextType) else ""


def _is_literal(expr: tree.Expr) -> bool:
    return isinstance(expr, tree.Literal)


def _alternatives(expr: tree.Expr) -> Iterator[tree.Expr]:
    """Yield each item of a list and each side of an `if`, or else the formula itself."""
    match expr:
        case tree.List(_, parts):
            pass
        case tree.Conditional(_, _, then, otherwise):
            parts = (then, otherwise)
        case _:
            yield expr
            return
    for part in parts:
        yield from _alternatives(part)
