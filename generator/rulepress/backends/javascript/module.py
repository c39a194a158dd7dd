"""Prints a book as an ES module, and joins the runtime's files into one piece."""

import re
import textwrap
from functools import cache
from importlib import resources

from ...ir import nodes as ir
from .definitions import print_constant, print_function, print_table
from .expressions import JavaScriptPrinter
from .layout import comment, indented
from .names import javascript_name

HEADER = "// Written by Rulepress. Edit the rulebook's sources, not this file."

# Each comes after those that it imports.
_RUNTIME = (
    *("errors", "numbers", "lists", "rollers", "dice"),
    *("notation", "values", "texts", "work", "draws", "tables", "inputs"),
)
_IMPORT = re.compile(r"^(?:import .*;|/\*\* @import .*)\n+", re.MULTILINE)
_EXPORT = re.compile(r"^export (?=\w+ (\w+))", re.MULTILINE)


def print_module(module: ir.Module, explain: bool = False) -> str:
    """Return one file that needs no other. With `explain`, a page can follow the working."""
    start = [
        "export " * explain + "const rt = runtime();",
        "export const { Rolls, RuleError } = rt;",
    ]
    # The runtime goes last, so that the book is read first.
    blocks = [*_definitions(module, explain), former_names(module), _runtime_function()]
    return as_file([comment(module.description), start, *blocks])


def print_runtime() -> str:
    """Return the runtime alone, which is enough for plain dice."""
    return as_file([["export const rt = runtime();"], _runtime_function()])


def former_names(module: ir.Module) -> list[str]:
    lines = [
        f"export {{ {javascript_name(id)} as {javascript_name(old)} }};"
        for old, id in module.former_ids.items()
    ]
    return ["// Earlier names, which still work.", *lines] if lines else []


def as_file(blocks: list[list[str]]) -> str:
    return "\n\n".join([HEADER, *("\n".join(block) for block in blocks if block)]) + "\n"


@cache
def runtime_file(name: str) -> str:
    return (resources.files(__package__) / "runtime" / name).read_text("utf-8")


def _definitions(module: ir.Module, explain: bool) -> list[list[str]]:
    printer = JavaScriptPrinter(module)
    return [
        *(print_function(record, printer, False) for record in module.records),
        *(print_table(table, printer) for table in module.tables),
        [print_constant(constant, printer) for constant in module.constants],
        *(print_function(rule, printer, explain) for rule in module.rules),
    ]


def _runtime_function() -> list[str]:
    source = "\n".join(_IMPORT.sub("", runtime_file(f"{name}.js")) for name in _RUNTIME)
    exports = textwrap.wrap(", ".join(_EXPORT.findall(source)), 92)
    body = [*_EXPORT.sub("", source).split("\n"), "return {", *indented(exports), "};"]
    return [*comment("What the rules run on."), "function runtime() {", *indented(body), "}"]
