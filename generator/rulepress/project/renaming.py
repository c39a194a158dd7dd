"""Finds the uses of a name in a project, and works out a rename without writing it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from ..diagnostics import Code, Diagnostic, Refusal, Severity, Span, Symbol, Use
from ..editing.changes import contents_after
from ..editing.links import LINK_FAULTS
from ..editing.renaming import Meaning, Rename, new_names, plan_changes
from ..editing.uses import UseIndex
from ..frontend.source.files import book_of
from ..model import Book
from ..releases import release_versions
from ..verify import tests_of
from .driver import Project
from .renamed_translations import TranslatedBook
from .run import Run
from .workspace import Workspace


def index_of(project: Project) -> UseIndex:
    """Return the index of all the project's books, as far as their faults let them be read."""
    outlines = {}
    for id in project.chosen(None):
        if outline := project.outline_so_far(id):
            project.book_so_far(id)  # which resolves its links
            outlines[id] = outline
    return UseIndex(outlines)


def hiding_errors(project: Project) -> list[Diagnostic]:
    """Return the errors that may hide uses. A link that leads nowhere hides none."""
    errors = (each for each in project.run.report if each.severity is Severity.ERROR)
    return [each for each in errors if each.code not in LINK_FAULTS]


def plan_rename(
    workspace: Workspace,
    project: Project,
    index: UseIndex,
    symbol: Symbol,
    new: str,
    *,
    keeps_words: bool = True,
) -> Rename:
    """Return the rename's edits and moves, once the books are seen to mean the same after them.

    `project` is the workspace's latest, and `index` is its index. Neither is of use afterwards.
    """
    if errors := hiding_errors(project):
        message = "nothing can be renamed while there are errors, since they may hide some uses"
        raise Refusal([*errors, Diagnostic.error(Code.CANNOT_RENAME, None, message, "mend them")])
    names = new_names(index, symbol, new)
    rename = plan_changes(names, partial(_releases, project), keeps_words)
    before, book = _meaning(project, index), project.book_so_far(symbol.book)
    changed = {book_of(each.file.name) for each in rename.changes}
    changed |= {each.symbol.book for each in names.by_book()}
    translated = [each for id in sorted(changed) if (each := TranslatedBook.of(project, id))]
    name_of = project.sources.name_of
    moves = {each.file.name: name_of(each.moved_to) for each in rename.changes if each.moved_to}
    with workspace.trying(contents_after(project.sources, rename.changes)):
        renamed = workspace.project(Run())
        try:
            before.confirm(_meaning(renamed, index_of(renamed)), names, moves)
        except Refusal as refusal:
            raise Refusal([*refusal.diagnostics, *map(_left_behind, rename.left)]) from None
        failing = _failing_examples(renamed.book_so_far(symbol.book))
        for each in translated:
            for change, notes in each.following(renamed, names, moves):
                rename.changes.extend([change] if change.edits else [])
                rename.notes.extend(notes)
    if failing and len(failing) > len(_failing_examples(book)):
        message = f"if `{rename.old}` were `{rename.new}`, this would fail: {failing[0].message}"
        hint = "nothing was changed: a formula depends on the old name as a text"
        raise Refusal.of(Code.CANNOT_RENAME, failing[0].span, message, hint)
    return rename


def places_of_uses(project: Project, index: UseIndex, symbol: Symbol) -> list[Span]:
    """Return where the symbol is used, and then where translations repeat those uses."""
    places = [use.span for use in index.uses(symbol)]
    for id in sorted({book_of(each.file.name) for each in places}):
        with suppress(Refusal):  # a book with errors has no messages
            if translated := TranslatedBook.of(project, id):
                places += list(translated.repeats_of(places))
    return places


def _meaning(project: Project, index: UseIndex) -> Meaning:
    own = (fault for outline in index.outlines.values() for fault in outline.report)
    return Meaning.of(index, chain(own, project.run.report))


def _left_behind(use: Use) -> Diagnostic:
    message = f"this names `{use.symbol}`, in a file that Rulepress cannot rewrite"
    hint = "change it there, or keep that table in a CSV file"
    return Diagnostic.warning(Code.CANNOT_RENAME, use.span, message, hint)


def _releases(project: Project, id: str) -> Iterator[Book]:
    """Yield the releases that can be read, newest first."""
    for version in reversed(release_versions(project.folders[id])):
        with suppress(Refusal):
            yield project.edition(id, str(version)).book


def _failing_examples(book: Book) -> list[Diagnostic]:
    failing: list[Diagnostic] = []
    for test in (each for each in tests_of(book) if "[always" not in each.name):
        try:
            test.run()
        except Refusal as refusal:
            failing += refusal.diagnostics[:1]
    return failing
