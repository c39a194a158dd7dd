from textwrap import dedent

import pytest


class Importer:
    """Imports files into the scratch project as the book `new`."""

    def __init__(self, project, folder):
        self.project, self.folder = project, folder

    def __call__(self, files, path=""):
        """Gives each warning as its code, its place and its message."""
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            data = dedent(content).lstrip("\n").encode() if is_text else content
            (self.folder / name).write_bytes(data)
        found = self.project.json("import", str(self.folder / path), "--book", "new")["diagnostics"]
        assert [each for each in found if each["severity"] == "error"] == []
        return [(each["code"], f"{each['file']}:{each['line']}", each["message"]) for each in found]

    def refusal(self, name, content):
        """Gives the one error that importing this file meets, as text with its hints."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(content)
        result = self.project.run("import", str(self.folder / name), "--book", "new")
        assert (result.exit_code, result.output.count("error[")) == (1, 1), result.output
        return " ".join(result.output.split())

    def source(self, name):
        return (self.project.root / "rules_src/new" / name).read_text("utf-8")

    def names(self):
        book = self.project.root / "rules_src/new"
        return sorted(p.relative_to(book).as_posix() for p in book.rglob("*") if p.is_file())

    def roll(self, formula, rolls=""):
        return self.project.json("roll", formula, "--book", "new", f"--rolls={rolls}")["value"]


@pytest.fixture
def bring(project, tmp_path_factory):
    return Importer(project, tmp_path_factory.mktemp("originals") / "old")
