"""The stored form of types, values and formulas. Every key, tag and default here is permanent."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypeAliasType


class Stored(BaseModel):
    """A JSON object with exactly these keys. A key that has its default here is left out."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Tagged(Stored):
    """One of several objects that may stand in a place. As a base, it puts `kind` first."""

    kind: str


Name = TypeAliasType("Name", Annotated[str, Field(pattern=r"^[\p{L}\p{M}\p{N}_]+$")])
# A definition's id. That of one from a used book starts with the book's, as in `srd.spells`.
Id = TypeAliasType(
    "Id", Annotated[str, Field(pattern=r"^[\p{L}\p{M}\p{N}_]+(\.[\p{L}\p{M}\p{N}_]+)*$")]
)
Ratio = TypeAliasType("Ratio", Annotated[str, Field(pattern=r"^-?[0-9]+(/[1-9][0-9]*)?$")])
Count = Annotated[int, Field(ge=0)]


# Types


class StoredDenominations(Stored):
    """One id under `units`, with the name and worth of each unit from the largest down."""

    id: Id
    worths: tuple[tuple[str, Annotated[int, Field(ge=1)]], ...]


class StoredPlainType(Stored):
    kind: Literal["bool", "dice", "unknown"]


class StoredNumberType(Stored):
    kind: Literal["number"]
    denominations: StoredDenominations | None = None


class StoredIntType(Stored):
    kind: Literal["int"]
    low: int | None = None
    high: int | None = None
    denominations: StoredDenominations | None = None


class StoredTextType(Stored):
    kind: Literal["text"]
    choices: tuple[str, ...] = ()


class StoredRowType(Stored):
    kind: Literal["row"]
    table: Id


class StoredResultType(Stored):
    """What a rule with `gives` or `outcomes` returns."""

    kind: Literal["result"]
    rule: Id


class StoredRecordType(Stored):
    kind: Literal["record"]
    record: Id


class StoredWrappedType(Stored):
    kind: Literal["list", "optional"]
    item: StoredType


StoredType = TypeAliasType(
    "StoredType",
    Annotated[
        StoredPlainType
        | StoredNumberType
        | StoredIntType
        | StoredTextType
        | StoredRowType
        | StoredResultType
        | StoredRecordType
        | StoredWrappedType,
        Field(discriminator="kind"),
    ],
)


# Values


class StoredFraction(Stored):
    kind: Literal["fraction"]
    text: Ratio


class StoredDice(Stored):
    kind: Literal["dice"]
    text: str


class StoredRowRef(Stored):
    kind: Literal["row"]
    table: Id
    key: str


_Scalar = Annotated[StoredFraction | StoredDice, Field(discriminator="kind")]


# Formulas


class StoredNode(Tagged):
    type: StoredType


class StoredLiteral(StoredNode):
    kind: Literal["literal"]
    value: str | int | bool | _Scalar | None


class StoredLocal(StoredNode):
    kind: Literal["local"]
    name: Name


class StoredConstantValue(StoredNode):
    kind: Literal["constant"]
    id: Id


class StoredAllRows(StoredNode):
    kind: Literal["rows"]
    table: Id


class StoredThrow(StoredNode):
    """Unrolled dice. The number of dice follows, and then of sides, where a formula gives it."""

    kind: Literal["throw"]
    term: str
    has_count: bool = False
    has_sides: bool = False


class StoredRoll(StoredNode):
    """The total of the dice that follow."""

    kind: Literal["roll"]


class StoredConvert(StoredNode):
    """The value that follows, as this node's type."""

    kind: Literal["convert"]


class StoredList(StoredNode):
    """A list of the `count` items that follow."""

    kind: Literal["list"]
    count: Count


class StoredUnary(StoredNode):
    """An operator, whose operand follows."""

    kind: Literal["unary"]
    operator: Literal["-", "not", "is none", "is not none"]


class StoredBinary(StoredNode):
    """An operator, whose left and right operands follow."""

    kind: Literal["binary"]
    operator: Literal["or", "and", "+", "-", "*", "/", "//", "%"]


class StoredCompare(StoredNode):
    """A chain of comparisons. The operands follow, one more than there are operators."""

    kind: Literal["compare"]
    operators: Annotated[
        tuple[Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"], ...], Field(min_length=1)
    ]


class StoredConditional(StoredNode):
    """A choice. The condition follows, then the value if it holds, then the value otherwise."""

    kind: Literal["if"]


class StoredField(StoredNode):
    """A field of the row, record or result that follows."""

    kind: Literal["field"]
    name: Name


class StoredChosenField(StoredNode):
    """The one of `names` that a word picks. The row or record follows, and then the word."""

    kind: Literal["chosen_field"]
    names: Annotated[tuple[Name, ...], Field(min_length=1)]


class StoredIndex(StoredNode):
    """An item of a list. The list follows, and then the index."""

    kind: Literal["index"]


class StoredLookup(StoredNode):
    """The row of a table whose key follows."""

    kind: Literal["lookup"]
    table: Id


class StoredCall(StoredNode):
    """A rule called, a table rolled or a record made. An argument follows for each of `names`."""

    kind: Literal["call"]
    id: Id
    names: tuple[Name, ...] = ()


class StoredFunction(StoredNode):
    """A built-in function, whose `count` arguments follow."""

    kind: Literal["function"]
    name: Name
    count: Count


class StoredLoop(Stored):
    """One `for` of a comprehension. Its type is that of each item."""

    type: StoredType
    name: Name
    has_condition: bool = False


class StoredComprehension(StoredNode):
    """A list made by loops. Each loop's source and condition follow, and then the element."""

    kind: Literal["comprehension"]
    loops: Annotated[tuple[StoredLoop, ...], Field(min_length=1)]


class StoredOdds(StoredNode):
    """The mean or the chance of the formula that follows."""

    kind: Literal["odds"]
    measure: Literal["mean", "chance"]


AnyNode = Annotated[
    StoredLiteral
    | StoredLocal
    | StoredConstantValue
    | StoredAllRows
    | StoredThrow
    | StoredRoll
    | StoredConvert
    | StoredList
    | StoredUnary
    | StoredBinary
    | StoredCompare
    | StoredConditional
    | StoredField
    | StoredChosenField
    | StoredIndex
    | StoredLookup
    | StoredCall
    | StoredFunction
    | StoredComprehension
    | StoredOdds,
    Field(discriminator="kind"),
]
# Each node stands before its operands. A tree could be deeper than JSON readers, ours too, allow.
StoredFormula = TypeAliasType("StoredFormula", Annotated[tuple[AnyNode, ...], Field(min_length=1)])
