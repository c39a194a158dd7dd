"""Fills in the plain variables of the plugin `macros`. Its other Jinja is never run."""

import re
from collections.abc import Mapping
from typing import Any

from ...imported_page import ImportedPage
from ..values import Lose, as_mapping, as_words

_JINJA = re.compile(
    r"(?s)\{%-? *raw *-?%\}(?P<raw>.*?)\{%-? *endraw *-?%\}"
    r"|\{\{(?P<value>[^\n]*?)\}\}|\{%[^\n]*?%\}"
)


def fill_variables(page: ImportedPage, variables: Mapping[str, Any], lose: Lose) -> None:
    def filled(found: re.Match[str]) -> str:
        if found["raw"] is not None:
            return found["raw"]
        value: object = dict(variables)
        for name in (found["value"] or "").strip().split("."):
            value = as_mapping(value).get(name)
        if words := as_words(value):
            return words
        message = "an import runs no macro, so this is left as it is typed"
        hint = "write on the page what it printed; `{{ id }}` prints one of the book's constants"
        lose(page.place(found.start(), found[0]), message, hint)
        return f"\\{found[0]}" if found[0].startswith("{%") else found[0]

    page.substitute(_JINJA, filled)
