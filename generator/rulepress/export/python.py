"""A book's rules as a Python package: a folder that installs with pip, or a wheel."""

import re
from pathlib import Path

from ..backends.python.names import distribution_name
from ..backends.python.package import HEADER, print_distribution
from ..ir.lowering import lower_book
from ..releases import Edition
from ..util.files import starts_with
from .job import Exporter, ExportJob, Files, refusal_to_replace
from .wheel import packed_wheel

_METADATA = "Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nRequires-Python: >=3.11\n"


def _files(job: ExportJob, out: Path) -> Files:
    settings = out / "pyproject.toml"
    if settings.is_file() and not starts_with(settings, HEADER):
        raise refusal_to_replace(settings)
    files = print_distribution(distribution_name([job.book.id]), [lower_book(job.book)])
    return {out / name: content for name, content in files.items()}


def _wheel(edition: Edition) -> tuple[str, bytes]:
    """Return the file name of an edition's wheel, which pip reads, and its content."""
    name, version = distribution_name([edition.book.id]), _python_version(edition)
    stem = f"{name.replace('-', '_')}-{version}"
    files = print_distribution(name, [lower_book(edition.book)])
    del files["pyproject.toml"]
    about = {"METADATA": _METADATA.format(name=name, version=version)}
    return packed_wheel(stem, {path: text.encode() for path, text in files.items()}, about)


def _python_version(edition: Edition) -> str:
    """Return the version as Python spells it: a pre-release is `.dev0+` and its own words."""
    numbers = re.match(r"[0-9]+(?:\.[0-9]+)*", edition.name)
    words = re.findall("[a-z0-9]+", edition.name[numbers.end() if numbers else 0 :].lower())
    return (numbers[0] if numbers else "0") + (f".dev0+{'.'.join(words)}" if words else "")


EXPORTER = Exporter(_files, package=_wheel)
