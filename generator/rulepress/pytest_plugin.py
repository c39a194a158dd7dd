"""Makes each example in a book one pytest item: `pytest rules_src`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import pytest

from .diagnostics import Refusal

if TYPE_CHECKING:
    from .verify import Test

_TESTS = pytest.StashKey[dict[Path, list[tuple[Path, "Test"]]]]()


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """A book may have a folder with a name that pytest passes over elsewhere."""
    is_in_a_book = collection_path.name in ("build", "dist") and _book_folder(collection_path)
    return False if is_in_a_book else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> BookFile | None:
    folder = _book_folder(file_path)
    if folder is None or file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    return BookFile.from_parent(parent, path=file_path, folder=folder)


def _book_folder(path: Path) -> Path | None:
    return next((each for each in (path, *path.parents) if each.parent.name == "rules_src"), None)


class BookFile(pytest.File):
    def __init__(self, *, folder: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._folder = folder

    def collect(self) -> Iterator[BookTest]:
        known = self.config.stash.setdefault(_TESTS, {})
        if self._folder not in known:
            known[self._folder] = self._load()
        for path, test in known[self._folder]:
            if _same_name(path, self.path):
                yield BookTest.from_parent(self, name=test.name, test=test)

    def _load(self) -> list[tuple[Path, Test]]:
        """The book's tests, each with its file. A faulty book has one, which shows the faults."""
        # Imported late, since pytest loads this module for every project.
        from .project.driver import Project
        from .project.run import Run
        from .verify import Test, tests_of

        run = Run()
        project = Project(self._folder.parent.parent, run)
        with run.report.catching():
            id = project.book_holding(self._folder)
            tests = tests_of(project.edition(id).book) if id else ()
            return [(project.root / t.span.file.name if t.span else self.path, t) for t in tests]

        def fail() -> None:
            raise Refusal(run.report)

        return [(self.path, Test("check", None, fail))]


def _same_name(one: Path, other: Path) -> bool:
    """A Mac may spell an accent in a file's name as a character of its own."""
    return normalize("NFC", str(one)) == normalize("NFC", str(other))


class BookTest(pytest.Item):
    def __init__(self, *, test: Test, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._test = test

    def runtest(self) -> None:
        self._test.run()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, Refusal):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return self.path, self._test.span.line - 1 if self._test.span else None, self.name
