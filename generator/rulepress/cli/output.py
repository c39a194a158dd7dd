"""Prints what a command found: for a person, as JSON, or as GitHub's annotations."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path

import typer

from ..diagnostics import Diagnostic, Severity, plural
from ..project.run import Run
from .diagnostics import abridged

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


class OddsFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    CSV = "csv"


class RollFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    MARKDOWN = "markdown"
    CSV = "csv"


class DiffFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


@dataclass
class Reply:
    """What a command has to say besides its diagnostics."""

    run: Run
    format: OutputFormat
    lines: list[str] = field(default_factory=list)
    data: dict[str, object] | None = None  # its JSON, in place of the diagnostics
    more: dict[str, object] = field(default_factory=dict)  # its JSON, beside the diagnostics
    root: Path | None = None  # the project, which annotations name files from

    def diagnostics_as_json(self) -> dict[str, object]:
        return {"diagnostics": list(map(diagnostic_as_json, self.run.report))}


@contextmanager
def replying(
    asked: OutputFormat | OddsFormat | RollFormat | DiffFormat,
    *,
    strict: bool = False,
    with_tests: bool = False,
    all_warnings: bool = False,
) -> Iterator[Reply]:
    """Run a command's work, print its reply whatever happens, and set the exit status."""
    format = OutputFormat(asked) if asked in {*OutputFormat} else OutputFormat.TEXT
    run = Run(strict)
    reply = Reply(run, format)
    with run.catching_everything():
        yield reply
    if format is OutputFormat.JSON:
        found = reply.diagnostics_as_json()
        if with_tests:
            always = list(map(asdict, run.proofs))
            found |= {"passed": run.passed, "failed": run.failed, "always": always}
        print(json.dumps(found | reply.more if reply.data is None else reply.data, indent=2))
    elif format is OutputFormat.GITHUB:
        print(*(_as_annotation(each, reply.root) for each in run.report), *reply.lines, sep="\n")
    elif reply.data is None or not run.is_ok:
        print_run(run, *reply.lines, with_tests=with_tests, all_warnings=all_warnings)
    else:
        typer.echo("\n".join(reply.lines))  # which drops colours unless it writes to a terminal
    sys.stdout.flush()
    raise typer.Exit(0 if run.is_ok else 1)


def print_run(run: Run, *lines: str, with_tests: bool = False, all_warnings: bool = False) -> None:
    in_full = ((each.severity, str(each)) for each in run.report)
    for severity, text in in_full if all_warnings else abridged(run.report):
        kind, _, rest = text.partition(":")
        styled = typer.style(kind, fg=_COLOURS[severity], bold=True)
        typer.echo(f"{styled}:{rest}\n", err=True)
    counts = [plural(n, severity) for severity in Severity if (n := run.report.count(severity))]
    if counts:
        is_fatal = not run.is_ok and not run.report.failures
        reason = " (which --strict does not allow)" if is_fatal else ""
        typer.echo(", ".join(counts) + reason, err=True)
    if with_tests and (run.is_ok or run.passed or run.failed):
        print(*run.proofs, f"{run.passed} passed, {run.failed} failed", sep="\n")
    for line in lines:
        print(line)
    sys.stdout.flush()


def diagnostic_as_json(diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "file": span and span.file.name,
        "line": span and span.line,
        "column": span and span.column,
        "message": diagnostic.message,
        "hints": diagnostic.hints,
    }


def _as_annotation(diagnostic: Diagnostic, root: Path | None) -> str:
    def escaped(text: object, also: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in str(text))

    properties: dict[str, object] = {}
    message = diagnostic.message
    if span := diagnostic.span:
        # GitHub reads paths from the repository, where a workflow's commands start.
        here = Path.cwd()
        path = (root or here) / span.file.name
        name = path.relative_to(here).as_posix() if path.is_relative_to(here) else span.file.name
        properties = {"file": name, "line": span.line, "col": span.column}
        # GitHub keeps ten annotations of a kind, and its log shows only the message of each.
        message = f"{name}:{span.line}: {message}"
    properties["title"] = diagnostic.code
    listed = ",".join(f"{key}={escaped(value, ':,')}" for key, value in properties.items())
    body = "\n".join([message, *(f"hint: {hint}" for hint in diagnostic.hints)])
    return f"::{diagnostic.severity} {listed}::{escaped(body)}"


def from_here(path: Path) -> str:
    """Return the way to `path`, or all of it if Windows has it on another drive."""
    return os.path.relpath(path) if path.drive in ("", Path.cwd().drive) else str(path)
