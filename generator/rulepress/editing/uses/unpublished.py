"""Finds the uses in prose that no page shows, and that a check therefore never reads."""

from functools import partial

from ...diagnostics import Form, Text, Use
from ...frontend.resolve.context import Context
from ...frontend.resolve.entries import entry_pages, template_files
from ...frontend.resolve.locals import NO_LOCALS, Locals
from ...frontend.resolve.pages.embeds import Embedder
from ...frontend.resolve.pages.outline import Outline
from ...frontend.resolve.prose import draft_joined
from ...frontend.resolve.tables.cells import read_cell
from ...frontend.resolve.tables.columns import read_columns
from ...frontend.resolve.tables.entry_cells import CellFinder
from ...frontend.resolve.tables.row_cards import row_locals
from ...frontend.source.folder import WrittenPage, is_private, read_markdown
from ...frontend.source.nodes import Node
from ...frontend.source.shapes import TableShape
from ...model import Table
from ..quiet_linker import OtherBook, QuietLinker


def unpublished_uses(outline: Outline, other_book: OtherBook) -> list[Use]:
    """Return the uses in hidden pages, in unused snippets, and in what a card never prints.

    They are read as any prose is, but their faults go to a report that nobody sees.
    """
    linker = QuietLinker(outline, other_book)
    context, embedder = linker.outline.context, Embedder(linker.outline)

    def read(texts: list[Node | Text], locals: Locals = NO_LOCALS) -> None:
        linker.finish(embedder.with_embeds(draft_joined(context, texts, locals)), None)

    shown, templates = {page.written for page in outline.pages.values()}, template_files(context)
    hidden = [page for page in outline.book.pages.values() if page not in shown]
    rows = _read_hidden_entries(context, set(hidden)) if hidden else {}
    for page in hidden:
        context.attempt(partial(read, page.prose, rows.get(page, NO_LOCALS)), None)
    embedded = {file.name for file in outline.snippet_files}
    for name, path in outline.book.files.items():
        is_prose = is_private(name) and name.lower().endswith(".md")
        if is_prose and outline.book.sources.name_of(path) not in embedded:
            with context.report.catching():
                read([read_markdown(outline.book.sources.read_text(path), context.report)[0]])
    # A name in a card may be one of its loops', which is not known when it is read as plain prose.
    uses = context.report.uses
    return [use for use in uses if use.span.file.name not in templates or _is_link(use)]


def _is_link(use: Use) -> bool:
    return use.form in (Form.LINK, Form.SECTION, Form.ADDRESS, Form.FRAGMENT)


def _read_hidden_entries(context: Context, hidden: set[WrittenPage]) -> dict[WrittenPage, Locals]:
    """Read the cells of each hidden page among a table's entries, and return its `row`."""
    rows = {}
    for id in context.registry.table_ids:
        shape, table = context.registry.written[id].shape, context.registry.resolve(id).definition
        if not (isinstance(shape, TableShape) and isinstance(table, Table) and table.has_entries):
            continue
        columns = read_columns(context, id, shape.columns, {})
        finder = CellFinder(context, shape, columns, table.body)
        for page in filter(hidden.__contains__, entry_pages(context, id, hidden=True) or ()):
            rows[page] = row_locals(id, table.rows[0].key if table.rows else "")
            for name, cell in finder.find(page).cells.items():
                context.attempt(partial(read_cell, context, cell, columns.all[name]), None)
    return rows
