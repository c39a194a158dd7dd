import pytest

HIT = """
    rules:
      hit:
        inputs: {skill: 0..5}
        gives: {hurt: 0}
        outcomes:
          success: {when: d20 + skill >= 12, gives: {hurt: d6}}
          failure: Miss.
        examples:
          - given: {skill: 2}
            %s
"""


@pytest.mark.parametrize(
    "example",
    [
        "rolls: [10, 4]\n            expect: {outcome: success, hurt: 4}",
        "rolls: [9]\n            expect: failure",
        "odds: {success: 11/20, failure: 45%}",
    ],
)
def test_examples_that_hold(project, example):
    answer = project.data(HIT % example).json("test")
    assert (answer["passed"], answer["failed"], answer["diagnostics"]) == (1, 0, [])


@pytest.mark.parametrize(
    ("example", "code", "line", "says"),
    [
        (
            "rolls: [10, 4]\n            expect: {hurt: 5}",
            "example-failed",
            11,
            "expected hurt 5, actual 4 (given {skill: 2}, rolls [10, 4])",
        ),
        ("rolls: [10]\n            expect: success", "bad-rolls", 10, "ran out"),
        ("rolls: [9, 4]\n            expect: failure", "bad-rolls", 10, "[4] unused"),
        ("rolls: [10, 7]\n            expect: success", "bad-rolls", 10, "7, which a d6 cannot"),
        ("odds: {success: 1/2}", "example-failed", 10, "chance 1/2, actual 11/20"),
    ],
)
def test_examples_that_fail(project, example, code, line, says):
    answer = project.data(HIT % example).json("test")
    (fault,) = answer["diagnostics"]
    assert (answer["failed"], fault["code"], fault["line"]) == (1, code, line)
    assert says in fault["message"]
