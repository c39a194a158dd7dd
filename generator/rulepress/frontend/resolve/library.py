"""Resolves the books of a project. A book that another links to is outlined on demand."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...diagnostics import Code, Report, Severity
from ...model import Book, Definition, Page, Term, with_prose
from ...model.display import folded
from ..source.files import Sources
from ..source.folder import WrittenDefinition, read_book
from ..source.nodes import Node
from .appearance import read_appearance
from .context import Context
from .descriptions import describe
from .former_names import check_former_ids
from .labels import read_labels
from .pages.drafts import draft_pages
from .pages.files import published_files
from .pages.layout import lay_out
from .pages.links import Linker
from .pages.nav import read_nav
from .pages.outline import Outline
from .pages.published import check_addresses, harmless_files
from .prose import draft
from .registry import Entry, Registry, Resolver
from .rules import resolve_rule
from .slots import resolve_constant
from .tables.table import resolve_table


def _resolve_term(registry: Registry, written: WrittenDefinition, entry: Entry) -> Definition:
    return Term(id=str(written.id), title="")


_RESOLVERS: dict[str, Resolver] = {
    "constants": resolve_constant,
    "tables": resolve_table,
    "rules": resolve_rule,
    "terms": _resolve_term,
}


@dataclass(frozen=True)
class Resolved:
    book: Book
    files: dict[str, Path]  # where each of the book's files is, by address


class Library:
    def __init__(self, sources: Sources, folders: list[Path]) -> None:
        self._sources = sources
        self._folders = {unicodedata.normalize("NFC", folder.name): folder for folder in folders}
        self._outlines: dict[str, Outline] = {}

    def resolve(self, id: str, report: Report) -> Resolved:
        """Every fault goes to `report`. The book is sound only if none of them is an error."""
        outline = self.outline(id)
        assert outline
        context, shape = outline.context, outline.context.registry.book.shape
        linker = Linker(outline, self.outline)
        book = Book(
            id=id,
            title=context.words(shape.title if shape else None, id),
            definitions={
                id: with_prose(each, partial(linker.finish, page=outline.page_of(id)))
                for id, each in outline.definitions.items()
            },
            homes=outline.homes,
            pages=tuple(
                Page(
                    page.path,
                    page.title,
                    linker.finish(page.prose, page),
                    page.anchors,
                    page.formerly,
                    is_signpost=not page.is_listed,
                )
                for page in outline.pages.values()
            ),
            nav=read_nav(outline, shape.nav if shape else []),
        )
        if shape:
            book = replace(
                book,
                description=context.words(shape.description),
                language=_language(context, shape.language),
                labels=read_labels(context, shape.labels),
                appearance=read_appearance(context, linker, shape),
                license=linker.finish(draft(context, shape.license), None),
                credit=linker.finish(draft(context, shape.credit), None),
            )
        others = filter(None, map(self.outline, self._folders))
        files = published_files(outline, linker.linked_assets, others)
        digests = harmless_files(self._sources, files, context.report)
        files = {address: files[address] for address in digests}
        check_addresses(outline, files)
        report.extend(context.report)
        if context.report.failures and not context.report.count(Severity.ERROR):
            # A link failed because of a fault in the book that it leads to.
            for other in self._outlines.values():
                report.extend(other.context.report)
        return Resolved(replace(book, files=digests), files)

    def outline(self, name: str) -> Outline | None:
        matches = [id for id in self._folders if folded(id) == folded(name)]
        id = name if name in self._folders else next(iter(matches), None)
        if id and id not in self._outlines:
            self._outlines[id] = self._outline(self._folders[id])
        return self._outlines[id] if id else None

    def _outline(self, folder: Path) -> Outline:
        report = Report()
        written = read_book(self._sources, folder, report)
        registry = Registry(written, _RESOLVERS, report)
        context = Context(registry, report)
        for entry in [registry.entry(id) for id in registry.written]:
            report.extend(entry.report)
        for table, key in registry.rows_to_confirm:
            with report.catching():
                context.confirm_row(table, key)
        check_former_ids(context)
        definitions = {id: describe(context, each) for id, each in registry.written.items()}
        shape = written.shape
        title = context.words(shape.title if shape else None, written.id)
        description = context.words(shape.description if shape else None)
        outline = Outline(
            context, definitions, draft_pages(context, definitions, title, description)
        )
        lay_out(outline)
        return outline


def _language(context: Context, node: Node | None) -> str:
    language = context.words(node, "en")
    if node is not None and not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8})*", language):
        hint = "give its code, such as `en`, `de` or `pt-BR`"
        context.report.error(
            Code.BAD_VALUE, node.span, f"`{language}` is not a language code", hint
        )
    return language.replace("_", "-")
