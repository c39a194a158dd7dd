"""Faults are shown as they are typed, at their places, and go once they are mended."""

import shutil
import unicodedata

import pytest
from lsprotocol import types

GEAR = "tables:\n  weapons:\n    columns: {name: text, damage: dice}\n    source: gear.csv\n"
SHEET = "name,damage\n🪓 Axe,2d6\n"


def test_a_fault_comes_and_goes_without_a_save(editor, project, book):
    project.write({"fight.md": "# Fight\n"})
    editor.type(book / "fight.md", "# Fight\n\n🎲 {{ flor(1) }}\n")
    (fault,) = editor.faults(book / "fight.md", "unknown-name")
    assert fault.range == types.Range(types.Position(2, 6), types.Position(2, 10))
    assert fault.severity == types.DiagnosticSeverity.Error
    assert fault.message.startswith("nothing is named `flor`\nhint: did you mean `floor`?")
    editor.type(book / "fight.md", "# Fight\n\n🎲 {{ floor(1) }}\n")
    editor.faults(book / "fight.md")
    assert (book / "fight.md").read_text() == "# Fight\n"


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("Ünd", "a\u2028b\fc"),
    ],
    ids=["CRLF", "CR", "BOM", "decomposed", "other line separators"],
)
@pytest.mark.parametrize("is_open", [True, False], ids=["open", "closed"])
def test_places_are_counted_as_the_editor_counts(editor, project, book, respell, is_open):
    path, text = book / "a page.md", respell("É 🎲🎲 {{ one }}\n\nÜnd 𝔘 é {{ two }}\n")
    project.write({path.name: text.encode()})
    editor.type(*((path, text) if is_open else (book / "book.yaml",)))
    faults = editor.faults(path, "unknown-name", "unknown-name")
    assert [editor.words_at(path, each.range) for each in faults] == ["one", "two"]


def test_an_edit_breaks_and_mends_a_file_that_is_not_open(editor, project, book):
    project.write({"gear.yaml": GEAR, "gear.csv": SHEET, "fight.md": "{{ weapons['🪓 Axe'] }}"})
    editor.type(book / "gear.csv", SHEET.replace("Axe", "Adze"))
    editor.faults(book / "fight.md", "unknown-row")
    editor.close(book / "gear.csv")
    editor.faults(book / "fight.md")


def test_a_cell_is_underlined_in_its_sheet(editor, project, book):
    project.write({"gear.yaml": GEAR, "gear.csv": SHEET})
    editor.type(book / "gear.csv", SHEET.replace("2d6", "lots"))
    (fault,) = editor.faults(book / "gear.csv", "bad-value")
    assert editor.words_at(book / "gear.csv", fault.range) == "lots"


def test_a_buffer_is_not_read_in_the_code_page_of_its_file(editor, project, book):
    sheet = "name,damage\nAxe,2d6\n"
    project.write({"gear.yaml": GEAR + "    encoding: utf-16-le\n"})
    project.write({"gear.csv": sheet.encode("utf-16-le")})
    editor.type(book / "gear.csv", sheet.replace("2d6", "lots"))
    editor.faults(book / "gear.csv", "bad-value")


def test_opening_a_file_does_not_hide_its_wrong_encoding(editor, project, book):
    project.write({"inn.md": "# Café au lait\n".encode("cp1252")})
    editor.type(book / "inn.md", "# Café au lait\n")
    editor.faults(book / "inn.md", "unreadable-file")


def test_a_translation_is_checked(editor, project, book):
    project.write({"index.md": "# Rules\n\nYou have {{ 1 + 2 }} lives.\n"})
    project.run("translate", "de")
    path = book / "_translations/de.po"
    text = path.read_text("utf-8")
    editor.type(path, text.replace('lives."\nmsgstr ""', 'lives."\nmsgstr "🎲 {{ leben }}"'))
    (fault,) = editor.faults(path, "bad-translation")
    assert "leben" in editor.text_of(path).split("\n")[fault.range.start.line]


def test_a_file_that_was_never_saved_is_a_page(editor, project, book):
    project.write({"index.md": "[[camp]]"})
    editor.type(book / "index.md")
    editor.faults(book / "index.md", "dead-link")
    editor.type(book / "travel/camp.md", "# Camp\n")
    editor.faults(book / "index.md")


def test_a_link_into_another_book_follows_its_buffer(editor, project, book):
    project.write({"index.md": "[[core:camp#Food]]"})
    project.write({"book.yaml": "title: Core", "camp.md": "# Camp\n## Food\n"}, book="core")
    editor.type(book.parent / "core/camp.md", "# Camp\n## Drink\n")
    editor.faults(book / "index.md", "dead-anchor")


def test_changes_on_the_disk_are_noticed_unasked(editor, project, book):
    project.write({"index.md": "[[camp]]"})
    editor.type(book / "index.md")
    editor.faults(book / "index.md", "dead-link")
    project.write({"travel/camp.md": "{{ slip }}"})
    editor.faults(book / "index.md")
    editor.faults(book / "travel/camp.md", "unknown-name")
    shutil.rmtree(book / "travel")
    editor.faults(book / "travel/camp.md")
    editor.faults(book / "index.md", "dead-link")


@pytest.mark.parametrize("opened", ["..", ".", "rules_src/demo", "notes"])
def test_a_folder_above_or_below_the_project_is_checked_with_no_file_open(
    editor, project, book, opened
):
    project.write({"index.md": "[[nowhere]]"}).put({"notes/ideas.md": ""})
    folder = (project.root / opened).resolve()
    editor.change_folders(added=[folder])
    editor.faults(book / "index.md", "dead-link")
    editor.change_folders(removed=[folder])
    editor.faults(book / "index.md")


def test_other_files_are_left_alone(editor, project, book):
    project.write({"index.md": "# Rules\n"}).release("1.0.0")
    frozen = book / "_releases/1.0.0/book.json"
    editor.type(frozen, editor.text_of(frozen) + "\n")
    editor.type(project.root / "README.md", "{{ slip }}")
    editor.type(book / "index.md", "{{ slip }}")
    editor.faults(book / "index.md", "unknown-name")
    told = [uri for uri in editor.client.diagnostics if uri.startswith(project.root.as_uri())]
    assert told == [(book / "index.md").as_uri()]


def until_heard(editor):
    """Returns once the server has heard all that was sent, even if it is busy with a check."""
    with pytest.raises(Exception, match="Method Not Found"):
        editor.ask("rulepress/nothing", None)


def test_fast_typing_leaves_no_backlog_and_printing_does_no_harm(plain_editor, project, book):
    (project.root / "wait").touch()
    for number in range(50):
        plain_editor.type(book / "index.md", f"🎲 {{{{ slip{number} }}}}")
    until_heard(plain_editor)
    (project.root / "wait").unlink()
    (fault,) = plain_editor.faults(book / "index.md", "unknown-name")
    assert "slip49" in fault.message
    assert fault.range.start == types.Position(0, 8)  # in bytes, as this editor counts
    assert len((project.root / "checks").read_text()) <= 2


def test_a_request_that_typing_has_overtaken_is_not_worked_on(plain_editor, project, book):
    (project.root / "wait").touch()
    place = plain_editor.type(book / "index.md", "{{ 2d‸6 }}")
    hover = plain_editor.start_asking(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**place))
    until_heard(plain_editor)
    plain_editor.type(book / "index.md", "{{ 3d6 }}")
    until_heard(plain_editor)
    (project.root / "wait").unlink()
    assert hover.exception(60).code == types.LSPErrorCodes.ContentModified
