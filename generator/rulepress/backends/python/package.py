"""Prints a book as a Python package, and loads that package in this process."""

import re
import sys
from collections.abc import Iterable
from importlib import resources
from itertools import count
from types import ModuleType
from typing import assert_never

from ... import runtime
from ...ir import nodes as ir
from .expressions import Namespace, PythonPrinter
from .functions import print_function, print_package_class
from .layout import bracketed, docstring, quoted
from .names import ModuleNames, package_name, python_name
from .tables import print_table

HEADER = "# Written by Rulepress. Edit the rulebook's sources, not this file."

_IMPORTS = {
    "builtins": "import builtins",
    "Sequence": "from collections.abc import Sequence",
    "dataclass": "from dataclasses import dataclass",
    "Fraction": "from fractions import Fraction",
}
_LOADS = count()


def print_definition(definition: ir.Definition, namespace: Namespace, explain: bool = False) -> str:
    match definition:
        case ir.Function():
            return "\n".join(print_function(definition, namespace, explain))
        case ir.Table():
            return "\n".join(print_table(definition, namespace))
        case ir.Constant(id, _, type, value):
            printer = PythonPrinter(namespace)
            return f"{python_name(id)}: {printer.annotation(type)} = {printer.code(value)}"
    assert_never(definition)


def print_module(module: ir.Module) -> str:
    names = ModuleNames([*module.ids, *module.former_ids])
    namespace = Namespace(names)
    makers = [each for each in (*module.records, *module.rules) if each.fields]
    blocks = [
        *("\n".join(print_package_class(maker, namespace)) for maker in makers),
        *(print_definition(record, namespace) for record in module.records),
        *(print_definition(table, namespace) for table in module.tables),
        "\n".join(print_definition(constant, namespace) for constant in module.constants),
        *(print_definition(rule, namespace) for rule in module.rules),
    ]
    aliases = sorted(f"{names.of(id, 'alias')} = {python_name(id)}" for id in namespace.aliased)
    if aliases:
        blocks.append("\n".join(["# For code in which a local name hides these.", *aliases]))
    classes = {table.id: "Row" for table in module.tables}
    classes |= {record.id: "Record" for record in module.records}
    classes |= {rule.id: "Result" for rule in module.rules if rule.fields}
    renamed = {}
    for old, id in module.former_ids.items():
        renamed[python_name(old)] = python_name(id)
        if id in classes:
            renamed[names.of(old, classes[id])] = names.of(id, classes[id])
    if renamed:
        lines = (f"{old} = {new}" for old, new in renamed.items())
        blocks.append("\n".join(["# Earlier names, which still work.", *lines]))
    body = "\n\n\n".join(filter(None, blocks))
    public = [*(python_name(each.id) for each in module.definitions), *renamed]
    public += [names.of(id, role) for id, role in classes.items()]
    return "\n\n\n".join(filter(None, [_top(module, namespace, public, body), body])) + "\n"


def print_distribution(name: str, modules: Iterable[ir.Module]) -> dict[str, str]:
    """Return the files of a folder that installs with pip, by path."""
    files = {"pyproject.toml": _PYPROJECT.format(header=HEADER, name=quoted(name))}
    runtime_files = [f for f in resources.files(runtime).iterdir() if f.name.endswith(".py")]
    for module in modules:
        package = package_name(module.id)
        files[f"{package}/__init__.py"] = print_module(module)
        files[f"{package}/py.typed"] = ""
        files |= {f"{package}/_runtime/{f.name}": f.read_text("utf-8") for f in runtime_files}
    return files


def load_module(module: ir.Module) -> ModuleType:
    """Return the book's package, run from the very code that `print_distribution` writes."""
    name = package_name(module.id)
    package = ModuleType(f"{name}_{next(_LOADS)}")
    vars(package).update(__package__=package.__name__, __path__=[], _runtime=runtime)
    # Relative imports and dataclasses look in sys.modules while the code runs.
    entries = {package.__name__: package, f"{package.__name__}._runtime": runtime}
    sys.modules.update(entries)
    try:
        exec(compile(print_module(module), f"<{name}>", "exec"), vars(package))
    finally:
        for entry in entries:
            del sys.modules[entry]
    return package


def _top(module: ir.Module, namespace: Namespace, public: list[str], body: str) -> str:
    exported = sorted([*public, "Dice", "Rolls", "RuleError"], key=_export_order)
    lines = [HEADER, *docstring(module.description), ""]
    lines += ["from __future__ import annotations", ""]
    if imports := [line for name, line in _IMPORTS.items() if name in namespace.imports]:
        lines += [*imports, ""]
    lines += ["from . import _runtime as rt"] * ("rt." in body)
    lines += ["from ._runtime import Dice, Rolls, RuleError", ""]
    return "\n".join(lines + bracketed("__all__ = [", list(map(quoted, exported)), "]"))


def _export_order(name: str) -> tuple[int, list[str]]:
    """Return a key that sorts as ruff does: constants, classes, the rest, with numbers by size."""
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
ignore = ["A", "B008", "C419", "E741", "E743", "N", "PLR", "RUF015", "RUF034", "RUF100", "SIM"]
"""
