"""The stored form of `written.json`, and the way to it and back. Every key is permanent."""

# ruff: noqa: RUF012 (pydantic copies each default)

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Literal

from pydantic_core import to_json
from typing_extensions import TypeAliasType

from ...frontend.source.written_form import FormDefinition, FormPage, WrittenForm
from ...model import Prose
from .book import StoredMark
from .encoding import in_lines
from .formulas import Name, Stored
from .reading import prose_from_stored
from .writing import prose_to_json

StoredTree = TypeAliasType("StoredTree", "str | tuple[StoredTree, ...]")

_LINE_DEPTH = 2  # the form and its lists: a page or a definition is never split


class StoredFormPage(Stored):
    name: str
    settings: dict[str, StoredTree] = {}
    markdown: str | None = None
    cells: dict[str, StoredTree] = {}
    text: StoredTree | None = None


class StoredFormDefinition(Stored):
    id: Name
    section: Literal["constants", "records", "tables", "rules", "terms", "patterns", "units"]
    tree: StoredTree
    page: str | None = None
    amendments: tuple[StoredTree, ...] = ()


class StoredForm(Stored):
    settings: dict[str, StoredTree]
    pages: tuple[StoredFormPage, ...] = ()
    definitions: tuple[StoredFormDefinition, ...] = ()
    texts: dict[str, str] = {}
    files: dict[str, str] = {}
    kept: dict[str, StoredMark] = {}


def encode_form(form: WrittenForm) -> bytes:
    marks = prose_to_json(Prose(tuple(form.kept.values())))
    plain = asdict(replace(form, kept={})) | {"kept": dict(zip(form.kept, marks, strict=True))}
    stored = StoredForm.model_validate_json(to_json(plain))
    return in_lines(stored.model_dump(exclude_defaults=True, warnings=False), _LINE_DEPTH)


def decode_form(content: bytes, language: str) -> WrittenForm:
    """Return the form that the JSON holds, or raise an error if it holds none."""
    stored = StoredForm.model_validate_json(content)
    marks = prose_from_stored(tuple(stored.kept.values()), language).parts
    return WrittenForm(
        settings=stored.settings,
        pages=tuple(FormPage(**dict(each)) for each in stored.pages),
        definitions=tuple(FormDefinition(**dict(each)) for each in stored.definitions),
        texts=stored.texts,
        files=stored.files,
        kept={n: m for n, m in zip(stored.kept, marks, strict=True) if not isinstance(m, str)},
    )
