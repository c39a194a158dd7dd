"""A rule that cannot be worked out raises RuleError, which is also Python's own kind of error."""

import sys

import pytest


@pytest.mark.parametrize(
    ("formula", "kind", "words"),
    [
        ("12 // n", ZeroDivisionError, "zero"),
        ("12 % n", ZeroDivisionError, "zero"),
        ("12 / n", ZeroDivisionError, "zero"),
        ("0.5 / n", ZeroDivisionError, "zero"),
        ("n // 0", ZeroDivisionError, "zero"),
        ("halved", ZeroDivisionError, "zero"),
        ("range(3)[n + 3]", IndexError, "past the end"),
        ("range(3)[n - 4]", IndexError, "past the end"),
        ("min(range(n))", ValueError, "empty"),
        ("max(f for f in range(n))", ValueError, "empty"),
        ("gear[text(n)].name", KeyError, "no row"),
    ],
)
def test_a_failure_is_a_rule_error_and_its_own_kind(project, formula, kind, words):
    rules = project.data(f"""
        constants: {{halved: d6 // (d1 - 1)}}
        tables: {{gear: {{columns: {{name: text}}, rows: [Rope]}}}}
        rules:
          share:
            inputs: {{n: 0..9}}
            result: {formula}
    """).rules()
    with pytest.raises(rules.RuleError, match=words) as raised:
        rules.share(0)
    assert isinstance(raised.value, kind)


def test_calls_that_outgrow_pythons_stack_are_a_rule_error(project):
    steps = "".join(f"\n  r{n}: {{result: r{(n + 1) % 9}()}}" for n in range(1, 9))
    rules = project.data(f"rules:\n  r0: {{max_depth: 200, result: 0 if d6 > 6 else r1()}}{steps}")
    compiled, limit = rules.rules(), sys.getrecursionlimit()
    sys.setrecursionlimit(1000)
    try:
        with pytest.raises(compiled.RuleError, match="too deeply"):
            compiled.r0()
    finally:
        sys.setrecursionlimit(limit)


def test_a_cell_may_hold_hundreds_of_rolls(project):
    cell = " ".join(["{{ d1 }}"] * 300)
    rules = project.data(f"tables: {{t: {{roll: d1, rows: ['{cell}']}}}}").rules()
    assert rules.t().result.split() == ["1"] * 300
