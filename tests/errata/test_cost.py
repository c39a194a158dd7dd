"""A table's rows are indexed once, however many of them the errata look up."""

from unittest.mock import Mock

from rulepress.errata import fields
from rulepress.frontend.resolve.tables import amendments
from support.hacks import write_hack

NAMES = [f"R{number}" for number in range(12)]


def table(price):
    rows = ", ".join(f"[{name}, {price}]" for name in NAMES)
    return f"tables: {{gear: {{columns: {{name: text, price: int}}, rows: [{rows}]}}}}"


def spy_on(monkeypatch, module, name):
    monkeypatch.setattr(module, name, spy := Mock(wraps=getattr(module, name)))
    return spy


def test_links_to_rows(project, monkeypatch):
    page = "".join(f"See [[gear#{name}|it]].\n\n" for name in NAMES)
    project.data(table(1)).write({"shop.md": page}).release("1.0")
    project.edit("shop.md", "#R3|", "#R4|")
    indexing = spy_on(monkeypatch, fields, "row_anchors")
    (change,) = project.json("diff", "1.0")["changes"]
    assert "gear#R2, gear#R4, gear#R4" in change["new"]
    assert indexing.call_count == 2  # one for each edition


def test_rows_that_a_hack_overrides(project, monkeypatch):
    project.data(table(1)).release("1.0")
    project.data(table(2)).release("1.1")
    changes = ", ".join(f"{name}: {{price: 5}}" for name in NAMES)
    house = f"tables: {{gear: {{amend: {{change: {{{changes}}}}}}}}}"
    write_hack(project, {"house.yaml": house}, extends="demo@1.1")
    indexing = spy_on(monkeypatch, amendments, "_RowNames")
    assert [each.span.text for each in project.diagnostics()] == NAMES
    assert indexing.call_count == 2  # to amend the table, and to place the warnings
