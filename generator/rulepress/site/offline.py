"""Lists a built edition's files, so that a reader's browser can save them all."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote


def manifest_of(digests: Mapping[str, str]) -> dict[str, bytes]:
    """Each file's address with a digest, by which a saved copy fetches only what has changed."""
    listed = {
        quote(re.sub(r"(^|/)index\.html$", r"\1", name)): digests[name][:12]
        for name in sorted(digests)
        if name != "sitemap.xml"
    }
    return {"offline.json": json.dumps(listed, separators=(",", ":")).encode()}
