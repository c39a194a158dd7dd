"""The files that tell an editor which schema goes with which YAML file."""

import json
from pathlib import Path

from ...frontend.source.folder import BOOK_FILES
from ...frontend.source.shapes import BookShape, DataFileShape
from ...util.files import write_files, writing
from .shapes import schema_of

SCHEMA_FOLDER = ".schemas"

_BOOK, _DATA = f"{SCHEMA_FOLDER}/book.json", f"{SCHEMA_FOLDER}/data.json"
_SETTINGS = ".vscode/settings.json"


def editor_files() -> dict[str, bytes]:
    """Return the schemas and an editor's settings, by their paths from the project."""
    books = [f"rules_src/*/{name}" for name in BOOK_FILES]
    data = ["rules_src/**/*.yaml", "rules_src/**/*.yml", *(f"!{each}" for each in books)]
    contents = {
        _BOOK: schema_of(BookShape),
        _DATA: schema_of(DataFileShape),
        _SETTINGS: {"yaml.schemas": {f"./{_BOOK}": books, f"./{_DATA}": data}},
        ".vscode/extensions.json": {"recommendations": ["redhat.vscode-yaml"]},
    }
    return {name: f"{json.dumps(each, indent=2)}\n".encode() for name, each in contents.items()}


def write_schemas(root: Path) -> str | None:
    """Renew the schemas, and return what the author's own settings still lack."""
    files = editor_files()
    wanted = (name for name in files if name in (_BOOK, _DATA) or not (root / name).exists())
    with writing(root):
        write_files(root, {name: files[name] for name in wanted})
        is_wired = _DATA.encode() in (root / _SETTINGS).read_bytes()
    return None if is_wired else f"Add this to {_SETTINGS}:\n{files[_SETTINGS].decode().rstrip()}"
