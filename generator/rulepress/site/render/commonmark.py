"""Renders Markdown with the parser that checked it, unless a book says `markdown: mkdocs`."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from ...frontend.source.markdown import dialect
from .sanitising import escape_forbidden_tags, new_cleaner

_IS_PLAIN = re.compile(r"[^*_`\[<&\\~\n]*")
# The parser would also stop at each `-`, `+` and `:`, for the sake of plugins that it lacks here.
_STARTS_MARKUP = re.compile(r"[\n!&*<\[\\\]^_`~]")
_cleaner = cache(new_cleaner)


class CommonMark:
    def block(self, text: str, number: int) -> str:
        """Return a text as HTML. `number` keeps its footnotes' ids apart from other texts'."""
        return str(_parser().render(text, {"docId": str(number)}))

    def inline(self, text: str, number: int) -> str:
        return str(_parser().renderInline(text, {"docId": str(number)}))

    def is_plain(self, text: str) -> bool:
        """Return whether the text is sure to hold no Markdown."""
        return bool(_IS_PLAIN.fullmatch(text))

    def cleaned(self, rendered: str) -> str:
        return _cleaner().clean(rendered)


def _fold_callouts(state: StateCore) -> None:
    """Make `??? note` a closed fold, and `???+ note` an open one. Each needs a title to tap."""
    tags = []
    for at, token in enumerate(state.tokens):
        if token.type == "admonition_open":
            if token.markup.startswith("?") and token.content:
                token.tag = "details"
                token.attrs |= {"open": ""} if token.markup.endswith("+") else {}
                state.tokens[at + 1].tag = state.tokens[at + 3].tag = "summary"
            tags.append(token.tag)
        elif token.type == "admonition_close":
            token.tag = tags.pop()


@cache
def _parser() -> MarkdownIt:
    def raw_html(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        return escape_forbidden_tags(tokens[at].content)

    def footnote_number(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        """Return the same number each time that a note is cited. The plugin would print `[1:1]`."""
        return f"[{tokens[at].meta['id'] + 1}]"

    parser = dialect()
    parser.inline.terminator_re = _STARTS_MARKUP
    parser.core.ruler.push("folds", _fold_callouts)
    parser.add_render_rule("footnote_caption", footnote_number)
    parser.options["inline_definitions"] = False
    parser.add_render_rule("html_inline", raw_html)
    parser.add_render_rule("html_block", raw_html)
    return parser
