"""Imports a MkDocs site. None of its plugins, hooks or extensions is loaded."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import pathspec

from ....diagnostics import Code, Refusal, Report
from ....frontend.source.files import is_file
from ....frontend.source.markdown.extensions import BUILT_IN, SNIPPETS, listed_extensions, names_of
from ....frontend.source.markdown.mkdocs import indent_edits, mark_edits, tab_edits, with_tabs
from ....site.plugin_settings import listed_plugins
from ....util.html import is_outside_link
from ...front_matter_keys import set_key
from ...imported_page import ImportedPage
from ...originals import Originals
from ...reading.comments import lift_comments
from ..active_html import remove_active_html
from ..addresses import OldAddresses
from ..menu import MenuItem
from ..old_site import OldSite, files_under, is_markdown, language_of
from ..values import as_list, as_mapping, as_words, read_values
from .macros import fill_variables
from .snippets import SiteSnippets

_CARRIED_PLUGINS = ("search", "redirects", "rulepress", "section-index", "exclude", "offline")
_VARIABLE_PLUGINS = ("macros", "markdownextradata")
_NOT_NEEDED = ("toc", "meta", "wikilinks", "pymdownx.b64", "pymdownx.pathconverter")
_DIAGRAM = re.compile(r"(?m)^[ \t]*(?:```|~~~)+ *\{? *\.?(mermaid)")
_MOST_PARENTS = 10


class MkDocsSite(OldSite):
    keeps_markdown = True

    @classmethod
    def at(
        cls, settings: Path, found: Originals, book_ids: list[str], report: Report
    ) -> Self | None:
        """Return the site, or None if its folder of pages is not among what is imported."""
        site = cls(settings, found, book_ids, report)
        if any(map(is_markdown, site._files)):
            site._start()
            return site
        if settings in found.files.values():
            message = "its folder of pages is not among what is imported, so this file is not read"
            site.lose_setting("docs_dir", message, "import the folder that holds them both")
        return None

    def __init__(self, settings: Path, found: Originals, book_ids: list[str], report: Report):
        super().__init__(settings, found, book_ids, report)
        self._folder, self._config = settings.parent, self._read_config(settings, _MOST_PARENTS)
        self._is_the_projects = settings not in found.files.values()
        docs = self._folder / (as_words(self._config.get("docs_dir")) or "docs")
        self._files = files_under(found, docs)
        self._plugins = {n: as_mapping(each) for n, each in listed_plugins(self._config).items()}
        self._theme = as_mapping(self._config.get("theme"))
        self._extensions = listed_extensions(self._config.get("markdown_extensions"))
        snippets = next((each.settings for each in self._extensions if each.name == SNIPPETS), {})
        bases = [self._folder / as_words(e) for e in as_list(snippets.get("base_path") or ".")]
        self._snippets = SiteSnippets(found.sources.root, bases, self.text_of, self.lose)
        self._appended = list(map(as_words, as_list(snippets.get("auto_append"))))
        self.book_files = self._snippets.files

    def _start(self) -> None:
        config = self._config
        globs = as_list(self._plugins.get("exclude", {}).get("glob"))
        excluded = self._patterns(["/templates/", config.get("exclude_docs"), *globs])
        published = {n: path for n, path in self._files.items() if not excluded.match_file(n)}
        for index in [name for name in published if posixpath.basename(name) == "index.md"]:
            published.pop(index.removesuffix("index.md") + "README.md", None)  # as MkDocs does
        if not any(map(is_markdown, published)):
            message, hint = "these settings leave the site without a page", "check `exclude_docs`"
            raise Refusal.of(Code.UNREADABLE_FILE, self.settings_file.top, message, hint)
        self._drafts = self._patterns([config.get("draft_docs")])
        self.keep_only(published, filter(is_markdown, published))
        self.changes.site_url = url = as_words(config.get("site_url"))
        self.changes.site_name = as_words(config.get("site_name"))
        self.addresses = OldAddresses(url, self.originals.files)
        for origin in filter(is_markdown, published):
            self.addresses.add_page(origin, self._address_of(origin))
        extensions = dict(self._carried_extensions())
        self.changes.extensions = {} if self._is_the_projects else extensions
        if self._is_the_projects:
            self._keep_named_files()
            self._warn_that_code_will_run()
        else:
            self._warn_of_code()

    def book_settings(self) -> dict[str, str]:
        notice = as_words(self._config.get("copyright"))
        return {
            "title": as_words(self._config.get("site_name")),
            "description": as_words(self._config.get("site_description")),
            "language": language_of(self._theme.get("language") or self._theme.get("locale")),
            "credit": "" if self._is_the_projects else self.footer(notice),
            "logo": as_words(self._theme.get("logo")),
            "markdown": "mkdocs",
        }

    def rewrite(self, page: ImportedPage) -> None:
        names = names_of(self._extensions)
        if self._drafts.match_file(page.origin):
            self.hide(page)
        if SNIPPETS in names:
            is_plain = self._snippets.is_plain
            own = [name for name in self._appended if self._is_the_projects or not is_plain(name)]
            page.append("".join(f'\n--8<-- "{name}"\n' for name in own))
            self._snippets.rewrite(page)
            lift_comments(page, self.report)  # those of what it took in
            page.comments.sort()
        page.edit(tab_edits(page.text))
        page.edit(indent_edits(page.text))
        if any(name in self._plugins for name in _VARIABLE_PLUGINS):
            own_values = {"meta": page.settings, "title": page.title}
            variables = {**as_mapping(self._config.get("extra")), **page.settings}
            variables |= {"config": self._config, "page": own_values}
            fill_variables(page, variables, self.lose)
        remove_active_html(page, self.report)
        page.edit(mark_edits(page.text, names))
        if diagram := _DIAGRAM.search(page.text):
            message = "no page fetches Mermaid by itself, so this page's diagrams show as code"
            hint = "put mermaid.min.js in site_templates/, and name it under `extra_javascript`"
            self.lose(page.place(diagram.start(1), "mermaid"), message, hint)

    def as_written(self, text: str) -> str:
        return with_tabs(text)

    def arrange(self, pages: dict[str, ImportedPage]) -> None:
        if self._config.get("nav"):
            self.menu = list(self._items(self._config["nav"], "", pages))
        for old, new in as_mapping(self._plugins.get("redirects", {}).get("redirect_maps")).items():
            target = as_words(new).partition("#")[0]
            if target in pages:
                self.addresses.add_page(old, self._address_of(old), target)
            else:
                message = f"`{as_words(new)}` is no page of this book, so `{old}` does not forward"
                self.lose_setting(old, message, "name its address in some page's `redirect_from`")
        left, files = self.changes.left_behind, self.found.files
        left[:] = [name for name in left if files[name] not in self._snippets.used]

    def _items(
        self, written: object, title: str, pages: dict[str, ImportedPage]
    ) -> Iterator[MenuItem]:
        if isinstance(written, dict):
            for key, value in written.items():
                yield from self._items(value, as_words(key), pages)
        elif isinstance(written, list):
            items = [item for each in written for item in self._items(each, "", pages)]
            is_headed = items and not items[0].title and _is_index(items[0].origin)
            if not title:
                yield from items
            elif is_headed:  # a section's own page, which its title then leads to
                yield MenuItem(title, items[0].origin, children=items[1:])
            else:
                yield MenuItem(title, children=items)
        elif (name := as_words(written)) and is_outside_link(name):
            yield MenuItem(title, url=name)
        elif page := pages.get(self.addresses.target_of(name, "") or "") if name else None:
            if title and not page.stated_title:
                set_key(page, "title", title)
            yield MenuItem(title, page.origin)
        elif not self._drafts.match_file(name):
            yield from self.outside_link(title, name or title)

    def _patterns(self, written: list[object]) -> pathspec.GitIgnoreSpec:
        """Return patterns that are written as in .gitignore. A faulty one must publish nothing."""
        lines = [line for each in written if isinstance(each, str) for line in each.splitlines()]
        try:
            return pathspec.GitIgnoreSpec.from_lines(lines)
        except (ValueError, re.error) as error:
            message = f"it cannot be told which pages were left out: {error}"
            hint = "correct `exclude_docs` or `draft_docs`, and import again"
            raise Refusal.of(Code.BAD_SETTING, self.settings_file.top, message, hint) from None

    def _address_of(self, origin: str) -> str:
        stem = posixpath.splitext(origin)[0]
        folder = posixpath.dirname(origin)
        if _is_index(origin):
            return f"/{folder}/".replace("//", "/")
        return f"/{stem}.html" if self._config.get("use_directory_urls") is False else f"/{stem}/"

    def _read_config(self, path: Path, depth: int) -> dict[str, Any]:
        values = as_mapping(read_values(self.text_of(path)))
        if not (name := as_words(values.get("INHERIT"))):
            return values
        parent = (path.parent / name.replace("\0", "")).resolve()
        if depth and parent.is_relative_to(self.found.sources.root) and is_file(parent):
            return _merged(self._read_config(parent, depth - 1), values)
        message = f"`{name}` is not among what is imported, so its settings are not read"
        self.lose_setting(name, message, "import a folder that holds it too")
        return values

    def _carried_extensions(self) -> Iterator[tuple[str, dict[str, Any]]]:
        for extension in self._extensions:
            if extension.name == SNIPPETS:
                plain = filter(self._snippets.is_plain, self._appended)
                kept = list(filter(None, map(self._snippets.keep, plain)))
                yield SNIPPETS, {"auto_append": kept} if kept else {}
            elif extension.name in BUILT_IN and extension.name not in _NOT_NEEDED:
                yield extension.name, _without_code(extension.settings)
            elif extension.name not in BUILT_IN and not self._is_the_projects:
                self._warn_of(extension.name, "extension", "markdown_extensions")

    def _warn_of_code(self) -> None:
        for name in (each for each in self._plugins if each not in _CARRIED_PLUGINS):
            self._warn_of(name, "plugin", "plugins")
        for name in map(as_words, as_list(self._config.get("hooks"))):
            self._warn_of(name, "hook", "hooks")
        for key in ("extra_css", "extra_javascript", "custom_dir", "palette"):
            if self._config.get(key) or self._theme.get(key):
                message = f"a book has a look of its own, so `{key}` is not brought in"
                hint = "set `colors` in book.yaml, or add it to mkdocs.yml"
                self.lose_setting(key, message, hint)

    def _warn_that_code_will_run(self) -> None:
        for name in map(as_words, as_list(self._config.get("hooks"))):
            message = f"this mkdocs.yml is now the project's own, so a build will run `{name}`"
            self.lose_setting(name, message, "remove it from `hooks` unless you trust it")

    def _warn_of(self, name: str, kind: str, key: str) -> None:
        message = f"an import brings in no code, so the {kind} `{name}` is left behind"
        hint = f"if you trust it, list it under `{key}` in your mkdocs.yml"
        self.lose_setting(name, message, hint)

    def _keep_named_files(self) -> None:
        """Put beside the books the files that mkdocs.yml names, as it stays the project's."""
        extras = map(self._config.get, ("extra_css", "extra_javascript"))
        named = [each for written in extras for each in as_list(written)]
        for each in [*named, self._theme.get("logo"), self._theme.get("favicon")]:
            name = as_words(as_mapping(each).get("path", each))
            if name in self._files and not name.lower().endswith((".md", ".yml", ".yaml")):
                self.changes.files[name] = self.found.sources.read_bytes(self._files[name])


def _is_index(origin: str) -> bool:
    return posixpath.splitext(posixpath.basename(origin))[0] in ("index", "README")


def _merged(parent: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    both = (k for k in own if isinstance(own[k], dict) and isinstance(parent.get(k), dict))
    return parent | own | {key: _merged(parent[key], own[key]) for key in both}


def _without_code(value: Any) -> Any:
    """Return settings without those that were Python code, and so were read as nothing."""
    if isinstance(value, dict):
        return {key: _without_code(each) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return [_without_code(each) for each in value if each is not None]
    return value
