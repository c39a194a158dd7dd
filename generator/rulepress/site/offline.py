"""Lists a built edition's files, so that a reader's browser can save them all."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from ..files import digest, write_files

MANIFEST = "offline.json"

_NOT_FOR_READERS = ("sitemap.xml", "sitemap.xml.gz")


def write_manifest(edition: Path) -> None:
    """Each file's address with a digest, by which a saved copy fetches only what has changed."""
    paths = {p.relative_to(edition).as_posix(): p for p in edition.rglob("*") if p.is_file()}
    files = {
        quote(re.sub(r"(^|/)index\.html$", r"\1", name)): digest(paths[name].read_bytes())[:12]
        for name in sorted(paths)
        if name not in _NOT_FOR_READERS
    }
    write_files(edition, {MANIFEST: json.dumps(files, separators=(",", ":"))})
