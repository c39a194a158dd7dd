"""Seeded random formulas, and their odds by brute force over scripted rolls."""

from collections import Counter
from fractions import Fraction
from random import Random

from rulepress.runtime import Roller

BOOK = """
    constants: {shiv: d3+1, half: 0.5}
    tables:
      gear:
        columns: {name: text, hurt: dice, spare: optional dice, weight: number}
        rows: [[Club, d2, d3, 1.5], [Fist, 1, —, 0]]
      omens:
        roll: d4
        columns: {word: text, luck: int}
        rows: {1: [Crows, -1], 2-4: ["{{ d2 }} owls", 2]}
    rules:
      twice:
        inputs: {n: int, extra: {type: int, default: 1}}
        let: {one: d2}
        result: one * one + n + extra
      hit:
        inputs: {skill: int}
        let: {die: d3}
        gives: {hurt: 0, more: hurt + d2}
        outcomes:
          success: {when: die + skill > 2, gives: {hurt: shiv}}
          failure: Miss.
"""

TABLES = """
    tables:
      mood:
        inputs: {size: 0..9}
        roll: d6
        across: {by: size, bands: [0-3, 4+]}
        rows: {1-2: [Calm, "{{ size + d4 }} riots"], 3+: [Wary, Tense]}
      loot:
        roll: {poor: d4, rich: 2d4}
        rows: {1-3: Dust, 4: "{{ 2d6 }} coins, {{ mood(5) }}", 5+: Gems}
      lanes:
        roll: {day: d4, night: d6}
        rows: {1-3 / 1: Sun, 4 / 2-5: Wolf, "- / 6": Ghost}
      reroll: {roll: d4, rows: [A, "{{ d6 }} B", C, Twice], again: {Twice: {repeats: reroll}}}
      keep: {roll: d4, rows: [A, "{{ d6 }} B", C, Twice], again: {Twice: {repeats: keep}}}
      ignore: {roll: d3, rows: [A, "{{ keep() }}", Go], again: {Go: {times: 3, repeats: ignore}}}
      weighed: {weights: n, columns: {name: text, n: int}, rows: [[A, 3], [B, 0], [C, 1]]}
      ring:
        roll: d2
        columns: {name: text, next: ring, all: list of ring, cost: number}
        rows: [[A, B, [A, B], 1/3], [B, A, [], 0.4]]
    rules:
      deep:
        max_depth: 3
        result: 1 + deep() if d3 > 1 else 0
"""

EDGES = """
    -7 // 2; 7 // -2; -7 % 3; 7 % -3; -7.5 % 2; 0 * -d4; -(0 * d4); 0 / -d4; -4 % 2; ceil(-0.5)
    round(-0.4); round(2.5); round(-2.5); round(-7 / 2); 0.1 + 0.2; 0.1 * 3 == 0.3; 1 / 3 + d4
    1 / 3 * 3; text(1 / 1024 / 1024 / 1024); 1 / 1024 / 1024 / 1024; text(-1 / 3); 1 / 3 == 2 / 6
    9007199254740991 + d4; 94906267 * 94906267; 94906267 * 94906267 // 94906267; 1 / 3 < 0.3334
    (94906267 * 94906267 + 1) % 10; 94906267 * 94906267 / 2; -94906267 * 94906267 // 7
    94906267 * 94906267 + 1 > 94906267 * 94906267; 94906267 * 94906267 + 1 / 3 > 9007199515875289
    range(94906267 * 94906267, 94906267 * 94906267 + 2); 1 // (d2 - d2); 1 % (d2 - d2); [1][d2]
    [1, 2][-d3]; max(range(d2 - 1)); clamp(1, d3, 2); highest([1, 2], d3 - 2); lowest([3, 1, 20], 2)
    (d2 - 2)d6; d(d2 - 1); (10000 + d2 - 1)d2 > 0; d(999999 + d2); len(range(99999 + d2)); d66; d666
    d%; 4dF; 3d2!kh2; 4d6dh1; 2d6r1; d(66); pool(12d20); len("a😀é"); "é" in "café"; d3 < d3 < d3
    0 < d2 in [1]; [1 / 3] == [2 / 6]; hit(0) == hit(0); omens() in [omens[1]]; "Club" in gear
    any(1 // f > 0 for f in [1, 0]); all(d2 > 1 for f in [1, 2, 3]); any(d2 > 1 for f in [1, 2, 3])
    [d4 for f in [1, 2, 3] if d2 > 1]; [[f] for f in [1, 2] for g in range(f)]; text([0.5, 1])
    text(none); text(gear["Club"]); gear["Fist"].spare is none; not (not d2 == 1); text(true)
    all(f > 1 for f in [1, 2] if f > 1); pool(shiv); gear["Cl" + text(d2)]; omens[d6]; gear["Club"]
"""

GRAMMAR = {
    "int": [
        [
            "0",
            "1",
            "2",
            "3",
            "-2",
            "7",
            "d2",
            "d3",
            "d4",
            "2d2",
            "dF",
            "d3r1",
            "3d2kh2",
            "2d3dl1",
            "2d3kl1",
            "shiv",
            "die([0, 0, 5])",
            "omens().luck",
            'gear["Club"].hurt',
        ],
        [
            "({int} + {int})",
            "({int} - {int})",
            "({int} * {int})",
            "-({int})",
            "abs({int})",
            "({number} // 2)",
            "({int} // -3)",
            "({int} % 3)",
            "({int} % -2)",
            "round({number})",
            "floor({number})",
            "ceil({number})",
            "min({int}, {int})",
            "max({int}, {int})",
            "clamp({int}, 0, 3)",
            "({int} if {bool} else {int})",
            "sum({list})",
            "len({list})",
            "count(f > {int} for f in {list})",
            "count(f == 2 for f in {list})",
            "len({text})",
            "max({list} + [0])",
            "({list} + [4])[0]",
            "(clamp({int}, 0, 2))d2",
            "max(pool(3d3))",
            "twice({int})",
            "twice(extra={int}, n={int})",
            "hit({int}).more",
            "hit({int}).hurt",
            "sum(r.spare for r in gear if r.spare is not none)",
            "d(clamp({int}, 1, 3))",
        ],
    ],
    "number": [
        ["0.25", "half", "2.5", "d3", 'gear["Club"].weight'],
        [
            "({int} / 2)",
            "({number} / -4)",
            "({number} + {number})",
            "({number} * {int})",
            "({number} % 1.5)",
            "max({number}, {int})",
            "({int} if {bool} else {number})",
            "sum(f / 2 for f in {list})",
        ],
    ],
    "bool": [
        ["true", "false", "(d2 == 1)", '(hit(0).outcome == "success")', "(omens() == omens[2])"],
        [
            "({int} < {int})",
            "({number} >= {int})",
            "({int} != {int})",
            "({int} < {int} <= {int})",
            "({bool} and {bool})",
            "({bool} or {bool})",
            "(not {bool})",
            "({int} in {list})",
            "any(f > {int} for f in {list})",
            "all(f > 1 for f in {list})",
            "({text} == {text})",
        ],
    ],
    "list": [
        ["pool(2d3)", "pool(3d2)", "pool(3d3kh2)", "pool(3d3kl2)", "pool(2d3r1)", "[1, 2]"],
        [
            "[{int}, {int}]",
            "({list} + {list})",
            "highest({list}, 2)",
            "lowest({list}, 1)",
            "[f + {int} for f in {list}]",
            "[f for f in {list} if f > 1]",
            "range(d2)",
            "[f * g for f in {list} for g in [1, 2] if f != g]",
            "({list} if {bool} else {list})",
        ],
    ],
    "text": [
        ['"a"', "omens().word", "hit(1).outcome"],
        ["({text} + {text})", "text({int})", "text({number})", "({text} if {bool} else {text})"],
    ],
}


def split(formulas):
    return [each.strip() for line in formulas.strip().splitlines() for each in line.split(";")]


def random_formula(seed, depth=3, grammar=GRAMMAR, kinds=None):
    random = Random(seed)

    def of(kind, depth):
        leaves, branches = grammar[kind]
        formula = random.choice(leaves if depth == 0 or random.random() < 0.2 else branches)
        pieces = formula.replace("}", "{").split("{")
        return "".join(of(p, depth - 1) if at % 2 else p for at, p in enumerate(pieces))

    return of(random.choice(kinds or ["int", "int", *grammar]), depth)


class _Prefix(Roller):
    """Plays the given face numbers, then first faces, and notes how many each die had."""

    def __init__(self, picks):
        super().__init__()
        self.picks, self.sizes = picks, []

    def face(self, die, faces):
        self.sizes.append(len(faces))
        if len(self.picks) < len(self.sizes):
            self.picks.append(0)
        return faces[self.picks[len(self.sizes) - 1]]


def brute_force(run, most_runs=3000):
    """The chance of each value over every face of every die, or None if that takes too long."""
    chances, picks = Counter(), []
    for _ in range(most_runs):
        roller = _Prefix(picks)
        value, chance = run(roller), Fraction(1)
        for size in roller.sizes:
            chance /= size
        chances[tuple(value) if isinstance(value, list) else value] += chance
        while picks and picks[-1] + 1 == roller.sizes[len(picks) - 1]:
            picks.pop()
        if not picks:
            return dict(chances)
        picks[-1] += 1
    return None


def plain(chances):
    return {tuple(value) if isinstance(value, list) else value: p for value, p in chances.items()}
