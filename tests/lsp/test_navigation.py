"""Going to a definition, listing references, and finding symbols."""

import pytest
from lsprotocol import types

from support.editor import path_at

CAMP = "travel/Making camp.md"


def shown(editor, armoury, location):
    path = path_at(location.uri)
    name = path.relative_to(armoury.parent).as_posix().removeprefix("demo/")
    return name, location.range.start.line + 1, editor.words_at(path, location.range)


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("[[wea‸pons]]", ("gear.yaml", 8, "weapons")),
        ('{{ weapons["🗡 Dag‸ger"].price }}', ("gear.yaml", 17, "🗡 Dagger")),
        ('{{ weapons["Axe"].price‸ }}', ("gear.yaml", 13, "price")),
        ("[[guards#Ol‸af]]", ("guards.csv", 2, "Olaf")),
        ("[[making‸ camp#Food]]", (CAMP, 1, "")),
        ("[[making camp#Fo‸od]]", (CAMP, 5, "Food")),
        ("[[making camp#Fi‸re]]", (CAMP, 9, "Fire")),
        ("[eat](travel/Making%20camp.md#foo‸d-1)", (CAMP, 11, "Food")),
        ("[[core:saves#lu‸ck]]", ("core/saves.md", 2, "Luck")),
        ("Plain wo‸rds", None),
    ],
)
def test_a_name_leads_to_its_definition(editor, armoury, typed, wanted):
    place = editor.type(armoury / "index.md", f"# Rules\n\n🎲🎲 {typed}")
    found = editor.ask(types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(**place))
    assert (found and shown(editor, armoury, found)) == wanted


@pytest.mark.parametrize(
    ("file", "words", "wanted"),
    [
        ("gear.yaml", "[A‸xe", [("gear.yaml", 16), ("guards.csv", 2), ("index.md", 1)]),
        ("gear.yaml", "pri‸ce:", [("gear.yaml", 13), ("gear.yaml", 14), ("index.md", 1)]),
        (CAMP, "# Mak‸ing", [(CAMP, 1), ("index.md", 2), ("index.md", 3)]),
        (CAMP, "## Fo‸od", [(CAMP, 5), ("index.md", 3)]),
    ],
)
def test_references_include_unsaved_ones(editor, armoury, file, words, wanted):
    text = '🎲 {{ weapons["Axe"].price }}\n[[making camp#Fire]]\n[[making camp#food]]'
    editor.type(armoury / "index.md", text)
    params = types.ReferenceParams(
        types.ReferenceContext(True), **editor.point(armoury / file, words)
    )
    found = editor.ask(types.TEXT_DOCUMENT_REFERENCES, params)
    assert [shown(editor, armoury, each)[:2] for each in found] == wanted


def test_a_file_has_an_outline(editor, armoury):
    symbols = [(each.container_name, each.name) for each in editor.settle(armoury / "gear.yaml")]
    assert {(None, "weapons"), ("weapons", "price"), ("morale", "flees")} <= {*symbols}
    headings = [each.name for each in editor.settle(armoury / CAMP)]
    assert headings == ["Making Camp", "Food", "Fire", "Food"]


def test_a_name_is_found_by_some_of_its_letters(editor, armoury):
    editor.type(armoury / "index.md")
    found = editor.ask(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams("ol"))
    assert [each.name for each in found] == ["Wolf", "Olaf", "morale", "Bow, long"]
