"""Resolves each definition when it is first needed, and notices when one needs itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...backends.python.names import python_name
from ...diagnostics import Code, Refusal, Report, Span
from ...evaluate import Calculator
from ...language.lexer import is_word_character
from ...language.scope import RuleSignature, Signature
from ...model import Definition
from ...runtime.notation import TERM
from ..source.folder import WrittenBook, WrittenDefinition
from ..source.nodes import Faulty, Scalar
from ..source.shapes import RuleShape

MAX_CHAIN = 100
_MAX_PASSES = 5


@dataclass
class Entry:
    """A faulty definition keeps its signature if it can, so that its users are still checked."""

    report: Report = field(default_factory=Report)
    signature: Signature | None = None
    definition: Definition | None = None
    was_guessed_at: bool = False
    guesses: tuple[Signature | None, ...] = (None,)  # at its own signature, one for each pass
    chain: int = 1  # how many definitions, from this one on, each use the next


class _Postponed(Exception):
    """Unwinds Python's stack, so that the far end of a long chain is resolved first."""


Resolver = Callable[["Registry", WrittenDefinition, Entry], Definition]


class Registry:
    def __init__(
        self, book: WrittenBook, resolvers: Mapping[str, Resolver], report: Report
    ) -> None:
        self.book = book
        self.written = _by_id(book, report)
        self.calculator = Calculator(self.written, self.runnable)
        self.rows_to_confirm: list[tuple[str, Scalar]] = []  # named before their table was whole
        self.files_read: set[Path] = set()
        self._resolvers = resolvers
        self._entries: dict[str, Entry] = {}
        self._in_progress: dict[str, None] = {}  # in order, each waiting for the next
        self._nesting = 0  # how many of those are on Python's stack

    def ids(self) -> Iterable[str]:
        return (id for id, written in self.written.items() if written.section != "terms")

    def signature(self, id: str, used_at: Span) -> Signature | None:
        if id not in self.written or self.written[id].section == "terms":
            if id not in self.written and self.book.may_have_lost(id):
                raise Refusal
            return None
        if id in self._in_progress:
            self._allow_cycle(id, used_at)
        if signature := self.entry(id).signature:
            return signature
        raise Refusal

    def runnable(self, id: str) -> Definition:
        """A definition that is fit to compile."""
        if id in self._in_progress:
            raise self._cycle(id, self.written[self._latest].id.span)
        entry = self.entry(id)
        if entry.definition is None or entry.report.failures:
            raise Refusal
        return entry.definition

    def is_in_progress(self, id: str) -> bool:
        return id in self._in_progress

    def entry(self, id: str) -> Entry:
        """Return what is known of a definition, which is resolved at its first use."""
        if id not in self._entries:
            self._entries[id] = Entry()
            self._in_progress[id] = None
            if self._nesting == MAX_CHAIN:
                raise _Postponed
            if self._nesting:
                self._resolve_latest()
            while self._in_progress and not self._nesting:
                with suppress(_Postponed):
                    self._resolve_latest()
        if self._in_progress and id not in self._in_progress:
            user = self._entries[self._latest]
            user.chain = max(user.chain, self._entries[id].chain + 1)
        return self._entries[id]

    @property
    def _latest(self) -> str:
        return next(reversed(self._in_progress))

    def _resolve_latest(self) -> None:
        """Resolve the last definition in progress. If it is postponed, it stays in progress."""
        id = self._latest
        self._nesting += 1
        try:
            entry = self._settled(id)
        finally:
            self._nesting -= 1
        del self._in_progress[id]
        written = self.written[id]
        if written.shape and not written.shape.is_whole:
            entry.signature = entry.definition = None
        if entry.chain == MAX_CHAIN + 1:
            message = f"`{id}` starts a chain of over {MAX_CHAIN} definitions, each using the next"
            hint = "join some of them, or rules may call each other too deeply to be worked out"
            entry.report.warning(Code.LIMIT, written.id.span, message, hint)

    def _settled(self, id: str) -> Entry:
        """Return its entry. A rule that calls itself is checked until its type stops changing."""
        written, earlier = self.written[id], self._entries[id]
        entry = self._entries[id] = Entry(
            signature=earlier.guesses[-1],
            was_guessed_at=earlier.was_guessed_at,
            guesses=earlier.guesses,
        )
        with entry.report.catching():
            if written.shape is None:
                raise Refusal
            entry.definition = self._resolvers[written.section](self, written, entry)
        is_stable = not entry.was_guessed_at or entry.signature == entry.guesses[-1]
        if is_stable or len(entry.guesses) == _MAX_PASSES:
            return entry
        ids = list(self._entries)
        for later in ids[ids.index(id) + 1 :]:
            if isinstance(self.written[later].shape, RuleShape):
                del self._entries[later]
        self._entries[id] = Entry(guesses=(*entry.guesses, entry.signature))
        return self._settled(id)

    def _allow_cycle(self, id: str, used_at: Span) -> None:
        shapes = [self.written[each].shape for each in self._cycle_from(id)]
        rules = [shape for shape in shapes if isinstance(shape, RuleShape)]
        is_bounded = len(rules) == len(shapes) and any(r.max_depth is not None for r in rules)
        if not is_bounded or not isinstance(self._entries[id].signature, RuleSignature):
            raise self._cycle(id, used_at)
        self._entries[id].was_guessed_at = True

    def _cycle_from(self, id: str) -> list[str]:
        ids = list(self._in_progress)
        return ids[ids.index(id) :]

    def _cycle(self, id: str, used_at: Span) -> Refusal:
        cycle = self._cycle_from(id)
        names = [f"`{each}`" for each in [*cycle, id]]
        path = " → ".join(names if len(names) < 12 else [*names[:5], "…", *names[-5:]])
        if all(self.written[each].section == "rules" for each in cycle):
            hint = f"if it is meant to repeat, say how often: give `{id}` a `max_depth: 10`"
        elif cycle == [id] and self.written[id].section == "tables":
            hint = "for a row that says to roll twice, name it under `again`: `again: {6: reroll}`"
        else:
            hint = "break the circle: move what they share into a constant or a table of its own"
        return Refusal.of(Code.CYCLE, used_at, f"`{id}` depends on itself: {path}", hint)


def check_name(name: Scalar, report: Report, taken: Iterable[str] = ()) -> None:
    """Reports a name that no formula could use, or that is among `taken`."""
    if isinstance(name, Faulty):
        return
    suggestion = re.sub(r"\W+", "_", name).strip("_")
    if not name or not all(map(is_word_character, name)):
        fault, hint = "may hold only letters, digits and `_`", f"try `{suggestion or 'a_name'}`"
    elif re.fullmatch(TERM, name, re.IGNORECASE):
        fault, hint = "looks like dice", f"try `{name}_roll`"
    elif name.isdigit() or name.startswith("__"):
        fault, hint = "needs a letter at its start", f"try `n{suggestion}`"
    elif name in taken:
        message = f"`{name}` already has a meaning here"
        report.error(Code.REPEATED_ID, name.span, message, "give this one another name")
        return
    else:
        return
    report.error(Code.BAD_ID, name.span, f"the name `{name}` {fault}", hint)


def _by_id(book: WrittenBook, report: Report) -> dict[str, WrittenDefinition]:
    by_python_name: dict[str, WrittenDefinition] = {}
    for written in book.definitions:
        check_name(written.id, report)
        if not all(map(is_word_character, written.id)):
            book.note_unread(re.sub(r"\W", "_", written.id))  # as a formula would spell it
        first = by_python_name.setdefault(python_name(written.id), written)
        if first is not written:
            message = f"`{written.id}` is already defined, at {first.id.span}"
            hint = "rename one of them; `title` sets the name that readers see"
            report.error(Code.REPEATED_ID, written.id.span, message, hint)
    return {str(written.id): written for written in by_python_name.values()}
