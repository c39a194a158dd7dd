"""Records, and the results of rules that give several values."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .errors import RuleError
from .functions import text

Fields = Mapping[str, object]


class Record:
    """Named values that are equal when their fields are. It prints as its first field."""

    __match_args__: ClassVar[tuple[str, ...]]  # its fields, as Python spells them
    __record__: ClassVar[tuple[str, ...]]  # its id and then its fields, as the book spells them

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and field_values(self) == field_values(other)

    def __hash__(self) -> int:
        return hash(_hashable(field_values(self)))

    def __str__(self) -> str:
        return text(getattr(self, self.__match_args__[0]))

    if not TYPE_CHECKING:  # or else a type checker would allow any attribute

        def __getattr__(self, name):
            if look_up := vars(self).get("__links__", {}).get(name):
                return look_up()
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")


class Result(Record):
    """What a rule with `gives` or `outcomes` returns."""

    def __str__(self) -> str:
        return repr(self)


_R = TypeVar("_R", bound=Record)


def field_values(record: Record) -> list[Any]:
    return [getattr(record, name) for name in record.__match_args__]


def linked(kind: type[_R], /, **fields: Any) -> _R:
    """Return a record that names rows. Those fields are functions, which look them up late."""
    record = object.__new__(kind)
    links = {name: value for name, value in fields.items() if callable(value)}
    vars(record).update({name: fields[name] for name in fields if name not in links})
    vars(record)["__links__"] = links
    return record


def check_record(
    value: object, name: str, kind: type[_R], make: Callable[..., _R] | None = None
) -> _R:
    """Return an input as a record. A mapping is given to `make`, less what that works out."""
    if isinstance(value, kind):
        return value
    id, *fields = kind.__record__
    if not (make and isinstance(value, Mapping)):
        raise RuleError(f"`{name}` must be what `{id}` gives, not {value!r}")
    spellings = dict(zip(fields, kind.__match_args__, strict=True))
    former = getattr(make, "former_inputs", {})
    given = {
        spellings.get(field) or former.get(field, field): each for field, each in value.items()
    }
    taken = signature(make).parameters
    for field in given.keys() - spellings.values():
        raise RuleError(f"`{id}` has no field `{field}`")
    for field, spelling in spellings.items():
        each = taken.get(spelling)
        if each and each.default is each.empty and spelling not in given:
            raise RuleError(f"`{field}` is needed")
    return make(**{str(field): each for field, each in given.items() if field in taken})


def _hashable(value: object) -> object:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
