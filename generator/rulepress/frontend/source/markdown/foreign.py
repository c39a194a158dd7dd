"""The marks of other tools, which mean nothing here and so would be printed as they are typed."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from ....diagnostics import Code, Report, Text
from .blocks import Scanner, has_any, is_too_long

_START = r"^[ \t>]*+"
_CLASSES = r"""\ *(?:[.\#][a-zA-Z_][\w:.-]*|[a-z-]+=(?:"[^"\n]*"|[^\s{}]+))"""
_LIQUID_TAGS = "include|include_relative|link|post_url|assign|capture|highlight|raw|comment|unless"
_BY_IMPORT = "`rulepress import` rewrites it"


@dataclass(frozen=True)
class _Kind:
    what: str
    signs: list[str]  # it holds one of these, which are far quicker to look for than its pattern
    pattern: str
    instead: str
    extension: str = ""  # the one of Python-Markdown's that reads it
    is_usual: bool = False  # so foreign only to a book with `markdown: mkdocs`


_KINDS = (
    _Kind(
        "a tab of MkDocs",
        ["===", "rp-tab"],
        rf'{_START}(?:===[+!]*|!!!\ rp-tab[a-z\ ]*)\ +".*"\ *$',
        "write a heading",
        "pymdownx.tabbed",
    ),
    _Kind(
        "a snippet of MkDocs",
        ["8<-"],
        rf"""{_START}-++8<-++(?:\ +["'].*|\ *\n.*\.\w+$(?s:.*?)8<-++)""",
        "embed the file: `![[_name]]`",
        "pymdownx.snippets",
    ),
    _Kind(
        "an abbreviation of MkDocs", ["*["], rf"{_START}\*\[[^\]\n]+\]\ ?:", "define a term", "abbr"
    ),
    _Kind(
        "an icon of MkDocs",
        [":material", ":fontawesome", ":octicons", ":simple"],
        r"(?<!\w):(?:material|fontawesome|octicons|simple)-[a-z0-9-]+:",
        "use a picture or an emoji",
        "pymdownx.emoji",
    ),
    _Kind(
        "a formula in TeX",
        ["$$"],
        rf"{_START}\$\$(?=\s*.*[\\^_=])",
        "use words",
        "pymdownx.arithmatex",
    ),
    _Kind(
        "a block of MkDocs",
        ["/// "],
        rf"{_START}///+\ [a-z]+(?:\ \|.*)?$",
        "write a box: `!!! note`",
        "pymdownx.blocks.admonition",
    ),
    _Kind(
        "a box that asks for Markdown",
        ["markdown"],
        r"""<(?:div|details|section|aside|figure)\b[^<>]*\smarkdown\b[^<>]*>
            (?=\ *\n?[^\n<]*(?:\*|\]\(|(?<=\n)[-\#|]))""",
        "leave an empty line under the tag",
        "md_in_html",
    ),
    _Kind(
        "an instruction to kramdown",
        ["{:"],
        r"\{:(?:toc|:[a-z]+[^{}\n]*|/[a-z]*)\}",
        f"remove it; {_BY_IMPORT}",
    ),
    _Kind(
        "a list of attributes",
        ["{"],
        rf"""(?:(?<!\{{)\{{:|(?<=[)*`\]])\{{|(?:^|(?<=\ ))\{{(?=\ *\.))(?:{_CLASSES})++\ *\}}""",
        "remove it",
        "attr_list",
    ),
    _Kind(
        "a tag of Liquid",
        ["{%"],
        rf"\{{%-?\ *(?:{_LIQUID_TAGS}|hint|tabs|embed|content-ref)\b(?:(?!%\}}|\{{%).)*+%\}}",
        f"write a link or an embed; {_BY_IMPORT}",
    ),
    _Kind(
        "the end of a block, which only a card may hold",
        ["{%"],
        r"\{%-?\ *end(?:if|for)\ *-?%\}",
        "put a value in `{{ … }}`",
    ),
    _Kind("a comment of Jinja", ["{#"], r"\{\#-?\s(?:[^{\#]|\#(?!\}))*+\#\}", "write `<!-- … -->`"),
    _Kind(
        "a break of Homebrewery or GM Binder",
        ["\\page", "\\column"],
        r"^\\(?:page|column)(?:break(?:Num)?)?(?=\ *(?:\{.*)?$)",
        "remove it, since a page has no fixed length",
    ),
    _Kind(
        "a call-out of Obsidian or GitHub",
        ["[!"],
        rf"^\ *>{_START[1:]}\[![a-zA-Z-]+\](?![(\[])",
        "write a box: `!!! note`",
        "pymdownx.quotes",
    ),
    _Kind(
        "a call-out of Docusaurus or Pandoc",
        [":::"],
        rf"{_START}:::+\ *\{{?\.?[a-zA-Z][\w-]*",
        "write a box: `!!! note`",
    ),
    _Kind(
        "a box", ["!!! "], rf"{_START}!!!\ +(?!rp-tab)\w.*", "write a quotation", "admonition", True
    ),
    _Kind(
        "a fold", ["???"], rf"{_START}\?\?\?\+?\ +\w.*", "write a heading", "pymdownx.details", True
    ),
    _Kind("a footnote", ["[^"], r"^\[\^[^\s\]]+\]:", "put it in brackets", "footnotes", True),
    _Kind(
        "a list of contents", ["[TOC"], r"^\[TOC\]\ *$", "remove it, since each page has one", "toc"
    ),
)
_SIGNS = {sign for kind in _KINDS for sign in kind.signs}
_HEADINGS_ANCHOR = re.compile(r"[ \t>]*#+ .*\{:? *#[^{}]*\} *")


def warn_of_foreign_marks(
    text: Text, extensions: Container[str] | None, report: Report, is_card: bool
) -> None:
    """Report each mark outside code that none of the book's `extensions` reads."""
    for kind, found in _marks_in(text, lambda kind: not _is_read(kind, extensions)):
        if _is_headings_anchor(text, found):
            continue
        if is_card and found[0].startswith("{%"):  # a card checks its own tags
            continue
        hints = [f"{kind.instead}, or put it in backticks to show it"]
        hints += [_how_to_read(kind.extension, extensions)] if kind.extension else []
        start = found.end() - len(found[0].lstrip(" \t>"))
        message = f"this is {kind.what}, so it is printed as it is typed"
        report.warning(Code.FOREIGN_MARK, text.locate(start, found.end()), message, *hints)


def lost_marks(
    text: str, written_for: Container[str] | None, read_with: Container[str] | None
) -> Iterator[tuple[str, str]]:
    """Yield what each mark is that only the first extensions read, and how to keep it."""

    def is_lost(kind: _Kind) -> bool:
        return _is_read(kind, written_for) and not _is_read(kind, read_with)

    for kind, _ in _marks_in(text, is_lost):
        yield kind.what, _how_to_read(kind.extension, read_with)


def _marks_in(
    text: str, is_wanted: Callable[[_Kind], bool]
) -> Iterator[tuple[_Kind, re.Match[str]]]:
    """Yield each mark outside code that is of a wanted kind, with its kind."""
    if not has_any(text, _SIGNS) or is_too_long(text):
        return
    kinds = [kind for kind in _KINDS if has_any(text, kind.signs)]
    pattern = re.compile("|".join(f"({kind.pattern})" for kind in kinds), re.VERBOSE | re.MULTILINE)

    def kind_of(found: re.Match[str]) -> _Kind:
        return kinds[(found.lastindex or 0) - 1]

    # Most texts are spared the parse that tells code from prose.
    if any(is_wanted(kind_of(found)) for found in pattern.finditer(text)):
        marks = ((kind_of(found), found) for found in Scanner(text).matches(pattern))
        yield from ((kind, found) for kind, found in marks if is_wanted(kind))


def _is_read(kind: _Kind, extensions: Container[str] | None) -> bool:
    if extensions is None:
        return kind.is_usual
    if kind.extension.startswith("pymdownx.blocks."):
        blocks = ("admonition", "caption", "definition", "details", "html", "tab")
        return any(f"pymdownx.blocks.{name}" in extensions for name in blocks)
    return kind.extension == "toc" or kind.extension in extensions


def _is_headings_anchor(text: str, found: re.Match[str]) -> bool:
    line_start = text.rfind("\n", 0, found.start()) + 1
    is_underlined = "#" in found[0] and re.match(r" *\n[-=]+ *(?:\n|$)", text[found.end() :][:200])
    return bool(is_underlined or _HEADINGS_ANCHOR.fullmatch(text, line_start, found.end()))


def _how_to_read(extension: str, extensions: Container[str] | None) -> str:
    first = "put `markdown: mkdocs` in book.yaml, and " if extensions is None else ""
    return f"to keep it, {first}list `{extension}` under `markdown_extensions` in mkdocs.yml"
