"""Writes the index: words with the entries that hold them, and the entries, both in chunks."""

import json
from collections.abc import Iterable, Sequence
from heapq import nlargest

from .entries import Entry

_CHUNK_BYTES = 14_000
# A word in more entries than this keeps only its best, and a search does not insist on it.
MOST_ENTRIES = 2_000


def index_files(entries: Sequence[Entry]) -> dict[str, str]:
    """The files by name. index.json says at which word, or entry, each chunk starts."""
    found: dict[str, list[tuple[int, int]]] = {}
    for number, entry in enumerate(entries):
        for word, weight in entry.weights.items():
            found.setdefault(word, []).append((number, weight))
    # Sorted as JavaScript compares strings.
    words = sorted(found, key=lambda word: word.encode("utf-16-be"))
    word_chunks = _chunks([word, len(found[word]), _packed(found[word])] for word in words)
    entry_chunks = _chunks([e.address, e.title, e.trail, e.text] for e in entries)
    index = {
        "count": len(entries),
        "most": MOST_ENTRIES,
        "words": [words[start] for start in word_chunks],
        "entries": list(entry_chunks),
    }
    return {
        "index.json": _as_json(index),
        **{f"words-{n}.json": chunk for n, chunk in enumerate(word_chunks.values())},
        **{f"entries-{n}.json": chunk for n, chunk in enumerate(entry_chunks.values())},
    }


def _packed(holders: list[tuple[int, int]]) -> list[int]:
    """Each entry's distance from the one before, then its weight."""
    if len(holders) > MOST_ENTRIES:
        holders = sorted(nlargest(MOST_ENTRIES, holders, key=lambda holder: holder[1]))
    packed, before = [], 0
    for number, weight in holders:
        packed += [number - before, weight]
        before = number
    return packed


def _chunks(items: Iterable[object]) -> dict[int, str]:
    """JSON lists of about _CHUNK_BYTES, by the place of their first item."""
    chunks: dict[int, list[str]] = {}
    start, size = 0, _CHUNK_BYTES
    for at, item in enumerate(map(_as_json, items)):
        if size >= _CHUNK_BYTES:
            start, size = at, 0
        chunks.setdefault(start, []).append(item)
        size += len(item.encode())
    return {start: f"[{','.join(items)}]" for start, items in chunks.items()}


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
