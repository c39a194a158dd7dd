"""Finds the release that a pin such as `knave@1.0.0` names: the project's own, or one imported."""

import re
import unicodedata
from pathlib import Path

from ..diagnostics import Code, Refusal, did_you_mean, listed
from ..frontend.resolve.pins import Pin
from ..frontend.source.files import Sources
from ..frontend.source.folder import is_private
from ..util.cache import NO_CACHE, Cache
from .edition import Edition
from .reader import read_release
from .store import release_versions
from .versions import Version

IMPORTED = "_imported"  # the folder in rules_src for the releases of other projects' books

_IMPORT_IT = "a release from another project comes as a file: `rulepress import FILE`"


def pinned_release(sources: Sources, pin: Pin, cache: Cache = NO_CACHE) -> Edition:
    """Return the verified release, or refuse at the pin with what there is instead."""
    own = _folders_in(sources, sources.root)
    imported = _folders_in(sources, sources.root / IMPORTED)
    folders = [each[pin.book] for each in (own, imported) if pin.book in each]
    if not folders:
        hints = did_you_mean(pin.book, own | imported, "the books here are {}"), _IMPORT_IT
        if (spelt := re.sub(r"[\s:/=,]+v?(?=[0-9])", "@", pin.book, count=1)) != pin.book:
            hints = f"put `@` before the version: `{spelt}`", _IMPORT_IT
        raise Refusal.of(Code.NO_BOOK, pin.span, f"there is no book `{pin.book}`", *hints)
    versions = {version for folder in folders for version in release_versions(folder)}
    wanted = Version.find(pin.version or "")
    if found := next((each for each in versions if each == wanted), None):
        copies = ((f, v) for f in folders for v in release_versions(f) if v == found)
        first, *others = (read_release(sources, *each, pin.book, cache) for each in copies)
        if any(each.seal != first.seal for each in others):
            message = f"`{pin}` names both a release of this project and another, imported one"
            hint = f"delete the one in {IMPORTED}, and import it under another id with `--book`"
            raise Refusal.of(Code.RELEASE_EXISTS, pin.span, message, hint)
        return first
    if not versions:
        hints = f"release it, or name its draft: `{pin.book}`", _IMPORT_IT
        raise Refusal.of(Code.UNKNOWN_RELEASE, pin.span, f"`{pin.book}` has no release yet", *hints)
    message = f"`{pin.book}` has no " + (f"release {pin.version}" if pin.version else "draft here")
    example = f"{pin.book}@{max(versions)}"
    hint = f"its releases are {listed(sorted(versions))}: name one, as in `{example}`"
    raise Refusal.of(Code.UNKNOWN_RELEASE, pin.span, message, hint)


def _folders_in(sources: Sources, parent: Path) -> dict[str, Path]:
    paths = sources.list_folder(parent) if sources.is_folder(parent) else []
    folders = (path for path in paths if not is_private(path.name) and sources.is_folder(path))
    return {unicodedata.normalize("NFC", path.name): path for path in folders}
