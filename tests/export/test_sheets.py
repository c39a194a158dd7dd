import csv
import json
import re
import tempfile
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.scratch import Scratch
from support.varied import export, write_varied

KINDS = ["csv", "xlsx"]
TRAPS = ["=1+1", "+2", "-x", "@a", "3-5", "1/2", "Mar 3", "1:30", "010", "1e5", "TRUE", "#N/A"]
TRAPS += ["'=1", "'Tis", 'a "b"', "a;b;c", "a|b", "a\tb", "a,b", "a\n\nb;c", "2024-01-01"]
TRAPS += ["_x0041_"]
TEXTS = st.sampled_from(TRAPS) | st.text("aé森אק,;'\"=+-/.:019 ", min_size=1, max_size=6).filter(
    lambda text: text == text.strip() != "-"
)
CELLS = {
    "text": TEXTS,
    "optional text": TEXTS | st.just("-"),
    "int": st.integers(-(10**17), 10**17).map(str),
    "number": st.fractions(-2000, 2000, max_denominator=1000).map(str) | st.just("1.125"),
    "optional number": st.sampled_from(["none", "0", "12.345", "-0.001"]),
    "bool": st.sampled_from(["true", "false"]),
    "dice": st.sampled_from(["d6", "2d8-1", "-d4", "3", "-3", "d66", "4d6kh3", "die([0, 1])"]),
    "list of text": st.lists(TEXTS, max_size=3),
    "list of list of int": st.lists(
        st.lists(st.sampled_from(["1", "-1000"]), max_size=2), max_size=2
    ),
}


def source(kind, id):
    return f"source: _out/{id}.csv" if kind == "csv" else f"source: _out/demo.xlsx, sheet: {id}"


def export_into_book(project, kind):
    export(project, kind, project.root / "rules_src/demo/_out")


@st.composite
def tables(draw):
    types = ["text", *draw(st.lists(st.sampled_from(list(CELLS)), max_size=4))]
    names = draw(st.permutations(["name", "Name", "range", "roll", "名前", "a_b", "ab"]))
    keys = draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True))
    rows = [[key, *(draw(CELLS[type]) for type in types[1:])] for key in keys]
    columns = f"columns: {json.dumps(dict(zip(names, types, strict=False)), ensure_ascii=False)}"
    ranged = {f"{2 * at + 1}-{2 * at + 2}": row for at, row in enumerate(rows)}
    roll = f", roll: d{2 * len(rows)}"
    return draw(st.sampled_from([(columns, rows), (columns, ranged), (columns + roll, ranged)]))


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=40)
@given(tables())
def test_any_table_is_read_back_as_it_was(kind, table):
    keys, rows = table
    with tempfile.TemporaryDirectory() as folder:
        project = Scratch(Path(folder))
        project.data(f"tables: {{t: {{{keys}, rows: {json.dumps(rows, ensure_ascii=False)}}}}}")
        before = project.book().table("t")
        export_into_book(project, kind)
        project.data(f"tables: {{t: {{{keys}, {source(kind, 't')}}}}}")
        assert project.book().table("t") == before


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_table_is_read_back_with_its_links_and_rolls(project, kind):
    before = write_varied(project).book().tables
    export_into_book(project, kind)
    write_varied(project, lambda id, _: source(kind, id))
    for table, earlier in zip(project.book().tables, before, strict=True):
        assert table == earlier


def test_weights_and_relative_links_are_written_so_that_they_need_no_context(project, tmp_path):
    table = 'tables: {t: {rows: {2x: "[a](camp.md)", 1x: b}}}'
    export(project.write({"wild/camp.md": "Rest.", "wild/data.yaml": table}), "csv", tmp_path / "o")
    lines = (tmp_path / "o/t.csv").read_text("utf-8-sig").replace('"', "").splitlines()
    assert lines == ["roll,result", "'1-2,[a](/wild/camp)", "3,b"]


def test_no_cell_of_a_csv_is_a_formula_or_a_date(project, tmp_path):
    project.data(f"tables: {{t: {{columns: {{a: text}}, rows: {json.dumps(TRAPS[:12])}}}}}")
    export(project, "csv", tmp_path / "out")
    with (tmp_path / "out/t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["a"], *([f"'{each}"] for each in TRAPS[:12])]


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(project, tmp_path):
    export(write_varied(project), "xlsx", tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    cells = [*workbook["omens"][4], *workbook["gear"][2][:2]]
    assert [(each.value, each.data_type, each.number_format) for each in cells] == [
        ("66", "s", "@"),
        ("=1+1", "s", "@"),
        ("Rope", "s", "@"),
        (1.125, "n", "General"),
    ]


def test_a_workbook_holds_no_time(project, tmp_path):
    export(write_varied(project), "xlsx", tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert {each.date_time[0] for each in archive.infolist()} == {1980}
        assert {*re.findall(rb"(\d{4})-\d\d-", archive.read("docProps/core.xml"))} == {b"1980"}


def test_names_that_would_clash_are_numbered(project, tmp_path):
    ids = ["loot", "Loot", "con", "history", "x" * 31 + "a", "x" * 31 + "b"]
    project.data("tables:\n" + "".join(f"  {id}: {{roll: d2, rows: [a, b]}}\n" for id in ids))
    export(project, "xlsx", tmp_path / "a.xlsx")
    export(project, "csv", tmp_path / "out")
    sheets = ["loot", "Loot-1", "con", "history-1", "x" * 31, "x" * 27 + "-1"]
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames == sheets
    files = {"loot", "Loot-1", "con-1", *ids[3:]}
    assert {path.stem for path in (tmp_path / "out").iterdir()} == files


@pytest.mark.parametrize("kind", KINDS)
def test_a_book_without_tables_is_told_so(project, tmp_path, kind):
    assert export(project, kind, tmp_path / "out") == ["`demo` has no tables to export"]


def test_an_export_never_replaces_a_source(project):
    original = "Name,GM notes\nRope,Cursed\n"
    project.write({"gear.csv": original})
    project.data("tables: {gear: {columns: {name: text}, source: gear.csv, unused: GM notes}}")
    folder = project.root / "rules_src/demo"
    (error,) = project.json("export", "csv", "--out", str(folder))["diagnostics"]
    assert error["code"] == "cannot-write"
    assert (folder / "gear.csv").read_text() == original
