"""Remembers pieces of work from one check to the next, each with all that it read.

A piece of work has a key, inputs, and the answers to the `recorded` questions that it asked. While
its inputs and those answers stay the same, it gives what it gave before, and reports it again.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

from ..diagnostics import Diagnostic, Refusal, Report
from .sameness import same

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_VERSIONS = 2  # of each result, since a half-typed line breaks much that the next key mends
_CHECKS_KEPT = 16  # a result that goes unused for this many is dropped within as many more


class _Subject(Protocol):
    """What questions are put to. Each check makes it anew, under the same name."""

    @property
    def memo(self) -> Memo: ...

    @property
    def subject_name(self) -> Hashable: ...


_Question = tuple[Hashable, Callable[..., object], tuple[Hashable, ...]]  # to whom, which, of what


@dataclass(frozen=True)
class _Refused:
    """What stands for a value where there was a refusal."""

    diagnostics: tuple[Diagnostic, ...]


@dataclass(eq=False, slots=True)
class _Result:
    inputs: object
    value: Any = None
    findings: Report | None = None
    answers: dict[_Question, object] = field(default_factory=dict)  # its inner results' too
    inner: list[_Result] = field(default_factory=list)
    last_check: int = 0  # that used it


@dataclass
class Memo:
    """One check's access to the results of earlier ones. Without `results` it keeps nothing."""

    results: dict[Hashable, list[_Result]] | None = None  # by key, the last used first
    check: int = 0
    is_saved: bool = False  # to a file
    running: _Result | None = None  # the work that is being recorded
    _done: int = 0  # how many pieces of work were done in this check
    _subjects: dict[Hashable, _Subject] = field(default_factory=dict)

    @property
    def is_on(self) -> bool:
        return self.results is not None

    @property
    def share_of_new(self) -> float:
        """Return how much of the work that it knows of was done in this check."""
        return self._done / len(self.results) if self.results else 0

    def for_next_check(self) -> Memo:
        if self.check and self.check % _CHECKS_KEPT == 0:
            self.forget_unused(since=self.check - _CHECKS_KEPT)
        return Memo({} if self.results is None else self.results, self.check + 1, self.is_saved)

    def forget_unused(self, since: int) -> None:
        """Drop each result that no check has used since that one, alone or as part of another."""
        results = self.results or {}
        used = [
            each for versions in results.values() for each in versions if each.last_check > since
        ]
        kept = set(used)
        for result in used:
            used += (each for each in result.inner if each not in kept)
            kept.update(result.inner)
        for key, versions in list(results.items()):
            results[key] = [each for each in versions if each in kept]
            if not results[key]:
                del results[key]

    def consult(self, subject: _Subject) -> None:
        """Put to this subject the questions that earlier work asked of its namesake."""
        if self.results is not None:
            self._subjects[subject.subject_name] = subject

    def watched(self, name: Hashable, items: dict[str, T]) -> Mapping[str, T]:
        """Return the dict as a subject, so that each look-up is a question, even one that fails."""
        return items if self.results is None else _Watched(self, name, items)

    def recall(
        self,
        key: Hashable,
        inputs: object,
        work: Callable[[], T],
        report: Report | None = None,
        is_small: bool = False,
    ) -> T:
        """Return what `work` gives, or refuse as it does. It may write only to `report`.

        Whatever the work reads must be among its `inputs`, or the answer to a recorded question.
        Work that `is_small` is as quick to do as to load, so a memo that is saved leaves it out.
        """
        if self.results is None:
            return work()
        if is_small and self.is_saved:
            self._done += 1
            return work()
        result = self.find(key, inputs)
        if not result:
            with self.recording(key, inputs) as result, (report or Report()).apart() as findings:
                result.value = _answer(work)
            result.findings = None if findings.is_empty else findings
        elif report is not None and result.findings:
            report.absorb(result.findings)
        if self.running:
            self.running.answers.update(result.answers)
            self.running.inner.append(result)
        return cast(T, _given(result.value))

    def stable(self, key: Hashable, value: T) -> T:
        """Return the value, or an earlier one that is the same and so is quick to compare."""
        return self.recall(key, value, lambda: value)

    def find(self, key: Hashable, inputs: object) -> _Result | None:
        """Return the earlier result of this work, if it still holds."""
        versions = self.results.get(key, []) if self.results else []
        for result in versions:
            if same(result.inputs, inputs) and self._holds(result):
                result.inputs, result.last_check = inputs, self.check
                if result is not versions[0]:
                    versions.sort(key=lambda each: each is not result)
                return result
        return None

    @contextmanager
    def recording(self, key: Hashable, inputs: object) -> Iterator[_Result]:
        """Record the questions of the block, which sets the result's value, and keep that."""
        result = _Result(inputs, last_check=self.check)
        if self.results is None:
            yield result
            return
        outer, self.running = self.running, result
        try:
            yield result
        finally:
            self.running = outer
        self.results[key] = [result, *self.results.get(key, ())][:_VERSIONS]
        self._done += 1

    def _holds(self, result: _Result) -> bool:
        outer, self.running = self.running, None
        try:
            for (name, question, arguments), answer in result.answers.items():
                subject = self._subjects.get(name)
                if subject is None or not same(_answer(question, subject, *arguments), answer):
                    return False
        finally:
            self.running = outer
        return True


NO_MEMO = Memo()


def recorded(question: F) -> F:
    """Make a function of a subject a question, whose answer the running work depends on.

    It must have an answer or a refusal for any arguments, and report nothing. What it reads in
    turn is not recorded, since the answer stands for that.
    """

    @wraps(question)
    def ask(subject: _Subject, *arguments: Hashable) -> object:
        memo = subject.memo
        if (running := memo.running) is None:
            return question(subject, *arguments)
        memo.running = None
        try:
            answer = _answer(question, subject, *arguments)
        finally:
            memo.running = running
        running.answers[subject.subject_name, ask, arguments] = answer
        return _given(answer)

    return cast(F, ask)


def once(question: F) -> F:
    """Keep a subject's answers to a question that is slow, and that it always answers alike."""
    name = f"answers to {question.__name__}"

    @wraps(question)
    def ask(subject: _Subject, *arguments: Hashable) -> object:
        answers = vars(subject).setdefault(name, {})
        if (answer := answers.get(arguments)) is None:
            answer = answers[arguments] = question(subject, *arguments)
        return answer

    return cast(F, ask)


class _Watched(Mapping[str, T]):
    def __init__(self, memo: Memo, name: Hashable, items: dict[str, T]) -> None:
        self.memo, self.subject_name, self._items = memo, name, items
        memo.consult(self)

    @recorded
    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __getitem__(self, key: str) -> T:
        self._found(key)
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())

    @recorded
    def _found(self, key: str) -> T | None:
        return self._items.get(key)

    @recorded
    def _keys(self) -> tuple[str, ...]:
        return tuple(self._items)


def _answer(work: Callable[..., object], *arguments: object) -> object:
    try:
        return work(*arguments)
    except Refusal as refusal:
        return _Refused(refusal.diagnostics)


def _given(answer: object) -> object:
    if isinstance(answer, _Refused):
        raise Refusal(answer.diagnostics)
    return answer
