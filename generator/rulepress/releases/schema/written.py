"""The stored form of `written.json`, and the way to it and back. Every key is permanent."""

# ruff: noqa: RUF012 (pydantic copies each default)

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Literal

from pydantic_core import to_json
from typing_extensions import TypeAliasType

from ...frontend.source.written_form import FormDefinition, FormPage, WrittenForm
from .book import StoredMark
from .encoding import in_lines
from .formulas import Name, Stored
from .reading import BookReader
from .writing import mark_to_json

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
    """Return the form as JSON, without the keys that have the schema's default."""
    kept = {name: mark_to_json(mark) for name, mark in form.kept.items()}
    plain = asdict(replace(form, kept={})) | {"kept": kept}
    stored = StoredForm.model_validate_json(to_json(plain))
    return in_lines(stored.model_dump(exclude_defaults=True, warnings=False), _LINE_DEPTH)


def decode_form(content: bytes, language: str) -> WrittenForm:
    """Return the form that the JSON holds, or raise an error if it holds none."""
    stored, reader = StoredForm.model_validate_json(content), BookReader(language)
    return WrittenForm(
        settings=stored.settings,
        pages=tuple(FormPage(**dict(each)) for each in stored.pages),
        definitions=tuple(FormDefinition(**dict(each)) for each in stored.definitions),
        texts=stored.texts,
        files=stored.files,
        kept={name: reader.mark(each) for name, each in stored.kept.items()},
    )
