import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulepress.util.files import lock_on, replace_files, write_files
from rulepress.util.folders import atomic_folder


def test_a_run_killed_between_its_renames_is_undone_by_the_next(tmp_path):
    write_files(tmp_path, {".site.rulepress-old/page": "last", ".site.rulepress-new/page": "half"})
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "site", replace=True):
        raise KeyboardInterrupt
    assert [each.name for each in tmp_path.iterdir()] == ["site"]
    assert (tmp_path / "site/page").read_text() == "last"


def test_a_persons_own_backup_is_left_alone(tmp_path):
    write_files(tmp_path, {".site.old/page": "mine"})
    with atomic_folder(tmp_path / "site", replace=True) as fresh:
        write_files(fresh, {"page": "new"})
    assert (tmp_path / ".site.old/page").read_text() == "mine"


def test_a_linked_folder_stays_a_link(tmp_path):
    (tmp_path / "www").mkdir()
    (tmp_path / "site").symlink_to("www")
    with atomic_folder(tmp_path / "site", replace=True) as fresh:
        write_files(fresh, {"page": "new"})
    assert (tmp_path / "www/page").read_text() == "new"


def test_writing_a_file_leaves_its_hard_links_as_they_were(tmp_path):
    write_files(tmp_path, {"live": "old"})
    (tmp_path / "spare").hardlink_to(tmp_path / "live")
    write_files(tmp_path, {"spare": "new"})
    assert (tmp_path / "live").read_text() == "old"


def test_runs_take_turns_and_leave_no_lock_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    steps = []

    def run(_):
        with lock_on(tmp_path / "site"):
            steps.append("in")
            time.sleep(0.01)
            steps.append("out")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, range(20)))
    assert steps == ["in", "out"] * 20
    assert list(tmp_path.iterdir()) == []


def test_a_file_is_replaced_though_another_process_takes_the_unfinished_one(tmp_path, monkeypatch):
    """A build's workers all cache the same templates, under the same unfinished names."""
    monkeypatch.setattr("os.path.isfile", lambda _: True)  # it was there a moment ago
    replace_files({tmp_path / "entry": "new"})
    assert (tmp_path / "entry").read_text() == "new"
