"""The JSON Schemas, as an editor would apply them."""

import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from typer.testing import CliRunner

from rulepress.cli.commands import app
from rulepress.editing.schema import schema_of
from rulepress.frontend.source.shapes import BookShape, DataFileShape

ROOT = Path(__file__).parents[2]
BOOK, DATA = schema_of(BookShape), schema_of(DataFileShape)
SAMPLES = sorted([*ROOT.glob("rules_src/**/*.yaml"), *ROOT.glob("generator/**/rules_src/*/*.yaml")])


def faults(text, schema=DATA):
    typed = json.loads(json.dumps(yaml.safe_load(text), default=str))
    return [error.message for error in Draft7Validator(schema).iter_errors(typed)]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_samples_are_valid(path):
    assert faults(path.read_text("utf-8"), BOOK if path.name == "book.yaml" else DATA) == []


def test_the_examples_in_the_reference_are_valid():
    sound = (page for page in ROOT.glob("docs/reference/*.md") if page.name != "errors.md")
    pages = "".join(page.read_text("utf-8") for page in sound)
    blocks = re.findall(r'^```yaml( title="rules_src.*)?\n((?s:.*?))^```', pages, re.MULTILINE)
    assert blocks
    for title, text in blocks:
        assert faults(text, BOOK if "/book.yaml" in title else DATA) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "title: 1984\nhidden: yes\ntables:",
        "constants: {a: No, b: 2024-01-01, c: [1, 2], d: {value: 1.10, unit: 010}}",
        "rules: {r: {inputs: {a: [x, y], b: 2..10}, outcomes: {hit: Ouch}, chart: a}}",
        "terms: {a: &base {text: A}, b: {<<: *base, title: B}}",
    ],
)
def test_short_forms_and_typed_scalars_are_valid(text):
    assert faults(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "oops: {}",
        "constants: {c: {value: 1, oops: m}}",
        "tables: {t: {oops: d6}}",
        "tables: {t: {columns: {c: {oops: int}}}}",
        "tables: {t: {across: {by: a, bands: [1], oops: 1}}}",
        "rules: {r: {outcomes: {hit: {oops: x}}}}",
        "rules: {r: {examples: [{oops: 1}]}}",
        "rules: {r: {chart: [{over: a, oops: 1}]}}",
    ],
)
def test_an_unknown_key_is_rejected(text):
    (fault,) = faults(text)
    assert "'oops'" in fault


def test_other_mistakes_are_rejected():
    assert faults("text: [[camp]]")
    assert faults("language: de", BOOK) == ["'title' is a required property"]


def undescribed(schema):
    if isinstance(schema, dict):
        keys = schema.get("properties", {})
        yield from (key for key, each in keys.items() if not each["description"])
        for each in (*keys.values(), schema.get("items"), schema.get("additionalProperties")):
            yield from undescribed(each)


def test_every_key_has_a_line_in_descriptions_py():
    assert [*undescribed(BOOK), *undescribed(DATA)] == []


def test_new_wires_the_schemas_up(tmp_path):
    CliRunner().invoke(app, ["new", str(tmp_path / "x")])
    wired = json.loads((tmp_path / "x/.vscode/settings.json").read_bytes())["yaml.schemas"]
    assert len(wired) == 2
    for name, patterns in wired.items():
        Draft7Validator.check_schema(json.loads((tmp_path / "x" / name).read_bytes()))
        assert list((tmp_path / "x").glob(patterns[0]))


def test_the_command_renews_the_schemas_and_spares_the_settings(project):
    project.put({".vscode/settings.json": "// mine", ".schemas/data.json": "old"})
    assert "yaml.schemas" in project.run("schema").stdout
    assert (project.root / ".vscode/settings.json").read_text() == "// mine"
    assert "tables" in json.loads((project.root / ".schemas/data.json").read_bytes())["properties"]
