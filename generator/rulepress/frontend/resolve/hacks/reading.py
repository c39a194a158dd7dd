"""Reads a parent's written form as if its files stood in the hack's folder."""

import posixpath
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ....diagnostics import Report, Text
from ...source.folder import WrittenBook, WrittenDefinition, WrittenPage, is_private
from ...source.front_matter import FrontMatter
from ...source.inherited import HackSources, InheritedFile
from ...source.nodes import Node, Scalar
from ...source.shapes import SECTIONS, AmendShape, BookShape, PatternShape
from ...source.trees import TreeReader, mapping_tree
from ...source.written_form import FormDefinition, FormPage, Inheritance, Parent


@dataclass(frozen=True, eq=False)
class _Inherited:
    """A written form as it was read, which each check of the hack starts from."""

    shape: BookShape
    texts: dict[Path, InheritedFile]
    pages: dict[str, WrittenPage]
    definitions: list[WrittenDefinition] = field(default_factory=list)
    patterns: list[tuple[Scalar, PatternShape]] = field(default_factory=list)
    units: list[tuple[Scalar, Node]] = field(default_factory=list)
    amendments: dict[str, tuple[AmendShape, ...]] = field(default_factory=dict)


def read_inherited(own: WrittenBook, inheritance: Inheritance, report: Report) -> WrittenBook:
    """Return the parent under the hack's id. A card or snippet of the hack replaces its own."""
    parent, sources = inheritance.parent, own.sources
    read = partial(_read, own.folder, sources.root, parent, report)
    known = sources.memo.recall((own.id, "inherited"), (parent, own.folder), read, report)
    hack_sources = HackSources(sources.root, sources.provider, sources.memo, inherited=known.texts)
    book = WrittenBook(own.id, own.folder, hack_sources, known.shape, inheritance=inheritance)
    book.pages, book.definitions = dict(known.pages), list(known.definitions)
    book.patterns, book.units = list(known.patterns), list(known.units)
    inheritance.amendments |= known.amendments
    for name, address in parent.form.files.items():
        book.files[name] = parent.files.get(address, own.folder / name)
        if address not in parent.files and not sources.is_file(own.folder / name):
            inheritance.absent.add(own.folder / name)
    book.files |= {name: own.folder / name for name in parent.form.texts if is_private(name)}
    return book


def _read(folder: Path, sources: Path, parent: Parent, report: Report) -> _Inherited:
    form, root = parent.form, f"{sources.name}/{parent.name}"
    settings = TreeReader(root, "book.yaml").node(mapping_tree(form.settings.items()))
    book = _Inherited(
        BookShape.read(settings, report),
        {folder / name: TreeReader(root, name).file(text) for name, text in form.texts.items()},
        {page.name: _page(folder, page, root) for page in form.pages},
    )
    unshown = WrittenPage("", folder, TreeReader(root, "").place(""))
    for each in form.definitions:
        page = unshown if each.page is None else book.pages[each.page]
        _add_definition(book, each, page, TreeReader(root, f"{each.id}.yaml", each.id), report)
    return book


def _page(folder: Path, form: FormPage, root: str) -> WrittenPage:
    reader = TreeReader(root, f"{form.name}.md")
    place = reader.place(form.markdown or "")
    page = WrittenPage(form.name, folder / posixpath.dirname(form.name), place.file.top)
    page.settings = {key: reader.node(tree) for key, tree in form.settings.items()}
    if form.markdown is not None:
        page.prose.append(Text(form.markdown, place))
        cells = {reader.scalar(key): reader.node(tree) for key, tree in form.cells.items()}
        page.front_matter = FrontMatter(settings=page.settings, values=cells)
    if form.text is not None:
        page.prose.append(TreeReader(root, f"{form.name}.yaml").node(form.text))
    return page


def _add_definition(
    book: _Inherited, form: FormDefinition, page: WrittenPage, reader: TreeReader, report: Report
) -> None:
    id, node = Scalar(form.id, reader.place(form.id)), reader.node(form.tree)
    if form.section == "units":
        book.units.append((id, node))
    elif form.section == "patterns":
        book.patterns.append((id, PatternShape.read(node, report)))
    else:
        shape = SECTIONS[form.section].read(node, report)
        book.definitions.append(WrittenDefinition(id, form.section, shape, page))
    if form.amendments:
        amendments = (AmendShape.read(reader.node(each), report) for each in form.amendments)
        book.amendments[form.id] = tuple(amendments)
