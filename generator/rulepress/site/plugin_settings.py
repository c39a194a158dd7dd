"""Reads the plugins and hooks of mkdocs.yml, without running any of their code."""

from dataclasses import replace
from typing import Any

from ..diagnostics import Code, Report
from ..frontend.source.files import is_file
from .settings import Settings

_BUILT_IN = ("rulepress", "search")
# These work on a site's source files, which plugins do not see.
_INSTEAD = {
    **dict.fromkeys(["blog", "info", "meta", "projects", "tags"], "remove it"),
    "redirects": "give each page its old addresses under `redirect_from`",
}


def with_plugins(settings: Settings, report: Report) -> Settings:
    """Return the settings with the plugins and hooks that can be found, and warn of the others."""
    plugins, hooks = dict[str, Any](), list[str]()
    for name, options in listed_plugins(settings.values).items():
        place = settings.place_of(name, f"material/{name}", "plugins")
        if name in _BUILT_IN or (isinstance(options, dict) and options.get("enabled") is False):
            continue
        if name in _INSTEAD:
            message = f"`{name}` has no effect on a rulebook site"
            report.warning(Code.UNUSED_SETTING, place, message, _INSTEAD[name])
        elif _is_installed(name):
            plugins[name] = options or {}
        else:
            message = f"the plugin `{name}` is not installed, so it has no effect"
            report.warning(Code.UNUSED_SETTING, place, message, "install it with pip, or remove it")
    for name in map(str, _items(settings.values.get("hooks"))):
        if is_file(settings.folder / name):
            hooks.append(name)
        else:
            message = f"there is no file `{name}`, so this hook has no effect"
            hint = f"give its path from {settings.file.name}, or remove it"
            report.warning(Code.UNUSED_SETTING, settings.place_of(name, "hooks"), message, hint)
    return replace(settings, plugins=plugins, hooks=tuple(hooks))


def listed_plugins(values: dict[str, Any]) -> dict[str, Any]:
    """Return each plugin's settings by its name. mkdocs.yml has them as a list or a set of keys."""
    items = _items(values.get("plugins"))
    pairs = (pair for i in items for pair in (i.items() if isinstance(i, dict) else [(i, None)]))
    return {str(name).removeprefix("material/"): options for name, options in pairs}


def _items(written: object) -> list[Any]:
    return [each for each in (written if isinstance(written, list) else [written]) if each]


def _is_installed(name: str) -> bool:
    from importlib.metadata import entry_points  # slow to load

    return bool({name, f"material/{name}"} & entry_points(group="mkdocs.plugins").names)
