"""Reads a parent's written form as if its files stood in the hack's folder."""

import posixpath

from ....diagnostics import Report, Text
from ...source.folder import WrittenBook, WrittenDefinition, WrittenPage, is_private
from ...source.front_matter import FrontMatter
from ...source.inherited import HackSources
from ...source.nodes import Scalar
from ...source.shapes import SECTIONS, AmendShape, BookShape, PatternShape
from ...source.trees import TreeReader, mapping_tree
from ...source.written_form import FormDefinition, FormPage, Inheritance


def read_inherited(own: WrittenBook, inheritance: Inheritance, report: Report) -> WrittenBook:
    """Return the parent under the hack's id. The hack's own cards and snippets stand for its."""
    parent, sources = inheritance.parent, own.sources
    form, root = parent.form, f"{sources.root.name}/{parent.name}"
    texts = {
        own.folder / name: TreeReader(root, name).file(text)
        for name, text in form.texts.items()
        if not sources.is_file(own.folder / name)
    }
    book = WrittenBook(
        own.id,
        own.folder,
        HackSources(sources.root, sources.provider, sources.memo, inherited=texts),
    )
    book.inheritance = inheritance
    settings = TreeReader(root, "book.yaml").node(mapping_tree(form.settings.items()))
    book.shape = BookShape.read(settings, report)
    for name, address in form.files.items():
        book.files[name] = parent.files.get(address, own.folder / name)
        if address not in parent.files and not sources.is_file(own.folder / name):
            inheritance.absent.add(own.folder / name)
    book.files |= {name: own.folder / name for name in form.texts if is_private(name)}
    book.pages = {page.name: _page(book, page, root) for page in form.pages}
    unshown = WrittenPage("", own.folder, TreeReader(root, "").place(""))
    for each in form.definitions:
        page = unshown if each.page is None else book.pages[each.page]
        _add_definition(book, each, page, TreeReader(root, f"{each.id}.yaml", each.id), report)
    return book


def _page(book: WrittenBook, form: FormPage, root: str) -> WrittenPage:
    reader = TreeReader(root, f"{form.name}.md")
    place = reader.place(form.markdown or "")
    page = WrittenPage(form.name, book.folder / posixpath.dirname(form.name), place.file.top)
    page.settings = {key: reader.node(tree) for key, tree in form.settings.items()}
    if form.markdown is not None:
        page.prose.append(Text(form.markdown, place))
        cells = {reader.scalar(key): reader.node(tree) for key, tree in form.cells.items()}
        page.front_matter = FrontMatter(settings=page.settings, values=cells)
    if form.text is not None:
        page.prose.append(TreeReader(root, f"{form.name}.yaml").node(form.text))
    return page


def _add_definition(
    book: WrittenBook, form: FormDefinition, page: WrittenPage, reader: TreeReader, report: Report
) -> None:
    id, node = Scalar(form.id, reader.place(form.id)), reader.node(form.tree)
    if form.section == "units":
        book.units.append((id, node))
    elif form.section == "patterns":
        book.patterns.append((id, PatternShape.read(node, report)))
    else:
        shape = SECTIONS[form.section].read(node, report)
        book.definitions.append(WrittenDefinition(id, form.section, shape, page))
    if form.amendments and book.inheritance:
        amendments = (AmendShape.read(reader.node(each), report) for each in form.amendments)
        book.inheritance.amendments[form.id] = tuple(amendments)
