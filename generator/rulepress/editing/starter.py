"""The start of a new project: the files in `starter_files`, and a pin to this very Rulepress."""

import json
import re
import unicodedata
from collections.abc import Mapping
from importlib import metadata, resources
from pathlib import Path

from ..diagnostics import Code, Refusal, listed
from ..export.wheel import packed_wheel
from ..model.definitions import title_of
from ..model.display import slug
from ..util.files import write_files, writing
from ..util.folders import atomic_folder
from .schema import editor_files

# What the starter's files call the book and the site.
_BOOK, _TITLE, _SITE_NAME = "my-game", "My Game", "My Site"
_TAKEN_BY_THE_SITE = ("assets", "search")
_REQUIREMENTS = "requirements.txt"
_ABOUT = ("METADATA", "entry_points.txt", "licenses/LICENSE")
_TAKEN_BY_A_PROJECT = ("rules_src", "mkdocs.yml", "mkdocs.yaml")


def start_project(folder: Path, book: str | None) -> None:
    """Write a new project. The folder may exist already, but nothing in it is replaced."""
    if book is not None:
        check_book_id(book)
    name = folder.resolve().name
    names = {_TITLE: _title(book or name), _SITE_NAME: _title(name)}
    # Stored with `dot-`, so that git and packaging tools take them for plain files.
    files = {
        re.sub("(^|/)dot-", r"\1.", path).replace(_BOOK, book or _id(name)): _named(content, names)
        for path, content in _files_in(Path(__file__).with_name("starter_files")).items()
    }
    if not (folder / _REQUIREMENTS).exists():
        files |= _requirement_files()
    files |= editor_files()
    if not folder.exists():
        with atomic_folder(folder, replace=False) as fresh:
            write_files(fresh, files)
        return
    if taken := [name for name in _TAKEN_BY_A_PROJECT if (folder / name).exists()]:
        message = f"{folder} already has {listed(taken)}"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, "name a new or an empty folder")
    missing = {name: content for name, content in files.items() if not (folder / name).exists()}
    with writing(folder):
        write_files(folder, missing)


def check_book_id(book: str) -> None:
    if not re.fullmatch(r"[^\W_][\w-]*", book):
        message = f"`{book}` cannot be a book's id"
        raise Refusal.of(Code.BAD_ID, None, message, "use letters, digits, `-` and `_`")


def _id(name: str) -> str:
    """Return the id of a book in a project's folder of this name."""
    id = slug(name).strip("-_")
    return id if id and id not in _TAKEN_BY_THE_SITE else _BOOK


def _title(name: str) -> str:
    """Return a folder's name as a title, with nothing that YAML or Markdown would misread."""
    words = re.sub(r"[^\w\s'’&.-]", " ", unicodedata.normalize("NFC", name)).lstrip(" '’&.-_")
    return title_of(words) or _TITLE


def _named(content: bytes, names: Mapping[str, str]) -> bytes:
    """Return a starter file with these names in place of its own."""
    return re.sub("|".join(names), lambda found: names[found[0]], content.decode()).encode()


def _requirement_files() -> dict[str, bytes]:
    """Return a pin to the public repository that Rulepress came from, or else to a copy of it.

    Rulepress is not on PyPI, where its bare name could fetch a stranger's package.
    """
    installed = metadata.distribution("rulepress")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and re.match(r"https://[^@]+$", origin["url"]):
        address = f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
        return {_REQUIREMENTS: f"rulepress[pdf] @ {address}\n".encode()}
    code = {
        f"{package}/{name}": content
        for package in ("rulepress", "rulepress_theme")
        for name, content in _files_in(Path(str(resources.files(package)))).items()
    }
    about = {name: text for name in _ABOUT if (text := installed.read_text(name))}
    name, wheel = packed_wheel(f"rulepress-{installed.version}", code, about)
    text = f"# The Rulepress that started this project. Commit it too.\n./vendor/{name}[pdf]\n"
    return {_REQUIREMENTS: text.encode(), f"vendor/{name}": wheel}


def _files_in(folder: Path) -> dict[str, bytes]:
    files = (p for p in folder.rglob("*") if p.is_file() and p.parent.name != "__pycache__")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
