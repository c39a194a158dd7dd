import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from support.moves import DEFY, REFUSAL
from support.varied import export, write_varied

SAMPLES = Path(__file__).parents[2] / "rules_src"


def exported(project, *options):
    """The book, once it has passed the schema that it names."""
    export(project, "json", project.root / "out.json", *options)
    book = json.loads((project.root / "out.json").read_bytes())
    schema = json.loads((project.root / book["$schema"]).read_bytes())
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate(book)
    return book


@pytest.mark.parametrize("id", [path.name for path in sorted(SAMPLES.glob("[!_.]*/"))])
def test_the_samples_pass_the_schema(project, id):
    shutil.copytree(SAMPLES, project.root / "rules_src", dirs_exist_ok=True)
    assert exported(project, "--book", id)["tables"]


def test_a_move_has_its_roll_ranges_options_and_requirements(project):
    (rule,) = exported(project.data(DEFY))["rules"]
    parts = [(each["range"], each["choose"]) for each in rule["outcomes"]]
    assert parts == [(None, 0), ("10+", 2), ("7-9", 1), ("6 or less", 0)]
    assert (rule["by"], rule["options"][0]) == ("2d6 + stat", "You are *quick*")
    assert rule["requires"] == [{"that": "not (push and bargain)", "text": REFUSAL}]


def test_values_ranges_and_links_are_plain_data(project):
    book = exported(write_varied(project))
    rows = {table["id"]: table["rows"] for table in book["tables"]}
    rope = {"name": "Rope", "price": "9/8", "die": "d6+1", "tags": ["a, b", "c"], "range": "9/4"}
    assert rows["gear"][0]["cells"] == rope
    assert rows["kits"][0]["cells"] == {
        "item": {"table": "gear", "key": "Rope"},
        "HP": 1,
        "hp": None,
    }
    assert rows["luck"][1]["ranges"] == [{"low": 6, "high": None}]
    assert rows["reach"][1]["ranges"] == [{"low": 3, "high": 6, "dice": "far"}]
    assert rows["foes"][1]["ranges"] == [{"low": 1, "high": 3, "band": {"low": 4, "high": None}}]
    assert rows["weather"][1]["markdown"] == {"result": "{{ d6 }} days of *snow*"}
    camp = next(page for page in book["pages"] if page["path"] == "camp")
    assert camp["text"].endswith("Carry [Rope](data/#gear--rope).")
    assert '<a href="data/#gear--rope">Rope</a>' in camp["html"]
    assert book["rules"][0]["outcomes"][0]["when"] == "d4 + skill > 3"


def test_ids_outlast_edits_and_renames(project):
    project.data("tables: {gear: {columns: {name: text}, rows: [Rope]}}").release("1.0")
    rows = "[Axe, {name: Cord, formerly: Rope}]"
    project.data(f"tables: {{kit: {{formerly: gear, columns: {{name: text}}, rows: {rows}}}}}")
    (old,), (new,) = (exported(project, "--at", at)["tables"] for at in ("1.0", "draft"))
    assert (old["id"], new["id"], new["uid"]) == ("gear", "kit", old["uid"])
    assert new["rows"][0]["uid"] != new["rows"][1]["uid"] == old["rows"][0]["uid"]
