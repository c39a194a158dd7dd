"""What `rulepress links --fix` writes, and all that it leaves alone."""

import codecs
import os
import unicodedata

import openpyxl
import pytest
import yaml
from typer.testing import CliRunner

from rulepress.cli.commands import app

GEAR = "tables: {gear: {columns: {name: text, note: text}, source: %s}}"


@pytest.fixture
def book(project):
    pages = {"healing.md": "# Healing", "rules/food, drink.md": "# Supper", "it's.md": "# Grammar"}
    return project.write(pages)


def fixed(project, name, content):
    project.write({name: content if isinstance(content, bytes) else content.encode()})
    result = project.run("links", "--fix")
    assert result.exit_code == 0, result.output
    assert project.diagnostics() == []
    after = (project.root / "rules_src/demo" / name).read_bytes()
    return after if isinstance(content, bytes) else after.decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[Healing]() and [healing]( )", "[[healing|Healing]] and [[healing]]"),
        (
            "> [*Healing*]()  \n<!-- [Healing]() -->",
            "> [[healing|*Healing*]]  \n<!-- [Healing]() -->",
        ),
        ("a | b\n-|-\n[Healing]() | x", "a | b\n-|-\n[[healing\\|Healing]] | x"),
        ("[[|Healing]]", "[[healing|Healing]]"),
        ("[[ helaing | helaing ]]", "[[ healing | helaing ]]"),
        ('[healing.md](a/healing.md "Rest")', '[healing.md](healing.md "Rest")'),
        ("[eat](<food, drink.md>)", "[eat](<rules/food%2C%20drink.md>)"),
        ("[a][1]\n\n[1]: helaing.md", "[a][1]\n\n[1]: healing.md"),
        ('<a href="helaing.md">a</a>', '<a href="healing.md">a</a>'),
        ("---\ntitle: A\n---\n[Healing]()", "---\ntitle: A\n---\n[[healing|Healing]]"),
    ],
)
def test_markdown(book, before, after):
    assert fixed(book, "guide.md", before) == after


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_every_other_byte_stays(book, line_end, form, mark, encoding):
    def saved(link):
        text = f"# Été\r\n\n한글 🎲 café{link}é {link}\t \n\n".replace("\n\n", line_end * 2)
        return mark + unicodedata.normalize(form, text).encode(encoding)

    assert fixed(book, "guide.md", saved("[Healing]()")) == saved("[[healing|Healing]]")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("text: See [Healing]().  # why", "text: See [[healing|Healing]].  # why"),
        ("text: [Healing]() helps  # why", 'text: "[[healing|Healing]] helps"  # why'),
        ('text: [Healing]() isn\'t "fast"', "text: '[[healing|Healing]] isn''t \"fast\"'"),
        ("text: 'It''s [Grammar]()'", "text: 'It''s [[it''s|Grammar]]'"),
        (
            'text: "\\u00e9\\t\\"a\\"\n  [Healing]()"',
            'text: "\\u00e9\\t\\"a\\"\n  [[healing|Healing]]"',
        ),
        (
            "text: >-  # why\n  a\n\n  [Healing]()\n",
            "text: >-  # why\n  a\n\n  [[healing|Healing]]\n",
        ),
        (
            "text: |\n  a|b\n  -|-\n  c|[Healing]()",
            "text: |\n  a|b\n  -|-\n  c|[[healing\\|Healing]]",
        ),
        ("terms:\n  a: &x See [[helaing]]\n  b: *x", "terms:\n  a: &x See [[healing]]\n  b: *x"),
        ("terms:\n  a: See\n    [Healing]()", "terms:\n  a: See\n    [[healing|Healing]]"),
    ],
)
def test_yaml(book, before, after):
    assert fixed(book, "guide.yaml", before) == after
    yaml.safe_load(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("terms: {a: %s, b: c}", 'terms: {a: "%s", b: c}'),
        ("tables: {t: {roll: d2, rows: [x, %s]}}", 'tables: {t: {roll: d2, rows: [x, "%s"]}}'),
        ("terms:\n  a: %s", "terms:\n  a: %s"),
    ],
)
def test_a_value_in_brackets_gets_quotes(book, before, after):
    book.write({"healing.md": "# Healing\n\nA splint mends a broken bone."})
    lost, found = (
        f"To splint a broken bone see {link}" for link in ("@Missing file", "[[healing]]")
    )
    assert fixed(book, "guide.yaml", before % lost) == after % found


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name;note\r\nÖl;[Healing]()\r\n", "name;note\r\nÖl;[[healing|Healing]]\r\n"),
        ("name,note\nPot,a [Supper]()\n", 'name,note\nPot,"a [[food, drink|Supper]]"\n'),
        ('name,note\nPot,"""a"", [Supper]()"', 'name,note\nPot,"""a"", [[food, drink|Supper]]"'),
        ('name,note\nPot,"a\nb [Supper]()"', 'name,note\nPot,"a\nb [[food, drink|Supper]]"'),
    ],
)
def test_a_spreadsheet(book, before, after):
    book.data(GEAR % "gear.csv, encoding: windows-1252").write({"gear.csv": before})
    assert len(book.json("links")["links"]) == 1
    assert fixed(book, "gear.csv", before.encode("cp1252")) == after.encode("cp1252")


def test_a_workbook_is_listed_and_not_rewritten(book):
    workbook, path = openpyxl.Workbook(), book.root / "rules_src/demo/gear.xlsx"
    workbook.active.append(["name", "note"])
    workbook.active.append(["Splint", "[Healing]()"])
    workbook.save(path)
    before = path.read_bytes()
    (link,) = book.data(GEAR % "gear.xlsx").json("links", "--fix")["links"]
    assert (link["line"], link["suggestions"][0]["target"]) == (2, "healing")
    assert path.read_bytes() == before


def test_a_file_keeps_its_mode_and_its_symbolic_link(book):
    real = book.write({"_real.md": "[Healing]()"}).root / "rules_src/demo/_real.md"
    real.chmod(0o640)
    real.with_name("guide.md").symlink_to(real)
    assert book.run("links", "--fix").exit_code == 0
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("[[healing|Healing]]", 0o640)


def test_a_failed_write_leaves_the_file_whole(book, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    folder = book.write({"guide.md": "[Healing]()"}).root / "rules_src/demo"
    before = sorted(folder.iterdir())
    monkeypatch.setattr(os, "fsync", full)
    assert "error[cannot-write]" in book.run("links", "--fix").stderr
    assert ((folder / "guide.md").read_text(), sorted(folder.iterdir())) == ("[Healing]()", before)


def answering(project, monkeypatch, answers):
    monkeypatch.setattr("rulepress.cli.links._is_terminal", lambda: True)
    return CliRunner().invoke(app, ["links", "--fix", "-C", str(project.root)], input=answers)


@pytest.mark.parametrize("ending", ["q\n", ""])
def test_a_terminal_is_asked_about_the_rest(book, monkeypatch, ending):
    text = "[Healing]().\n\nTry {}.\n\nOr [healing herbs]().\n\nOr [healing songs]()."
    book.write({"guide.md": text.format("[healing magic]()")})
    result = answering(book, monkeypatch, f"9\n1\n\n{ending}")
    assert "Try [healing magic]()." in result.stdout
    assert result.exit_code == 1
    after = text.format("[[healing|healing magic]]").replace("[Healing]()", "[[healing|Healing]]")
    assert (book.root / "rules_src/demo/guide.md").read_text() == after


def test_a_chosen_link_may_start_a_yaml_value(book, monkeypatch):
    book.write({"healing.md": "A splint helps.", "guide.yaml": "text: @Missing file has a splint"})
    assert answering(book, monkeypatch, "1\n").exit_code == 0
    assert (
        book.root / "rules_src/demo/guide.yaml"
    ).read_text() == 'text: "[[healing]] has a splint"'


def test_a_file_edited_meanwhile_is_left_alone(book, monkeypatch):
    def edit_and_answer(*_, **__):
        book.write({"guide.md": "Rewritten."})
        return "1"

    book.write({"guide.md": "[healing magic]()"})
    monkeypatch.setattr("typer.prompt", edit_and_answer)
    assert "changed after it was read" in answering(book, monkeypatch, "").stderr
    assert (book.root / "rules_src/demo/guide.md").read_text() == "Rewritten."


@pytest.mark.parametrize(("page", "link"), [("Chapter II", "Chapter III"), ("Table A", "Table B")])
def test_the_next_in_a_series_is_no_slip(project, page, link):
    project.write({f"{page}.md": "Words.", "index.md": f"See [[{link}]]."})
    assert project.json("links", "--fix")["fixed"] == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("note: See [Healing]()  # soon", "note: See [[healing|Healing]]  # soon"),
        ('note: "[a](healing.md) <!-- b -->"', 'note: "[a](../healing.md) <!-- b -->"'),
        ("note: |\n  One\n  [[helaing]]", "note: |\n  One\n  [[healing]]"),
    ],
)
def test_an_entrys_cells_and_prose(book, before, after):
    book.data(GEAR % "gear/")
    entry = "---\n{}\n---\n# Salve\n\nFor [[{}]].\n"
    repaired = fixed(book, "gear/salve.md", entry.format(before, "helaing"))
    assert repaired == entry.format(after, "healing")
