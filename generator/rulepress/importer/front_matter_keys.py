"""Reads and edits the keys of an imported page's front matter. Its other lines stay as typed."""

import re
from collections.abc import Collection, Iterable

from ..diagnostics import Report, SourceFile
from ..diagnostics.places import Edit
from ..frontend.source import nodes
from ..frontend.source.front_matter import PAGE_KEYS, read_front_matter
from ..model.display import folded
from .imported_page import ImportedPage
from .yaml_text import key_value, scalar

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
    if key == "title" and isinstance(value, str):
        page.settings[key] = value


def replace_lines(page: ImportedPage, lines: list[str]) -> None:
    """Make these lines all of the page's front matter."""
    page.front_matter = "\n".join(["---", *lines, "---\n"]) if lines else ""


def settings_of(page: ImportedPage) -> dict[nodes.Scalar, nodes.Node]:
    if not page.front_matter:
        return {}
    return read_front_matter(SourceFile("", page.front_matter), Report()).values


def other_lines(page: ImportedPage, moved: Collection[str], taken: Collection[str]) -> list[str]:
    """Return the front matter's lines less the `moved` keys. A `taken` key becomes a comment."""
    text, edits = page.front_matter, []
    keys = list(settings_of(page))
    starts = [key.span.file.line_at(key.span.start).start for key in keys]
    closing = text.rstrip().rfind("\n") + 1
    for key, start, end in zip(keys, starts, [*starts[1:], closing], strict=False):
        if folded(key) in moved:
            edits.append(Edit(start, end, "".join(re.findall(r"(?m)^#.*\n", text[start:end]))))
        elif folded(key) in taken and key not in PAGE_KEYS:
            edits.append(Edit(start, end, re.sub("(?m)^(?=.)", "# ", text[start:end])))
    return Edit.applied(text, edits).strip().split("\n")[1:-1]
