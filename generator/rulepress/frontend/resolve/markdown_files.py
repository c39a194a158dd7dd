"""Reads the Markdown files that are no pages: cards, the templates of rows' pages, and snippets."""

from pathlib import Path

from ...diagnostics import Text
from ..source.folder import read_markdown
from ..source.front_matter import FrontMatter
from .context import Context


def read_markdown_file(context: Context, path: Path, user: str = "") -> tuple[Text, FrontMatter]:
    """Return a file's prose and front matter, which stay the same for `user` until it changes."""

    def read() -> tuple[Text, FrontMatter]:
        return read_markdown(context.book.sources.read_text(path), context.report)

    return context.recall(("markdown", path, user), (), read)
