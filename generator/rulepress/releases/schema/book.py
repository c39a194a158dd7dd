"""The stored form of prose, definitions and a book. Every key, tag and default is permanent."""

# ruff: noqa: RUF012 (pydantic copies each default)

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from .formulas import (
    Id,
    Name,
    Ratio,
    Stored,
    StoredDenominations,
    StoredDice,
    StoredFormula,
    StoredFraction,
    StoredRecordType,
    StoredResultType,
    StoredRowRef,
    StoredType,
    Tagged,
)

Colour = Annotated[str, Field(pattern=r"^(#[0-9a-f]{6})?$")]
Language = Annotated[str, Field(pattern=r"^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class StoredFormat(Stored):
    """The keys that say how a value is printed. `forms` has the unit by plural category."""

    unit: str = ""
    plural: str = ""
    forms: dict[Literal["zero", "one", "two", "few", "many"], str] = {}
    style: Literal["plain", "signed", "percent", "rounded", "fraction"] = "plain"
    denominations: StoredDenominations | None = None


# Values


class StoredRecordValue(Stored):
    """A record or a rule's result. `prose` has the text fields that hold marks."""

    kind: Literal["record"]
    type: Annotated[StoredRecordType | StoredResultType, Field(discriminator="kind")]
    fields: dict[Name, StoredValue]
    prose: dict[Name, StoredProse] = {}


_Tagged = Annotated[
    StoredFraction | StoredDice | StoredRowRef | StoredRecordValue, Field(discriminator="kind")
]
StoredValue = TypeAliasType(
    "StoredValue", "str | int | bool | _Tagged | tuple[StoredValue, ...] | None"
)


# Prose


class StoredTarget(Stored):
    """A page or a file, by its address inside an edition of this book or of `book`."""

    path: str
    anchor: str = ""
    book: str = ""
    is_file: bool = False


class StoredLink(Stored):
    kind: Literal["link"]
    target: StoredTarget
    label: StoredProse
    is_automatic: bool = False


class StoredAddress(Stored):
    """The destination of an ordinary Markdown link or image."""

    kind: Literal["address"]
    target: StoredTarget


class StoredCell(Stored):
    """A cell of a row, or a field of a record."""

    owner: StoredValue
    column: Name


class StoredPrintedValue(StoredFormat, Tagged):
    """A value in prose, with the definitions that its formula named."""

    kind: Literal["value"]
    value: StoredValue
    uses: tuple[Id, ...] = ()
    cell: StoredCell | None = None


class StoredAnchor(Stored):
    kind: Literal["anchor"]
    name: str


class StoredEmbed(Stored):
    kind: Literal["embed"]
    ids: tuple[Id, ...]
    rows: tuple[str, ...] | None = None
    picked: bool = False
    appended: bool = False


class StoredCard(Stored):
    kind: Literal["card"]
    table: Id
    key: str


class StoredExcerpt(Stored):
    """Prose that is written elsewhere: a snippet, or a copy of the page or section `source`."""

    kind: Literal["excerpt"]
    prose: StoredProse
    source: StoredTarget | None = None
    anchors: dict[Name, str] = {}
    is_repeat: bool = False


class StoredContents(Stored):
    kind: Literal["contents"]


class StoredBlank(StoredFormat, Tagged):
    """A value in a generator's card, which each roll fills in."""

    kind: Literal["blank"]
    formula: StoredFormula


class StoredBlockTag(Stored):
    """A tag in a generator's card, with its condition, or its loop's list and `name`."""

    kind: Literal["block_tag"]
    word: Literal["for", "endfor", "if", "elif", "else", "endif"]
    formula: StoredFormula | None = None
    name: Name | None = None


StoredMark = Annotated[
    StoredLink
    | StoredAddress
    | StoredPrintedValue
    | StoredAnchor
    | StoredEmbed
    | StoredExcerpt
    | StoredCard
    | StoredContents
    | StoredBlank
    | StoredBlockTag,
    Field(discriminator="kind"),
]
StoredProse = TypeAliasType("StoredProse", tuple[str | StoredMark, ...])


# What definitions share


class StoredDefinition(Tagged):
    title: str
    text: StoredProse = ()
    formerly: tuple[Id, ...] = ()


class StoredSlot(Stored):
    name: Name
    title: str
    type: StoredType


class StoredInput(StoredFormat, StoredSlot):
    required: bool = True
    default: StoredValue = None
    formerly: tuple[Name, ...] = ()


class StoredPromise(Stored):
    condition: StoredFormula


class StoredTerm(StoredDefinition):
    kind: Literal["term"]
    autolink: bool = False


class StoredConstant(StoredFormat, StoredDefinition):
    kind: Literal["constant"]
    type: StoredType
    value: StoredValue
    formula: StoredFormula | None = None


# Tables


class StoredColumn(StoredFormat, StoredSlot):
    formula: StoredFormula | None = None
    footnote: StoredProse = ()
    hidden: bool = False
    means: tuple[Ratio | None, ...] = ()
    roll: StoredFormula | None = None
    group: str = ""
    formerly: tuple[Name, ...] = ()


class StoredAgain(Stored):
    times: int
    repeats: Literal["keep", "reroll", "ignore"]


class StoredRow(Stored):
    key: str
    cells: tuple[StoredValue, ...]
    label: str = ""
    prose: dict[Name, StoredProse] = {}
    rolled: dict[Name, StoredFormula] = {}
    page: str | None = None
    again: StoredAgain | None = None
    formerly: tuple[str, ...] = ()
    card: StoredProse = ()


class StoredAcross(Stored):
    title: str
    formula: StoredFormula
    bands: tuple[str, ...]
    by_words: bool = False


class StoredRowChances(Stored):
    given: dict[Name, StoredValue] = {}
    rows: tuple[Ratio, ...]
    most: tuple[Ratio, ...] = ()


class StoredTable(StoredDefinition):
    kind: Literal["table"]
    columns: tuple[StoredColumn, ...]
    rows: tuple[StoredRow, ...]
    by_range: bool = False
    roll: StoredFormula | None = None
    inputs: tuple[StoredInput, ...] = ()
    footnotes: tuple[StoredProse, ...] = ()
    rolls: dict[str, StoredFormula] = {}
    across: StoredAcross | None = None
    chances: tuple[StoredRowChances, ...] = ()
    derived_from: dict[Name, Id] = {}
    autolink: bool = False
    each_column: bool = False
    deck: bool = False
    filters: tuple[Name, ...] = ()
    layout: Literal["grid", "cards"] = "grid"
    has_entries: bool = False
    body: Name | None = None
    promises: tuple[StoredPromise, ...] = ()


# Records


class StoredRecord(StoredDefinition):
    """`weighed` names the fields that ask for odds, and `averaged` those shown with their mean."""

    kind: Literal["record"]
    fields: Annotated[tuple[StoredColumn, ...], Field(min_length=1)]
    defaults: dict[Name, StoredValue] = {}
    weighed: tuple[Name, ...] = ()
    averaged: tuple[Name, ...] = ()


# Rules


class StoredFact(StoredFormat, StoredSlot):
    value: StoredValue = None


class StoredStep(Stored):
    name: Name
    type: StoredType
    formula: StoredFormula


class StoredOutcome(Stored):
    name: str
    title: str
    when: StoredFormula | None = None
    text: StoredProse = ()
    gives: dict[Name, StoredFormula] = {}
    range: str = ""
    range_label: str = ""
    choose: int = 0
    formerly: tuple[str, ...] = ()


class StoredRequirement(Stored):
    condition: StoredFormula
    text: str


class StoredExpectation(Stored):
    path: tuple[str, ...] = ()
    value: StoredValue


class StoredChance(Stored):
    value: StoredValue
    chance: Ratio


class StoredExample(Stored):
    given: dict[Name, StoredValue] = {}
    rolls: tuple[int, ...] = ()
    dice: tuple[str, ...] = ()
    expect: tuple[StoredExpectation, ...] = ()
    odds: tuple[StoredChance, ...] = ()
    text: StoredProse = ()


class StoredChart(Stored):
    title: str
    over: str
    given: dict[Name, StoredValue] = {}
    values: tuple[StoredValue, ...]
    series: tuple[StoredValue, ...]
    bars: tuple[tuple[Ratio, ...], ...]
    denominations: StoredDenominations | None = None


class StoredRule(StoredDefinition):
    kind: Literal["rule"]
    type: StoredType
    inputs: tuple[StoredInput, ...] = ()
    facts: tuple[StoredFact, ...] = ()
    lets: tuple[StoredStep, ...] = ()
    result: StoredFormula | None = None
    gives: tuple[StoredStep, ...] = ()
    outcomes: tuple[StoredOutcome, ...] = ()
    max_depth: int | None = None
    examples: tuple[StoredExample, ...] = ()
    promises: tuple[StoredPromise, ...] = ()
    charts: tuple[StoredChart, ...] = ()
    requirements: tuple[StoredRequirement, ...] = ()
    options: tuple[StoredProse, ...] = ()
    card: StoredProse = ()


# The book


class StoredPattern(Stored):
    """Each of its `wordings` is literal text, with the names of its inputs in braces."""

    title: str
    wordings: tuple[str, ...]
    inputs: tuple[StoredInput, ...] = ()
    roll: StoredFormula | None = None
    promises: tuple[StoredPromise, ...] = ()


class StoredPage(Stored):
    path: str
    title: str
    prose: StoredProse
    anchors: dict[Name, str] = {}
    formerly: tuple[str, ...] = ()
    is_signpost: bool = False
    redirect_from: tuple[str, ...] = ()


class StoredNavEntry(Stored):
    title: str
    page: str | None = None
    children: tuple[StoredNavEntry, ...] = ()
    url: str = ""


class StoredExtension(Stored):
    """An extension of Python-Markdown. Its settings are a JSON object, stored as text."""

    name: str
    settings: str = "{}"


class StoredFonts(Stored):
    text: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    fallback: tuple[str, ...] = ()


class StoredAppearance(Stored):
    primary: Colour = ""
    accent: Colour = ""
    logo: str = ""
    cover: str = ""
    fonts: StoredFonts = StoredFonts()


AnyDefinition = Annotated[
    StoredConstant | StoredTable | StoredRule | StoredRecord | StoredTerm,
    Field(discriminator="kind"),
]


class StoredSentence(Stored):
    """`original` has the words around its values, and `translated` has each value's number."""

    original: Annotated[tuple[str, ...], Field(min_length=2)]
    translated: tuple[str | int, ...]


class StoredLexicon(Stored):
    """In a translation, the texts that formulas may give."""

    original_language: Language
    words: dict[str, str] = {}
    sentences: tuple[StoredSentence, ...] = ()


class StoredBook(Stored):
    """The `book.json` of a Rulepress release in format 2. The order of a mapping's keys counts."""

    title: str
    description: str = ""
    language: Language = "en"
    labels: dict[str, str] = {}
    appearance: StoredAppearance = StoredAppearance()
    license: StoredProse = ()
    credit: StoredProse = ()
    definitions: dict[Id, AnyDefinition] = {}
    homes: dict[Name, StoredTarget] = {}
    pages: tuple[StoredPage, ...] = ()
    nav: tuple[StoredNavEntry, ...] = ()
    files: dict[str, Sha256] = {}
    markdown_extensions: tuple[StoredExtension, ...] | None = None  # None for CommonMark
    patterns: dict[Name, StoredPattern] = {}
    units: tuple[StoredDenominations, ...] = ()
    lexicon: StoredLexicon | None = None
    uses: dict[str, str] = {}  # the edition of each used book, by its id
