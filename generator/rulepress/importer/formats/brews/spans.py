"""Rewrites what a brew says inside a line: spans, injectors, icons and raised letters."""

import re
from dataclasses import dataclass

from ....util.html import HtmlNode
from ...imported_page import Comment
from ...markdown_text import anchor
from ..lines import PageLine
from ..losses import FOOTERS, HIDDEN, Loss, Losses
from .blocks import SETTINGS, BlockSettings, read_settings
from .tables import DIVIDER

RUNNING = {"footnote", "pagenumber", "watermark"}

_ICON = Loss("the icon `{}` is left out", "if it carried a meaning, put a word in its place")
_OWN_PICTURE = Loss(
    "`{}` is one of the Homebrewery's own decorations, so it is left out",
    "to have a picture there, add its file to the book",
)

_CODE = r"(?P<code>\\.|`[^`]*`)"
_SPAN_MARK = re.compile(
    rf"{_CODE}|\{{\{{(?P<settings>{SETTINGS}) *"
    r"|(?P<tag><(?:span|div)\b[^<>]*>)|\}\}|</(?:span|div)>",
    re.IGNORECASE,
)
_INJECTOR = rf"\{{(?P<injected>(?=[\w#-])(?:{SETTINGS}|[\w-]+ *:[^{{}}]*))\}}"
INJECTOR_LINE = re.compile(rf" *{_INJECTOR} *")
_INJECTED = re.compile(rf"{_CODE}|(?:(?<=[)*_>])|(?<=\}}\}})) *{_INJECTOR}(?!\}}(?!\}}))")
_PICTURE = re.compile(
    r"""!\[(?P<alt>[^\[\]]*)\]\((?P<address>(?:[^\s()]|\([^\s()]*\))+)(?: +"[^"]*")? *\)"""
    rf"(?: *{_INJECTOR})?|<img\b[^<>]*>",
    re.IGNORECASE,
)
_WIDTH = re.compile(r"""(?<![\w-])width\s*[:=]\s*["']?([1-9][0-9]{0,3})(?:px|["'\s>])""")
_ICONS = re.compile(
    rf"""{_CODE}|:(?:df_(?:solid_small_dot_|dot_|small_dot_)?(?P<die>d[0-9]+)\w*|(?:df|ei|gi|fa[srb]?)_\w+):
         |<i\ class=[^<>]*></i>""",
    re.VERBOSE,
)
_ICON_FONTS = {"fa", "fas", "far", "fab", "df", "gi", "ei"}
_RAISED = re.compile(
    rf"{_CODE}|(?<!\[)(?P<mark>\^\^?)(?P<words>[^\s^|](?:[^^|]*[^\s^|])?)(?P=mark)"
)
_DASHES = re.compile(rf"{_CODE}|\]\([^)]*\)|<[^<>]*>|\w+://\S+|(?<![-:])(?P<dashes>---?)(?![-:>])")


@dataclass
class Spans:
    """The rewriter of one brew's lines. What it hides goes into `comments`."""

    is_v3: bool
    hidden_names: set[str]
    linked_ids: set[str]
    comments: list[Comment]
    losses: Losses

    def rewritten(self, line: PageLine) -> str:
        text = _PICTURE.sub(lambda picture: self._picture(picture, line), line.text)
        if self.is_v3:
            injected = (match["injected"] or "" for match in _INJECTED.finditer(text))
            if any(self.settings(each).is_hidden for each in injected):
                return self.hide(line)
            text = _INJECTED.sub(lambda match: match["code"] or "", text)
        text = self._unwrapped(text, line)
        text = _ICONS.sub(lambda icon: icon["code"] or self._icon(icon, line), text)
        if self.is_v3:
            text = _RAISED.sub(_raised, text)
            if not DIVIDER.fullmatch(text):  # or a rule
                text = _DASHES.sub(lambda m: {"--": "–", "---": "—"}.get(m["dashes"], m[0]), text)
        return text

    def settings(self, written: str) -> BlockSettings:
        return read_settings(written, self.hidden_names)

    def hide(self, line: PageLine) -> str:
        """Keep the line's words in a comment, and return what is left of it."""
        if line.text.strip():
            self.comments.append(Comment(*line))
            self.losses.add(HIDDEN, line.number)
        return ""

    def _unwrapped(self, text: str, line: PageLine) -> str:
        """Return the text with each span's words in its place."""
        open_spans: list[tuple[re.Match[str], int]] = []  # and where each starts among the pieces
        pieces, at = list[str](), 0
        for mark in _SPAN_MARK.finditer(text):
            pieces.append(text[at : mark.start()])
            at, is_tag = mark.end(), mark[0] != "}}"
            if mark["settings"] is not None or mark["tag"]:
                open_spans.append((mark, len(pieces)))
                pieces.append("" if mark["tag"] else mark[0])
            elif not mark["code"] and open_spans and bool(open_spans[-1][0]["tag"]) == is_tag:
                opening, start = open_spans.pop()
                pieces[start:] = [self._span(opening, "".join(pieces[start + 1 :]), line)]
            else:
                pieces.append("" if mark[0].startswith("<") else mark[0])
        if any(self.settings(mark["tag"] or mark["settings"]).is_hidden for mark, _ in open_spans):
            return self.hide(line)
        return "".join([*pieces, text[at:]])

    def _span(self, opening: re.Match[str], words: str, line: PageLine) -> str:
        settings = self.settings(opening["tag"] or opening["settings"])
        if settings.is_hidden:
            return self.hide(PageLine(line.number, words))
        if settings.classes & RUNNING:
            if words.strip():
                self.losses.add(FOOTERS, line.number, words)
            return ""
        if settings.classes & _ICON_FONTS and not words.strip():
            self.losses.add(_ICON, line.number, " ".join(sorted(settings.classes)))
        dash = "— " if "attribution" in settings.classes else ""
        own = anchor(settings.id) if settings.id in self.linked_ids else ""
        return f"{own}{dash}{words}"

    def _icon(self, icon: re.Match[str], line: PageLine) -> str:
        if not icon["die"]:
            self.losses.add(_ICON, line.number, icon[0])
        return icon["die"] or ""

    def _picture(self, picture: re.Match[str], line: PageLine) -> str:
        """Return a picture in the flow of the text, with no style but its width."""
        if picture["address"]:
            address, words, written = picture["address"], picture["alt"], picture["injected"] or ""
        else:
            tag = HtmlNode("img", picture[0]).attributes
            address, words, written = tag.get("src", ""), tag.get("alt", ""), picture[0]
        if self.settings(written).is_hidden:
            return self.hide(PageLine(line.number, picture[0]))
        if address.startswith("/assets/"):
            self.losses.add(_OWN_PICTURE, line.number, address)
            return ""
        size = f"|{width[1]}" if (width := _WIDTH.search(written)) else ""
        size = size.replace("|", "\\|") if "|" in line.text else size
        return f"![{words}{size}]({address.strip().replace(' ', '%20')})" if address else words


def _raised(match: re.Match[str]) -> str:
    tag = "sup" if match["mark"] == "^" else "sub"
    return match["code"] or f"<{tag}>{match['words']}</{tag}>"
