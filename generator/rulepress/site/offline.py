"""Lists a built edition's files, so that a reader's browser can save them all."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote

from ..files import digest


def manifest_of(files: Mapping[str, bytes]) -> dict[str, str]:
    """Each file's address with a digest, by which a saved copy fetches only what has changed."""
    digests = {
        quote(re.sub(r"(^|/)index\.html$", r"\1", name)): digest(files[name])[:12]
        for name in sorted(files)
        if name != "sitemap.xml"
    }
    return {"offline.json": json.dumps(digests, separators=(",", ":"))}
