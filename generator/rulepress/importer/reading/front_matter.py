"""Parts an original's front matter from its prose, and learns whether its page is hidden."""

import re
import tomllib
from contextlib import suppress
from dataclasses import replace

from ...diagnostics import Code, Refusal, Report, Severity, SourceFile, Span, Text
from ...diagnostics.places import Edit
from ...frontend.source import nodes
from ...frontend.source.front_matter import FrontMatter, read_front_matter
from ...frontend.source.yaml.reader import read_yaml
from ..imported_page import Comment, ImportedPage, warn_of_hidden
from ..yaml_text import key_value
from .comments import lift_comments

_ABOVE = re.compile(r"[\s\u200b\ufeff]*(?=(?:---|\+\+\+) *\n[\w-]+\s*[:=])")
_TOML = re.compile(r"\+\+\+ *\n(.*?)^\+\+\+ *\n", re.DOTALL | re.MULTILINE)
_PRIVATE_DIR = re.compile(r"(?:^|/)_(?:drafts|private)/", re.IGNORECASE)
_SAYS_DRAFT = re.compile(
    r"""(?i)\b(?:dg[-_]publish["']?[^\S\n]*[:=][^\w\n]*(?:false|no|off|n|0)
      | (?:status|visibility)["']?[^\S\n]*[:=][^\w\n]*(?:draft|private|hidden))\b["'\]]*""",
    re.VERBOSE,
)


def start_page(origin: str, name: str, file: SourceFile, report: Report) -> ImportedPage:
    """Return an original's prose, with its front matter and its comments set aside."""
    page = ImportedPage.of_file(origin, name, file)
    hiding_line = _hiding_line(page)
    page = _without_comments(page, _front_of(page.text, Report()).end, report)
    _normalise(page)
    page.is_hidden = bool(_take_hiding_lines(page) or hiding_line or _PRIVATE_DIR.search(origin))
    page = _without_front_matter(page, report)
    if page.is_hidden:
        warn_of_hidden(page, "this page", report)
    return page


def written_front_matter(page: ImportedPage) -> str:
    """Return the front matter that the page has in the book."""
    if not page.is_hidden:
        return page.front_matter
    others = re.sub(r"(?m)^hidden:.*\n", "", page.front_matter).partition("\n")[2]
    return "---\nhidden: true\n" + (others or "---\n")


def _front_of(text: str, faults: Report) -> FrontMatter:
    return read_front_matter(SourceFile("", text), faults)


def _without_comments(page: ImportedPage, front_end: int, report: Report) -> ImportedPage:
    """Return the page with its comments lifted. None runs from front matter into prose."""
    front, prose = page.part(0, front_end), page.part(front_end, len(page.text))
    lift_comments(front, report)
    lift_comments(prose, report)
    lines, comments = front.lines[:-1] + prose.lines, front.comments + prose.comments
    return replace(page, text=front.text + prose.text, lines=lines, comments=comments)


def _normalise(page: ImportedPage) -> None:
    """Bring the front matter to the first line, and write TOML's plain values as YAML."""
    if above := _ABOVE.match(page.text):
        page.edit([Edit(*above.span(), "")])
    if toml := _TOML.match(page.text):
        with suppress(tomllib.TOMLDecodeError):
            values = tomllib.loads(toml[1]).items()
            lines = [key_value(key, value) for key, value in values if not isinstance(value, dict)]
            page.edit([Edit(*toml.span(), "\n".join(["---", *lines, "---\n"]))])


def _hiding_line(page: ImportedPage) -> Span | None:
    """Return a setting that hides the page. Other tools' ways are read as `draft: true`."""
    text = page.text
    if any(word in text.casefold() for word in ("publish", "status", "visibility")):
        text = _SAYS_DRAFT.sub(lambda said: "draft: true".ljust(len(said[0])), text)
    front = _front_of(text, Report())
    hidden = front.settings.get("hidden")
    is_set = isinstance(hidden, nodes.Scalar) and hidden.lower() in ("true", "yes")
    return front.slip or front.unpublished or (hidden.span if hidden and is_set else None)


def _take_hiding_lines(page: ImportedPage) -> bool:
    """Remove each line that hides the page, and return whether there was any."""
    was = page.text
    while span := _hiding_line(page):
        line = span.file.line_at(span.start)
        page.edit([Edit(line.start, line.end + 1, "")])
    if page.text != was and (empty := re.match(r"---\s*\n---\s*\n", page.text)):
        page.edit([Edit(*empty.span(), "")])
    return page.text != was


def _without_front_matter(page: ImportedPage, report: Report) -> ImportedPage:
    faults = Report()
    front = _front_of(page.text, faults)
    if not front.end:
        return page
    with faults.catching():
        for key, node in front.settings.items():
            may_be_list = key in ("aliases", "formerly", "redirect_from")
            for item in node if may_be_list and isinstance(node, nodes.Sequence) else [node]:
                nodes.words(item)
    text = page.text[: front.end]
    prose = replace(page.part(front.end, len(page.text)), comments=page.comments)
    inside = "\n".join(text.strip().split("\n")[1:-1])
    if fault := next((each for each in faults if each.severity is Severity.ERROR), None):
        message = f"{fault.message}, so the front matter is kept as a comment"
        place = page.place(fault.span.start if fault.span else 0)
        report.warning(Code.YAML_SYNTAX, place, message, *fault.hints)
        prose.comments.insert(0, Comment(0, inside))
    else:
        prose.front_matter, prose.settings = text, plain_values(inside)
    return prose


def plain_values(yaml: str) -> dict[str, str]:
    """Return each setting that is plain words, or none if the YAML cannot be read."""
    with suppress(Refusal):
        root = read_yaml(Text.without_file(yaml), Report())
        if isinstance(root, nodes.Mapping):
            return {str(key): str(v) for key, v in root.items() if isinstance(v, nodes.Scalar)}
    return {}
