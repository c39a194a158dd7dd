"""A sheet or template stays off the site, by whatever name its table finds it."""

import unicodedata
from pathlib import Path

import pytest

from rulepress.util.files import case_blind

SHEET = "name,secret\nRope,Cursed\n"
TABLE = "tables: {gear: {columns: {name: text}, unused: secret, source: %s}}"


@pytest.fixture
def disk_ignores_case(monkeypatch):
    """Make paths find their files as on macOS, which does not correct their spelling either."""

    def on_disk(path):
        if path == path.parent or not (folder := on_disk(path.parent)).is_dir():
            return path
        alike = (
            each for each in folder.iterdir() if case_blind(each.name) == case_blind(path.name)
        )
        return next(alike, folder / path.name)

    for name in ("is_file", "read_bytes"):
        method = getattr(Path, name)
        monkeypatch.setattr(Path, name, lambda path, method=method: method(on_disk(path)))


def assert_private(project):
    book = project.book()
    assert [row.key for row in book.table("gear").rows] == ["Rope"]
    assert not book.files


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        ("Gear.csv", "gear.csv"),
        ("Data/gear.CSV", "data/gear.csv"),
        ("E\u0301pe\u0301e.csv", "épée.csv"),
    ],
)
def test_a_name_in_another_case(project, disk_ignores_case, saved, named):
    assert_private(project.write({saved: SHEET}).data(TABLE % named))
    [warning] = project.diagnostics()
    assert warning.hints == (f"write `{saved}`",)


def test_a_template_in_another_case(project, disk_ignores_case):
    project.write({"gear.csv": SHEET, "Row.txt": "# {{ row.name }}\n<!-- secret -->"})
    assert_private(project.data(TABLE % "gear.csv, page: row.txt"))


def test_a_name_whose_accents_the_disk_keeps_apart(project):
    project.write({unicodedata.normalize("NFD", "Épées/à.csv"): SHEET}).data(TABLE % "Épées/à.csv")
    assert_private(project)
    assert project.diagnostics() == []


@pytest.mark.parametrize(
    "named", ["data/gear.csv", "link.csv", "more/gear.csv", "data/../link.csv"]
)
def test_links_to_the_sheet_or_its_folder(project, named):
    folder = project.write({"data/gear.csv": SHEET}).root / "rules_src/demo"
    (folder / "link.csv").symlink_to("data/gear.csv")
    (folder / "more").symlink_to("data")
    assert_private(project.data(TABLE % named))


def test_a_table_on_a_hidden_page(project):
    assert_private(project.write({"gear.csv": SHEET}).data("hidden: true\n" + TABLE % "gear.csv"))


@pytest.mark.parametrize("keys", ["rows: []", "encoding: none", "inputs: 3"])
def test_a_table_with_a_fault_publishes_nothing(project, keys):
    project.write({"gear.csv": SHEET}).data(TABLE % f"gear.csv, {keys}")
    assert project.run("build").exit_code == 1
    assert not list(project.root.glob("site/**/*.csv"))


def test_a_sheet_that_another_book_reads_is_not_published(project):
    project.write(
        {"book.yaml": "title: Other", "gear.csv": "name,plot\nAxe,cursed\n"}, book="other"
    )
    table = "{columns: {name: text}, source: ../other/gear.csv, unused: [plot]}"
    site = project.data(f"tables: {{gear: {table}}}").build()
    assert list(site.folder.rglob("gear.csv")) == []
