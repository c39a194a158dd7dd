"""Finds the files that a book's YAML names, alike on every kind of disk."""

import os
import unicodedata
from functools import partial
from pathlib import Path

from ...diagnostics import (
    Code,
    Diagnostic,
    Form,
    Hint,
    Kind,
    Refusal,
    Report,
    Respelling,
    Symbol,
    did_you_mean,
)
from ...util.files import case_blind
from ...util.memo import recorded
from ..source.files import folder_of
from ..source.inherited import is_inherited
from ..source.nodes import Scalar
from .registry import FileRead, Registry

_nfc = partial(unicodedata.normalize, "NFC")


def find_file(registry: Registry, name: Scalar, folder: Path, report: Report) -> Path:
    """Return the file that `name` means in `folder`, and keep it off the site by any name."""
    book = registry.book
    if book.inheritance and is_inherited(name.span):
        report.note(FileRead(path := _inherited_file(registry, name)))
        return path
    if book.inheritance:  # a replacement is shown on the parent's page, but written elsewhere
        folder = book.folder / folder_of(name.span)
    path, aliases, warnings = _found(registry, name, folder)
    report.extend(warnings)
    for each in (path, *aliases):
        report.note(FileRead(each))
    report.use(Symbol(Kind.FILE, book.sources.name_of(path)), name.span, Form.PATH)
    return path


@recorded
def _found(
    registry: Registry, name: Scalar, folder: Path
) -> tuple[Path, list[Path], list[Diagnostic]]:
    """Return the file, every path in the book that leads to it, and any warning about its name."""
    book, relative = registry.book, name.replace("\\", "/").replace("\0", "")
    for base in (folder, book.folder):
        book.sources.confine(base / relative, name.span)
        real = Path(os.path.realpath(base / relative))
        named = book.sources.root / real.relative_to(book.sources.root.resolve())
        aliases = registry.files_by_real_path.get(case_blind(str(real)), [])
        path = named if named in aliases else min(aliases, key=Path.is_symlink, default=named)
        is_same_case = _nfc(str(real)) in (_nfc(str(each.resolve())) for each in aliases)
        if is_same_case or book.sources.is_file(base / relative):
            if aliases and not is_same_case:
                message = f"`{name}` differs in case from its file, so some disks will not find it"
                meant = Path(os.path.relpath(path, base)).as_posix()
                hint = Hint(f"write `{meant}`", Respelling(str(name), meant, is_certain=True))
                warning = Diagnostic.warning(Code.MISSING_FILE, name.span, message, hint)
                return path, aliases, [warning]
            return path, aliases, []
    closest = did_you_mean(name, book.files, "give its path from this file's folder")
    raise Refusal.of(Code.MISSING_FILE, name.span, f"there is no file `{name}`", closest)


def _inherited_file(registry: Registry, name: Scalar) -> Path:
    """Return the parent's own text of this name. A parent can name no other file."""
    book = registry.book
    if not book.inheritance or name not in book.inheritance.parent.form.texts:
        raise Refusal.of(Code.MISSING_FILE, name.span, f"there is no file `{name}`")
    return book.folder / name
