"""Prepares the prose of a book with `markdown: mkdocs`: its snippets go in before it is checked."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...diagnostics import Code, Refusal, Report, Text
from ...diagnostics.places import Edit
from ...model import MarkdownExtension
from ..source.files import DecodedFile
from ..source.folder import WrittenBook, is_private, read_markdown
from ..source.inherited import is_inherited
from ..source.markdown.blocks import MAX_CHARACTERS
from ..source.markdown.comments import comment_edits
from ..source.markdown.extensions import SNIPPETS, names_of
from ..source.markdown.mkdocs import indent_edits, mark_edits, tab_edits
from ..source.markdown.snippet_lines import (
    JoinedText,
    file_named,
    part_named,
    snippet_lines,
    without_section_lines,
)
from ..source.nodes import Scalar
from .context import Context
from .registry import FileRead

MAX_SNIPPETS = 2_000  # in one text

_Piece = tuple[Text, int, int]


@dataclass(frozen=True, eq=False)
class SnippetFile(DecodedFile):
    """A snippet, whose links are counted from the file that shows it, as in MkDocs."""

    shown_in: str = ""


def read_extensions(
    book: WrittenBook, listed: Callable[[], Sequence[MarkdownExtension]], report: Report
) -> tuple[MarkdownExtension, ...] | None:
    """Return the project's extensions if the book asks for them, or None for CommonMark."""
    node = book.shape.markdown if book.shape else None
    word = node.strip().lower() if isinstance(node, str) else None
    if node is not None and word not in ("", "commonmark", "mkdocs"):
        hint = "write `markdown: mkdocs`, or leave the line out for CommonMark"
        report.error(Code.BAD_VALUE, node.span, "there is no such kind of Markdown", hint)
    if word != "mkdocs":
        return None
    own = tuple(listed())
    inherited = book.inheritance.parent.book.extensions if book.inheritance else None
    return (*own, *(each for each in inherited or () if each.name not in names_of(own)))


def prepared(context: Context, text: Text) -> Text:
    """Return prose as the checker must see it. In a book of CommonMark, that is as it stands."""
    if context.book.extensions is None:
        return text
    return respelt(context, with_snippets(context, text))


def with_snippets(context: Context, text: Text) -> Text:
    """Return the text with its snippets filled in. What a hack inherits has them already."""
    extensions = () if is_inherited(text.span) else context.book.extensions or ()
    for snippets in (each for each in extensions if each.name == SNIPPETS):
        text = _Snippets(context, snippets.settings, text.span.file.name).filled(text)
    return text


def respelt(context: Context, text: Text) -> Text:
    """Return the text with the marks of the book's extensions spelt as CommonMark can read them."""
    if (extensions := context.book.extensions) is None:
        return text
    names = names_of(extensions)
    text = text.edited(tab_edits(text))
    text = text.edited(indent_edits(text))
    text = text.edited(mark_edits(text, names))
    return JoinedText([(text, 0, len(text))], text.span)  # which counts as typed from here on


class _Snippets:
    """The snippets of one text, which stands in the file `shown_in`."""

    def __init__(self, context: Context, settings: dict[str, Any], shown_in: str) -> None:
        self._context, self._settings, self._shown_in = context, settings, shown_in
        self._sources = context.book.sources
        self._count = self._length = 0

    def filled(self, text: Text) -> Text:
        pieces = self._pieces(without_section_lines(text), ())
        is_page = self._shown_in.endswith(".md") and not is_private(self._shown_in)
        is_page &= not isinstance(text, Scalar)  # a cell in an entry's front matter
        for name in _as_list(self._settings.get("auto_append")) if is_page else ():
            # The setting is the whole project's, so a book may well lack the file.
            if self._find(name):
                gap, named = Text("\n\n", text.span), Text(name, text.span.file.top)
                pieces += [(gap, 0, len(gap)), *self._snippet(named, "", ())]
        return JoinedText(pieces, text.span)

    def _pieces(self, text: Text, around: tuple[str, ...]) -> list[_Piece]:
        pieces, at = list[_Piece](), 0
        lines = list(snippet_lines(text))
        comments = _commented(text) if lines else []
        for line in lines:
            if any(start <= line.end and line.start < end for start, end in comments):
                continue
            pieces.append((text, at, line.start))
            at = line.end
            for number, name in enumerate(line.names):
                pieces += [(Text("\n", name.span), 0, 1)] if number else []
                pieces += self._snippet(name, line.margin, around)
        return [*pieces, (text, at, len(text))]

    def _snippet(self, name: Text, margin: str, around: tuple[str, ...]) -> list[_Piece]:
        """Return the pieces of a snippet, or none once its fault is reported."""
        if self._count > MAX_SNIPPETS or self._length > MAX_CHARACTERS:
            return []
        with self._context.report.catching():
            if name in around:
                message = f"`{name}` would be shown inside itself"
                raise Refusal.of(Code.CYCLE, name.span, message, "remove this line")
            text = part_named(name, self._read(name))
            ending = [Edit(len(text) - 1, len(text), "")] if text.endswith("\n") else []
            starts = (line.start() for line in re.finditer(r"(?m)^.", text) if margin)
            text = text.edited([*(Edit(at, at, margin) for at in starts), *ending])
            self._count, self._length = self._count + 1, self._length + len(text)
            if self._count > MAX_SNIPPETS or self._length > MAX_CHARACTERS:
                most = f"{MAX_SNIPPETS:,} snippets, of {MAX_CHARACTERS:,} characters in all"
                message = f"a text may show at most {most}"
                raise Refusal.of(Code.LIMIT, name.span, message, "link to some of them instead")
            return self._pieces(text, (*around, name))
        return []

    def _read(self, name: Text) -> Text:
        context, written = self._context, file_named(name)
        if (path := self._find(written)) is None:
            raise self._refusal(name, written)
        read = self._sources.read_text(path)
        file = SnippetFile(read.name, read.text, getattr(read, "encoding", "utf_8"), self._shown_in)
        context.report.note(FileRead(path))
        if path.suffix.lower() != ".md":
            return Text.of(file)
        prose, front = read_markdown(file, Report())
        if context.is_hidden(front):
            message = f"`{written}` is hidden, so it cannot be shown as a snippet"
            raise Refusal.of(Code.BAD_EMBED, name.span, message, "remove its `hidden: true`")
        # Lines are counted from the top of the file.
        return Text.of(file) if re.search(r":[-0-9:,]+$", name) else prose

    def _places(self, written: str) -> list[Path]:
        """Return where a name is looked for: under `base_path`, in the book, and beside it."""
        root = self._sources.root
        bases = [root.parent / each for each in _as_list(self._settings.get("base_path", "."))]
        folders = [*bases, self._context.book.folder, root]
        return [Path(os.path.normpath(folder / written)) for folder in folders]

    def _find(self, written: str) -> Path | None:
        inside = filter(self._is_inside, self._places(written))
        return next(filter(self._sources.is_file, inside), None)

    def _is_inside(self, path: Path) -> bool:
        """Return whether the file is among the sources. Those of Git and other tools are not."""
        if "\0" in str(path):
            return False
        root, real = self._sources.root.resolve(), Path(os.path.realpath(path))
        if not (real.is_relative_to(root) and path.is_relative_to(self._sources.root)):
            return False
        return not any(part.startswith(".") for part in real.relative_to(root).parts)

    def _refusal(self, name: Text, written: str) -> Refusal:
        hint = "put it in the book's `_snippets/` folder, and give its path from the book's folder"
        if "://" in written or any(map(self._sources.is_file, self._places(written))):
            root = self._sources.root.name
            message = f"`{written}` lies outside {root}, where a book may not read"
            return Refusal.of(Code.OUTSIDE_SOURCES, name.span, message, hint)
        return Refusal.of(Code.MISSING_FILE, name.span, f"there is no snippet `{written}`", hint)


def _commented(text: Text) -> list[tuple[int, int]]:
    """Return where the text's comments start and end, those in its tabs too."""
    plain = Text.without_file(str(text))
    respelt = plain.edited(tab_edits(plain))
    spans = (respelt.locate(edit.start, edit.end) for edit in comment_edits(respelt))
    return [(span.start + 1, span.end - 1) for span in spans]


def _as_list(setting: object) -> list[str]:
    values = setting if isinstance(setting, list) else [setting]
    return [each for each in values if isinstance(each, str)]
