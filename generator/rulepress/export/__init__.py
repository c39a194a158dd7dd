"""A book in other formats. Each kind but `pdf` and `release` has a module with an `EXPORTER`."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ..util.choices import ExportKind
from ..util.files import writing
from .archives import is_zip, zipped
from .job import DOWNLOADS, Exporter, ExportJob, Files


def export(job: ExportJob, kind: ExportKind, out: Path) -> tuple[Path, Files]:
    """Return the export's file or folder, and all its files. `out` may be a zip for a folder."""
    exporter = exporter_of(kind)
    with writing(out):  # even a look at it may be refused
        if is_zip(out):
            return out, {out: zipped(exporter.contents(job, out))}
        written = job.file_at(out, f".{kind}") if exporter.is_one_file else out
        return written, exporter.files(job, out)


def download_files(
    job: ExportJob, kind: ExportKind, empty: Path
) -> Iterator[tuple[str, str, bytes]]:
    """Yield the label, address and content of each download. Nothing is written to `empty`."""
    exporter = exporter_of(kind)
    if exporter.package:
        name, content = exporter.package(job.edition)
        yield kind, f"{DOWNLOADS}/{name}", content
        return
    name = f"{job.stem}.{kind}" if exporter.is_one_file else f"{job.stem}-{kind}.zip"
    if contents := exporter.contents(replace(job, download=name), empty):
        content = contents[f"{job.name}.{kind}"] if exporter.is_one_file else zipped(contents)
        yield kind, f"{DOWNLOADS}/{name}", content
    for label, name in exporter.extra_downloads(job).items():
        yield label, f"{DOWNLOADS}/{name}", contents[name]


def exporter_of(kind: ExportKind) -> Exporter:
    exporter: Exporter = import_module(f".{kind}", __name__).EXPORTER
    return exporter
