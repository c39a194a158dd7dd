"""Runs Typst on a staging folder, outside which it sees no file, font or package."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import typst

from ...diagnostics import Code, Refusal, SourceFile, Span
from ...util.files import write_files

_PACKAGE = re.compile(r'^[^/\n]*?\b(?:import|include)\s*\(?\s*"@', re.MULTILINE)
_FAULTY_LINE = re.compile(r"┌─ (?:.*[/\\])?layout[/\\](.+):([0-9]+):[0-9]+")
_HINT = "compare it with the theme's file of the same name"


class Typesetter:
    def __init__(self, folder: Path, templates: Mapping[str, Path]) -> None:
        self.folder = folder
        self._templates = templates
        for name, path in templates.items():
            self.add(f"layout/{name}", path.read_bytes())
            if path.suffix == ".typ":
                self._refuse_packages(name)

    def add(self, name: str, content: str | bytes) -> str:
        write_files(self.folder, {name: content})
        return name

    def fonts(self) -> typst.Fonts:
        """Return Typst's own and the staged fonts, so that every machine prints alike."""
        return typst.Fonts(include_system_fonts=False, font_paths=[str(self.folder)])

    def ask(self, question: str, subject: object) -> Any:
        """Return the answer of a function in questions.typ."""
        self.add("question.json", json.dumps({"name": question, "subject": subject}))
        answer = self._compiler("questions.typ").query("<answer>", field="value", one=True)
        return json.loads(answer)

    def typeset(self, book: Mapping[str, object]) -> bytes:
        self.add("book.json", json.dumps(book))
        try:
            pdf = self._compiler("book.typ").compile(format="pdf", timestamp=0)
        except typst.TypstError as error:
            message = f"the PDF's template failed: {error.message}"
            hints = error.hints or [_HINT]
            raise Refusal.of(Code.TEMPLATE_FAILED, self._blame(error), message, *hints) from None
        assert isinstance(pdf, bytes)
        return pdf

    def _compiler(self, name: str) -> typst.Compiler:
        root, packages = str(self.folder), str(self.folder / "packages")
        return typst.Compiler(
            str(self.folder / "layout" / name),
            root=root,
            font_paths=self.fonts(),
            package_path=packages,
            package_cache_path=packages,
        )

    def _refuse_packages(self, name: str) -> None:
        """Refuse a template that imports a package, which Typst would download."""
        source = self._source(name)
        if found := _PACKAGE.search(source.text):
            hint = "copy the package's files beside the template, and import them by path"
            message = "a template cannot import a package"
            raise Refusal.of(Code.TEMPLATE_FAILED, source.line_at(found.end()), message, hint)

    def _blame(self, error: typst.TypstError) -> Span | None:
        found = _FAULTY_LINE.search(error.diagnostic)
        if not found or found[1] not in self._templates:
            return None
        return self._source(found[1]).line(int(found[2]) - 1)

    def _source(self, name: str) -> SourceFile:
        text = self._templates[name].read_text("utf-8", errors="replace")
        return SourceFile(f"site_templates/pdf/{name}", text)
