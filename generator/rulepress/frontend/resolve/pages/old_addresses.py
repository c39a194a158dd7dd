"""Reads `redirect_from`: the addresses that a page had on an earlier site."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from ....diagnostics import Code
from ....model.display import slug
from ....model.forwarding import FreeAddresses, is_plain_address
from ...source import nodes
from ...source.nodes import Node, Scalar
from ..values import items_of
from .outline import Outline

_LEAVES_SITE = re.compile(r"^[a-zA-Z][\w+.-]*:|^[/\\]{2}|(?:^|[/\\])\.\.(?:[/\\]|$)")
_EXAMPLE = "count it from the site's root, as in `redirect_from: /old/combat/`"


def old_addresses(
    outline: Outline, book_ids: Iterable[str], earlier_books: Iterable[Outline]
) -> dict[str, tuple[str, ...]]:
    """Return the old addresses by page, and warn of each that is skipped."""
    if not (written := list(_written(outline))):
        return {}
    free = FreeAddresses(map(slug, book_ids))
    for other in earlier_books:
        for path, node in _written(other):
            if isinstance(node, Scalar) and is_plain_address(address := normal_address(node)):
                free.claim(address, (other.book.id, path))
    kept: dict[str, dict[str, None]] = {}
    for path, node in written:
        if not isinstance(node, Scalar):
            message = "this is no address, so it is skipped"
            outline.report.warning(Code.BAD_REDIRECT, node.span, message, _EXAMPLE)
        elif fault := fault_of(node) or free.claim(normal_address(node), (outline.book.id, path)):
            message = f"`{node}` {fault}, so it is skipped"
            hint = _EXAMPLE if fault_of(node) else "remove it from `redirect_from`"
            outline.report.warning(Code.BAD_REDIRECT, node.span, message, hint)
        else:
            kept.setdefault(path, {})[normal_address(node)] = None
    return {path: tuple(addresses) for path, addresses in kept.items()}


def normal_address(written: str) -> str:
    """Return `old/camp` for `/old/camp/`, `old/camp` and `/old/camp/index.html` alike."""
    parts = [part for part in unquote(written).split("/") if part not in ("", ".")]
    return "/".join(parts[:-1] if parts[-1:] == ["index.html"] else parts)


def fault_of(written: str) -> str | None:
    """Return why no site could forward from this address, if none could."""
    if _LEAVES_SITE.search(unquote(written)):
        return "leaves the site"
    address = normal_address(written)
    return "cannot be the path of a file" if address and not is_plain_address(address) else None


def _written(outline: Outline) -> Iterator[tuple[str, Node]]:
    for page in outline.pages.values():
        items = items_of(page.written.settings.get("redirect_from")) if page.written else []
        yield from ((page.path, item) for item in items if not nodes.is_blank(item))
