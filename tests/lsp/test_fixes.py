"""Quick fixes, as the editor applies them."""

import pytest
from lsprotocol import types

from support.editor import edited


def fixes(editor, path, text, only=None, trigger=None):
    """Returns each fix's title, with the file's text after it."""
    place = editor.type(path, text)
    here = types.Range(place["position"], place["position"])
    params = types.CodeActionParams(
        place["text_document"], here, types.CodeActionContext([], only, trigger)
    )
    return {
        each.title: edited(editor.text_of(path), each.edit.document_changes[0].edits)
        for each in editor.ask(types.TEXT_DOCUMENT_CODE_ACTION, params)
    }


@pytest.mark.parametrize(
    ("file", "typed", "mended"),
    [
        ("index.md", "#\r\n🎲 {{ weapons['Axe'].dam‸ge }}", "#\r\n🎲 {{ weapons['Axe'].damage }}"),
        ("index.md", "🎲 [[weapons#Ax‸ee]]", "🎲 [[weapons#Axe]]"),
        ("guards.csv", "Name,Weapon,Rank\n🛡,Bow lon‸g,low", 'Name,Weapon,Rank\n🛡,"Bow, long",low'),
        ("new.yaml", "terms:\n  rest:\n    titel: Rest‸\n", "terms:\n  rest:\n    title: Rest\n"),
    ],
)
def test_the_first_fix_mends_the_fault(editor, armoury, file, typed, mended):
    assert next(iter(fixes(editor, armoury / file, typed).values())) == mended


def test_only_a_fix_that_is_asked_for_surveys_the_book(editor, armoury):
    path, typed = armoury / "index.md", "[[weapns#Axe|it]] and [[Olaf‸]]"
    at_once = fixes(editor, path, typed, trigger=types.CodeActionTriggerKind.Automatic)
    assert "[[weapons#Axe|it]] and [[Olaf]]" in at_once.values()
    to_the_row = "[[weapns#Axe|it]] and [[guards#Olaf]]"
    assert to_the_row not in at_once.values()
    assert to_the_row in fixes(editor, path, typed).values()


def test_a_sound_line_has_no_fix(editor, armoury):
    assert fixes(editor, armoury / "index.md", "{{ purs }}\n{{ pu‸rse }}") == {}


def test_all_the_certain_fixes_of_a_file_are_one_action(editor, armoury):
    editor.type(armoury / "other.md", "{{ guards['olaf'] }}")
    text = "‸\n🎲 {{ guards['olaf'] }} {{ nothing }}\n{{ weapons['axe'].price }}"
    assert list(fixes(editor, armoury / "index.md", text, ["source.fixAll"]).values()) == [
        "\n🎲 {{ guards['Olaf'] }} {{ nothing }}\n{{ weapons['Axe'].price }}"
    ]
