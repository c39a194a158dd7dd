"""Drafts a book's pages, and gives each its address."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from posixpath import dirname, join

from ....diagnostics import Code, Text
from ....model import Contents, Definition, InlineValue, Prose, Record, Table
from ....model.display import folded, slug
from ....util.numbering import Numbering
from ...source import nodes
from ...source.folder import WrittenPage
from ...source.markdown import plain_text
from ...source.markdown.mkdocs import ICON_OR_EMOJI
from ...source.nodes import Node, Scalar
from ...source.shapes import TableShape
from ..addresses import address_of, title_from_path, without_ending
from ..context import Context
from ..draft_marks import DraftHeading, printed
from ..entries import is_title, template_files
from ..former_names import former_names, refuse_taken
from ..locals import Locals
from ..prose import draft, draft_joined
from ..tables.row_cards import row_locals
from ..values import items_of
from .entry_pages import EntryPage, read_entries, with_card, without_entry


@dataclass(eq=False)
class DraftPage:
    """A page whose links are not yet resolved."""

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

    def fresh(self) -> "DraftPage":
        """Return a copy that can be laid out, which leaves this one as it was drafted."""
        return DraftPage(self.path, self.name, self.title, self.prose, self.aliases, self.written)

    @cached_property
    def anchors_by_name(self) -> dict[str, str]:
        """Return the first anchor for each folded heading or anchor. Lay the page out first."""
        return {folded(name): each[0] for each in reversed(self.sections.items()) for name in each}


def aliases_of(context: Context, node: Node | None) -> list[str]:
    return [context.words(item) for item in items_of(node)]


def draft_pages(context: Context, definitions: dict[str, Definition]) -> dict[str, DraftPage]:
    """Return the pages by address, in path order. Rows in `definitions` gain pages and cards."""
    pages: dict[str, DraftPage] = {}
    shape = context.book.shape
    title = context.words(shape.title if shape else None, context.book.id)
    description = context.words(shape.description if shape else None)
    addresses, templates = Numbering(pages), _row_templates(context, definitions)
    entries, unpublished = read_entries(context, definitions), template_files(context)
    no_entry, empty = without_entry(context), _with_only_bare_records(context, definitions)
    for written in sorted(context.book.pages.values(), key=lambda p: p.name.casefold()):
        if written.span.file.name in unpublished or context.is_hidden(written) or written in empty:
            continue
        entry = entries.get(written)
        inputs = written, title, entry, None if entry else no_entry
        drafted = partial(_written_page, context, written, title, entry, no_entry)
        page = context.recall(("page", written.name), inputs, drafted).fresh()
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
        blurb = (InlineValue(description), "\n\n") if description else ()
        pages[""] = DraftPage("", "index", title, _headed(Prose((*blurb, Contents())), title))
    _add_former_addresses(context, pages, entries)
    return pages


def heading_words(context: Context, heading: DraftHeading) -> str:
    words = printed(context, heading.text)
    has_icons = any(each.name == "pymdownx.emoji" for each in context.book.extensions or ())
    return plain_text(ICON_OR_EMOJI.sub("", words) if has_icons else words)


def is_showable(definition: Definition) -> bool:
    """Return whether there is anything to show, which a record without notes has not."""
    if not isinstance(definition, Record):
        return True
    return bool(definition.text) or any(each.footnote for each in definition.fields)


def _with_only_bare_records(
    context: Context, definitions: dict[str, Definition]
) -> set[WrittenPage]:
    """Return the YAML files whose pages would be empty, since no page shows what they define."""
    written = context.registry.written
    shown = {each.page for id, each in written.items() if is_showable(definitions[id])}
    return {each.page for each in written.values() if not each.page.prose} - shown


def _written_page(
    context: Context, written: WrittenPage, book_title: str, entry: EntryPage | None, others: Locals
) -> DraftPage:
    """Return a page's draft. `others` are the names that it has if it is no entry."""
    locals = entry.locals if entry else others
    prose, path = draft_joined(context, written.prose, locals), address_of(written.name)
    prose = _with_title_raised(context, prose, written) if entry else prose
    last = written.name.removesuffix("/index").rpartition("/")[2]
    heading = _own_title(context, prose)
    title = context.words(written.settings.get("title")) or heading
    by_place = title_from_path(last) if path else book_title
    title = title or (entry.name if entry else "") or by_place
    aliases = aliases_of(context, written.settings.get("aliases"))
    aliases += [] if heading in ("", title) else [heading]
    aliases += [entry.name] if entry and entry.name not in ("", title, *aliases) else []
    prose = _headed(prose, title)
    prose = with_card(context, prose, entry) if entry else prose
    return DraftPage(path, written.name, title, prose, aliases, written)


def _add_former_addresses(
    context: Context, pages: dict[str, DraftPage], entries: Container[object]
) -> None:
    """Give each page the addresses under its `formerly`, counted from the book's folder."""
    former: list[tuple[str, Scalar]] = []
    for page in pages.values():
        settings = page.written.settings if page.written else {}
        names = former_names(context, settings.get("formerly"))
        named = [(_former_address(page, name, page.written in entries), name) for name in names]
        if page.written in entries:  # its row may have a new name in the same file
            named = [(address, name) for address, name in named if address != page.path]
        page.formerly = tuple(address for address, _ in named)
        former += named
    refuse_taken(context, former, pages)


def _former_address(page: DraftPage, name: str, is_entry: bool) -> str:
    """Return the address that a former name means. An entry's bare name is in its own folder."""
    path = without_ending(name)
    is_beside = is_entry and "/" not in path
    return address_of(join(dirname(page.name), path) if is_beside else path.strip("/"))


def _row_templates(context: Context, ids: Iterable[str]) -> dict[str, Text]:
    """Return the template for each row's page, by table."""
    registry, templates = context.registry, dict[str, Text]()
    for id in ids:
        written = registry.written[id]
        if not isinstance(written.shape, TableShape) or written.shape.page is None:
            continue
        if context.is_hidden(written.page):
            message = f"this file is hidden, but the pages of the rows of `{id}` are published"
            hint = "remove `page` to keep them private; else hide the table in place of its file"
            context.report.warning(Code.HIDDEN_PAGE, written.shape.page.span, message, hint)
        with context.report.catching():
            path = context.file(nodes.words(written.shape.page), written.page.folder)
            templates[id], _ = context.markdown(path, id)
    return templates


def _add_row_pages(
    context: Context, table: Table, template: Text, pages: dict[str, DraftPage]
) -> Table:
    addresses, rows = Numbering(pages), []
    for row in table.rows:
        drafted = partial(draft, context, template, row_locals(table.id, row.key))
        prose = context.recall(("page of", table.id, row.key), template, drafted)
        name = row.key if not table.by_range else str(row.cells[0])
        title = _own_title(context, prose) or name
        address = addresses.unclaimed(f"{slug(table.id) or 'table'}/{slug(row.key) or 'row'}")
        pages[address] = DraftPage(address, address, title, _headed(prose, title))
        rows.append(replace(row, page=address))
    return replace(table, rows=tuple(rows))


def _with_title_raised(context: Context, prose: Prose, entry: WrittenPage) -> Prose:
    """Return an entry's prose in which a first heading such as `### Wolf` is of the first level."""
    match prose.parts:
        case (str(hashes), DraftHeading(level) as heading, *rest) if not hashes.strip("#\n "):
            if hashes.strip() and is_title(level, heading_words(context, heading), entry):
                return Prose(("# ", replace(heading, level=1), *rest))
    return prose


def _top_heading(prose: Prose) -> DraftHeading | None:
    first = next((part for part in prose.parts if isinstance(part, DraftHeading)), None)
    return first if first and first.level == 1 else None


def _own_title(context: Context, prose: Prose) -> str:
    return heading_words(context, heading) if (heading := _top_heading(prose)) else ""


def _headed(prose: Prose, title: str) -> Prose:
    """Return the prose with a first-level heading, which every page starts with."""
    if _top_heading(prose):
        return prose
    words = InlineValue(title)
    return Prose(("# ", DraftHeading(1, Prose((words,)), ""), words, "\n\n", *prose.parts))
