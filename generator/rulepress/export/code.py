"""A book's rules as code for other programs."""

from pathlib import Path

from ..backends.javascript.declarations import print_declarations
from ..backends.javascript.module import print_module
from ..backends.python.names import distribution_name, package_name
from ..backends.python.package import HEADER, print_distribution
from ..diagnostics import Code, Refusal
from ..ir.lowering import lower_book
from ..util.files import starts_with
from .job import Job

# Where TypeScript looks for the types of each kind of file.
_DECLARATIONS = {".js": ".d.ts", ".mjs": ".d.mts"}


def as_python(job: Job, out: Path) -> dict[Path, str]:
    """A folder that installs with pip."""
    settings = out / "pyproject.toml"
    if settings.is_file() and not starts_with(settings, HEADER):
        message = f"the export would replace {settings}, which Rulepress did not write"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, "give it a folder of its own")
    files = print_distribution(distribution_name([job.book.id]), [lower_book(job.book)])
    return {out / name: content for name, content in files.items()}


def as_javascript(job: Job, out: Path) -> dict[Path, str]:
    """A module and its types. `out` is the module, or else a folder to put it in."""
    is_module = out.suffix in _DECLARATIONS and not out.is_dir()
    module = out if is_module else out / f"{package_name(job.book.id)}.mjs"
    return {
        module: print_module(lower_book(job.book)),
        module.with_suffix(_DECLARATIONS[module.suffix]): print_declarations(lower_book(job.book)),
    }
