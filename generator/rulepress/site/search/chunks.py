"""Writes the index's words and passages as small files, which assets/search/index.js reads."""

import json
from collections.abc import Iterable

from .copies import owners_of
from .passages import TRAIL_STEP, Passage, Rank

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


def passage_chunks(passages: Iterable[Passage], stock_headings: set[str]) -> dict[int, str]:
    """Return JSON lists of about _CHUNK_BYTES, by the number of their first passage.

    A passage leaves out those of its last fields that are the same as in the one before it.
    """
    chunks: dict[int, list[list[str]]] = {}
    start, size, before = 0, _CHUNK_BYTES, list[str]()
    for number, passage in enumerate(passages):
        if size >= _CHUNK_BYTES:
            start, size, before = number, 0, []
        fields = _shown(passage, stock_headings)
        kept = len(fields)
        while before and kept and fields[kept - 1] == before[kept - 1]:
            kept -= 1
        chunks.setdefault(start, []).append(fields[:kept])
        size, before = size + len('","'.join(fields[:kept]).encode()) + 5, fields
    return {start: as_json(chunk) for start, chunk in chunks.items()}


def _shown(passage: Passage, stock_headings: set[str]) -> list[str]:
    """Return a passage's title, text, end of address, trail, start of address and kind.

    "Actions" becomes "Aboleth › Actions". The trail is its page and nearest heading, or failing
    either, its page's group.
    """
    title, named = passage.title, [passage.title, passage.kind]
    group, *steps = passage.trail.split(TRAIL_STEP)
    owner = owners_of(passage, stock_headings)[0] if steps else title
    is_section = passage.rank in (Rank.SECTION, Rank.CONTINUATION)
    if is_section and title in stock_headings and owner != title:
        title, named = owner + TRAIL_STEP + title, [owner]
    steps = [group, *steps[:1], "" if passage.kind else owner]
    trail = [step for step in dict.fromkeys(steps) if step and step not in named]
    address = passage.address
    cut = max(address.rfind("/") + 1, address.rfind("--"))  # a table's rows share all before `--`
    return [
        title,
        passage.text,
        address[cut:],
        TRAIL_STEP.join(trail[-2:]),
        address[:cut],
        passage.kind,
    ]
