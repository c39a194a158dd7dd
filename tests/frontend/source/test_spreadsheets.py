import datetime
from fractions import Fraction

import pytest

from support.marked import assert_faults
from support.workbooks import as_file, workbook_of

TABLE = "tables: {gear: {columns: {name: text, cost: int, weight: number}, source: %s}}"


def workbook(*rows):
    return as_file(workbook_of(*rows))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'name,cost,weight\nÉpée,"1,125",0.25\n'),
        ("a.csv", "name;cost;weight\r\nÉpée;1.125;0,25\r\n".encode("cp1252")),
        ("a.csv", "```csv\nname,cost,weight\nÉpée,1125,0.25\n```\n"),
        ("a.csv", "sep=;\nname;cost;weight\nÉpée;1 125;1/4\n"),
        ("a.csv", "Gear,,\n\nWeight (kg), NAME ,Cost,Notes\n¼,Épée,1125,sharp\n,,,\n"),
        ("a.csv", "name,cost,weight\nÉpée\0,1.125E+03,2.5E-01\n"),
        ("a.csv", "name,cost,weight\nÉpée,１１２５,０．２５\n"),
        ("a.tsv", "name\tcost\tweight\nÉpée\t1125\t0.25\n".encode("utf-16")),
        ("a.xlsx", workbook(["name", "cost", "weight"], ["E\u0301pe\u0301e", 1125.0, 0.35 - 0.1])),
    ],
    ids=["commas", "german", "fenced", "sep", "titled", "exported", "wide", "utf-16", "workbook"],
)
def test_sheets_as_people_save_them(project, name, content):
    rows = project.write({name: content}).data(TABLE % name).book().definitions["gear"].rows
    assert [row.cells for row in rows] == [("Épée", 1125, Fraction(1, 4))]


@pytest.mark.parametrize(
    "csv",
    [
        "name,cost,weight\nRope,«bad-value: row 2, column B»cheap,1",
        "name;cost;weight\nRope;1;«bad-value: decimal:»1.125",
        "name,cost,weight\nRope,1,125,«row-length: quotes»2",
        'name,cost,weight\n«unreadable-file: quote»"Rope,1,1\nTorch,1,1',
        "name,cost,weight\n«bad-value: row 2, column C»Rope,1",
        "name,Cost (gp),«repeated-key: `Cost (gp)`»Cost (sp),weight\nRope,1,10,1",
        "«missing-key: `wieght`»name,cost,wieght\nRope,1,1",
    ],
)
def test_a_fault_in_a_sheet_has_its_place_there(project, csv):
    assert_faults(project, {"data.yaml": TABLE % "a.csv", "a.csv": csv})


def test_a_range_that_became_a_date_is_explained(project):
    rows = ["d4", "result"], ["1-2", "Crows"], [datetime.date(2024, 3, 4), "Fog"]
    project.write({"a.xlsx": workbook(*rows)}).data("tables: {omens: {roll: d4, source: a.xlsx}}")
    [fault] = project.diagnostics()
    assert "row 3, column A" in fault.message
    assert "date" in fault.message


def test_a_chosen_sheet_is_read(project):
    book = workbook_of(["Notes"])
    chosen = book.create_sheet("Gear")
    chosen.append(["name", "cost", "weight"])
    chosen.append(["Rope", 5, 2])
    project.write({"a.xlsx": as_file(book)}).data(TABLE % "a.xlsx, sheet: gear")
    assert [row.cells for row in project.book().definitions["gear"].rows] == [("Rope", 5, 2)]


def formatted(value, pattern):
    book = workbook_of(["name", "x"], ["a", value])
    book.active["B2"].number_format = pattern
    return as_file(book)


@pytest.mark.parametrize(
    ("value", "pattern", "type", "read"),
    [
        (0.25, "0%", "text", "25%"),
        (0.25, "0%", "number", Fraction(1, 4)),
        (0.25, "0%", '{type: int, unit: "%"}', 25),
        (7, "000", "text", "007"),
        (1 / 3, "# ?/?", "number", Fraction(1, 3)),
        (15, '0" gp"', "text", "15 gp"),
        (15, '0" gp"', "int", 15),
        (datetime.time(1, 30), "h:mm", "text", "1:30"),
        (datetime.timedelta(hours=26), "[h]:mm", "text", "26:00"),
    ],
)
def test_a_cell_reads_as_its_format_shows_it(project, value, pattern, type, read):
    project.write({"a.xlsx": formatted(value, pattern)})
    project.data(f"tables: {{t: {{columns: {{name: text, x: {type}}}, source: a.xlsx}}}}")
    assert project.book().table("t").rows[0].cells == ("a", read)


def test_a_merged_cell_stands_in_each_of_its_rows(project):
    rows = ["name", "cost", "weight"], ["Axe", 5, 2], ["Mace", 6]
    book = workbook_of(*rows)
    book.active.merge_cells("C2:C3")
    project.write({"a.xlsx": as_file(book)}).data(TABLE % "a.xlsx")
    assert project.book().table("gear").rows[1].cells == ("Mace", 6, 2)


def test_a_formula_with_no_saved_value_is_explained(project):
    project.write({"a.xlsx": workbook(["name", "cost", "weight"], ["Axe", "=C2*2", 2])})
    [fault] = project.data(TABLE % "a.xlsx").diagnostics()
    assert fault.message == "row 2, column B: the workbook holds no value for the formula `=C2*2`"


def test_quotes_around_part_of_a_cell_are_kept(project):
    project.write({"a.csv": 'name,cost,weight\n"Old" Axe,1,1\n"A ""B"",""C"" D",1,1'})
    rows = project.data(TABLE % "a.csv").book().table("gear").rows
    assert [row.key for row in rows] == ['"Old" Axe', 'A "B","C" D']
