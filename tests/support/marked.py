"""Sources with their expected faults written in them.

`«code»` stands just before the character where that fault is reported, and `«code: words»` also
asks for those words in its message or hints. No other fault may be reported.
"""

import re
from textwrap import dedent

MARK = re.compile(r"«([a-z-]+)(?:: (.*?))?»")


def assert_faults(project, files):
    """`files` are a book's files by name, or the text of its one YAML file."""
    expected = []
    for name, content in ({"data.yaml": files} if isinstance(files, str) else files).items():
        if isinstance(content, str):
            text = dedent(content).lstrip("\n")
            expected += _marks(name, text)
            content = MARK.sub("", text).encode(errors="surrogateescape")
        project.write({name: content})
    found = project.diagnostics()
    shown = "\n\n".join(map(str, found))
    assert sorted(map(_place, found)) == sorted(place for place, _ in expected), shown
    by_place = {_place(fault): fault for fault in found}
    for place, words in expected:
        fault = by_place[place]
        assert fault.hints, shown
        assert words in "\n".join([fault.message, *fault.hints]), shown


def _marks(name, text):
    for mark in MARK.finditer(text):
        lines = MARK.sub("", text[: mark.start()]).split("\n")
        yield (name, len(lines), len(lines[-1]) + 1, mark[1]), mark[2] or ""


def _place(fault):
    span = fault.span
    return span.file.name.removeprefix("rules_src/demo/"), span.line, span.column, str(fault.code)
