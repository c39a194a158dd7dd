"""Zip files that are the same, byte for byte, whenever and wherever they are made."""

import io
import zipfile
from collections.abc import Mapping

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


def without_dates(content: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()})
