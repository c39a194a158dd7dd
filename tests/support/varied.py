"""A book with every kind of table, and a way to export it."""

import json

PAGES = {
    "index.md": "# Demo\n[[camp#Food & Sleep|the *meals* {hot}]] `[[1d6]]`. ![Map](map.png)",
    "camp.md": "# Camp\n\n## Food & Sleep\n\nCarry [[gear#Rope]].",
    "wild/森.md": "# 森\n\n" + "木々の間を歩く。" * 5000,  # longer than a block of LevelDB's log
    "map.png": b"not really a picture",
}
TABLES = {
    "weather": (
        "roll: d8",
        '{"1, 8": Rain, 2-6: "{{ d6 }} days of *snow*", 7: "<b>Fog</b> & 1<2"}',
    ),
    "omens": (
        "roll: d66",
        '{11-36: "{{ weather() }}", 41-65: "[[weather]]: {{ weather() }} or {{ 2d4 }}",'
        ' 66: "=1+1"}',
    ),
    "links": (
        "roll: d4",
        '["[[camp#Food & Sleep]]", "[[gear#Rope|r]]", "[a](/camp) ![b](/map.png)", "[[index|x]]"]',
    ),
    "luck": ("roll: d6!", "{1-5: Little, 6+: Much}"),
    "town": ("inputs: {size: 1..6}, roll: d6 + size", "{<8: Elders, '>=8': Nobles}"),
    "bonus": ("columns: {range: int, roll: bool}", "{9 or less: [-1, yes], 10+: [0, no]}"),
    "reach": ("roll: {near: d4, far: d6}", "{1-4 / 1-2: Dog, '- / 3-6': Wolf}"),
    "foes": (
        "inputs: {level: 1..9}, roll: d4, across: {by: level, bands: [1-3, 4+]}",
        "{1-3: [Rat, Ogre], 4: [Bat, Wyrm]}",
    ),
    "twice": ("roll: d4, again: {4: {repeats: keep}}", "[Gold, Gems, Art, Roll twice]"),
    "best": ("roll: 3 if d4 == 4 else 1", "{1: Common, 3: Rare}"),
    "gear": (
        "columns: {name: text, price: number, die: optional dice, tags: list of text,"
        " range: {formula: 2 * price}}",
        '[[Rope, 1.125, d6+1, ["a, b", c]], ["3-5", 1/3, none, []], ["010", -2, 2d4, [x]]]',
    ),
    "kits": (
        "columns: {item: gear, HP: int, hp: {type: optional int, default: 3}}",
        "[[Rope, 1, none]]",
    ),
}
OTHERS = """
constants: {torch: {value: 1/4, unit: hour}}
terms: {prone: You lie on the ground.}
rules:
  stab:
    inputs: {skill: 0..2}
    gives: {damage: 0}
    outcomes: {success: {when: d4 + skill > 3, gives: {damage: d4}}, failure: {text: You miss.}}
    examples: [{given: {skill: 1}, rolls: [4, 2], expect: {damage: 2}}]
"""


def write_varied(project, rows=lambda id, rows: f"rows: {rows}"):
    tables = (f"  {id}: {{{keys}, {rows(id, own)}}}\n" for id, (keys, own) in TABLES.items())
    return project.write(PAGES).data(f"{OTHERS}tables:\n{''.join(tables)}")


def export(project, kind, out, *options):
    """Export the book, and return the warnings."""
    result = project.run("export", kind, "--out", str(out), "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return [each["message"] for each in json.loads(result.stdout)["diagnostics"]]
