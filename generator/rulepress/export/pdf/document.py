"""The whole book as the data that the template reads. Its text is never Typst's markup."""

from typing import Any

from ...util.choices import Paper
from .chapters import Section, sections_of
from .elements import parse
from .images import Images
from .index import index_of
from .manuscript import Manuscript
from .nodes import Node, PageNodes, place

_LABELS = ("contents", "index", "credits", "license", "page_reference")


def document_of(manuscript: Manuscript, paper: Paper, images: Images) -> dict[str, Any]:
    edition, labels = manuscript.edition, manuscript.labels
    book, look = edition.book, edition.book.appearance
    language, *subtags = book.language.split("-")
    sections = sections_of(manuscript)
    return {
        "title": book.title,
        "description": book.description,
        "version": labels("version", version=edition.name) if edition.version else labels("draft"),
        "date": edition.date and edition.date.isoformat(),
        "language": language.lower(),
        "region": next((tag for tag in subtags if len(tag) == 2 and tag.isalpha()), None),
        "paper": paper,
        "colors": {"primary": look.primary or None, "accent": look.accent or None},
        "fonts": {role: list(families) for role, families in vars(look.fonts).items()},
        "cover": images.staged(look.cover) if look.cover else None,
        "logo": images.staged(look.logo) if look.logo else None,
        "labels": {name: labels(name) for name in _LABELS},
        "credit": _front_matter(manuscript.credit, images),
        "license": _front_matter(manuscript.license, images),
        "sections": [_section(each, images) for each in sections],
        "index": index_of(book, sections),
    }


def _front_matter(html: str, images: Images) -> list[Node]:
    return PageNodes(parse(html), "", 3, images).nodes()


def _section(section: Section, images: Images) -> dict[str, Any]:
    title, *rest = PageNodes(section.body, section.path or "", section.level, images).nodes()
    assert isinstance(title, dict)
    title["level"] = section.level
    title["places"] += [] if section.path is None else [place(section.path)]
    return {"level": section.level, "length": section.body.length, "children": [title, *rest]}
