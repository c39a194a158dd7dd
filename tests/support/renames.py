"""Helpers for the tests of `rulepress rename`."""

import re

WEAPONS = """\
tables:
  weapons:
    columns: {name: text, damage: dice}
    rows: [[Axe, d8], [Club, d4]]
"""


def sources(project):
    folder = project.root / "rules_src"
    files = (path for path in folder.rglob("*") if path.is_file() and "_releases" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def text(project, name):
    return sources(project)[f"demo/{name}"].decode()


def rename(project, *arguments):
    result = project.run("rename", *arguments)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(project, *arguments):
    before, result = sources(project), project.run("rename", *arguments)
    assert (result.exit_code, sources(project)) == (1, before), result.output
    return result.output


def way_back(old, new):
    """The arguments that undo a rename."""
    owner = re.match(r"\w+#|(?:\w+\.)*", old)[0]
    return owner + new, old.removeprefix(owner)
