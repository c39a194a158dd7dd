"""Keeps a package's credit and licences, which may differ from one of its parts to the next."""

import re
from collections.abc import Iterator

from ...markdown_text import escaped
from .nodes import JsonObject

_CREATIVE_COMMONS = re.compile(r"https?://creativecommons\.org/licenses/([a-z-]+)/([0-9.]+)/?")
_WEB_ADDRESS = re.compile(r"https?://[^\s()<>]+")


def credit_settings(packages: list[JsonObject]) -> dict[str, str]:
    """Return the title, credit and licence for book.yaml."""
    sources = [source for package in packages for source, _ in _sources(package)]
    licences = list(dict.fromkeys(filter(None, map(_licence, sources))))
    credit = "; ".join(dict.fromkeys(filter(None, map(_credit, sources))))
    settings = {"credit": credit, "license": ", ".join(licences)}
    if licences[1:]:
        settings["license"] += ", each for the parts that the credits name"
    if len(packages) == 1:
        settings["title"] = packages[0].name
    return {key: words for key, words in settings.items() if words}


def credit_blocks(package: JsonObject) -> list[str]:
    """Return a section that says which parts come from which source, under which licence."""
    parts: dict[str, dict[str, None]] = {}
    for source, owner in _sources(package):
        if line := ", ".join(filter(None, [_credit(source), _licence(source)])):
            group = owner
            while group.parent and group.parent.parent:
                group = group.parent
            parts.setdefault(line, {})[escaped(group.name)] = None
    items = [
        f"- {line}: {', '.join(own)}" if len(parts) > 1 else line for line, own in parts.items()
    ]
    return ["## Credits", "\n".join(items)] if items else []


def _sources(package: JsonObject) -> Iterator[tuple[JsonObject, JsonObject]]:
    """Yield each statement of a source, with the object that it is about."""
    yield package, package
    for node in list(package.walk()):
        if isinstance(source := node.values.get("_source"), dict):
            yield JsonObject(source), node


def _credit(source: JsonObject) -> str:
    title, url = escaped(source.text("title")), source.text("url")
    work = f"[{title}]({url})" if title and _WEB_ADDRESS.fullmatch(url) else title
    authors = ", ".join(escaped(author.text("name")) for author in source.children("authors"))
    return " by ".join(filter(None, [work, authors]))


def _licence(source: JsonObject) -> str:
    address = source.text("license")
    if known := _CREATIVE_COMMONS.fullmatch(address):
        return f"[CC {known[1].upper()} {known[2]}]({address})"
    return f"<{address}>" if _WEB_ADDRESS.fullmatch(address) else escaped(address)
