"""Loads a book's extensions of Python-Markdown. A stranger may have written the list."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from markdown import Extension, Markdown

from ....frontend.source.markdown.extensions import BUILT_IN, PYTHON_TAG, SNIPPETS
from ....model import MarkdownExtension
from .icons import EMOJI_SETTINGS

# Rulepress does their work itself. Several would read the disk or the web as a book tells them.
_NEVER_LOADED = ("meta", "toc", "wikilinks", "pymdownx.b64", "pymdownx.pathconverter", SNIPPETS)
# `codehilite` hands a text's own options to Pygments, which can then be made to write files.
_REPLACED = {"codehilite": ("pymdownx.highlight", "pymdownx.superfences")}
_IN_EVERY_SITE = (MarkdownExtension("tables"), MarkdownExtension("fenced_code"))
_FIXED: dict[str, dict[str, Any]] = {
    "pymdownx.arithmatex": {
        "generic": True,
        "tex_inline_wrap": ["", ""],
        "tex_block_wrap": ["", ""],
    },
    "pymdownx.blocks.tab": {"alternate_style": True},
    "pymdownx.emoji": EMOJI_SETTINGS,
    "pymdownx.tabbed": {"alternate_style": True},
}


def load(listed: Sequence[MarkdownExtension], own: Sequence[MarkdownExtension]) -> Markdown:
    """Return a parser with the listed extensions that can be loaded. `own` are mkdocs.yml's."""
    faulty = dict(loading_faults(listed, own))
    sound = [each for each in (*_IN_EVERY_SITE, *listed) if each.name not in faulty]
    by_name = {each.name: each for each in sound}
    for name in [name for each in sound for name in _REPLACED.get(each.name, ())]:
        by_name.setdefault(name, MarkdownExtension(name))
    instances = [made for each in by_name.values() for made in _instances(each, own)]
    return Markdown(extensions=instances)


def loading_faults(
    listed: Sequence[MarkdownExtension], own: Sequence[MarkdownExtension]
) -> Iterator[tuple[str, str]]:
    """Yield the name of each extension that cannot be loaded, with the reason."""
    for extension in listed:
        try:
            Markdown(extensions=_instances(extension, own)).convert("# A\n\n*b*")
        except KeyError as error:
            yield extension.name, f"it has no setting {error}, or lacks one"
        except Exception as error:
            yield extension.name, str(error) or type(error).__name__


def _instances(extension: MarkdownExtension, own: Sequence[MarkdownExtension]) -> list[Extension]:
    """Return the extension with its safe settings, or nothing if Rulepress does its work."""
    name = extension.name
    if name in _NEVER_LOADED or name in _REPLACED:
        return []
    if name not in BUILT_IN:
        named = next((each for each in own if each.name == name), None)
        if named is None:
            raise LookupError("mkdocs.yml does not list it")
        return [Markdown().build_extension(name, _without_code(named.settings))]
    make = import_module(name if "." in name else f"markdown.extensions.{name}").makeExtension
    if name.endswith("extra"):  # whose settings go unseen to the extensions inside it
        return [make()]
    settings, defaults = extension.settings, make().getConfigs()
    plain = {k: v for k, v in _without_code(settings).items() if not callable(defaults.get(k))}
    if "custom_fences" in settings:
        plain["custom_fences"] = list(map(_fence, settings["custom_fences"]))
    return [make(**plain | _FIXED.get(name, {}))]


def _without_code(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if PYTHON_TAG not in str(value)}


def _fence(written: dict[str, Any]) -> dict[str, Any]:
    """Return a kind of fence, which is formatted by one of pymdownx's own two functions."""
    from pymdownx.superfences import fence_code_format, fence_div_format

    format = str(written.get("format"))
    is_div = "fence_div_format" in format or written["class"] == "arithmatex"
    names = {key: str(written[key]) for key in ("name", "class")}
    return {**names, "format": fence_div_format if is_div else fence_code_format}
