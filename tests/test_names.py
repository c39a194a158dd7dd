"""One name means one thing."""

import ast
from pathlib import Path

import rulepress
from rulepress.util.grouping import grouped

SOURCE = Path(rulepress.__file__).parent
# These mirror one another on purpose, and are named with their module, as in `ir.Call`.
MIRRORS = ("language/syntax.py", "language/tree.py", "ir/nodes.py", "runtime/", "releases/schema/")


def test_no_two_public_classes_share_a_name():
    files = (path.relative_to(SOURCE).as_posix() for path in sorted(SOURCE.rglob("*.py")))
    homes = grouped(
        (node.name, file)
        for file in files
        if not file.startswith(MIRRORS)
        for node in ast.parse((SOURCE / file).read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert homes["Book"] == ["model/book.py"]
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
