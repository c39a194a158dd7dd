"""Moves each fault in what a hack inherits to the change in its own files that causes it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ....diagnostics import Code, Diagnostic, Report, Severity, Span, listed
from ....model import Book, Table, kind_of
from ....model.display import folded, slug
from ....model.references import ids_in
from ...source.files import path_in_book
from ...source.folder import WrittenBook
from ...source.inherited import InheritedFile, is_inherited
from ...source.nodes import Scalar
from ...source.written_form import Inheritance
from ..addresses import address_of, without_ending
from ..values import items_of

# What the parent's author was told of, or could have been, whatever a hack changes.
_PARENTS_OWN = {
    *(Code.PAGE_PLACEHOLDER, Code.UNCLOSED_MARK, Code.FOREIGN_MARK, Code.UNSAFE_HTML),
    *(Code.DEAD_FOOTNOTE, Code.EMPTY_ROW, Code.SHADOWED_NAME, Code.HIDDEN_PAGE),
    *(Code.RESERVED_NAME, Code.MISSING_FILE, Code.LIMIT),
}
# Replacing the part that has one of these would not mend it.
_WITH_OWN_ADVICE = {Code.MAY_NOT_FOLLOW, Code.ALWAYS_FAILED, Code.NO_BOOK, Code.UNKNOWN_RELEASE}
_LONGEST_QUOTE = 60


def move_inherited_faults(book: WrittenBook, report: Report) -> None:
    """Leave in a hack's report only places in its own files."""
    if book.inheritance:
        report.replace_all(Blame(book.inheritance).moved(report))
        report.uses[:] = [each for each in report.uses if not is_inherited(each.span)]


class Blame:
    """Finds the place in a hack's own files that a fault in what it inherits goes back to."""

    def __init__(self, inheritance: Inheritance) -> None:
        self._inheritance, self._parent = inheritance, inheritance.parent
        self._needs: dict[str, list[str]] = {}

    def moved(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Return the diagnostics, with one for all of a kind that one change causes."""
        own: list[Diagnostic] = []
        by_cause: dict[tuple[Code, Span], list[Diagnostic]] = {}
        for each in diagnostics:
            if not is_inherited(each.span):
                own.append(each)
            elif each.severity is Severity.ERROR:
                cause = self._cause_of(each) or self._inheritance.pin
                by_cause.setdefault((each.code, cause), []).append(each)
            elif each.code not in _PARENTS_OWN and (found := self._cause_of(each)):
                by_cause.setdefault((each.code, found), []).append(each)
        return [*own, *(self._at(cause, faults) for (_, cause), faults in by_cause.items())]

    def _cause_of(self, fault: Diagnostic) -> Span | None:
        """Return the change that the fault names, or else the nearest one that its text uses."""
        assert fault.span and isinstance(fault.span.file, InheritedFile)
        owner = fault.span.file.definition
        quoted = re.findall("`([^`]+)`", fault.message)
        if fault.code is Code.MAY_NOT_FOLLOW:
            return self._change_behind(quoted)
        quoted.append(fault.span.text)
        for name in (part for each in quoted for part in (each, *each.split("#"))):
            if cause := self._by_name.get(folded(without_ending(name))):
                return cause
        line = fault.span.file.line_at(fault.span.start).text
        words = re.findall(r"\w+", " ".join([*quoted, "" if fault.span.text else line]))
        tables = self._tables_shown_by(fault.span.file)
        return self._change_behind([owner, *words, *tables])

    def _change_behind(self, ids: Iterable[str]) -> Span | None:
        """Return the nearest change to these definitions, or to those that they use."""
        waiting, definitions = list(dict.fromkeys(ids)), self._parent.book.definitions
        seen = {*waiting}
        for id in waiting:
            if cause := self._inheritance.definitions.get(id) or self._entry_changes.get(id):
                return cause
            if id in definitions:
                if id not in self._needs:
                    self._needs[id] = list(dict.fromkeys(ids_in(definitions[id])))
                waiting += (each for each in self._needs[id] if each not in seen)
                seen.update(self._needs[id])
        return None

    @cached_property
    def _entry_changes(self) -> dict[str, Span]:
        """Return a change to the entries of each table that has one."""
        inheritance, changes = self._inheritance, {}
        for table in (each for each in self._parent.book.tables if each.has_entries):
            folders = {(row.page or "").rpartition("/")[0] for row in table.rows}
            for path, cause in (inheritance.added | inheritance.pages).items():
                if "/" in path and path.rpartition("/")[0] in folders:
                    changes[table.id] = cause
        return changes

    @cached_property
    def _by_name(self) -> dict[str, Span]:
        """Return each change by the folded names that a message may have for it."""
        inheritance, book = self._inheritance, self._parent.book
        names, amended = dict(inheritance.added), inheritance.amendments
        for id, cause in inheritance.definitions.items():
            if id in book.definitions and id not in amended:
                names[book.definitions[id].title] = cause
        for path, cause in inheritance.pages.items():
            title = book.page_at[path].title if path in book.page_at else path
            names |= dict.fromkeys([title, path, path.rpartition("/")[2]], cause)
        # A table that is amended gives way to the row that is named.
        names |= {id: e for id, e in inheritance.definitions.items() if id not in amended}
        for amendment in (each[-1] for each in amended.values()):
            rows = (*amendment.change, *items_of(amendment.remove))
            own = (each for each in rows if not is_inherited(each.span))
            names |= {str(row): row.span for row in own if isinstance(row, Scalar)}
        return {folded(name): cause for name, cause in names.items() if slug(name)}

    def _tables_shown_by(self, file: InheritedFile) -> list[str]:
        """Return the table of an entry, or those that a card or a row's page may belong to."""
        book, name = self._parent.book, path_in_book(file.name)
        if name in self._parent.form.texts:
            return [each.id for each in book.tables if _has_template(each)]
        entry = book.entry_at.get(address_of(without_ending(name)))
        return [entry[0].id] if entry and not file.definition else []

    def _at(self, cause: Span, faults: list[Diagnostic]) -> Diagnostic:
        """Return one diagnostic at the change, which says where in the parent its faults are."""
        first, name = faults[0], self._parent.name
        where, *others = dict.fromkeys(_described(each, self._parent.book) for each in faults)
        assert first.span
        typed = " ".join(first.span.text.split())
        is_quotable = 1 < len(typed) <= _LONGEST_QUOTE and not re.search(r"…|kept\.", typed)
        quote = f", at `{typed}`" if is_quotable and first.code is not Code.MAY_NOT_FOLLOW else ""
        message = f"in {where} of `{name}`{quote}: {first.message}"
        hints = [f"it also affects {listed(others, quote='')}"] if others else []
        if first.code in _WITH_OWN_ADVICE:
            hints += first.hints
        elif cause == self._inheritance.pin:
            hints.append(f"replace {where} in this book, or list it under `without`")
        else:
            hints.append(
                f"undo this change, or else replace {where} too, or drop it with `without`"
            )
        return replace(first, span=cause, message=message, hints=tuple(hints))


def _has_template(table: Table) -> bool:
    return any(row.card or row.page for row in table.rows[:1])


def _described(fault: Diagnostic, book: Book) -> str:
    assert fault.span and isinstance(fault.span.file, InheritedFile)
    if not (id := fault.span.file.definition):
        return f"`{path_in_book(fault.span.file.name)}`"
    kind = kind_of(book.definitions[id]) if id in book.definitions else "definition"
    return f"the {kind} `{id}`"
