"""What a book's names are called in Python."""

import keyword
import re
import unicodedata
from collections.abc import Container, Iterable

from ...language.types import RecordType
from ...util.text_cache import text_cache

# The names that a compiled package uses itself.
_RESERVED = frozenset(keyword.kwlist) | {
    *("Dice", "Fraction", "Rolls", "RuleError", "Sequence"),
    *("annotations", "builtins", "dataclass", "rng", "rt", "self"),
    *("_first_column", "_joined_columns", "_key", "_runtime", "_table"),
}


@text_cache
def python_name(name: str) -> str:
    return safe_name(name, _RESERVED)


def safe_name(name: str, reserved: Container[str]) -> str:
    """Return a valid identifier for any name, so that no text of a book is ever run as code."""
    normal = unicodedata.normalize("NFKC", name)
    safe = "".join(c if f"_{c}".isidentifier() else "_" for c in normal)
    safe = re.sub("^__+", "_", safe if safe.isidentifier() else f"_{safe}")
    # `class_` takes one more too, or it would be the same as `class`.
    return f"{safe}_" if safe.rstrip("_") in reserved else safe


def package_name(book_id: str) -> str:
    return python_name(f"{book_id}_rules")


def distribution_name(book_ids: Iterable[str]) -> str:
    return re.sub("[^a-z0-9]+", "-", "-".join([*book_ids, "rules"]).lower()).strip("-")


class ModuleNames:
    """The names at the top of one book's module, each different from the others."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.owners = {python_name(id): id for id in ids}
        self.of_definitions = frozenset(self.owners)
        self._made: dict[tuple[str, str], str] = {}
        for id in list(self.owners.values()):
            camel = "".join(word[:1].upper() + word[1:] for word in id.split("_"))
            for role in ("Row", "Table", "Result", "Record"):
                self._claim(id, role, python_name(camel + role))
            self._claim(id, "alias", f"_book_{python_name(id)}")

    def of(self, id: str, role: str) -> str:
        """Return the name of its class (Row, Table, Result or Record), or of its alias."""
        return self._made[id, role]

    def of_record(self, type: RecordType) -> str:
        return self.of(type.id, "Result" if type.is_result else "Record")

    def of_global(self, name: str | RecordType) -> str:
        """Return the name of the definition with this id, or of a record's class."""
        return python_name(name) if isinstance(name, str) else self.of_record(name)

    def _claim(self, id: str, role: str, name: str) -> None:
        while name in self.owners:
            name += "_"
        self.owners[name] = id
        self._made[id, role] = name
