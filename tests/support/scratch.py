"""A scratch project that tests write books into and run commands on."""

import json
import shutil
from pathlib import Path
from textwrap import dedent

from typer.testing import CliRunner

import rulepress
from rulepress.cli.commands import app
from rulepress.project.driver import Project
from rulepress.project.run import Run
from support.built import Site


class Scratch:
    """Its book is `demo`, unless a test names another."""

    def __init__(self, root):
        self.root = root
        self.write({"book.yaml": "title: Demo\n"})

    def write(self, files, book="demo"):
        for name, content in files.items():
            path = self.root / "rules_src" / book / name
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(dedent(content).lstrip("\n").encode() if is_text else content)
        return self

    def put(self, files):
        """Writes files by their paths from the project, such as `mkdocs.yml`."""
        return self.write(files, book="..")

    def copy_first_templates(self):
        """Override every template with its copy from Rulepress 0.1.0, which must keep working."""
        archive = Path(__file__).parents[1] / "site/first_templates.zip"
        shutil.unpack_archive(archive, self.root / "site_templates")
        return self

    def data(self, yaml):
        return self.write({"data.yaml": yaml})

    def edit(self, name, old, new, book="demo"):
        path = self.root / "rules_src" / book / name
        assert old.encode() in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))

    def diagnostics(self):
        """What checking and testing find."""
        run = Run()
        with run.report.catching():
            Project(self.root, run).test()
        return list(run.report)

    def book(self, id="demo"):
        run = Run()
        with run.report.catching():
            return Project(self.root, run).edition(id).book
        raise AssertionError("\n".join(map(str, run.report)))

    def rules(self, id="demo"):
        return rulepress.load(self.root, id)

    def run(self, command, *arguments):
        words = [command, "-C", str(self.root), *arguments]
        return CliRunner().invoke(app, words, env={"RULEPRESS_DEBUG": "1"}, catch_exceptions=False)

    def json(self, command, *arguments):
        return json.loads(self.run(command, "--format", "json", *arguments).stdout)

    def roll(self, formula, rolls=()):
        answer = self.json("roll", formula, f"--rolls={','.join(map(str, rolls))}")
        assert "value" in answer, answer
        return answer["value"]

    def release(self, version, *arguments):
        result = self.run("release", version, *arguments)
        assert result.exit_code == 0, result.output

    def build(self, *arguments):
        result = self.run("build", *arguments)
        assert result.exit_code == 0, result.output
        return Site(self.root / "site")

    def page(self, address):
        """The HTML of a built page, such as `demo/draft/data`."""
        return (self.root / "site" / address / "index.html").read_text("utf-8")
