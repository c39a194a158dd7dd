"""A book's rules as a JavaScript module, with its types."""

from pathlib import Path

from ..backends.javascript.declarations import print_declarations
from ..backends.javascript.module import print_module
from ..backends.python.names import package_name
from ..ir.lowering import lower_book
from .job import Exporter, ExportJob, Files

# Where TypeScript looks for the types of each kind of file.
_DECLARATIONS = {".js": ".d.ts", ".mjs": ".d.mts"}


def _files(job: ExportJob, out: Path) -> Files:
    is_module = out.suffix in _DECLARATIONS and not out.is_dir()
    module = out if is_module else out / f"{package_name(job.book.id)}.mjs"
    types, lowered = module.with_suffix(_DECLARATIONS[module.suffix]), lower_book(job.book)
    return {module: print_module(lowered), types: print_declarations(lowered)}


EXPORTER = Exporter(_files)
