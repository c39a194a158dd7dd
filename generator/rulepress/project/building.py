"""Builds a project's site and its Python. After any error, the old ones are untouched."""

import re
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ..codegen.names import package_name
from ..codegen.package import HEADER, print_distribution
from ..diagnostics import Code, Refusal
from ..files import whole_folder, write_files
from ..site.publish import MARKER, Publisher
from ..site.shelf import Shelved
from ..site.theme import Theme
from .driver import Project, Run

TEMPLATES = "site_templates"


def build(
    project: Project,
    book: str | None = None,
    site: Path | None = None,
    preview_url: str | None = None,
) -> Path:
    """Gives the site's folder. A preview is built for its own address, and without the Python."""
    shelf = project.test(book)
    ids, others = list(shelf), [id for id in project.folders if id not in shelf]
    settings = project.settings
    if preview_url:
        settings = replace(settings, values={**settings.values, "site_url": preview_url})
    site = site or project.root / settings.values.get("site_dir", "site")
    python = project.root / "build" / "python"
    _refuse_if_not_ours(site, (site / MARKER).is_file())
    with ExitStack() as folders:
        if not preview_url:
            _refuse_if_not_ours(python, _starts_with(python / "pyproject.toml", HEADER))
            _compile(
                project,
                ids,
                others,
                folders.enter_context(whole_folder(python, replace=True)),
                python,
            )
        publisher = Publisher(
            _others(project, others) | shelf, settings, Theme(project.root / TEMPLATES)
        )
        publisher.publish(
            ids, folders.enter_context(whole_folder(site, replace=True)), site, others
        )
    return site


def _compile(
    project: Project, ids: list[str], kept: list[str], output: Path, previous: Path
) -> None:
    name = re.sub("[^a-z0-9]+", "-", "-".join([*project.folders, "rules"]).lower()).strip("-")
    write_files(output, print_distribution(name, project.drafts(ids)))
    for package in map(package_name, kept):
        if (previous / package).is_dir():
            shutil.copytree(previous / package, output / package)


def _others(project: Project, ids: list[str]) -> dict[str, Shelved]:
    """The books that are only linked to. Their faults are not this build's."""
    aside = Project(project.root, Run(), project.settings_file)
    return {id: aside.shelved(id) for id in ids}


def _refuse_if_not_ours(folder: Path, is_ours: bool) -> None:
    if folder.exists() and not is_ours and (folder.is_file() or any(folder.iterdir())):
        message = (
            f"{folder} holds files that Rulepress did not write, and a build would replace them"
        )
        raise Refusal.of(Code.CANNOT_WRITE, None, message, "move or delete it, then build again")


def _starts_with(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes().startswith(text.encode())
