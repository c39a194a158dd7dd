"""A book's compiled Python as a wheel, which pip installs without building anything."""

import base64
import hashlib
import re
from collections.abc import Mapping

from ..backends.python.names import distribution_name
from ..backends.python.package import print_distribution
from ..ir.lowering import lower_book
from ..releases import Edition
from .archives import zipped

_METADATA = "Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nRequires-Python: >=3.11\n"
_WHEEL = "Wheel-Version: 1.0\nGenerator: rulepress\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_of(edition: Edition) -> tuple[str, bytes]:
    """Return the file name of an edition's wheel, which pip reads, and its content."""
    name, version = distribution_name([edition.book.id]), _python_version(edition)
    stem = f"{name.replace('-', '_')}-{version}"
    files = print_distribution(name, [lower_book(edition.book)])
    del files["pyproject.toml"]
    about = {"METADATA": _METADATA.format(name=name, version=version)}
    return packed_wheel(stem, {path: text.encode() for path, text in files.items()}, about)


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


def _python_version(edition: Edition) -> str:
    """Python has few words for a pre-release, so each is a `.dev0` with its own words after `+`."""
    numbers = re.match(r"[0-9]+(?:\.[0-9]+)*", edition.name)
    words = re.findall("[a-z0-9]+", edition.name[numbers.end() if numbers else 0 :].lower())
    return (numbers[0] if numbers else "0") + (f".dev0+{'.'.join(words)}" if words else "")


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
