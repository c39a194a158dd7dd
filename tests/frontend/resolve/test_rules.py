"""What is said of a rule that does not do what it seems to."""

import pytest

from support.marked import assert_faults


def test_a_formula_that_seems_to_read_a_field_is_reported(project):
    assert_faults(
        project,
        """
        rules:
          wound:
            inputs: {hp: 0..20}
            gives:
              hp: hp - d6
              is_low: «shadowed-name: is the input»hp < 5
            outcomes:
              down:
                when: «shadowed-name: under `let`»hp <= 0
                gives: {hp: hp - 1, is_low: «shadowed-name»hp < 9}
              up: You stand.
        """,
    )


def test_a_constant_that_hides_an_earlier_field_is_reported(project):
    assert_faults(
        project,
        """
        constants: {hp: 4, speed: 6}
        rules:
          hero:
            gives:
              hp: hp + d6
              speed: speed
              is_tough: «shadowed-name: is the constant»hp > speed
        """,
    )


def test_a_field_that_passes_its_namesake_on_is_not_reported(project):
    assert_faults(
        project,
        """
        rules:
          strike:
            let: {damage: d6}
            gives: {damage: damage, is_heavy: damage > 4}
            outcomes:
              critical: {when: damage == 6, gives: {damage: damage * 2}}
              plain: A hit.
        """,
    )


@pytest.mark.parametrize("chart", ["«limit: 20 of the 40»a", "{over: a, values: «limit: 30»1..31}"])
def test_a_chart_that_leaves_values_out_says_so(project, chart):
    rule = "rules: {beat: {inputs: {a: 1..40}, result: d20 > a, chart: %s}}"
    assert_faults(project, rule % chart)


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(("length", "warned"), [(100, []), (101, ["c100"]), (1500, ["c100"])])
def test_a_long_chain_is_judged_alike_in_any_order(project, order, length, warned):
    lines = ["c0: 1", *(f"c{n}: {{formula: c{n - 1} + 1}}" for n in range(1, length))]
    project.data("constants:\n  " + "\n  ".join(order(lines)))
    assert [fault.span.text for fault in project.diagnostics()] == warned
    assert project.book().definitions[f"c{length - 1}"].value == length


@pytest.mark.parametrize("order", [list, reversed])
def test_a_rule_that_calls_itself_may_start_a_long_chain(project, order):
    lines = ["r0: {result: 1}", *(f"r{n}: {{result: r{n - 1}() + 1}}" for n in range(1, 150))]
    lines.append("top: {max_depth: 5, inputs: {n: int}, result: top(n - 1) if n > 0 else r149()}")
    assert project.data("rules:\n  " + "\n  ".join(order(lines))).roll("top(3)") == 150


def test_a_long_circle_is_one_error(project):
    lines = [f"c{n}: {{formula: c{(n + 1) % 250}}}" for n in range(250)]
    faults = project.data("constants:\n  " + "\n  ".join(lines)).diagnostics()
    assert [fault.code for fault in faults if fault.severity == "error"] == ["cycle"]
