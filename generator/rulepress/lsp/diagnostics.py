"""Tells the editor of each file's faults, and of those that are gone."""

from collections import defaultdict

from lsprotocol import types

from ..diagnostics import Diagnostic, Refusal, Severity, SourceFile
from .projects import OpenProject

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}


class FaultPublisher:
    """Remembers what the editor was told of one project, so as to tell it only what is new."""

    def __init__(self, project: OpenProject) -> None:
        self._project = project
        self._told: dict[str, types.PublishDiagnosticsParams] = {}

    def news(self) -> list[types.PublishDiagnosticsParams]:
        """Return a message for each file whose faults have changed, or which has been edited."""
        project = self._project
        found: dict[str, list[types.Diagnostic]] = defaultdict(list)
        for fault in project.analysis().diagnostics:
            found[project.uri_of(_file_of(project, fault).name)].append(as_protocol(project, fault))
        versions = {each.uri: each.version for each in project.buffers.values()}
        return self._replace(
            {
                uri: types.PublishDiagnosticsParams(uri, found[uri], versions.get(uri))
                for uri in {**versions, **found}
            }
        )

    def withdrawal(self) -> list[types.PublishDiagnosticsParams]:
        """Return the messages that clear every fault."""
        return self._replace({})

    def _replace(
        self, now: dict[str, types.PublishDiagnosticsParams]
    ) -> list[types.PublishDiagnosticsParams]:
        before, self._told = self._told, now
        # These go first, as a file's address may only have changed its spelling.
        cleared = [types.PublishDiagnosticsParams(uri, []) for uri in before if uri not in now]
        return cleared + [each for uri, each in now.items() if each != before.get(uri)]


def as_protocol(project: OpenProject, fault: Diagnostic) -> types.Diagnostic:
    file = _file_of(project, fault)
    return types.Diagnostic(
        project.text_of(file).range_of(fault.span or file.top),
        _with_hints(fault),
        _SEVERITIES[fault.severity],
        code=str(fault.code),
        source="rulepress",
    )


def reason_for(refusal: Refusal) -> str:
    """Return why a request was refused: the last error, which sums up any others."""
    errors = [each for each in refusal.diagnostics if each.severity is Severity.ERROR]
    if not errors:
        return "mend the book's errors first"
    place = errors[-1].span or errors[0].span
    return _with_hints(errors[-1]) + (f"\nsee {place}" if place else "")


def _with_hints(fault: Diagnostic) -> str:
    return "\n".join([fault.message, *(f"hint: {hint}" for hint in fault.hints)])


def _file_of(project: OpenProject, fault: Diagnostic) -> SourceFile:
    """Return the file of a fault. One that has no place is shown in the project's settings."""
    if fault.span:
        return fault.span.file
    return SourceFile(project.analysis().project.settings_file.name)
