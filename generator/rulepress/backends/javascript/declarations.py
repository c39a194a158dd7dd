"""Prints the TypeScript declarations of a book's module."""

from collections.abc import Mapping
from typing import assert_never

from ...ir import nodes as ir
from ...language import types
from ...language.types import Type
from ..python.names import ModuleNames
from .layout import comment, indented
from .module import as_file, former_names, runtime_file
from .names import javascript_name, quoted


def print_declarations(module: ir.Module) -> str:
    declared = map(_Declarer(ModuleNames(module.ids)).lines, module.definitions)
    common = runtime_file("declarations.d.ts").splitlines()
    return as_file([comment(module.description), *declared, former_names(module), common])


class _Declarer:
    def __init__(self, names: ModuleNames) -> None:
        self._names = names

    def lines(self, definition: ir.Definition) -> list[str]:
        name = javascript_name(definition.id)
        match definition:
            case ir.Constant(type=type):
                shape, declared = [], f"const {name}: {self._given(type)}"
            case ir.Table(id, columns=columns, functions=functions):
                row = self._given(types.RowType(id))
                shape = self._interface(row, columns, definition.former_columns)
                declared = f"const {name}: Table<{row}>"
                if roll := functions.get("roll"):
                    declared += f" & {{ roll({self._parameters(roll)}): {row} }}"
                if definition.copies is not None:
                    declared += f" & {{ deck(rng?: Rng): Deck<{row}> }}"
            case ir.Function(type=type, fields=fields, former_fields=former):
                shape = self._interface(self._given(type), fields, former) if fields else []
                declared = f"function {name}({self._parameters(definition)}): {self._given(type)}"
            case _:
                assert_never(definition)
        return [*shape, *comment(definition.doc), f"export declare {declared};"]

    def _interface(
        self, name: str, fields: Mapping[str, Type], former: Mapping[str, str]
    ) -> list[str]:
        lines = [f"readonly {_key(field)}: {self._given(type)};" for field, type in fields.items()]
        for old, new in former.items():
            lines += comment(f"@deprecated Now `{new}`.")
            lines.append(f"readonly {_key(old)}: {self._given(fields[new])};")
        return [f"export interface {name} {{", *indented(lines), "}", ""]

    def _parameters(self, function: ir.Function) -> str:
        inputs = function.parameters

        def entry(name: str, input: ir.Parameter) -> str:
            return f"{_key(name)}{'?' * bool(input.default)}: {self._accepted(input.type)}"

        named = "; ".join(entry(each.name, each) for each in inputs if not each.formerly)
        parts = [f"{{ {named or '[name: string]: never'} }}"] if named or not inputs else []
        for each in (each for each in inputs if each.formerly):
            ways = (f"{{ {entry(name, each)} }}" for name in (each.name, *each.formerly))
            parts.append(f"({' | '.join(ways)})")
        mark = "?" * all(each.default for each in inputs)
        return f"given{mark}: {' & '.join(parts)}, rng?: Rng"

    def _accepted(self, type: Type) -> str:
        """Return what a caller may pass, which is more than the function works with."""
        match type:
            case types.ListType(item):
                return f"readonly ({self._accepted(item)})[]"
            case types.OptionalType(item):
                return f"{self._accepted(item)} | null"
            case types.RowType() | types.DiceType():
                return f"{self._given(type)} | string | Int"
            case types.RecordType(id, is_result=False):
                return f"{self._given(type)} | Parameters<typeof {javascript_name(id)}>[0]"
            case types.NumberType():
                return "Exact | string"
        return self._given(type)

    def _given(self, type: Type) -> str:
        match type:
            case types.RowType(table):
                return self._names.of(table, "Row")
            case types.RecordType():
                return self._names.of_record(type)
            case types.ListType(item):
                each = self._given(item)
                return f"readonly ({each})[]" if " " in each else f"readonly {each}[]"
            case types.OptionalType(item):
                return f"{self._given(item)} | null"
            case types.TextType(choices):
                return " | ".join(map(quoted, choices)) or "string"
            case types.IntType():
                return "Int"
            case types.NumberType():
                return "Exact"
            case types.DiceType():
                return "Dice"
            case types.BoolType():
                return "boolean"
            case types.UnknownType():
                return "never"
        assert_never(type)


def _key(name: str) -> str:
    return name if name.isidentifier() else quoted(name)
