"""A formula that someone has typed, to be rolled or given its odds, with a book or without."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from ..diagnostics import Code, Refusal, Report, Text
from ..evaluate import FAILURES, Calculator, Odds
from ..frontend.resolve.context import refusal_for
from ..frontend.resolve.formats import format_in_book
from ..language import syntax, tree, types
from ..language.builtins import BUILTINS
from ..language.checker import check
from ..language.parser import parse
from ..language.scope import Scope
from ..model import Book
from ..model.signatures import BookDefinitions
from ..runtime import Roller, Rolls
from ..runtime.errors import RollsError
from .driver import Project
from .run import Run

NO_BOOK = Book(id="", title="")


@dataclass(frozen=True)
class Question:
    book: Book
    text: Text
    formula: tree.Expr

    @classmethod
    def ask(cls, formula: str, book: Book, report: Report) -> "Question":
        text = Text.without_file(formula, "<formula>")
        checked = check(parse(text), Scope(BookDefinitions(book)), report)
        if isinstance(checked, tree.AllRows) and book.table(checked.table).roll:
            return cls.ask(f"{checked.table}()", book, report)  # its name alone means to roll it
        return cls(book, text, checked)

    @property
    def type(self) -> types.Type:
        """Return the type of the answer, which says whether that is an amount."""
        denominations = format_in_book(self.formula, self.book).denominations
        return types.with_denominations(self.formula.type, denominations)


@dataclass
class RollTrace:
    """What a roll did: each die's face, and each throw and `let` with its value."""

    value: Any = None
    rolls: list[int] = field(default_factory=list)
    steps: list[tuple[object, list[int], object]] = field(default_factory=list)


class _Recorder(Roller):
    def __init__(self, source: Roller, trace: RollTrace) -> None:
        super().__init__()
        self._inner, self._trace, self._told = source, trace, 0

    def face(self, die: str, faces: Sequence[int]) -> int:
        self._trace.rolls.append(self._inner.face(die, faces))
        return self._trace.rolls[-1]

    def note(self, subject: object, value: object) -> None:
        self._trace.steps.append((subject, self._trace.rolls[self._told :], value))
        self._told = len(self._trace.rolls)


def book_for(formula: str, start: Path, id: str | None, at: str | None, run: Run) -> Book:
    """Return the book that a formula is about. Dice and built-in functions need none."""
    names = syntax.names_in(parse(Text.without_file(formula, "<formula>")))
    is_asked_for = id is not None or at is not None
    if not names and not is_asked_for:
        return NO_BOOK
    try:
        project = Project.find(start, run)
        chosen = project.only(id)
    except Refusal:
        if is_asked_for or not names <= {*BUILTINS}:
            raise
        return NO_BOOK
    return project.rules(chosen, at)


def roll(question: Question, script: list[int] | None, seed: int | None) -> RollTrace:
    trace = RollTrace()
    scripted = None if script is None else Rolls(script)
    recorder = _Recorder(scripted or Roller(Random(seed)), trace)
    calculator = Calculator.of(question.book, explain=True)
    try:
        trace.value = calculator.value(question.formula, {}, recorder)
        if scripted and scripted.unused:
            raise RollsError(f"the formula left the rolls {scripted.unused} unused")
    except RollsError as error:
        hint = "give one number for each die, in the order in which they are rolled"
        raise Refusal.of(Code.BAD_ROLLS, question.text.span, str(error), hint) from None
    except FAILURES as error:
        raise refusal_for(error, question.text.span) from None
    return trace


def odds_of(question: Question, calculator: Calculator | None = None) -> Odds:
    """Return the exact odds. A `calculator` that knows the book need not compile it again."""
    try:
        odds = (calculator or Calculator.of(question.book)).odds(question.formula, {})
    except FAILURES as error:
        raise refusal_for(error, question.text.span) from None
    return Odds.of(odds, question.formula.type, question.book)
