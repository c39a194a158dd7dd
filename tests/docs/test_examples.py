"""Runs the examples in README.md and under docs/. A new page needs no new test.

Each page gets an empty folder, and its fenced blocks are taken from top to bottom:

- A block with `title="rules_src/demo/x.yaml"` in its info string is written to that path, over
  any earlier file. A book with no book.yaml is given one. GitHub does not show the title, so
  name the file in the prose where it matters.
- A `yaml` or `markdown` block with no title is a page of the book `demo` for a moment: it sees
  the files so far, is tested, and is removed.
- Written files must pass `rulepress test` before the next command, before one of them is
  replaced, and at the end of the page. To show a mistake, follow the file with a `console` block
  that shows its `error[...]`, and then write the file again.
- In a `console` block, `$ rulepress ...` is run in-process and must print the lines under it.
  A line `...` stands for any number of lines; blank lines and trailing spaces do not count.
  A command must exit with 0 unless an error is shown. `$ cd DIR` moves later commands and files.
- A `pycon` block is a doctest, run in the project. Names carry over to the page's later blocks.
- Any other block (`sh`, `text`, `python`) is not run.

A page that holds the comment `<!-- uses the sample books -->` starts with a copy of rules_src/.
"""

import doctest
import os
import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from rulepress.cli.commands import app
from rulepress.cli.progress import ProgressLines

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SUFFIXES = {"yaml": ".yaml", "markdown": ".md"}
SHOWS_ERROR = re.compile(r'^error\[|^::error|"severity": "error"', re.MULTILINE)


@pytest.fixture(autouse=True)
def no_progress_lines(monkeypatch):
    """Silence the progress lines, which a command prints only when the machine is slow."""
    monkeypatch.setattr(ProgressLines, "__call__", lambda *_: None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work(page, tmp_path):
    text = page.read_text("utf-8")
    if "<!-- uses the sample books -->" in text:
        shutil.copytree(ROOT / "rules_src", tmp_path / "rules_src")
    with chdir(tmp_path):
        Reader(page.name).follow(text)


@pytest.mark.parametrize(
    "text",
    [
        "```yaml\nconstant: {a: 1}\n```",
        '```markdown title="rules_src/demo/a.md"\n[[nowhere]]\n```',
        "```console\n$ rulepress roll 1+1\n3\n```",
        "```console\n$ rulepress roll 1+\n...\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
    ],
)
def test_a_wrong_example_is_noticed(text, tmp_path):
    with chdir(tmp_path), pytest.raises(AssertionError):
        Reader("wrong.md").follow(text)


class Reader:
    """Does what a page says, in the current folder."""

    def __init__(self, name):
        self.name = name
        self.place = name
        self.untested = set()
        self.names = {}

    def follow(self, text):
        for block in MarkdownIt().parse(text):
            if block.type == "fence":
                self.take(block.info, block.content, line=block.map[0] + 1)
        self.test_files()

    def take(self, info, content, line):
        self.place = f"{self.name}:{line}"
        language = info.partition(" ")[0]
        if title := re.search(r'title="([^"]+)"', info):
            self.write(Path(title[1]), content)
        elif language in SUFFIXES:
            path = Path("rules_src/demo/untitled").with_suffix(SUFFIXES[language])
            self.write(path, content)
            self.test_files()
            path.unlink()
        elif language == "console":
            self.run_commands(content)
        elif language == "pycon":
            self.run_python(content, line)

    def write(self, path, content):
        if path in self.untested:
            self.test_files()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
        self.untested.add(path)
        if path.parts[0] == "rules_src":
            book = Path(*path.parts[:2], "book.yaml")
            if not book.exists():
                book.write_text(f"title: {book.parent.name.title()}\n", "utf-8")

    def test_files(self):
        if self.untested and Path("rules_src").exists():
            result = rulepress("test")
            assert result.exit_code == 0, f"at or before {self.place}\n{result.output}"
        self.untested.clear()

    def run_commands(self, content):
        if SHOWS_ERROR.search(content):
            self.untested.clear()
        self.test_files()
        before, *commands = re.split(r"^\$ ", content, flags=re.MULTILINE)
        assert not before, f"{self.place}: a console block starts with `$ `"
        for each in commands:
            command, _, shown = each.partition("\n")
            program, *words = shlex.split(command, comments=True)
            if program == "cd":
                os.chdir(*words)
                continue
            assert program == "rulepress", f"{self.place}: put `{command}` in an `sh` block"
            result = rulepress(*words)
            told = f"{self.place}: `{command}` printed\n{result.output}"
            assert matches(shown, result.output), told
            assert (result.exit_code != 0) == bool(SHOWS_ERROR.search(shown)), told

    def run_python(self, content, line):
        self.test_files()
        test = doctest.DocTestParser().get_doctest(content, self.names, self.name, self.name, line)
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        told = []
        result = runner.run(test, out=told.append, clear_globs=False)
        assert not result.failed, "".join(told)
        self.names = test.globs


def rulepress(*words):
    return CliRunner().invoke(app, words, env={"RULEPRESS_DEBUG": "1"}, catch_exceptions=False)


def matches(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) for line in lines_of(shown)
    )
    return re.fullmatch(pattern, "".join(lines_of(printed)))


def lines_of(text):
    return [line.rstrip() + "\n" for line in text.splitlines() if line.strip()]
