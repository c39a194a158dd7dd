"""Edits the keys of an imported page's front matter, and leaves its other lines as typed."""

import re
from collections.abc import Iterable

from ..imported_page import ImportedPage
from ..yaml_text import key_value, scalar

_WIDTH = 100


def remove_keys(page: ImportedPage, keys: Iterable[str]) -> None:
    """Remove these keys, with their values, from the page's front matter."""
    names = "|".join(keys)
    own = rf"""(?m)^["']?(?:{names})["']? *:.*\n(?:(?:[ \t\]#].*|- .*|)\n)*"""
    left = re.sub(own, "", page.front_matter)
    page.front_matter = left if left.strip("-. \n") else ""


def set_key(page: ImportedPage, key: str, value: str | list[str]) -> None:
    remove_keys(page, [key])
    above = page.front_matter.rstrip().rpartition("\n")[0] or "---"
    line = key_value(key, value)
    if isinstance(value, list) and len(line) > _WIDTH:
        line = "\n".join([f"{key}:", *(f"  - {scalar(each)}" for each in value)])
    page.front_matter = f"{above}\n{line}\n---\n"
    page.settings |= {key: value} if isinstance(value, str) and key == "title" else {}
