"""Finds the files that a book's YAML names, alike on every kind of disk."""

import os
import unicodedata
from pathlib import Path
from weakref import WeakKeyDictionary

from ...diagnostics import Code, Refusal, Report, did_you_mean
from ...util.files import case_blind
from ..source.files import is_file
from ..source.nodes import Scalar
from .registry import Registry

_ALIASES: WeakKeyDictionary[Registry, dict[str, list[Path]]] = WeakKeyDictionary()


def find_file(registry: Registry, name: Scalar, folder: Path, report: Report) -> Path:
    """Return the file that `name` means in `folder`, and keep it off the site by any name."""
    book, relative = registry.book, name.replace("\\", "/").replace("\0", "")
    for base in (folder, book.folder):
        book.sources.confine(base / relative, name.span)
        real = Path(os.path.realpath(base / relative))
        named = book.sources.root / real.relative_to(book.sources.root.resolve())
        aliases = _aliases(registry).get(case_blind(str(real)), [])
        path = named if named in aliases else min(aliases, key=Path.is_symlink, default=named)
        spelt_alike = any(_composed(each.resolve()) == _composed(real) for each in aliases)
        if spelt_alike or is_file(base / relative):
            if aliases and not spelt_alike:
                message = f"`{name}` differs in case from its file, so some disks will not find it"
                hint = f"write `{Path(os.path.relpath(path, base)).as_posix()}`"
                report.warning(Code.MISSING_FILE, name.span, message, hint)
            registry.files_read.update([path, *aliases])
            return path
    hint = did_you_mean(name, book.files, "give its path from this file's folder")
    raise Refusal.of(Code.MISSING_FILE, name.span, f"there is no file `{name}`", hint)


def _aliases(registry: Registry) -> dict[str, list[Path]]:
    """Return the book's files by their real path, whatever its case: links give one several."""
    if registry not in _ALIASES:
        _ALIASES[registry] = {}
        for path in registry.book.files.values():
            _ALIASES[registry].setdefault(case_blind(os.path.realpath(path)), []).append(path)
    return _ALIASES[registry]


def _composed(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path))
