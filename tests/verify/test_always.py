import pytest

LEVEL_UP = """
    rules:
      level_up:
        inputs: {level: 2..10, old_max: 1..80}
        let: {rolled: (level)d8}
        result: old_max + 1 if rolled < old_max else rolled
        always: [%s]
"""


def statuses(project, yaml):
    answer = project.data(yaml).json("test")
    assert answer["failed"] == 0 and answer["diagnostics"] == []
    return [each["status"] for each in answer["always"]]


def test_a_promise_is_proved_over_every_input(project):
    assert statuses(project, LEVEL_UP % "result >= old_max, result >= rolled") == ["proved"] * 2
    assert "proved: level_up: result >= old_max (720 cases" in project.run("test").stdout


@pytest.mark.parametrize(
    "rule",
    [
        "inputs: {n: int}, result: d6 + n, always: result > n",
        "inputs: {n: dice}, result: abs(n), always: result >= 0",
        "inputs: {n: 1..9999, m: 1..9999}, result: n + m, always: result > 1",
        "inputs: {n: 1..}, result: (n)d2, always: result >= n",
        "result: d6!, always: result > 0",
        "result: 300d300kh200, always: result >= 200",
    ],
)
def test_what_cannot_be_listed_is_sampled_and_never_proved(project, rule):
    assert statuses(project, f"rules: {{r: {{{rule}}}}}") == ["sampled"]
    assert "proved" not in project.run("test").output


def test_a_record_with_a_very_wide_field_is_sampled(project):
    purse = "records: {purse: {fields: {coins: 0..1000000000000}}}"
    rule = "rules: {r: {inputs: {p: purse}, result: p.coins + d6, always: result > 0}}"
    assert statuses(project, f"{purse}\n{rule}") == ["sampled"]


def test_a_very_wide_optional_input_is_tried_at_its_upper_end(project):
    rule = "inputs: {n: optional 0..9000000}, result: 0 if n is none else n"
    (fault,) = project.data(f"rules: {{r: {{{rule}, always: result < 9000000}}}}").diagnostics()
    assert "given: {n: 9000000}" in fault.message


def test_an_input_that_does_not_matter_need_not_be_bounded(project):
    rule = "inputs: {name: text}, gives: {who: name, n: d6}, always: [n <= 6, result.n >= 1]"
    assert statuses(project, f"rules: {{r: {{{rule}}}}}") == ["proved"] * 2


def test_the_counter_example_is_the_smallest_and_can_be_pasted(project):
    (fault,) = project.data(LEVEL_UP % "result > old_max").diagnostics()
    example = "- {given: {level: 2, old_max: 2}, rolls: [1, 1], expect: 2}"
    assert (fault.code, fault.span.text) == ("always-failed", "result > old_max")
    assert fault.hints[-1].endswith(example)
    project.data(LEVEL_UP % "result > 0" + f"        examples:\n          {example}")
    assert project.json("test")["passed"] == 2


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("result: 10d8, always: result != 79", "[7, 8, 8, 8, 8, 8, 8, 8, 8, 8]"),
        ("result: 4d6kh3, always: result < 17", "[1, 5, 6, 6]"),
        ("result: 2d20kl1, always: result < 20", "[20, 20]"),
        ("result: d6!, always: result < 14", "[6, 6, 2]"),
        (
            "result: d10 + d10 + d10 + d10 + d10 + d10, always: result < 59",
            "[9, 10, 10, 10, 10, 10]",
        ),
        ("inputs: {xp: 0..}, result: 1 + xp // 1000, always: result <= 10", "{xp: 10000}"),
        ("inputs: {n: int}, result: n * n, always: result < 9", "{n: -3}"),
        (
            "inputs: {n: 0..8}, result: 100 // n, always: result > 0",
            "{n: 0}, rolls: [], it divides",
        ),
        (
            "let: {n: d4}, gives: {n: n},"
            " outcomes: {hit: {when: n > 2, gives: {n: n * 2}}, miss: x},"
            " always: outcome == 'miss' or result.n > 6",
            "rolls: [3], the result is {outcome: hit, n: 6}",
        ),
    ],
)
def test_counter_examples(project, rule, says):
    (fault,) = project.data(f"rules: {{r: {{{rule}}}}}").diagnostics()
    assert says in fault.message


def test_an_outcome_that_cannot_happen_is_a_warning(project):
    rule = """
        rules:
          r:
            inputs: {skill: %s}
            let: {die: d20}
            outcomes:
              success: {when: die + skill >= 10}
              critical: {when: die == 20}
              failure: Miss.
    """
    (warning,) = project.data(rule % "0..5").diagnostics()
    assert (warning.severity, warning.code, warning.span.text) == (
        "warning",
        "impossible-outcome",
        "critical",
    )
    assert project.data(rule % "-11..5").diagnostics() == []
