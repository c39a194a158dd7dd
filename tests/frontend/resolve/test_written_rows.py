import pytest

from support.marked import assert_faults


@pytest.mark.parametrize(
    "rows",
    [
        ["«wrong-shape: remove the `- `»- 1: Crows", "- 2: Fog"],
        ["- Crows", '- «needs-quotes: "-"»-'],
        ["- Crows", '- «needs-quotes: "Fog: thick"»Fog: thick'],
    ],
)
def test_a_slip_in_a_list_of_rows(project, rows):
    lines = "".join(f"      {row}\n" for row in rows)
    assert_faults(project, f"tables:\n  omens:\n    roll: d2\n    rows:\n{lines}")


def test_a_column_whose_type_has_a_fault_is_not_missed_in_the_rows(project):
    yaml = """
        tables:
          gear:
            columns: {name: text, rarity: «unknown-type»optinal text}
            rows: [[Rope], [Torch, Rare]]
    """
    assert_faults(project, yaml)
