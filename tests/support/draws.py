"""Tables of every kind to pick and draw from, and formulas that do."""

from .formulas import random_formula

DRAWN_FROM = """
    constants: {prices: {value: [3, 1, 2], type: list of int, unit: gp}}
    tables:
      names:
        columns: {name: text, size: int, hurt: dice}
        rows: [[Ash, 2, d2], [Elm, 1, d3], [Oak, 2, 1], [Yew, 3, 2]]
      moods: {roll: d6, rows: {1-3: Grim, 4-5: Wry, 6: Merry, never: Dead}}
      tracks: {rows: {3x: Deer, 2x: Boar, 1x: Bear}}
      lanes:
        roll: {day: d4, night: d6}
        rows: {1-3 / 1: Sun, 4 / 2-5: Wolf, "- / 6": Ghost}
      crowd:
        inputs: {row: 0..9}
        roll: d4
        across: {by: row, bands: [0-3, 4+]}
        rows: {1: [Calm, "{{ row + d2 }} riots"], 2+: [Wary, Tense]}
      loot: {roll: d4, rows: [Dust, "{{ d2 }} gems", Map, Twice], again: {Twice: keep}}
      fate:
        deck: true
        weights: copies
        columns: {name: text, copies: int}
        rows: [[Sun, 2], ["7", 0], ["{{ d2 }} moons", 2], [Void, 1]]
      runes: {deck: true, rows: [Fehu, Uruz, Ansuz]}
"""

DRAW_EDGES = """
    pick(names); pick(moods); pick([d2, d3]); pick(range(d2 - 1)); pick([[1], [2, 3]]); pick(loot)
    draw(names, 0); draw(names, 4); draw(names, d6 - 2); draw([1, 1, 2], 2); draw([], 0)
    draw(moods, 3); draw(moods, d4 - 2); draw(moods, 5); draw(tracks, 2); draw(lanes, 2)
    draw(lanes(roll="night"), 3); draw(crowd(d2 + 2), 2); draw(loot, 3); pick(names).hurt
    draw(fate, 5); draw(fate, d6); draw(runes, 2); fate(); pick(fate); draw(fate, 0)
    draw(names, 94906267 * 94906267); sorted(draw(prices, 2)); sorted([1 / 2, d2, 1 / 3])
    sorted(names, [n.size for n in names]); sorted([1, 2], [1])
    sorted([1, 2, 3], [true, false, true])
    sorted(["😀", "ｚ", "é", "a", "Z", "", "aa", "😁", "a😀"]); sorted([10, 9, 94906267 * 94906267])
    join(names, ", ", " and "); join([], "-"); join([1], "-", "+"); join([0.5, 2], "-", "")
    join([[1, 2], [3]], "|"); len(join(range(20000), "-")); len(join(range(18000), "😀"))
    upper("straße ŉ ﬁ 𐐨"); lower("İI ΟΔΟΣ Σ 𐐀 ẞ"); capitalize("ßa"); capitalize("𐐨𐐨 B")
    capitalize(""); capitalize("ﬁre"); capitalize("ანა"); capitalize("1st aB"); capitalize("ΐ")
"""

HAND_RULES = """
    rules:
      big: {inputs: {hand: list of names, least: int}, result: count(c.size >= least for c in hand)}
      twins:
        inputs: {hand: list of names}
        let: {sizes: "[c.size for c in hand]"}
        result: any(count(a == b for a in sizes) > 1 for b in sizes)
      lead: {inputs: {hand: list of names}, gives: {first: "hand[0].size", every: hand}}
      beats: {inputs: {a: names, b: names}, result: a.size > b.size}
      small: {inputs: {faces: list of 1..3}, result: len(faces)}
      deal: {inputs: {n: {type: int, default: 2}}, result: "draw(names, n)"}
"""

# Formulas that read the hand `h`, or its sizes `s`, with the other names `x` and `y`.
HAND_GRAMMAR = {
    "int": [
        ["1", "2", "x", "y", "d2", "len(h)", "sum(s)", "max(s)", "s[0]", "s[-1]", "h[1].size"],
        [
            *("({int} + {int})", "({int} if {bool} else {int})", "sum({list})", "len({list})"),
            *("count({card} for c in {hand})", "max({list} + [0])", "({list} + [9])[0]"),
            *("big({hand}, {int})", "lead({hand} + h).first", "pick({list} + [1])", "h[x].size"),
            *("sum(c.size * {int} for c in {hand})", "min(c.size for c in h)", "small(s)"),
            *("sum(c.hurt for c in h if c.size < 2)", 'len(join({hand}, ""))', "pick(h).size"),
            "sum(6 // (c.size - 1) for c in h if c.size > {int} * 0 + 1)",
        ],
    ],
    "bool": [
        ["twins(h)", "(2 in s)", '(names["Ash"] in h)', "beats(h[0], h[1])", "(h[0] == h[1])"],
        [
            *("({int} > {int})", "any({card} for c in {hand})", "all({card} for c in {hand})"),
            *("twins({hand})", "({list} == {list})", "({bool} and {bool})", "({int} in {list})"),
            "any(beats(c, d) and {card} for c in h for d in {hand})",
        ],
    ],
    "card": [
        ["c.size == 2", "c.size > x", 'c.name == "Elm"', "c.size == h[0].size", "beats(c, h[1])"],
        ["c.size > {int}", "({card} or {card})", "any(x.size > c.size for x in h)"],
    ],
    "hand": [
        ["h", "h", "deal(1)"],
        [
            *("[c for c in {hand} if {card}]", "(h if {bool} else {hand})", "draw(h, 1)"),
            *("sorted(h, s)", "({hand} + {hand})"),
        ],
    ],
    "list": [
        ["s", "s", "[1, 2]", "draw([1, 1, 2], 2)"],
        [
            *("[c.size for c in {hand}]", "sorted({list})", "highest({list}, 2)"),
            *("[h + y for h in {list}]", "[f for f in {list} if f > y]", "({list} + {list})"),
            "[f * g for f in [1, 2] for g in {list}]",
        ],
    ],
}


# No roll table is drawn from, since brute force would follow its repeats for ever.
WORD_GRAMMAR = {
    "text": [
        [
            '"ßa"',
            '"É b"',
            '"😀"',
            '""',
            '"ｚ"',
            "pick(names).name",
            "text(pick(moods))",
            "text(d2)",
        ],
        [
            *("lower({text})", "upper({text})", "capitalize({text})", "({text} + {text})"),
            *("join({texts}, {text})", 'join({texts}, ", ", {text})', "pick({texts} + [{text}])"),
        ],
    ],
    "texts": [
        ['["b", "A", "é"]', '["a", "a"]', "[c.name for c in draw(fate, 2)]"],
        [
            *("sorted({texts})", "draw({texts} + [{text}], d2 - 1)", "[{text}, {text}]"),
            *("[upper(t) for t in {texts}]", "sorted([{text}, {text}], [len({text}), d2])"),
            "draw([{text}, {text}, {text}], 2)",
        ],
    ],
}


def random_word_formula(seed):
    return random_formula(seed, 2, WORD_GRAMMAR, ["text", "text", "texts"])


def random_hand_rule(seed):
    """Return a rule that draws a hand and reads it in some way."""
    formula = random_formula(seed, 3, HAND_GRAMMAR, ["int", "int", "bool", "list"])
    sources = ["names, 3", "names, 2", '[names["Ash"], names["Ash"], names["Elm"]], 2']
    steps = {"x": "d2 - 1", "h": f"draw({sources[seed % 3]})", "y": "1"}
    return {"let": steps | {"s": "[c.size for c in h]"}, "result": formula}
