"""Fills in a brew's variables, which `[name]: value` and `$[name](value)` set."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from ....diagnostics.places import Edit
from ...imported_page import ImportedPage
from ..losses import Loss, Losses

MAX_VALUE = 10_000  # characters

_UNKNOWN = Loss(
    "`{}` could not be worked out, so it is kept as typed", "write its value in its place"
)

_NAME = r"[^\[\]\n]{1,200}"
_CALL = re.compile(rf"\$\[({_NAME})\]")
_MARK = re.compile(
    rf"^[$!]?\[(?P<name>{_NAME})\]:(?!\() *"
    rf"(?P<lines>\n?.+\n(?:(?![$!]?\[{_NAME}\]:) *\S.*\n)*)"
    rf"|\$\[(?P<called>{_NAME})\](?:\((?P<value>(?:[^()\n]|\([^()\n]*\))*+)\))?",
    re.MULTILINE,
)
_OPERATIONS: dict[object, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
}


def fill_variables(page: ImportedPage, losses: Losses) -> None:
    if "$[" not in page.text:
        return
    marks = page.matches(_MARK)
    used = {word for call in _CALL.findall(page.text) for word in (call, *re.findall(r"\w+", call))}
    # Until it is set, a variable has the last value that the brew gives it.
    values = {
        mark["name"] or mark["called"]: (mark["lines"] or mark["value"]).strip()
        for mark in marks
        if mark["lines"] or mark["value"]
    }

    def filled(text: str, line: int) -> str:
        def printed(call: re.Match[str]) -> str:
            value = values.get(call[1].strip()) or _calculated(call[1], values)
            if value is None or len(value) > MAX_VALUE:
                losses.add(_UNKNOWN, line, call[0])
                return call[0]
            return value

        return _CALL.sub(printed, text)

    edits = []
    for mark in marks:
        line = page.original_line(mark.start())
        page.note_unprinted(*mark.span())
        if mark["name"] in used:
            values[mark["name"]] = filled(mark["lines"].strip(), line)
            edits.append(Edit(*mark.span(), "\n"))
        elif mark["value"]:
            values[mark["called"]] = filled(mark["value"], line)
            edits.append(Edit(*mark.span(), values[mark["called"]]))
        elif mark["called"]:
            edits.append(Edit(*mark.span(), filled(mark[0], line)))
    page.edit(edits)


def _calculated(formula: str, values: dict[str, str]) -> str | None:
    def value_of(node: ast.expr) -> float:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Name(name):
                return float(values[name])
            case ast.BinOp(left, sign, right):
                return float(_OPERATIONS[type(sign)](value_of(left), value_of(right)))
            case ast.UnaryOp(sign, operand):
                return float(_OPERATIONS[type(sign)](value_of(operand)))
            case ast.Call(ast.Name(name), [argument]):
                return float(_OPERATIONS[name](value_of(argument)))
        raise ValueError(formula)

    is_signed = formula.startswith("signed(")
    try:
        number = value_of(ast.parse(formula.removeprefix("signed").strip(), mode="eval").body)
    except (SyntaxError, ValueError, KeyError, ArithmeticError):
        return None
    return f"{number:+.12g}" if is_signed else f"{number:.12g}"
