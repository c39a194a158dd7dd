"""The types of the formula language."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TypeAlias, assert_never

from .denominations import Denominations


@dataclass(frozen=True)
class IntType:
    """A whole number. `denominations` say how it is typed, but never where it fits."""

    low: int | None = None
    high: int | None = None
    denominations: Denominations | None = field(default=None, compare=False)


@dataclass(frozen=True)
class NumberType:
    """An exact fraction."""

    denominations: Denominations | None = field(default=None, compare=False)


@dataclass(frozen=True)
class TextType:
    choices: tuple[str, ...] = ()
    # The rule whose outcomes the choices are. It never decides where a value fits.
    outcomes_of: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True)
class BoolType:
    pass


@dataclass(frozen=True)
class DiceType:
    pass


@dataclass(frozen=True)
class RowType:
    table: str


@dataclass(frozen=True)
class RecordType:
    """A record of the book, or what a rule with `gives` or `outcomes` returns."""

    id: str
    is_result: bool = False


@dataclass(frozen=True)
class ListType:
    item: Type


@dataclass(frozen=True)
class OptionalType:
    item: Type


@dataclass(frozen=True)
class UnknownType:
    """Fits anywhere: a faulty formula, an empty list's items, a rule still being checked."""


Type: TypeAlias = (
    IntType
    | NumberType
    | TextType
    | BoolType
    | DiceType
    | RowType
    | RecordType
    | ListType
    | OptionalType
    | UnknownType
)

INT = IntType()
NUMBER = NumberType()
TEXT = TextType()
BOOL = BoolType()
DICE = DiceType()
UNKNOWN = UnknownType()

# The types that a book names with one word.
BY_WORD: dict[str, Type] = {"int": INT, "number": NUMBER, "text": TEXT, "bool": BOOL, "dice": DICE}
NONE = OptionalType(UNKNOWN)


def optional(item: Type) -> Type:
    return item if isinstance(item, OptionalType) else OptionalType(item)


def required(type: Type) -> Type:
    return type.item if isinstance(type, OptionalType) else type


def as_list(type: Type) -> ListType:
    """Return the type of a value that is known to be a list."""
    items = required(type)
    return items if isinstance(items, ListType) else ListType(UNKNOWN)


def innermost(type: Type) -> Type:
    """Return what is left inside every `list of` and `optional`."""
    return innermost(type.item) if isinstance(type, ListType | OptionalType) else type


def with_innermost(type: Type, inner: Type) -> Type:
    if isinstance(type, ListType | OptionalType):
        return type.__class__(with_innermost(type.item, inner))
    return inner


def record_in(type: Type) -> RecordType | None:
    """Return the record that the type is, or that its lists and optionals hold."""
    inner = innermost(type)
    return inner if isinstance(inner, RecordType) else None


def denominations_in(type: Type) -> Denominations | None:
    """Return the units of a number, or of the numbers that lists and optionals hold."""
    inner = innermost(type)
    return inner.denominations if isinstance(inner, IntType | NumberType) else None


def with_denominations(type: Type, denominations: Denominations | None) -> Type:
    """Return the type with its numbers in these units. A type without numbers stays as it is."""
    inner = innermost(type)
    if not isinstance(inner, IntType | NumberType) or inner.denominations == denominations:
        return type
    return with_innermost(type, replace(inner, denominations=denominations))


def is_numeric(type: Type) -> bool:
    return isinstance(type, IntType | NumberType | UnknownType)


def join(left: Type, right: Type) -> Type | None:
    """Return the one type that holds values of both, if there is one."""
    match left, right:
        case _ if left == right:
            return left
        case (UnknownType(), other) | (other, UnknownType()):
            return other
        case (OptionalType(), _) | (_, OptionalType()):
            item = join(required(left), required(right))
            return item and OptionalType(item)
        case ListType(), ListType():
            item = join(left.item, right.item)
            return item and ListType(item)
        case IntType(), IntType():
            return INT
        case TextType(), TextType():
            return TEXT
        case IntType(), NumberType() | DiceType():
            return right
        case NumberType() | DiceType(), IntType():
            return left
    return None


def describe(type: Type) -> str:
    """Return the type in an editor's words."""
    match type:
        case RowType(table):
            return f"a row of `{table}`"
        case RecordType(id, is_result):
            return f"the result of `{id}`" if is_result else f"a record of `{id}`"
        case ListType(UnknownType()):
            return "a list"
        case ListType(item):
            return f"a list (each item {describe(item)})"
        case OptionalType(UnknownType()):
            return "none"
        case OptionalType(item):
            return f"{describe(item)} or none"
        case IntType(denominations=Denominations(id)):
            return f"a whole amount of `{id}`"
        case IntType():
            return "a whole number"
        case NumberType():
            return "a number"
        case TextType():
            return "text"
        case BoolType():
            return "true or false"
        case DiceType():
            return "dice"
        case UnknownType():
            return "a value"
    assert_never(type)
