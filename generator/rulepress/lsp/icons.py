"""The protocol's nearest kind for each sort of name, by which an editor chooses an icon."""

from lsprotocol.types import CompletionItemKind, SymbolKind

from ..editing.assistance.completion_items import NameKind

_KINDS = {
    NameKind.BOOK: (CompletionItemKind.Module, SymbolKind.Module),
    NameKind.CHOICE: (CompletionItemKind.EnumMember, SymbolKind.EnumMember),
    NameKind.COLUMN: (CompletionItemKind.Field, SymbolKind.Field),
    NameKind.CONSTANT: (CompletionItemKind.Constant, SymbolKind.Constant),
    NameKind.FILE: (CompletionItemKind.File, SymbolKind.File),
    NameKind.FUNCTION: (CompletionItemKind.Function, SymbolKind.Function),
    NameKind.HEADING: (CompletionItemKind.Reference, SymbolKind.String),
    NameKind.KEY: (CompletionItemKind.Property, SymbolKind.Property),
    NameKind.KEYWORD: (CompletionItemKind.Keyword, SymbolKind.Operator),
    NameKind.LOCAL: (CompletionItemKind.Variable, SymbolKind.Variable),
    NameKind.PAGE: (CompletionItemKind.File, SymbolKind.File),
    NameKind.RECORD: (CompletionItemKind.Struct, SymbolKind.Class),
    NameKind.ROW: (CompletionItemKind.Value, SymbolKind.Constant),
    NameKind.RULE: (CompletionItemKind.Method, SymbolKind.Method),
    NameKind.TABLE: (CompletionItemKind.Class, SymbolKind.Array),
    NameKind.TERM: (CompletionItemKind.Reference, SymbolKind.String),
}


def completion_kind(kind: NameKind) -> CompletionItemKind:
    return _KINDS[kind][0]


def symbol_kind(kind: NameKind) -> SymbolKind:
    return _KINDS[kind][1]
