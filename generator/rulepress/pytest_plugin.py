"""Makes each example in a book one pytest item: `pytest rules_src`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from .diagnostics import Refusal

if TYPE_CHECKING:
    from .verify import Test

_TESTS = pytest.StashKey[dict[Path, list["Test"]]]()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> BookFile | None:
    folder = next((each for each in file_path.parents if each.parent.name == "rules_src"), None)
    if folder is None or file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    return BookFile.from_parent(parent, path=file_path, folder=folder)


class BookFile(pytest.File):
    def __init__(self, *, folder: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._folder = folder

    def collect(self) -> Iterator[BookTest]:
        known = self.config.stash.setdefault(_TESTS, {})
        tests = known[self._folder] = known[self._folder] if self._folder in known else self._load()
        for test in list(tests):
            if test.span is None or self._folder.parent.parent / test.span.file.name == self.path:
                tests.remove(test)
                yield BookTest.from_parent(self, name=test.name, test=test)

    def _load(self) -> list[Test]:
        """The book's tests. A faulty book has one, which fails with its diagnostics."""
        # Imported late, since pytest loads this module for every project.
        from .project import Project, Run
        from .verify import Test, tests_of

        run = Run()
        project = Project(self._folder.parent.parent, run)
        with run.report.catching():
            id = project.book_holding(self._folder)
            return list(tests_of(project.edition(id).book)) if id else []

        def fail() -> None:
            raise Refusal(run.report)

        return [Test("check", None, fail)]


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
