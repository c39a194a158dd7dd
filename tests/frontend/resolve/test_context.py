import pytest


@pytest.mark.parametrize(
    ("result", "value"),
    [
        ("[d6, d6 + 1]", [5, 3]),
        ("[f * 2 for f in pool(2d6)]", [4, 10]),
        ("[count(f > 3 for f in pool(2d6))]", [1]),
    ],
)
def test_a_formula_that_yaml_takes_for_a_list(project, result, value):
    assert project.data(f"rules:\n  r:\n    result: {result}\n").roll("r()", [5, 2]) == value
