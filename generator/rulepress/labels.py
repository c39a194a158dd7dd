"""The words that Rulepress adds to a book, in the book's language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

import yaml

BLANK = re.compile(r"\{(\w+)\}")
_ENGLISH = "labels/en.yaml"
_TITLES = ("success", "critical_success", "failure", "critical_failure", "result")

# Gives the labels in one of the theme's files, or none if there is no such file.
ReadLabels = Callable[[str], Mapping[str, str]]


@cache
def built_in(name: str = _ENGLISH) -> Mapping[str, str]:
    file = files("rulepress_theme").joinpath(name)
    return parse_labels(file.read_bytes()) if file.is_file() else {}


def parse_labels(content: bytes) -> dict[str, str]:
    """Every value is text, `yes` and `no` included."""
    written = dict(yaml.load(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {})
    return {name: str(words) for name, words in written.items()}


@dataclass(frozen=True)
class Labels:
    language: str
    words: Mapping[str, str]
    groups: tuple[int, int]  # how many digits go before the point, and in each group before those

    @classmethod
    def of(cls, language: str, own: Mapping[str, str], read: ReadLabels = built_in) -> Labels:
        """A book's own labels, over those of `pt-br`, over those of `pt`, over the English."""
        code = language.lower()
        signs, groups = _number_format(language)
        codes = [each for each in dict.fromkeys([code.split("-")[0], code]) if each != "en"]
        words = dict(built_in())
        for layer in (read(_ENGLISH), signs, *(read(f"labels/{c}.yaml") for c in codes), own):
            # A singular from another language would not go with this layer's plural.
            words = {name: each for name, each in words.items() if _plural(name) not in layer}
            words |= layer
        return cls(language, words, groups)

    def __call__(self, label: str, /, **values: object) -> str:
        """A label with its blanks filled. With `count=1`, its `_one` form if it has that."""
        singular = self.words.get(f"{label}_one") if values.get("count") == 1 else None
        words = singular or self.words[label]
        return BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), words)

    def title(self, name: str, title: str) -> str:
        """The title of an outcome or a column, in the book's words if it is the usual English."""
        return self.words[name] if name in _TITLES and title == built_in()[name] else title

    def number(self, plain: str) -> str:
        """A number without a sign, such as `1125.5`, with the book's separators."""
        whole, point, decimals = plain.partition(".")
        last, others = self.groups
        ends = [len(whole), *range(len(whole) - last, 0, -others), 0][::-1]
        grouped = self.words["thousands_separator"].join(whole[a:b] for a, b in pairwise(ends))
        return grouped + (point and self.words["decimal_separator"]) + decimals


def _number_format(language: str) -> tuple[dict[str, str], tuple[int, int]]:
    """The labels for numbers, and the sizes of their groups of digits."""
    if language != "en":
        import babel.numbers  # slow to load, and most books never need it

        for code in (language, language.split("-")[0]):
            with suppress(ValueError, babel.UnknownLocaleError):
                locale = babel.Locale.parse(code, sep="-")
                percent = locale.percent_formats[None]
                signs = {
                    "thousands_separator": babel.numbers.get_group_symbol(locale),
                    "decimal_separator": babel.numbers.get_decimal_symbol(locale),
                    "percent": f"{percent.prefix[0]}{{number}}{percent.suffix[0]}",
                }
                return signs, locale.decimal_formats[None].grouping
    return {}, (3, 3)


def _plural(name: str) -> str:
    return name.removesuffix("_one")


ENGLISH = Labels.of("en", {})
