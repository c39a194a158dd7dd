"""The protocol's nearest kind for each sort of name, by which an editor chooses an icon."""

from lsprotocol.types import CompletionItemKind, SymbolKind

from ..editing.assistance.offers import Sort

_KINDS = {
    Sort.BOOK: (CompletionItemKind.Module, SymbolKind.Module),
    Sort.CHOICE: (CompletionItemKind.EnumMember, SymbolKind.EnumMember),
    Sort.COLUMN: (CompletionItemKind.Field, SymbolKind.Field),
    Sort.CONSTANT: (CompletionItemKind.Constant, SymbolKind.Constant),
    Sort.FILE: (CompletionItemKind.File, SymbolKind.File),
    Sort.FUNCTION: (CompletionItemKind.Function, SymbolKind.Function),
    Sort.HEADING: (CompletionItemKind.Reference, SymbolKind.String),
    Sort.KEY: (CompletionItemKind.Property, SymbolKind.Property),
    Sort.KEYWORD: (CompletionItemKind.Keyword, SymbolKind.Operator),
    Sort.LOCAL: (CompletionItemKind.Variable, SymbolKind.Variable),
    Sort.PAGE: (CompletionItemKind.File, SymbolKind.File),
    Sort.RECORD: (CompletionItemKind.Struct, SymbolKind.Class),
    Sort.ROW: (CompletionItemKind.Value, SymbolKind.Constant),
    Sort.RULE: (CompletionItemKind.Method, SymbolKind.Method),
    Sort.TABLE: (CompletionItemKind.Class, SymbolKind.Array),
    Sort.TERM: (CompletionItemKind.Reference, SymbolKind.String),
}


def completion_kind(sort: Sort) -> CompletionItemKind:
    return _KINDS[sort][0]


def symbol_kind(sort: Sort) -> SymbolKind:
    return _KINDS[sort][1]
