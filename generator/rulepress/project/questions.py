"""A formula that someone has typed, to be rolled or given its odds, with a book or without."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from ..diagnostics import Code, Refusal, Report, Text
from ..evaluate import FAILURES, Calculator, Odds
from ..evaluate.cards import CardRoller
from ..frontend.resolve.context import refusal_for
from ..frontend.resolve.formats import format_in_book
from ..language import syntax, tree, types
from ..language.builtins import BUILTINS
from ..language.checker import check
from ..language.parser import parse
from ..language.scope import Scope
from ..model import Book, Rule
from ..model.signatures import BookDefinitions
from ..releases import DRAFT
from ..runtime import Roller, Rolls
from ..runtime.errors import RollsError
from .driver import Project
from .run import Run

NO_BOOK = Book(id="", title="")
MAX_TIMES = 10_000
MAX_WORK_IN_ALL = 10_000_000

_LETTERS_PER_STEP = 10


@dataclass(frozen=True)
class Question:
    book: Book
    text: Text
    formula: tree.Expr

    @classmethod
    def ask(cls, formula: str, book: Book, report: Report) -> "Question":
        if isinstance(named := book.definitions.get(formula.strip()), Rule) and named.card:
            formula += "()"  # a generator's name alone means to roll it
        text = Text.without_file(formula, "<formula>")
        checked = check(parse(text), Scope(BookDefinitions(book)), report)
        if isinstance(checked, tree.AllRows) and book.table(checked.table).roll:
            return cls.ask(f"{checked.table}()", book, report)  # its name alone means to roll it
        return cls(book, text, checked)

    @property
    def generator(self) -> tree.Call | None:
        """Return the formula, if it only calls a rule that has a card."""
        if not isinstance(call := self.formula, tree.Call):
            return None
        called = self.book.definitions[call.id]
        return call if isinstance(called, Rule) and called.card else None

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
    card: str = ""  # as Markdown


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
    names = syntax.names_in(root := parse(Text.without_file(formula, "<formula>")))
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
    book = project.rules(chosen, at)
    if not book.uses or at not in (None, DRAFT) or not (outline := project.outline_so_far(chosen)):
        return book
    # A draft can be asked about any part of a used book, and not only those that it holds.
    named = (syntax.as_name(node) for level in syntax.levels(root) for node in level)
    return outline.context.registry.used_books.completed(book, [n.name for n in named if n])


def roll(question: Question, script: list[int] | None, seed: int | None) -> RollTrace:
    return roll_many(question, script, seed, 1, with_cards=False)[0]


def roll_many(
    question: Question, script: list[int] | None, seed: int | None, times: int, with_cards: bool
) -> list[RollTrace]:
    """Return so many rolls, which take their dice one after another from the script or the seed."""
    if not 1 <= times <= MAX_TIMES:
        message = f"`--times` must be from 1 to {MAX_TIMES:,}, not {times:,}"
        raise Refusal.of(Code.LIMIT, None, message, "for the chances of each value, use `odds`")
    scripted, random = None if script is None else Rolls(script), Random(seed)
    calculator = Calculator.of(question.book, explain=True)
    cards = with_cards and question.generator and CardRoller(question.book, question.generator)
    traces, work = [RollTrace() for _ in range(times)], 0
    try:
        for done, trace in enumerate(traces, 1):
            recorder = _Recorder(scripted or Roller(random), trace)
            if cards:
                trace.value, trace.card = cards.roll(recorder)
            else:
                trace.value = calculator.value(question.formula, {}, recorder)
            work += recorder.work + len(trace.rolls) + len(trace.card) // _LETTERS_PER_STEP
            _check_work(work, done, times)
        if scripted and scripted.unused:
            raise RollsError(f"the formula left the rolls {scripted.unused} unused")
    except Refusal:
        raise
    except RollsError as error:
        hint = "give one number for each die, in the order in which they are rolled"
        raise Refusal.of(Code.BAD_ROLLS, question.text.span, str(error), hint) from None
    except FAILURES as error:
        raise refusal_for(error, question.text.span) from None
    return traces


def _check_work(work: int, done: int, times: int) -> None:
    """Refuse rolls that take too long in all, as soon as the first few show that they will."""
    is_sure = work > MAX_WORK_IN_ALL // 20 and work * times > 2 * MAX_WORK_IN_ALL * done
    if is_sure or work > MAX_WORK_IN_ALL:
        message = f"{times:,} such rolls take more than {MAX_WORK_IN_ALL:,} dice and steps of work"
        hint = f"ask for about {max(1, MAX_WORK_IN_ALL * done // work * 9 // 10):,} at a time"
        raise Refusal.of(Code.LIMIT, None, message, hint)


def odds_of(question: Question, calculator: Calculator | None = None) -> Odds:
    """Return the exact odds. A `calculator` that knows the book need not compile it again."""
    try:
        odds = (calculator or Calculator.of(question.book)).odds(question.formula, {})
    except FAILURES as error:
        raise refusal_for(error, question.text.span) from None
    return Odds.of(odds, question.formula.type, question.book)
