"""Releases in format 2, with no sources, which every later Rulepress must open.

Never freeze them again. For an addition to the format, freeze one more that uses it. `ferry`,
`atlas` and `blank` are the books of the same names in format 1, and `press` adds plural forms.
"""

import json
import shutil
import subprocess
import sys
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import partial
from importlib.resources import files

import pytest

import rulepress
from releases.frozen import FORMAT_2, HERE, opened, outline
from rulepress import model
from rulepress.language import tree, types
from rulepress.releases import same_book, write_release
from rulepress.releases.schema.__main__ import json_schema
from rulepress.releases.schema.encoding import decode_book, encode_book

EXPORTED = [each for module in (model, tree, types) for each in vars(module).values()]
CLASSES = {
    each
    for each in EXPORTED
    if isinstance(each, type)
    and is_dataclass(each)
    and each.__module__.startswith((model.__name__, tree.__name__, types.__name__))
}
# Bases, and what is only worked out from a book.
NEVER_IN_A_BOOK = {
    tree.Node,
    tree.Record,
    model.Mark,
    model.Slot,
    model.Visibility,
    model.ChartQuestion,
}


def content_of(folder):
    return (folder / "_releases/1.0.0/book.json").read_bytes()


def test_the_schema_is_the_committed_one():
    """Only an addition may change it. docs/internals/release-format.md says how to make one."""
    committed = files("rulepress.releases.schema") / "format-2.schema.json"
    assert json_schema() == json.loads(committed.read_bytes())


@pytest.mark.parametrize("name", ["ferry", "atlas", "blank"])
def test_it_holds_the_same_book_as_in_format_1(name):
    old, new = (opened(HERE / format / name).book for format in ("format_1", "format_2"))
    assert list(outline(new)) == list(outline(old))
    assert same_book(old, new)


def test_it_passes_its_examples_and_is_published(project):
    shutil.rmtree(project.root / "rules_src")
    shutil.copytree(HERE / "format_2", project.root / "rules_src")
    rules = rulepress.load(project.root, "ferry")
    assert rules.takings(3, rng=rules.Rolls([1, 2, 3])) == 17
    site = project.build("--strict")
    assert "1 arkusz, 2 arkusze, 5 arkuszy" in site.article("press/1.0.0/data").text
    assert site.faults() == []


@pytest.mark.parametrize("folder", FORMAT_2, ids=lambda folder: folder.name)
def test_it_would_be_written_alike_today(folder, tmp_path):
    written = write_release(opened(folder), tmp_path)
    for name in ("book.json", "release.json"):
        assert (written / name).read_bytes() == (folder / "_releases/1.0.0" / name).read_bytes()


def test_other_class_names_and_defaults_in_the_model_change_no_stored_byte(request):
    def change(owner, name, value):
        request.addfinalizer(partial(setattr, owner, name, getattr(owner, name)))
        setattr(owner, name, value)

    books, other = [opened(folder).book for folder in FORMAT_2], object()
    for kind in CLASSES:
        init = kind.__init__
        change(kind, "__name__", f"Renamed{kind.__name__}")
        change(init, "__defaults__", (other,) * len(init.__defaults__ or ()))
        change(init, "__kwdefaults__", dict.fromkeys(init.__kwdefaults__ or (), other))
        for field in fields(kind):
            change(field, "default", other)
    assert model.Target("camp").anchor is other
    for folder, book in zip(FORMAT_2, books, strict=True):
        assert encode_book(book) == content_of(folder)
        assert decode_book(content_of(folder), book.id) == book


def objects_in(value):
    if is_dataclass(value):
        yield value
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects_in(item)


def never_stored(classes):
    """Return the classes that no release here holds, and the fields that none of them sets."""
    editions = [opened(folder) for folder in FORMAT_2]
    editions += [each.in_language(language) for each in editions for language in each.translations]
    parts = [part for each in editions for part in objects_in(each.book)]
    missing = [kind.__name__ for kind in classes - {*map(type, parts)}]
    for kind in classes:
        for field in fields(kind):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            values = (getattr(part, field.name, default) for part in parts if type(part) is kind)
            if field.compare and all(value == default for value in values):
                missing.append(f"{kind.__name__}.{field.name}")
    return missing


def test_every_class_and_field_of_the_model_is_stored():
    """Add what is listed to the schema, and freeze a release that has it into `format_2`."""
    assert never_stored(CLASSES - NEVER_IN_A_BOOK) == []


def test_a_new_field_that_is_not_stored_is_noticed(monkeypatch):
    @dataclass(frozen=True)
    class Again(model.Again):
        at_most: int = 0

    monkeypatch.setattr(model.Again, "__dataclass_fields__", Again.__dataclass_fields__)
    monkeypatch.setattr(model.Again, "at_most", 0, raising=False)
    assert never_stored({model.Again}) == ["Again.at_most"]


def test_each_row_has_one_line():
    content = content_of(HERE / "format_2/ferry").decode()
    lines = {line.removesuffix(",") for line in content.splitlines()}
    rows = json.loads(content)["definitions"]["hulls"]["rows"]
    assert len(rows) > 1
    assert {json.dumps(row, separators=(",", ":")) for row in rows} <= lines


def test_the_pydantic_models_are_loaded_only_to_read_or_write_a_book():
    script = "import sys, rulepress.project.driver; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rulepress.releases.store" in loaded
    assert "rulepress.releases.schema.formulas" not in loaded
