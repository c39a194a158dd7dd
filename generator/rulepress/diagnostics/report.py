"""Diagnostics, and the report that gathers them over one run."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

from .codes import Code
from .places import Span
from .uses import Form, Symbol, Use

T = TypeVar("T")

_EXCERPT_WIDTH = 110
_NOT_ACCEPTED = "`accept` in book.yaml does not help here, since only a warning can be accepted"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    code: Code
    span: Span | None
    message: str
    hints: tuple[str, ...] = ()

    @classmethod
    def error(cls, code: Code, span: Span | None, message: str, *hints: str) -> Diagnostic:
        return cls(Severity.ERROR, code, span, message, hints)

    @classmethod
    def warning(cls, code: Code, span: Span | None, message: str, *hints: str) -> Diagnostic:
        return cls(Severity.WARNING, code, span, message, hints)

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        if self.span:
            lines += _excerpt(self.span)
        lines += ["  hint: " + hint.replace("\n", "\n        ") for hint in self.hints]
        return "\n".join(lines)


@dataclass(frozen=True)
class AcceptedWarning:
    """A kind of warning that a book lives with, in a whole file or at some offsets of it."""

    code: Code
    file: str
    offsets: range = range(sys.maxsize)


class Refusal(ValueError):
    """Work that cannot go on, with the faults that stopped it."""

    def __init__(self, diagnostics: Iterable[Diagnostic] = ()) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__()

    @classmethod
    def of(cls, code: Code, span: Span | None, message: str, *hints: str) -> Refusal:
        return cls([Diagnostic.error(code, span, message, *hints)])

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class Report:
    """Every fault of a run. A second fault of one kind at one place is dropped."""

    def __init__(self) -> None:
        self._found: dict[object, Diagnostic] = {}
        self.failures = 0  # errors and caught refusals, repeats included
        self._accepted: dict[tuple[Code, str], set[range]] = {}
        self.uses: list[Use] = []  # of the names that were looked up, repeats included
        self._notes: dict[type, list[Any]] = {}  # by their class

    def note(self, note: object) -> None:
        """Keep something for a later step of the check, such as a text to proofread."""
        self._notes.setdefault(type(note), []).append(note)

    def notes(self, kind: type[T]) -> Sequence[T]:
        return self._notes.get(kind, ())

    def take_notes(self, other: Report) -> None:
        for kind, notes in other._notes.items():
            self._notes.setdefault(kind, []).extend(notes)

    def use(self, symbol: Symbol, span: Span, form: Form = Form.NAME) -> None:
        """Record that the text at `span` names the symbol."""
        self.uses.append(Use(symbol, span, form))

    def error(self, code: Code, span: Span | None, message: str, *hints: str) -> None:
        self.extend([Diagnostic.error(code, span, message, *hints)])

    def warning(self, code: Code, span: Span | None, message: str, *hints: str) -> None:
        self.extend([Diagnostic.warning(code, span, message, *hints)])

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Add the faults. Another report brings its uses and notes along."""
        if isinstance(diagnostics, Report) and diagnostics is not self:
            self.uses += diagnostics.uses
            self.take_notes(diagnostics)
        for diagnostic in diagnostics:
            self.failures += diagnostic.severity is Severity.ERROR
            self._found.setdefault((diagnostic.code, diagnostic.span or diagnostic), diagnostic)

    @property
    def is_empty(self) -> bool:
        return not (self._found or self.failures or self.uses or self._notes)

    def absorb(self, other: Report) -> None:
        """Add all that another report has, as if it had been reported here."""
        self.uses += other.uses
        self.take_notes(other)
        self.failures += other.failures
        for key, diagnostic in other._found.items():
            self._found.setdefault(key, diagnostic)

    @contextmanager
    def apart(self) -> Iterator[Report]:
        """Give a report that, once the block has ended, holds only what the block added here."""
        own = Report()
        # The block already holds this report, so the two change contents for as long as it runs.
        self.__dict__, own.__dict__ = own.__dict__, self.__dict__
        try:
            yield own
        finally:
            self.__dict__, own.__dict__ = own.__dict__, self.__dict__
            self.absorb(own)

    def accept(self, warnings: Iterable[AcceptedWarning]) -> None:
        """Leave these warnings out, whether they are found already or later."""
        for each in warnings:
            self._accepted.setdefault((each.code, each.file), set()).add(each.offsets)

    def revise(self, diagnostic: Diagnostic) -> None:
        """Replace the fault of this kind at this place."""
        self._found[diagnostic.code, diagnostic.span] = diagnostic

    def replace_all(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Keep these faults in place of those so far, which still count as failures."""
        self._found, failures = {}, self.failures
        self.extend(diagnostics)
        self.failures = failures

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Record a refusal and carry on after the block.

        A refusal with no diagnostics follows from a fault that is already reported: that is
        how one mistake gives one error.
        """
        try:
            yield
        except Refusal as refusal:
            self.record(refusal)

    def record(self, refusal: Refusal) -> None:
        """Count a refusal as a failure, even one without diagnostics, and keep those it has."""
        self.failures += 1
        self.extend(refusal.diagnostics)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Let the block report all its faults, and then refuse if it had any."""
        before = self.failures
        yield
        if self.failures > before:
            raise Refusal

    def count(self, severity: Severity) -> int:
        return sum(diagnostic.severity is severity for diagnostic in self._unaccepted())

    def __iter__(self) -> Iterator[Diagnostic]:
        def place(diagnostic: Diagnostic) -> tuple[str, int]:
            span = diagnostic.span
            return (span.file.name, span.start) if span else ("", 0)

        return iter(sorted(self._unaccepted(), key=place))

    def _unaccepted(self) -> Iterator[Diagnostic]:
        """Yield the faults but for accepted warnings. An error that is listed says why it stays."""
        for each in self._found.values():
            span = each.span
            accepted = self._accepted.get((each.code, span.file.name), ()) if span else ()
            if not any(span and span.start in offsets for offsets in accepted):
                yield each
            elif each.severity is Severity.ERROR:
                yield replace(each, hints=tuple(dict.fromkeys([*each.hints, _NOT_ACCEPTED])))


def _excerpt(span: Span) -> list[str]:
    gutter = " " * len(str(span.line))
    place = f"{gutter}--> {span}:{span.column}"
    line = span.file.line_at(span.start).text
    if not line.strip():
        return [place]
    # A long line is cut to the part around the fault.
    skipped = max(0, span.column - 1 - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    shown = "".join(c if c.isprintable() else " " for c in line[skipped:][:_EXCERPT_WIDTH])
    before = span.column - 1 - skipped
    carets = "^" * max(1, min(span.end - span.start, len(shown) - before))
    return [place, f"{gutter} |", f"{span.line} | {shown}", f"{gutter} | {' ' * before}{carets}"]
