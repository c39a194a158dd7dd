"""Makes the written form of a checked book. Only what reaches its model may go in."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ....diagnostics import Report, Text
from ....model import Link, Mark, Prose
from ...source import nodes
from ...source.files import path_in_book
from ...source.folder import WrittenDefinition, WrittenPage, read_markdown
from ...source.inherited import is_inherited
from ...source.markdown.comments import may_have_comment
from ...source.markdown.tidying import tidy_prose
from ...source.nodes import Scalar
from ...source.shapes import TableShape
from ...source.trees import LIST, TreeWriter, mapping_tree, ranged_rows_tree
from ...source.written_form import FormDefinition, FormPage, Tree, WrittenForm
from ..addresses import address_of
from ..context import Context
from ..draft_marks import DraftAddress
from ..entries import entry_pages, find_folder, templates_named
from ..mkdocs_prose import respelt, with_snippets
from ..pages.outline import Outline
from ..pages.sections import Sections
from ..settings import draft_notice
from ..tables.columns import read_columns
from ..tables.entry_cells import CellFinder
from ..tables.entry_rows import body_column
from ..tables.json_rows import json_rows
from ..tables.sheet_rows import sheet_rows
from ..tables.written_rows import is_json
from ..values import items_of
from .dropping import without_names_of
from .links import after_linking

# These say how a file is read, and may name what it holds beyond the table's columns.
_OF_A_FILE = ("source", "sheet", "within", "encoding", "decimal", "unused", "without")
_OWN_SETTINGS = ("extends", "without", "accept")  # of book.yaml, which no hack inherits
_OWN_PAGE_SETTINGS = ("hidden", "redirect_from")


def written_form(
    outline: Outline, files: Mapping[str, Path], other_book: Callable[[str], Outline | None]
) -> WrittenForm:
    """Return the form of a book that has no error, and that publishes these files."""
    return _FormWriter(outline).form(files, other_book)


class _FormWriter:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._book = outline, outline.book
        self._context = Context(outline.context.registry, Report())  # its faults are reported
        self._writer = TreeWriter(self._without_secrets)
        self._pages = {page.written: None for page in outline.pages.values() if page.written}
        self._texts: dict[str, str] = {}
        self._cells: dict[WrittenPage, dict[str, Tree]] = {}

    def form(
        self, files: Mapping[str, Path], other_book: Callable[[str], Outline | None]
    ) -> WrittenForm:
        book, tree = self._book, self._writer.tree
        definitions = [
            *map(self._definition, book.definitions),
            *(FormDefinition(str(id), "patterns", tree(shape)) for id, shape in book.patterns),
            *(FormDefinition(str(id), "units", tree(node)) for id, node in book.units),
        ]
        linker = after_linking(self._outline, other_book, self._notices())
        # A file that only a hidden definition shows is named there, though it is not published.
        assets = self._outline.assets.values()
        named = (each for each in assets if each.address in files or each in linker.linked_assets)
        return WrittenForm(
            settings=self._settings(),
            pages=tuple(map(self._page, self._pages)),
            definitions=tuple(definitions),
            texts=self._texts | dict(self._snippets()),
            files={each.name: each.address for each in named},
            kept=self._kept_marks() | linker.outside_links,
        )

    def _without_secrets(self, text: Text) -> str:
        """Return a text without its comments, and with any snippets of MkDocs filled in."""
        filled = with_snippets(self._context, text)
        tidy = tidy_prose(filled)
        # What looks like indented code to CommonMark may be the inside of a tab.
        return str(tidy_prose(respelt(self._context, filled)) if may_have_comment(tidy) else tidy)

    def _settings(self) -> dict[str, Tree]:
        shape = self._book.shape
        assert shape
        nav = without_names_of(shape.nav, self._book.left_out, self._outline.pages)
        keys = self._writer.keys_of(shape.model_copy(update={"nav": nav}))
        return {key: tree for key, tree in keys.items() if key not in _OWN_SETTINGS}

    def _notices(self) -> list[Prose]:
        """Return the drafts of all in book.yaml that may hold a link."""
        shape = self._book.shape
        assert shape
        images = (nodes.words(each) for each in (shape.logo, shape.cover) if each is not None)
        drafts = [draft_notice(self._context, each) for each in (shape.license, shape.credit)]
        return [*drafts, Prose(tuple(map(DraftAddress, images)))]

    def _kept_marks(self) -> dict[str, Mark]:
        """Return the marks that the book has from a release without a written form."""
        inheritance = self._book.inheritance
        kept = inheritance.parent.form.kept if inheritance else {}
        return {name: mark for name, mark in kept.items() if not isinstance(mark, Link)}

    def _page(self, page: WrittenPage) -> FormPage:
        markdown, *data = page.prose if page.front_matter else [None, *page.prose]
        settings = ((k, node) for k, node in page.settings.items() if k not in _OWN_PAGE_SETTINGS)
        return FormPage(
            name=page.name,
            settings={key: self._writer.tree(node) for key, node in settings},
            markdown=self._without_secrets(markdown) if isinstance(markdown, Text) else None,
            cells=self._cells.get(page, {}),
            text=self._writer.tree(data[0]) if data else None,
        )

    def _definition(self, written: WrittenDefinition) -> FormDefinition:
        id, shape, inheritance = str(written.id), written.shape, self._book.inheritance
        assert shape
        if isinstance(shape, TableShape) and shape.source is not None:
            keys = self._table_from_source(written, shape)
        else:
            keys = self._writer.keys_of(shape)
        for key, node in templates_named(shape).items():
            keys[key] = self._template(nodes.words(node), written.page.folder)
        amendments = inheritance.amendments.get(id, ()) if inheritance else ()
        return FormDefinition(
            id=id,
            section=written.section,
            tree=mapping_tree(keys.items()),
            page=written.page.name if written.page in self._pages else None,
            amendments=tuple(map(self._writer.tree, amendments)),
        )

    def _table_from_source(self, written: WrittenDefinition, shape: TableShape) -> dict[str, Tree]:
        """Return a table's keys, with no word of what its source holds beyond its columns."""
        keys = {k: tree for k, tree in self._writer.keys_of(shape).items() if k not in _OF_A_FILE}
        if (entries := entry_pages(self._context, written.id)) is not None:
            return keys | self._entries(written, shape, entries)
        if shape.columns:
            columns = {n: c.model_copy(update={"field": None}) for n, c in shape.columns.items()}
            keys["columns"] = self._writer.tree(columns)
        return keys | {"rows": self._rows(written, shape)}

    def _rows(self, written: WrittenDefinition, shape: TableShape) -> Tree:
        """Return the rows of a sheet or of a JSON file, as `rows` would list them."""
        context, tree = self._context, self._writer.tree
        read = json_rows if is_json(shape) else sheet_rows
        columns = read_columns(context, written.id, shape.columns, {})
        rows = read(context, shape, written.page.folder, columns)
        cells = [mapping_tree((str(n), tree(c)) for n, c in (r.cells or {}).items()) for r in rows]
        if not rows or rows[0].range is None:
            return (LIST, *cells)
        bands = len(shape.across.bands) if shape.across else 0
        return ranged_rows_tree([tree(row.range) for row in rows], cells, bands)

    def _entries(
        self, written: WrittenDefinition, shape: TableShape, entries: list[WrittenPage]
    ) -> dict[str, Tree]:
        """Note each entry's cells, and return the keys that say which pages are entries."""
        context, tree = self._context, self._writer.tree
        columns = read_columns(context, written.id, shape.columns, {})
        finder = CellFinder(context, shape, columns, body_column(context, shape, columns))
        keys = {
            str(name): context.words(each.field, str(name)) for name, each in shape.columns.items()
        }
        for found in map(finder.find, entries):
            assert found.page.front_matter
            cells = {keys.get(name, name): tree(cell) for name, cell in found.cells.items()}
            values = found.page.front_matter.values.items()
            ranges = {str(key): tree(value) for key, value in values if value is found.range}
            self._cells[found.page] = cells | ranges
        assert isinstance(shape.source, Scalar)
        folder = find_folder(context, shape.source) or ""
        names = (page.name for page in self._pages if page.name.startswith(folder))
        shown = [address_of(name.removeprefix(folder)) for name in names]
        listed = items_of(shape.without)
        typed = [address_of(re.sub(r"(?i)\.md$", "", str(each)).strip("/")) for each in listed]
        return {"source": f"/{folder}", "without": tree(without_names_of(listed, typed, shown))}

    def _template(self, name: Scalar, folder: Path) -> str:
        """Note the text of a card or of a row's page, and return its name in the form."""
        path = self._context.file(name, folder)
        file = self._book.sources.read_text(path)
        own = path_in_book(file.name)
        if not is_inherited(file.top) and not path.is_relative_to(self._book.folder):
            own = f"_elsewhere/{len(self._texts)}/{posixpath.basename(own)}"
        self._texts[own] = self._body(read_markdown(file, Report())[0])
        return own

    def _snippets(self) -> Iterator[tuple[str, str]]:
        """Yield each snippet's name, with those of its sections that are embedded."""
        for asset, numbers in self._outline.snippet_sections.items():
            text = self._body(read_markdown(self._book.sources.read_text(asset.path), Report())[0])
            if None not in numbers:
                sections = Sections(Prose((text,)))
                shown = [each for at, each in enumerate(sections.all) if at in numbers]
                shown.sort(key=lambda each: -each.level)  # so that none ends up inside another
                cuts = (sections.cut(each, with_heading=True) for each in shown)
                text = "\n\n".join("".join(map(str, each.parts)) for each in cuts)
            yield asset.name, text

    def _body(self, prose: Text) -> str:
        """Return a file's prose, under front matter if its first line could be taken for that."""
        text = self._without_secrets(prose)
        return f"---\ntitle:\n---\n{text}" if text.startswith("---") else text
