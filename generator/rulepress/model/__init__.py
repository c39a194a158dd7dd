"""The checked book, which never changes and in which every name and link leads somewhere."""

from .book import (
    GLOSSARY,
    Appearance,
    Book,
    Definition,
    Fonts,
    MarkdownExtension,
    NavEntry,
    Page,
    fields_of,
    kind_of,
    listed_pages,
    parts_of,
    with_prose,
    with_records,
    without_outside_links,
)
from .definitions import Constant, Input, Slot, Term
from .patterns import Pattern
from .prose import Address, Anchor, Card, Contents, Embed, Excerpt, Link, Mark, Prose, Target
from .public import public_part
from .records import Record
from .rolled import AMOUNT, without_counting
from .rules import (
    TOTAL,
    Chance,
    Chart,
    ChartQuestion,
    Example,
    Expectation,
    Fact,
    Outcome,
    Promise,
    Requirement,
    Rule,
    Step,
)
from .tables import DRAWN, WHICH_DICE, Across, Again, Column, Row, RowChances, Table, by_dice
from .templates import RESULT, Blank, BlockTag, filling_of, pieces_of
from .values import (
    CellRef,
    InlineValue,
    RecordValue,
    RowRef,
    Value,
    ValueFormat,
    as_formula,
    as_printed,
    is_same,
    items_in,
)
from .visibility import Visibility
