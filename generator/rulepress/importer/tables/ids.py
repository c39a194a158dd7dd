"""Makes ids for tables and columns out of their titles."""

import re
from collections import Counter

from ...diagnostics import Report, SourceFile
from ...frontend.resolve.names import check_name
from ...frontend.source.nodes import Scalar
from ...frontend.source.shapes import SECTIONS
from ...language import types
from ...language.lexer import KEYWORDS
from ...model.display import folded, slug
from ..names import claim

NOWHERE = SourceFile("").top  # the place of a value that is only tried out

_MOST_WORDS = 6
# A type or a file of data would read these as something else.
_RESERVED_FOR_TABLES = {*types.BY_WORD, *SECTIONS}


def column_ids(titles: list[str]) -> list[str]:
    """Return an id of its own for each column."""
    taken: dict[str, int] = {}
    return [claim(_id(title, "column"), taken, folded, "_") for title in titles]


def table_ids(choices: list[list[str]], taken_names: set[str]) -> list[str]:
    """Return for each table the first of its names that no other table offers."""
    offers = [list(dict.fromkeys(_id(each, "table") for each in names)) for names in choices]
    offered = Counter(folded(id) for ids in offers for id in ids)
    taken, chosen = dict.fromkeys(taken_names | _RESERVED_FOR_TABLES, 1), []
    for ids in offers:
        id = next((each for each in ids if offered[folded(each)] == 1), ids[-1])
        wanted = f"{id}_table" if folded(id) in taken_names else id
        chosen.append(claim(wanted, taken, folded, "_"))
    return chosen


def claim_table_id(names: list[str], taken_names: set[str]) -> str:
    """Return an id for one table, and add it to the folded `taken_names`."""
    (id,) = table_ids([names], taken_names)
    taken_names.add(folded(id))
    return id


def _id(title: str, noun: str) -> str:
    words = dict.fromkeys(re.split("[-_]+", slug(re.sub("[/–—]", " ", title))))
    id = "_".join(list(filter(None, words))[:_MOST_WORDS])
    faults = Report()
    check_name(Scalar(id, NOWHERE), faults)
    if faults.failures or id in KEYWORDS or id[0].isdigit():
        return "_".join([noun, *re.findall(r"[^\W_½⅓⅔¼¾⅛²³¹]+", id)])
    return id
