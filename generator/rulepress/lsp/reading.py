"""Answers the requests that change nothing: hovers, values, definitions, references and symbols."""

import re
from functools import partial

from lsprotocol import types

from ..editing.assistance.hovers import hover_at
from ..editing.assistance.navigation import (
    declaration_at,
    declared_anywhere,
    declared_in,
    references_at,
)
from ..editing.assistance.printed_values import printed_values
from ..model.display import folded
from .icons import symbol_kind
from .request import Request
from .server import Server

_MOST_SYMBOLS = 200


def register_reading(server: Server) -> None:
    server.answer(types.TEXT_DOCUMENT_HOVER, _hover)
    server.answer(types.TEXT_DOCUMENT_INLAY_HINT, _inlay_hints)
    server.answer(types.TEXT_DOCUMENT_DEFINITION, _definition)
    server.answer(types.TEXT_DOCUMENT_REFERENCES, _references)
    server.answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, _file_symbols)

    @server.feature(types.WORKSPACE_SYMBOL)
    async def _(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return await server.in_worker(partial(_symbols_like, server, params.query))


def _hover(request: Request, params: types.HoverParams) -> types.Hover | None:
    if not (cursor := request.cursor(params.position)):
        return None
    use = request.analysis.index.at(cursor.file.name, cursor.offset)
    if not (hover := hover_at(request.book, cursor, use)):
        return None
    words = "\n\n".join(hover.paragraphs)
    contents = types.MarkupContent(types.MarkupKind.Markdown, words)
    return types.Hover(contents, request.text.range_of(hover.span))


def _inlay_hints(request: Request, params: types.InlayHintParams) -> list[types.InlayHint]:
    return [
        types.InlayHint(request.text.range_of(mark).end, f"= {value}", padding_left=True)
        for mark, value in printed_values(request.book, request.span(params.range))
    ]


def _definition(request: Request, params: types.DefinitionParams) -> types.Location | None:
    cursor = request.cursor(params.position)
    place = cursor and declaration_at(request.book, request.analysis.index, cursor)
    return request.project.location_of(place) if place else None


def _references(request: Request, params: types.ReferenceParams) -> list[types.Location]:
    if not (cursor := request.cursor(params.position)):
        return []
    declared, uses = references_at(request.book, request.analysis.index, cursor)
    places = [declared, *uses] if declared and params.context.include_declaration else uses
    return list(map(request.project.location_of, places))


def _file_symbols(request: Request, _: types.DocumentSymbolParams) -> list[types.SymbolInformation]:
    return [
        types.SymbolInformation(
            request.project.location_of(span), name, symbol_kind(kind), container_name=owner or None
        )
        for name, kind, owner, span in declared_in(request.book, request.text.file.name)
    ]


def _symbols_like(server: Server, query: str) -> list[types.SymbolInformation]:
    """Return the names that hold the query's letters in order, the closest first."""
    wanted = folded(query)
    letters = re.compile("".join(f"[^{re.escape(c)}]*+{re.escape(c)}" for c in wanted))
    found = [
        (project, each)
        for project in server.projects
        for book in project.analysis().books.values()
        for each in declared_anywhere(book, project.analysis().index)
        if each.name.strip() and letters.match(folded(each.name))
    ]
    found.sort(key=lambda pair: (wanted not in folded(pair[1].name), len(pair[1].name)))
    return [
        types.SymbolInformation(
            project.location_of(span), name, symbol_kind(kind), container_name=owner
        )
        for project, (name, kind, owner, span) in found[:_MOST_SYMBOLS]
    ]
