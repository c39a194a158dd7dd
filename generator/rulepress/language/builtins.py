"""The built-in functions. All that Rulepress knows of one stands in its declaration here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from . import arguments, choices, tree
from .operations import Growth, Operation, Summary
from .types import BOOL, DICE, INT, NUMBER, TEXT, ListType, TextType


class DiceArguments(Enum):
    """What becomes of dice that are given to a function."""

    ROLLED = auto()
    KEPT_IF_WANTED = auto()  # where the call itself stands in a place for dice
    KEPT = auto()


@dataclass(frozen=True)
class Builtin:
    """A built-in function. The first of its `variants` that fits a call replaces `operation`."""

    usage: str
    gives: str  # as an editor's help says it
    type_rule: arguments.TypeRule
    operation: Operation | None  # None for a question about odds, which no compiled rule asks
    variants: Mapping[Callable[[tree.Function], bool], Operation] = field(default_factory=dict)
    fewest: int = 1  # arguments
    most: int | None = 1
    dice: DiceArguments = DiceArguments.ROLLED
    keeps_stored_dice: bool = False  # such as a cell's, even where written dice are rolled
    keeps_unit: bool = False
    gives_items: bool = False  # of its first argument, whose unit they keep
    only_respells: bool = False  # or reorders its first argument, so a cell may print just that
    needs_choices: bool = False  # its operation is also given the words that its result can be
    foundry: str | None = None  # its name in Foundry's dice notation, if it means the same there

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]


def _extreme(name: str, summary: Summary) -> Builtin:
    """Return `min` or `max`, which take a list, several numbers, or dice to leave unrolled."""
    of_dice = f'rt.combine("{name}", {{all}})'
    return Builtin(
        f"{name}(a, b)",
        f"the {summary.name.lower()} of these values, or of one list",
        arguments.extreme,
        Operation(name, f"${name}(rt.filled({{0}}))", f"rt.{name}", summary=summary),
        variants={
            lambda call: call.type == DICE: Operation(name, of_dice, of_dice, grows=Growth.ALWAYS),
            lambda call: len(call.arguments) > 1: Operation(
                name, f"${name}", f"rt.{name}([{{all}}])"
            ),
        },
        most=None,
        dice=DiceArguments.KEPT_IF_WANTED,
        keeps_unit=True,
        foundry=name,
    )


def _in_case(name: str, how: str, python: str, javascript: str) -> Builtin:
    """Return a function that changes the case of a text, which can make it longer."""
    operation = Operation(name, python, javascript, grows=Growth.ALWAYS)
    type_rule = arguments.plain(TEXT, TEXT)
    return Builtin(f"{name}(text)", f"the text {how}", type_rule, operation, only_respells=True)


_DECLARED = (
    _extreme("min", Summary.LEAST),
    _extreme("max", Summary.GREATEST),
    Builtin(
        "abs(number)",
        "the number without its sign",
        arguments.like_numbers,
        Operation("abs", "$abs", "rt.abs"),
        keeps_unit=True,
        foundry="abs",
    ),
    Builtin(
        "floor(number)",
        "the number, rounded down",
        arguments.whole_number,
        Operation("floor", "rt.floor", "rt.floor"),
        keeps_unit=True,
        foundry="floor",
    ),
    Builtin(
        "ceil(number)",
        "the number, rounded up",
        arguments.whole_number,
        Operation("ceil", "rt.ceil", "rt.ceil"),
        keeps_unit=True,
        foundry="ceil",
    ),
    Builtin(  # Foundry's `round` takes a negative half towards zero
        "round(number)",
        "the nearest whole number; a half goes away from zero",
        arguments.whole_number,
        Operation("round", "rt.rounded", "rt.round"),
        keeps_unit=True,
    ),
    Builtin(
        "clamp(number, low, high)",
        "the number, kept within the bounds",
        arguments.like_numbers,
        Operation("clamp", "rt.clamp", "rt.clamp"),
        fewest=3,
        most=3,
        keeps_unit=True,
        foundry="clamp",
    ),
    Builtin(
        "sum([1, 2, 3])",
        "the total",
        arguments.total,
        Operation("sum", "$sum", "rt.sum", summary=Summary.ADDS, is_total=True),
        variants={
            lambda call: call.type == NUMBER: Operation(
                "sum", "rt.total", "rt.total", counts_work=True, summary=Summary.ADDS, is_total=True
            )
        },
        keeps_unit=True,
    ),
    Builtin(
        "len(list)",
        "the number of items, rows or characters",
        arguments.length,
        Operation("len", "$len", "{0:ATOM}.length", reads_lists=False, summary=Summary.ADDS),
        variants={  # JavaScript would count UTF-16 units, not letters
            lambda call: isinstance(call.arguments[0].type, TextType): Operation(
                "len", "$len", "[...{0:ATOM}].length"
            )
        },
        keeps_stored_dice=True,
    ),
    Builtin(
        "count(f == 6 for f in faces)",
        "how many items are true",
        arguments.plain(ListType(BOOL), INT),
        Operation("count", "$sum", "rt.count", summary=Summary.ADDS, is_total=True),
    ),
    Builtin(
        "any(f == 6 for f in faces)",
        "whether some item is true",
        arguments.plain(ListType(BOOL), BOOL),
        Operation("any", "$any", "rt.any", stops_early=True, summary=Summary.GREATEST),
    ),
    Builtin(
        "all(f == 6 for f in faces)",
        "whether every item is true",
        arguments.plain(ListType(BOOL), BOOL),
        Operation("all", "$all", "rt.all", stops_early=True, summary=Summary.LEAST),
    ),
    Builtin(
        "highest(list, n)",
        "a list of the n greatest items",
        arguments.selection,
        Operation("highest", "rt.highest", "rt.highest", selection="kh", ignores_order=True),
        fewest=2,
        most=2,
        keeps_unit=True,
    ),
    Builtin(
        "lowest(list, n)",
        "a list of the n least items",
        arguments.selection,
        Operation("lowest", "rt.lowest", "rt.lowest", selection="kl", ignores_order=True),
        fewest=2,
        most=2,
        keeps_unit=True,
    ),
    Builtin(
        "range(n)",
        "the whole numbers from 0 up to, but not including, n",
        arguments.plain(INT, ListType(INT)),
        Operation("range", "rt.numbers", "rt.range", grows=Growth.ALWAYS),
        most=2,
    ),
    Builtin(
        "text(value)",
        "the value as text",
        arguments.as_text,
        Operation("text", "rt.text", "rt.text", grows=Growth.ALWAYS),
        dice=DiceArguments.KEPT_IF_WANTED,
        keeps_stored_dice=True,
    ),
    Builtin(
        'join(list, ", ", " and ")',
        "the items as one text",
        arguments.joined,
        Operation("join", "rt.join", "rt.join", grows=Growth.ALWAYS),
        fewest=2,
        most=3,
        only_respells=True,
        dice=DiceArguments.KEPT_IF_WANTED,
        keeps_stored_dice=True,
    ),
    _in_case("lower", "in small letters", "{0:ATOM}.lower()", "{0:ATOM}.toLowerCase()"),
    _in_case("upper", "in capitals", "{0:ATOM}.upper()", "{0:ATOM}.toUpperCase()"),
    _in_case("capitalize", "with a capital first letter", "rt.capitalize", "rt.capitalize"),
    Builtin(
        "sorted(list)",
        "the items in rising order, or by a second list of keys",
        arguments.in_order,
        Operation("sorted", "rt.in_order", "rt.inOrder", ignores_order=True),
        variants={  # each item must stay with its key
            lambda call: len(call.arguments) > 1: Operation("sorted", "rt.in_order", "rt.inOrder")
        },
        most=2,
        only_respells=True,
        gives_items=True,
    ),
    Builtin(
        "pick(list)",
        "one item or row at random",
        arguments.pick,
        Operation(
            "pick", "rt.pick", "rt.pick", throws_dice=True, reads_lists=False, ignores_order=True
        ),
        dice=DiceArguments.KEPT_IF_WANTED,
        gives_items=True,
    ),
    Builtin(
        "draw(list, n)",
        "n different items or rows at random",
        arguments.draw,
        Operation("draw", "rt.draw", "rt.draw", throws_dice=True, ignores_order=True),
        fewest=2,
        most=2,
        dice=DiceArguments.KEPT_IF_WANTED,
        gives_items=True,
    ),
    Builtin(
        "step(choice, n)",
        "the word n places on in its list, stopping at either end",
        choices.step,
        Operation("step", "rt.step", "rt.step", reads_lists=False),
        fewest=2,
        most=2,
        needs_choices=True,
    ),
    Builtin(
        "die([0, 0, 1])",
        "a die with these faces",
        arguments.plain(ListType(INT), DICE),
        Operation("die", "rt.die", "rt.die", grows=Growth.ALWAYS, ignores_order=True),
    ),
    Builtin(
        "pool(4d6)",
        "a list of the kept faces of one throw, from low to high",
        arguments.pool,
        Operation("pool", "rt.pool", "rt.pool", throws_dice=True),
        dice=DiceArguments.KEPT,
    ),
    Builtin("mean(2d6)", "the exact average", arguments.odds, None),
    Builtin("chance(2d6 > 7)", "the exact chance that the condition holds", arguments.odds, None),
)
BUILTINS = {builtin.name: builtin for builtin in _DECLARED}


def operation_of(call: tree.Function) -> Operation:
    """Return the operation that carries out this call of a built-in function."""
    builtin = BUILTINS[call.name]
    operation = next((op for fits, op in builtin.variants.items() if fits(call)), builtin.operation)
    assert operation
    return operation


def throws_dice(formula: tree.Expr) -> bool:
    """Return whether any part of the formula rolls, not counting the rules and tables it calls."""
    return any(
        isinstance(node, tree.Roll)
        or (isinstance(node, tree.Function) and operation_of(node).throws_dice)
        for node in tree.walk(formula)
    )
