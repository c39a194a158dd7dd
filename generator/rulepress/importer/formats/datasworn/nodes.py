"""The objects of a Datasworn package, read so that a missing or odd value does no harm."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..json.columns import is_blank, title_for
from ..json.files import Json

# These say again what the place of an object, or its prose, already says.
_RESTATED = {"type", "oracle_type", "datasworn_version", "embed_table"}
_RESTATED |= {"outcomes", "text", "name", "roll"}


def is_datasworn(value: Json) -> bool:
    return isinstance(value, dict) and "datasworn_version" in value


@dataclass(eq=False)
class JsonObject:
    """An object, which remembers the keys that were asked for, so that the rest can be named."""

    values: dict[str, Json]
    key: str = ""  # under which its parent holds it
    parent: JsonObject | None = None
    _asked: set[str] = field(default_factory=set)
    _children: dict[str, list[JsonObject]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.text("_id")

    @property
    def name(self) -> str:
        words = self.text("name") or self.text("title") or title_for(self.text("label") or self.key)
        return " ".join(words.split())

    def get(self, key: str) -> Json:
        self._asked.add(key)
        return self.values.get(key)

    def text(self, key: str) -> str:
        return str(value) if isinstance(value := self.get(key), str) else ""

    def texts(self, key: str) -> list[str]:
        value = self.get(key)
        return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []

    def whole_number(self, key: str) -> int | None:
        return int(self.text(key)) if re.fullmatch("-?[0-9]{1,9}", self.text(key)) else None

    def child(self, key: str) -> JsonObject:
        """Return the object under a key, or else an empty one."""
        if key not in self._children:
            value = self.get(key)
            self._children[key] = [JsonObject(value if isinstance(value, dict) else {}, key, self)]
        return self._children[key][0]

    def children(self, key: str) -> list[JsonObject]:
        """Return the objects in the list or the object under a key."""
        if key not in self._children:
            value = self.values.get(key)
            items = value if isinstance(value, list) else []
            pairs = value.items() if isinstance(value, dict) else (("", each) for each in items)
            self._children[key] = [JsonObject(v, k, self) for k, v in pairs if isinstance(v, dict)]
            if self._children[key]:
                self._asked.add(key)
        return self._children[key]

    def walk(self) -> Iterator[JsonObject]:
        """Yield this object, and all inside it that were asked for."""
        yield self
        for children in self._children.values():
            for child in children:
                yield from child.walk()

    def phrases(self) -> Iterator[str]:
        """Yield the texts of several words that were asked for."""
        values = (self.values.get(key) for key in self._asked)
        return (value for value in values if isinstance(value, str) and " " in value)

    def unread(self) -> set[str]:
        """Return the keys that hold something and were never asked for."""
        own = {key for key, value in self.values.items() if value and not is_blank(value)}
        return {key for key in own - self._asked - _RESTATED if not key.startswith("_")}
