"""Makes ids for tables and columns out of their titles."""

import re
from collections import Counter
from collections.abc import Container
from itertools import count

from ...diagnostics import Report, SourceFile
from ...display import folded, slug
from ...resolve.registry import check_name
from ...source.nodes import Scalar
from ...source.shapes import SECTIONS

_MOST_WORDS = 6
# A formula or a type would read these as something else.
_RESERVED = {"and", "or", "not", "if", "else", "for", "in", "is", "true", "false", "none"}
_RESERVED_FOR_TABLES = {"int", "number", "text", "bool", "dice", *SECTIONS}


def column_ids(titles: list[str]) -> list[str]:
    ids: list[str] = []
    for title in titles:
        ids.append(_numbered(_id(title, "column"), set(map(folded, ids))))
    return ids


def table_ids(choices: list[list[str]], linked_names: set[str]) -> list[str]:
    """Each table offers ever longer names, and gets the first that no other table offers."""
    offers = [list(dict.fromkeys(_id(each, "table") for each in names)) for names in choices]
    offered = Counter(folded(id) for ids in offers for id in ids)
    taken, chosen = linked_names | _RESERVED_FOR_TABLES, []
    for ids in offers:
        id = next((each for each in ids if offered[folded(each)] == 1), ids[-1])
        chosen.append(_numbered(f"{id}_table" if folded(id) in linked_names else id, taken))
        taken.add(folded(chosen[-1]))
    return chosen


def _id(title: str, noun: str) -> str:
    words = dict.fromkeys(re.split("[-_]+", slug(re.sub("[/–—]", " ", title))))
    id = "_".join(list(filter(None, words))[:_MOST_WORDS])
    faults = Report()
    check_name(Scalar(id, SourceFile("").top), faults)
    if faults.failures or id in _RESERVED or id[0].isdigit():
        return "_".join([noun, *re.findall(r"[^\W_½⅓⅔¼¾⅛²³¹]+", id)])
    return id


def _numbered(id: str, taken: Container[str]) -> str:
    ids = (id + f"_{number}" * (number > 1) for number in count(1))
    return next(each for each in ids if folded(each) not in taken)
