"""What Foundry's documents have in common."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

import jinja2

Document = dict[str, Any]

# Without it, Foundry takes a document for an older version's and migrates it.
_STATS = {"coreVersion": "13.345"}
_EMBEDDED = ("results", "pages")
_SORT_STEP = 100_000


def document(collection: str, ids: list[str], **fields: object) -> Document:
    """Return a document. `ids` are those of its parents, and then its own."""
    # Foundry's packing tool skips a document with no `_key`.
    return {"_id": ids[-1], "_key": f"!{collection}!{'.'.join(ids)}", **fields, "_stats": _STATS}


def sort_value(place: int) -> int:
    return (place + 1) * _SORT_STEP


def pack_entries(documents: Iterable[Document]) -> dict[str, str]:
    """Return a pack's entries. An embedded document has its own, and its parent lists it."""
    entries: dict[str, str] = {}
    for each in documents:
        stored = {name: value for name, value in each.items() if name != "_key"}
        for field in (name for name in _EMBEDDED if name in each):
            entries |= pack_entries(each[field])
            stored[field] = [child["_id"] for child in each[field]]
        entries[each["_key"]] = json.dumps(stored, ensure_ascii=False)
    return entries


def html_of(macro: str, *arguments: object) -> str:
    """Return what a macro of the theme's `exports/foundry.html` prints."""
    return str(vars(_macros().module)[macro](*arguments))


@cache
def _macros() -> jinja2.Template:
    loader = jinja2.PackageLoader("rulepress_theme", "exports")
    templates = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("foundry.html")
