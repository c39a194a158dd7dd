"""Answers the requests that help with typing: completions, signatures and quick fixes."""

from collections.abc import Iterator

from lsprotocol import types

from ..diagnostics import Diagnostic, Span
from ..editing.assistance.completions import TRIGGERS, completions_at
from ..editing.assistance.formulas import formula_at
from ..editing.assistance.signatures import call_at
from ..editing.changes import joined
from .diagnostics import as_protocol
from .edits import workspace_edit
from .icons import completion_kind
from .request import Request
from .server import Server

_QUICK_FIX, _FIX_ALL = types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll


def register_editing(server: Server) -> None:
    triggers = types.CompletionOptions(trigger_characters=TRIGGERS)
    server.answer(types.TEXT_DOCUMENT_COMPLETION, _complete, triggers, may_lag=True)
    openers = types.SignatureHelpOptions(trigger_characters=["(", ","])
    server.answer(types.TEXT_DOCUMENT_SIGNATURE_HELP, _signature, openers, may_lag=True)
    kinds = types.CodeActionOptions([_QUICK_FIX, _FIX_ALL])
    server.answer(types.TEXT_DOCUMENT_CODE_ACTION, _fixes, kinds)


def _complete(request: Request, params: types.CompletionParams) -> types.CompletionList | None:
    cursor = request.cursor(params.position)
    trigger = params.context and params.context.trigger_character
    if not cursor or not (found := completions_at(request.book, cursor, trigger or "")):
        return None
    range = request.text.range_of(found.span)
    items = [
        types.CompletionItem(
            item.label,
            kind=completion_kind(item.kind),
            detail=item.detail or None,
            sort_text=f"{number:06}",
            filter_text=f"{item.label} {item.also}" if item.also else None,
            text_edit=types.TextEdit(range, item.typed or item.label),
        )
        for number, item in enumerate(found.items)
    ]
    return types.CompletionList(is_incomplete=False, items=items)


def _signature(request: Request, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    cursor = request.cursor(params.position)
    formula = cursor and formula_at(request.book, cursor)
    if not formula or not (call := call_at(formula)):
        return None
    signature = types.SignatureInformation(
        f"{call.name}({', '.join(name for name, _ in call.parameters)})",
        call.meaning,
        [types.ParameterInformation(name, takes or None) for name, takes in call.parameters],
    )
    return types.SignatureHelp([signature], 0, call.active)


def _fixes(request: Request, params: types.CodeActionParams) -> list[types.CodeAction]:
    def is_wanted(kind: types.CodeActionKind) -> bool:
        return any(kind.value.startswith(each) for each in params.context.only or [""])

    # Some editors ask at every keystroke, and on every save.
    is_invoked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    here = request.span(params.range)
    fixes = list(_quick_fixes(request, here, is_invoked)) if is_wanted(_QUICK_FIX) else []
    if is_wanted(_FIX_ALL) and (params.context.only or any(each.is_preferred for each in fixes)):
        fixes += _all_fixes(request, 1 if params.context.only else 2, is_invoked)
    return fixes


def _quick_fixes(request: Request, here: Span, surveys_links: bool) -> Iterator[types.CodeAction]:
    """Yield the fixes for the faults on the lines of a place, those that it touches first."""
    start, end = here.file.line_at(here.start).start, here.file.line_at(here.end).end
    near = [
        (span.end < here.start or here.end < span.start, fault)
        for fault in _faults_in_file(request)
        if (span := fault.span) and span.start <= end and start <= span.end
    ]
    for _, fault in sorted(near, key=lambda each: each[0]):
        for offer in request.analysis.fixer.offers(fault, surveys_links=surveys_links):
            yield types.CodeAction(
                offer.title,
                _QUICK_FIX,
                [as_protocol(request.project, fault)],
                is_preferred=offer.is_certain,
                edit=workspace_edit(request.project, [offer.change], request.capabilities),
            )


def _all_fixes(request: Request, fewest: int, surveys_links: bool) -> Iterator[types.CodeAction]:
    certain = request.analysis.fixer.certain(_faults_in_file(request), surveys_links=surveys_links)
    changes = [each.offer.change for each in certain]
    if len(changes) >= fewest:
        edit = workspace_edit(request.project, joined(changes), request.capabilities)
        yield types.CodeAction("Make every certain fix in this file", _FIX_ALL, edit=edit)


def _faults_in_file(request: Request) -> list[Diagnostic]:
    faults, name = request.analysis.diagnostics, request.text.file.name
    return [each for each in faults if each.span and each.span.file.name == name]
