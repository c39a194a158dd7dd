"""A project's mkdocs.yml, and the MkDocs settings that it gives each edition."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from ..diagnostics import SourceFile, Span

TEMPLATES = "site_templates"
TOC_DEPTH = 3  # the lowest heading that a page's contents list

_PASSED_ON = ("copyright", "repo_url", "repo_name", "extra_css", "extra_javascript")


@dataclass(frozen=True)
class Settings:
    file: SourceFile = field(default_factory=lambda: SourceFile("mkdocs.yml"))
    values: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)  # the logo, styles and scripts it names
    folder: Path = Path()  # the one that the file is in
    plugins: dict[str, Any] = field(default_factory=dict)  # those to run, with their settings
    hooks: tuple[str, ...] = ()

    @property
    def plugins_and_hooks(self) -> list[str]:
        return [*self.plugins, *self.hooks]

    @property
    def site_name(self) -> str:
        return str(self.values.get("site_name", "Rulebooks"))

    @property
    def site_url(self) -> str:
        url = str(self.values.get("site_url", ""))
        return url and url.rstrip("/") + "/"

    @property
    def edit_url(self) -> str:
        """Return the address at which `rules_src` can be edited, or nothing without `edit_uri`."""
        uri, repository = (str(self.values.get(key) or "") for key in ("edit_uri", "repo_url"))
        if uri.startswith(("?", "#")):  # some hosts take the path as a query
            return f"{repository}{uri.rstrip('/')}/"
        return uri and urljoin(f"{repository.rstrip('/')}/", uri).rstrip("/") + "/"

    @property
    def extra(self) -> dict[str, Any]:
        return dict(self.values.get("extra", {}))

    @property
    def publishes_draft(self) -> bool:
        return self.extra.get("publish_draft") is not False

    @property
    def theme(self) -> dict[str, Any]:
        theme = self.values.get("theme", {})
        return {"name": theme} if isinstance(theme, str) else dict(theme)

    def place_of(self, *words: str) -> Span:
        """Return the place of the first of these keys or values that the file has."""
        patterns = (rf"(?m)^[^#\n]*?(?<![\w/.-])({re.escape(each)})(?![\w/-])" for each in words)
        found = next(filter(None, (re.search(each, self.file.text) for each in patterns)), None)
        return Span(self.file, *found.span(1)) if found else self.file.top

    def for_mkdocs(self, name: str, path: str, defaults: dict[str, Any]) -> dict[str, Any]:
        """Return the settings of the part of the site at `path`, escaped for Material."""
        theme = defaults | self.theme
        # Every page is staged as an index.md, which this feature would take for its section's.
        features = [each for each in theme.get("features") or [] if each != "navigation.indexes"]
        return {
            **{key: self.values[key] for key in _PASSED_ON if key in self.values},
            "site_name": escape(name),
            "site_author": escape(self.values.get("site_author", "")) or None,
            "site_url": self.site_url and self.site_url + path,
            "edit_uri": "",
            "exclude_docs": "!/templates/",
            "theme": {**theme, "name": "material", "features": features},
            "extra": {key: value for key, value in self.extra.items() if key != "version"},
            "markdown_extensions": [
                "attr_list",
                {"toc": {"permalink": True, "toc_depth": TOC_DEPTH}},
            ],
            "plugins": [],
        }
