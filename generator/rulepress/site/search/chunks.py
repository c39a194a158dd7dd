"""Writes the index's words and passages as small files, which assets/search/index.js reads."""

import json
from collections.abc import Iterable
from functools import lru_cache

from .copies import owners_in
from .passages import TRAIL_STEP, Passage

_CHUNK_BYTES = 10_000

as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def word_chunks(listings: Iterable[str]) -> dict[int, str]:
    """Return JSON lists of about _CHUNK_BYTES, by the place of their first listing."""
    chunks: dict[int, list[str]] = {}
    start, size = 0, _CHUNK_BYTES
    for at, listing in enumerate(listings):
        if size >= _CHUNK_BYTES:
            start, size = at, 0
        chunks.setdefault(start, []).append(listing)
        size += len(listing.encode())
    return {start: f"[{','.join(listings)}]" for start, listings in chunks.items()}


def passage_chunks(passages: Iterable[Passage], stock_headings: frozenset[str]) -> dict[int, str]:
    """Return JSON lists of about _CHUNK_BYTES, by the number of their first passage.

    A passage leaves out those of its last fields that are the same as in the one before it.
    """
    chunks: dict[int, list[list[str]]] = {}
    start, size, before = 0, _CHUNK_BYTES, list[str]()
    for number, passage in enumerate(passages):
        if size >= _CHUNK_BYTES:
            start, size, before = number, 0, []
        fields = _fields_of(passage, stock_headings)
        kept = len(fields)
        while before and kept and fields[kept - 1] == before[kept - 1]:
            kept -= 1
        chunks.setdefault(start, []).append(fields[:kept])
        size, before = size + len('","'.join(fields[:kept]).encode()) + 5, fields
    return {start: as_json(chunk) for start, chunk in chunks.items()}


def _fields_of(passage: Passage, stock_headings: frozenset[str]) -> list[str]:
    """Return a passage's title, text, end of address, trail, start of address and kind."""
    address, title, trail, text, kind, *_ = passage
    if passage.is_row:
        trail = _title_and_trail("", trail, kind, stock_headings)[1]
    else:
        title, trail = _title_and_trail(title, trail, kind, stock_headings)
    cut = max(address.rfind("/") + 1, address.rfind("--"))  # a table's rows share all before `--`
    return [title, text, address[cut:], trail, address[:cut], kind]


@lru_cache(maxsize=16)
def _title_and_trail(
    title: str, trail: str, kind: str, stock_headings: frozenset[str]
) -> tuple[str, str]:
    """Return a title and its trail as a result shows them. "Actions" becomes "Imp › Actions".

    The trail is the page and the nearest heading or, failing either, the page's group.
    """
    group, *steps = trail.split(TRAIL_STEP)
    owner = owners_in(trail, stock_headings)[0] if steps else title
    named = [title, kind]
    if title in stock_headings and owner != title:
        title, named = owner + TRAIL_STEP + title, [owner]
    steps = [group, *steps[:1], "" if kind else owner]
    shown = [step for step in dict.fromkeys(steps) if step and step not in named]
    return title, TRAIL_STEP.join(shown[-2:])
