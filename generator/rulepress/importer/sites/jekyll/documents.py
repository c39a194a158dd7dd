"""Which of a Jekyll site's files it published, and each page's settings and address."""

import datetime
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from ....diagnostics import Refusal, SourceFile
from ....model.display import slug, title_of
from ..old_site import is_markdown
from ..values import as_list, as_mapping, as_words, read_values

FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)

_TOOLING = re.compile(
    r"""(?x) (?:vendor|gemfiles)/.* | (?:scripts?|bin)/(?!.*\.(?:md|markdown|pdf|png|jpe?g)$).*
      | (?:Gem|Rake|Make|Docker|Proc)file(?:\.\w+)? | package(?:-lock)?\.json | yarn\.lock
      | .*\.(?:gemspec|rb|py|sh|bat|ps1|toml|lock|ru) | docker-compose\.ya?ml | 404\.\w+
      | (?:sitemap|feed|atom|browserconfig)\.xml | .*\.webmanifest"""
)
# GitHub Pages makes a page of any other Markdown file, even without front matter.
_ABOUT_THE_REPOSITORY = re.compile(
    r"(?i)(?:readme|contributing|code.of.conduct|security|(?:issue|pull_request)_template)\.\w+"
)
_POST = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)-(.+)")
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}


@dataclass(eq=False)
class SitePage:
    source: str  # its path in the site
    origin: str  # the same, but for the `_` of a collection and the name of the first page
    file: SourceFile
    values: dict[str, Any]  # its front matter, over the site's defaults
    body: str
    collection: str = ""
    address: str = ""

    @property
    def title(self) -> str:
        heading = re.match(r"\s*#{1,3} +(.+)", self.body)
        return as_words(self.values.get("title")) or (heading[1].strip() if heading else "")

    @property
    def is_published(self) -> bool:
        """Return whether the book will publish it, which heeds other tools' keys too."""
        is_hidden = any(self.values.get(key) is True for key in ("hidden", "draft", "private"))
        is_withheld = any(self.values.get(key) is False for key in ("published", "publish"))
        return not (is_hidden or is_withheld or self.collection == "drafts")

    def words(self, key: str) -> str:
        return as_words(self.values.get(key))


class SiteFiles:
    def __init__(
        self, config: dict[str, Any], files: dict[str, Path], read: Callable[[Path], SourceFile]
    ) -> None:
        self._config, self._files, self._read = config, files, read
        self._collections = _collections_in(config)
        self.published: dict[str, Path] = {}  # by origin
        self.documents: list[SitePage] = []
        self.data_only: list[SitePage] = []  # of the collections that make no pages
        for source, path in files.items():
            self._add(source, path)
        self._name_first_page()

    def _add(self, source: str, path: Path) -> None:
        collection, inside = self._collection_of(source)
        if self._is_excluded(source, inside):
            return
        origin = f"{collection}/{inside}" if collection not in ("", "drafts") else source
        origin = source if origin in self._files else origin
        settings = self._collections.get(collection, {})
        makes_pages = collection in ("", "posts", "drafts") or settings.get("output") is True
        if is_markdown(source) or source.lower().endswith((".html", ".htm")):
            file = self._read(path)
            front = FRONT_MATTER.match(file.text)
            if not front and self._is_about_the_repository(source):
                return
            if front or is_markdown(source):
                body = file.text[front.end() if front else 0 :]
                values = self._defaults(source, collection) | _values_in(file, front)
                document = SitePage(source, origin, file, values, body, collection)
                document.address = self._address(document, inside)
                (self.documents if makes_pages else self.data_only).append(document)
        if makes_pages:
            self.published[origin] = path

    def _collection_of(self, source: str) -> tuple[str, str]:
        """Return a file's collection, or "" if it is in none, and its path in that."""
        folder = as_words(self._config.get("collections_dir")).strip("./")
        top, _, inside = source.removeprefix(f"{folder}/").partition("/")
        if top.startswith("_") and top[1:] in self._collections and inside:
            return top[1:], inside
        _, is_post, inside = source.partition("/_posts/")
        return ("posts", inside) if is_post else ("", source)

    def _is_excluded(self, source: str, inside: str) -> bool:
        parts = inside.split("/")
        included = [as_words(each).strip("/") for each in as_list(self._config.get("include"))]
        if source in included:
            return False
        special = [part for part in parts if part.startswith(("_", "#")) or part.endswith("~")]
        if any(part not in (*included, "_redirects", "_headers") for part in special):
            return True
        patterns = (as_words(each) for each in as_list(self._config.get("exclude")))
        patterns = (each.removeprefix("./").strip("/") for each in patterns)
        is_named = any(fnmatchcase(source, p) or fnmatchcase(source, f"{p}/*") for p in patterns)
        return is_named or bool(_TOOLING.fullmatch(source))

    def _is_about_the_repository(self, source: str) -> bool:
        if not _ABOUT_THE_REPOSITORY.fullmatch(source):
            return False
        has_index = any(posixpath.splitext(name)[0] == "index" for name in self._files)
        return has_index or not source.lower().startswith("readme")

    def _defaults(self, source: str, collection: str) -> dict[str, Any]:
        """Return the values that `defaults` gives a file. The longer path wins."""
        fitting = []
        for default in map(as_mapping, as_list(self._config.get("defaults"))):
            scope = as_mapping(default.get("scope"))
            path, kind = as_words(scope.get("path")).strip("./"), as_words(scope.get("type"))
            is_inside = not path or fnmatchcase(source, path) or fnmatchcase(source, f"{path}/*")
            if is_inside and kind in ("", collection or "pages"):
                fitting.append((len(path), bool(kind), as_mapping(default.get("values"))))
        ordered = sorted(fitting, key=lambda each: each[:2])
        return {key: value for *_, values in ordered for key, value in values.items()}

    def _address(self, document: SitePage, inside: str) -> str:
        folder, name = posixpath.split(posixpath.splitext(inside)[0])
        style = as_words(self._config.get("permalink")) or "date"
        style = _STYLES.get(style, style)
        ending = "/" if style.endswith("/") else ".html"
        settings = self._collections.get(document.collection, {})
        template = document.words("permalink") or as_words(settings.get("permalink"))
        if document.collection == "posts":
            template = template or style
        elif document.collection:
            template = template or f"/:collection/:path{ending}"
        elif not template:
            indexes = (f"{folder}/index.{each}".lstrip("/") for each in ("md", "html"))
            has_index = any(index in self._files for index in indexes)
            is_index = name == "index" or (name.lower() == "readme" and not has_index)
            template = "/:path/" if is_index else f"/:path/:basename{ending}"
        blanks = dict(_blanks(document, folder, name))
        filled = re.sub(f":({'|'.join(blanks)})", lambda blank: blanks[blank[1]], template)
        address = re.sub("/+", "/", f"/{filled}")
        return address if address.endswith(("/", ".html", ".htm")) else f"{address}.html"

    def _name_first_page(self) -> None:
        """Make an `index` of the page whose `permalink` is the site's root."""
        at_root = [each for each in self.documents if each.address == "/" and each.is_published]
        first = max(at_root, key=lambda each: bool(each.words("permalink")), default=None)
        for readme in (d for d in at_root if d is not first and d.source.lower() == "readme.md"):
            self.documents.remove(readme)
            del self.published[readme.origin]
        if first and not any(posixpath.splitext(name)[0] == "index" for name in self.published):
            path, first.origin = self.published.pop(first.origin), "index.md"
            self.published[first.origin] = path


def _collections_in(config: dict[str, Any]) -> dict[str, dict[str, Any]]:
    written = config.get("collections")
    named = as_mapping(written) or dict.fromkeys(map(as_words, as_list(written)))
    named = {"posts": None, "drafts": None, **named}
    return {name: as_mapping(settings) for name, settings in named.items() if name}


def _values_in(file: SourceFile, front: re.Match[str] | None) -> dict[str, Any]:
    try:
        return as_mapping(read_values(file, *front.span(1))) if front else {}
    except Refusal:  # which reading the page reports
        return {}


def _blanks(document: SitePage, folder: str, name: str) -> Iterator[tuple[str, str]]:
    """Yield what a permalink's blanks stand for. A post also gets its date and title here."""
    values, post = document.values, _POST.fullmatch(name)
    if post and document.collection == "posts":
        name = post[4]
        written = re.match(r"(\d{4})-(\d\d?)-(\d\d?)", document.words("date")) or post
        try:
            day = datetime.date(int(written[1]), int(written[2]), int(written[3]))
        except ValueError:
            day = datetime.date.min
        values["date"] = day
        if day > datetime.date.today():
            values["published"] = False
        yield from zip(("year", "month", "day", "y_day"), f"{day:%Y %m %d %j}".split(), strict=True)
        yield from {"i_month": str(day.month), "i_day": str(day.day)}.items()
    if document.collection and not document.title:
        values["title"] = title_of(name.replace("-", "_"))
    given = [*as_list(values.get("category")), *as_list(values.get("categories"))]
    folders, is_post, _ = document.source.partition("/_posts/")
    above = folders.split("/") if is_post else []
    categories = [*above, *(word for each in given for word in as_words(each).split())]
    own_name = document.words("slug") or name
    yield "categories", "/".join(categories).lower()
    yield "collection", document.collection
    yield "path", posixpath.join(folder, name) if document.collection else folder
    yield "basename", name
    yield "name", slug(name.replace("_", "-"))
    yield "slug", slug(own_name.replace("_", "-"))
    yield "title", own_name.replace(" ", "-")
    yield "output_ext", ".html"
