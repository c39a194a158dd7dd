"""Reads a built site as a browser would."""

import re
from collections import Counter
from functools import cached_property
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

from support.files import files_in

VOID = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}
SUB_PATH = "/rules/"


class Element:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def __getitem__(self, attribute):
        return self.attributes.get(attribute)

    def __iter__(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child

    def all(self, selector):
        """The elements with a tag such as `td`, or a class such as `.rp-bar`."""
        if selector.startswith("."):
            return [each for each in self if selector[1:] in (each["class"] or "").split()]
        return [each for each in self if each.tag == selector]

    def one(self, selector):
        (element,) = self.all(selector)
        return element

    def texts(self, selector):
        return [each.text for each in self.all(selector)]

    def links(self):
        return {each.text: each["href"] for each in self.all("a") if each.text}

    @property
    def raw_text(self):
        is_permalink = self["class"] == "headerlink"
        parts = (each if isinstance(each, str) else each.raw_text for each in self.children)
        return "" if is_permalink else "".join(parts)

    @property
    def text(self):
        return " ".join(self.raw_text.split())

    @cached_property
    def ids(self):
        return Counter(each["id"] for each in self if each["id"])


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("document")]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.open.pop().tag == tag, f"a stray </{tag}> at {self.getpos()}"

    def handle_data(self, text):
        self.open[-1].children.append(text)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    return parser.open[0]


class Site:
    def __init__(self, folder):
        self.folder = folder

    def page(self, address):
        return parse((self.folder / address / "index.html").read_text("utf-8"))

    def article(self, address):
        return self.page(address).one("article")

    def articles(self):
        """Return the HTML of each page's article, by the name of its file."""
        pages = {name: text for name, text in self.files().items() if name.endswith("index.html")}
        return {name: re.findall(rb"(?s)<article.*</article>", pages[name]) for name in pages}

    def folders(self, address=""):
        return {each.name for each in (self.folder / address).iterdir() if each.is_dir()}

    def files(self):
        return files_in(self.folder)

    def faults(self):
        """Repeated ids, and links that would be dead with the site under a sub-path."""
        paths = self.folder.rglob("index.html")
        names = (path.relative_to(self.folder).as_posix() for path in paths)
        pages = {name: self.page(name.removesuffix("index.html")) for name in names}
        faults = []
        for name, page in pages.items():
            faults += [f"{name} repeats #{id}" for id, count in page.ids.items() if count > 1]
            links = {each["href"] or each["src"] for each in page} - {None}
            faults += [f"{name}: {link}" for link in links if self._is_dead(name, link, pages)]
        return faults

    def _is_dead(self, name, link, pages):
        url = urlsplit(urljoin(SUB_PATH + name, link))
        if url.scheme or url.netloc:
            return False
        target = unquote(url.path) + "index.html" * url.path.endswith("/")
        if not target.startswith(SUB_PATH):
            return True
        target = target.removeprefix(SUB_PATH)
        if url.fragment and target in pages:
            named = (each["name"] for each in pages[target].all("a"))
            return unquote(url.fragment) not in {*pages[target].ids, *named}
        return not (self.folder / target).is_file()


def destination(address, link):
    """Where a link on the page at `address` leads, from the site's root."""
    return unquote(urljoin(f"/{address}/".replace("//", "/"), link)).removeprefix("/")
