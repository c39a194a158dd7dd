"""Whole inputs: long files, exports, spreadsheets, their order, and what is refused."""

import datetime
import io
import shutil
import zipfile

import openpyxl
import pytest

from support.workbooks import as_file

ID = "0123456789abcdef0123456789abcde"
FILLER = "Many words of rules.\n\n" * 60


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return as_file(book)


def test_a_long_file_is_cut_at_its_chapters(bring):
    text = (
        f"# Delve\n\nSee [notes](#notes-1).\n\n## Travel\n\n### Notes\n\n{FILLER}A fact.[^1]\n\n"
        f"## Combat\n\n### Notes\n\n{FILLER}[Go](#travel) [gone](#gone)\n\n[^1]: Its source.\n"
    )
    assert [each[:2] for each in bring({"delve.md": text}, "delve.md")] == [
        ("dead-anchor", "old/delve.md:255")
    ]
    assert bring.source("book.yaml") == "title: Delve\nnav:\n  - travel\n  - combat\n"
    assert bring.source("index.md") == "# Delve\n\nSee [notes](combat.md#notes).\n"
    assert bring.source("travel.md").startswith("# Travel\n\n## Notes\n")
    assert bring.source("travel.md").endswith("[^1]: Its source.\n")
    assert bring.source("combat.md").endswith("[Go](travel.md#travel) gone\n")


def test_a_notion_export_loses_its_ids_and_keeps_its_order(bring):
    home = f"Game%20{ID}0"
    export = {
        f"Game {ID}0.md": f"# Game\n\n[Zoo]({home}/Zoo%20{ID}1.md)\n\n"
        f"[Gear]({home}/Gear%20{ID}2.csv)\n\n[Café]({home}/Caf%C3%A9%20{ID}3.md)\n",
        f"Game {ID}0/Zoo {ID}1.md": f"# Zoo\n\n[Eat](https://www.notion.so/Caf-{ID}3?pvs=21)\n",
        f"Game {ID}0/Gear {ID}2.csv": "Name,Cost\nRope,1\n",
        f"Game {ID}0/Gear {ID}2_all.csv": f"Name,Cost,From\nRope,1,Zoo (Zoo%20{ID}1.md)\nAxe,5,\n",
        f"Game {ID}0/Gear {ID}2/Axe {ID}4.md": "# Axe\n\nCost: 5\n",
        f"Game {ID}0/Café {ID}3.md": "# Café\n",
    }
    assert bring({"export.zip": zipped({"Part-1.zip": zipped(export)})}, "export.zip") == []
    assert bring.source("book.yaml") == "title: Game\nnav:\n  - Zoo\n  - Gear\n  - Café\n"
    assert bring.source("Zoo.md") == "# Zoo\n\n[Eat](Café.md)\n"
    assert bring.roll('gear["Axe"].cost') == 5
    assert "[Zoo](Zoo.md)" in bring.source("Gear.yaml")
    assert "Gear/Axe.md" in bring.names()


def test_front_matter_orders_and_groups_the_pages(bring):
    front = "---\norder: {}\nsection: {}\n---\nText.\n".format
    bring({"a.md": front(10, "GM"), "b.md": front(2, "Players"), "c.md": front(1, "Players")})
    nav = "nav:\n  - Players:\n      - c\n      - b\n  - GM:\n      - a\n"
    assert bring.source("book.yaml") == f"title: Old\n{nav}"


def test_a_summary_orders_the_pages(bring):
    bring({"SUMMARY.md": "- [Z](z.md)\n- [A](a.md)\n", "a.md": "A.", "z.md": "Z."})
    assert "  - z\n  - a\n" in bring.source("book.yaml")


def test_names_that_would_clash_or_hide_are_changed(bring):
    files = dict.fromkeys(["a b.md", "A-B.md", "_draft.md", "???.md", "book.yaml"], "Text.")
    assert bring(files) == []
    assert bring.names() == [
        "A-B 2.md",
        "Untitled.md",
        "a b.md",
        "book.yaml",
        "book.yaml.txt",
        "draft.md",
    ]


def test_a_csv_as_a_german_spreadsheet_saves_it(bring):
    text = "Ausrüstung;;\r\n;;\r\nName;Preis;Gewicht\r\nSeil;1.200;2,5\r\n;;\r\nÖl;5;0,25\r\n"
    found = bring({"gear.csv": text.encode("cp1252")}, "gear.csv")
    assert [code for code, *_ in found] == ["guessed-encoding"]
    assert bring.roll("[sum(r.preis for r in ausrüstung), ausrüstung['Öl'].gewicht]") == [
        1205,
        "1/4",
    ]


def test_an_ambiguous_number_is_not_guessed(bring):
    ((code, _, message),) = bring({"gear.csv": "Name;Cost\nRope;1.125\nAxe;5\n"})
    assert (code, bring.roll('gear["Rope"].cost')) == ("bad-value", "1.125")
    assert "thousands" in message


def test_each_sheet_of_a_workbook_is_a_page(bring):
    sheets = {
        "Tools": [["Name", "Weight"], ["Saw | file", 1.125], ["Awl\nsmall", 2]],
        "Empty": [],
        "Moods": [
            ["d4", "Mood"],
            ["1-3", "Calm"],
            [4, "Wild"],
            [],
            ["d2", "Sky"],
            [1, "a"],
            [2, "b"],
        ],
        "Dates": [["d6", "Result"], ["1-2", "a"], [datetime.date(2024, 3, 5), "b"], [6, "c"]],
    }
    ((code, place, message),) = bring({"game.xlsx": workbook(sheets)}, "game.xlsx")
    assert (code, place, "date" in message) == ("bad-range", "old/game.xlsx:3", True)
    assert bring.roll('tools["Saw | file"].weight') == "9/8"
    assert bring.roll("[moods().mood, sky().sky]", "4,2") == ["Wild", "b"]
    assert bring.source("book.yaml") == "title: Game\nnav:\n  - Tools\n  - Moods\n  - Dates\n"


def test_a_folder_that_is_no_project_becomes_one(project):
    shutil.rmtree(project.root / "rules_src")
    (project.root / "My Rules.md").write_text("# Rules\n\nRoll.\n")
    assert project.run("import", "My Rules.md").exit_code == 0
    assert project.book("my-rules").title == "Rules"
    assert (project.root / "My Rules.md").read_text() == "# Rules\n\nRoll.\n"


@pytest.mark.parametrize(
    ("name", "content", "book", "code"),
    [
        ("a.md", b"Text.", "demo", "cannot-write"),
        ("a.md", b"Text.", "../up", "bad-id"),
        ("a.md", None, "new", "missing-file"),
        ("a.md", b"", "new", "unreadable-file"),
        ("a.md", b"\x00\x01\x02binary\x00", "new", "unreadable-file"),
        ("a.pdf", b"%PDF", "new", "unreadable-file"),
        ("a.zip", b"no zip", "new", "unreadable-file"),
        ("a.xlsx", b"no workbook", "new", "unreadable-file"),
    ],
)
def test_a_refusal_writes_nothing(project, name, content, book, code):
    if content is not None:
        (project.root / name).write_bytes(content)
    before = sorted(project.root.rglob("*"))
    found = project.json("import", str(project.root / name), "--book", book)["diagnostics"]
    assert [each["code"] for each in found] == [code]
    assert sorted(project.root.rglob("*")) == before
