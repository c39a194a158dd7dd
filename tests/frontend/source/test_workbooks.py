import io
import zipfile
from decimal import Decimal

import pytest

from rulepress.frontend.source.sheets.number_formats import formatted
from support.workbooks import as_file, workbook_of

ROWS = ["name", "x"], ["Axe", 5], ["Bow", 7]


def saved(*rows, change=lambda sheet: None, replacing=()):
    """Return a workbook, with pairs of texts replaced in its XML as another program writes it."""
    book = workbook_of(*rows)
    change(book.active)
    first, second = io.BytesIO(as_file(book)), io.BytesIO()
    with zipfile.ZipFile(first) as old, zipfile.ZipFile(second, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace("<v />", "<v/>").replace("<v></v>", "<v/>")
            for pair in replacing:
                xml = xml.replace(*pair)
            new.writestr(name, xml)
    return second.getvalue()


def read(project, content, type="int"):
    project.write({"a.xlsx": content})
    project.data(f"tables: {{t: {{columns: {{name: text, x: {type}}}, source: a.xlsx}}}}")
    return [f"{each.severity} {each.code}: {each.message}" for each in project.diagnostics()]


def values(project):
    return [row.cells[1] for row in project.book().table("t").rows]


@pytest.mark.parametrize(
    ("number", "pattern", "shown"),
    [
        ("0.25", "+0%", "+25%"),
        ("-0.25", "+0%", "-25%"),
        ("-0.25", "+0%;-0%", "-25%"),
        ("0.125", "0 %", "12.5%"),
        ("2", "+0;-0", "+2"),
        ("-2", r"\+0;\-0;0", "-2"),
        ("0", "+0;-0", "+0"),
        ("0", '+0;-0;"none"', "none"),
        ("-2", '0" up";0" down"', "2 down"),
        ("-2", '0" gp";[Red]0" gp"', "-2 gp"),
        ("-1200", "#,##0_);[Red](#,##0)", ""),
        ("1250.5", '"$"#,##0.00', "$1,250.50"),
        ("-3", '"$"#,##0.00_);("$"#,##0.00)', "-$3.00"),
        ("1.005", "[$£-809]0.00", "£1.005"),
        ("1.5", r"#,##0.00\ [$€-407]", "1.50 €"),
        ("0", '_("$"* #,##0_);_("$"* (#,##0);_("$"* "-"??_);_(@_)', "$-"),
        ("1", '[=1]0" day";0" days"', "1 day"),
        ("3", '[=1]0" day";0" days"', "3 days"),
        ("5000", '0,"k"', "5 k"),
        ("4", 'General" ft"', "4 ft"),
        ("4", '0" a;b"', "4 a;b"),
        ("1500", "0.00E+00", ""),
        ("1500", "#,##0", ""),
        ("7", "@", ""),
    ],
)
def test_a_format_adds_its_signs_and_words(number, pattern, shown):
    assert formatted(Decimal(number), pattern) == shown


@pytest.mark.parametrize(
    ("value", "pattern", "type", "meant"),
    [
        (0.25, "+0%", "text", "+25%"),
        (-0.25, "+0%;-0%", '{type: int, unit: "%"}', -25),
        (1200, '"$"#,##0', "int", 1200),
        (6, '"d"0', "text", "d6"),
        ("a_x000D_\nb", "General", "text", "a\nb"),
        ("_xD83C__xDFB2_ _xD83C_", "General", "text", "🎲 \ufffd"),
    ],
)
def test_a_cell_reads_as_it_is_shown(project, value, pattern, type, meant):
    def change(sheet):
        sheet["B2"].number_format = pattern

    assert read(project, saved(ROWS[0], ["Axe", value], change=change), type) == []
    assert values(project) == [meant]


def test_a_format_with_another_unit_is_reported(project):
    content = saved(*ROWS, change=lambda sheet: setattr(sheet["B3"], "number_format", '0" gp"'))
    assert read(project, content, "{type: int, unit: gp}") == []
    assert read(project, content, "{type: int, unit: cp}") == [
        "warning doubtful-value: row 3, column B: the sheet says `gp`, but is read as `cp`"
    ]


@pytest.mark.parametrize(
    ("value", "setting", "is_doubtful"),
    [(0, 'fullCalcOnLoad="1"', True), (0, "", False), (10, 'fullCalcOnLoad="1"', False)],
)
def test_a_formula_that_nothing_calculated_is_reported(project, value, setting, is_doubtful):
    replacing = [("<v/>", f"<v>{value}</v>"), ('fullCalcOnLoad="1"', setting)]
    found = read(project, saved(*ROWS, ["Net", "=B2*2"], replacing=replacing))
    assert ["row 4, column B: this formula may never" in each for each in found] == [True][
        :is_doubtful
    ]
    assert values(project) == [5, 7, value]


def test_a_shared_formula_with_no_value_is_not_taken_for_an_empty_cell(project):
    content = saved(*ROWS, ["Net", "=B2"], replacing=[("<f>", '<f t="shared" si="0" ref="B4">')])
    [found] = read(project, content, "optional int")
    assert found.startswith("warning doubtful-value: row 4, column B")


@pytest.mark.parametrize(("type", "start"), [("text", "warning doubtful"), ("int", "error bad")])
def test_an_error_in_a_cell_is_named(project, type, start):
    [found] = read(project, saved(*ROWS, ["Net", "#N/A"]), type)
    assert found.startswith(start)
    assert "the spreadsheet's error `#N/A`" in found


@pytest.mark.parametrize(("formula", "count"), [("=SUM(B2:B3)", 1), ("=SUM(C4:D4)", 0)])
def test_a_row_that_sums_its_column_is_a_total_by_any_name(project, formula, count):
    found = read(project, saved(*ROWS, ["Kaikki", formula], replacing=[("<v/>", "<v>12</v>")]))
    assert [each.partition(":")[0] for each in found] == ["warning total-row"] * count


def test_a_hidden_row_or_column_is_not_published_in_silence(project):
    row = saved(*ROWS, change=lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True))
    [found] = read(project, row)
    assert "row 3, column A: this row is hidden" in found
    column = saved(*ROWS, change=lambda sheet: sheet.column_dimensions.group("B", hidden=True))
    [found] = read(project, column)
    assert "column B: this column is hidden" in found
    assert read(project, column, "{type: int, hidden: true}") == []
