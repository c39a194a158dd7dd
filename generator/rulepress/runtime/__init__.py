"""What compiled rules run on. It needs only the standard library, and each package has a copy."""

from dataclasses import replace

from .errors import RuleError
from .functions import (
    ceil,
    clamp,
    divisor,
    filled,
    floor,
    highest,
    item,
    lowest,
    numbers,
    present,
    rounded,
    text,
)
from .inputs import check_bool, check_dice, check_int, check_list, check_number, check_text
from .notation import dice, pool, roll, term
from .rollers import Rng, Roller, Rolls, roller
from .tables import RangeTable, Record, Row, Table, joined, key, until
from .unrolled import Dice, as_dice, combine, die
from .work import measured, metered, total

__all__ = [
    "Dice",
    "RangeTable",
    "Record",
    "Rng",
    "Roller",
    "Rolls",
    "Row",
    "RuleError",
    "Table",
    "as_dice",
    "ceil",
    "check_bool",
    "check_dice",
    "check_int",
    "check_list",
    "check_number",
    "check_text",
    "clamp",
    "combine",
    "dice",
    "die",
    "divisor",
    "filled",
    "floor",
    "highest",
    "item",
    "joined",
    "key",
    "lowest",
    "measured",
    "metered",
    "numbers",
    "pool",
    "present",
    "replace",
    "roll",
    "roller",
    "rounded",
    "term",
    "text",
    "total",
    "until",
]
