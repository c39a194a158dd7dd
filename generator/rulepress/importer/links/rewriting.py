"""Points each link at its target's new place. One that leads nowhere becomes text."""

import posixpath
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from markdown_it.common.utils import unescapeAll

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...frontend.resolve.addresses import folded_path
from ...frontend.resolve.pages.dead_links import WEB_SITE
from ...frontend.resolve.pages.drafts import DraftPage
from ...frontend.resolve.pages.links import IMAGE
from ...frontend.source.markdown import Destination, LostLink, WikiLink, html, lines_in
from ...model.display import folded
from ..imported_page import Comment, ImportedPage
from ..markdown_text import marks_in
from .embeds import PageEmbeds
from .targets import LinkTarget, TargetFinder

_NOTION_ADDRESS = re.compile(r"(?<=\]\()https://[\w.-]*notion\.(?:so|site)/[^()\s]*")
_IMAGE_SIZE = re.compile(r"(?:^|\|) *[0-9]+(?:px)?(?: *x *[0-9]+(?:px)?)? *$")
_LINK_END = re.compile(r""">?(?:\s+(?:"[^"]*"|'[^']*'))?\s*\)(?:\{:? *(?:[.#]|\w+=)[^{}\n]*\})?""")


@dataclass
class Relinker:
    page: ImportedPage
    targets: TargetFinder
    report: Report
    taken_names: set[str]  # folded; a table with such an id would take the link over
    embeds: PageEmbeds

    def relink(self) -> None:
        self.page.substitute(_NOTION_ADDRESS, self._from_notion)
        edits: list[Edit] = []
        for mark in marks_in(self.page.text):
            if isinstance(mark, WikiLink):
                edits.append(Edit(mark.start, mark.end, self._wiki_link(mark)))
            elif isinstance(mark, Destination):
                edits += self._ordinary_link(mark)
            elif isinstance(mark, LostLink):
                edits.append(self._lost_link(mark))
        self.page.edit(edits)

    def _from_notion(self, address: re.Match[str]) -> str:
        found = self.targets.notion_page(address[0])
        return f"/{_escaped(found.name)}.md" if found else address[0]

    def _wiki_link(self, link: WikiLink) -> str:
        path, heading = self._split_target(link.target)
        if file := self.targets.file(path, self.page):
            return self._link_to_file(link, file)
        words = str(link.label or heading.lstrip("^") or path)
        section = self._section(link.start, link.target, path, heading, is_wiki=True)
        if section is None and link.embeds and self.targets.is_hidden(path, self.page, True):
            line = self.page.original_line(link.start)
            self.page.comments.append(Comment(line, f"![[{link.target}]]"))
            return ""
        if section is None:
            return str(link.target) if link.embeds or not link.label else words
        name = self._wiki_name(section.page, path)
        shown = name if name.casefold() == section.page.title.casefold() else None
        if section.anchor:
            is_by_words = folded(heading) == folded(section.page.sections.get(section.anchor, ""))
            shown = heading if is_by_words and "^" not in heading else section.anchor
            name += f"#{shown}"
        if link.embeds and section.anchor is not None:
            if self.page.line_of(link.start) not in self._table_lines:
                return self.embeds.keep(self.page, name)
            message = f"a table's cell cannot show a page, so `{link.target}` is now a link"
            place = self.page.place(link.start, link.target)
            self.report.warning(Code.BAD_EMBED, place, message, "embed it below the table")
        bar = self._bar(link.start)
        return f"[[{name}]]" if words == shown else f"[[{name}{bar}{words}]]"

    def _link_to_file(self, link: WikiLink, file: str) -> str:
        if link.embeds and IMAGE.search(file):
            label = (link.label or "").replace("\\|", "|")
            if _IMAGE_SIZE.search(label):
                return f"![[{file}|{label}]]".replace("|", self._bar(link.start))
            return f"![{link.label or ''}]({self._path_to(file)})"
        return f"[{link.label or link.target}]({self._path_to(file)})"

    def _split_target(self, target: str) -> tuple[str, str]:
        """Return a target's path and heading. A file's name may itself hold a `#`."""
        path, _, heading = (part.strip() for part in target.partition("#"))
        found = self.targets.section(path, heading, self.page, is_wiki=True) if heading else None
        is_name = heading and not (found and found.anchor)
        if is_name and not (found and path) and self.targets.section(target, "", self.page, True):
            return str(target), ""
        return path, heading

    def _wiki_name(self, page: DraftPage, typed: str) -> str:
        """Return a page's path, as typed if that will do. Its title may be a table's too."""
        outline = self.targets.outline
        is_path = f"/{folded_path(page.name)}".endswith(f"/{folded_path(typed)}")
        is_kept = is_path and "#" not in typed and outline.leads_to(typed) is page
        name = typed if is_kept else outline.link_name(page)
        self.taken_names.add(folded(name))
        return name

    def _ordinary_link(self, link: Destination) -> list[Edit]:
        written, _, heading = unescapeAll(link.address).partition("#")
        path = unicodedata.normalize("NFC", unquote(written.partition("?")[0])).replace("\\", "/")
        if file := self.targets.file(path, self.page):
            return [Edit(link.start, link.end, self._path_to(file))]
        if WEB_SITE.match(path):
            return [Edit(link.start, link.start, "https://")]
        section = self._section(link.start, link.address, path, unquote(heading), is_wiki=False)
        if section is None:
            return self._unlinked(link)
        anchor = f"#{_escaped(section.anchor)}" if section.anchor else ""
        is_here = section.page.name == self.page.name and anchor
        address = "" if is_here else self._path_to(f"{section.page.name}.md")
        return [Edit(link.start, link.end, address + anchor)]

    def _section(
        self, at: int, typed: str, path: str, heading: str, is_wiki: bool
    ) -> LinkTarget | None:
        """Return what is left to link to, if anything, with a warning if that is not all."""
        if self.targets.is_hidden(path, self.page, is_wiki):
            message = f"`{path}` is hidden, so nothing here can show it or lead to it"
            hint = "publish that page, and link to it again"
            self.report.warning(Code.DEAD_LINK, self.page.place(at, typed), message, hint)
            return None
        section = self.targets.section(path, heading, self.page, is_wiki)
        if section is None:
            message = f"the original has nothing called `{unquote(typed)}`, so this is kept as text"
            close = self.targets.outline.suggestions(path) if not IMAGE.search(path) else []
            hints = [f"did you mean `[[{each}]]`?" for each in close]
            hints = hints or ["add what is missing to the book, and link to it again"]
            self.report.warning(Code.DEAD_LINK, self.page.place(at, typed), message, *hints)
        elif section.anchor is None:
            outcome = "leads to the top of that page" if path else "is kept as text"
            message = f"`{section.page.title}` has no heading `{heading}`, so this link {outcome}"
            hint = "link to one of its headings, or to the page that has this one"
            self.report.warning(Code.DEAD_ANCHOR, self.page.place(at, typed), message, hint)
            return section if path else None
        return section

    def _unlinked(self, link: Destination) -> list[Edit]:
        """Return the edits that leave only the words of a link, image, tag or definition."""
        text = self.page.text
        closer = re.compile(r"\]\(\s*<?$").search(text, max(0, link.start - 20), link.start)
        if closer and (end := _LINK_END.match(text, link.end)):
            opener = _opener(text, closer.start())
            name = "" if opener + 1 < closer.start() else posixpath.basename(unquote(link.address))
            start = opener - text.endswith("!", 0, opener)
            return [Edit(start, opener + 1, name), Edit(closer.start(), end.end(), "")]
        tag = re.compile(html.TAG).match(text, max(0, text.rfind("<", 0, link.start)))
        if not tag or tag.end() < link.end:
            bracket = text.rfind("[", 0, link.start)
            return [Edit(bracket, bracket, "\\")]
        values = {found[1].lower(): found for found in html.ATTRIBUTE.finditer(text, *tag.span())}
        if tag[1].lower() == "img":
            alt = "".join(values["alt"].groups("")[1:]) if "alt" in values else ""
            return [Edit(*tag.span(), alt or str(link.address))]
        spans = (each.span() for each in values.values())
        return [Edit(start, end, "") for start, end in spans if start < link.end <= end]

    def _lost_link(self, link: LostLink) -> Edit:
        typed = self.page.text[link.start : link.end]
        message = "this link had already lost its target, so it is kept as text"
        hint = "link to its page; or take away the `\\` before it, and run `rulepress links`"
        if typed.startswith("@"):
            edit = Edit(link.start, link.start, "\\")
        else:
            start = link.start - self.page.text.endswith("!", 0, link.start)
            edit, hint = Edit(start, link.end, link.label), f"link to its page: `[[{link.label}]]`"
        self.report.warning(Code.LOST_LINK, self.page.place(link.start, typed), message, hint)
        return edit

    def _path_to(self, name: str) -> str:
        return _escaped(posixpath.relpath(f"/{name}", f"/{posixpath.dirname(self.page.name)}"))

    def _bar(self, at: int) -> str:
        """Return the bar of a link at this place: in a table, a plain one would end the cell."""
        return "\\|" if self.page.line_of(at) in self._table_lines else "|"

    @cached_property
    def _table_lines(self) -> set[int]:
        return lines_in(self.page.blocks, "table_open")


def _opener(text: str, closer: int) -> int:
    """Return the `[` that a `]` closes."""
    depth = 0
    for at in range(closer, -1, -1):
        if not text.endswith("\\", 0, at):
            depth += (text[at] == "]") - (text[at] == "[")
        if depth == 0:
            return at
    return closer


def _escaped(path: str) -> str:
    return re.sub(r"[ ()'&]", lambda mark: f"%{ord(mark[0]):02X}", path)
