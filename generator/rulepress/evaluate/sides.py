"""Says why a condition is false, by giving the values of its sides."""

from collections.abc import Iterator
from contextlib import suppress

from ..backends.python.program import FAILURES, Env
from ..diagnostics import listed
from ..language import tree
from ..language.printer import formula_text
from ..model.display import as_yaml
from .calculator import Calculator
from .values import from_runtime

_LONGEST_VALUE = 60


def explain_sides(calculator: Calculator, condition: tree.Expr, env: Env) -> str:
    """Return a phrase such as "`hp` is 17 and `floor(mean(dice))` is 16".

    The condition rolls no dice and is false in `env`. Of `a and b`, only the false part is told.
    The phrase is empty if the condition reads nothing.
    """
    sides = dict.fromkeys(_sides(calculator, condition, env, is_true=False))
    return listed(list(sides), quote="")


def _sides(calculator: Calculator, expr: tree.Expr, env: Env, is_true: bool) -> Iterator[str]:
    """Yield a phrase for each value that gives `expr` its truth, which is `is_true`."""
    match expr:
        case tree.Unary(_, "not", operand):
            yield from _sides(calculator, operand, env, not is_true)
        case tree.Binary(_, "and" | "or" as operator, left, right):
            if (operator == "and") == is_true:  # both parts count
                parts = [left, right]
            else:
                parts = [left if calculator.value(left, env) == is_true else right]
            for part in parts:
                yield from _sides(calculator, part, env, is_true)
        case tree.Conditional(_, test, then, otherwise):
            taken = then if calculator.value(test, env) else otherwise
            yield from _sides(calculator, taken, env, is_true)
        case tree.Function(_, "all", (tree.Comprehension(_, (loop,), element),)) if not is_true:
            yield from _first_failing_item(calculator, loop, element, env)
        case tree.Compare(_, _, operands):
            for operand in operands:
                yield from _value_of(calculator, operand, env)
        case tree.Unary(_, _, operand):
            yield from _value_of(calculator, operand, env)
        case tree.Local() | tree.Field() | tree.ChosenField():
            yield from _value_of(calculator, expr, env)
        case _:
            for name in sorted(tree.free_locals(expr)):
                yield _phrase(name, env[name])


def _first_failing_item(
    calculator: Calculator, loop: tree.Loop, element: tree.Expr, env: Env
) -> Iterator[str]:
    outer = {name: env[name] for name in _read_by(loop, element) - {loop.name}}
    for item in calculator.value(loop.source, env):
        inner = {**outer, loop.name: item}
        is_counted = not loop.condition or calculator.value(loop.condition, inner)
        if is_counted and not calculator.value(element, inner):
            yield _phrase(loop.name, item)
            yield from _sides(calculator, element, inner, is_true=False)
            return


def _read_by(loop: tree.Loop, element: tree.Expr) -> set[str]:
    return {name for each in (loop.condition, element) if each for name in tree.free_locals(each)}


def _value_of(calculator: Calculator, expr: tree.Expr, env: Env) -> Iterator[str]:
    """Yield the phrase for a side, unless the formula spells its value out already."""
    if tree.free_locals(expr) or tree.named_ids([expr]):
        with suppress(*FAILURES):  # a chain of comparisons stops before a side that would fail
            yield _phrase(formula_text(expr), calculator.value(expr, env))


def _phrase(name: str, value: object) -> str:
    shown = " ".join(as_yaml(from_runtime(value)).split())
    return f"`{name}` is {shown if len(shown) <= _LONGEST_VALUE else shown[:_LONGEST_VALUE] + '…'}"
