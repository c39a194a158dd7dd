"""The regular plurals by which a name is known too. Any other form needs an alias."""

import re

# For each language, the first pattern that fits a word's end gives all its plural endings.
_ENDINGS: dict[str, list[tuple[str, tuple[str, ...]]]] = {
    "en": [
        (r"(?:(?<=[sxz])|(?<=[cs]h))$", ("es",)),
        (r"(?<=[^aeiou])y$", ("ies",)),
        (r"(?:(?<=[lra])|(?<=ie))f$", ("ves", "fs")),
        (r"(?<=i)fe$", ("ves",)),
        (r"man$", ("men", "mans")),
        (r"(?<=o)$", ("s", "es")),
        (r"$", ("s",)),
    ],
    "de": [
        (r"(?<=e)$", ("n",)),
        (r"(?<=e[lr])$", ("n", "s")),
        (r"(?<=in)$", ("nen", "s")),
        (r"$", ("e", "en", "s")),
    ],
    "es": [
        (r"(?<=[aeiouáéó])$", ("s",)),
        (r"z$", ("ces",)),
        (r"ón$", ("ones",)),
        (r"$", ("es", "s")),
    ],
    "fr": [(r"al$", ("aux",)), (r"(?<=[ae]u)$", ("x",)), (r"(?<![sxz])$", ("s",))],
    "pt": [
        (r"ão$", ("ões", "ães", "ãos")),
        (r"m$", ("ns",)),
        (r"l$", ("is",)),
        (r"(?<=[rsz])$", ("es",)),
        (r"$", ("s",)),
    ],
}


def plural_forms(words: list[str], language: str) -> list[list[str]]:
    """Return a name's folded words with the last, the first or all of them in the plural."""
    plurals = [_plurals(word, language) for word in words]
    forms = [[*words[:-1], each] for each in plurals[-1]]
    if len(words) > 1:
        # In English, only "potions of healing" has its plural first.
        if language != "en" or words[1] == "of":
            forms += [[each, *words[1:]] for each in plurals[0]]
        if language != "en":
            forms.append([[*each, word][0] for word, each in zip(words, plurals, strict=True)])
    return forms


def _plurals(word: str, language: str) -> list[str]:
    for pattern, endings in _ENDINGS.get(language, ()) if word.isalpha() else ():
        if match := re.search(pattern, word):
            return [word[: match.start()] + ending for ending in endings]
    return []
