import importlib
import json
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from rulepress import Rolls
from rulepress.backends.python.package import print_distribution
from rulepress.ir.lowering import lower_book
from rulepress.util.files import write_files
from support.formulas import BOOK, random_formula
from support.moves import DEFY
from support.records import BESTIARY

# Every name here means something to Python, to the package, or to another part of the book.
AWKWARD = r'''
    constants: {max: 3, int: [1, 2.5], Rolls: Hi, 1st: true, best: {type: armor, value: Mail}}
    tables:
      armor:
        columns:
          name: text
          class: int
          list: list of int
          property: optional armor
          str: optional list of armor
        rows: [[Mail, 1, [1], Plate, [Mail]], [Plate, 2, []]]
      row:
        inputs: {row: bool, self: {type: 0..1, default: 0}}
        roll: d4 + self
        again: {4-5: keep}
        rows: {1-3: "{{ d2 if row else 0 }}", 4-5: Twice}
      grid:
        inputs: {n: 0..1}
        roll: {a: d2, b: d2 + n}
        rows: {1 / 1-2: x, 2 / 3: y}
    rules:
      import:
        text: 'Quotes """ and a backslash \N stay "text"'
        inputs: {class: int, list: int, rng: {type: int, default: 0}}
        result: class + list + rng
      wear:
        inputs:
          worn: {type: list of armor, default: [Mail]}
          armor: armor
          l: optional number
          how: {type: [plain, fine], default: plain}
          hurt: {type: optional dice, default: d4}
        let: {min: 'min(armor.class, max)', idle: d6, spare: 1, none_yet: [], harm: hurt}
        gives: {sum: 'sum(a.class for a in worn) + min + len(none_yet)', half: sum / 2, share: l}
        outcomes:
          fine: {when: 'how == "fine" and harm is not none and harm > 1 or l == 2'}
          "plain \"one\"": {gives: {share: 1}}
      größe: {result: '[armor["Mail"], none]'}
      ping: {max_depth: 9, inputs: {n: int}, result: 0 if n == 0 else pong(n - 1)}
      pong: {inputs: {n: int}, result: ping(n) + 0.5}
'''


def test_awkward_names(project):
    rules = project.data(AWKWARD).rules()
    assert rules.import_(class_=1, list=2, rng_=4) == 7
    assert rules.import_.__doc__.strip() == 'Quotes """ and a backslash \\N stay "text"'
    assert (rules.max, rules.Rolls_, rules._1st, rules.best.class_) == (3, "Hi", True, 1)
    assert rules.armor["Mail"].property.name == "Plate"
    worn = rules.wear(armor="Plate", rng=Rolls([1, 1]))
    assert (worn.outcome, worn.sum, worn.half) == ('plain "one"', 3, Fraction(3, 2))
    assert rules.ping(3) == Fraction(3, 2)


def test_the_package_passes_ruff_and_strict_mypy_and_needs_only_python(project, tmp_path):
    formulas = {f"r{seed}": {"result": random_formula(seed)} for seed in range(120)}
    project.data(BOOK).write({"random.yaml": json.dumps({"rules": formulas}, indent=1)})
    project.write({"moves.yaml": DEFY})
    project.write({"book.yaml": "title: Odd", "data.yaml": AWKWARD}, book="5e-odd")
    project.write({"book.yaml": "title: Records", "data.yaml": BESTIARY}, book="records")
    folder, books = tmp_path / "python", map(project.book, ["demo", "5e-odd", "records"])
    write_files(folder, print_distribution("demo", map(lower_book, books)))
    for command in (
        ["-m", "ruff", "check", "--no-cache", "."],
        ["-m", "mypy", "--strict", "."],
        ["-S", "-c", "import _5e_odd_rules; from demo_rules import *; twice(1, rng=Rolls([2]))"],
    ):
        done = subprocess.run(
            [sys.executable, *command], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def rule(project):
    project.data("""
        tables: {gear: {columns: {name: text, cost: int}, rows: [[Rope, 5]]}}
        rules:
          cost:
            text: What it costs, at {{ 2 + 1 }} times the price.
            inputs: {item: gear, count: 1..3, rate: number, how: [cash, debt], tip: dice, now: bool}
            result: item.cost * count * rate + tip
    """)
    rules = project.rules()
    usual = {"item": "Rope", "count": 1, "rate": 1, "how": "cash", "tip": 0, "now": True}
    return rules, lambda **changed: rules.cost(**usual | changed)


def test_inputs_take_the_forms_that_callers_have(rule):
    rules, cost = rule
    assert cost(item=rules.gear["Rope"], rate=0.1) == Fraction(1, 2)
    assert cost(tip="d4+1", rng=Rolls([3])) == 9
    assert cost(tip="d100", rng=Random(7)) == cost(tip="d100", rng=Random(7))
    assert rules.cost.__doc__ == "What it costs, at 3 times the price."


@pytest.mark.parametrize(
    "bad",
    [
        {"item": "Ropes"},
        {"item": None},
        {"count": 4},
        {"count": True},
        {"count": 1.0},
        {"rate": "x"},
        {"rate": True},
        {"how": "barter"},
        {"tip": "d"},
        {"now": 1},
        {"rng": 4},
    ],
)
def test_a_bad_input_raises_value_error(rule, bad):
    with pytest.raises(ValueError):
        rule[1](**bad)


def test_going_deeper_than_max_depth_is_an_error(project):
    project.data(
        "rules: {down: {max_depth: 3, inputs: {n: int}, result: 0 if n == 1 else down(n - 1)}}"
    )
    assert project.rules().down(3) == 0
    with pytest.raises(ValueError, match="max_depth of 3"):
        project.rules().down(4)


def test_a_package_takes_the_rolls_of_another(project, tmp_path, monkeypatch):
    write_files(
        tmp_path / "python", print_distribution("demo", [lower_book(project.data(BOOK).book())])
    )
    monkeypatch.syspath_prepend(tmp_path / "python")
    package = importlib.import_module("demo_rules")
    assert package.Rolls is not Rolls
    assert package.twice(1, rng=Rolls([2])) == 6
