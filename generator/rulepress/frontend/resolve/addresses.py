"""A page's path: its parts, and the address, title and place in the order that it gives."""

import re

from ...model.display import folded, slug, title_of
from ...util.text_cache import text_cache
from ..source.markdown.tidying import tidy_name

_NUMBER = re.compile("[0-9]+")


@text_cache
def address_of(name: str) -> str:
    """Return the address: `gear/food-sleep` for `Gear/Food & Sleep`, `gear` for `Gear/index`."""
    parts = [slug(part) or "page" for part in name.split("/")]
    return "/".join(parts[:-1] if parts[-1] == "index" else parts)


def title_from_path(name: str) -> str:
    """Return the title for a file or folder, whose capitals are kept if it has any."""
    return tidy_name(title_of(name) if name == name.lower() else name)


def natural_order(address: str) -> list[str]:
    """Return a sort key that puts `chapter-2` before `chapter-10`."""
    return _NUMBER.sub(lambda n: n[0].zfill(12), address).split("/")


def without_ending(name: str) -> str:
    """Return a page's name for that of its file. Any other ending stays."""
    stem, dot, ending = name.rpartition(".")
    return stem if dot and ending.lower() in ("md", "yaml", "yml") else name


def folders_above(path: str) -> list[str]:
    """Return the folders that hold a page, from the book's own, which is empty, inwards."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(len(parts))]


def path_starts(path: str) -> list[str]:
    """Return `a`, `a/b` and `a/b/c` for `a/b/c`."""
    return [*folders_above(path)[1:], path]


def path_ends(path: str) -> list[str]:
    """Return `a/b/c`, `b/c` and `c` for `a/b/c`."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


@text_cache
def folded_path(path: str) -> str:
    return "/".join(folded(part) for part in path.split("/") if part)
