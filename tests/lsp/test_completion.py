"""What is offered at a cursor, and what the file says once an offer is taken."""

import pytest
from lsprotocol import types

from rulepress.language.builtins import BUILTINS
from support.editor import CURSOR, edited

WEAPONS = ["Axe", "🗡 Dagger", "Bow, long"]
COLUMNS = ["name", "damage", "size", "price", "resale"]


def offers(editor, place):
    answer = editor.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(**place))
    items = sorted(answer.items, key=lambda item: item.sort_text) if answer else []
    return {item.label: item for item in items}


def in_prose(editor, armoury, typed):
    return offers(editor, editor.type(armoury / "index.md", f"# Rules\r\n\r\n🎲 {typed}"))


def in_place_of(editor, path, old, new):
    """Opens the file as it is saved, and then types `new` over `old`."""
    editor.settle(path)
    text = editor.text_of(path)
    assert old in text
    return offers(editor, editor.type(path, text.replace(old, new, 1)))


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ('{{ weapons["Axe"].‸', COLUMNS),
        ('{{ 2 * (1 + weapons["Bow, long"].pr‸) }} and {{ purse }}', COLUMNS),
        ("{{ weapons[‸", None),
        ('{{ weapons["‸', WEAPONS),
        ("{{ weapons['A‸x'].damage }}", WEAPONS),
        ('{{ weather["‸', ["Sun", "Rain", "Snow"]),
        ('{{ guards["Olaf"].weapon.‸ }}', COLUMNS),
        ('{{ weapons["Axe"]["‸"] }}', COLUMNS),
        ('{{ weapons["Axe"].size == "‸', ["light", "heavy"]),
        ('{{ weapons["Axe"].size not in ["light", "‸', ["light", "heavy"]),
        ('{{ mean(strike("‸', WEAPONS),
        ('{{ mean(strike(weapons["Axe"], "‸', ["bold", "wary"]),
        ('{{ mean(strike(stance="‸', ["bold", "wary"]),
        ('{{ chance(morale().outcome != "‸")', ["stands", "flees"]),
        ("{{ sum(w.‸ for w in weapons if w.price > 3) }}", COLUMNS),
        ('{{ [w for w in weapons if w.name == "‸', WEAPONS),
        ("{{ [a.‸ for b in beasts for a in b.attacks] }}", ["name", "harm", "kind"]),
        ('![[weapons where size == "‸', ["light", "heavy"]),
        ("{{ purse.‸", []),
        ("{{ nothing.‸", []),
        ("{{ 2d‸", []),
        ('{{ weapons["Axe"‸', []),
        ("{{ purse a‸", ["and", "or", "if", "else", "for", "in", "not", "is"]),
        ("{{ purse }} and weapons.‸", []),
        ("[[travel/making camp#‸", ["Making Camp", "Food", "Fire", "food-1"]),
        ("[[core:saves#L‸]]", ["Saves", "Luck"]),
        ("[[#‸]]", ["Rules"]),
        ("![[weapons#‸]]", WEAPONS),
        ("[rest](travel/Making%20camp.md#‸)", ["making-camp", "food", "flame", "food-1"]),
        ("[shop](https://example.org/‸)", []),
    ],
)
def test_prose_is_completed(editor, armoury, typed, wanted):
    found = list(in_prose(editor, armoury, typed))
    assert found == wanted if wanted is not None else found[:3] == WEAPONS


def test_a_formula_offers_the_books_ids_and_the_functions(editor, armoury):
    found = in_prose(editor, armoury, "{{ 1 + ‸")
    assert {"purse", "attack", "weapons", "strike", "true", *BUILTINS} <= found.keys()
    assert "cover" not in found
    assert found["floor"].detail == "floor(number): the number, rounded down"


@pytest.mark.parametrize(
    ("file", "typed", "pops_up"),
    [
        ("index.md", "{{ ‸", True),
        ("index.md", "See [[‸]]", True),
        ("index.md", "See [[core:‸]]", True),
        ("index.md", "See [[making ‸]]", False),
        ("index.md", "The end.‸", False),
        ("new.yaml", "rules:\n  hit:\n    result:‸", False),
    ],
)
def test_a_sign_brings_up_a_list_only_where_a_name_must_follow(
    editor, armoury, file, typed, pops_up
):
    sign = typed[typed.index(CURSOR) - 1]
    assert sign in editor.offers.completion_provider.trigger_characters
    context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, sign)
    assert (
        bool(offers(editor, {**editor.type(armoury / file, typed), "context": context})) == pops_up
    )


def test_a_link_offers_pages_definitions_and_other_books(editor, armoury):
    found = in_prose(editor, armoury, "[[‸")
    assert {"weapons", "cover", "Making Camp", "Wolf", "core:"} <= found.keys()
    assert not {"_beast", "attack", "Saves"} & found.keys()
    assert "_beast" in in_prose(editor, armoury, "![[‸")
    assert "Saves" in in_prose(editor, armoury, "[[core:‸")
    assert list(in_prose(editor, armoury, "[[weapons#‸"))[:3] == WEAPONS


@pytest.mark.parametrize(
    ("file", "old", "new", "wanted"),
    [
        ("gear.yaml", "weapon.damage", "weapon.‸", COLUMNS),
        ("gear.yaml", "weapon.damage", '"weapon.‸', COLUMNS),
        ("gear.yaml", "weapon.damage", ">\n          1 +\n          weapon.‸", COLUMNS),
        ("gear.yaml", '"bold" else 0', '"‸', ["bold", "wary"]),
        ("gear.yaml", "{formula: price // 2}", "{formula: max(1, row.‸", COLUMNS[:-1]),
        ("gear.yaml", "[Axe, 2d6, heavy, 10]", "[Axe, 2d6, ‸", ["light", "heavy"]),
        ("gear.yaml", "[Axe, 2d6, heavy, 10]", "{name: Axe, size: h‸}", ["light", "heavy"]),
        ("gear.yaml", "[Axe, 2d6, heavy, 10]", "name: Axe\n        ‸", COLUMNS[:-1]),
        ("gear.yaml", "default: wary", "default: ‸", ["bold", "wary"]),
        ("gear.yaml", "+ bonus\n", "+ bonus\n    examples:\n    - given: {weapon: ‸\n", WEAPONS),
        ("gear.yaml", "source: guards.csv", "source: ‸", ["guards.csv", "beasts/", "travel/"]),
        ("gear.yaml", "roll: d6\n", "roll: d6\n    deck: ‸\n", ["true", "false"]),
        ("gear.yaml", "They run.}", "They drop {{ weapons['‸", WEAPONS),
        ("gear.yaml", "weapon.damage", "weapon.damage # weapon.‸", []),
        ("guards.csv", "Axe,low", "‸", WEAPONS),
        ("guards.csv", "Olaf,Axe,low", '"Olaf, ""the\nRed""",Axe,‸', ["low", "high, very"]),
        ("guards.csv", "Name,Weapon,Rank\nOlaf,Axe", "The watch\nName,Weapon,Rank\nUlf,‸", WEAPONS),
        ("guards.csv", "Rank", "‸", ["name", "weapon", "rank"]),
        ("beasts/Wolf.md", "kind: wild", "kind: ‸", ["tame", "wild"]),
        ("beasts/Wolf.md", "melee]]", "‸", ["melee", "ranged"]),
        ("beasts/Wolf.md", "howls.", "has {{ row.‸", ["name", "hp", "kind", "attacks"]),
        ("_beast.md", "HP", "{% for a in row.attacks %}\n\n{{ a.‸", ["name", "harm", "kind"]),
    ],
)
def test_data_is_completed_while_it_does_not_parse(editor, armoury, file, old, new, wanted):
    assert list(in_place_of(editor, armoury / file, old, new)) == wanted


def test_a_step_sees_the_inputs_and_the_steps_above_it(editor, armoury):
    found = list(in_place_of(editor, armoury / "gear.yaml", '1 if stance == "bold" else 0', "‸"))
    assert found[:4] == ["weapon", "stance", "blow", "purse"]


def test_keys_and_types_are_offered(editor, armoury):
    path = armoury / "gear.yaml"
    keys = in_place_of(editor, path, "    roll: d6\n", "    ro‸\n")
    assert {"roll", "rows", "columns"} <= keys.keys() and "outcomes" not in keys
    editor.close(path)
    found = in_place_of(editor, path, "list of attack", "list of ‸")
    assert {"int", "dice", "attack", "weapons"} <= found.keys() and "strike" not in found


def test_a_table_is_known_while_its_own_file_is_broken(editor, armoury):
    in_place_of(editor, armoury / "gear.yaml", "tables:", 'tables: "‸[')
    assert list(in_prose(editor, armoury, '{{ weapons["Axe"].‸')) == COLUMNS


@pytest.mark.parametrize(
    "unfinished",
    [
        "rules:\n  hit:\n    inputs: {w: weapons}\n    gives: {harm: max(1, w.‸\n",
        "rules:\n  hit:\n    inputs: {w: weapons}\n    let:\n      mine: w\n      harm: mine.‸\n",
        "tables:\n  kits:\n    columns:\n      w: weapons\n      harm:\n        formula: w.‸\n",
        "tables:\n  kits:\n    from: {w: weapons}\n    where: w.‸\n",
    ],
)
def test_a_definition_that_has_never_been_sound_is_completed(editor, armoury, unfinished):
    assert list(offers(editor, editor.type(armoury / "new.yaml", unfinished))) == COLUMNS


@pytest.mark.parametrize(
    ("file", "old", "new", "label", "result"),
    [
        ("index.md", "Rules", "🎲 {{ weapons[‸] }}", "Axe", '🎲 {{ weapons["Axe"] }}'),
        ("index.md", "Rules", '🎲 {{ weapons["‸] }}', "Axe", '🎲 {{ weapons["Axe"] }}'),
        ("index.md", "Rules", '{{ weapons["🗡‸ x"] }}', "🗡 Dagger", '{{ weapons["🗡 Dagger"] }}'),
        ("index.md", "Rules", "{{ pu‸rs + 1 }}", "purse", "{{ purse + 1 }}"),
        ("index.md", "Rules", "{{ strike(‸) }}", "stance=", "{{ strike(stance=) }}"),
        ("index.md", "Rules", "[[making c‸p#Food|eat]]", "Making Camp", "[[Making Camp#Food|eat]]"),
        ("index.md", "Rules", "[[wo‸ and [[cover]]", "Wolf", "[[Wolf and [[cover]]"),
        ("index.md", "Rules", "[a](tr‸)", "travel/Making camp.md", "[a](travel/Making%20camp.md)"),
        ("gear.yaml", "weapon.damage", '"weapons[‸]"', "Axe", "\"weapons['Axe']\""),
        ("gear.yaml", "weapon.damage", "'weapons[''‸]'", "Axe", "'weapons[''Axe'']'"),
        ("gear.yaml", "weapon.damage", r'"weapons[\"‸\"]"', "Axe", r'"weapons[\"Axe\"]"'),
        ("index.md", "Rules", "{{guards['Olaf'].‸}} too", "rank", "{{guards['Olaf'].rank}} too"),
        ("gear.yaml", "roll: d6", "ro‸", "roll", "roll: "),
        ("gear.yaml", "roll: d6", "ro‸l: d6", "roll", "roll: d6"),
        ("gear.yaml", "weapons,", "{type: weapons, default: ‸},", "Bow, long",
         '{type: weapons, default: "Bow, long"},'),
        ("guards.csv", "Axe", "B‸", "Bow, long", '"Bow, long"'),
    ],
)  # fmt: skip
def test_an_offer_is_typed_as_its_place_needs(editor, armoury, file, old, new, label, result):
    path = armoury / file
    edit = in_place_of(editor, path, old, new)[label].text_edit
    assert edited(editor.text_of(path), [edit]) == path.read_text("utf-8").replace(old, result, 1)


@pytest.mark.parametrize(
    ("typed", "label", "active"),
    [
        ("{{ strike(‸", "strike(weapon, stance)", 0),
        ('{{ strike(weapons["Bow, long"], ‸', "strike(weapon, stance)", 1),
        ("{{ strike(stance=‸", "strike(weapon, stance)", 1),
        ("{{ clamp(max(1, 2), [3, 4][0], (‸", "clamp(number, low, high)", 2),
    ],
)
def test_a_call_shows_what_it_takes(editor, armoury, typed, label, active):
    assert CURSOR in typed
    params = types.SignatureHelpParams(**editor.type(armoury / "index.md", typed))
    help = editor.ask(types.TEXT_DOCUMENT_SIGNATURE_HELP, params)
    assert (help.signatures[0].label, help.active_parameter) == (label, active)
