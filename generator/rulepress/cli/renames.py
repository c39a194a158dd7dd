"""The `uses` and `rename` commands."""

from collections.abc import Iterator
from pathlib import Path

from ..diagnostics import Kind, Span, Symbol, plural
from ..editing.changes import FileChange, write_changes
from ..editing.uses import UseIndex, symbol_named
from ..project.driver import Project
from ..project.folder import ProjectFolder
from ..project.renaming import hiding_errors, index_of, places_of_uses, plan_rename
from ..project.run import Run
from ..project.workspace import Workspace
from .output import OutputFormat, Reply

_WIDEST_LINE = 100


def list_uses(reply: Reply, folder: Path, book: str | None, name: str) -> None:
    _, project, index, symbol = _find(reply, folder, book, name)
    declaration, uses = index.declaration(symbol), places_of_uses(project, index, symbol)
    where = f", declared at {declaration}," if declaration else ""
    reply.lines = [*map(_quoted, uses), f"`{symbol}`{where} has {plural(len(uses), 'use')}."]
    reply.lines += _namesake(index, symbol)
    reply.lines += _unlisted(index, symbol)
    if errors := hiding_errors(project):
        count = plural(len(errors), "error")
        reply.lines.append(f"`rulepress check` finds {count}, which may hide more uses.")
    reply.data = {
        "name": str(symbol),
        "kind": symbol.kind,
        "book": symbol.book,
        "declaration": declaration and _place_as_json(declaration),
        "uses": list(map(_place_as_json, uses)),
        "complete": not errors,
    }


def rename_symbol(
    reply: Reply, folder: Path, book: str | None, old: str, new: str, *, reword: bool, dry_run: bool
) -> None:
    workspace, project, index, symbol = _find(reply, folder, book, old)
    advice = list(_namesake(index, symbol))
    rename = plan_rename(workspace, project, index, symbol, new, keeps_words=not reword)
    if not dry_run:
        write_changes(rename.changes)
    reply.run.report.extend(rename.notes)
    files = [_change_as_json(project, each) for each in rename.changes]
    for file in files:
        moved = f" → {file['moved_to']}" if file["moved_to"] else ""
        reply.lines.append(f"{file['file']}{moved}")
    done = "Would rename" if dry_run else "Renamed"
    reply.lines += [f"{done} `{rename.old}` to `{rename.new}` in {plural(len(files), 'file')}."]
    reply.lines += advice
    if reply.format is OutputFormat.JSON:
        renamed = {"old": str(rename.old), "new": str(rename.new), "files": files}
        reply.data = {**renamed, **reply.diagnostics_as_json()}


def _find(
    reply: Reply, folder: Path, book: str | None, name: str
) -> tuple[Workspace, Project, UseIndex, Symbol]:
    reply.root = ProjectFolder.find(folder, reply.run).root
    workspace = Workspace(reply.root)
    project = workspace.project(Run())  # a run of its own, which keeps the books' warnings out
    books, index = project.chosen(book), index_of(project)
    return workspace, project, index, symbol_named(index, name, books)


def _namesake(index: UseIndex, symbol: Symbol) -> Iterator[str]:
    if symbol.kind is Kind.DEFINITION and symbol.name in index.outlines[symbol.book].book.pages:
        yield f"For the page of that name, type `{symbol.name}.md`."


def _unlisted(index: UseIndex, symbol: Symbol) -> Iterator[str]:
    """Yield a sentence for each other book or edition whose uses of the name are left out."""
    if (parent := index.parent_of(symbol.book)) and index.is_inherited(symbol):
        yield f"It comes from `{parent.name}`, whose own uses are not listed."
    if lender := index.lender_of(symbol):
        yield f"It comes from `{lender.book.id}@{lender.version}`, whose own uses are not listed."
        return
    for id in index.outlines if symbol.kind is not Kind.PAGE else ():
        for used in index.used_books(id).by_name.values():
            if used.is_release and used.book.id == symbol.book:
                name = f"{used.name}.{symbol}"
                yield f"`{id}` borrows from release {used.version}. For its uses, type `{name}`."


def _quoted(span: Span) -> str:
    line = span.file.line_at(span.start).text
    skipped = max(0, span.column - _WIDEST_LINE // 2) if len(line) > _WIDEST_LINE else 0
    shown = "".join(c if c.isprintable() else " " for c in line[skipped:][:_WIDEST_LINE])
    return f"{span}:{span.column}: {shown.strip()}"


def _place_as_json(span: Span) -> dict[str, object]:
    return {"file": span.file.name, "line": span.line, "column": span.column}


def _change_as_json(project: Project, change: FileChange) -> dict[str, object]:
    lines = {Span(change.file, edit.start, edit.end).line for edit in change.edits}
    moved_to = change.moved_to and project.sources.name_of(change.moved_to)
    return {"file": change.file.name, "lines": sorted(lines), "moved_to": moved_to}
