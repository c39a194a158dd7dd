"""Python-Markdown, with its output made as safe as CommonMark's."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from markdown import Markdown
from markdown.blockprocessors import ParagraphProcessor
from markdown.util import Registry

from ....diagnostics import Code, Refusal
from ....frontend.source.markdown import HOLE, HOLE_END
from ....frontend.source.markdown.mkdocs import with_tabs
from ....model import MarkdownExtension
from ..sanitising import escape_forbidden_tags, new_cleaner
from .extensions import load
from .icons import with_icons
from .maths import with_maths

_IS_PLAIN = re.compile(r"(?:[^\W_]|[ ,]|\.(?!\.))*")
_NUMBERED = re.compile(r'( (?:id="|href="#)fn(?:ref[0-9]*)?:| (?:id|name|for)="__tabbed_)')
_TASK = re.compile(r'<input type="checkbox"(?=[^<>]*>)((?:[^<>]*checked)?)')
_HOLE = re.compile(f"{HOLE}[^{HOLE}{HOLE_END}]*{HOLE_END}")


class PythonMarkdown:
    def __init__(
        self, listed: Sequence[MarkdownExtension], own: Sequence[MarkdownExtension]
    ) -> None:
        self._listed, self._own = listed, own
        self._cleaner = new_cleaner(for_material=True)

    def block(self, text: str, number: int) -> str:
        """Return a text as HTML. `number` keeps its ids apart from those of the page's others."""
        rendered = self._converted(self._block_parser, with_tabs(text)).replace("<p>[TOC]</p>", "")
        return _NUMBERED.sub(rf"\g<1>{number}_", rendered) if number > 1 else rendered

    def inline(self, text: str, number: int) -> str:
        rendered = self._converted(self._line_parser, text)
        return rendered.removeprefix("<p>").removesuffix("</p>")

    def is_plain(self, text: str) -> bool:
        return bool(_IS_PLAIN.fullmatch(text))

    def cleaned(self, rendered: str) -> str:
        safe = _TASK.sub(_named_task, self._cleaner.clean(rendered))
        return with_maths(with_icons(safe))

    @cached_property
    def _block_parser(self) -> Markdown:
        parser = load(self._listed, self._own)
        parser.ESCAPED_CHARS = [*parser.ESCAPED_CHARS, "@"]  # as in `\@Missing file`
        return parser

    @cached_property
    def _line_parser(self) -> Markdown:
        """Return a parser for which `1. Move` and `# of dice` are a paragraph, as a cell is."""
        parser = load(self._listed, self._own)
        parser.parser.blockprocessors = Registry()
        parser.parser.blockprocessors.register(ParagraphProcessor(parser.parser), "paragraph", 0)
        return parser

    def _converted(self, parser: Markdown, text: str) -> str:
        try:
            rendered = parser.reset().convert(text)
        except Exception as error:
            renderer_for.cache_clear()  # the parser may be left in any state
            start = " ".join(_HOLE.sub("", text).split())[:60]
            message = f"Python-Markdown failed on the text that starts “{start}”: {error!r}"
            hint = "simplify that text, or check `markdown_extensions` in mkdocs.yml"
            raise Refusal.of(Code.PLUGIN_FAILED, None, message, hint) from None
        # An abbreviation or a highlighter may have put tags around a hole's number.
        rendered = _HOLE.sub(lambda hole: re.sub("<[^<>]*>", "", hole[0]), rendered)
        return escape_forbidden_tags(rendered, for_material=True)


@lru_cache(maxsize=8)
def renderer_for(
    listed: tuple[MarkdownExtension, ...], own: tuple[MarkdownExtension, ...]
) -> PythonMarkdown:
    """Return the renderer of a book's extensions. `own` are those of mkdocs.yml."""
    return PythonMarkdown(listed, own)


def _named_task(box: re.Match[str]) -> str:
    """Return a task's box with a name for screen readers, which needs no translation."""
    return f'<input type="checkbox" aria-label="{"☑" if box[1] else "☐"}"{box[1]}'
