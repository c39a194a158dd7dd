"""Gathers the other names of a book's pages and definitions, for the site's search."""

from collections.abc import Mapping, Sequence

from .drafts import aliases_of
from .outline import Outline

# By the path of a page, and then by a definition's anchor, or by "" for the page itself.
Aliases = Mapping[str, Mapping[str, Sequence[str]]]


def published_aliases(outline: Outline) -> Aliases:
    """Return what is written under `aliases`. A hidden thing has no place, and so is left out."""
    context, found = outline.context, dict[str, dict[str, Sequence[str]]]()
    for path, page in outline.pages.items():
        if page.written and (node := page.written.settings.get("aliases")):
            found[path] = {"": aliases_of(context, node)}
    for id, home in outline.homes.items():
        if (shape := context.registry.written[id].shape) and shape.aliases:
            found.setdefault(home.path, {})[home.anchor] = aliases_of(context, shape.aliases)
    return found
