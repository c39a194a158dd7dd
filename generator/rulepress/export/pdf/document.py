"""The whole book as the data that the template reads. Its text is never Typst's markup."""

from typing import Any

from ...util.choices import Paper
from .elements import parse
from .images import Images
from .index import index_of
from .nodes import PageNodes, place_name
from .sections import PrintedSection, RenderedBook, sections_of

_FRONT_LEVEL = 3  # of the headings in the front matter
_LABELS = ("contents", "index", "credits", "license", "page_reference")


def document_of(rendered: RenderedBook, paper: Paper, images: Images) -> dict[str, Any]:
    edition, labels = rendered.edition, rendered.labels
    book, appearance = edition.book, edition.book.appearance
    language, *subtags = book.language.split("-")
    sections = sections_of(rendered)
    return {
        "title": book.title,
        "description": book.description,
        "version": labels("version", version=edition.name) if edition.version else labels("draft"),
        "date": edition.date and edition.date.isoformat(),
        "language": language.lower(),
        "region": next((tag for tag in subtags if len(tag) == 2 and tag.isalpha()), None),
        "direction": labels.direction,
        "arrow": labels.arrow,
        "paper": paper,
        "colors": {"primary": appearance.primary or None, "accent": appearance.accent or None},
        "fonts": {role: list(families) for role, families in vars(appearance.fonts).items()},
        "cover": images.staged(appearance.cover) if appearance.cover else None,
        "logo": images.staged(appearance.logo) if appearance.logo else None,
        "labels": {name: labels(name) for name in _LABELS},
        "credit": PageNodes(parse(rendered.credit), "", _FRONT_LEVEL, images).nodes(),
        "license": PageNodes(parse(rendered.license), "", _FRONT_LEVEL, images).nodes(),
        "sections": [_section(each, images) for each in sections],
        "index": index_of(book, sections),
    }


def _section(section: PrintedSection, images: Images) -> dict[str, Any]:
    title, *rest = PageNodes(section.body, section.path or "", section.level, images).nodes()
    assert isinstance(title, dict)
    title["level"] = section.level
    if section.path is not None:
        title["places"].append(place_name(section.path))
    return {"level": section.level, "length": section.body.length, "children": [title, *rest]}
