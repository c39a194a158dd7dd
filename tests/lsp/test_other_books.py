"""Supplements and hacks, whose names come from another book."""

import pytest
from lsprotocol import types

from support.editor import path_at

CORE = """
tables:
  spells:
    roll: d2
    columns: {name: text, level: int}
    rows: [[Light, 1], [Sleep, 2]]
rules:
  cast:
    inputs: {spell: spells}
    result: d4 + spell.level
"""


def ask(editor, method, params, path, typed):
    return editor.ask(f"textDocument/{method}", params(**editor.type(path, typed)))


@pytest.mark.parametrize("version", ["", "@1.0.0"], ids=["draft", "release"])
@pytest.mark.parametrize(("key", "prefix"), [("uses", "core."), ("extends", "")])
def test_another_books_names_are_known(editor, project, book, key, prefix, version):
    project.write({"book.yaml": "title: Core", "magic.yaml": CORE}, book="core")
    project.write({"book.yaml": f"title: Demo\n{key}: core{version}\n"})
    if version:
        project.release("1.0.0", "--book", "core")
    path = book / "notes.md"

    def offered(typed):
        answer = ask(editor, "completion", types.CompletionParams, path, "{{ " + prefix + typed)
        return [each.label for each in answer.items]

    assert {*offered("‸")[:2]} == {"spells", "cast"}
    assert offered('spells["‸') == offered('cast("‸') == ["Light", "Sleep"]
    assert offered('spells["Light"].‸') == ["name", "level"]
    for typed, wanted in [('ca‸st("Sleep")', "From 3 to 6"), ("spe‸lls().level", "Light     50%")]:
        said = ask(editor, "hover", types.HoverParams, path, f"{{{{ mean({prefix}{typed}) }}}}")
        assert wanted in said.contents.value
    typed = "{{ len(" + prefix + "spe‸lls) }}"
    found = ask(editor, "definition", types.DefinitionParams, path, typed)
    if version:  # a release is no file to edit
        assert found is None
    else:
        assert (path_at(found.uri).name, found.range.start.line) == ("magic.yaml", 1)
