"""Answers a rename with edits for the editor to make, and follows a page that it moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lsprotocol import types

from ..diagnostics import Code, Kind, Refusal, Symbol, Use
from ..editing.assistance.navigation import name_at
from ..editing.changes import FileChange
from ..editing.renaming import Rename
from ..frontend.resolve.addresses import without_ending
from ..frontend.source.files import path_in_book
from ..project.renaming import plan_rename
from .diagnostics import reason_for
from .edits import workspace_edit
from .projects import OpenProject
from .request import Request
from .server import Server, path_at

_PAGE_FILES = types.FileOperationPattern(
    "**/rules_src/**/*.{md,yaml,yml}", types.FileOperationPatternKind.File
)


class Renamer:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._moves: set[tuple[Path, Path | None]] = set()  # that the last answer asked for

    def register(self) -> None:
        server = self._server
        server.answer(types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare)
        server.answer(types.TEXT_DOCUMENT_RENAME, self._rename)
        pages = types.FileOperationRegistrationOptions(
            [types.FileOperationFilter(_PAGE_FILES, "file")]
        )

        @server.feature(types.WORKSPACE_WILL_RENAME_FILES, pages)
        async def _(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
            return await server.in_worker(partial(self._before_move, params.files))

    def _rename(self, request: Request, params: types.RenameParams) -> types.WorkspaceEdit:
        symbol = _name_at(request, params.position).symbol
        rename = self._plan(request.project, symbol, params.new_name)
        return self._edit(request.project, rename.changes)

    def _before_move(self, files: Sequence[types.FileRename]) -> types.WorkspaceEdit | None:
        """Return what else must change when the author moves a page's file."""
        moves = [(path_at(each.old_uri), path_at(each.new_uri)) for each in files]
        old, new = (self._server.source_at(uri) for uri in (files[0].old_uri, files[0].new_uri))
        if not old or not new or self._moves.issuperset(moves):
            return None
        (project, old_name), (new_project, new_name) = old, new
        book = project.analysis().book_holding(old_name)
        name = without_ending(path_in_book(old_name)) if book else ""
        if not book or name not in book.outline.book.pages:
            return None
        try:
            if files[1:] or new_project.analysis().book_holding(new_name) is not book:
                message = "only one file at a time can be followed, within its book"
                raise Refusal.of(Code.CANNOT_RENAME, None, message)
            page = Symbol(Kind.PAGE, name, book=book.id)
            changes = self._plan(project, page, path_in_book(new_name)).changes
            return self._edit(project, [_unless_moving(each, old_name) for each in changes])
        except Refusal as refusal:
            self._server.warn(f"Links to this page were not updated: {reason_for(refusal)}")
            return None

    def _plan(self, project: OpenProject, symbol: Symbol, new: str) -> Rename:
        analysis = project.analysis()
        try:
            rename = plan_rename(project.workspace, analysis.project, analysis.index, symbol, new)
        finally:
            project.forget_analysis()
        for note in rename.notes:
            self._server.warn("; ".join([note.message, *note.hints]))
        return rename

    def _edit(self, project: OpenProject, changes: list[FileChange]) -> types.WorkspaceEdit:
        self._moves = {(each.path, each.moved_to) for each in changes}
        return workspace_edit(project, changes, self._server.client_capabilities)


def _prepare(request: Request, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
    use = _name_at(request, params.position)
    row = request.analysis.index.row(use.symbol)
    name = str(row.cells[0]) if row else use.symbol.name
    return types.PrepareRenamePlaceholder(request.text.range_of(use.span), name)


def _name_at(request: Request, position: types.Position) -> Use:
    cursor = request.cursor(position)
    use = cursor and name_at(request.book, request.analysis.index, cursor)
    if not use or use.symbol.kind is Kind.FILE:
        hint = "point at a definition, a column, an input, an outcome, a row or a link to a page"
        raise Refusal.of(Code.CANNOT_RENAME, None, "there is nothing here to rename", hint)
    return use


def _unless_moving(change: FileChange, name: str) -> FileChange:
    """Return the change without its move, if it is of the file that the editor moves itself."""
    return replace(change, moved_to=None) if change.file.name == name else change
