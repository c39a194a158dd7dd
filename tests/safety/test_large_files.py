"""A file that is small enough in bytes may still hold too much."""

import pytest

from rulepress.frontend.source.yaml import reader


def messages(project):
    return [each.message for each in project.diagnostics() if each.code == "limit"]


@pytest.mark.parametrize(
    ("name", "line", "lines", "says"),
    [
        ("rows.csv", "1,2\n", 250_001, "500,000 cells"),
        ("page.md", "- a\n", 50_001, "50,000 lines"),
        ("page.md", "a", 2_000_001, "2,000,000 characters"),
    ],
)
def test_a_sheet_or_a_page(project, name, line, lines, says):
    project.data("tables: {t: {source: rows.csv}}").write({"rows.csv": "a\n1"})
    (message,) = messages(project.write({name: (line * lines).encode()}))
    assert says in message


def test_yaml(project, monkeypatch):
    monkeypatch.setattr(reader, "MAX_VALUES", 100)
    (message,) = messages(project.data("aliases:\n" + "- a\n" * 100))
    assert "100 values" in message
