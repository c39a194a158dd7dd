"""Puts in place of a page's Liquid what it printed.

Liquid can only arrange the values that it is given, so nothing of the site's own is run.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from liquid import Environment, RenderContext
from liquid.exceptions import LiquidError
from liquid.filter import with_context
from liquid.output import LimitedStringIO

from ....diagnostics.places import Edit
from ....frontend.source.markdown.blocks import MAX_CHARACTERS
from ...imported_page import Comment, ImportedPage
from ..values import Lose
from .documents import FRONT_MATTER
from .liquid_filters import jekyll_filters

MAX_INCLUDES = 5_000  # in one page

_RAW = r"\{%-?\s*raw\s*-?%\}.*?\{%-?\s*endraw\s*-?%\}"
_MARKUP = re.compile(
    rf"(?s){_RAW}|\{{\{{.*?\}}\}}|\{{%-?\s*+(?P<name>\w*+)(?P<rest>.*?)(?P<trim>-?)%\}}"
)
_BLOCKS = ("if", "unless", "for", "case", "capture", "tablerow", "comment")
_ARGUMENT = re.compile(
    r"""([\w-]+)\s*=\s*(?:(["'])((?:\\.|(?!\2).)*)\2|([\w.\[\]-]+))""", re.DOTALL
)
_MAY_BE_EMPTY = re.compile(r"site\.(?:base)?url|\|")


class _Environment(Environment):
    loop_iteration_limit = 200_000
    local_namespace_limit = 10 * MAX_CHARACTERS
    output_stream_limit = MAX_CHARACTERS
    string_first_and_last = True


class Liquid:
    """The renderer of one site's Liquid.

    `site` is the variable of that name. `read` gives a file's text, and `link` its address.
    """

    def __init__(
        self,
        site: Mapping[str, Any],
        read: Callable[[str], str | None],
        link: Callable[[str, str], str],
        lose: Lose,
    ) -> None:
        self._site, self._read, self._link, self._lose = site, read, link, lose
        self._environment = _Environment()
        for name, function in jekyll_filters(site["url"], site["baseurl"]).items():
            self._environment.add_filter(name, function)
        self._environment.add_filter("include", with_context(partial(self._include)))
        self._environment.add_filter("link", lambda path, tag: self._link(tag, str(path)))
        self._texts: list[str] = []  # the quoted arguments of includes
        self._includes = 0

    def expand(self, page: ImportedPage, values: Mapping[str, Any]) -> None:
        """Rewrite the page. What cannot be worked out becomes a comment, with a warning."""
        known = {"site": self._site, "page": values, "texts_": self._texts}
        context = RenderContext(self._environment.from_string(""), globals=known)
        edits, self._includes = [], 0
        for start, end in _statements(page.text):
            typed = page.text[start:end].strip()
            place = page.place(page.text.index(typed, start), typed.partition("\n")[0])
            try:
                printed = self._printed(page.text[start:end], context, {})
            except Exception as error:  # a filter may raise anything on a value of the wrong kind
                printed = re.sub(r"(?s)\S.*\S", "", page.text[start:end])
                page.comments.append(Comment(page.original_line(start), typed))
                reason = str(error.message if isinstance(error, LiquidError) else error)
                message = f"this Liquid cannot be worked out, so it is kept as a comment: {reason}"
                self._lose(place, message, "write on the page what it printed")
            else:
                if typed.startswith("{{") and not printed and not _MAY_BE_EMPTY.search(typed):
                    message = "nothing in the site's files gives this a value, so it is left out"
                    self._lose(place, message, "write on the page what it printed, if anything")
            page.note_unprinted(start, end)
            edits.append(Edit(start, end, printed))
        page.edit(edits)
        page.comments.sort()

    def _printed(self, source: str, context: RenderContext, include: dict[str, Any] | None) -> str:
        template = self._environment.from_string(_MARKUP.sub(self._as_plain_liquid, source))
        printed = LimitedStringIO(limit=MAX_CHARACTERS)
        template.render_with_context(context, printed, include=include, partial=True)
        return printed.getvalue()

    def _as_plain_liquid(self, markup: re.Match[str]) -> str:
        """Return a tag of Jekyll's own as a call of a filter, and other markup as it is."""
        name, rest = markup["name"], (markup["rest"] or "").strip()
        if name in ("highlight", "endhighlight"):
            return f"```{rest.partition(' ')[0]}"
        if name not in ("include", "include_relative", "link", "post_url"):
            return markup[0]
        is_include = name.startswith("include")
        path = _ARGUMENT.sub("", rest).strip().strip("\"'") if is_include else rest
        pieces = enumerate(re.split(r"\{\{(.*?)\}\}", path))
        file = " | append: ".join(piece if at % 2 else self._quoted(piece) for at, piece in pieces)
        arguments = [f'"{name}"']
        for key, quote, text, variable in _ARGUMENT.findall(rest if is_include else ""):
            arguments += [f'"{key}"', variable or self._quoted(text.replace(f"\\{quote}", quote))]
        call = f"{'include' if is_include else 'link'}: {', '.join(arguments)}"
        opening = "{{-" if markup[0].startswith("{%-") else "{{"
        return f"{opening} {file} | {call} {markup['trim']}" + "}}"

    def _quoted(self, text: str) -> str:
        self._texts.append(text)
        return f"texts_[{len(self._texts) - 1}]"

    def _include(self, name: str, tag: str, *pairs: Any, context: RenderContext) -> str:
        self._includes += 1
        if self._includes > MAX_INCLUDES:
            raise LookupError(f"a page may have at most {MAX_INCLUDES:,} includes")
        page: Any = context.globals["page"]
        folder = "_includes" if tag == "include" else posixpath.dirname(page["path"])
        text = self._read(posixpath.normpath(posixpath.join(folder, name.lstrip("/"))))
        if text is None:
            raise LookupError(f"the site has no file `{name}` to include")
        front = FRONT_MATTER.match(text)
        arguments = dict(zip(pairs[::2], pairs[1::2], strict=True))
        printed = self._printed(text[front.end() if front else 0 :], context, arguments)
        is_html = name.endswith(".html") and not re.search(r"<pre|\smarkdown=", printed)
        return as_html_block(printed) if is_html else printed


def as_html_block(html: str) -> str:
    """Return HTML without the indents and empty lines that would make Markdown's code of it."""
    return re.sub(r"\s*\n\s*", "\n", html).strip() if html.lstrip().startswith("<") else html


def _statements(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each outermost tag, value or block starts and ends, with what it trims."""
    start = depth = done = 0
    for markup in _MARKUP.finditer(text):
        name = markup["name"] or ""
        start = start if depth else markup.start()
        depth = max(0, depth + (name in _BLOCKS) - (name[:3] == "end" and name[3:] in _BLOCKS))
        if not depth:
            end = markup.end()
            if text[start + 2] == "-":
                start = done + len(text[done:start].rstrip())
            if text[end - 3] == "-":
                end = len(text) - len(text[end:].lstrip())
            yield max(start, done), (done := end)
    if depth:
        yield start, len(text.rstrip())
