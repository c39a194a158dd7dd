"""What Liquid sees of a Jekyll site: its pages, its files and its data."""

import csv
import io
import json
import posixpath
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from ....diagnostics import Refusal, SourceFile
from ..values import Lose, as_mapping, read_values
from .documents import SitePage

_READERS: dict[str, Callable[[SourceFile], Any]] = {
    ".yml": read_values,
    ".yaml": read_values,
    ".json": lambda file: json.loads(file.text),
    ".csv": lambda file: list(csv.DictReader(io.StringIO(file.text))),
    ".tsv": lambda file: list(csv.DictReader(io.StringIO(file.text), delimiter="\t")),
}


def page_variable(document: SitePage) -> dict[str, Any]:
    return {
        "title": document.title or None,
        "name": posixpath.basename(document.source),
        **document.values,
        "url": document.address,
        "path": document.source,
        "dir": posixpath.dirname(document.address).rstrip("/") + "/",
        "collection": document.collection or None,
        "content": document.body,
    }


def collection_variables(documents: Iterable[SitePage], files: Iterable[str]) -> dict[str, Any]:
    """Return `pages`, `static_files` and each collection, with only what was published."""
    lists: dict[str, list[dict[str, Any]]] = {"pages": [], "posts": []}
    for document in (each for each in documents if each.is_published):
        lists.setdefault(document.collection or "pages", []).append(page_variable(document))
    lists["posts"].sort(key=lambda post: str(post.get("date")), reverse=True)
    paths = (PurePosixPath("/", name) for name in sorted(files))
    static = [
        {"path": str(p), "name": p.name, "basename": p.stem, "extname": p.suffix} for p in paths
    ]
    return {**lists, "html_pages": lists["pages"], "static_files": static}


def data_variable(
    files: Mapping[str, Path], read: Callable[[Path], SourceFile], lose: Lose
) -> dict[str, Any]:
    """Return what the files in `_data` hold, by their paths there."""
    data: dict[str, Any] = {}
    for name, path in files.items():
        *folders, stem = posixpath.splitext(name)[0].split("/")
        if folders[:1] != ["_data"] or path.suffix not in _READERS:
            continue
        holder, file = data, read(path)
        for folder in folders[1:]:
            holder[folder] = as_mapping(holder.get(folder))
            holder = holder[folder]
        try:
            holder[stem] = _READERS[path.suffix](file)
        except (Refusal, ValueError, RecursionError, csv.Error):
            message = "this file cannot be read, so pages lack what they printed from it"
            lose(file.top, message, "correct it, and import again")
    return data
