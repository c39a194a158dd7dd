"""Turns changes to a project's files into the edit that an editor makes, and can undo."""

from collections.abc import Sequence

from lsprotocol import types

from ..diagnostics import Code, Refusal, Span
from ..editing.changes import FileChange
from .projects import OpenProject


def workspace_edit(
    project: OpenProject, changes: Sequence[FileChange], capabilities: types.ClientCapabilities
) -> types.WorkspaceEdit:
    """Return the edits to each file, and then its move. Refuse a move that the editor lacks."""
    can = capabilities.workspace.workspace_edit if capabilities.workspace else None
    edits = {each.file.name: _text_edits(project, each) for each in changes if each.edits}
    moves = [
        types.RenameFile(
            project.uri_of(each.file.name), project.uri_of(project.sources.name_of(to))
        )
        for each in changes
        if (to := each.moved_to)
    ]
    operations = can.resource_operations if can else None
    if moves and types.ResourceOperationKind.Rename not in (operations or ()):
        message = "this would move a file, which your editor cannot do"
        raise Refusal.of(Code.CANNOT_RENAME, None, message, "use `rulepress rename` in a terminal")
    if not moves and not (can and can.document_changes):
        return types.WorkspaceEdit({project.uri_of(name): own for name, own in edits.items()})
    versioned = [
        types.TextDocumentEdit(_version(project, name), own) for name, own in edits.items()
    ]
    return types.WorkspaceEdit(document_changes=[*versioned, *moves])


def _text_edits(project: OpenProject, change: FileChange) -> list[types.TextEdit]:
    text = project.text_of(change.file)
    return [text.edit(Span(change.file, start, end), new) for start, end, new in change.edits]


def _version(project: OpenProject, name: str) -> types.OptionalVersionedTextDocumentIdentifier:
    buffer = project.buffers.get(name)
    return types.OptionalVersionedTextDocumentIdentifier(
        project.uri_of(name), buffer.version if buffer else None
    )
