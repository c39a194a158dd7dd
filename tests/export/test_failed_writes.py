"""An export that cannot be written says so, and blames no fault of Rulepress's own."""

import os
import subprocess
import sys

import pytest

from rulepress.util.choices import DOWNLOADABLE

TABLE = f"tables: {{loot: {{roll: d200, rows: {[f'Thing {n}' for n in range(200)]}}}}}"


def codes(project, kind, out):
    found = project.data(TABLE).json("export", kind, "--out", str(out))["diagnostics"]
    return [each["code"] for each in found if each["severity"] == "error"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of files")
@pytest.mark.parametrize("kind", ["xlsx", "pdf", "json"])
def test_a_full_disk(project, kind):
    limited = "import resource as r, rulepress.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (99, 99))"
    command = [sys.executable, "-c", f"{limited}; c.main()", "export", kind, "--out", "out"]
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        command, cwd=project.data(TABLE).root, env=environment, capture_output=True, text=True
    )
    assert done.stderr.startswith("error[cannot-write]")
    assert "Traceback" not in done.stderr
    assert list(project.root.glob("out/*")) == []


@pytest.mark.parametrize("kind", DOWNLOADABLE)
def test_a_file_in_the_way(project, kind):
    project.put({"taken": "mine"})
    assert codes(project, kind, project.root / "taken/out") == ["cannot-write"]


@pytest.mark.parametrize("kind", DOWNLOADABLE)
def test_a_name_that_is_too_long(project, kind):
    assert codes(project, kind, project.root / ("x" * 300)) == ["cannot-write"]


def test_a_folder_in_the_way_of_one_file_stops_them_all(project):
    project.put({"out/a.mjs": "old", "out/a.d.mts/mine": "mine"})
    assert codes(project, "javascript", project.root / "out/a.mjs") == ["cannot-write"]
    assert (project.root / "out/a.mjs").read_text() == "old"
