"""Random edits to a project's files, and all that a check finds out, for comparing two checks."""

import re
from pathlib import Path

from rulepress.diagnostics import Refusal
from rulepress.frontend.source.provider import FileProvider
from rulepress.project.driver import Project
from rulepress.project.run import Run
from rulepress.project.workspace import Workspace

WORD = re.compile(r"[A-Za-z_]{3,}")
SETTINGS = ("hidden: true", "title: Other", "aliases: [Wolf]", "formerly: old", "draft_only: true")


def findings(project):
    """The diagnostics in order, and each book's model, files and uses."""
    with project.run.report.catching():
        project.check()
    found = {"diagnostics": list(map(str, project.run.report))}
    for id in project.folders:
        try:
            outline, book = project.outline_so_far(id), project.book_so_far(id)
        except Refusal:
            continue
        uses = outline.report.uses if outline else ()
        found[f"uses in {id}"] = [(s, at.file.name, at.start, at.end, f) for s, at, f in uses]
        rows = (row.span for table in book.tables for row in table.rows)
        found[f"rows of {id}"] = [at and (at.file.text, at.start) for at in rows]
        found[id] = repr(book).split(", ")
    return found


class Editor:
    """Edits a workspace as a restless author would, who soon undoes most of what breaks."""

    def __init__(self, root, rng):
        self.root, self.rng, self.workspace = root, rng, Workspace(root)
        paths = sorted((root / "rules_src").rglob("*"))
        sources = (path for path in paths if path.suffix in (".md", ".yaml", ".csv", ".po"))
        self.texts = {p: p.read_text("utf-8") for p in sources if "_releases" not in p.parts}
        self.words = sorted({word for text in self.texts.values() for word in WORD.findall(text)})
        self.history, self.buffers = [], {}

    def cold(self):
        return Project(self.root, Run(), provider=FileProvider(self.buffers))

    def warm(self):
        return self.workspace.project(Run())

    def edit(self, is_broken):
        """Make or undo an edit, and return the new texts by path."""
        if self.history and self.rng.random() < (0.7 if is_broken else 0.1):
            changes = self.history.pop()
        else:
            changes = self._changes()
            self.history.append({path: self.texts.get(path) for path in changes})
        for path, text in changes.items():
            self.texts[path] = text
            self.buffers[path] = None if text is None else text.encode()
            self.workspace.edit(path, text)
        return changes

    def _changes(self):
        rng = self.rng
        path, other = rng.choices([path for path, text in self.texts.items() if text], k=2)
        text, kind = self.texts[path], rng.random()
        stem = rng.choice([path.stem, rng.choice(self.words)])
        elsewhere = Path(rng.choice([path, other]).parent, stem + path.suffix)
        if kind < 0.04:
            return {path: None}
        if kind < 0.08:
            return {elsewhere: text}
        if kind < 0.14:
            return {path: None, elsewhere: text}
        if kind < 0.22:  # a name changes wherever it stands, so that the book may well stay sound
            old = rng.choice(WORD.findall(text) or ["x"])
            found = (each for each in self.texts.items() if each[1] and old in each[1])
            return {path: re.sub(rf"\b{old}\b", f"{old}s", text) for path, text in found}
        if kind < 0.28 and path.suffix == ".md":
            line = rng.choice(SETTINGS)
            has_front = text.startswith("---\n")
            return {path: f"---\n{line}\n" + (text[4:] if has_front else f"---\n{text}")}
        return {path: self._typed(text)}

    def _typed(self, text):
        rng, lines = self.rng, text.splitlines(keepends=True)
        at, line, word = rng.randrange(len(text)), rng.randrange(len(lines)), rng.choice(self.words)

        def swapped(pattern, new):
            found = rng.choice([*re.finditer(pattern, text)] or [None])
            return text[: found.start()] + new + text[found.end() :] if found else text

        return rng.choice(
            [
                *[swapped("[0-9]", str(rng.randrange(10)))] * 4,
                *[swapped(WORD, word)] * 2,
                text[:at] + rng.choice("x1 :#[{\n") + text[at:],
                text[:at] + text[at + 1 :],
                "".join(lines[:line] + lines[line + 1 :]),
                "".join(lines[: line + 1] + lines[line:]),
                "".join([*lines[:line], "\n", *lines[line:]]),
                text
                + rng.choice(["\n[[%s]]\n", "\n{{ %s }}\n", "\n![[%s]]\n", "\n## %s\n"]) % word,
            ]
        )
