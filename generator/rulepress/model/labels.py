"""The words that Rulepress adds to a book, in the book's language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import pairwise

import yaml

from .lexicon import Lexicon
from .plurals import CATEGORIES, category_of, is_right_to_left, locale_of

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
    """Return the labels in a YAML file. Every value is text, `yes` and `no` included."""
    written = dict(yaml.load(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {})
    return {name: str(words) for name, words in written.items()}


@dataclass(frozen=True)
class Labels:
    language: str
    words: Mapping[str, str]
    groups: tuple[int, int]  # how many digits go before the point, and in each group before those
    lexicon: Lexicon = Lexicon()  # of a translation

    @classmethod
    def of(cls, language: str, own: Mapping[str, str], read: ReadLabels = built_in) -> Labels:
        """Return a book's labels: its own, over those of `pt-br`, of `pt` and then of English."""
        code = language.lower()
        signs, groups = _number_format(language)
        codes = [each for each in dict.fromkeys([code.split("-")[0], code]) if each != "en"]
        words = dict(built_in())
        for layer in (read(_ENGLISH), signs, *(read(f"labels/{c}.yaml") for c in codes), own):
            # The forms from another language would not go with this layer's plural.
            words = {name: each for name, each in words.items() if base_label(name) not in layer}
            words |= layer
        return cls(language, words, groups)

    def with_lexicon(self, lexicon: Lexicon) -> Labels:
        return replace(self, lexicon=lexicon) if lexicon else self

    @property
    def direction(self) -> str:
        return "rtl" if is_right_to_left(self.language) else "ltr"

    @property
    def arrow(self) -> str:
        """Return the sign between a cause and its effect. Marks keep both on their own sides."""
        return "\N{RLM}←\N{RLM}" if self.direction == "rtl" else "→"

    def __call__(self, label: str, /, **values: object) -> str:
        """Return a label with its blanks filled, in the form that goes with any `count`."""
        words = self._form(label, str(values.get("count", ""))) or self.words[label]
        return BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), words)

    def _form(self, label: str, count: str) -> str | None:
        """Return the label's form for a whole number, which may have separators, if it has one."""
        if not (digits := re.sub("[^0-9]", "", count)):
            return None
        category = category_of(int(digits), self.language)
        form = self.words.get(f"{label}_{category}", "")
        # A singular such as "1 result" cannot stand for 21.
        return form if category != "one" or digits == "1" or "{count}" in form else None

    def title(self, name: str, title: str) -> str:
        """Return an outcome's or a column's title, translated if it is the usual English one."""
        return self.words[name] if name in _TITLES and title == built_in()[name] else title

    def number(self, plain: str) -> str:
        """Return a number without a sign, such as `1125.5`, with the book's separators."""
        whole, point, decimals = plain.partition(".")
        last, others = self.groups
        ends = [len(whole), *range(len(whole) - last, 0, -others), 0][::-1]
        grouped = self.words["thousands_separator"].join(whole[a:b] for a, b in pairwise(ends))
        return grouped + (point and self.words["decimal_separator"]) + decimals


def _number_format(language: str) -> tuple[dict[str, str], tuple[int, int]]:
    """Return the labels for numbers, and the sizes of their groups of digits."""
    if language == "en" or (locale := locale_of(language)) is None:
        return {}, (3, 3)
    import babel.numbers

    percent = locale.percent_formats[None]
    signs = {
        "thousands_separator": babel.numbers.get_group_symbol(locale),
        "decimal_separator": babel.numbers.get_decimal_symbol(locale),
        "percent": f"{percent.prefix[0]}{{number}}{percent.suffix[0]}",
    }
    return signs, locale.decimal_formats[None].grouping


def base_label(name: str) -> str:
    """Return the label of which `name` is a plural form, such as `results_few`, or else `name`."""
    base, _, category = name.rpartition("_")
    words = built_in()
    is_counted = "{count}" in words.get(base, "") or f"{base}_one" in words
    return base if category in CATEGORIES and is_counted else name


ENGLISH = Labels.of("en", {})
