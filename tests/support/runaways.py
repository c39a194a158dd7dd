"""Rules that would run for hours or fill the memory, each with the limit that stops it."""

import json


def repeated(type, start, step):
    inputs = {"x": {"type": type, "default": start}, "n": {"type": "int", "default": 60}}
    return {"max_depth": 100, "inputs": inputs, "result": f"x if n == 0 else SELF({step}, n - 1)"}


def once(formula):
    return {"let": {"xs": "range(90000)"}, "result": formula}


DIGITS, TEXT, WORK = "1,000 digits", "100,000 characters", "1,000,000 steps"
RUNAWAYS = {
    "squares": (repeated("int", 3, "x * x"), DIGITS),
    "fractions": (repeated("number", "1/3", "x + 1 / x"), DIGITS),
    "texts": (repeated("text", "ab", "x + x"), TEXT),
    "lists": (repeated("list of int", [1], "x + x"), "100,000 items"),
    "dice_added": (repeated("dice", "d6", "x + x"), TEXT),
    "dice_nested": (repeated("dice", "d6", "max(x, x)"), TEXT),
    "flat_dice": (repeated("dice", "3", "x * x"), DIGITS),
    "harmonic": (once("sum(1 / (x + 1) for x in xs)"), WORK),
    "loops": (once("sum(1 for a in xs for b in xs)"), WORK),
    "sums": (once("max(sum(xs) for a in xs)"), WORK),
    "searches": (once("count(-a in xs for a in xs)"), WORK),
    "shared": (once("len(text([xs for a in xs]))"), WORK),
    "fork_0": ({"result": "fork_1() + fork_1()"}, WORK),
}


def runaway_book():
    rules = {f"fork_{n}": {"result": f"fork_{n + 1}() + fork_{n + 1}()"} for n in range(1, 40)}
    for id, (rule, _) in RUNAWAYS.items():
        rules[id] = {**rule, "result": rule["result"].replace("SELF", id)}
    return json.dumps({"rules": {**rules, "fork_40": {"result": 1}}}, indent=1)
