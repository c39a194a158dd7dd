"""A sheet comes in as its author laid it out, or a warning names what is in doubt."""

import pytest

from support.workbooks import as_file, workbook_of

ROWS = "Axe,35,1.5\nRope,20,0.25\nLamp,7,7.50\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Item,Cost,Weight\n{ROWS}",
        f"Item,Cost,Weight\n,gp,-\n{ROWS}",
        f"What,,How much\nItem,Cost,Weight\n{ROWS}",
        "Item,Cost,Weight\nAxe,3.5E+01,1.5E+00\nRope,2E+01,2.5E-01\n",
    ],
)
def test_a_header_is_told_from_its_rows(bring, text):
    assert bring({"gear.csv": text}, "gear.csv") == []
    (table,) = bring.project.book("new").definitions.values()
    assert bring.roll(f'{table.id}["Axe"].cost + {table.id}["Rope"].weight * 4') == 36


def test_a_sheet_with_no_header_keeps_its_first_row(bring):
    found = bring({"gear.csv": ROWS}, "gear.csv")
    assert [each[:2] for each in found] == [("doubtful-value", "old/gear.csv:1")]
    assert "| --- |\n| Axe | 35 | 1.5 |\n" in bring.source("gear.md")


def test_numbers_that_count_upwards_are_a_header(bring):
    assert bring({"slots.csv": "Class,1,2,3\nMage,2,3,4\nMonk,0,0,1\n"}, "slots.csv") == []
    assert bring.roll('slots["Mage"].column_2') == 3


def test_one_stray_cell_among_numbers_is_told(bring):
    found = bring({"gear.csv": f"Item,Cost,Weight\n{ROWS}Net,ask,1\n"}, "gear.csv")
    assert [each[:2] for each in found] == [("doubtful-value", "old/gear.csv:5")]


def test_a_total_is_told(bring):
    found = bring({"gear.csv": f"Item,Cost,Weight\n{ROWS}Total,62,9.25\n"}, "gear.csv")
    assert [each[:2] for each in found] == [("total-row", "old/gear.csv:5")]


def test_hidden_rows_and_columns_go_into_a_comment(bring):
    book = workbook_of(
        ["Item", "Plot", "Cost"], ["Axe", "Cursed", 3], ["Orb", "Evil", 9], ["Net", "", 1]
    )
    sheet = book.active
    sheet.column_dimensions["B"].hidden = sheet.row_dimensions[3].hidden = True
    found = bring({"gear.xlsx": as_file(book)}, "gear.xlsx")
    assert [code for code, *_ in found] == ["lost-in-import"]
    assert bring.roll("[row for row in sheet]") == [
        {"item": "Axe", "cost": 3},
        {"item": "Net", "cost": 1},
    ]
    assert "row 2, column B: Cursed" in bring.source("gear.md").partition("<!--")[2]
