"""The extensions of Python-Markdown that mkdocs.yml lists, and which of them a book may bring."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ....model import MarkdownExtension

SNIPPETS = "pymdownx.snippets"
PYTHON_TAG = "!!python/"  # how a value starts that mkdocs.yml gave as Python code

_MARKDOWNS = """abbr admonition attr_list codehilite def_list extra fenced_code footnotes
    legacy_attrs legacy_em md_in_html meta nl2br sane_lists smarty tables toc wikilinks"""
_PYMDOWNS = """arithmatex b64 betterem blocks.admonition blocks.caption blocks.definition
    blocks.details blocks.html blocks.tab bracketspan caret critic details emoji escapeall extra
    fancylists highlight inlinehilite keys magiclink mark pathconverter progressbar quotes
    saneheaders smartsymbols snippets striphtml superfences tabbed tasklist tilde"""
BUILT_IN = frozenset([*_MARKDOWNS.split(), *(f"pymdownx.{name}" for name in _PYMDOWNS.split())])

_IN_EXTRA = ("abbr", "attr_list", "def_list", "footnotes", "md_in_html")


def listed_extensions(written: object) -> tuple[MarkdownExtension, ...]:
    """Return the extensions under `markdown_extensions`, which holds a list or a set of keys."""
    named = {_usual_name(name): settings for name, settings in _pairs(written)}
    return tuple(MarkdownExtension(name, _as_json(each)) for name, each in named.items())


def as_frozen(extension: MarkdownExtension) -> MarkdownExtension:
    """Return it without the settings that belong to the project, which may be paths or secrets."""
    is_portable = extension.name in BUILT_IN and extension.name != SNIPPETS
    return extension if is_portable else MarkdownExtension(extension.name)


def names_of(extensions: Iterable[MarkdownExtension]) -> frozenset[str]:
    """Return the extensions' names, with those that `extra` stands for."""
    names = {each.name for each in extensions}
    return frozenset([*names, *(_IN_EXTRA if names & {"extra", "pymdownx.extra"} else ())])


def _pairs(written: object) -> Iterator[tuple[str, Any]]:
    for item in written if isinstance(written, list) else [written]:
        if isinstance(item, dict):
            yield from ((str(name), settings) for name, settings in item.items())
        elif item is not None:
            yield str(item), None


def _usual_name(name: str) -> str:
    short = name.removeprefix("markdown.extensions.")
    return short if short in BUILT_IN else name


def _as_json(settings: object) -> str:
    try:
        given = settings if isinstance(settings, dict) else {}
        return json.dumps(given, default=str, skipkeys=True, allow_nan=False)
    except ValueError:  # YAML can write a value that holds itself
        return "{}"
