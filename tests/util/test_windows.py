"""What Windows does differently, simulated on any system."""

import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from rulepress.diagnostics import Refusal
from rulepress.site import workers
from rulepress.util import files, folders


@pytest.fixture
def open_files(monkeypatch):
    """Makes the disk act as on Windows. It counts how many more changes each open file stops."""
    held = {}
    rename, unlink = Path.rename, os.unlink

    def guarded_rename(source, target):
        for path in held:
            if held[path] and path.is_relative_to(source):
                held[path] -= 1
                raise PermissionError(errno.EACCES, "Access is denied")
        return rename(source, target)

    def guarded_unlink(path, *, dir_fd=None):
        if not os.lstat(path, dir_fd=dir_fd).st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(Path, "rename", guarded_rename)
    monkeypatch.setattr(os, "unlink", guarded_unlink)
    monkeypatch.setattr(folders, "_exchange", lambda *_: False)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    return held


def replace(folder, text):
    with folders.atomic_folder(folder, replace=True) as fresh:
        files.write_files(fresh, {"deep/page": text})


def test_a_folder_with_read_only_files_is_replaced_again_and_again(open_files, tmp_path):
    for text in "abc":
        replace(tmp_path / "site", text)
        (tmp_path / "site/deep/page").chmod(stat.S_IREAD)
    assert (tmp_path / "site/deep/page").read_text() == "c"
    assert list(tmp_path.iterdir()) == [tmp_path / "site"]


def test_a_site_that_is_a_git_checkout_is_rebuilt(open_files, project):
    project.build()
    project.put({"site/.git/objects/ab": "packed"})
    (project.root / "site/.git/objects/ab").chmod(stat.S_IREAD)
    for text in ("One.", "Two.", "Three."):
        site = project.write({"a.md": text}).build()
    assert "Three." in site.article("demo/draft/a").text
    assert (site.folder / ".git/objects/ab").read_text() == "packed"


@pytest.mark.parametrize("folder", ["site", ".site.rulepress-new"])
def test_a_file_that_is_open_for_a_moment_is_waited_for(open_files, tmp_path, folder):
    replace(tmp_path / "site", "old")
    open_files[tmp_path / folder / "deep/page"] = 3
    replace(tmp_path / "site", "new")
    assert (tmp_path / "site/deep/page").read_text() == "new"


@pytest.mark.parametrize("folder", ["site", ".site.rulepress-new"])
def test_a_file_that_stays_open_is_explained_and_the_folder_kept(open_files, tmp_path, folder):
    replace(tmp_path / "site", "old")
    open_files[tmp_path / folder / "deep/page"] = 1_000
    with pytest.raises(Refusal, match="close any program that has it open"):
        replace(tmp_path / "site", "new")
    assert (tmp_path / "site/deep/page").read_text() == "old"


def test_no_more_than_61_workers_are_asked_for(monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(128), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(ProcessPoolExecutor, "submit", lambda p, _: sizes.append(p._max_workers))
    with workers.WorkerPool() as pool:
        pool.start(100_000, 1)
    assert 1 < max(sizes) <= 61


def test_redirected_output_is_utf_8(project):
    project.write({"a.md": "[[Меч]]"})
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}

    def run(*words, cwd):
        command = [sys.executable, "-m", "rulepress", *words]
        return subprocess.run(command, cwd=cwd, env=environment, capture_output=True)

    assert "█" in run("odds", "d2", cwd=project.root.parent).stdout.decode()
    assert "Меч" in run("check", cwd=project.root).stderr.decode()


ROWS = "tables: {stats: {page: _row.md, columns: {name: text}, rows: [[STR], [CON], [Aux]]}}"


@pytest.mark.parametrize(
    ("sources", "names"),
    [
        ({"data.yaml": ROWS, "_row.md": "Text."}, "`stats/con` and `stats/aux`"),
        ({"Nul.md": "Text."}, "`nul`"),
        ({"COM1/a.md": "Text.", "COM1/b.md": "Text."}, "`com1`"),
        ({"a.md": "[Print](prn.txt)", "prn.txt": "Text."}, "`prn.txt`"),
        ({"a.md": "---\nformerly: [lpt2]\n---\nText."}, "`lpt2`"),
    ],
)
def test_a_reserved_name_is_one_warning(project, sources, names):
    (found,) = project.write(sources).diagnostics()
    assert (found.severity, found.code) == ("warning", "reserved-name")
    assert names in found.message


def test_a_book_may_not_have_a_reserved_name_either(project):
    (found,) = project.write({"book.yaml": "title: Con"}, book="con").diagnostics()
    assert (found.code, found.span.file.name) == ("reserved-name", "rules_src/con/book.yaml")


def test_names_that_only_look_reserved_pass(project):
    pages = {f"{name}.md": "Text." for name in ("console", "com10", "con-save", "icon")}
    assert project.write(pages).diagnostics() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold this page")
def test_a_reserved_address_stays_as_it_is(project):
    site = project.write({"data.yaml": ROWS, "_row.md": "Text."}).build()
    assert site.folders("demo/draft/stats") == {"str", "con", "aux"}
