"""Errata go down to the field of a record that changed."""

from support.records import BESTIARY


def changes(project, *edits):
    project.data(BESTIARY).release("1.0")
    for old, new in edits:
        project.edit("data.yaml", old, new)
    return project.json("diff", "1.0")["changes"]


def brief(found, *keys):
    return [tuple(change[key] for key in keys) for change in found]


def test_only_the_changed_fields_are_told(project):
    found = changes(project, ("d8+4", "d10+4"), ("[Str, 11]", "[Con, 11]"))
    assert brief(found, "row", "field", "old", "new") == [
        ("Wolf", "attacks.Bite.save.ability", "Str", "Con"),
        ("Bear", "attacks.Bite.damage", "d8+4", "d10+4"),
        ("Bear", "attacks.Bite.usual", 8, 9),
    ]
    line = "  Attacks: Bite: Damage: d8+4 → d10+4; mean 8.5 → 9.5\n"
    assert line in project.run("diff", "1.0").stdout


def test_items_come_go_move_and_are_renamed(project):
    moved = "[[Maul, 5, d8+4], [Hug, 1, d4], [Claw, 5, 2d6+4, 10]]"
    gone = '- {name: Bite, bonus: 4, damage: 2d4+2, save: [Str, 11], effect: "Falls [[prone]]."}'
    edits = ("[[Claw, 5, 2d6+4, 10], [Bite, 5, d8+4]]", moved), (gone, "- [Howl, 0, d2]")
    assert brief(changes(project, *edits), "kind", "field") == [
        ("added", "attacks.Howl"),
        ("removed", "attacks.Bite"),
        ("changed", "attacks.Maul.name"),
        ("added", "attacks.Hug"),
        ("changed", "attacks"),
    ]


def test_values_follow_an_edit_to_their_record(project):
    found = changes(project, ("default: 5}", "default: 6}"))
    causes = [each["cause"] and each["cause"]["id"] for each in found]
    assert [*zip(brief(found, "id", "field"), causes, strict=True)] == [
        (("attack", "field.reach.default"), None),
        (("beasts", "attacks.Bite.reach"), "attack"),
        (("beasts", "attacks.Bite.reach"), "attack"),
        (("sting", "value.reach"), "attack"),
    ]


def test_a_formula_of_a_record_moves_the_odds_of_a_rule(project):
    found = changes(project, ("dc - 10", "dc - 8"))
    (shove,) = (each for each in found if (each["id"], each["field"]) == ("shove", "odds"))
    assert shove["cause"]["id"] == "save"
    assert shove["odds"][0]["new"] - shove["odds"][0]["old"] == 2


def test_a_renamed_record_changes_none_of_its_values(project):
    renamed = ("  ally:\n", "  friend:\n    formerly: ally\n")
    found = changes(project, renamed, (" ally}", " friend}"))
    assert brief(found, "kind", "of", "id") == [("renamed", "record", "friend")]


def test_a_lost_field_breaks_programs(project):
    changes(project, (", class: optional list of save", ""))
    assert "`ally.class` is gone" in project.run("release", "patch").output
