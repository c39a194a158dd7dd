"""Seeded random formulas over amounts of money."""

from support.formulas import random_formula

MARKET = """
    units:
      money: {cp: 1, sp: 10, gp: 100}
    constants:
      toll: {value: 2 sp, type: money}
    tables:
      wares:
        roll: d3
        columns: {name: text, price: money}
        rows: [[Rope, 1 gp 5 sp], [Chalk, 4 cp], [Debt, -2 gp 1 cp]]
    rules:
      haggle:
        inputs: {asked: money}
        result: asked if d2 == 1 else asked - toll
"""

GRAMMAR = {
    "int": [["1", "d2", "dF"], ["(1 if {money} > {money} else 0)", "({int} + {int})"]],
    "money": [
        ["toll", "wares().price", 'money("2 gp")', 'money("1 sp 9 cp")', "wares[1].price"],
        [
            "({money} + {money})",
            "({money} - {money})",
            "({int} * {money})",
            "({money} // 3)",
            "max({money}, {money})",
            "haggle({money})",
            "sum(w.price for w in wares if w.price < toll)",
        ],
    ],
}


def random_money_formula(seed):
    return random_formula(seed, grammar=GRAMMAR)
