"""The pages that forward a reader from an earlier site's addresses."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..model.forwarding import FreeAddresses, forwarding_file
from .theme import Theme


def forwarding_files(
    summaries: Iterable[Mapping[str, Any]], theme: Theme, site: Path
) -> dict[str, str]:
    """Return the forwarding pages of these books by address. None replaces a file of `site`."""
    books = sorted(summaries, key=lambda book: str(book["address"]))
    free, files = FreeAddresses(book["address"] for book in books), {}
    for book in books:
        for old, (path, title) in book.get("forwards", {}).items():
            name, address = forwarding_file(old), quote(f"{book['address']}/{path}")
            is_used = (site / name).exists() or any(map(Path.is_file, (site / name).parents))
            if not is_used and not free.claim(old, address):
                files[name] = theme.render(
                    "errata/moved.html",
                    book={"language": book["language"]},
                    title=title,
                    top="../" * name.count("/"),
                    address=address,
                    departures={},
                )
    return files
