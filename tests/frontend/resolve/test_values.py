"""A scalar is text until its place gives it a type."""

from fractions import Fraction

import pytest

from support.marked import assert_faults


def table(type, cell):
    columns = f"    columns:\n      name: text\n      cell: {type}\n"
    return f"tables:\n  t:\n{columns}    rows:\n      - name: a\n        cell: {cell}\n"


@pytest.mark.parametrize(
    ("type", "cell", "value"),
    [
        *[("text", text, text) for text in ["No", "010", "00", "1.10", "1:30", "+2", "null", "~"]],
        ("text", "2024-01-01", "2024-01-01"),
        ("int", "010", 10),
        ("int", "+2", 2),
        ("int", "−2", -2),
        ("int", '"1,125"', 1125),
        ("number", "0.25", Fraction(1, 4)),
        ("number", "1/4", Fraction(1, 4)),
        ("number", "1.125", Fraction(9, 8)),
        ("number", "-1 1/2", Fraction(-3, 2)),
        ("bool", "Yes", True),
        ("optional int", "", None),
        ("optional int", "—", None),
        ("optional text", '"-"', None),
        ("optional text", "None", "None"),
        ("list of int", "[1, 2]", (1, 2)),
        ("[plain, advantage]", "plain", "plain"),
    ],
)
def test_a_cell_is_read_by_its_columns_type(project, type, cell, value):
    assert project.data(table(type, cell)).book().definitions["t"].rows[0].cells[1] == value


@pytest.mark.parametrize(
    ("type", "cell"),
    [
        ("number", "«bad-value: `1.5`»1,5"),
        ("number", "«bad-value»1/0"),
        ("int", "«bad-value: `number`»0.5"),
        ("int", "«bad-value: `dice`»2d6"),
        ("int", '«bad-value: `optional`»"-"'),
        ("2..10", "«bad-value: 11»11"),
        ("bool", "«bad-value»maybe"),
        ("dice", "«bad-value»a few"),
        ("[plain, advantage]", "«unknown-choice: `plain`»plian"),
        ("«unknown-type: `2..10`»2-10", "3"),
        ("«unknown-type: `2..10`»10..2", "3"),
        ("«unknown-type: `optional int`»optinal int", "3"),
        ("optional «unknown-type: `text`»string", "a"),
    ],
)
def test_a_cell_that_does_not_fit_is_refused(project, type, cell):
    assert_faults(project, table(type, cell))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1000", 1000),
        ("1,125", 1125),
        ("0.25", Fraction(1, 4)),
        ("true", True),
        ("No", "No"),
        ("5e3", "5e3"),
        ("[[1, 2], [3]]", ((1, 2), (3,))),
    ],
)
def test_a_constant_is_typed_by_its_look(project, written, value):
    assert project.data(f"constants:\n  c: {written}\n").book().definitions["c"].value == value


@pytest.mark.parametrize(
    "yaml",
    [
        "constants:\n  reach:«bad-value: missing»\n",
        "constants:\n  reach: «bad-value»1,5\n",
        "constants:\n  «bad-id: dice»d6: 1\n",
        'constants:\n  «bad-id»max hp: 1\ntext: "{{ max_hp }}"\n',
    ],
)
def test_a_faulty_constant(project, yaml):
    assert_faults(project, yaml)
