"""The words that Rulepress adds to a book, in the book's language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

BLANK = re.compile(r"\{(\w+)\}")

# Gives the labels in one of the theme's files, or none if there is no such file.
ReadLabels = Callable[[str], Mapping[str, str]]


@cache
def built_in(name: str = "labels/en.yaml") -> Mapping[str, str]:
    file = files("rulepress_theme").joinpath(name)
    return parse_labels(file.read_bytes()) if file.is_file() else {}


def parse_labels(content: bytes) -> dict[str, str]:
    """Every value is text, `yes` and `no` included."""
    written = dict(yaml.load(content, yaml.BaseLoader) or {})
    return {name: str(words) for name, words in written.items()}


@dataclass(frozen=True)
class Labels:
    language: str
    words: Mapping[str, str]

    @classmethod
    def of(cls, language: str, own: Mapping[str, str], read: ReadLabels = built_in) -> Labels:
        """A book's own labels, over those of `pt-br`, over those of `pt`, over the English."""
        code = language.lower()
        words = dict(built_in())
        for layer in (*(read(f"labels/{c}.yaml") for c in ("en", code.split("-")[0], code)), own):
            # A singular from another language would not go with this layer's plural.
            words = {name: each for name, each in words.items() if _plural(name) not in layer}
            words |= layer
        return cls(language, words)

    def __call__(self, label: str, /, **values: object) -> str:
        """A label with its blanks filled. With `count=1`, its `_one` form if it has that."""
        singular = self.words.get(f"{label}_one") if values.get("count") == 1 else None
        words = singular or self.words[label]
        return BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), words)


def _plural(name: str) -> str:
    return name.removesuffix("_one")
