"""Gives a project what an imported site needs outside its book: host files and settings."""

import re
from contextlib import suppress
from typing import Any

import yaml

from ..diagnostics import Code, SourceFile
from ..importer.sites import ProjectChanges
from ..util.files import replace_files
from .folder import SOURCES, ProjectFolder

_KEY = "markdown_extensions"
# These let `mkdocs build` work as well as `rulepress build`.
_FOR_MKDOCS = {"docs_dir": SOURCES, "theme": {"name": "material"}, "plugins": ["rulepress"]}


def apply_changes(project: ProjectFolder, changes: ProjectChanges) -> None:
    """Add the files and the settings. Nothing that the project has is replaced."""
    for name, content in changes.files.items():
        path = project.sources.root / name
        if not path.exists():
            replace_files({path: content})
        elif not path.is_file() or path.read_bytes().strip() != content.strip():
            message = f"the project has a `{name}` already, so the site's own is left behind"
            place = project.sources.top_of(path)
            project.run.report.warning(Code.LOST_IN_IMPORT, place, message, "keep the right one")
    if project.settings_file.exists():
        _add_extensions(project, changes.extensions)
    else:
        replace_files({project.settings_file: _new_settings(changes)})


def _new_settings(changes: ProjectChanges) -> str:
    url = changes.site_url if re.match(r"https?://[^/\s]", changes.site_url) else ""
    values = {"site_name": changes.site_name or "Rulebooks", "site_url": url, **_FOR_MKDOCS}
    text = yaml.safe_dump(
        {k: v for k, v in values.items() if v}, allow_unicode=True, sort_keys=False
    )
    return _with_items(text, changes.extensions) or text


def _add_extensions(project: ProjectFolder, wanted: dict[str, dict[str, Any]]) -> None:
    path, report = project.settings_file, project.run.report
    own = {each.name: each.settings for each in project.markdown_extensions}
    missing = {name: settings for name, settings in wanted.items() if name not in own}
    left = [name for name in wanted if name in own and wanted[name].keys() - own[name].keys()]
    text = None
    with suppress(UnicodeError, OSError, yaml.YAMLError):
        old = path.read_bytes().decode()
        # A list of its own would replace one that the file inherits.
        if missing and not (own and _KEY not in old):
            text = _with_items(old.replace("\r\n", "\n"), missing)
    if text:
        replace_files({path: text.replace("\n", "\r\n") if "\r\n" in old else text})
    if unwritten := {name: wanted[name] for name in (*left, *(() if text else missing))}:
        message = f"the imported book needs more under `{_KEY}` than could be added"
        hint = f"add this: {', '.join(map(_item, unwritten.items()))}"
        report.warning(Code.LOST_IN_IMPORT, SourceFile(path.name).top, message, hint)


def _with_items(text: str, extensions: dict[str, dict[str, Any]]) -> str | None:
    """Return the settings with these extensions first in their list, or None if they cannot be."""
    items, root = list(map(_item, extensions.items())), yaml.compose(text, yaml.SafeLoader)
    if not items or (root and not (isinstance(root, yaml.MappingNode) and not root.flow_style)):
        return None
    listed = next((value for key, value in root.value if key.value == _KEY), None) if root else None
    if listed is None:
        return "\n".join([text.rstrip(), "", f"{_KEY}:", *(f"  - {each}" for each in items), ""])
    if not isinstance(listed, yaml.SequenceNode):
        return None
    if listed.flow_style:
        at = listed.start_mark.index + len("[")
        return text[:at] + "".join(f"{each}, " for each in items) + text[at:]
    dash = text.rindex("-", 0, listed.value[0].start_mark.index)
    margin = " " * (dash - text.rfind("\n", 0, dash) - 1)
    return text[:dash] + "".join(f"- {each}\n{margin}" for each in items) + text[dash:]


def _item(extension: tuple[str, dict[str, Any]]) -> str:
    """Return an extension as YAML on one line."""
    name, settings = extension
    flow = yaml.safe_dump(settings, default_flow_style=True, width=10_000, sort_keys=False)
    return f"{name}: {flow.strip()}" if settings else name
