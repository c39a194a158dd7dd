"""Works out a written form for a release that was frozen without one, from its checked book.

Like a migration, it never needs to know more than those releases can hold.
"""

from ...frontend.source.trees import LIST, mapping_tree
from ...frontend.source.written_form import FormDefinition, Tree, WrittenForm
from ...model import Book, NavEntry, listed_pages
from .definitions import DefinitionWriter
from .pages import PageWriter, file_of
from .prose import ProseWriter
from .values import keys_tree, quoted


def written_back(book: Book) -> WrittenForm:
    """Return sources that give the book. What cannot be worked out again is kept as it is."""
    prose = ProseWriter(book)
    pages, writer = PageWriter(book, prose), DefinitionWriter(book, prose)
    definitions = [
        FormDefinition(id, *writer.definition(each), page=pages.page_of(id))
        for id, each in book.definitions.items()
    ]
    definitions += (
        FormDefinition(id, "patterns", writer.pattern(each)) for id, each in book.patterns.items()
    )
    for each in book.units:
        worths = ((quoted(name), str(worth)) for name, worth in each.worths)
        definitions.append(FormDefinition(each.id, "units", mapping_tree(worths)))
    return WrittenForm(
        settings=_settings(book, prose),
        pages=tuple(pages.pages()),
        definitions=tuple(definitions),
        texts=prose.texts,
        files={address: address for address in book.files if not address.startswith("_")},
        kept=prose.kept,
    )


def _settings(book: Book, prose: ProseWriter) -> dict[str, Tree]:
    appearance, listed = book.appearance, dict(listed_pages(book.nav))
    unlisted = (p for p in book.pages if p.path not in listed and not p.is_signpost)
    families = vars(appearance.fonts).items()
    fonts = {key: (LIST, *map(quoted, names)) for key, names in families if names}
    settings = {
        "title": quoted(book.title),
        "description": book.description and quoted(book.description),
        "language": book.language,
        "labels": mapping_tree((name, quoted(words)) for name, words in book.labels.items()),
        "colors": keys_tree(primary=appearance.primary, accent=appearance.accent),
        "logo": appearance.logo and prose.image(appearance.logo),
        "cover": appearance.cover and prose.image(appearance.cover),
        "fonts": keys_tree(**fonts),
        "license": prose.tree(book.license),
        "credit": prose.tree(book.credit),
        "nav": (LIST, *map(_nav_item, book.nav)),
        "not_in_nav": (LIST, *(quoted(file_of(page.path)) for page in unlisted)),
        "markdown": "" if book.extensions is None else "mkdocs",
    }
    return {key: tree for key, tree in settings.items() if tree}


def _nav_item(entry: NavEntry) -> Tree:
    if entry.page is not None:
        return mapping_tree([(quoted(entry.title), quoted(file_of(entry.page)))])
    below = quoted(entry.url) if entry.url else (LIST, *map(_nav_item, entry.children))
    return mapping_tree([(quoted(entry.title), below)])
