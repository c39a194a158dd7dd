"""What compiled code can do with values: each step's effects, and its spelling in each language."""

from dataclasses import dataclass
from enum import Enum, auto

from .precedence import Printed


class Growth(Enum):
    """When a result can be many times the size of its arguments, and so has to be measured."""

    NEVER = auto()
    UNLESS_ONE_IS_SMALL = auto()
    ALWAYS = auto()


class Summary(Enum):
    """How a result follows from the items of one list, whatever their order."""

    ADDS = auto()  # each item adds its share
    GREATEST = auto()  # it is that item, where true is greater than false
    LEAST = auto()


@dataclass(frozen=True, eq=False)
class Operation:
    """A step that works out all its arguments and gives one value.

    A spelling is the name of a function to call, or a template: `{0}` is the first argument,
    `{0:ATOM}` is the same in brackets if it needs them, and `{all}` is all of them. A template
    with an operator outermost is a `Printed`, which says how tightly it binds. In Python, a
    leading `$` marks a function of the language's own, which a book's name may hide. A function
    that throws dice or counts work is given the roller, `rng`, after its arguments.
    """

    name: str
    python: str | Printed
    javascript: str | Printed
    throws_dice: bool = False
    counts_work: bool = False
    grows: Growth = Growth.NEVER
    reads_lists: bool = True  # from end to end, which counts as work
    stops_early: bool = False  # at the first item that settles its answer
    # The odds are quicker for knowing these, and no less exact without them.
    summary: Summary | None = None
    is_total: bool = False  # each item's share is the item itself, where true is 1
    selection: str | None = None  # `kh` or `kl`, if it keeps so many of a list as those dice do
    ignores_order: bool = False  # of the items of its list
