"""Runs a book's examples and `always` conditions against its compiled Python."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ..diagnostics import Proof, Span
from ..model import Book
from .always import prove
from .examples import ExampleRunner
from .rows import RowChecker


@dataclass(frozen=True)
class Test:
    __test__ = False  # pytest collects these through the plugin, not by this name

    name: str
    span: Span | None
    run: Callable[[], Proof | None]  # refuses if the test fails


def tests_of(book: Book) -> Iterator[Test]:
    runner = ExampleRunner(book)
    for rule in book.rules:
        for number, example in enumerate(rule.examples, 1):
            run = runner.check_odds if example.odds else runner.check_result
            yield Test(f"{rule.id}[{number}]", example.span, partial(run, rule, example))
        for number, always in enumerate(rule.promises, 1):
            name = f"{rule.id}[always {number}]"
            yield Test(name, always.span, partial(prove, book, rule, always))
    for table in book.tables:
        checker = RowChecker(book, table)
        for number, always in enumerate(table.promises, 1):
            yield Test(f"{table.id}[always {number}]", always.span, partial(checker.prove, always))
