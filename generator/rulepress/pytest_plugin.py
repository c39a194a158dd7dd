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
    """Keep a book's folder even if it has a name that pytest passes over elsewhere."""
    is_in_a_book = collection_path.name in ("build", "dist") and _book_folder(collection_path)
    return False if is_in_a_book else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> BookFile | None:
    is_data = file_path.suffix.lower() in (".yaml", ".yml") and _book_folder(file_path)
    return BookFile.from_parent(parent, path=file_path) if is_data else None


def _book_folder(path: Path) -> Path | None:
    return next((each for each in (path, *path.parents) if each.parent.name == "rules_src"), None)


class BookFile(pytest.File):
    def collect(self) -> Iterator[BookTest]:
        folder, known = _book_folder(self.path), self.config.stash.setdefault(_TESTS, {})
        assert folder
        if folder not in known:
            known[folder] = self._load(folder)
        for path, test in known[folder]:
            if _same_name(path, self.path):
                yield BookTest.from_parent(self, name=test.name, test=test)

    def _load(self, folder: Path) -> list[tuple[Path, Test]]:
        """Return the book's tests with their files. A faulty book has one, which fails."""
        # Imported late, since pytest loads this module for every project.
        from .project.driver import Project
        from .project.run import Run
        from .verify import Test, tests_of

        run = Run()
        project = Project(folder.parent.parent, run)
        with run.report.catching():
            id = project.book_holding(folder)
            tests = tests_of(project.rules(id)) if id else ()
            return [(project.root / t.span.file.name if t.span else self.path, t) for t in tests]

        def fail() -> None:
            raise Refusal(run.report)

        return [(self.path, Test("check", None, fail))]


def _same_name(one: Path, other: Path) -> bool:
    """Return whether the paths are equal, however a Mac has composed their accents."""
    return normalize("NFC", str(one)) == normalize("NFC", str(other))


class BookTest(pytest.Item):
    def __init__(self, *, test: Test, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._test = test
        self.funcargs: dict[str, object] = {}  # some other plugins fail on an item without them

    def runtest(self) -> None:
        self._test.run()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, Refusal):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return self.path, self._test.span.line - 1 if self._test.span else None, self.name
