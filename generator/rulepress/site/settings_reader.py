"""Reads mkdocs.yml, and reports what is wrong in it or has no effect."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from ..diagnostics import Code, Refusal, Report, SourceFile, Text, closest, did_you_mean
from ..frontend.source.files import Sources
from ..util.html import is_script
from .plugin_settings import with_plugins
from .settings import TEMPLATES, Settings

if TYPE_CHECKING:
    from ..model import MarkdownExtension

_TEXTS = ("site_name", "site_description", "site_author", "site_url", "site_dir", "copyright")
_KINDS: dict[str, type] = {
    **dict.fromkeys([*_TEXTS, "repo_url", "repo_name"], str),
    **dict.fromkeys(["extra_css", "extra_javascript"], list),
    "extra": dict,
}
_THEME_KINDS: dict[str, type] = {"features": list, "icon": dict, "logo": str, "favicon": str}
_EXTRA_KINDS: dict[str, type] = {"publish_draft": bool}
_KIND_NAMES: dict[type, str] = {
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "a set of keys",
}

# What the `mkdocs` command reads before it hands over.
_FOR_MKDOCS = ("docs_dir", "dev_addr", "remote_branch", "remote_name", "strict", "watch")
_KNOWN = (*_KINDS, *_FOR_MKDOCS, "edit_uri", "theme", "plugins", "hooks", "markdown_extensions")
_INSTEAD = {
    "nav": "order a book's pages under `nav` in its book.yaml",
    "use_directory_urls": "remove it: every page's address ends in `/`",
}


def read_settings(path: Path, sources: Sources, report: Report) -> Settings:
    if not path.is_file():
        return Settings()
    file = SourceFile(path.name, Sources(path.parent).read_text(path).text)
    settings = Settings(file, values_in(path, file, report))
    with report.all_or_nothing():
        _check_kinds(settings, settings.values, _KINDS, report)
        if not isinstance(settings.values.get("theme", ""), str):
            _check_kinds(settings, settings.values, {"theme": dict}, report)
    with report.all_or_nothing():
        _check_kinds(settings, settings.theme, _THEME_KINDS, report)
        _check_kinds(settings, settings.extra, _EXTRA_KINDS, report)
        _check_addresses(settings, report)
        _check_language(settings, report)
    for name, hint in _unused(settings):
        message = f"`{name}` has no effect on a rulebook site"
        report.warning(Code.UNUSED_SETTING, settings.place_of(name), message, hint)
    settings = with_plugins(replace(settings, folder=path.resolve().parent), report)
    settings = _without_bad_edit_uri(settings, report)
    return replace(settings, files=dict(_named_files(settings, sources, report)))


def read_extensions(path: Path) -> "tuple[MarkdownExtension, ...]":
    """Return the Markdown extensions that the file lists. `read_settings` reports its faults."""
    with suppress(OSError, Refusal):
        if re.search(rb"markdown_extensions|INHERIT|\0", path.read_bytes()):
            from ..frontend.source.markdown.extensions import listed_extensions  # slow to load

            values = values_in(path, SourceFile(path.name), Report())
            return listed_extensions(values.get("markdown_extensions"))
    return ()


def values_in(path: Path, file: SourceFile, report: Report) -> dict[str, Any]:
    """Return the settings as MkDocs reads them, with `!ENV` and `INHERIT`."""
    # Slow to load, and a project needs no settings.
    import yaml
    from mkdocs.exceptions import MkDocsException
    from mkdocs.utils.yaml import get_yaml_loader, yaml_load

    loader = get_yaml_loader(yaml.SafeLoader)
    # Markdown extensions' tags are read as nothing or as text, so that no code runs.
    loader.add_multi_constructor("!relative", lambda *_: None)
    loader.add_multi_constructor("tag:yaml.org,2002:python/", lambda _, n, __: f"!!python/{n}")
    try:
        with path.open("rb") as stream:
            values = yaml_load(stream, loader)
    except (MkDocsException, yaml.YAMLError, OSError, AttributeError, TypeError) as error:
        from ..frontend.source.yaml.reader import read_yaml

        with report.all_or_nothing():
            read_yaml(Text.of(file), report)
        raise Refusal.of(Code.BAD_SETTING, file.top, str(error), "correct it") from None
    if not isinstance(values, dict):
        hint = "write one to a line, such as `site_name: Rulebooks`"
        raise Refusal.of(Code.BAD_SETTING, file.top, "this should be a set of settings", hint)
    return {str(key): value for key, value in values.items() if value is not None}


def _check_kinds(
    settings: Settings, values: dict[str, Any], kinds: dict[str, type], report: Report
) -> None:
    for key, kind in kinds.items():
        if values.get(key) is not None and not isinstance(values[key], kind):
            hint = "put it in quotes" if kind is str else f"make it {_KIND_NAMES[kind]}"
            message = f"`{key}` should be {_KIND_NAMES[kind]}"
            report.error(Code.BAD_SETTING, settings.place_of(key), message, hint)


def _check_addresses(settings: Settings, report: Report) -> None:
    in_full = "give the whole address, such as `https://example.org/rules/`"
    for key in ("site_url", "repo_url"):
        if (url := settings.values.get(key)) and not re.match(r"https?://[^/\s]", url):
            report.error(
                Code.BAD_SETTING, settings.place_of(key), f"`{url}` is no address", in_full
            )
    links = settings.extra.get("header_links") or []
    if not isinstance(links, list) or not all(map(_is_link, links)):
        hint = "list each as `- {title: Discord, url: https://…}`"
        message = "every header link needs a `title` and a `url`"
        report.error(Code.BAD_SETTING, settings.place_of("header_links"), message, hint)
        return
    for url in (str(link["url"]) for link in links):
        # A relative address would lead somewhere else from every page.
        if is_script(url) or not re.match(r"[a-z]+:|/", url):
            place = settings.place_of(url, "header_links")
            report.error(Code.BAD_SETTING, place, f"`{url}` is no address", in_full)


def _without_bad_edit_uri(settings: Settings, report: Report) -> Settings:
    """Return the settings, less an `edit_uri` that gives no whole address."""
    if not settings.values.get("edit_uri") or re.match(r"https?://[^/\s]", settings.edit_url):
        return settings
    message = "`edit_uri` gives no whole address, so no page links to its source"
    hint = "add `repo_url`, and write `edit_uri: edit/main/rules_src/`"
    report.warning(Code.UNUSED_SETTING, settings.place_of("edit_uri"), message, hint)
    return replace(settings, values={**settings.values, "edit_uri": ""})


def _check_language(settings: Settings, report: Report) -> None:
    if (language := str(settings.theme.get("language") or "en")) != "en":
        from .theme import material_languages  # slow to load

        if language not in material_languages():
            message = f"Material has no language `{language}`"
            hint = did_you_mean(language, material_languages(), "its languages are {}")
            report.error(Code.BAD_SETTING, settings.place_of("language"), message, hint)


def _is_link(link: object) -> bool:
    return isinstance(link, dict) and bool(link.get("title") and link.get("url"))


def _unused(settings: Settings) -> Iterator[tuple[str, str]]:
    """Yield each key or name that changes nothing, with what to do about it."""
    for key in settings.values.keys() - _KNOWN:
        meant = (f"did you mean `{each}`?" for each in closest(key, _KNOWN))
        yield key, _INSTEAD.get(key) or next(meant, "remove it")
    if (name := settings.theme.get("name")) not in (None, "material"):
        yield str(name), "write `material`, which the theme is built on"
    if TEMPLATES not in PurePosixPath(str(settings.theme.get("custom_dir") or TEMPLATES)).parts:
        yield "custom_dir", f"move its files to {TEMPLATES}/"


def _named_files(
    settings: Settings, sources: Sources, report: Report
) -> Iterator[tuple[str, bytes]]:
    """Yield each file that the settings name among the sources. Report any that is nowhere."""
    for address in _local_addresses(settings):
        name = unquote(urlsplit(address).path)
        is_inside = ".." not in PurePosixPath(name).parts
        if is_inside and (sources.root / name).is_file():
            yield name, sources.read_bytes(sources.root / name, is_source=False)
        elif not (is_inside and _is_in_theme(name, sources.root.parent)):
            hint = f"put it in {TEMPLATES}/ or {sources.root.name}/, and give its path from there"
            message = f"there is no file `{name}`"
            report.error(Code.MISSING_FILE, settings.place_of(address), message, hint)


def _is_in_theme(name: str, project: Path) -> bool:
    from .theme import Theme  # slow to load

    return Theme(project / TEMPLATES).has(name)


def _local_addresses(settings: Settings) -> list[str]:
    named = [
        *settings.values.get("extra_css", []),
        *settings.values.get("extra_javascript", []),
        *map(settings.theme.get, ("logo", "favicon")),
    ]
    addresses = (each.get("path") if isinstance(each, dict) else each for each in named)
    return [str(each) for each in addresses if each and not re.match(r"[a-z]+:|/", str(each))]
