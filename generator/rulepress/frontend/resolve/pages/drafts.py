"""Drafts a book's pages, and gives each its address."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ....diagnostics import Code, Text
from ....language.types import RowType
from ....model import Contents, Definition, Mark, Prose, RowRef, Shown, Slot, Table
from ....model.display import slug, title_of
from ....util.numbering import Numbering
from ...source import nodes
from ...source.folder import WrittenPage, read_markdown
from ...source.markdown import plain_text
from ...source.nodes import Node, Scalar
from ...source.shapes import TableShape
from ..context import Context
from ..former_names import former_names, refuse_taken
from ..prose import DraftHeading, Locals, draft, draft_joined, printed
from ..values import items_of


@dataclass(eq=False)
class DraftPage:
    path: str  # its address
    name: str  # its path in the book's folder, or what that would be
    title: str
    prose: Prose
    aliases: list[str] = field(default_factory=list)
    written: WrittenPage | None = None
    is_listed: bool = True
    formerly: tuple[str, ...] = ()  # its earlier addresses
    anchors: dict[str, str] = field(default_factory=dict)  # of definitions, by id
    sections: dict[str, str] = field(default_factory=dict)  # every anchor, with its heading's words


def address_of(name: str) -> str:
    """`Gear/Food & Sleep` is at `gear/food-sleep`, and a folder's `index` at the folder."""
    parts = [slug(part) or "page" for part in name.split("/")]
    return "/".join(parts[:-1] if parts[-1] == "index" else parts)


def aliases_of(context: Context, node: Node | None) -> list[str]:
    return [] if node is None else [context.words(item) for item in items_of(node)]


def draft_pages(
    context: Context, definitions: dict[str, Definition], title: str, description: str
) -> dict[str, DraftPage]:
    """The pages by address, in path order. A row that gets a page is told so in `definitions`."""
    pages: dict[str, DraftPage] = {}
    addresses, templates = Numbering(pages), _row_templates(context, definitions)
    template_files = {template.span.file.name for template in templates.values()}
    for written in sorted(context.registry.book.pages.values(), key=lambda p: p.name.casefold()):
        is_template = written.span.file.name in template_files
        if is_template or context.flag(written.settings.get("hidden")):
            continue
        page = _written_page(context, written, title)
        if first := pages.get(page.path):
            message = f"this page and `{first.name}` would both be at `{page.path}/`"
            context.report.error(Code.ADDRESS_CLASH, written.span, message, "rename one of them")
            page.path = addresses.unclaimed(page.path)
        pages[page.path] = page
    for id, template in templates.items():
        table = definitions[id]
        if isinstance(table, Table):
            definitions[id] = _add_row_pages(context, table, template, pages)
    if "" not in pages:
        blurb = (Shown(description), "\n\n") if description else ()
        pages[""] = DraftPage("", "index", title, _headed(Prose((*blurb, Contents())), title))
    _add_former_addresses(context, pages)
    return pages


def heading_words(context: Context, heading: DraftHeading) -> str:
    return plain_text(printed(context, heading.text))


def _written_page(context: Context, written: WrittenPage, book_title: str) -> DraftPage:
    parts = list(draft_joined(context, written.prose).parts)
    path = address_of(written.name)
    last = written.name.removesuffix("/index").rpartition("/")[2]
    heading = _first_heading(context, parts)
    title = context.words(written.settings.get("title")) or heading
    title = title or (book_title if not path else last if last != last.lower() else title_of(last))
    aliases = aliases_of(context, written.settings.get("aliases"))
    aliases += [heading] * (heading not in ("", title))
    return DraftPage(
        path, written.name, title, _headed(Prose(tuple(parts)), title), aliases, written
    )


def _add_former_addresses(context: Context, pages: dict[str, DraftPage]) -> None:
    """A former path starts at the book's folder, like a path in a link."""
    former: list[tuple[str, Scalar]] = []
    for page in pages.values():
        settings = page.written.settings if page.written else {}
        names = former_names(context, settings.get("formerly"))
        paths = (re.sub(r"(?i)\.(md|ya?ml)$", "", name).strip("/") for name in names)
        page.formerly = tuple(map(address_of, paths))
        former += zip(page.formerly, names, strict=True)
    refuse_taken(context, former, pages)


def _row_templates(context: Context, ids: Iterable[str]) -> dict[str, Text]:
    """The prose for each row's page, by table."""
    registry, templates = context.registry, dict[str, Text]()
    for id in ids:
        written = registry.written[id]
        if not isinstance(written.shape, TableShape) or written.shape.page is None:
            continue
        with context.report.catching():
            path = context.file(nodes.words(written.shape.page), written.page.folder)
            registry.files_read.add(path)
            templates[id], _ = read_markdown(registry.book.sources.read_text(path), context.report)
    return templates


def _add_row_pages(
    context: Context, table: Table, template: Text, pages: dict[str, DraftPage]
) -> Table:
    slot, rows = Slot("row", "Row", RowType(table.id)), []
    addresses = Numbering(pages)
    for row in table.rows:
        prose = draft(context, template, Locals((slot,), {"row": RowRef(table.id, row.key)}))
        name = row.key if not table.by_range else str(row.cells[0])
        title = _first_heading(context, list(prose.parts)) or name
        address = addresses.unclaimed(f"{slug(table.id) or 'table'}/{slug(row.key) or 'row'}")
        pages[address] = DraftPage(address, address, title, _headed(prose, title))
        rows.append(replace(row, page=address))
    return replace(table, rows=tuple(rows))


def _first_heading(context: Context, parts: list[str | Mark]) -> str:
    heading = next((part for part in parts if isinstance(part, DraftHeading)), None)
    return heading_words(context, heading) if heading and heading.level == 1 else ""


def _headed(prose: Prose, title: str) -> Prose:
    """Every page starts with a first-level heading."""
    first = next((part for part in prose.parts if isinstance(part, DraftHeading)), None)
    if first and first.level == 1:
        return prose
    words = Shown(title)
    return Prose(("# ", DraftHeading(1, Prose((words,)), ""), words, "\n\n", *prose.parts))
