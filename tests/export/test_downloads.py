import json
import subprocess
import sys
import zipfile

import pytest

from support.files import files_in

BOOK = """
    tables: {omens: {roll: d2, rows: [Crow, Owl]}}
    rules: {twice: {inputs: {n: int}, result: 2 * n}}
"""
SETTINGS = """
    site_url: https://example.org/rules/
    extra: {downloads: [json, csv, xlsx, foundry, python, javascript, pdf]}
"""


def test_there_are_no_downloads_unless_asked_for(project):
    project.data(BOOK).build()
    assert not (project.root / "site/demo/draft/downloads").exists()


def test_each_edition_offers_its_own_exports(project, tmp_path):
    project.put({"mkdocs.yml": SETTINGS}).data(BOOK).release("1.0")
    project.edit("data.yaml", "2 * n", "3 * n")
    site, folder = project.build(), project.root / "site/demo/1.0/downloads"
    names = site.article("demo/1.0/downloads").texts("dt")
    assert names == [
        *("demo-1.0.json", "book.schema.json", "demo-1.0-csv.zip", "demo-1.0.xlsx"),
        *("demo-1.0-foundry.zip", "module.json", "demo_rules-1.0-py3-none-any.whl"),
        *("demo-1.0-javascript.zip", "demo-1.0.pdf"),
    ]
    first = files_in(folder)
    assert {*first} == {*names, "index.html"}

    manifest = json.loads(zipfile.ZipFile(folder / "demo-1.0-foundry.zip").read("module.json"))
    assert manifest["manifest"] == "https://example.org/rules/demo/latest/downloads/module.json"
    assert manifest["download"].endswith("/rules/demo/1.0/downloads/demo-1.0-foundry.zip")

    (wheel,) = (project.root / "site/demo/draft/downloads").glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--target", tmp_path / "lib"]
    subprocess.run([*pip, wheel], check=True)
    program = [sys.executable, "-S", "-c", "import demo_rules; print(demo_rules.twice(4))"]
    assert subprocess.check_output(program, cwd=tmp_path / "lib", text=True) == "12\n"

    project.build()
    assert files_in(folder) == first


@pytest.mark.parametrize(("setting", "hint"), [("[xslx]", "`xlsx`"), ("yes", "list any of")])
def test_a_wrong_setting_is_explained(project, setting, hint):
    (fault,) = project.put({"mkdocs.yml": f"extra: {{downloads: {setting}}}"}).diagnostics()
    assert (fault.code, hint in fault.hints[0]) == ("bad-setting", True)


def test_the_version_menu_knows_which_editions_have_downloads(project):
    project.put({"mkdocs.yml": "extra: {downloads: [csv]}"}).release("1.0")  # with no table
    project.data(BOOK).release("2.0")
    project.edit("data.yaml", "Crow", "Raven")
    menu = project.build().page("demo/draft/downloads").one(".rp-versions").links()
    assert {name: link.rpartition("../")[2] for name, link in menu.items()} == {
        "draft": "draft/downloads/",
        "2.0 latest": "2.0/downloads/",
        "1.0 (lacks this page)": "1.0/#rp-missing",
    }
