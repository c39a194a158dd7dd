"""What a killed run leaves among the sources."""

import signal
import subprocess
import sys

import pytest

from rulepress.util.folders import atomic_folder

KILLED_AT_RENAME = """
import os, sys
from rulepress.cli import main
number = int(sys.argv.pop())
sys.addaudithook(lambda event, _: event == "os.rename" and os.kill(os.getpid(), number))
main()
"""


def leftovers(project):
    return [path.name for path in (project.root / "rules_src").rglob("*rulepress*")]


def fix_links_until_killed(project, number):
    project.write({"a.md": "[Reactions]()", "Reactions.md": "Roll."})
    # `-B`, since Python renames its compiled files into place too.
    command = [sys.executable, "-B", "-c", KILLED_AT_RENAME, "links", "--fix", str(int(number))]
    assert subprocess.run(command, cwd=project.root).returncode
    assert (project.root / "rules_src/demo/a.md").read_text() == "[Reactions]()"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_plain_kill_leaves_nothing(project):
    fix_links_until_killed(project, signal.SIGTERM)
    assert leftovers(project) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_the_same_command_clears_what_a_hard_kill_left(project):
    fix_links_until_killed(project, signal.SIGKILL)
    assert len(leftovers(project)) == 1
    assert project.run("links", "--fix").exit_code == 0
    assert leftovers(project) == []


def test_a_build_clears_what_any_run_left_and_nothing_else(project):
    left = [".rulepress-new", "a/.rulepress-4711", "_releases/.1.0.rulepress-new/book.json"]
    project.write(dict.fromkeys([*left, "../.new.rulepress-new/a.md", ".rulepress-notes"], "x"))
    project.build()
    assert leftovers(project) == [".rulepress-notes"]


def test_a_build_leaves_the_files_of_a_run_that_is_still_at_work(project):
    with atomic_folder(project.root / "rules_src/new", replace=False) as fresh:
        (fresh / "a.md").write_text("Text.")
        project.build()
    assert (project.root / "rules_src/new/a.md").exists()
