"""Spares each build the slow parts of loading templates."""

import os
from base64 import b64decode, b64encode
from pathlib import Path

from jinja2 import BytecodeCache, FileSystemLoader
from jinja2.bccache import Bucket

from ..util.cache import Cache


class CompiledTemplates(BytecodeCache):
    """Jinja itself notices one that is of another source, or another Python."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        """MkDocs gets the theme in a new folder for each build, so only its last name counts."""
        return f"template {Path(str(filename).removesuffix(os.path.normpath(name))).name} {name}"

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(b64decode(self._cache.get(bucket.key) or ""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(bucket.key, b64encode(bucket.bytecode_to_string()).decode())


class QuickLoader(FileSystemLoader):
    """Does not list Material's 14,000 icons, which MkDocs would only pass over."""

    def list_templates(self) -> list[str]:
        found = set()
        for top in self.searchpath:
            for folder, below, names in os.walk(top):
                below[:] = [name for name in below if not name.startswith(".")]
                prefix = Path(folder).relative_to(top).as_posix()
                found |= {f"{prefix}/{name}".removeprefix("./") for name in names}
        return sorted(found)
