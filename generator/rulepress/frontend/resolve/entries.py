"""Finds the pages that are a table's rows, and the files that are only templates."""

import posixpath
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from ...diagnostics import Code, Form, Kind, Refusal, Report, Symbol, did_you_mean
from ...model.display import folded
from ...util.grouping import grouped
from ...util.memo import once, recorded
from ..source import nodes
from ..source.files import folder_of
from ..source.folder import WrittenPage, is_private
from ..source.inherited import is_inherited
from ..source.nodes import Node, Scalar
from ..source.shapes import DefinitionShape, RuleShape, TableShape
from .addresses import address_of, natural_order, path_starts
from .context import Context
from .registry import Registry
from .values import items_of


def entry_pages(context: Context, id: str, *, hidden: bool = False) -> list[WrittenPage] | None:
    """Return a table's entries in order, or None unless its `source` is a folder.

    With `hidden`, return the pages that would be entries if they were not hidden.
    """
    written = context.registry.written[id]
    if not isinstance(written.shape, TableShape) or not isinstance(written.shape.source, Scalar):
        return None
    folder = find_folder(context, written.shape.source)
    if folder is None:
        return None
    path = context.book.sources.name_of(context.book.folder / folder)
    context.report.use(Symbol(Kind.FILE, f"{path}/"), written.shape.source.span, Form.PATH)
    templates = template_files(context)
    inside = _pages_in(context.registry, folder)
    left_out = _left_out(context, written.shape, inside)
    pages = [
        page
        for name, page in inside.items()
        if name not in left_out and page.front_matter
        if posixpath.basename(name).lower() != "index" and page.span.file.name not in templates
        if context.is_hidden(page) == hidden
    ]
    return sorted(pages, key=lambda page: natural_order(address_of(page.name)))


@recorded
def _pages_in(registry: Registry, folder: str) -> dict[str, WrittenPage]:
    return {n[len(folder) :]: p for n, p in registry.book.pages.items() if n.startswith(folder)}


def has_lost_entries(context: Context) -> bool:
    """Return whether a fault, which is reported elsewhere, may hide that some pages are entries."""
    quiet = Context(context.registry, Report())
    quiet.map(lambda id: entry_pages(quiet, id), context.registry.table_ids)
    return context.book.may_have_lost("source") or bool(quiet.report.failures)


def is_title(level: int, words: str, entry: WrittenPage) -> bool:
    """Return whether an entry's first heading names it. A lower one must repeat the file's name."""
    return level == 1 or folded(words) == folded(posixpath.basename(entry.name))


def templates_named(shape: DefinitionShape | None) -> dict[str, Node]:
    """Return the names of the Markdown files that a definition is laid out by, by their keys."""
    if not isinstance(shape, TableShape | RuleShape):
        return {}
    named = {"page": shape.page if isinstance(shape, TableShape) else None, "card": shape.card}
    return {key: node for key, node in named.items() if node is not None}


def template_files(context: Context) -> set[str]:
    """Return the files that are named as a `page` or a `card`, which are no pages themselves."""
    return _template_files(context.registry)


@recorded
@once
def _template_files(registry: Registry) -> set[str]:
    quiet = Context(registry, Report())  # their faults are reported where they are read
    named = [
        (node, written.page.folder)
        for written in registry.written.values()
        for node in templates_named(written.shape).values()
    ]

    def name_of(template: tuple[Node, Path]) -> str:
        return registry.book.sources.name_of(quiet.file(nodes.words(template[0]), template[1]))

    return set(quiet.map(name_of, named))


def _left_out(context: Context, shape: TableShape, inside: Mapping[str, WrittenPage]) -> set[str]:
    """Return the pages that `without` names, alone or by their folder, from those `inside`."""
    if not (listed := context.map(nodes.words, items_of(shape.without))):
        return set()
    by_address = grouped((path, name) for name in inside for path in path_starts(address_of(name)))
    left_out: set[str] = set()
    for typed in listed:
        address = address_of(re.sub(r"(?i)\.md$", "", typed).strip("/"))
        names = by_address.get(address, [])
        if len(names) == 1 and address_of(names[0]) == address:
            context.report.use(Symbol(Kind.PAGE, inside[names[0]].name), typed.span, Form.PATH)
        if not names:
            message = f"the table's folder has no page `{typed}` to leave out"
            hint = did_you_mean(typed, inside, "give its path from that folder")
            context.report.warning(Code.MISSING_FILE, typed.span, message, hint)
        left_out.update(names)
    return left_out


def find_folder(context: Context, source: Scalar) -> str | None:
    """Return how the names of the pages in the folder begin, or None if a file is meant."""
    if is_inherited(source.span):  # which is written in full, and may have no pages left
        return source.lstrip("/")
    own = folder_of(source.span)
    typed = unicodedata.normalize("NFC", source.replace("\\", "/"))
    if "*" in typed and typed.lower().endswith(("*", ".md")):
        hint = f"name only their folder: `source: {typed.partition('*')[0] or '.'}`"
        raise Refusal.of(Code.MISSING_FILE, source.span, "`source` takes no `*`", hint)
    if not typed or (posixpath.splitext(typed)[1] and not typed.endswith("/")):
        return None
    folders = _folders(context.registry)
    by_case = {folder.casefold(): folder for folder in folders} | {"./": ""}
    for base in (own, ""):
        path = posixpath.normpath(posixpath.join(base, typed)).lstrip("/") + "/"
        if (folder := by_case.get(path.casefold())) is not None:
            if is_private(folder):
                message = f"`{source}` holds no pages, since a name in its path starts with `_`"
                raise Refusal.of(Code.MISSING_FILE, source.span, message, "rename the folder")
            return folder
    if context.book.sources.is_folder(context.book.folder / own / typed) and ".." not in typed:
        return posixpath.join(own, typed, "")  # it is empty so far
    if not typed.endswith("/"):
        return None
    hint = did_you_mean(typed, folders, "give its path from this file's folder")
    raise Refusal.of(Code.MISSING_FILE, source.span, f"this book has no folder `{source}`", hint)


@recorded
@once
def _folders(registry: Registry) -> list[str]:
    """Return each folder that holds a page or a file, however deep, with a slash at its end."""
    names = (*registry.book.pages, *registry.book.files)
    inner = {name[: name.rfind("/") + 1] for name in names}
    return sorted({each[: at + 1] for each in inner for at in range(len(each)) if each[at] == "/"})
