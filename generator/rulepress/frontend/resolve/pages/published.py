"""What a book puts on the site's disk: which of its files, and under what names."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ....diagnostics import Code, Report, SourceFile, Span, listed
from ....model.display import slug
from ....util.files import (
    MAX_ADDRESS_BYTES,
    MAX_NAME_BYTES,
    case_blind,
    fits_on_disk,
    is_refused_by_windows,
)
from ....util.hashing import digest
from ...source.attachments import danger_in_file
from ...source.files import Sources
from ...source.folder import BOOK_FILES
from .outline import Outline


def harmless_files(sources: Sources, files: dict[str, Path], report: Report) -> dict[str, str]:
    """The digest of each file that may be published, by its address."""
    digests = {}
    for address, path in files.items():
        with report.catching():
            content = sources.read_bytes(path, is_source=False)
            if danger := danger_in_file(address, content):
                message = f"this file is not published, since {danger}"
                hint = "save a picture as PNG or plain SVG; offer anything else in a ZIP file"
                report.warning(Code.UNSAFE_FILE, _top(sources, path), message, hint)
            else:
                digests[address] = digest(content)
    return digests


def check_addresses(outline: Outline, files: dict[str, Path]) -> None:
    """Every address must be a path of its own on any disk."""
    report, seen = outline.context.report, dict[str, str]()
    book = outline.context.registry.book
    settings = _top(book.sources, book.folder / BOOK_FILES[0])
    addresses = [(slug(book.id), settings), *_addresses(outline, files, settings)]
    _warn_of_reserved_names(addresses, report)
    for address, place in addresses:
        if not fits_on_disk(address):
            message = (
                f"the address `{address[:40]}…` is too long: it may have "
                f"{MAX_ADDRESS_BYTES:,} bytes, and {MAX_NAME_BYTES} between slashes"
            )
            report.error(Code.LIMIT, place, message, "shorten the name that it is made from")
    for address, place in _addresses(outline, files, settings):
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
        for row in getattr(definition, "rows", ())
    }
    for page in outline.pages.values():
        place = page.written.span if page.written else rows.get(page.path, otherwise)
        yield from ((address, place) for address in (page.path, *page.formerly))
    yield from ((address, _top(registry.book.sources, path)) for address, path in files.items())


def _top(sources: Sources, path: Path) -> Span:
    return SourceFile(sources.name_of(path)).top
