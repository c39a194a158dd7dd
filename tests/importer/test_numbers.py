"""No cell comes in as another number than the one that it shows."""

import openpyxl
import pytest

from support.workbooks import as_file, workbook_of


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        (["1,2 | 1,250 gp", "3,4 | 900 gp"], ["1,2", 1250]),
        (["0,5 | 1,250", "2 | 900"], ["1/2", "1,250"]),
        (["0,5 | 1.250", "2 | 900"], ["1/2", 1250]),
        (["4.10 | 1.50", "4.1 | 2.25"], ["4.10", "3/2"]),
    ],
)
def test_what_could_be_read_in_two_ways_stays_text(bring, rows, first):
    lines = [f"| {name} | {row} |" for name, row in zip("AB", rows, strict=True)]
    bring({"gear.md": "\n".join(["# Gear", "", "| Item | X | Y |", "|-|-|-|", *lines])})
    assert [bring.roll(f'gear["A"].{column}') for column in "xy"] == first


def test_a_workbooks_numbers_do_not_settle_those_typed_as_text(bring):
    book = workbook_of(["Ship", "Price", "Risk"], ["Cog", 12, 0.25], ["Galley", "1.200", 0.5])
    book.active["C2"].number_format = book.active["C3"].number_format = "0%"
    assert [code for code, *_ in bring({"ships.xlsx": as_file(book)})] == ["bad-value"]
    (table,) = bring.project.book("new").tables
    assert table.rows[1].cells == ("Galley", "1.200", 50)


def test_what_is_hidden_stays_so_and_is_told(bring):
    book = openpyxl.Workbook()
    for sheet in book.active, book.create_sheet("GM"):
        sheet.append(["Name", "Cost"])
        sheet.append([f"Secret of {sheet.title}", 1])
    book["GM"].sheet_state = "hidden"
    found = bring({"a.xlsx": as_file(book), "b.md": "---\nhidden: true\n---\nSecret of GM"})
    assert [code for code, *_ in found] == ["hidden-page"] * 2
    published = b"".join(bring.project.build().files().values())
    assert b"Secret of Sheet" in published and b"Secret of GM" not in published
