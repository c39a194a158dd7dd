"""The kinds of export, and the files of each, on disk or as a download."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ..util.choices import Kind
from ..util.files import writing
from .archives import zipped
from .code import as_javascript, as_python
from .foundry import MANIFEST, as_foundry, check_folder_name
from .job import DOWNLOADS, Files, Job
from .json_book import SCHEMA, as_json
from .sheets import as_csv, as_xlsx
from .wheel import wheel_of

_EXPORTERS: dict[Kind, Callable[[Job, Path], Files]] = {
    Kind.PYTHON: as_python,
    Kind.JAVASCRIPT: as_javascript,
    Kind.JSON: as_json,
    Kind.CSV: as_csv,
    Kind.XLSX: as_xlsx,
    Kind.FOUNDRY: as_foundry,
}
_SINGLE_FILES = (Kind.JSON, Kind.XLSX)


def export(job: Job, kind: Kind, out: Path) -> tuple[Path, Files]:
    """Return the file or folder to write, and what. `out` may name a zip in place of a folder."""
    with writing(out):  # even a look at it may be refused
        if not out.is_dir() and out.suffix.lower() == ".zip":
            return out, {out: zipped(_contents(job, kind, out))}
        files = _EXPORTERS[kind](job, out)
        if kind is Kind.FOUNDRY:
            check_folder_name(job, out)
        return job.file_at(out, f".{kind}") if kind in _SINGLE_FILES else out, files


def download_files(job: Job, kind: Kind, empty: Path) -> Iterator[tuple[str, str, bytes]]:
    """The sort, address and content of each file that the site offers. `empty` stays so."""
    if kind is Kind.PYTHON:
        name, wheel = wheel_of(job.edition)
        yield kind, f"{DOWNLOADS}/{name}", wheel
    elif kind in _SINGLE_FILES:
        contents = _contents(job, kind, empty)
        yield kind, f"{DOWNLOADS}/{job.stem}.{kind}", contents[f"{job.name}.{kind}"]
        if SCHEMA in contents:
            yield "schema", f"{DOWNLOADS}/{SCHEMA}", contents[SCHEMA]
    else:
        name = f"{job.stem}-{kind}.zip"
        if contents := _contents(replace(job, download=name), kind, empty):
            yield kind, f"{DOWNLOADS}/{name}", zipped(contents)
        if kind is Kind.FOUNDRY and job.site_url:
            yield "manifest", f"{DOWNLOADS}/{MANIFEST}", contents[MANIFEST]


def _contents(job: Job, kind: Kind, folder: Path) -> dict[str, bytes]:
    """What an export to `folder` would write, by name."""
    return {
        path.relative_to(folder).as_posix(): data.encode() if isinstance(data, str) else data
        for path, data in _EXPORTERS[kind](job, folder).items()
        if data is not None
    }
