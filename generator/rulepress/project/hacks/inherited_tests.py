"""Runs a parent's examples and promises against what a hack has changed."""

from collections.abc import Iterator
from dataclasses import replace

from ...diagnostics import Code, Diagnostic, Refusal, Report
from ...frontend.resolve.hacks.blame import Blame
from ...frontend.resolve.hacks.inherited_tests import LEFT_OUT
from ...frontend.source.inherited import is_inherited
from ...frontend.source.written_form import Inheritance
from ...language.printer import formula_text
from ...model import Book, Definition, Promise, Rule, Table
from ...model.references import ids_in
from ...util.graphs import reached
from ...util.grouping import grouped
from ...verify import tests_of


def without_broken_tests(
    book: Book, original: Book, inheritance: Inheritance, report: Report
) -> Book:
    """Return the hack without the inherited examples and promises that no longer hold.

    Each such promise gets a warning, unless the parent had lost it already.
    """
    affected, failures = _affected(book, original), dict[object, Refusal]()
    for test in tests_of(book):
        if is_inherited(test.span) and test.name.partition("[")[0] in affected:
            try:
                test.run()
            except Refusal as refusal:
                failures[test.span] = refusal
    warnings: list[Diagnostic] = []
    definitions = dict(book.definitions)
    for id, each in book.definitions.items():
        if isinstance(each, Rule | Table) and id in affected:
            broken = [promise for promise in each.promises if promise.span in failures]
            was_made = (p for p in broken if _is_made_in(original.definitions.get(id), p))
            warnings += (_warning(promise, failures[promise.span]) for promise in was_made)
            each = replace(each, promises=tuple(p for p in each.promises if p.span not in failures))
            if isinstance(each, Rule):
                examples = (e for e in each.examples if e.span not in failures)
                each = replace(each, examples=tuple(examples))
            definitions[id] = each
        elif isinstance(each, Rule) and not each.charts and id not in inheritance.definitions:
            # An older release may not tell what a chart weighs, but its bars still hold.
            definitions[id] = replace(each, charts=original.rule(id).charts)
    report.extend(Blame(inheritance).moved(warnings))
    return replace(book, definitions=definitions)


def _affected(book: Book, original: Book) -> set[str]:
    """Return the ids of what differs from the original, and of all that uses any of that."""
    definitions = book.definitions.items()
    users = grouped((used, id) for id, each in definitions for used in {*ids_in(_workings(each))})
    return {*reached(_differing(book, original), lambda id: users.get(id, ()))}


def _differing(book: Book, original: Book) -> Iterator[str]:
    for id, definition in book.definitions.items():
        was = original.definitions.get(id)
        if was is None or _without_charts(was) != _without_charts(definition):
            yield id


def _workings(definition: Definition) -> Definition:
    """Return it with only the rows that roll, since the columns' types name all else."""
    if isinstance(definition, Table):
        return replace(definition, rows=tuple(row for row in definition.rows if row.rolled))
    return definition


def _without_charts(definition: Definition) -> Definition:
    return replace(definition, charts=()) if isinstance(definition, Rule) else definition


def _is_made_in(definition: Definition | None, promise: Promise) -> bool:
    made = definition.promises if isinstance(definition, Rule | Table) else ()
    return formula_text(promise.condition) in (formula_text(each.condition) for each in made)


def _warning(promise: Promise, refusal: Refusal) -> Diagnostic:
    message = refusal.diagnostics[0].message
    return Diagnostic.warning(Code.ALWAYS_FAILED, promise.span, message, LEFT_OUT)
