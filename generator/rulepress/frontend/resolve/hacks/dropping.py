"""Takes out of a parent the definitions and pages that a hack lists under `without`."""

from collections.abc import Collection

from ....diagnostics import Code, Report, Span, did_you_mean
from ...source import nodes
from ...source.folder import WrittenBook, WrittenPage
from ...source.nodes import Mapping, Node, Scalar, Sequence
from ..addresses import address_of, without_ending
from ..values import items_of


def drop_listed(book: WrittenBook, listed: Node | None, report: Report) -> None:
    """Drop all that each name means in the parent: a definition, a page or a folder of pages."""
    assert book.inheritance
    ids = [each.id for each in book.definitions] + [id for id, _ in (*book.patterns, *book.units)]
    pages = {address_of(name): page for name, page in book.pages.items()}
    for node in items_of(listed):
        with report.catching():
            name = nodes.words(node)
            named = [pages[path] for path in _paths_named(name, pages)]
            if name in ids:
                drop_definitions(book, {name}, name.span)
            elif not named:
                message = f"`{book.inheritance.parent.name}` has no definition or page `{name}`"
                known = [*ids, *(page.name for page in pages.values())]
                hint = did_you_mean(name, known, "give an id, or the path of a page or a folder")
                report.error(Code.UNKNOWN_NAME, name.span, message, hint)
            drop_pages(book, named, name.span)


def drop_definitions(book: WrittenBook, ids: Collection[str], cause: Span) -> None:
    assert book.inheritance
    book.inheritance.definitions |= dict.fromkeys(map(str, ids), cause)
    book.definitions = [each for each in book.definitions if each.id not in ids]
    book.patterns = [each for each in book.patterns if each[0] not in ids]
    book.units = [each for each in book.units if each[0] not in ids]


def drop_pages(book: WrittenBook, pages: Collection[WrittenPage], cause: Span) -> None:
    """Drop the pages with all that they define, as deleting their files would."""
    assert book.inheritance
    gone = {*pages}
    drop_definitions(book, {each.id for each in book.definitions if each.page in gone}, cause)
    for page in pages:
        book.pages.pop(page.name, None)
        book.inheritance.pages[address_of(page.name)] = cause


def without_names_of(
    listed: list[Node], gone: Collection[str], left: Collection[str]
) -> list[Node]:
    """Return a list such as `nav`, less the names that mean only pages at the addresses `gone`."""
    dead = _names_for(gone) - _names_for(left)

    def pruned(node: Node) -> Node | None:
        if isinstance(node, Scalar):
            return None if address_of(without_ending(node.strip("/"))) in dead else node
        if isinstance(node, Mapping):
            pairs = ((key, pruned(value)) for key, value in node.items())
            kept = [(key, value) for key, value in pairs if value is not None]
            return Mapping.of(kept, node.span) if kept else None
        items = [each for each in map(pruned, node) if each is not None]
        return Sequence.of(items, node.span) if items else None

    return [each for each in map(pruned, listed) if each is not None] if dead else listed


def _names_for(paths: Collection[str]) -> set[str]:
    """Return each run of the addresses' parts, by which a page or a folder may be named."""
    split = [path.split("/") for path in paths]
    return {
        "/".join(parts[start:end])
        for parts in split
        for start in range(len(parts))
        for end in range(start + 1, len(parts) + 1)
    }


def _paths_named(name: str, paths: Collection[str]) -> list[str]:
    """Return the page at this path, and those in its folder unless a file's ending is typed."""
    stem = without_ending(name.strip("/"))
    path = address_of(stem)
    is_file = stem != name.strip("/") or not path
    return [each for each in paths if each == path or (not is_file and each.startswith(f"{path}/"))]
