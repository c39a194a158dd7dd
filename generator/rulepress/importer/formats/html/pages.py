"""Reads web pages: what each says, without the menus around it."""

import posixpath
import re
from collections import Counter
from contextlib import suppress
from functools import cache, cached_property
from urllib.parse import unquote, urljoin

from ....diagnostics import Refusal, Report, SourceFile
from ....frontend.source.files import check_encoding
from ....frontend.source.front_matter import read_front_matter
from ....util.html import HEADINGS
from ...imported_page import ImportedPage
from ...names import linked_path
from ...originals import Originals
from ...reading.front_matter import start_page
from ..losses import Loss, Losses
from .cleaning import take_private
from .conversion import write_page
from .tree import Element, parse
from .word_processors import nest_lists, take_title

_SURROUNDINGS = Loss(
    "the menus, header and footer around this page are left out, such as `{}`",
    "the book has a menu of its own; a notice for every page goes under `credit` in book.yaml",
)

_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_FRAGMENT = re.compile(r"""(?:href\s*=\s*["']?|\]\()[^\s"'#<>()]+#([^\s"'<>()]+)""", re.IGNORECASE)
_MENU = re.compile(r"(?i)\b(?:nav|navbar|navigation|menu|sidebar|breadcrumbs?|skip)\b")
_TITLE_PARTS = re.compile(r" [-|–—·•»:]+ ")


class WebPages:
    """The reader of one import's web pages, which share style sheets, menus and links."""

    def __init__(self, originals: Originals, origins: list[str], report: Report) -> None:
        self._originals, self._origins, self._report = originals, origins, report
        self._text_of = cache(self._read_text)
        self._left_out = set[str]()
        self._first = min(origins, key=_depth_and_name, default="")

    def read(self, origin: str, name: str) -> ImportedPage:
        file = self._text_of(origin)
        # A generator's page may have front matter, and that may hide it.
        end = read_front_matter(file, Report()).end
        page = start_page(origin, name, SourceFile(file.name, file.text[:end]), self._report)
        page.file, losses = file, Losses(file)
        body = SourceFile(file.name, "\n" * file.text.count("\n", 0, end) + file.text[end:])
        root = parse(body, lambda address: self._style_sheet(_path(origin, address)))
        title = page.settings.get("title") or self._title(root)
        if len(self._origins) == 1 and not self._originals.pages():
            _lead_to_the_web(root)
        page.comments += take_private(root, losses)
        title = take_title(root) or title
        nest_lists(root)
        write_page(page, self._content(root, origin, losses), title, losses, self._fragments)
        page.position = self._order.get(origin)
        losses.warn(self._report)
        return page

    @cached_property
    def site_title(self) -> str:
        """Return the part that most pages' titles have in common, if there is one."""
        titles = (re.search(r"(?is)<title>([^<]*)<", self._text_of(o).text) for o in self._origins)
        parts = (_TITLE_PARTS.split(" ".join(title[1].split())) for title in titles if title)
        counts = Counter(part for own in parts for part in dict.fromkeys(own)).most_common(1)
        return "".join(part for part, count in counts if count > max(1, len(self._origins) / 2))

    def _title(self, root: Element) -> str:
        whole = next((title.words for title in root.find("title")), "")
        own = [part for part in _TITLE_PARTS.split(whole) if part != self.site_title]
        return own[0] if own and self.site_title else whole

    def _read_text(self, origin: str) -> SourceFile:
        sources, path = self._originals.sources, self._originals.files[origin]
        encoding = self._originals.encoding
        if not encoding and (stated := _CHARSET.search(sources.read_bytes(path)[:4096])):
            with suppress(Refusal):
                named = check_encoding(stated[1].decode())
                encoding = None if named.startswith(("utf", "ascii")) else named
        return sources.read_foreign_text(path, encoding, self._report)

    def _style_sheet(self, origin: str) -> str:
        sources = self._originals.sources
        path = self._originals.files.get(origin, sources.root / origin)
        with suppress(Refusal, ValueError):  # one that is missing, or lies outside, styles nothing
            return sources.read_bytes(path).decode(errors="replace") if path.is_file() else ""
        return ""

    @cached_property
    def _fragments(self) -> set[str]:
        """Return the anchors that a page names on another."""
        texts = (self._text_of(origin).text for origin in self._origins)
        return {unquote(id) for text in texts for id in _FRAGMENT.findall(text)}

    @cached_property
    def _order(self) -> dict[str, int]:
        """Return each page's place among the links of the first page."""
        links = re.findall(r"""(?i)href\s*=\s*["']?([^"'>]+)""", self._text_of(self._first).text)
        paths = (_path(self._first, link) for link in links)
        named = (f"{path}{end}" for path in paths for end in ("", "/index.html", ".html"))
        known = set(self._origins) - {self._first}
        return {page: at for at, page in enumerate(dict.fromkeys(n for n in named if n in known))}

    def _content(self, root: Element, origin: str, losses: Losses) -> Element:
        """Return the page's own part. The first page keeps the footer, which may hold a licence."""
        main = _main_part(root)
        inside = {main, *main.find()}
        content = Element("div", main.line, {"id": main["id"]}, main.children)
        if main is not root:
            main.empty()
            if not any(content.find("h1")):
                content.children[:0] = _taken(list(root.find("h1"))[:1])
        footers = [each for each in root.find("footer") if each not in inside]
        if origin == self._first:
            content.children += _taken(footers)
        left_out = _taken([each for each in content.find() if _is_menu(each)])
        if main is not root:
            for each in root.find("head", "script", "style"):
                each.empty()
            left_out.append(root)
        for each in left_out:
            # Menus differ a little from page to page, and one warning does for them all.
            kind = "menu" if _is_mostly_links(each) else each.words
            if each.words and kind not in self._left_out:
                losses.add(_SURROUNDINGS, each.line, each.words)
                self._left_out.add(kind)
        return content


def _main_part(root: Element) -> Element:
    mains = [each for each in root.find() if each.tag == "main" or each["role"] == "main"]
    main = next((each for each in mains if each.words), root)
    articles = list(main.find("article"))
    is_all = len(articles) == 1 and (main is not root or any(articles[0].find("h1")))
    return articles[0] if is_all and 2 * len(articles[0].words) > len(_prose(main)) else main


def _prose(element: Element) -> str:
    return " ".join(each.words for each in element.find("p"))


def _taken(elements: list[Element]) -> list[Element]:
    """Return copies of the elements, which are themselves emptied."""
    copies = [Element(e.tag, e.line, e.attributes, e.children, e.style) for e in elements]
    for element in elements:
        element.empty()
    return copies


def _is_menu(element: Element) -> bool:
    if element.tag in (*HEADINGS, "html", "body"):
        return False
    names = f"{element.tag} {element['role']} {element['id']} {element['class']}"
    return bool(_MENU.search(names)) and not any(element.find("h1")) and _is_mostly_links(element)


def _is_mostly_links(element: Element) -> bool:
    links = [each for each in (element, *element.find()) if each.tag == "a"]
    return 10 * sum(len(link.words) for link in links) > 6 * len(element.words)


def _lead_to_the_web(root: Element) -> None:
    """Point a lone page's links at the site that it was saved from, if it names that."""
    named = (e for e in root.find("base", "link") if e.tag == "base" or e["rel"] == "canonical")
    base = next((each["href"] for each in named if re.match("https?://", each["href"])), "")
    for link in root.find("a"):
        if base and link["href"] and not link["href"].startswith("#"):
            with suppress(ValueError):
                link.attributes["href"] = urljoin(base, link["href"])


def _path(origin: str, address: str) -> str:
    return linked_path(unquote(re.split("[#?]", address)[0]), origin)


def _depth_and_name(origin: str) -> tuple[int, bool]:
    return origin.count("/"), not posixpath.basename(origin).lower().startswith("index.")
