"""Packs Python as a wheel, which pip installs without building anything."""

import base64
import hashlib
from collections.abc import Mapping

from .archives import zipped

_WHEEL = "Wheel-Version: 1.0\nGenerator: rulepress\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def packed_wheel(
    stem: str, code: Mapping[str, bytes], about: Mapping[str, str]
) -> tuple[str, bytes]:
    """Return a wheel's file name and content. `about` holds the files of its `.dist-info`."""
    files = dict(sorted(code.items()))
    for name, text in {**about, "WHEEL": _WHEEL}.items():
        files[f"{stem}.dist-info/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    lines = "".join(_record_line(*each) for each in files.items()) + f"{record},,\n"
    return f"{stem}-py3-none-any.whl", zipped({**files, record: lines})


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
