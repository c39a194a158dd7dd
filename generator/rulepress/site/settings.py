"""A project's mkdocs.yml, and the MkDocs settings that it gives each edition."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import yaml
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import yaml_load

from ..diagnostics import Code, Refusal, Report, SourceFile, Span, Text
from ..source.html import is_script
from ..source.texts import Sources
from ..source.yaml_reader import read_yaml

_PASSED_ON = ("site_author", "copyright", "repo_url", "repo_name", "extra_css", "extra_javascript")
_UNUSED = {
    "nav": "order a book's pages under `nav` in its book.yaml",
    "markdown_extensions": "remove it: tables, footnotes and admonitions are always on",
    "hooks": "remove it, and change the look in site_templates/",
    "use_directory_urls": "remove it: every page's address ends in `/`",
}
_KINDS = {"site_name": str, "site_url": str, "site_dir": str, "extra": dict, "theme": dict | str}


@dataclass(frozen=True)
class Settings:
    file: SourceFile = field(default_factory=lambda: SourceFile("mkdocs.yml"))
    values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path, report: Report) -> Settings:
        if not path.is_file():
            return cls()
        file = SourceFile(path.name, Sources(path.parent).read_text(path).text)
        try:
            with path.open("rb") as stream:
                values = yaml_load(stream)
        except (MkDocsException, yaml.YAMLError, OSError, AttributeError, TypeError) as error:
            with report.all_or_nothing():
                read_yaml(Text.of(file), report)  # it words a syntax error better
            raise Refusal.of(Code.BAD_SETTING, file.top, str(error), "correct it") from None
        if not isinstance(values, dict):
            hint = "write one to a line, such as `site_name: Rulebooks`"
            raise Refusal.of(Code.BAD_SETTING, file.top, "this should be a set of settings", hint)
        settings = cls(file, {key: value for key, value in values.items() if value is not None})
        with report.all_or_nothing():
            settings._check(report)
        return settings

    @property
    def site_name(self) -> str:
        return str(self.values.get("site_name", "Rulebooks"))

    @property
    def site_url(self) -> str:
        url = str(self.values.get("site_url", ""))
        return url and url.rstrip("/") + "/"

    @property
    def extra(self) -> dict[str, Any]:
        return dict(self.values.get("extra", {}))

    def place_of(self, key: str) -> Span:
        found = re.search(rf"(?m)^[ -]*({re.escape(key)})\b", self.file.text)
        return Span(self.file, *found.span(1)) if found else self.file.top

    def for_mkdocs(self, name: str, path: str, theme: dict[str, Any]) -> dict[str, Any]:
        """The settings of the part of the site at `path`. Material escapes none of them."""
        own_theme = self.values.get("theme")
        theme = {**theme, **(own_theme if isinstance(own_theme, dict) else {})}
        # Every page is staged as an index.md, which this feature would take for its section's.
        features = [each for each in theme.get("features") or [] if each != "navigation.indexes"]
        return {
            **{key: self.values[key] for key in _PASSED_ON if key in self.values},
            "site_name": escape(name),
            "site_url": self.site_url and self.site_url + path,
            "edit_uri": "",
            "exclude_docs": "!/templates/",
            "theme": {**theme, "name": "material", "custom_dir": "../theme", "features": features},
            "extra": {key: value for key, value in self.extra.items() if key != "version"},
            "markdown_extensions": ["attr_list", {"toc": {"permalink": True, "toc_depth": 3}}],
            "plugins": [],
        }

    def _check(self, report: Report) -> None:
        for key, kind in _KINDS.items():
            if key in self.values and not isinstance(self.values[key], kind):
                wanted = "text" if kind is str else "a set of keys"
                message = f"`{key}` should be {wanted}"
                report.error(Code.BAD_SETTING, self.place_of(key), message, f"make it {wanted}")
                return
        if self.site_url and not re.match(r"https?://[^/\s]", self.site_url):
            hint = "give the whole address, such as `https://example.org/rules/`"
            report.error(Code.BAD_SETTING, self.place_of("site_url"), "this is no address", hint)
        links = self.extra.get("header_links") or []
        if not isinstance(links, list) or not all(map(_is_link, links)):
            hint = "list each as `- {title: Discord, url: https://…}`"
            message = "every header link needs a `title` and a `url`"
            report.error(Code.BAD_SETTING, self.place_of("header_links"), message, hint)
        plugins = self.values.get("plugins")
        names = [next(iter(p), "") if isinstance(p, dict) else p for p in _as_list(plugins)]
        others = {str(name): "remove it" for name in names if name not in ("rulepress", "search")}
        for key, hint in ({k: h for k, h in _UNUSED.items() if k in self.values} | others).items():
            message = f"`{key}` has no effect on a rulebook site"
            report.warning(Code.UNUSED_SETTING, self.place_of(key), message, hint)


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | dict) else []


def _is_link(link: object) -> bool:
    return (
        isinstance(link, dict) and {"title", "url"} <= {*link} and not is_script(str(link["url"]))
    )
