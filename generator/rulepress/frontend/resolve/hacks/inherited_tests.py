"""Reads examples and promises, of which one that is inherited may no longer fit the rules."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from ....diagnostics import Code, Report, Severity
from ...source.inherited import is_inherited
from ...source.nodes import Node
from ..context import Context

T = TypeVar("T")

LEFT_OUT = "this book leaves that promise out; a replacement with its own `always` inherits none"


def read_examples(context: Context, read: Callable[..., T], nodes: Iterable[Node]) -> list[T]:
    """Return the examples, less inherited ones with a fault. `read` takes a context and `node`."""
    return [each for node in nodes for each in _read(context, read, node, Report())]


def read_promises(context: Context, read: Callable[..., T], nodes: Iterable[Node]) -> list[T]:
    """Return the promises, and warn of each inherited one that has a fault here."""
    promises = []
    for node in nodes:
        promises += _read(context, read, node, faults := Report())
        if fault := next((each for each in faults if each.severity is Severity.ERROR), None):
            message = f"this promise no longer makes sense: {fault.message}"
            context.report.warning(Code.ALWAYS_FAILED, node.span, message, LEFT_OUT)
    return promises


def _read(context: Context, read: Callable[..., T], node: Node, faults: Report) -> list[T]:
    """Return what the node says, or nothing. The faults of an inherited one go to `faults`."""
    if not is_inherited(node.span):
        return context.map(lambda each: read(context, node=each), [node])
    quiet = replace(context, report=faults)
    found = quiet.map(lambda each: read(quiet, node=each), [node])
    return [] if faults.failures else found
