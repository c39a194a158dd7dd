"""The things that a book names, and the places where it names them."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from .places import Span


class Kind(StrEnum):
    DEFINITION = auto()
    COLUMN = auto()  # or a field, of a record or of a rule's result
    INPUT = auto()
    STEP = auto()  # a name under `let`
    OUTCOME = auto()
    ROW = auto()
    PAGE = auto()
    FILE = auto()  # or a folder, by its path from the project
    # The index turns these two into rows and definitions, where they name any.
    CELL = auto()  # a text that a column is compared with; its owner is `table.column`
    ANCHOR = auto()  # its owner is a page's address


class Symbol(NamedTuple):
    """Something that has a name. `owner` is the definition that it is part of, if any."""

    kind: Kind
    name: str
    owner: str = ""
    book: str = ""  # while a book is checked, empty for its own

    def __str__(self) -> str:
        """Return the symbol as a command takes it: `weapons.damage` or `weapons#Axe`."""
        joint = "#" if self.kind is Kind.ROW else "."
        return f"{self.owner}{joint}{self.name}" if self.owner else self.name


class Form(Enum):
    """How a name is written, which decides how another must be written in its place."""

    DECLARATION = auto()
    NAME = auto()  # letter for letter
    LITERAL = auto()  # in a formula, with its quotes if it is text
    HEADER = auto()  # above a sheet's column or before an entry's cell, in any case
    JSON_VALUE = auto()  # the first value that a JSON file has under the name
    OVERRIDE = auto()  # a row's key under `overrides`
    LINK = auto()  # in `[[ ]]` or `![[ ]]`, before any `#`
    SECTION = auto()  # there, after the `#`
    ADDRESS = auto()  # in `[label]( )`, before any `#`
    FRAGMENT = auto()  # there, after the `#`
    PATH = auto()  # a YAML value, such as a `source`
    NAV = auto()
    INDIRECT = auto()  # through a word that is known only when the formula runs


class Use(NamedTuple):
    symbol: Symbol
    span: Span
    form: Form
