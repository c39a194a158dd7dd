"""Zip files that are the same, byte for byte, whenever and wherever they are made."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

_UNIX = 3
_READABLE_FILE = 0o100644 << 16


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def is_zip(out: Path) -> bool:
    return not out.is_dir() and out.suffix.lower() == ".zip"
