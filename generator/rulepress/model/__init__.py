"""The checked book, which never changes and in which every name and link leads somewhere."""

from .book import (
    GLOSSARY,
    Appearance,
    Book,
    Definition,
    Fonts,
    NavEntry,
    Page,
    listed_pages,
    parts_of,
    with_prose,
)
from .definitions import Constant, Input, Slot, Term
from .prose import Address, Anchor, Contents, Embed, Link, Mark, Prose, Shown, Target
from .public import public_part
from .rolled import AMOUNT, without_counting
from .rules import Chance, Chart, Example, Expectation, Fact, Outcome, Promise, Rule, Step
from .tables import DRAWN, WHICH_DICE, Across, Again, Column, Row, RowChances, Table, by_dice
from .values import Look, RowRef, Value, as_formula
from .visibility import Visibility

__all__ = [
    "AMOUNT",
    "DRAWN",
    "GLOSSARY",
    "WHICH_DICE",
    "Across",
    "Address",
    "Again",
    "Anchor",
    "Appearance",
    "Book",
    "Chance",
    "Chart",
    "Column",
    "Constant",
    "Contents",
    "Definition",
    "Embed",
    "Example",
    "Expectation",
    "Fact",
    "Fonts",
    "Input",
    "Link",
    "Look",
    "Mark",
    "NavEntry",
    "Outcome",
    "Page",
    "Promise",
    "Prose",
    "Row",
    "RowChances",
    "RowRef",
    "Rule",
    "Shown",
    "Slot",
    "Step",
    "Table",
    "Target",
    "Term",
    "Value",
    "Visibility",
    "as_formula",
    "by_dice",
    "listed_pages",
    "parts_of",
    "public_part",
    "with_prose",
    "without_counting",
]
