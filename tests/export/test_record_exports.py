"""Records in the exports, and the hidden fields that no published file may hold."""

import io
import json
import zipfile

import jsonschema
import pytest

from rulepress.backends.python.package import load_module
from rulepress.ir.lowering import lower_book
from rulepress.model import public_part
from rulepress.site.navigation.references import referrers_in
from support.records import BESTIARY

SECRETS = """
    records:
      trap:
        fields:
          name: text
          dc: int
          secret_note: {type: optional text, hidden: true, footnote: Secret footnote.}
          secret_cost: {type: int, hidden: true, default: 90001}
          price: {formula: secret_cost // 1000}
          edge: {type: int, hidden: true, default: 2}
    terms:
      lair: Where it lives.
    tables:
      rooms:
        columns: {name: text, traps: list of trap, depth: {formula: depth_of(1)}}
        rows: [[Hall, [[Pit, 12, "Secret door to the [[lair]] ![](secret.png)"]]]]
    constants:
      snare: {type: trap, value: [Snare, 10, Secret rope]}
    rules:
      depth_of: {hidden: true, inputs: {level: int}, gives: {feet: level * 90002 // 9000}}
      spot:
        inputs: {it: {type: trap, default: [Net, 8, Secret knot]}}
        result: d20 >= it.dc + it.edge
        examples: [{given: {it: [Dart, 9, Secret poison]}, rolls: [11], expect: true}]
        chart: {over: it, values: [[Gas, 14, Secret smell]]}
"""


def test_json_holds_records_and_fits_its_schema(project, tmp_path):
    project.data(BESTIARY).run("export", "json", "--out", str(tmp_path / "out"))
    book, schema = (
        json.loads(each.read_text()) for each in sorted((tmp_path / "out").iterdir())[::-1]
    )
    jsonschema.validate(book, schema)
    assert [each["id"] for each in book["records"]] == ["save", "attack", "ally"]
    (bite,) = book["tables"][0]["rows"][0]["cells"]["attacks"]
    assert (bite["record"], bite["fields"]["damage"]) == ("attack", "2d4+2")
    assert bite["fields"]["save"]["fields"] == {"ability": "Str", "dc": 11, "margin": 1}
    assert bite["markdown"] == {"effect": "Falls [prone](data/#prone)."}


@pytest.mark.parametrize(("kind", "source"), [("csv", "beasts.csv"), ("xlsx", "demo.xlsx")])
def test_an_exported_sheet_reads_back_as_the_same_table(project, tmp_path, kind, source):
    book = BESTIARY.replace("optional ally}", 'optional ally, main: {formula: "attacks[0]"}}')
    project.data(book.replace('"Falls [[prone]]."', """'Falls [[prone]]; "ouch", #1: é.'"""))
    written = project.book().table("beasts").rows
    project.run("export", kind, "--out", str(tmp_path / "out"))
    (exported,) = (tmp_path / "out").iterdir()
    start, end = book.index("rows:"), book.index("\n    constants:")
    project.data(f"{book[:start]}source: {source}{book[end:]}")
    project.write({source: exported.read_bytes()})
    assert project.book().table("beasts").rows == written
    assert project.diagnostics() == []


def test_foundry_rolls_a_table_by_the_field_of_an_input(project, tmp_path):
    project.data("""
        records: {party: {fields: {name: text, luck: 0..2}}}
        tables:
          finds:
            inputs: {who: {type: party, default: [Us, 2]}}
            roll: d4 + who.luck
            columns: {found: party}
            rows: {1-3: [Orcs, 0], 4+: [Elves, 1]}
    """)
    assert project.run("export", "foundry", "--out", str(tmp_path / "out")).exit_code == 0
    packed = b"".join(each.read_bytes() for each in (tmp_path / "out").rglob("*.log"))
    assert b'"1d4+2"' in packed and b'"Elves"' in packed


def published(site):
    for name, content in site.files().items():
        if name.endswith((".zip", ".xlsx", ".whl")):
            archive = zipfile.ZipFile(io.BytesIO(content))
            yield from ((each, archive.read(each)) for each in archive.namelist())
        elif name.startswith("demo/"):
            yield name, content


def test_no_published_file_holds_a_hidden_field(project):
    downloads = "extra: {downloads: [json, csv, xlsx, foundry, python, javascript]}"
    project.data(SECRETS).write({"secret.png": b"\x89PNG\r\n\x1a\n"}).put({"mkdocs.yml": downloads})
    project.release("1.0")
    for old, new in [
        ("door", "hatch"),
        ("90001", "90003"),
        ("Pit, 12", "Pit, 13"),
        ("rope", "wire"),
    ]:
        project.edit("data.yaml", old, new)
    project.edit("data.yaml", "[[Pit", "[[Blade, 15, Secret edge], [Pit")
    site = project.build()
    words = (b"secret", b"90001", b"90002", b"90003")
    assert [
        n for n, text in published(site) if any(w in (n.encode() + text).lower() for w in words)
    ] == []
    assert "Traps: Pit: Dc 12 → 13" in site.article("demo/draft/changes").text
    assert referrers_in(project.book())["lair"] == []


def test_a_hidden_field_that_only_makes_new_records_is_blank_in_the_books_own(project):
    project.data(SECRETS).write({"secret.png": b"\x89PNG\r\n\x1a\n"})
    project.write(
        {"more.yaml": """rules: {dig: {result: 'trap("Hole", 5, secret_cost=4000).price'}}"""}
    )
    rules = load_module(lower_book(public_part(project.book())))
    assert rules.dig() == 4
    assert (rules.snare.price, rules.snare.secret_cost, rules.snare.edge) == (90, None, 2)
    assert not hasattr(rules.snare, "secret_note")
