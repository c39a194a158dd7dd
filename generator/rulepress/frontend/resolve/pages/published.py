"""What a book puts on the site's disk: which of its files, and under what names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ....diagnostics import Code, Refusal, Report, Span, Text, listed
from ....model import Book, Table, Target, parts_of, public_part
from ....model.display import slug
from ....util.files import (
    MAX_ADDRESS_BYTES,
    MAX_NAME_BYTES,
    case_blind,
    fits_on_disk,
    is_refused_by_windows,
)
from ....util.hashing import digest
from ...source import markdown
from ...source.attachments import danger_in_file, is_markdown
from ...source.files import Sources
from ...source.folder import BOOK_FILES, is_private
from ...source.json_values import JSON_ENDING
from ...source.markdown.mkdocs import tab_edits
from ...source.nodes import scalars_under
from ...source.sheets.grids import SHEET_ENDINGS
from ..context import Context
from .links import Linker
from .outline import Asset, Outline
from .snippets import find_snippets

_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->", re.DOTALL)


def published_files(
    outline: Outline, book: Book, linked: set[Asset], other_books: Iterable[Outline]
) -> dict[str, Path]:
    """Return the files by address. What is private or a source is among them only if linked."""
    context = outline.context
    withheld = context.registry.files_read | {each.path for each in _in_private_prose(outline)}
    assets = outline.assets.values()
    public = [each for each in assets if not is_private(each.name) and each.path not in withheld]
    endings = {each.path.suffix.lower() for each in public}
    if endings & {*SHEET_ENDINGS, JSON_ENDING}:  # else spare the work
        borrowed = {path for other in other_books for path in other.context.registry.files_read}
        public = [each for each in public if each.path not in borrowed]
    files, unseen = {}, _only_in_hidden_definitions(book) if linked else set()
    absent = outline.book.inheritance.absent if outline.book.inheritance else ()
    wanted = {each for each in (*public, *linked) if each.path not in absent}
    for asset in sorted(wanted, key=lambda asset: asset.address):
        if is_markdown(asset.name):
            place = outline.book.sources.top_of(asset.path)
            message = "this file is not published, since Markdown is published only as a page"
            hint = "to make it a page, end its name with `.md`, and start no part of it with `_`"
            hint += "; to show a snippet's words, embed it without its `.md`"
            otherwise = "to offer it as it is typed, put it in a ZIP file"
            context.report.warning(Code.UNSAFE_FILE, place, message, hint, otherwise)
        elif asset.address not in unseen:
            files[asset.address] = asset.path
    return files


def _only_in_hidden_definitions(book: Book) -> set[str]:
    """Return the addresses of the files that only hidden definitions, rows and columns use."""

    def files_in(root: object) -> set[str]:
        return {each.path for each in parts_of(root) if isinstance(each, Target) and each.is_file}

    used = files_in(book.definitions) - {book.appearance.logo, book.appearance.cover}
    return used - files_in(public_part(book)) if used else used


def _in_private_prose(outline: Outline) -> set[Asset]:
    """Return the files that hidden pages and comments show or link to."""
    book = outline.book
    linker = Linker(outline, {book.id: outline}.get)
    hidden = list(filter(outline.context.is_hidden, book.pages.values()))
    texts = [each for page in hidden for each in page.prose if isinstance(each, Text)]
    cells = (v for page in hidden if page.front_matter for v in page.front_matter.values.values())
    texts += (text for cell in cells for text in scalars_under(cell))
    written = (each for page in book.pages.values() for each in page.prose)
    files = {each.span.file for each in (*written, *(each.id for each in book.definitions))}
    templates = (p for p in outline.context.registry.files_read if p.suffix.lower() == ".md")
    quiet = Context(outline.context.registry, Report())  # their faults are reported already
    for file in files | outline.snippet_files | {*quiet.map(book.sources.read_text, templates)}:
        texts += (Text.of(file).part(*found.span(1)) for found in _COMMENT.finditer(file.text))
    followed: set[Asset] = set()
    for text in texts:
        for mark in markdown.find_marks(text.edited(tab_edits(text)), Report()):
            with suppress(Refusal):  # private links are not checked
                if isinstance(mark, markdown.Destination):
                    linker.target_of(mark.address, None, is_ordinary=True)
                elif isinstance(mark, markdown.WikiLink):
                    linker.linked_assets.update(outline.find_assets(mark.target))
                    for snippet in {*find_snippets(outline, mark.target)} - followed:
                        followed.add(snippet)
                        texts.append(Text.of(book.sources.read_text(snippet.path)))
    return linker.linked_assets


def safe_digests(sources: Sources, files: dict[str, Path], report: Report) -> dict[str, str]:
    """Return the digest of each file that is safe to publish, by address, and warn of the rest."""
    digests = {}
    for address, path in files.items():
        with report.catching():
            sources.confine(path)
            stamp = sources.memo.is_on and sources.provider.stamp(path)
            vet = partial(_vetted, sources, address, path)
            found, danger = sources.memo.recall(("published", path), (address, stamp), vet)
            if danger:
                message = f"this file is not published, since {danger}"
                hint = "save a picture as PNG or plain SVG; offer anything else in a ZIP file"
                report.warning(Code.UNSAFE_FILE, sources.top_of(path), message, hint)
            else:
                digests[address] = found
    return digests


def _vetted(sources: Sources, address: str, path: Path) -> tuple[str, str | None]:
    """Return a file's digest, and what makes it unsafe if anything does."""
    content = sources.read_bytes(path, is_source=False)
    return digest(content), danger_in_file(address, content)


def check_addresses(outline: Outline, files: dict[str, Path]) -> None:
    """Report each address that would not be a path of its own on every disk."""
    book, report, seen = outline.book, outline.report, dict[str, str]()
    settings = book.sources.top_of(book.folder / BOOK_FILES[0])
    addresses = [(slug(book.id), settings), *_addresses(outline, files, settings)]
    _warn_of_reserved_names(addresses, report)
    for address, place in addresses:
        if not fits_on_disk(address):
            message = (
                f"the address `{address[:40]}…` is too long: it may have "
                f"{MAX_ADDRESS_BYTES:,} bytes, and {MAX_NAME_BYTES} between slashes"
            )
            report.error(Code.LIMIT, place, message, "shorten the name that it is made from")
    for address, place in addresses[1:]:
        if (first := seen.setdefault(case_blind(address), address)) != address:
            message = f"`{first}` and `{address}` are one address on a disk that ignores case"
            report.error(Code.ADDRESS_CLASH, place, message, "rename one of them")


def _warn_of_reserved_names(addresses: list[tuple[str, Span]], report: Report) -> None:
    """Warn once of each file or folder of the site that Windows cannot hold."""
    names_at, seen = defaultdict[Span, list[str]](list), set[tuple[str, ...]]()
    for address, place in addresses:
        parts = address.split("/")
        for depth, name in enumerate(parts, 1):
            if is_refused_by_windows(name) and (path := tuple(parts[:depth])) not in seen:
                seen.add(path)
                names_at[place].append("/".join(path))
    for place, names in names_at.items():
        message = f"Windows allows no file or folder at {listed(names)}, so it cannot hold the site"
        hint = "rename the page, row, file or folder that the address is made from"
        report.warning(Code.RESERVED_NAME, place, message, hint)


def _addresses(
    outline: Outline, files: dict[str, Path], otherwise: Span
) -> Iterator[tuple[str, Span]]:
    registry = outline.context.registry
    rows = {
        row.page: registry.written[id].id.span
        for id, definition in outline.definitions.items()
        if isinstance(definition, Table)
        for row in definition.rows
    }
    for page in outline.pages.values():
        place = page.written.span if page.written else rows.get(page.path, otherwise)
        yield from ((address, place) for address in (page.path, *page.formerly))
    yield from ((address, outline.book.sources.top_of(path)) for address, path in files.items())
