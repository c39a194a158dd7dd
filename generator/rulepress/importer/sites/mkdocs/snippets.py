"""Brings a MkDocs site's snippets into the book."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ....diagnostics import Refusal, Report, SourceFile, Text
from ....diagnostics.places import Edit
from ....frontend.source.files import is_file
from ....frontend.source.markdown import find_marks
from ....frontend.source.markdown.blocks import MAX_CHARACTERS
from ....frontend.source.markdown.mkdocs import fenced_lines, tab_edits
from ....frontend.source.markdown.snippet_lines import file_named, part_named, snippet_lines
from ...imported_page import ImportedPage
from ...names import cleaned_path
from ..values import Lose

_DEEPEST = 8
# Front matter, other snippets, other tools' comments, and what the import takes out.
_NEEDS_REWRITING = re.compile(r"\A---|8<-+(?! *\[|-)|%%|\{[{%#]|<(?:script|style|iframe|svg)")


@dataclass
class SiteSnippets:
    root: Path  # of all that is imported
    bases: list[Path]
    read: Callable[[Path], SourceFile]
    lose: Lose
    files: dict[str, str] = field(default_factory=dict)  # by their paths in the book
    used: set[Path] = field(default_factory=set)
    _copied: set[str] = field(default_factory=set)

    def rewrite(self, page: ImportedPage) -> None:
        """Point each line at the book's copy. A snippet that must be rewritten goes in whole."""
        for depth in range(_DEEPEST + 1):
            if not (edits := list(self._edits(page))):
                return
            if depth == _DEEPEST or sum(len(edit.new) for edit in edits) > MAX_CHARACTERS:
                message = "snippets nest too deeply here, or are too long, so the rest are left out"
                self.lose(page.place(edits[0].start), message, "copy in what the page needs")
                edits = [Edit(edit.start, edit.end, "") for edit in edits]
            page.edit(edits)

    def _edits(self, page: ImportedPage) -> Iterator[Edit]:
        text = Text.without_file(page.text)
        code = fenced_lines(text)
        for line in snippet_lines(text):
            if any(name not in self.files for name in map(file_named, line.names)):
                page.note_unprinted(line.start, line.end)
                shown = (self._shown(page, name, line.start in code) for name in line.names)
                whole = re.sub(r"(?m)^(?=.)", line.margin, "\n".join(filter(None, shown)))
                yield Edit(line.start, line.end, whole)

    def keep(self, name: str) -> str | None:
        """Copy a snippet into the book, and return its path there, or None if there is none."""
        if (path := self._find(name)) is None:
            return None
        inside = path.relative_to(self.root).as_posix()
        short = re.sub(r"^(?:docs/)?[_.]?(?:includes|snippets)/", "", inside)
        kept, text = f"_snippets/{cleaned_path(short)}", self.read(path).text
        if self.files.get(kept, text) != text:
            kept = f"_snippets/all/{cleaned_path(inside)}"
        self.files[kept] = text
        return kept

    def is_plain(self, name: str) -> bool:
        """Return whether a snippet can be copied as it is, having no link and no heading."""
        path = self._find(name)
        text = Text.of(self.read(path)) if path else Text.without_file("")
        has_marks = find_marks(text.edited(tab_edits(text)), Report())
        return not (has_marks or _NEEDS_REWRITING.search(text))

    def _shown(self, page: ImportedPage, name: Text, is_code: bool) -> str:
        file, place = file_named(name), page.place(name.span.start, name)
        if file in self.files:
            return f'--8<-- "{name}"'
        if (path := self._find(file)) is None:
            message = f"what is imported has no snippet `{file}`, so this line is left out"
            self.lose(place, message, "put the file in the book's `_snippets/`, and name it again")
            return ""
        try:
            part = part_named(name, Text.of(self.read(path)))
        except Refusal as refusal:
            message = f"{refusal.diagnostics[0].message}, so this line is left out"
            self.lose(place, message, "name another")
            return ""
        if (is_code and "8<-" not in part) or self.is_plain(file):
            return f'--8<-- "{self.keep(file)}{name.removeprefix(file)}"'
        if name in self._copied:
            message = f"`{name}` has links or headings, so each page now has a copy of it"
            self.lose(self.read(path).top, message, "to share it again, put it in `_snippets/`")
        self._copied.add(name)
        return re.sub(r"(?s)\A---\n.*?\n---\n", "", part).rstrip("\n")

    def _find(self, name: str) -> Path | None:
        """Return the file, unless it lies outside what is imported or may be a tool's secret."""
        if "\0" in name:
            return None
        for base in self.bases:
            path = Path(os.path.realpath(base / name))
            if path.is_relative_to(self.root) and is_file(path):
                is_dotted = any(part.startswith(".") for part in path.relative_to(self.root).parts)
                if not is_dotted or path.suffix == ".md":
                    self.used.add(path)
                    return path
        return None
