"""Which of a book's other files are published."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ....diagnostics import Code, Refusal, Report, SourceFile, Text
from ...source import markdown
from ...source.attachments import is_markdown
from ...source.folder import is_private
from ...source.sheets.grids import SHEET_ENDINGS
from .links import Linker
from .outline import Asset, Outline


def published_files(
    outline: Outline, linked: set[Asset], other_books: Iterable[Outline]
) -> dict[str, Path]:
    """Return the files by address. What is private or a source is among them only if linked."""
    context = outline.context
    withheld = context.registry.files_read | {each.path for each in _of_hidden_pages(outline)}
    assets = outline.assets.values()
    public = [each for each in assets if not is_private(each.name) and each.path not in withheld]
    if any(each.path.suffix.lower() in SHEET_ENDINGS for each in public):  # else spare the work
        borrowed = {path for other in other_books for path in other.context.registry.files_read}
        public = [each for each in public if each.path not in borrowed]
    files = {}
    for asset in sorted({*public, *linked}, key=lambda asset: asset.address):
        if is_markdown(asset.name):
            place = SourceFile(context.registry.book.sources.name_of(asset.path)).top
            message = "this file is not published, since Markdown is published only as a page"
            hint = "to make it a page, end its name with `.md`, and start no part of it with `_`"
            otherwise = "to offer it as it is typed, put it in a ZIP file"
            context.report.warning(Code.UNSAFE_FILE, place, message, hint, otherwise)
        else:
            files[asset.address] = asset.path
    return files


def _of_hidden_pages(outline: Outline) -> set[Asset]:
    """Return the files that hidden pages show or link to."""
    book = outline.context.registry.book
    linker = Linker(outline, {book.id: outline}.get)
    for text in _hidden_prose(outline):
        for mark in markdown.find_marks(text, Report()):
            with suppress(Refusal):  # the links of a hidden page are not checked
                if isinstance(mark, markdown.Destination):
                    linker.target_of(mark.address, None, is_ordinary=True)
                elif isinstance(mark, markdown.WikiLink):
                    linker.linked_assets.update(outline.find_assets(mark.target))
    return linker.linked_assets


def _hidden_prose(outline: Outline) -> Iterator[Text]:
    context = outline.context
    for page in context.registry.book.pages.values():
        if context.flag(page.settings.get("hidden")):
            yield from (text for text in page.prose if isinstance(text, Text))
