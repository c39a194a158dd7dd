"""Emphasis beside Chinese, Japanese and Korean, which put no space next to their punctuation.

This follows the amendment to CommonMark at https://github.com/tats-u/markdown-cjk-friendly.
"""

import re
import unicodedata

from markdown_it.rules_inline import StateInline, emphasis, strikethrough

_RUN = re.compile(r"\*+|~~+")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0e]")
_ALSO_CJK = re.compile("[\u1160-\u11ff\ud7b0-\ud7ff\U000e0100-\U000e01ef]")  # which have no width
_WIDE_EMOJI = re.compile("[\u231a-\u2b55\U0001f000-\U0001faff]")


def cjk_emphasis(state: StateInline, silent: bool) -> bool:
    """Read a run of `*` or `~` beside a CJK character, and return whether there is one."""
    source, start = state.src, state.pos
    run = _RUN.match(source, start, state.posMax)
    if silent or not run:
        return False
    last = start - 1 - (start > 1 and bool(_VARIATION_SELECTOR.match(source, start - 1)))
    before = source[last] if start else " "
    after = source[run.end()] if run.end() < state.posMax else " "
    if not (_is_cjk(before) or _is_cjk(after)):
        return False
    known = len(state.delimiters)
    (emphasis if run[0][0] == "*" else strikethrough).tokenize(state, silent)
    for delimiter in state.delimiters[known:]:
        delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _is_cjk(character: str) -> bool:
    is_wide = unicodedata.east_asian_width(character) in ("W", "F", "H")
    return bool(_ALSO_CJK.match(character) or (is_wide and not _WIDE_EMOJI.match(character)))
