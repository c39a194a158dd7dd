"""What a rule, a table, a record or a function takes, for the call that is being typed."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...diagnostics import Refusal, Text
from ...language.builtins import BUILTINS
from ...language.scope import Parameter, RecordSignature, RuleSignature, TableSignature
from .books import OpenBook
from .completion_items import type_words
from .formulas import Formula


class OpenCall(NamedTuple):
    """A call whose closing bracket, if it has one yet, comes after the cursor."""

    name: str
    meaning: str
    parameters: list[tuple[str, str]]  # each as it is shown, and what it takes
    active: int  # the one at the cursor


def parameters_of(book: OpenBook, id: str) -> tuple[Parameter, ...] | None:
    """Return what a call of this definition takes, or None if it cannot be called."""
    with suppress(Refusal):
        signature = book.signature(id, Text.without_file(id).span) if id else None
        if isinstance(signature, RuleSignature | TableSignature | RecordSignature):
            return signature.parameters
    return None


def call_at(formula: Formula) -> OpenCall | None:
    """Return the innermost call that holds the cursor."""
    for bracket in reversed(formula.brackets):
        name, place = formula.callee_of(bracket), len(bracket.commas)
        if (parameters := parameters_of(formula.book, name)) is not None:
            names, keyword = [each.name for each in parameters], formula.keyword_in(bracket)
            shown = [(each.name, _takes(each)) for each in parameters]
            active = names.index(keyword) if keyword in names else place
            called = formula.book.definition(name)
            return OpenCall(name, called.title if called else "", shown, active)
        if builtin := BUILTINS.get(name):
            inside = builtin.usage[len(name) + 1 : -1]
            words = [each.strip() for each in re.findall(r'(?:\[.*?\]|".*?"|[^,])+', inside)]
            active = min(place, len(words) - 1)
            return OpenCall(name, builtin.gives, [(word, "") for word in words], active)
    return None


def _takes(parameter: Parameter) -> str:
    return type_words(parameter.type) + ("" if parameter.required else " (may be left out)")
