"""What a build replaces, and what it leaves."""

import os
import subprocess
import sys

import pytest

from rulepress.site import publish
from support.built import Site
from support.files import files_in


@pytest.fixture
def built(project):
    project.data("constants: {hp: 1}").build()
    return project


def output_of(project):
    others = ("rules_src", "build/cache")
    files = files_in(project.root)
    return {name: content for name, content in files.items() if not name.startswith(others)}


def test_after_a_fault_in_the_book_the_old_output_is_untouched(built):
    before = output_of(built)
    for broken in ("constants: [", "rules: {one: {result: 1, examples: [{expect: 2}]}}"):
        assert built.data(broken).run("build").exit_code == 1
        assert output_of(built) == before


@pytest.mark.parametrize(
    ("mishap", "status"), [(KeyboardInterrupt(), 130), (OSError(28, "No space left"), 1)]
)
def test_an_interrupted_build_leaves_the_last_site_whole(built, monkeypatch, mishap, status):
    def fail_halfway(*arguments, **options):
        raise mishap  # the list of books is built last, once every edition is written

    before = output_of(built)
    monkeypatch.setattr(publish, "stage_book_list", fail_halfway)
    assert built.data("constants: {hp: 2}").run("build").exit_code == status
    assert output_of(built) == before


def test_a_rebuild_drops_what_is_gone_and_keeps_hidden_files(built):
    built.put({"site/.git/HEAD": "ours", "site/stale.html": ""})
    (built.root / "rules_src/demo/data.yaml").unlink()
    files = built.build().files()
    assert files[".git/HEAD"] == b"ours"
    assert not {"stale.html", "demo/draft/data/index.html"} & {*files}


@pytest.mark.parametrize("name", ["site/mine.txt", "site", "build/python/mine.py"])
def test_files_that_no_build_wrote_are_never_replaced(project, name):
    (error,) = project.put({name: "mine"}).json("build")["diagnostics"]
    assert error["code"] == "cannot-write"
    assert (project.root / name).read_text() == "mine"


@pytest.mark.parametrize(
    "folder", [".", "..", "rules_src/out", "site_templates", "build", "build/cache"]
)
def test_the_site_may_not_overlap_the_sources_or_the_python(project, folder):
    (error,) = project.put({"mkdocs.yml": f"site_dir: {folder}"}).json("build")["diagnostics"]
    assert error["code"] == "cannot-write"


def test_building_one_book_keeps_the_others_even_if_they_are_broken(project):
    project.write({"book.yaml": "title: Atlas", "town.yaml": "constants: {size: 3}"}, book="atlas")
    project.write({"index.md": "Old."}).release("1.0", "--book", "atlas")
    atlas = files_in(project.build().folder / "atlas")
    project.write({"index.md": "New. [[atlas:town]]"}).write({"x.md": "[[gone]]"}, book="atlas")
    site = project.build("--book", "demo")
    assert site.article("demo/draft").texts("p") == ["New. town"]
    assert files_in(site.folder / "atlas") == atlas
    assert site.article("").texts("h2") == ["Atlas", "Demo"]
    assert site.faults() == []
    assert Site(project.root / "build").folders("python") == {"atlas_rules", "demo_rules"}


def test_a_build_in_the_c_locale_with_any_names(project):
    project.write({"book.yaml": "title: 剣", "Бой и сон.md": "Ёж [[нет]]"}, book="Игра 1")
    command = [sys.executable, "-m", "rulepress", "build", "--book", "Игра 1"]
    options = {"cwd": project.root, "env": {**os.environ, "LC_ALL": "C"}, "capture_output": True}
    assert b"error[dead-link]" in subprocess.run(command, **options).stderr
    project.edit("Бой и сон.md", " [[нет]]", "", book="Игра 1")
    subprocess.run(command, check=True, **options)
    assert Site(project.root / "site").article("игра-1/draft/бой-и-сон").texts("p") == ["Ёж"]
