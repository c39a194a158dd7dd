"""Checks a table's `always` on each of its rows."""

from dataclasses import dataclass
from functools import cached_property

from ..diagnostics import Code, Diagnostic, Proof, Refusal, listed, plural
from ..evaluate import FAILURES, Calculator, explain_failure, explain_sides
from ..language import tree
from ..language.printer import formula_text
from ..model import Book, Promise, Row, Table


@dataclass(frozen=True)
class _Breach:
    row: Row
    promise: Promise
    reason: str


@dataclass
class RowChecker:
    book: Book
    table: Table

    def prove(self, promise: Promise) -> Proof:
        """Return the proof that every row keeps the promise, or refuse at each that does not."""
        broken = [each for each in self._breaches if any(b.promise is promise for b in each)]
        if broken:
            raise Refusal(map(self._fault, broken))
        span, rows = promise.span, plural(len(self.table.rows), "row")
        file, line = (span.file.name, span.line) if span else (None, None)
        return Proof(self.table.id, formula_text(promise.condition), file, line, "proved", rows)

    @cached_property
    def _breaches(self) -> list[list[_Breach]]:
        """Return the breaches at each place. The rows of a derived table share one."""
        calculator, by_place = Calculator.of(self.book), dict[object, list[_Breach]]()
        for promise in self.table.promises:
            read = tree.free_locals(promise.condition)
            for row in self.table.rows:
                cells = self.table.cells(row)
                env = calculator.env({name: cells[name] for name in read})
                try:
                    if calculator.value(promise.condition, env):
                        continue
                    reason = explain_sides(calculator, promise.condition, env)
                except FAILURES as error:
                    reason = explain_failure(error)
                by_place.setdefault(row.span or row.key, []).append(_Breach(row, promise, reason))
        return list(by_place.values())

    def _fault(self, breaches: list[_Breach]) -> Diagnostic:
        row = breaches[0].row
        own = [each for each in breaches if each.row is row]
        message = f"the row `{row.key}` of `{self.table.id}` does not keep "
        message += ", nor ".join(map(_described, own))
        places = dict.fromkeys(str(each.promise.span) for each in own if each.promise.span)
        hints = [f"correct the row, or the promise at {listed(places, quote='') or 'its table'}"]
        if others := dict.fromkeys(each.row.key for each in breaches if each.row is not row):
            hints.append(f"also at fault: {listed(others)}")
        return Diagnostic.error(Code.ALWAYS_FAILED, row.span, message, *hints)


def _described(breach: _Breach) -> str:
    condition = f"`{formula_text(breach.promise.condition)}`"
    return f"{condition}: {breach.reason}" if breach.reason else condition
