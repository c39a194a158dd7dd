"""Prints the TypeScript declarations of a book's module."""

from collections.abc import Mapping

from ...book import Book, Constant, Definition, Input, Rule, Table
from ...display import plain
from ...formula import types
from ...formula.types import Type
from ...signatures import rule_signature, table_signature
from ..names import Names
from .layout import comment, indented
from .module import as_file, former_names, runtime_file, title
from .names import javascript_name, quoted

_PLAIN: dict[Type, str] = {types.NUMBER: "Exact", types.DICE: "Dice", types.BOOL: "boolean"}


def print_declarations(book: Book) -> str:
    declarer = _Declarer(Names(book.definitions))
    common = runtime_file("declarations.d.ts").splitlines()
    declared = map(declarer.lines, book.definitions.values())
    return as_file([title(book), *declared, former_names(book), common])


class _Declarer:
    def __init__(self, names: Names) -> None:
        self._names = names

    def lines(self, definition: Definition) -> list[str]:
        name, about = javascript_name(definition.id), plain(definition.text) or definition.title
        match definition:
            case Constant(type=type):
                shape, declared = [], f"const {name}: {self._given(type)}"
            case Table() as table:
                row = self._given(types.RowType(table.id))
                rolls = f" & {{ roll({self._parameters(table.inputs)}): {row} }}"
                shape = self._interface(row, table_signature(table).fields)
                declared = f"const {name}: Table<{row}>{rolls if table.roll else ''}"
            case Rule() as rule:
                result = self._given(rule.type)
                shape = [] if rule.result else self._interface(result, rule_signature(rule).fields)
                declared = f"function {name}({self._parameters(rule.inputs)}): {result}"
            case _:
                return []
        return [*shape, *comment(about), f"export declare {declared};"]

    def _interface(self, name: str, fields: Mapping[str, Type]) -> list[str]:
        lines = (f"readonly {_key(field)}: {self._given(type)};" for field, type in fields.items())
        return [f"export interface {name} {{", *indented(lines), "}", ""]

    def _parameters(self, inputs: tuple[Input, ...]) -> str:
        named = "; ".join(
            f"{_key(each.name)}{'?' * (not each.required)}: {self._accepted(each.type)}"
            for each in inputs
        )
        mark = "?" * (not any(each.required for each in inputs))
        return f"given{mark}: {{ {named or '[name: string]: never'} }}, rng?: Rng"

    def _accepted(self, type: Type) -> str:
        """What a caller may pass, which is more than the function works with."""
        match type:
            case types.ListType(item):
                return f"readonly ({self._accepted(item)})[]"
            case types.OptionalType(item):
                return f"{self._accepted(item)} | null"
            case types.RowType() | types.DiceType():
                return f"{self._given(type)} | string | Int"
            case types.NumberType():
                return "Exact | string"
        return self._given(type)

    def _given(self, type: Type) -> str:
        match type:
            case types.RowType(table):
                return self._names.of(table, "Row")
            case types.RecordType(rule):
                return self._names.of(rule, "Result")
            case types.ListType(item):
                each = self._given(item)
                return f"readonly ({each})[]" if " " in each else f"readonly {each}[]"
            case types.OptionalType(item):
                return f"{self._given(item)} | null"
            case types.TextType(choices):
                return " | ".join(map(quoted, choices)) or "string"
            case types.IntType():
                return "Int"
        return _PLAIN.get(type, "never")


def _key(name: str) -> str:
    return name if name.isidentifier() else quoted(name)
