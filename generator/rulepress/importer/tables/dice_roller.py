"""Rewrites the calls of Obsidian's dice roller, such as `dice: 1d6` and `dice: [[loot^gems]]`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...diagnostics.places import Edit
from ...frontend.source.markdown import lines_in
from ...frontend.source.markdown.blocks import CODE_BLOCKS
from ..imported_page import ImportedPage
from ..markdown_text import MARGIN
from .notation import DICE

BLOCK_ID = re.compile(
    rf'(?:{MARGIN}\n)*{MARGIN}(?:\^(?P<typed>[\w-]+)|<a id="(?P<anchor>[\w-]+)"></a>) *\n'
)

_CALL = re.compile(r"(?<!`)`dice(?:[-+]|-mod)?: *(?P<roll>[^`\n]+)`(?!`)")
_IN_HEADER = re.compile(r"(?m)^([ \t>]*\|?[ *]*)dice: *(?=[0-9]*d[0-9%].*\|.*\n[-:| \t>]+$)")
_FLAG = re.compile(r"\\?\|(?:text\((?P<words>[^()]*)\)|[\w ]*)")
_TABLE = re.compile(
    r"(?P<times>[^\[\]]*?) *\[\[(?P<page>[^\[\]^#|]*)#?\^(?P<block>[\w-]+)\]\]"
    r"(?:\\?\|(?P<column>.*))?"
)
_ARITHMETIC = re.compile(r"[-+*/×() 0-9]*")


class TableCall(NamedTuple):
    times: str  # a number or dice, or empty for once
    page: str  # empty for the page that it stands on
    block: str
    column: str  # or one of the roller's flags


def rewrite_dice_calls(page: ImportedPage) -> None:
    """Leave just the dice of each call that rolls dice, which a reader can then tap."""
    if "dice" in page.text:
        page.substitute(_IN_HEADER, lambda match: match[1])
        page.edit(Edit(*call.span(), dice) for call in calls_on(page) if (dice := _dice(call)))


def calls_on(page: ImportedPage) -> list[re.Match[str]]:
    """Return the calls that are not shown as examples, in a block of code."""
    calls = list(_CALL.finditer(page.text)) if "`dice" in page.text else []
    code = lines_in(page.blocks, *CODE_BLOCKS) if calls else set()
    return [call for call in calls if page.line_of(call.start()) not in code]


def table_call(call: re.Match[str]) -> TableCall | None:
    found = _TABLE.fullmatch(call["roll"].strip())
    return TableCall(*found.groups("")) if found else None


def with_table_calls(text: str, rewrite: Callable[[TableCall], str]) -> str:
    """Return the text with each call of a table rewritten, unless `rewrite` gives nothing."""
    return _CALL.sub(lambda m: (rewrite(call) if (call := table_call(m)) else "") or m[0], text)


def _dice(call: re.Match[str]) -> str:
    dice = _FLAG.sub("", call["roll"]).strip()
    if not DICE.search(dice) or not _ARITHMETIC.fullmatch(DICE.sub("", dice)):
        return ""
    words = "".join(flag["words"] or "" for flag in _FLAG.finditer(call["roll"]))
    return f"{words} ({dice})" if words else dice
