"""Each command that writes, when it is killed, runs out of disk, or is run twice at once."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from support.scratch import Scratch

# Each command, and what it must change whole or not at all.
COMMANDS = {
    "build": (["build"], ["site", "build/python"]),
    "release": (["release", "1.1", "--date", "2025-01-01"], ["rules_src/demo/_releases/1.1"]),
    "import": (["import", "{root}/vault", "--book", "new"], ["rules_src/new"]),
    "links": (["links", "--fix"], ["rules_src/demo/a.md", "rules_src/demo/b.md"]),
}
CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.link", "os.chmod"}
watchers = []


def audit(event, arguments):
    if watchers and (event in CHANGES or (event == "open" and arguments[2] & os.O_CREAT)):
        watchers[0](event, arguments[0])


sys.addaudithook(audit)


@contextmanager
def before_each_change(watch):
    watchers.append(watch)
    try:
        yield
    finally:
        watchers.clear()


class Case:
    def __init__(self, root, name):
        words, self.targets = COMMANDS[name]
        self.words = [word.format(root=root) for word in words]
        self.project = project = Scratch(root)
        project.data("constants: {hp: 1}").write({"Reactions.md": "Roll.", "map.png": b"map"})
        project.put({"vault/One.md": "[[Two]]", "vault/Two.md": "Two."}).release("1.0")
        if name == "build":
            project.build()
        link = "[Reactions]()" if name == "links" else "[[Reactions]]"
        project.data("constants: {hp: 2}").write({"a.md": link, "b.md": link})

    def run(self):
        return self.project.run(*self.words)

    def written(self):
        return [contents(self.project.root / target) for target in self.targets]

    def other_sources(self):
        files = contents(self.project.root / "rules_src")
        skipped = tuple(target.removeprefix("rules_src/") for target in self.targets)
        return {n: c for n, c in files.items() if not n.startswith(skipped) and "/." not in f"/{n}"}


def contents(path):
    if path.is_file():
        return {"": path.read_bytes()}
    files = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
    return {each.relative_to(path).as_posix(): each.read_bytes() for each in files}


@pytest.fixture(params=COMMANDS)
def case(request, tmp_path):
    return Case(tmp_path / "project", request.param)


def test_killed_at_any_point(case):
    """A kill leaves the disk as it is just before some change, so each such state is looked at."""
    old, sources, states = case.written(), case.other_sources(), []

    def format(event, path):
        is_ours = str(path).startswith(str(case.project.root))
        # Of the many files that are written into a hidden folder, some stand for all.
        if is_ours and (event == "os.rename" or len(states) < 10 or next(turns) % 25 == 0):
            states.append((case.written(), case.other_sources() == sources))

    turns = count()
    with before_each_change(format):
        assert case.run().exit_code == 0
    new = case.written()
    assert states and new != old
    for written, are_sources_kept in states:
        assert are_sources_kept
        for now, before, after in zip(written, old, new, strict=True):
            # Only Linux swaps two folders in one step. Elsewhere the old one is briefly away.
            is_away = sys.platform != "linux" and case.words == ["build"] and not now
            assert now in (before, after) or is_away


@pytest.mark.parametrize("room", [0, 1])
def test_a_full_disk(case, room):
    old, sources, files = case.written(), case.other_sources(), count()

    def fill(event, path):
        if event == "open" and str(path).startswith(str(case.project.root)) and next(files) >= room:
            raise OSError(errno.ENOSPC, "No space left on device")

    with before_each_change(fill):
        result = case.run()
    assert result.exit_code == 1
    assert "No space left" in result.output
    assert case.written()[-1] == old[-1]
    assert case.other_sources() == sources
    assert case.run().exit_code == 0


def test_two_runs_at_once(case, tmp_path):
    alone = Case(tmp_path / "alone/project", case.words[0])
    alone.run()
    sources, command = case.other_sources(), [sys.executable, "-m", "rulepress", *case.words]
    options = {"cwd": case.project.root, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    runs = [subprocess.Popen(command, **options) for _ in range(2)]
    assert not any(b"internal" in run.communicate()[0] for run in runs)
    assert 0 in [run.returncode for run in runs]
    assert case.written() == alone.written()
    assert case.other_sources() == sources
