"""A rename is a set of edits that the editor makes, to its buffers and to the files on the disk."""

import unicodedata

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from support.editor import edited, path_at

GEAR = "tables:\n  weapons:\n    columns: {name: text, damage: dice}\n    source: gear.csv\n"
SHEET = "\ufeffName,Damage\r\n🪓 Axe,2d6\r\n"


def rename(editor, place, new):
    return editor.ask(types.TEXT_DOCUMENT_RENAME, types.RenameParams(new_name=new, **place))


def outcome(editor, book, edit):
    """Returns the text of each file that changes, and the new name of each that moves."""
    texts, moves = {}, {}
    for change in edit.document_changes:
        if isinstance(change, types.RenameFile):
            old, new = (path_at(uri).relative_to(book) for uri in (change.old_uri, change.new_uri))
            moves[old.as_posix()] = new.as_posix()
            continue
        path = path_at(change.text_document.uri)
        assert not moves, "a file is edited under its old name"
        assert change.text_document.version == (
            (path in editor.texts and editor.versions[path]) or None
        )
        texts[path.relative_to(book).as_posix()] = edited(editor.text_of(path), change.edits)
    return texts, moves


def test_a_column_is_renamed_in_buffers_and_in_closed_files(editor, project, book):
    decomposed = unicodedata.normalize("NFD", "Épée: {{ weapons['🪓 Axe'].damage }}\r\n")
    project.write({"gear.yaml": GEAR, "gear.csv": SHEET.encode(), "inn.md": decomposed.encode()})
    project.write({"fight.md": "Saved"})
    place = editor.type(book / "fight.md", "Unsaved\r\n🎲 {{ weapons['🪓 Axe'].dam‸age }}")
    prepared = editor.ask(types.TEXT_DOCUMENT_PREPARE_RENAME, types.PrepareRenameParams(**place))
    assert (prepared.placeholder, editor.words_at(book / "fight.md", prepared.range)) == (
        "damage",
    ) * 2
    texts, _ = outcome(editor, book, rename(editor, place, "harm"))
    assert texts == {
        "fight.md": "Unsaved\r\n🎲 {{ weapons['🪓 Axe'].harm }}",
        "gear.csv": "Name,Harm\r\n🪓 Axe,2d6\r\n",
        "gear.yaml": GEAR.replace("damage", "harm"),
        "inn.md": decomposed.replace("damage", "harm"),
    }
    assert (book / "gear.yaml").read_text() == GEAR
    assert outcome(editor, book, rename(editor, place, "harm"))[0] == texts


def test_an_added_line_ends_as_the_files_own_do(editor, project, book):
    text = "terms:\r\n  cover:\r\n    text: A wall.\r\n"
    project.write({"a.yaml": text.encode()}).release("1.0.0")
    texts, _ = outcome(
        editor, book, rename(editor, editor.point(book / "a.yaml", "co‸ver"), "wall")
    )
    assert sorted(texts["a.yaml"].split("\r\n")) == sorted(
        ["terms:", "  wall:", "    text: A wall.", "    formerly: cover", ""]
    )


@pytest.fixture
def camp(project):
    project.write({"camp.md": "# Camp\n", "camp.yaml": "constants: {fee: 1}\n"})
    project.write({"index.md": "🎲 [rest](camp.md)\n"})


def test_a_page_moves_with_its_yaml(editor, book, camp):
    edit = rename(editor, editor.point(book / "index.md", "ca‸mp"), "on the road/rest")
    assert outcome(editor, book, edit) == (
        {"index.md": "🎲 [rest](on%20the%20road/rest.md)\n"},
        {"camp.md": "on the road/rest.md", "camp.yaml": "on the road/rest.yaml"},
    )
    # An editor tells of the moves that it was asked for, too.
    assert moving(editor, book, "camp.md", "on the road/rest.md") is None


def moving(editor, book, old, new):
    params = types.RenameFilesParams(
        [types.FileRename((book / old).as_uri(), (book / new).as_uri())]
    )
    return editor.ask(types.WORKSPACE_WILL_RENAME_FILES, params)


def test_links_follow_a_file_that_the_author_moves(editor, book, camp):
    editor.type(book / "index.md")
    assert outcome(editor, book, moving(editor, book, "camp.md", "rest.md")) == (
        {"index.md": "🎲 [rest](rest.md)\n"},
        {"camp.yaml": "rest.yaml"},
    )
    editor.type(book / "index.md", "{{ slip }}")
    assert moving(editor, book, "camp.md", "sleep.md") is None
    assert "were not updated" in editor.client.messages.pop().message


@pytest.mark.parametrize(
    ("text", "new", "reason"),
    [
        ("{{ f‸ee }}", "two words", "may hold only letters"),
        ("{{ f‸ee }} {{ slip }}", "toll", "while there are errors"),
        ("Plain wo‸rds", "toll", "nothing here to rename"),
    ],
)
def test_a_refusal_says_why(editor, book, camp, text, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        rename(editor, editor.type(book / "index.md", text), new)


def test_a_plain_editor_gets_plain_edits_and_no_moves(plain_editor, book, camp):
    editor = plain_editor
    edit = rename(editor, editor.point(book / "camp.yaml", "f‸ee"), "toll")
    (edits,) = edit.changes.values()
    assert edited(editor.text_of(book / "camp.yaml"), edits) == "constants: {toll: 1}\n"
    with pytest.raises(JsonRpcException, match="use `rulepress rename`"):
        rename(editor, editor.point(book / "camp.md", "Ca‸mp"), "rest")
