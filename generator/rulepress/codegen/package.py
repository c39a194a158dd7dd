"""Prints a book as a Python package, and loads that package in this process."""

import re
import sys
from collections.abc import Iterable
from importlib import resources
from itertools import count
from types import ModuleType

from .. import runtime
from ..book import Book, Constant, Definition, Rule, Table, as_formula
from .expressions import Module, PythonPrinter, quoted
from .layout import bracketed, docstring
from .names import Names, package_name, python_name
from .rules import print_rule
from .tables import print_table

HEADER = "# Written by Rulepress. Edit the rulebook's sources, not this file."

_IMPORTS = {
    "builtins": "import builtins",
    "Sequence": "from collections.abc import Sequence",
    "dataclass": "from dataclasses import dataclass",
    "Fraction": "from fractions import Fraction",
}
_LOADS = count()


def print_definition(definition: Definition, module: Module, explain: bool = False) -> str:
    match definition:
        case Rule():
            return "\n".join(print_rule(definition, module, explain))
        case Table():
            return "\n".join(print_table(definition, module))
        case Constant():
            printer = PythonPrinter(module)
            value = printer.code(as_formula(definition.value, definition.type))
            return f"{python_name(definition.id)}: {printer.annotation(definition.type)} = {value}"
    return ""


def print_module(book: Book) -> str:
    module = Module(Names([*book.definitions, *book.former_ids]))
    # Tables go first, since a constant may be one of their rows.
    tables, constants, rules = (
        [each for each in book.definitions.values() if isinstance(each, kind)]
        for kind in (Table, Constant, Rule)
    )
    blocks = [
        *(print_definition(table, module) for table in tables),
        "\n".join(print_definition(constant, module) for constant in constants),
        *(print_definition(rule, module) for rule in rules),
    ]
    if aliases := [f"{module.names.of(id, 'alias')} = {python_name(id)}" for id in module.aliased]:
        blocks.append(
            "\n".join(["# For code in which a local name hides these.", *sorted(aliases)])
        )
    renamed = _former_names(book, module.names)
    if renamed:
        lines = (f"{old} = {new}" for old, new in renamed.items())
        blocks.append("\n".join(["# Earlier names, which still work.", *lines]))
    body = "\n\n\n".join(filter(None, blocks))
    public = [python_name(each.id) for each in tables + constants + rules] + [*renamed]
    public += [module.names.of(table.id, "Row") for table in tables]
    public += [module.names.of(r.id, "Result") for r in book.rules if r.result is None]
    return "\n\n\n".join(filter(None, [_top(book, module, public, body), body])) + "\n"


def print_distribution(name: str, books: Iterable[Book]) -> dict[str, str]:
    """The files of a folder that installs with pip, by path."""
    files = {"pyproject.toml": _PYPROJECT.format(header=HEADER, name=quoted(name))}
    runtime_files = [f for f in resources.files(runtime).iterdir() if f.name.endswith(".py")]
    for book in books:
        package = package_name(book.id)
        files[f"{package}/__init__.py"] = print_module(book)
        files[f"{package}/py.typed"] = ""
        files |= {f"{package}/_runtime/{f.name}": f.read_text("utf-8") for f in runtime_files}
    return files


def load_module(book: Book) -> ModuleType:
    """The book's package, run from the very code that `print_distribution` writes."""
    module = ModuleType(f"{package_name(book.id)}_{next(_LOADS)}")
    vars(module).update(__package__=module.__name__, __path__=[], _runtime=runtime)
    # Relative imports and dataclasses look in sys.modules while the code runs.
    entries = {module.__name__: module, f"{module.__name__}._runtime": runtime}
    sys.modules.update(entries)
    try:
        exec(compile(print_module(book), f"<{package_name(book.id)}>", "exec"), vars(module))
    finally:
        for name in entries:
            del sys.modules[name]
    return module


def _former_names(book: Book, names: Names) -> dict[str, str]:
    """The name that each earlier one stands for, the classes of rows and results included."""
    renamed = {}
    for old, id in book.former_ids.items():
        renamed[python_name(old)] = python_name(id)
        match book.definitions[id]:
            case Table():
                renamed[names.of(old, "Row")] = names.of(id, "Row")
            case Rule(result=None):
                renamed[names.of(old, "Result")] = names.of(id, "Result")
    return renamed


def _top(book: Book, module: Module, public: list[str], body: str) -> str:
    exported = sorted([*public, "Dice", "Rolls", "RuleError"], key=_export_order)
    lines = [HEADER, *docstring(f"The rules of {book.title}."), ""]
    lines += ["from __future__ import annotations", ""]
    if imports := [line for name, line in _IMPORTS.items() if name in module.imports]:
        lines += [*imports, ""]
    lines += ["from . import _runtime as rt"] * ("rt." in body)
    lines += ["from ._runtime import Dice, Rolls, RuleError", ""]
    return "\n".join(lines + bracketed("__all__ = [", list(map(quoted, exported)), "]"))


def _export_order(name: str) -> tuple[int, list[str]]:
    """Constants, classes, then the rest, with numbers in numeric order, as ruff sorts them."""
    group = 0 if len(name) > 1 and name.isupper() else 1 if name[0].isupper() else 2
    return group, [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


_PYPROJECT = """\
{header}
[build-system]
requires = ["setuptools>=69"]
build-backend = "setuptools.build_meta"

[project]
name = {name}
version = "0"
requires-python = ">=3.11"

[tool.setuptools.packages.find]
include = ["*_rules", "*_rules.*"]

[tool.ruff.lint]
# The book chooses its own names, and how its formulas are put.
ignore = ["A", "E741", "E743", "N", "PLR", "RUF034", "SIM"]
"""
