"""A book's tables as a folder of CSV files."""

import csv
import io
from pathlib import Path

from ..frontend.source.sheets.guards import guarded
from ..model.notices import notices_of
from ..util.files import DEVICES
from .grids import Lines, cell_text, named_grids
from .job import Exporter, ExportJob, Files

_LONGEST_FILE_NAME = 55  # of four-byte letters
_ENCODING = "utf-8-sig"  # without the mark, Excel guesses another


def _files(job: ExportJob, out: Path) -> Files:
    grids = named_grids(job, _LONGEST_FILE_NAME, DEVICES)
    files = {out / f"{name}.csv": _as_csv(grid) for name, grid in grids}
    if files and (notices := notices_of(job.book)):
        files[out / f"{job.name}-credits.txt"] = f"{notices}\n".encode(_ENCODING)
    return files


def _as_csv(grid: Lines) -> bytes:
    content = io.StringIO()
    csv.writer(content, quoting=csv.QUOTE_ALL).writerows(
        [guarded(c) if isinstance(c, str) else cell_text(c) for c in line] for line in grid
    )
    return content.getvalue().encode(_ENCODING)


EXPORTER = Exporter(_files)
