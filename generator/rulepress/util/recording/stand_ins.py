"""Objects that behave as others do, and note each value that is read through them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping, Set
from functools import cache, cached_property
from typing import Any, assert_never

from .values import ATTRIBUTE, HAS, INDEX, ITEM, KEYS, MISSING, UNKNOWN, WHOLE, Reached, ValueKind

_RealDict: Any = dict  # as a second base, which mypy would refuse

# A helper that was made once for all work, such as a calculator, with the reader that it uses.
Helpers = dict[Reached, tuple[object, "Reader"]]


class Reader:
    """Hands one piece of work its stand-ins, and collects what it reads."""

    def __init__(self, helpers: Helpers) -> None:
        self._helpers = helpers
        self._read: set[Reached] = set()
        self._helped_by: set[Reader] = set()
        self._objects: dict[int, object] = {}  # one stand-in for each, so that `is` still works

    def all_read(self) -> set[Reached]:
        """Return what the work has read, with all that its helpers have read so far for anyone."""
        readers = [self]
        for each in readers:
            readers += each._helped_by.difference(readers)
        return set[Reached]().union(*(each._read for each in readers))

    def read(self, reached: Reached) -> Any:
        """Note that a value was read, and return it or its stand-in."""
        self._read.add(reached)
        value = reached.value
        match reached.kind:
            case ValueKind.PLAIN | ValueKind.FIXED:
                return value
            case ValueKind.OBJECT:
                if id(value) not in self._objects:
                    real: type = type(value)
                    self._objects[id(value)] = object.__new__(_stand_in_class(real))
                    vars(self._objects[id(value)])["_source"] = self, reached
                return self._objects[id(value)]
            case ValueKind.DICT:
                return _Dict(self, reached)
            case ValueKind.SET:
                return _Set(self, reached)
            case ValueKind.OBJECTS:
                places = range(len(value))
                return type(value)(self.read(reached.after(f"{INDEX}{at}")) for at in places)
        assert_never(reached.kind)

    def helper(self, owner: Reached, made: Reached, make: Callable[[Any], object]) -> object:
        """Return a helper, which is made from stand-ins since it cannot be compared itself."""
        if made not in self._helpers:
            reader = Reader(self._helpers)
            self._helpers[made] = make(reader.read(owner)), reader
        helper, reader = self._helpers[made]
        self._helped_by.add(reader)
        return helper


class _Attribute:
    """A field or a cached property of a stand-in. Methods and other properties run as they are."""

    def __init__(self, name: str, make: Callable[[Any], object] | None = None) -> None:
        self._name, self._make = name, make

    def __get__(self, stand_in: Any, _: object = None) -> Any:
        reader, owner = stand_in._source
        reached = owner.after(ATTRIBUTE + self._name)
        if self._make and reached.fingerprint == UNKNOWN:
            value = reader.helper(owner, reached, self._make)
        else:
            value = reader.read(reached)
        vars(stand_in)[self._name] = value  # where Python looks first from now on
        return value


@cache
def _stand_in_class(real: type) -> type:
    members = {name: each for base in reversed(real.__mro__) for name, each in vars(base).items()}
    fields = {name: _Attribute(name) for name in members.get("__dataclass_fields__", ())}
    cached = {
        name: _Attribute(name, each.func)
        for name, each in members.items()
        if isinstance(each, cached_property)
    }
    disguise = {  # so that `==` and `replace` take it for the real one
        "__class__": property(lambda _: real),
        "__getattr__": lambda stand_in, name: _Attribute(name).__get__(stand_in),
    }
    return type(real.__name__, (real,), fields | cached | disguise)


class _Dict(MutableMapping[Any, Any], _RealDict):  # type: ignore[misc]
    """A dict whose look-ups are noted. What is put into it lasts only for this piece of work."""

    def __init__(self, reader: Reader, reached: Reached) -> None:
        self._reader, self._reached = reader, reached
        self._own: dict[Any, Any] = {}  # what was put in, or has been read already
        _RealDict.__setitem__(self, MISSING, MISSING)  # or else `json` would not ask for its items

    def __getitem__(self, key: Any) -> Any:
        if key not in self._own:
            is_text = isinstance(key, str)
            found = self._read(ITEM + str(key)) if is_text else self._read(WHOLE).get(key, MISSING)
            self._own[key] = found
        if self._own[key] is MISSING:
            raise KeyError(key)
        return self._own[key]

    def __contains__(self, key: object) -> bool:
        if key in self._own:
            return self._own[key] is not MISSING
        return bool(
            self._read(HAS + str(key)) if isinstance(key, str) else key in self._read(WHOLE)
        )

    def __setitem__(self, key: Any, value: Any) -> None:
        self._own[key] = value

    def __delitem__(self, key: Any) -> None:
        self._own[key] = MISSING

    def __iter__(self) -> Iterator[Any]:
        keys = dict.fromkeys([*self._read(KEYS), *self._own])
        return (key for key in keys if self._own.get(key) is not MISSING)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __reversed__(self) -> Iterator[Any]:
        return (key for key in [*self][::-1])

    def __or__(self, other: Any) -> Any:
        return self.copy() | other

    def __ror__(self, other: Any) -> Any:
        return other | self.copy()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (self.copy(),)

    def copy(self) -> dict[Any, Any]:
        return dict(self.items())

    def _read(self, step: str) -> Any:
        return self._reader.read(self._reached.after(step))


class _Set(Set[Any]):
    """A set whose tests for a text are noted. Anything else reads all of it."""

    def __init__(self, reader: Reader, reached: Reached) -> None:
        self._reader, self._reached = reader, reached

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, str):
            return item in self._whole
        return bool(self._reader.read(self._reached.after(HAS + str(item))))

    def __iter__(self) -> Iterator[Any]:
        yield from self._whole

    def __len__(self) -> int:
        return len(self._whole)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole, name)

    @cached_property
    def _whole(self) -> Any:
        return self._reader.read(self._reached.after(WHOLE)).copy()

    @classmethod
    def _from_iterable(cls, items: Any) -> set[Any]:
        return set(items)
