"""Icons from Material's own files, and emoji as characters, so that none is fetched."""

import re
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from material.extensions.emoji import twemoji

_EMPTY_ICON = re.compile(r'<span class="(twemoji[^"]*)" title="(:[\w-]+:)"></span>')


def with_icons(html: str) -> str:
    """Return sanitised HTML with each icon drawn, since the sanitiser lets no SVG through."""

    def drawn(icon: re.Match[str]) -> str:
        if not (picture := _picture(icon[2])):
            return icon[0]
        words = icon[2].strip(":").partition("-")[2].replace("-", " ")
        words = re.sub("^(?:solid|regular|brands) ", "", words)
        return f'<span class="{icon[1]}" role="img" aria-label="{words}">{picture}</span>'

    return _EMPTY_ICON.sub(drawn, html)


@cache
def _picture(name: str) -> str:
    path = twemoji({}, None)["emoji"].get(name, {}).get("path")
    return re.sub(r"(?s)<!--.*?-->", "", Path(path).read_text("utf-8")).strip() if path else ""


def _element(_: str, name: str, alias: str, code: str | None, character: str, *__: Any) -> Element:
    element = Element("span", {} if code else {"class": "twemoji", "title": name})
    element.text = character if code else ""
    return element


EMOJI_SETTINGS = {
    "emoji_index": twemoji,
    "emoji_generator": _element,
    "alt": "unicode",
    "options": {},
}
