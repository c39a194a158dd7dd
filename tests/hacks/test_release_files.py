"""`export release` and `import` take a parent to another project, sealed and vetted."""

import hashlib
import json
import zipfile

import pytest

from releases.frozen import seal_again
from rulepress.project import release_files
from support.hacks import as_stored
from support.scratch import Scratch

PARENT = {
    "a.md": "# Saves\n\nBeat {{ target }}. ![Map](map.svg)\n",
    "map.svg": "<svg/>",
    "data.yaml": "constants: {target: 15}",
}
OWN = "_releases/1.0.0/"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Scratch(tmp_path_factory.mktemp("home")).write(PARENT)
    home.run("translate", "de")
    home.release("1.0.0")
    home.write({f"{OWN}notes.json": '"a private note"'}).edit("data.yaml", "15", "16")
    assert home.run("export", "release", "--out", str(home.root)).exit_code == 0
    return home


@pytest.fixture
def file(home):
    return home.root / "demo-1.0.0.rulepress"


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def refusal(project, path, *arguments):
    (fault,) = project.json("import", str(path), *arguments)["diagnostics"]
    return fault["code"], fault["message"]


def test_an_imported_release_is_extended_but_not_published(home, file, project):
    assert "extends: delve@1.0.0" in project.run("import", str(file), "--book", "delve").output
    project.write({"book.yaml": "title: Demo\nextends: delve@1.0.0\n"})
    frozen = project.root / "rules_src/_imported/delve" / OWN
    assert (frozen / "book.json").read_bytes() == members(file)[f"{OWN}book.json"]
    home.edit("data.yaml", "16", "15")
    assert as_stored(project.book()) == as_stored(home.book())
    site = project.data("constants: {target: 12}").build("--strict")
    assert "Beat 12." in site.article("demo/draft/a").text
    assert not [name for name in site.files() if "delve" in name]
    assert site.faults() == []


def test_only_what_the_seal_covers_travels(file, project, tmp_path):
    assert not [name for name in members(file) if "notes" in name]
    strays = ["../../escaped.md", "/escaped.md", f"{OWN}run.py", f"{OWN}x.json", "_releases/x.md"]
    padded = zip_of(tmp_path / "renamed.zip", members(file) | dict.fromkeys(strays, "stray"))
    assert project.run("import", str(padded)).exit_code == 0
    assert not [p for p in project.root.rglob("*.*") if p.is_file() and p.read_bytes() == b"stray"]


def test_importing_again_brings_a_withdrawal_but_never_another_book(home, file, project, tmp_path):
    project.run("import", str(file))
    status = json.dumps({"withdrawn": {"date": "2026-01-01", "notes": "Broken."}})
    later = zip_of(
        tmp_path / "b.rulepress", members(file) | {"_releases/1.0.0.status.json": status}
    )
    assert project.run("import", str(later)).exit_code == 0
    project.write({"book.yaml": "title: H\nextends: demo@1.0.0\n"}, book="hack")
    assert ["withdrawn" in each.message for each in project.diagnostics()] == [True]
    project.release("1.0.0", "--book", "demo")
    assert [each.code for each in project.diagnostics()] == ["release-exists"]
    assert refusal(project, file)[0] == "release-exists"


@pytest.mark.parametrize("name", ["book.json", "written.json", "translations/de.json", ".svg"])
@pytest.mark.parametrize("content", [b"{}", None])
def test_an_edited_or_missing_part_is_named(file, project, tmp_path, name, content):
    files = {at: content if at.endswith(name) else data for at, data in members(file).items()}
    edited = zip_of(tmp_path / "a.rulepress", {at: data for at, data in files.items() if data})
    code, message = refusal(project, edited)
    assert code == "release-edited"
    assert name.rpartition("/")[2] in message
    assert not (project.root / "rules_src/_imported").exists()


@pytest.mark.parametrize(("name", "length"), [("a.zip", 400), ("a.rulepress", 0)])
def test_a_file_that_is_cut_short_is_refused(file, project, tmp_path, name, length):
    (tmp_path / name).write_bytes(file.read_bytes()[:length])
    assert "is damaged" in refusal(project, tmp_path / name)[1]


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ({"book": "../../outside", "version": "1.0.0"}, "bad-id"),
        ({"book": "demo", "version": "../1.0.0"}, "release-unreadable"),
        ({"book": 7, "version": "1.0.0"}, "release-unreadable"),
        ([], "release-unreadable"),
    ],
)
def test_a_false_label_is_refused(file, project, tmp_path, label, code):
    files = members(file) | {"rulepress-release.json": json.dumps(label)}
    assert refusal(project, zip_of(tmp_path / "a.rulepress", files))[0] == code


@pytest.mark.parametrize(
    ("name", "old", "new", "changes", "code"),
    [
        ("book.json", '"path":"a"', '"path":"../a"', {}, "release-unreadable"),
        ("written.json", '"name":"a"', '"name":"../a"', {}, "release-unreadable"),
        ("book.json", "", "", {"format": 99}, "release-too-new"),
    ],
)
def test_a_forgery_with_a_fitting_seal_is_refused(
    file, project, tmp_path, name, old, new, changes, code
):
    zipfile.ZipFile(file).extractall(folder := tmp_path / "unpacked")
    path = folder / OWN / name
    assert old in path.read_text("utf-8")
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    written = hashlib.sha256((folder / OWN / "written.json").read_bytes()).hexdigest()
    seal_again(folder / OWN, written=written, **changes)
    assert refusal(project, folder)[0] == code


def test_a_file_that_unpacks_to_too_much_is_refused(file, project, monkeypatch):
    monkeypatch.setattr(release_files, "MAX_BYTES", 1000)
    assert refusal(project, file)[0] == "limit"


def test_a_draft_cannot_be_exported_as_a_release(project):
    (fault,) = project.json("export", "release", "--out", str(project.root))["diagnostics"]
    assert "rulepress release" in fault["hints"][0]
