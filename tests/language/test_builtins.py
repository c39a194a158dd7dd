"""A built-in function is its declaration and a function in each runtime, and nothing else."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from rulepress import odds_of, runtime
from rulepress.backends.javascript.module import print_module, print_runtime
from rulepress.ir.lowering import lower_book
from rulepress.language import arguments
from rulepress.language.builtins import BUILTINS, Builtin
from rulepress.language.operations import Operation, Summary
from rulepress.language.types import INT, ListType

OPERATIONS = [
    operation
    for builtin in BUILTINS.values()
    for operation in filter(None, [builtin.operation, *builtin.variants.values()])
]


def declare(monkeypatch, name, function, takes=INT, **effects):
    operation = Operation(name, f"rt.{name}", f"rt.{name}", **effects)
    builtin = Builtin(
        f"{name}(number)", "a number", arguments.plain(takes, INT), operation, keeps_unit=True
    )
    monkeypatch.setitem(BUILTINS, name, builtin)
    monkeypatch.setattr(runtime, name, function, raising=False)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_both_runtimes_have_what_a_declaration_names(operation):
    exported = re.findall(r"\w+", print_runtime().rpartition("return {")[2])
    assert set(re.findall(r"rt\.(\w+)", operation.javascript)) <= set(exported)
    assert set(re.findall(r"rt\.(\w+)", operation.python)) <= set(vars(runtime))


def test_a_new_builtin_is_checked_printed_rolled_weighed_and_released(project, monkeypatch):
    declare(monkeypatch, "square", lambda number: number * number)
    project.data("""
        constants: {reach: {value: 3, unit: ft}, area: {formula: square(reach)}}
        rules: {burst: {result: square(d2)}}
    """).release("1.0.0")
    assert project.rules().burst(rng=runtime.Rolls([2])) == 4
    half = Fraction(1, 2)
    assert odds_of("burst()", project.root, at="1.0.0").chances == {1: half, 4: half}
    assert project.book().definitions["area"].format.unit == "ft"
    assert 'rt.square(rt.roll("d2", rng))' in print_module(lower_book(project.book()))


@pytest.mark.parametrize(
    ("items", "lists"),
    [
        ("draw([1, 2, 3, 4], 2)", list(combinations([1, 2, 3, 4], 2))),
        ("[face for face in pool(3d3)]", list(product([1, 2, 3], repeat=3))),
    ],
)
def test_a_new_summary_gets_the_odds_of_hands_and_pools(monkeypatch, items, lists):
    def squares(numbers):
        return sum(number * number for number in numbers)

    declare(monkeypatch, "squares", squares, ListType(INT), summary=Summary.ADDS)
    expected = {total: Fraction(n, len(lists)) for total, n in Counter(map(squares, lists)).items()}
    assert odds_of(f"squares({items})").chances == expected


def test_a_builtin_that_throws_dice_is_never_taken_for_certain(monkeypatch):
    declare(monkeypatch, "upto", lambda most, rng: runtime.roll(f"d{most}", rng), throws_dice=True)
    with pytest.raises(NotImplementedError, match="upto"):
        odds_of("upto(6)")
