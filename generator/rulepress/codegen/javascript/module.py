"""Prints a book as an ES module, and joins the runtime's files into one piece."""

import re
import textwrap
from functools import cache
from importlib import resources

from ...book import Book, Constant, Table, Term
from .definitions import print_constant, print_rule, print_table
from .expressions import JavaScriptPrinter
from .layout import comment, indented
from .names import javascript_name

HEADER = "// Written by Rulepress. Edit the rulebook's sources, not this file."

# Each comes after those that it imports.
_RUNTIME = (
    *("errors", "numbers", "lists", "rollers", "dice"),
    *("notation", "values", "tables", "inputs", "work"),
)
_IMPORT = re.compile(r"^(?:import .*;|/\*\* @import .*)\n+", re.MULTILINE)
_EXPORT = re.compile(r"^export (?=\w+ (\w+))", re.MULTILINE)


def print_module(book: Book, explain: bool = False) -> str:
    """One file that needs no other. With `explain`, a page can follow the working."""
    start = [
        "export " * explain + "const rt = runtime();",
        "export const { Rolls, RuleError } = rt;",
    ]
    # The runtime goes last, so that the book is read first.
    blocks = [*_definitions(book, explain), former_names(book), _runtime_function()]
    return as_file([title(book), start, *blocks])


def print_runtime() -> str:
    """The runtime alone, which is enough for plain dice."""
    return as_file([["export const rt = runtime();"], _runtime_function()])


def title(book: Book) -> list[str]:
    return comment(f"The rules of {book.title}.")


def former_names(book: Book) -> list[str]:
    lines = [
        f"export {{ {javascript_name(each.id)} as {javascript_name(old)} }};"
        for each in book.definitions.values()
        if not isinstance(each, Term)
        for old in each.formerly
    ]
    return ["// Earlier names, which still work.", *lines] if lines else []


def as_file(blocks: list[list[str]]) -> str:
    return "\n\n".join([HEADER, *("\n".join(block) for block in blocks if block)]) + "\n"


@cache
def runtime_file(name: str) -> str:
    return (resources.files(__package__) / "runtime" / name).read_text("utf-8")


def _definitions(book: Book, explain: bool) -> list[list[str]]:
    tables = {id: each for id, each in book.definitions.items() if isinstance(each, Table)}
    constants = (each for each in book.definitions.values() if isinstance(each, Constant))
    printer = JavaScriptPrinter(book.definitions, tables)
    return [
        # Tables go first, since a constant may be one of their rows.
        *(print_table(table, printer) for table in tables.values()),
        [line for constant in constants for line in print_constant(constant, printer)],
        *(print_rule(rule, printer, explain) for rule in book.rules),
    ]


def _runtime_function() -> list[str]:
    source = "\n".join(_IMPORT.sub("", runtime_file(f"{name}.js")) for name in _RUNTIME)
    exports = textwrap.wrap(", ".join(_EXPORT.findall(source)), 92)
    body = [*_EXPORT.sub("", source).split("\n"), "return {", *indented(exports), "};"]
    return [*comment("What the rules run on."), "function runtime() {", *indented(body), "}"]
