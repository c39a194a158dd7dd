"""Seeded random formulas in which the words of a choice pick columns, bands and other words."""

from support.formulas import random_formula

DUELS = """
    records:
      reach: {fields: {name: text, low: dice, mid: dice, high: dice}}
    constants:
      pike: {type: reach, value: [Pike, 1, d2, d3]}
    tables:
      stances:
        roll: d3
        columns: {name: text, guard: [low, mid, high], low: int, mid: 0..9, high: int}
        rows: [[Ox, high, -1, 0, 5], [Plough, mid, 2, 7, 1], [Fool, low, 3, 4, -6]]
      wounds:
        inputs: {aim: [low, mid, high]}
        roll: d3
        across: {by: aim, bands: [high, low, mid]}
        rows: {1: [Ear, Toe, Rib], 2-3: [Eye, "{{ d2 }} knees", Gut]}
    rules:
      parry:
        inputs: {aim: [low, mid, high]}
        let: {owner: stances()}
        result: owner[aim] + stances[1][owner.guard]
"""

CHOICE_EDGES = """
    step(stances().guard, 94906267 * 94906267); step(stances().guard, -94906267 * 94906267)
    wounds[d4, "low"]; wounds[1, "lo" + text(d2)]; stances()["low" if d2 == 1 else "high"]
"""

GRAMMAR = {
    "int": [
        ["0", "1", "-1", "dF", "(d3 - 1)", 'stances[2]["mid"]'],
        [
            "stances()[{choice}]",
            "stances[d2][{choice}]",
            "pike[{choice}]",
            "parry({choice})",
            "sum(s[{choice}] for s in stances if s.low > 0)",
            "({int} - {int})",
        ],
    ],
    "choice": [
        ["stances().guard", "stances[2].guard"],
        ["step({choice}, {int})", "({choice} if {int} > 0 else {choice})"],
    ],
    "text": [['wounds("low").result'], ["wounds({choice}).result", "wounds[d3, {choice}].result"]],
}


def random_choice_formula(seed):
    return random_formula(seed, grammar=GRAMMAR)
