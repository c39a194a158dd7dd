"""The one dialect of Markdown that pages are both checked in and rendered from."""

import re
import unicodedata
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

# While prose is rendered, each mark is a number between these. Unicode keeps them out of all text.
HOLE, HOLE_END = "\ufdd0", "\ufdd1"

_TIMES_SIGN = re.compile(
    rf"(?<=[\w)%{HOLE_END}])\*(?=[dD]?[0-9])|(?<=[0-9{HOLE_END}])\*(?=[\w({HOLE}])"
)
_RUN = re.compile(r"\*+|~~+")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0e]")
_ALSO_CJK = re.compile("[\u1160-\u11ff\ud7b0-\ud7ff\U000e0100-\U000e01ef]")  # which have no width
_WIDE_EMOJI = re.compile("[\u231a-\u2b55\U0001f000-\U0001faff]")


def dialect() -> MarkdownIt:
    """Return a new parser of the dialect, to which the caller may add rules."""
    parser = MarkdownIt("commonmark", {"inline_definitions": True})
    parser.enable(["table", "strikethrough"])
    parser.inline.ruler.before("strikethrough", "times_sign", _times_sign)
    parser.inline.ruler.after("times_sign", "cjk_emphasis", _cjk_emphasis)
    return parser.use(footnote_plugin).use(deflist_plugin).use(admon_plugin)


@cache
def block_parser() -> MarkdownIt:
    """Return a shared parser that reads the blocks of a text, and not what is inside them."""
    # With `footnote_tail` on, a footnote that nothing refers to would be dropped.
    return dialect().disable(["inline", "footnote_tail"])


inline_parser = cache(dialect)


def plain_text(markdown: str) -> str:
    """Return one line of Markdown without its emphasis, links and tags."""
    if not re.search(r"[*_`\[<&\\~]", markdown):
        return " ".join(markdown.split())
    tokens = inline_parser().parseInline(markdown)[0].children or []
    words = (
        t.content if t.type in ("text", "code_inline") else " " * (t.tag == "br") for t in tokens
    )
    return " ".join("".join(words).split())


def _times_sign(state: StateInline, silent: bool) -> bool:
    """Read an asterisk of `2d6*10 or 1d4*100` as text, and return whether there is one."""
    if not _TIMES_SIGN.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _cjk_emphasis(state: StateInline, silent: bool) -> bool:
    """Read a run of `*` or `~` beside a CJK character, and return whether there is one.

    This follows the amendment to CommonMark at https://github.com/tats-u/markdown-cjk-friendly.
    """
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
